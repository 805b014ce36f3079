// @TITLE@: catch the falling stars.
//
// The arcade brings the menu, the countdown, the pause and the scores. The game is one class, which
// `tick` changes and `draw` shows. The screen is 640 by 384 pixels. sdk/arcade.hpp explains the rest.
#include "arcade.hpp"

#include <algorithm>

// Each file of the assets folder that goes into the library.
ARCADE_EMBED("sprites/basket.spr");

constexpr int TILE = ARCADE_TILE, WIDTH = ARCADE_SCREEN_WIDTH;
constexpr int BASKET_WIDTH = 48, BASKET_Y = 22 * TILE, BASKET_SPEED = 8;
// Raise it when `State` changes.
constexpr uint32_t STATE_VERSION = 1;

class Catch : public arcade::IGame {
public:
    static void describe(ArcadeGameInfo &info) {
        static ArcadeControl controls[1];
        controls[0].buttons = ARCADE_BUTTONS_LEFT | ARCADE_BUTTONS_RIGHT;
        controls[0].action = ARCADE_STR("Move");
        info.id = ARCADE_STR("@ID@");
        info.name = ARCADE_STR("@TITLE@");
        info.description = ARCADE_STR("Catch the falling stars.");
        info.version = ARCADE_STR("0.1.0");
        info.controls = ARCADE_ARRAY(controls);
    }

    explicit Catch(ArcadeContext &cx) {
        state.random = cx.setup->seed;
        state.demo = cx.setup->flags & ARCADE_SETUP_FLAGS_DEMO;
        dropStar();
    }

    // Sixty times a second. It reads no clock and no file, so a seed and the keys replay a whole run.
    void tick(ArcadeContext &cx) override {
        const int direction = state.demo ? std::clamp(gap() / BASKET_SPEED, -1, 1) : arcade_axis_x(cx.pad);
        state.basketX = std::clamp(state.basketX + direction * BASKET_SPEED, 0, WIDTH - BASKET_WIDTH);
        state.glow = std::max(state.glow - 1, 0);
        state.starY += 2 + state.score / 5;
        if (state.starY < BASKET_Y) return;

        if (std::abs(gap()) < (BASKET_WIDTH + TILE) / 2) {
            state.score++;
            state.glow = 12;
            arcade_play(&cx, "arcade:coin.wav");
        } else {
            state.lives--;
            arcade_play(&cx, "arcade:hit.wav");
        }
        dropStar();
        cx.progress->score = state.score;
        if (state.lives == 0) cx.progress->outcome = ARCADE_OUTCOME_LOST;
    }

    // Later things cover earlier ones. Names that start with "arcade:" are from the shared set.
    void draw(const ArcadeCanvas &canvas) const override {
        const char *look = state.glow > 0 ? "glowing" : "empty";
        arcade_draw(&canvas, arcade_rect(0, BASKET_Y + TILE, WIDTH, TILE, ARCADE_COLOR_PINE));
        arcade_draw(&canvas, arcade_sprite(state.starX, state.starY, "arcade:star.spr", nullptr));
        arcade_draw(&canvas, arcade_sprite(state.basketX, BASKET_Y, "basket.spr", look));
        // The menu's preview shows the part of the screen around this point.
        arcade_draw(&canvas, arcade_command(ARCADE_COMMAND_KIND_FOCUS, state.basketX, BASKET_Y));

        arcade_print(&canvas, TILE, 0, ARCADE_COLOR_YELLOW, 0, "SCORE %d   BEST %lld", state.score,
                     static_cast<long long>(canvas.best_score));
        for (int life = 0; life < state.lives; life++) {
            ArcadeCommand heart = arcade_sprite((38 - life) * TILE, 0, "arcade:heart.spr", nullptr);
            heart.flags = ARCADE_DRAW_FLAGS_HUD;
            arcade_draw(&canvas, heart);
        }
    }

    // Saving the state is all that rewinding and reloading need.
    arcade::Bytes save() const override { return arcade::pack(STATE_VERSION, state); }
    void load(const arcade::Bytes &saved) override { arcade::unpack(STATE_VERSION, saved, state); }

    // The whole state, with no pointers.
    struct State {
        uint64_t random = 0;
        int32_t basketX = (WIDTH - BASKET_WIDTH) / 2, starX = 0, starY = 0, score = 0, lives = 3;
        int32_t glow = 0;  // For how many more ticks the basket glows.
        bool demo = false; // In the menu's preview the game plays itself.
    } state;

private:
    void dropStar() {
        state.starX = (1 + arcade_random(&state.random, 38)) * TILE;
        state.starY = TILE;
    }

    // How far the middle of the star is to the right of the basket's.
    int gap() const { return (state.starX + TILE / 2) - (state.basketX + BASKET_WIDTH / 2); }
};

ARCADE_EXPORT_GAME(Catch);
