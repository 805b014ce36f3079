// The arcade for C++17: derive from `arcade::IGame` or `arcade::IGfxLib`, and export the class with
// ARCADE_EXPORT_GAME or ARCADE_EXPORT_LIB. The data and the conveniences are those of arcade.h.
//
// To fail, throw. No exception crosses the border: the player is shown its `what()`.

#ifndef ARCADE_HPP
#define ARCADE_HPP

#include "arcade.h"

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace arcade {

using Bytes = std::vector<uint8_t>;

// As `ArcadePacket`, with bytes of its own.
struct Packet {
    uint32_t player;
    Bytes data;
};

// Measures sprites and text in pixels, as `ArcadeMeasureTable` does. It expires with what it is made from.
class Measure {
    const ArcadeMeasureTable *table;
    ArcadeStr fontName{};

public:
    explicit Measure(const ArcadeContext &cx) : table(arcade_measure(&cx)) {}
    explicit Measure(const ArcadeCanvas &canvas) : table(arcade_canvas_measure(&canvas)) {}

    // Measures text in this font, in place of the arcade's own.
    [[nodiscard]] Measure font(const char *name) const {
        Measure other = *this;
        other.fontName = arcade_str(name);
        return other;
    }
    ArcadeExtent sprite(const char *name, const char *state = nullptr) const {
        return arcade_sprite_size(table, name, state);
    }
    ArcadeExtent text(std::string_view words) const {
        return arcade_str_size(table, fontName, {words.data(), words.size()});
    }
    // The lines point into `words`.
    std::vector<std::string_view> wrap(std::string_view words, int32_t width) const {
        const ArcadeStr whole{words.data(), words.size()};
        std::vector<ArcadeStr> raw(arcade_wrap_str(table, fontName, whole, width, nullptr, 0));
        arcade_wrap_str(table, fontName, whole, width, raw.data(), raw.size());
        std::vector<std::string_view> lines;
        for (const ArcadeStr line : raw) lines.emplace_back(line.ptr, line.len);
        return lines;
    }
};

// One of the game's own shaders: `arcade::Shader("wave.frag").set("amount", 3)`. It borrows its texts.
class Shader {
    const char *name;
    ArcadeShaderValue values[ARCADE_MAX_SHADER_VALUES]{};
    size_t count = 0;
    float reach = 0;
    ArcadeEffect substitute = arcade_no_effect();
    friend class Canvas;

    ArcadeShader raw() const {
        ArcadeShader shader = arcade_shader(name, values, count);
        shader.margin = reach;
        return shader;
    }

public:
    explicit Shader(const char *file) : name(file) {}

    // Sets a uniform, which takes as many of the numbers as it has parts.
    Shader &set(const char *uniform, double x, double y = 0, double z = 0, double w = 0) {
        if (count < ARCADE_MAX_SHADER_VALUES) values[count] = arcade_shader_value(uniform, x, y, z, w);
        count++;
        return *this;
    }
    Shader &set(const char *uniform, ArcadeColor color) {
        return set(uniform, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
    }
    // Chooses the effect that is used where the shader cannot run. By default there is none.
    Shader &standIn(ArcadeEffect effect) { return substitute = effect, *this; }
    // Gives the shader so many transparent pixels around what is drawn.
    Shader &margin(double pixels) { return reach = static_cast<float>(pixels), *this; }
};

// A short-lived proxy for the frame being described: `arcade::Canvas(canvas) << this << that`. Each setting
// gives a new canvas, and means what the `arcade_pen_` function of its name does.
class Canvas {
    ArcadePen pen;

public:
    Canvas(const ArcadeCanvas &canvas) : pen(arcade_pen(&canvas)) {}
    Canvas(const ArcadePen &state) : pen(state) {}

    // Queues a command, or anything that has a method `void drawOn(arcade::Canvas) const`.
    template <class Drawable> Canvas draw(const Drawable &thing) const {
        if constexpr (std::is_same_v<Drawable, ArcadeCommand>) arcade_pen_draw(pen, thing);
        else thing.drawOn(*this);
        return *this;
    }
    template <class Drawable> Canvas operator<<(const Drawable &thing) const { return draw(thing); }
    // Queues a command from `arcade_text` as lines of at most `width` pixels.
    void drawWrapped(ArcadeCommand text, int32_t width) const { arcade_pen_draw_wrapped(pen, text, width); }
    Measure measure() const { return Measure(*pen.canvas); }
    void clear() const { arcade_pen_clear(pen); }
    void filter(ArcadeEffect with) const { arcade_pen_filter(pen, with); }
    void filter(const Shader &with) const { arcade_pen_filter_with(pen, with.raw(), with.substitute); }

    // An off-screen texture, which lasts until `draw` returns.
    struct Target {
        ArcadeTargetId id;

        ArcadeCommand at(double x, double y) const { return arcade_target(x, y, id); }
        void drawOn(Canvas canvas) const { canvas << at(0, 0); }
    };
    Target target(int32_t width, int32_t height) const { return {arcade_make_target(pen.canvas, width, height)}; }

    [[nodiscard]] Canvas on(Target texture) const { return arcade_pen_on(pen.canvas, texture.id); }
    [[nodiscard]] Canvas view(ArcadeCamera camera) const { return arcade_camera_view(camera, pen); }
    [[nodiscard]] Canvas hud() const { return arcade_pen_hud(pen); }
    [[nodiscard]] Canvas layer(int32_t number) const { return arcade_pen_layer(pen, number); }
    [[nodiscard]] Canvas offset(double x, double y) const { return arcade_pen_offset(pen, x, y); }
    [[nodiscard]] Canvas scale(double x, double y) const { return arcade_pen_scale(pen, x, y); }
    [[nodiscard]] Canvas flipX(double width) const { return arcade_pen_flip_x(pen, width); }
    [[nodiscard]] Canvas flipY(double height) const { return arcade_pen_flip_y(pen, height); }
    [[nodiscard]] Canvas rotate(double degrees) const { return arcade_pen_rotate(pen, degrees); }
    [[nodiscard]] Canvas color(ArcadeColor tint) const { return arcade_pen_color(pen, tint); }
    [[nodiscard]] Canvas clearColor(ArcadeColor ground) const { return arcade_pen_clear_color(pen, ground); }
    [[nodiscard]] Canvas effect(ArcadeEffect with) const { return arcade_pen_effect(pen, with); }
    [[nodiscard]] Canvas shader(const Shader &with) const {
        return arcade_pen_shader(pen, with.raw(), with.substitute);
    }
    [[nodiscard]] Canvas clip(double x, double y, double width, double height) const {
        return arcade_pen_clip(pen, x, y, width, height);
    }
};

// A game: a pure function of its setup and inputs. It reads no clock or file and keeps no globals.
// The class also needs these two:
//
//     static void describe(ArcadeGameInfo &info);  // All that `info` points to must be static.
//     explicit MyGame(ArcadeContext &cx);          // Begins a run, from `cx.setup`.
class IGame {
public:
    virtual ~IGame() = default;

    // Moves the game on by one tick.
    virtual void tick(ArcadeContext &cx) = 0;
    // Describes the current frame. It may be called at any time, or never.
    virtual void draw(const ArcadeCanvas &canvas) const = 0;

    // Optional, both or neither: the whole state, as bytes that mean the same on every machine.
    virtual Bytes save() const { return {}; }
    // Takes on what `save` made, or throws and changes nothing.
    virtual void load(const Bytes & /*state*/) {}

    // Optional: reads edited files again under `--watch`. What it throws is shown, and the game plays on.
    virtual void filesChanged(const std::vector<std::string_view> & /*files*/, ArcadeContext & /*cx*/) {}

    // Optional: fills in the screen and the tick rate, where they are known only now, or change.
    virtual void screen(ArcadeScreen & /*screen*/) const {}
    // Optional: fills in the sound of the last tick. The samples must stay until the next call.
    virtual void stream(ArcadeStream & /*stream*/) const {}
    // With `ARCADE_GAME_FLAGS_REMEMBERS`: what is to last. It comes back as `memory` in the setup.
    virtual Bytes memory() const { return {}; }
    // With `ARCADE_GAME_FLAGS_OPENS_CONTENT`: the files for the menu to offer, such as "gb gbc".
    virtual std::string_view contentEndings() const { return {}; }
    // With `ARCADE_GAME_FLAGS_USES_NETWORK`: takes another player's packet, just before a tick.
    virtual void receive(const Packet & /*packet*/) {}
    // With it too: hands over the packets to send, after each tick.
    virtual std::vector<Packet> send() { return {}; }

    // Optional, with `ARCADE_GAME_FLAGS_OPENS_CONTENT`: hide it to ask for further paths to read. All that they
    // point to must be static.
    static std::vector<ArcadeAccess> furtherPaths() { return {}; }
    // Optional: hide it to give `Play()` something to do.
    static void play() {}
};

// A graphics lib that derives from this too runs games' shaders, as `ArcadeShadersExtension` describes. To fail a
// shader, throw.
class IShaderRunner {
public:
    virtual ~IShaderRunner() = default;

    virtual void startShaders() {}
    virtual void compileShader(uint64_t id, std::string_view glsl) = 0;
    virtual void releaseShader(uint64_t id) = 0;
    // Only the pixel view needs this.
    virtual void applyShader(const ArcadeShaderCall &, uint32_t /*width*/, uint32_t /*height*/, ArcadeColor *) {}
    virtual void checkShader(uint64_t /*id*/) {}
};

// A graphics lib. The class also needs these two, and its destructor gives back what it took:
//
//     static void describe(ArcadeLibInfo &info);     // All that `info` points to must be static.
//     explicit MyLib(const ArcadeRequest &request);  // Takes the window, terminal or device.
//
// To do slow work ahead of a swap, as `ArcadePrepareExtension` describes, add these two as well:
//
//     struct Prepared { explicit Prepared(const ArcadeRequest &request); };
//     MyLib(const ArcadeRequest &request, Prepared &&prepared);
class IGfxLib {
public:
    virtual ~IGfxLib() = default;

    // Hide it with `true` if the lib never reads, writes or configures the terminal.
    static constexpr bool noTerminal = false;

    // The form in which it wants its frames. Asked once.
    virtual ArcadeView view() const = 0;
    // For the scene view: who applies the effects, `ARCADE_EFFECTS_BY_CORE` or `ARCADE_EFFECTS_BY_LIB`. Asked once.
    virtual ArcadeEffectsBy effectsBy() const { return ARCADE_EFFECTS_BY_UNSAID; }
    // Adds the events that have come, waiting up to `wait` for the first. It may return early.
    virtual void poll(std::chrono::milliseconds wait, std::vector<ArcadeEvent> &events) = 0;
    // Shows one frame, without waiting for the monitor. It stays until the next.
    virtual void present(const ArcadeFrame &frame) = 0;

    // Optional, for `ARCADE_ROLES_SOUND`: appends pairs of samples, and returns how many are unplayed.
    virtual uint32_t queueSound(const float * /*samples*/, uint32_t /*pairs*/) { return 0; }
    // Optional, for `ARCADE_ROLES_GAMEPADS`: adds the gamepad events that have come, without waiting.
    virtual void readGamepads(std::vector<ArcadeEvent> & /*events*/) {}
    // Optional, with that: what the player knows a gamepad as. The text must last until the next call.
    virtual std::string_view gamepadName(uint32_t /*device*/) { return {}; }
    // Optional: makes the `poll` in progress, or else the next one, return. Another thread calls it.
    virtual void wake() {}
};

inline std::string_view view(ArcadeStr text) { return {text.ptr, text.len}; }

// Throws the message of a status that is a failure.
inline void check(ArcadeStatus status) {
    if (status.code != 0) throw std::runtime_error(std::string(view(status.message)));
}

// As `arcade_move_and_slide`, where `at(column, row)` returns an `ArcadeSolidity`, or whether the tile is solid.
template <class At> ArcadeContacts moveAndSlide(ArcadeBody &body, double tileWidth, double tileHeight, At at) {
    const auto ask = [](const void *world, int32_t column, int32_t row) {
        return static_cast<ArcadeSolidity>((*static_cast<const At *>(world))(column, row));
    };
    return arcade_move_and_slide(&body, tileWidth, tileHeight, ask, &at);
}

// Reads any file just as it is, by its path from the game's root, or throws.
inline Bytes readBytes(const ArcadeContext &cx, const char *path) {
    ArcadeBytes file{};
    check(arcade_read_bytes(&cx, path, &file));
    return Bytes(file.ptr, file.ptr + file.len);
}

template <class Value> ARCADE_UNOPTIMIZED void clearPadding(Value &value) { ARCADE_CLEAR_PADDING(&value); }

// Saves a struct with no pointers. Change `version` whenever its bytes change their meaning.
template <class State> Bytes pack(uint32_t version, const State &state) {
    static_assert(std::is_trivially_copyable_v<State>, "only a plain struct can be packed");
    auto copy = std::make_unique<State>(state);
    clearPadding(*copy);
    Bytes packed(sizeof state + ARCADE_PACK_EXTRA);
    arcade_pack(packed.data(), version, copy.get(), sizeof state);
    return packed;
}

// Takes on what `pack` made, or throws and changes nothing.
template <class State> void unpack(uint32_t version, const Bytes &packed, State &state) {
    static_assert(std::is_trivially_copyable_v<State>, "only a plain struct can be unpacked");
    check(arcade_unpack({packed.data(), packed.size()}, version, &state, sizeof state));
}

// With `ARCADE_GAME_FLAGS_HAS_PROFILE`: returns a lasting value, or `Value{}` if there is none that fits. A value
// is a whole number, a `std::string` or a struct with no pointers.
template <class Value> Value profile(const ArcadeContext &cx, const char *name) {
    Value value{};
    if constexpr (std::is_same_v<Value, std::string>) {
        const ArcadeBytes text = arcade_profile(&cx, name);
        value.assign(text.ptr, text.ptr + text.len);
    } else if constexpr (std::is_integral_v<Value>) {
        const int64_t number = arcade_profile_number(&cx, name);
        if (static_cast<int64_t>(static_cast<Value>(number)) == number) value = static_cast<Value>(number);
        else arcade_profile_unreadable(&cx, name, "it is out of range");
    } else {
        static_assert(std::is_trivially_copyable_v<Value>, "a profile holds numbers, strings and plain structs");
        arcade_read_profile(&cx, name, &value, sizeof value);
    }
    return value;
}

// Sets a lasting value, in a tick. No load or rewind takes it back, so base it on a read in the same tick.
template <class Value> void setProfile(const ArcadeContext &cx, const char *name, Value value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        const std::string_view text = value;
        arcade_set_profile(&cx, name, text.data(), text.size());
    } else if constexpr (std::is_integral_v<Value>) {
        arcade_set_profile_number(&cx, name, static_cast<int64_t>(value));
    } else {
        static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>,
                      "a profile holds numbers, strings and plain structs");
        clearPadding(value);
        arcade_set_profile(&cx, name, &value, sizeof value);
    }
}

