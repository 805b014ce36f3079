// @TITLE@: catch the falling stars.
//
// The arcade brings the menu, the countdown, the pause and the scores. The game is one struct, which
// `tick` changes and `draw` shows. The screen is 640 by 384 pixels. sdk/arcade.h explains the rest.
#include "arcade.h"

// Each file of the assets folder that goes into the library.
ARCADE_EMBED("sprites/basket.spr");

enum { BASKET_WIDTH = 48, BASKET_Y = 22 * ARCADE_TILE, BASKET_SPEED = 8 };

// The whole state, with no pointers. Saving it is all that rewinding and reloading need.
typedef struct {
    uint64_t random;
    int32_t basket_x, star_x, star_y, score, lives;
    int32_t glow; // For how many more ticks the basket glows.
    bool demo;    // In the menu's preview the game plays itself.
} Catch;

static void drop_star(Catch *game) {
    game->star_x = (1 + arcade_random(&game->random, 38)) * ARCADE_TILE;
    game->star_y = ARCADE_TILE;
}

// How far the middle of the star is to the right of the basket's.
static int gap(const Catch *game) {
    return (game->star_x + ARCADE_TILE / 2) - (game->basket_x + BASKET_WIDTH / 2);
}

// The struct starts as zeroes.
static void start(Catch *game, ArcadeContext *cx) {
    game->random = cx->setup->seed;
    game->demo = cx->setup->flags & ARCADE_SETUP_FLAGS_DEMO;
    game->basket_x = (ARCADE_SCREEN_WIDTH - BASKET_WIDTH) / 2;
    game->lives = 3;
    drop_star(game);
}

// Sixty times a second. It reads no clock and no file, so a seed and the keys replay a whole run.
static void tick(Catch *game, ArcadeContext *cx) {
    int direction = arcade_axis_x(cx->pad);
    if (game->demo) direction = (gap(game) >= BASKET_SPEED) - (gap(game) <= -BASKET_SPEED);
    int next = game->basket_x + direction * BASKET_SPEED;
    if (next >= 0 && next <= ARCADE_SCREEN_WIDTH - BASKET_WIDTH) game->basket_x = next;
    if (game->glow > 0) game->glow--;
    game->star_y += 2 + game->score / 5;
    if (game->star_y < BASKET_Y) return;

    if (abs(gap(game)) < (BASKET_WIDTH + ARCADE_TILE) / 2) {
        game->score++;
        game->glow = 12;
        arcade_play(cx, "arcade:coin.wav");
    } else {
        game->lives--;
        arcade_play(cx, "arcade:hit.wav");
    }
    drop_star(game);
    cx->progress->score = game->score;
    if (game->lives == 0) cx->progress->outcome = ARCADE_OUTCOME_LOST;
}

// Later things cover earlier ones. Names that start with "arcade:" are from the shared set.
static void draw(const Catch *game, const ArcadeCanvas *canvas) {
    const int ground_y = BASKET_Y + ARCADE_TILE;
    arcade_draw(canvas, arcade_rect(0, ground_y, ARCADE_SCREEN_WIDTH, ARCADE_TILE, ARCADE_COLOR_PINE));
    arcade_draw(canvas, arcade_sprite(game->star_x, game->star_y, "arcade:star.spr", NULL));
    arcade_draw(canvas, arcade_sprite(game->basket_x, BASKET_Y, "basket.spr", game->glow ? "glowing" : "empty"));
    // The menu's preview shows the part of the screen around this point.
    arcade_draw(canvas, arcade_command(ARCADE_COMMAND_KIND_FOCUS, game->basket_x, BASKET_Y));

    arcade_print(canvas, ARCADE_TILE, 0, ARCADE_COLOR_YELLOW, 0, "SCORE %d   BEST %lld", game->score,
                 (long long)canvas->best_score);
    for (int life = 0; life < game->lives; life++) {
        ArcadeCommand heart = arcade_sprite((38 - life) * ARCADE_TILE, 0, "arcade:heart.spr", NULL);
        heart.flags = ARCADE_DRAW_FLAGS_HUD;
        arcade_draw(canvas, heart);
    }
}

static const ArcadeControl CONTROLS[] = {
    {.buttons = ARCADE_BUTTONS_LEFT | ARCADE_BUTTONS_RIGHT, .action = ARCADE_STR("Move")},
};

ARCADE_EXPORT_GAME(Catch, start, tick, draw,
                   .info.id = ARCADE_STR("@ID@"),
                   .info.name = ARCADE_STR("@TITLE@"),
                   .info.description = ARCADE_STR("Catch the falling stars."),
                   .info.version = ARCADE_STR("0.1.0"),
                   .info.controls = ARCADE_ARRAY(CONTROLS),
                   // Raise the number when the struct changes.
                   .state_version = 1);
