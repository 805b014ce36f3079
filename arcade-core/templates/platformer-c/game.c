// @TITLE@: run and jump to the flag.
//
// The levels are Tiled maps in assets/maps. Under `make run`, save one and it changes as you play.
#include "arcade.h"
#include "assets.h"

static const char *const LEVELS[] = {"Meadow", "Ridge", "Keep"};
enum { LAST_LEVEL = sizeof LEVELS / sizeof *LEVELS - 1, MAX_BEETLES = 64, MAX_COINS = 512 };
static const double RUN = 2.5, JUMP = 6.5, GRAVITY = 0.35; // Speeds are in pixels a tick.

// The whole state, which rewinding and loading roll back. What must last goes in the profile.
typedef struct {
    ArcadeCamera camera;
    ArcadeBody fox, flag, beetles[MAX_BEETLES];
    ArcadeMapChange coins[MAX_COINS]; // These have been taken from the map.
    uint32_t beetle_count, coin_count;
    int32_t unlocked, level, score, lives;
    int32_t footing; // The fox can jump for this many more ticks, which forgives a late jump from an edge.
    bool on_title, faces_left, demo;
} Platformer;

// A level is read anew in each tick, which copies nothing.
typedef struct { ArcadeTileMap map; ArcadeMapLayer ground; } Level;

// A save may be of a level that you have since taken off the list.
static const char *name_of(int level) { return LEVELS[level < LAST_LEVEL ? level : LAST_LEVEL]; }

static bool read_level(ArcadeContext *cx, int number, Level *level) {
    if ((cx->status = arcade_get_map(cx, name_of(number), &level->map)).code != 0) return false;
    level->ground = arcade_map_layer(&level->map, "Ground");
    if (!level->ground.id) cx->status = arcade_failure("this level has no layer Ground");
    return cx->status.code == 0;
}

static bool has(const Level *level, const char *object) { return arcade_map_object(&level->map, object).id != 0; }

static bool is_at(const Level *level, double x, double y, const char *name) {
    const uint32_t cell = arcade_cell_at(&level->map, &level->ground, x, y);
    return arcade_str_is(arcade_map_tile(&level->map, cell).class_name, name);
}

static ArcadeSolidity solidity(const void *world, int32_t column, int32_t row) {
    const Level *level = world;
    const ArcadeStr name = arcade_map_tile(&level->map, arcade_map_cell(&level->ground, column, row)).class_name;
    if (arcade_str_is(name, "solid")) return ARCADE_SOLIDITY_SOLID;
    return arcade_str_is(name, "ledge") ? ARCADE_SOLIDITY_ONE_WAY : ARCADE_SOLIDITY_EMPTY;
}

static bool is_clear_ahead(const Level *level, ArcadeBody body, double reach) {
    const double x = body.x + body.width / 2 + reach, y = body.y + body.height - 1;
    return !is_at(level, x, y, "solid") && !is_at(level, x, y, "spikes") && !is_at(level, x, y + 2, "");
}

static void enter(Platformer *game, ArcadeContext *cx, int number) {
    Level level;
    ArcadeMapObject object;
    if (read_level(cx, number, &level) && !(has(&level, "fox") && has(&level, "flag")))
        cx->status = arcade_failure("this level needs the objects fox and flag");
    if (cx->status.code != 0) return;
    game->level = number, game->beetle_count = game->coin_count = 0;
    for (size_t index = 0; arcade_nth_object(&level.map, index, &object); index++) {
        ArcadeBody body = arcade_body(object.left, object.top, object.width, object.height);
        if (arcade_str_is(object.name, "fox")) game->fox = body;
        if (arcade_str_is(object.name, "flag")) game->flag = body;
        body.speed_x = arcade_property_number(object.properties, "speed", 0.5);
        if (arcade_str_is(object.class_name, "beetle") && game->beetle_count < MAX_BEETLES)
            game->beetles[game->beetle_count++] = body;
    }
    arcade_camera_center_on(&game->camera, game->fox.x + game->fox.width / 2, game->fox.y + game->fox.height / 2);
    arcade_camera_keep_on_map(&game->camera, &level.map);
}

static void choose(Platformer *game, ArcadeContext *cx, int step) {
    game->unlocked = (int32_t)arcade_clamp((double)arcade_profile_number(cx, "unlocked"), 0, LAST_LEVEL);
    enter(game, cx, (int)arcade_clamp(game->level + step, 0, game->unlocked));
}

