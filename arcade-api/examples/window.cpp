// A window on the scene view, drawn by the renderer of SDL 2.0.18 or later:
// c++ -std=c++17 -shared -fPIC -I../include window.cpp -o arcade_window.so $(pkg-config --cflags --libs sdl2)
#include "arcade.hpp"

#include <SDL.h>
#include <unordered_map>

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

template <class T> static Owned<T> own(T *made, void (*destroy)(T *)) {
    if (!made) throw std::runtime_error(SDL_GetError());
    return {made, destroy};
}

struct Video {
    Video() {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Signals belong to the arcade.
        if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        // With no display, SDL "succeeds" on an invisible one.
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if (driver != "offscreen" && driver != "dummy") return;
        SDL_Quit();
        throw std::runtime_error("there is no display");
    }
    ~Video() { SDL_Quit(); }
};

class SceneWindow : public arcade::IGfxLib {
    Video video;
    Owned<SDL_Window> window;
    Owned<SDL_Renderer> renderer;
    std::unordered_map<uint64_t, Owned<SDL_Texture>> cache;
    float stretch = 1;

    Owned<SDL_Texture> upload(const ArcadeSceneImage &image) {
        const int width = int(image.width), height = int(image.height);
        auto texture = own(SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
                           SDL_DestroyTexture);
        SDL_UpdateTexture(texture.get(), nullptr, image.pixels, width * 4);
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
        return texture;
    }

    SDL_Rect rect(ArcadeEdges edges) const {
        const int left = int(edges.left * stretch), top = int(edges.top);
        return {left, top, int(edges.right * stretch) - left, int(edges.bottom) - top};
    }

    void draw(const ArcadePiece &piece, ArcadeEdges area, SDL_Texture *texture) {
        SDL_Rect clip, ofPiece = rect(piece.clip), ofPass = rect(area);
        if (!SDL_IntersectRect(&ofPiece, &ofPass, &clip)) return;
        const auto corner = [&](float u, float v) {
            const auto at = [&](int axis) { return piece.corner[axis] + u * piece.across[axis] + v * piece.down[axis]; };
            return SDL_Vertex{{at(0) * stretch, at(1)}, {piece.color.r, piece.color.g, piece.color.b, piece.color.a}, {u, v}};
        };
        const SDL_Vertex corners[] = {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
        const int triangles[] = {0, 1, 2, 0, 2, 3};
        SDL_RenderSetClipRect(renderer.get(), &clip);
        SDL_RenderGeometry(renderer.get(), texture, corners, 4, triangles, 6);
    }

    static ArcadeKey keyOf(SDL_Keycode key) {
        if (key >= SDLK_F1 && key <= SDLK_F12) return ARCADE_KEY_F1 + ArcadeKey(key - SDLK_F1);
        switch (key) {
        case SDLK_UP: return ARCADE_KEY_UP;
        case SDLK_DOWN: return ARCADE_KEY_DOWN;
        case SDLK_LEFT: return ARCADE_KEY_LEFT;
        case SDLK_RIGHT: return ARCADE_KEY_RIGHT;
        default: return key & SDLK_SCANCODE_MASK ? 0 : ArcadeKey(key); // The others are characters in both.
        }
    }

    void translate(const SDL_Event &from, std::vector<ArcadeEvent> &events) const {
        const auto add = [&](ArcadeEventKind kind, uint32_t code, ArcadeEventFlags flags = 0, int x = 0, int y = 0) {
            ArcadeEvent &event = events.emplace_back(arcade_event(kind, code, flags));
            event.x = int32_t(float(x) / stretch), event.y = y;
        };
        const bool isDown = from.type == SDL_KEYDOWN || from.type == SDL_MOUSEBUTTONDOWN;
        if (from.type == SDL_QUIT) {
            add(ARCADE_EVENT_KIND_QUIT, 0);
        } else if ((from.type == SDL_KEYDOWN || from.type == SDL_KEYUP) && keyOf(from.key.keysym.sym)) {
            add(isDown ? ARCADE_EVENT_KIND_KEY_DOWN : ARCADE_EVENT_KIND_KEY_UP, keyOf(from.key.keysym.sym),
                from.key.repeat ? ARCADE_EVENT_FLAGS_REPEAT : 0);
        } else if (from.type == SDL_TEXTINPUT) {
            const char *typed = from.text.text;
            const auto text = own<void>(SDL_iconv_string("UTF-32LE", "UTF-8", typed, strlen(typed) + 1), SDL_free);
            for (auto *next = static_cast<const uint32_t *>(text.get()); *next; next++) add(ARCADE_EVENT_KIND_TEXT, *next);
        } else if (from.type == SDL_MOUSEMOTION) {
            add(ARCADE_EVENT_KIND_MOUSE_MOVE, 0, 0, from.motion.x, from.motion.y);
        } else if ((isDown || from.type == SDL_MOUSEBUTTONUP) && from.type != SDL_KEYDOWN && from.button.button == SDL_BUTTON_LEFT) {
            add(isDown ? ARCADE_EVENT_KIND_MOUSE_DOWN : ARCADE_EVENT_KIND_MOUSE_UP, 0, 0, from.button.x, from.button.y);
        } else if (from.type == SDL_WINDOWEVENT) {
            const Uint8 what = from.window.event;
            if (what == SDL_WINDOWEVENT_EXPOSED || what == SDL_WINDOWEVENT_SIZE_CHANGED) add(ARCADE_EVENT_KIND_REDRAW, 0);
            if (what == SDL_WINDOWEVENT_FOCUS_GAINED) add(ARCADE_EVENT_KIND_FOCUS, 1);
            if (what == SDL_WINDOWEVENT_FOCUS_LOST) add(ARCADE_EVENT_KIND_FOCUS, 0);
        }
    }

public:
    static constexpr bool noTerminal = true;
    static void describe(ArcadeLibInfo &info) { info.id = ARCADE_STR("window"); }

    explicit SceneWindow(const ArcadeRequest &request)
        : window(own(SDL_CreateWindow(std::string(arcade::view(request.title)).c_str(), SDL_WINDOWPOS_UNDEFINED,
                                      SDL_WINDOWPOS_UNDEFINED, int(request.width * (request.scale ? request.scale : 2)),
                                      int(request.height * (request.scale ? request.scale : 2)), SDL_WINDOW_RESIZABLE),
                     SDL_DestroyWindow)),
          renderer(own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer)) {}

