// Calls a game's C++ methods on behalf of C. `raw.rs` declares these functions for Rust.
//
// Each returns null, or else the message of an exception. Lists are handed to a callback, an item at a time.

#include "interface.hpp"

#include <exception>

using namespace epitech;

namespace {

// The message lasts until the next failure.
template <typename Call> const char *guarded(Call call) noexcept {
    static std::string message;
    try {
        call();
        return nullptr;
    } catch (const std::exception &error) {
        message = error.what();
    } catch (const std::string &text) {
        message = text;
    } catch (const char *text) {
        message = text != nullptr ? text : "";
    } catch (...) {
        message = "an exception of its own type";
    }
    return message.c_str();
}

} // namespace

extern "C" {

struct RawText {
    const char *bytes;
    std::size_t length;
};

struct RawFrame {
    std::size_t sprite;
    RawText path;
    char glyph;
};

struct RawSound {
    RawText path;
    bool is_music;
};

struct RawTile {
    Rgba color;
    bool has_sprite;
    std::size_t sprite, frame;
    double shift[2];
};

struct RawComponent {
    double area[4];
    bool has_sprite;
    std::size_t sprite;
    Rgba background, text_color;
    RawText text;
};

// The callback returns false once it wants no more.
struct Sink {
    void *context;
    bool (*take)(void *context, const void *item);
};

const char *epitech_create(Game *(*entry)(), Game **game) {
    return guarded([&] { *game = entry(); });
}

const char *epitech_destroy(Game *game) {
    return guarded([&] { delete game; });
}

const char *epitech_state(const Game *game, std::int32_t *state) {
    return guarded([&] { *state = game->state(); });
}

const char *epitech_uses_network(const Game *game, bool *answer) {
    return guarded([&] { *answer = game->usesNetwork(); });
}

const char *epitech_step(Game *game, const Event *events, std::size_t count) {
    return guarded([&] {
        game->takeEvents(std::vector<Event>(events, events + count));
        // A game may queue packets until they are fetched, so they are fetched and dropped.
        game->givePackets();
        game->takePackets({});
        game->step();
    });
}

const char *epitech_frames(const Game *game, Sink sink) {
    return guarded([&] {
        const auto sprites = game->sprites();
        for (std::size_t index = 0; index < sprites.size(); index++) {
            const Sprite *sprite = sprites[index].get();
            const std::size_t count = sprite != nullptr ? sprite->frameCount() : 0;
            for (std::size_t frame = 0; frame < count; frame++) {
                const std::string path = sprite->imagePath(frame);
                RawFrame raw{index, {path.data(), path.size()}, 0};
                // Some games have fewer glyphs than frames, and throw for the rest.
                guarded([&] { raw.glyph = sprite->glyph(frame); });
                if (!sink.take(sink.context, &raw)) return;
            }
        }
    });
}

const char *epitech_sounds(const Game *game, Sink sink) {
    return guarded([&] {
        for (const auto &[path, kind] : game->sounds()) {
            const RawSound raw{{path.data(), path.size()}, kind == SoundKind::Music};
            if (!sink.take(sink.context, &raw)) return;
        }
    });
}

const char *epitech_sound_orders(Game *game, Sink sink) {
    return guarded([&] {
        for (const SoundOrder &order : game->soundOrders()) {
            if (!sink.take(sink.context, &order)) return;
        }
    });
}

// Stores the layers, columns and rows in `size`, and then gives the tiles in the order of layer, row and column.
const char *epitech_map(const Game *game, std::size_t size[3], Sink sink) {
    return guarded([&] {
        const Map &map = game->map();
        const std::size_t layers = map.layerCount(), columns = map.columnCount(), rows = map.rowCount();
        size[0] = layers, size[1] = columns, size[2] = rows;
        for (std::size_t layer = 0; columns > 0 && rows > 0 && layer < layers; layer++) {
            for (std::size_t row = 0; row < rows; row++) {
                for (std::size_t column = 0; column < columns; column++) {
                    const Tile &tile = map.tile(layer, column, row);
                    RawTile raw{tile.color().channels, tile.hasSprite(), 0, 0, {tile.shiftX(), tile.shiftY()}};
                    if (raw.has_sprite) raw.sprite = tile.sprite(), raw.frame = tile.frame();
                    if (!sink.take(sink.context, &raw)) return;
                }
            }
        }
    });
}

const char *epitech_components(Game *game, Sink sink) {
    return guarded([&] {
        Gui &gui = game->gui();
        for (std::size_t index = 0; index < gui.componentCount(); index++) {
            const Component &part = gui.component(index);
            const bool has_sprite = part.hasSprite();
            const std::string text = part.text();
            const RawComponent raw{{part.left(), part.top(), part.width(), part.height()},
                                   has_sprite,
                                   has_sprite ? part.sprite() : 0,
                                   part.background().channels,
                                   part.textColor().channels,
                                   {text.data(), text.size()}};
            if (!sink.take(sink.context, &raw)) return;
        }
    });
}

const char *epitech_click(Game *game, std::size_t index) {
    return guarded([&] {
        Gui &gui = game->gui();
        if (index < gui.componentCount()) gui.component(index).click();
    });
}
}