static void start(Platformer *game, ArcadeContext *cx) {
    game->demo = cx->setup->flags & ARCADE_SETUP_FLAGS_DEMO; // In the menu's preview the game plays itself.
    game->on_title = !game->demo, game->lives = 3;
    game->camera = arcade_camera(ARCADE_SCREEN_WIDTH, ARCADE_SCREEN_HEIGHT);
    choose(game, cx, 0);
}

static void move_fox(Platformer *game, ArcadeContext *cx, const Level *level) {
    ArcadeBody *fox = &game->fox, sight = arcade_body(fox->x, fox->y, 48, fox->height);
    const int direction = game->demo ? 1 : arcade_axis_x(cx->pad);
    bool jumps = game->demo ? !is_clear_ahead(level, *fox, 14) : arcade_is_down(cx->pad, ARCADE_BUTTONS_A);
    for (uint32_t each = 0; game->demo && each < game->beetle_count; each++)
        jumps |= arcade_overlaps(game->beetles[each], sight);
    if (direction != 0) game->faces_left = direction < 0;
    fox->speed_x = RUN * direction, fox->speed_y = arcade_clamp(fox->speed_y + GRAVITY, -JUMP, 8);
    if (jumps && game->footing > 0) fox->speed_y = -JUMP, game->footing = 0, arcade_play(cx, "arcade:jump");
    if (game->footing > 0) game->footing--;
    if (arcade_move_and_slide(fox, level->map.tile_width, level->map.tile_height, solidity, level).bottom)
        game->footing = 6;
    const ArcadeBody bounds = arcade_map_bounds(&level->map);
    fox->x = arcade_clamp(fox->x, bounds.x, bounds.x + bounds.width - fox->width);
    arcade_camera_follow(&game->camera, fox->x + fox->width / 2, fox->y + fox->height / 2);
    arcade_camera_keep_on_map(&game->camera, &level->map);
}

static void play(Platformer *game, ArcadeContext *cx, const Level *level) {
    ArcadeBody *fox = &game->fox, bounds = arcade_map_bounds(&level->map);
    move_fox(game, cx, level);
    bool is_hurt = is_at(level, fox->x + fox->width / 2, fox->y + fox->height / 2, "spikes"), stomps = fox->speed_y > 0;
    for (uint32_t each = game->beetle_count; each-- > 0;) {
        ArcadeBody *beetle = &game->beetles[each];
        if (!is_clear_ahead(level, *beetle, beetle->speed_x < 0 ? -8 : 8)) beetle->speed_x *= -1;
        beetle->x += beetle->speed_x;
        if (arcade_overlaps(*beetle, *fox) && stomps) {
            *beetle = game->beetles[--game->beetle_count];
            fox->speed_y = -JUMP * 0.7, game->score += 50;
            arcade_play(cx, "arcade:hit");
        } else if (arcade_overlaps(*beetle, *fox)) is_hurt = true;
    }
    const ArcadeTileRange columns = arcade_tile_range(fox->x, fox->width, level->map.tile_width);
    const ArcadeTileRange rows = arcade_tile_range(fox->y, fox->height, level->map.tile_height);
    for (int32_t row = rows.first; row < rows.end; row++) {
        for (int32_t column = columns.first; column < columns.end; column++) {
            const uint32_t cell = arcade_changed_cell(&level->ground, column, row, game->coins, game->coin_count);
            const ArcadeMapChange taken = arcade_tile_change(&level->ground, column, row, 0);
            if (!arcade_str_is(arcade_map_tile(&level->map, cell).class_name, "coin")) continue;
            if (arcade_add_change(game->coins, &game->coin_count, MAX_COINS, taken))
                game->score += 10, arcade_play(cx, "arcade:coin");
        }
    }
    if (is_hurt || fox->y > bounds.y + bounds.height) {
        arcade_play(cx, "arcade:explosion");
        if (--game->lives == 0) cx->progress->outcome = ARCADE_OUTCOME_LOST;
        else enter(game, cx, game->level);
    } else if (arcade_overlaps(*fox, game->flag)) {
        game->score += 100, arcade_play(cx, "arcade:go");
        if (game->level >= arcade_profile_number(cx, "unlocked"))
            arcade_set_profile_number(cx, "unlocked", game->level + 1);
        if (game->level >= LAST_LEVEL) cx->progress->outcome = ARCADE_OUTCOME_WON;
        else enter(game, cx, game->level + 1);
    }
}