// Unnamed, or the loader would let two plugins whose classes have one name share their statics.
namespace {
namespace border {

template <class Call> ArcadeStatus guard(Call call) noexcept {
    // A status borrows its message until the next call, and a catch must not allocate.
    static thread_local char message[512];
    try {
        call();
        return arcade_ok();
    } catch (const std::exception &error) {
        snprintf(message, sizeof message, "%s", error.what());
        return arcade_failure(message);
    } catch (...) {
        return arcade_failure("it threw something that is no std::exception");
    }
}

// Null if `describe` throws, and the core then rejects the plugin.
template <class Plugin, class Info> const Info *info() noexcept {
    static Info info{};
    static const ArcadeStatus described = guard([] { Plugin::describe(info); });
    info.size = sizeof info;
    return described.code == 0 ? &info : nullptr;
}

template <class Game> struct GameBorder {
    static_assert(std::is_base_of_v<IGame, Game>, "a game derives from arcade::IGame");
    static constexpr bool saves = !std::is_same_v<decltype(&Game::save), decltype(&IGame::save)>;
    static constexpr bool loads = !std::is_same_v<decltype(&Game::load), decltype(&IGame::load)>;
    static_assert(saves == loads, "override both save and load, or neither");

    struct Instance {
        Game game; // First, so that a test can take the instance for the game.
        Bytes saved;
        std::vector<Packet> sent;
        std::vector<ArcadePacket> rawSent;
    };

    static IGame &game(void *instance) { return static_cast<Instance *>(instance)->game; }

    static ArcadeStatus create(const ArcadeSetup *setup, const ArcadeHost *host, void **instance) {
        return guard([&] {
            ArcadeProgress unread{};
            ArcadeContext cx = arcade_context(setup, nullptr, host, &unread);
            std::unique_ptr<Instance> made(new Instance{Game(cx), {}, {}, {}});
            check(cx.status);
            *instance = made.release();
        });
    }

    static ArcadeStatus tick(void *instance, const ArcadeInput *input, const ArcadeHost *host,
                             ArcadeProgress *progress) {
        return guard([&] {
            ArcadeContext cx = arcade_context(nullptr, input, host, progress);
            game(instance).tick(cx);
            check(cx.status);
        });
    }

    static ArcadeStatus draw(void *instance, const ArcadeCanvas *canvas) {
        return guard([&] { game(instance).draw(*canvas); });
    }

    static ArcadeStatus save(void *instance, ArcadeBytes *state) {
        return guard([&] {
            Bytes &saved = static_cast<Instance *>(instance)->saved;
            saved = game(instance).save();
            *state = {saved.data(), saved.size()};
        });
    }

    static ArcadeStatus load(void *instance, ArcadeBytes state) {
        return guard([&] { game(instance).load(Bytes(state.ptr, state.ptr + state.len)); });
    }

    static ArcadeStatus filesChanged(void *instance, ArcadeArrayStr files, const ArcadeHost *host) {
        return guard([&] {
            std::vector<std::string_view> paths;
            for (size_t index = 0; index < files.len; index++) paths.push_back(view(files.ptr[index]));
            ArcadeProgress unread{};
            ArcadeContext cx = arcade_context(nullptr, nullptr, host, &unread);
            game(instance).filesChanged(paths, cx);
            check(cx.status);
        });
    }

    static ArcadeStatus receive(void *instance, ArcadeArrayPacket packets) {
        return guard([&] {
            for (size_t index = 0; index < packets.len; index++) {
                ArcadePacket packet;
                ARCADE_READ(packet, packets, index);
                game(instance).receive({packet.player, Bytes(packet.data.ptr, packet.data.ptr + packet.data.len)});
            }
        });
    }

    static ArcadeStatus send(void *instance, ArcadeArrayPacket *packets) {
        return guard([&] {
            Instance &own = *static_cast<Instance *>(instance);
            own.sent = game(instance).send();
            own.rawSent.clear();
            for (const Packet &sent : own.sent) {
                ArcadePacket &raw = own.rawSent.emplace_back();
                raw.player = sent.player;
                raw.data = {sent.data.data(), sent.data.size()};
            }
            *packets = {own.rawSent.data(), own.rawSent.size(), sizeof(ArcadePacket)};
        });
    }

    static const void *machineExtension(std::string_view name) {
        static ArcadeScreenExtension screen{};
        screen.size = sizeof screen;
        screen.screen = [](void *instance, ArcadeScreen *out) {
            return guard([&] { game(instance).screen(*out); });
        };
        static ArcadeStreamExtension stream{};
        stream.size = sizeof stream;
        stream.stream = [](void *instance, ArcadeStream *out) {
            return guard([&] { game(instance).stream(*out); });
        };
        static ArcadeMemoryExtension memory{};
        memory.size = sizeof memory;
        memory.memory = [](void *instance, ArcadeBytes *out) {
            return guard([&] {
                Bytes &saved = static_cast<Instance *>(instance)->saved;
                saved = game(instance).memory();
                *out = {saved.data(), saved.size()};
            });
        };
        static ArcadeContentExtension content{};
        content.size = sizeof content;
        content.endings = [](void *instance, ArcadeStr *out) {
            return guard([&] {
                const std::string_view endings = game(instance).contentEndings();
                *out = {endings.data(), endings.size()};
            });
        };
        static const std::vector<ArcadeAccess> paths = Game::furtherPaths();
        static ArcadeAccessExtension access{};
        access.size = sizeof access;
        access.paths = [] { return ArcadeArrayAccess{paths.data(), paths.size(), sizeof(ArcadeAccess)}; };
        if (name == ARCADE_ACCESS_EXTENSION && !paths.empty()) return &access;
        if (name == ARCADE_SCREEN_EXTENSION) return &screen;
        if (name == ARCADE_STREAM_EXTENSION) return &stream;
        if (name == ARCADE_MEMORY_EXTENSION) return &memory;
        return name == ARCADE_CONTENT_EXTENSION ? &content : nullptr;
    }

    static const void *extension(ArcadeStr name) {
        static ArcadeStateExtension state{};
        state.size = sizeof state;
        state.save = save;
        state.load = load;
        if (saves && view(name) == ARCADE_STATE_EXTENSION) return &state;
        static ArcadeWatchExtension watch{};
        watch.size = sizeof watch;
        watch.files_changed = filesChanged;
        if (view(name) == ARCADE_WATCH_EXTENSION) return &watch;
        static ArcadePacketsExtension packets{};
        packets.size = sizeof packets;
        packets.receive = receive;
        packets.send = send;
        const ArcadeGameInfo *about = info<Game, ArcadeGameInfo>();
        const bool usesNetwork = about && (about->flags & ARCADE_GAME_FLAGS_USES_NETWORK);
        if (usesNetwork && view(name) == ARCADE_PACKETS_EXTENSION) return &packets;
        return view(name) == ARCADE_FILES_EXTENSION ? arcade_files_extension() : machineExtension(view(name));
    }

    static const ArcadeGameTable *table() {
        static ArcadeGameTable table{};
        table.header = ARCADE_HEADER(ARCADE_GAME_MAGIC, ArcadeGameTable);
        table.info = info<Game, ArcadeGameInfo>;
        table.create = create;
        table.tick = tick;
        table.draw = draw;
        table.destroy = [](void *instance) { delete static_cast<Instance *>(instance); };
        table.extension = extension;
        return &table;
    }
};

template <class Lib, class = void> struct PrepareBorder {
    static const ArcadePrepareExtension *table() { return nullptr; }
};

template <class Lib>
struct PrepareBorder<Lib, std::enable_if_t<std::is_constructible_v<Lib, const ArcadeRequest &, typename Lib::Prepared>>> {
    using Prepared = typename Lib::Prepared;

