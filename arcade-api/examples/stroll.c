// The smallest game in C: cc -shared -fPIC -I../include stroll.c -o arcade_stroll.so
#include "arcade.h"

typedef struct {
    int32_t column;
} Stroll;

static void start(Stroll *game, ArcadeContext *cx) {
    (void)cx;
    game->column = 20;
}

static void tick(Stroll *game, ArcadeContext *cx) {
    int32_t next = game->column + arcade_axis_x(cx->pad);
    if (next >= 0 && next < 40) game->column = next;
}

static void draw(const Stroll *game, const ArcadeCanvas *canvas) {
    arcade_draw(canvas, arcade_sprite(game->column * ARCADE_TILE, 12 * ARCADE_TILE, "arcade:hero.spr", NULL));
}

ARCADE_EXPORT_GAME(Stroll, start, tick, draw, .info.id = ARCADE_STR("stroll"),
                   .info.name = ARCADE_STR("A short stroll"));