static void tick(Platformer *game, ArcadeContext *cx) {
    Level level;
    arcade_cue(cx, ARCADE_CUE_ACTION_LOOP, "tune", 0, 0);
    if (game->on_title) {
        const bool next = arcade_was_pressed(cx->pad, ARCADE_BUTTONS_RIGHT);
        choose(game, cx, next - arcade_was_pressed(cx->pad, ARCADE_BUTTONS_LEFT));
        game->on_title = !arcade_was_pressed(cx->pad, ARCADE_BUTTONS_A | ARCADE_BUTTONS_START);
    } else if (read_level(cx, game->level, &level)) play(game, cx, &level);
    cx->progress->score = game->score;
}

static void files_changed(void *state, ArcadeContext *cx, ArcadeArrayStr files) {
    Platformer *game = state, before = *game;
    (void)files;
    enter(game, cx, game->level);
    game->fox = before.fox, game->camera = before.camera;
}

static void draw_figure(ArcadePen world, const char *sprite, const char *state, ArcadeBody body, bool faces_left) {
    const int x = arcade_floor(body.x + body.width / 2 + 0.5), y = arcade_floor(body.y + body.height + 0.5);
    const ArcadePen feet = arcade_pen_scale(arcade_pen_offset(world, x, y), faces_left ? -1 : 1, 1);
    arcade_pen_draw(feet, arcade_sprite(-8, -16, sprite, state));
}

static void draw(const Platformer *game, const ArcadeCanvas *canvas) {
    const ArcadePen pen = arcade_pen(canvas), world = arcade_camera_view(game->camera, pen), hud = arcade_pen_hud(pen);
    const char *name = name_of(game->level), *gait = game->fox.speed_x == 0 ? "stand" : "run";
    arcade_pen_draw(world, arcade_with_changes(arcade_map(0, 0, name, NULL), game->coins, game->coin_count));
    arcade_pen_draw(world, arcade_sprite(game->flag.x, game->flag.y, "flag", NULL));
    for (uint32_t each = 0; each < game->beetle_count; each++)
        draw_figure(world, "beetle", NULL, game->beetles[each], game->beetles[each].speed_x < 0);
    draw_figure(world, "fox", game->fox.speed_y == 0 ? gait : "jump", game->fox, game->faces_left);
    arcade_pen_draw(world, arcade_command(ARCADE_COMMAND_KIND_FOCUS, game->fox.x, game->fox.y));
    if (game->on_title) {
        ArcadeCommand title = arcade_text(0, 0, ARCADE_COLOR_ORANGE, "@TITLE@");
        title.flags = ARCADE_DRAW_FLAGS_CENTER;
        arcade_pen_draw(arcade_pen_scale(arcade_pen_offset(hud, 320, 64), 3, 3), title);
        arcade_print(canvas, 320, 144, ARCADE_COLOR_YELLOW, ARCADE_DRAW_FLAGS_CENTER, "< %s >", name);
        arcade_print(canvas, 320, 176, ARCADE_COLOR_SILVER, ARCADE_DRAW_FLAGS_CENTER,
                     "%d of %d levels open. Jump to start.", game->unlocked + 1, LAST_LEVEL + 1);
        return;
    }
    arcade_print(canvas, ARCADE_TILE, 0, ARCADE_COLOR_YELLOW, 0, "%s   SCORE %d", name, game->score);
    for (int life = 0; life < game->lives; life++)
        arcade_pen_draw(hud, arcade_sprite((38 - life) * ARCADE_TILE, 0, "arcade:heart", NULL));
}

static const ArcadeControl CONTROLS[] = {
    {.buttons = ARCADE_BUTTONS_LEFT | ARCADE_BUTTONS_RIGHT, .action = ARCADE_STR("Run")},
    {.buttons = ARCADE_BUTTONS_A, .action = ARCADE_STR("Jump")},
};

// Raise `state_version` when the struct changes.
ARCADE_EXPORT_GAME(Platformer, start, tick, draw, .info.id = ARCADE_STR("@ID@"), .info.name = ARCADE_STR("@TITLE@"),
                   .info.description = ARCADE_STR("Run and jump to the flag."), .info.controls = ARCADE_ARRAY(CONTROLS),
                   .info.flags = ARCADE_GAME_FLAGS_OWN_OPENING | ARCADE_GAME_FLAGS_HAS_PROFILE,
                   .files_changed = files_changed, .state_version = 1);