    static ArcadeStatus prepare(const ArcadeRequest *request, void **prepared) {
        return guard([&] { *prepared = new Prepared(*request); });
    }

    static ArcadeStatus open(void *prepared, const ArcadeRequest *request, ArcadeSurface *surface, void **instance) {
        return guard([&] {
            const std::unique_ptr<Prepared> owned(static_cast<Prepared *>(prepared));
            std::unique_ptr<IGfxLib> made = std::make_unique<Lib>(*request, std::move(*owned));
            surface->view = made->view();
            arcade_set_effects_by(surface, made->effectsBy());
            *instance = made.release();
        });
    }

    static const ArcadePrepareExtension *table() {
        static ArcadePrepareExtension table{};
        table.size = sizeof table;
        table.prepare = prepare;
        table.open = open;
        table.discard = [](void *prepared) { delete static_cast<Prepared *>(prepared); };
        return &table;
    }
};

template <class Lib> struct ShadersBorder {
    static IShaderRunner &runner(void *instance) { return *static_cast<Lib *>(static_cast<IGfxLib *>(instance)); }

    static const ArcadeShadersExtension *table() {
        static ArcadeShadersExtension table{};
        table.size = sizeof table;
        table.start = [](void *lib) { return guard([&] { runner(lib).startShaders(); }); };
        table.compile = [](void *lib, uint64_t id, ArcadeStr glsl) {
            return guard([&] { runner(lib).compileShader(id, view(glsl)); });
        };
        table.release = [](void *lib, uint64_t id) { guard([&] { runner(lib).releaseShader(id); }); };
        table.apply = [](void *lib, const ArcadeShaderCall *call, uint32_t width, uint32_t height, ArcadeColor *pixels) {
            return guard([&] { runner(lib).applyShader(*call, width, height, pixels); });
        };
        table.check = [](void *lib, uint64_t id) { return guard([&] { runner(lib).checkShader(id); }); };
        return &table;
    }
};

template <class Lib> struct LibBorder {
    static_assert(std::is_base_of_v<IGfxLib, Lib>, "a graphics lib derives from arcade::IGfxLib");
    static constexpr bool sounds = !std::is_same_v<decltype(&Lib::queueSound), decltype(&IGfxLib::queueSound)>;
    static constexpr bool reads = !std::is_same_v<decltype(&Lib::readGamepads), decltype(&IGfxLib::readGamepads)>;
    static constexpr bool wakes = !std::is_same_v<decltype(&Lib::wake), decltype(&IGfxLib::wake)>;

    static IGfxLib &lib(void *instance) { return *static_cast<IGfxLib *>(instance); }

    static ArcadeStatus open(const ArcadeRequest *request, ArcadeSurface *surface, void **instance) {
        return guard([&] {
            std::unique_ptr<IGfxLib> made = std::make_unique<Lib>(*request);
            surface->view = made->view();
            arcade_set_effects_by(surface, made->effectsBy());
            *instance = made.release();
        });
    }

    static ArcadeStatus poll(void *instance, uint32_t wait_ms, const ArcadeEventSink *sink) {
        return guard([&] {
            std::vector<ArcadeEvent> events;
            lib(instance).poll(std::chrono::milliseconds(wait_ms), events);
            sink->push(sink->context, {events.data(), events.size(), sizeof(ArcadeEvent)});
        });
    }

    static ArcadeStatus present(void *instance, const ArcadeFrame *frame) {
        return guard([&] { lib(instance).present(*frame); });
    }

    static ArcadeStatus queue(void *instance, const float *samples, uint32_t pairs, uint32_t *queued) {
        return guard([&] { *queued = lib(instance).queueSound(samples, pairs); });
    }

    static ArcadeStatus readGamepads(void *instance, const ArcadeEventSink *sink) {
        return guard([&] {
            std::vector<ArcadeEvent> events;
            lib(instance).readGamepads(events);
            sink->push(sink->context, {events.data(), events.size(), sizeof(ArcadeEvent)});
        });
    }

    static ArcadeStatus gamepadName(void *instance, uint32_t device, ArcadeStr *name) {
        return guard([&] {
            const std::string_view text = lib(instance).gamepadName(device);
            *name = {text.data(), text.size()};
        });
    }

    static const void *extension(ArcadeStr name) {
        if (view(name) == ARCADE_PREPARE_EXTENSION) return PrepareBorder<Lib>::table();
        if constexpr (std::is_base_of_v<IShaderRunner, Lib>) {
            if (view(name) == ARCADE_SHADERS_EXTENSION) return ShadersBorder<Lib>::table();
        }
        static ArcadeTerminalExtension terminal{};
        terminal.size = sizeof terminal;
        terminal.no_terminal = 1;
        if (Lib::noTerminal && view(name) == ARCADE_TERMINAL_EXTENSION) return &terminal;
        static ArcadeGamepadsExtension gamepads{};
        gamepads.size = sizeof gamepads;
        gamepads.read = readGamepads;
        gamepads.name = gamepadName;
        if (reads && view(name) == ARCADE_GAMEPADS_EXTENSION) return &gamepads;
        static ArcadeSoundExtension sound{};
        sound.size = sizeof sound;
        sound.queue = queue;
        static ArcadeWakeExtension wake{};
        wake.size = sizeof wake;
        wake.wake = [](void *instance) { guard([&] { lib(instance).wake(); }); };
        if (sounds && view(name) == ARCADE_SOUND_EXTENSION) return &sound;
        return wakes && view(name) == ARCADE_WAKE_EXTENSION ? &wake : nullptr;
    }

    static const ArcadeLibTable *table() {
        static ArcadeLibTable table{};
        table.header = ARCADE_HEADER(ARCADE_LIB_MAGIC, ArcadeLibTable);
        table.info = info<Lib, ArcadeLibInfo>;
        table.open = open;
        table.poll = poll;
        table.present = present;
        table.close = [](void *instance) { delete &lib(instance); };
        table.extension = extension;
        return &table;
    }
};

} // namespace border
} // namespace
} // namespace arcade

// Exports a class that derives from `arcade::IGame`. Write it outside any namespace.
#define ARCADE_EXPORT_GAME(Game) \
    const ArcadeGameTable *getGame() { return arcade::border::GameBorder<Game>::table(); } \
    void Play() { \
        const ArcadeStatus status = arcade::border::guard(Game::play); \
        if (status.code != 0) fprintf(stderr, "%s\n", status.message.ptr); \
    } \
    struct ArcadeWantsSemicolon

// Exports a class that derives from `arcade::IGfxLib`. Write it outside any namespace.
#define ARCADE_EXPORT_LIB(Lib) \
    const ArcadeLibTable *getLib() { return arcade::border::LibBorder<Lib>::table(); } \
    struct ArcadeWantsSemicolon

#endif
