// Crates: push three crates against the wall. Written against version 1.0, and never edited.
#include "arcade.h"

ARCADE_EMBED("rules.json");
ARCADE_EMBED("sprites/yard.spr");

enum { WIDTH = 12, HEIGHT = 7, CRATES = 3 };
enum { EMPTY, WALL, CRATE };

typedef struct {
    uint64_t random;
    int32_t x, y, points, stowed, keys;
    uint8_t yard[HEIGHT][WIDTH];
} Crates;

static void start(Crates *game, ArcadeContext *cx) {
    ArcadeResolved rules;
    char json[64] = {0};
    cx->status = arcade_get(cx, arcade_reference("rules.json", NULL, NULL), &rules);
    if (cx->status.code != 0) return;
    memcpy(json, rules.json.ptr, rules.json.len < sizeof json ? rules.json.len : sizeof json - 1);
    if (sscanf(json, " { \"points\" : %d", &game->points) != 1) cx->status = arcade_failure("no points");
    if (arcade_str_is(arcade_option(cx->setup, "pay"), "double")) game->points *= 2;

    game->random = cx->setup->seed;
    game->x = game->y = 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) game->yard[y][x] = x % (WIDTH - 1) && y % (HEIGHT - 1) ? EMPTY : WALL;
    for (int crate = 0; crate < CRATES; crate++) game->yard[1 + 2 * crate][3 + arcade_random(&game->random, 5)] = CRATE;
}

static void step(Crates *game, ArcadeContext *cx, int dx, int dy) {
    uint8_t *next = &game->yard[game->y + dy][game->x + dx];
    if (*next == WALL) return;
    if (*next == CRATE) {
        uint8_t *beyond = &game->yard[game->y + 2 * dy][game->x + 2 * dx];
        if (*beyond == CRATE) return;
        if (*beyond == WALL) game->stowed++, arcade_play(cx, "arcade:coin.wav");
        else *beyond = CRATE;
        *next = EMPTY;
    }
    game->x += dx;
    game->y += dy;
}

static void tick(Crates *game, ArcadeContext *cx) {
    for (size_t index = 0; index < cx->input->events.len; index++) {
        ArcadeEvent event;
        ARCADE_READ(event, cx->input->events, index);
        if (event.kind != ARCADE_EVENT_KIND_KEY_DOWN || event.code != 'k') continue;
        game->keys++;
        fputs("counted\n", stderr);
    }
    if (arcade_axis_x(cx->pad)) step(game, cx, arcade_axis_x(cx->pad), 0);
    else if (arcade_axis_y(cx->pad)) step(game, cx, 0, arcade_axis_y(cx->pad));
    cx->progress->score = game->stowed * game->points + game->keys;
    if (game->stowed == CRATES) cx->progress->outcome = ARCADE_OUTCOME_WON;
}

static void draw(const Crates *game, const ArcadeCanvas *canvas) {
    static const ArcadeStr states[] = {ARCADE_STR("wall"), ARCADE_STR("crate")};
    const ArcadeArrayStr names = ARCADE_ARRAY(states);
    arcade_draw(canvas, arcade_tiles(0, 0, "yard.spr", names, game->yard[0], WIDTH, HEIGHT));
    arcade_draw(canvas, arcade_sprite(game->x * ARCADE_TILE, game->y * ARCADE_TILE, "yard.spr", "porter"));

    const ArcadeTargetId lamp = arcade_make_target(canvas, 96, 96);
    arcade_pen_draw(arcade_pen_on(canvas, lamp), arcade_rect(16, 16, 64, 64, ARCADE_COLOR_GREEN));
    arcade_pen_draw(arcade_pen_effect(arcade_pen(canvas), arcade_blur(4)), arcade_target(320, 160, lamp));
    arcade_print(canvas, 0, HEIGHT * ARCADE_TILE, ARCADE_COLOR_WHITE, 0, "Stowed %d, keys %d", game->stowed, game->keys);
}

static const ArcadeControl CONTROLS[] = {{.buttons = ARCADE_BUTTONS_DIRECTIONS, .action = ARCADE_STR("Push")}};

ARCADE_EXPORT_GAME(Crates, start, tick, draw, .info.id = ARCADE_STR("crates"), .info.name = ARCADE_STR("Crates"),
                   .info.description = ARCADE_STR("Push three crates against the wall."),
                   .info.version = ARCADE_STR("1"), .info.controls = ARCADE_ARRAY(CONTROLS), .state_version = 1);