    ArcadeView view() const override { return ARCADE_VIEW_SCENE; }
    // So every pass is a run of pieces on the screen, with no effect and no off-screen target.
    ArcadeEffectsBy effectsBy() const override { return ARCADE_EFFECTS_BY_CORE; }

    void poll(std::chrono::milliseconds, std::vector<ArcadeEvent> &events) override {
        for (SDL_Event event; SDL_PollEvent(&event);) translate(event, events);
    }

    void present(const ArcadeFrame &frame) override {
        const ArcadeScene &scene = *frame.scene;
        for (size_t index = 0; index < arcade_released_count(&scene); index++) cache.erase(arcade_released_id(&scene, index));

        // Images count from 1, and those with no id last for this frame only.
        std::vector<SDL_Texture *> textures{nullptr};
        std::vector<Owned<SDL_Texture>> passing;
        for (size_t index = 0; index < scene.images.len; index++) {
            ArcadeSceneImage image;
            ARCADE_READ(image, scene.images, index);
            if (image.id && !cache.count(image.id)) cache.emplace(image.id, upload(image));
            textures.push_back((image.id ? cache.at(image.id) : passing.emplace_back(upload(image))).get());
        }

        // SDL fits the frame into the window, and maps the mouse back.
        stretch = frame.pixel_aspect > 0 ? frame.pixel_aspect : 1;
        SDL_RenderSetLogicalSize(renderer.get(), int(float(frame.width) * stretch), int(frame.height));
        const ArcadeColor night = arcade_rgb(ARCADE_COLOR_NIGHT);
        SDL_SetRenderDrawBlendMode(renderer.get(), SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(renderer.get(), night.r, night.g, night.b, 255);
        SDL_RenderClear(renderer.get());
        for (size_t index = 0; index < scene.passes.len; index++) {
            ArcadePass pass;
            ARCADE_READ(pass, scene.passes, index);
            for (size_t next = pass.first; next < pass.first + pass.count; next++) {
                ArcadePiece piece;
                ARCADE_READ(piece, scene.pieces, next);
                draw(piece, pass.area, textures[piece.image]);
            }
        }
        SDL_RenderPresent(renderer.get());
    }
};

ARCADE_EXPORT_LIB(SceneWindow);
