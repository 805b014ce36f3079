// The things that can be drawn, and their sizes.
#include "api.h"
#include "call.h"
#include "values.h"

static const Word ALIGNMENTS[] = {
    {"left", 0}, {"center", ARCADE_DRAW_FLAGS_CENTER}, {"right", ARCADE_DRAW_FLAGS_RIGHT}, {NULL, 0}};

// The position is in the arguments `x` and the one after it.
static ArcadeCommand command_at(lua_State *L, ArcadeCommandKind kind, int x) {
    need_canvas(L);
    return (ArcadeCommand){.kind = kind, .x = check_finite(L, x), .y = check_finite(L, x + 1)};
}

static const ArcadeMeasureTable *measures(lua_State *L) {
    return call.canvas ? call.canvas->measure : arcade_measure(need_host(L));
}

static uint16_t check_side(lua_State *L, int table, int item) {
    if (lua_rawgeti(L, table, item) != LUA_TNUMBER) luaL_error(L, "a region is { x, y, width, height }");
    const double side = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return (uint16_t)arcade_floor(arcade_clamp(side, 0, UINT16_MAX));
}

static void set_time(lua_State *L, ArcadeCommand *command, int index) {
    command->time = (uint32_t)check_whole(L, index);
    command->flags |= ARCADE_DRAW_FLAGS_OWN_TIME;
}

typedef enum { STATE, TINT, FLIP_X, FLIP_Y, TIME, CELL, REGION, WIDTH, HEIGHT } SpriteOption;

// A game may draw thousands of sprites, so this visits only the options that are there. Returns the flips.
static unsigned read_sprite_options(lua_State *L, int options, ArcadeCommand *sprite) {
    static const Word OPTIONS[] = {{"state", STATE}, {"tint", TINT},     {"flip_x", FLIP_X}, {"flip_y", FLIP_Y},
                                   {"time", TIME},   {"cell", CELL},     {"region", REGION}, {"width", WIDTH},
                                   {"height", HEIGHT}, {NULL, 0}};
    static char cell[12];
    unsigned flips = 0;
    luaL_checktype(L, options, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1)) {
        const ArcadeStr key = lua_type(L, -2) == LUA_TSTRING ? check_str(L, -2) : arcade_str("with no name");
        const SpriteOption option = check_word(L, key, OPTIONS, "field");
        if (option >= TIME && option != REGION) number_field(L, options, key.ptr, 0);
        if (option >= REGION) sprite->kind = ARCADE_COMMAND_KIND_SPRITE_REGION;
        switch (option) {
        case STATE: sprite->text = str_field(L, options, "state"); break;
        case TINT: sprite->color = check_color(L, -1); break;
        case FLIP_X:
        case FLIP_Y: flips |= (unsigned)lua_toboolean(L, -1) << option; break;
        case TIME: set_time(L, sprite, -1); break;
        case CELL:
            sprite->text = (ArcadeStr){cell, (size_t)snprintf(cell, sizeof cell, "%d", check_whole(L, -1))};
            break;
        case WIDTH: sprite->width = check_finite(L, -1); break;
        case HEIGHT: sprite->height = check_finite(L, -1); break;
        case REGION:
            if (!lua_istable(L, -1)) luaL_error(L, "a region is { x, y, width, height }");
            for (int side = 0; side < 4; side++) sprite->region[side] = check_side(L, -1, side + 1);
        }
    }
    return flips;
}

static int sprite(lua_State *L) {
    ArcadeCommand sprite = command_at(L, ARCADE_COMMAND_KIND_SPRITE, 2);
    sprite.name = check_str(L, 1);
    unsigned flips = 0;
    if (lua_type(L, 4) == LUA_TSTRING) sprite.text = check_str(L, 4);
    else if (!lua_isnoneornil(L, 4)) flips = read_sprite_options(L, 4, &sprite);
    if (!flips && (sprite.width == 0) == (sprite.height == 0)) {
        queue(&sprite);
        return 0;
    }
    ArcadeExtent size = {sprite.region[2], sprite.region[3]};
    if (size.width == 0) size = call.canvas->measure->sprite(call.canvas->measure->context, sprite.name, sprite.text);
    if (sprite.width == 0) sprite.width = (float)size.width;
    if (sprite.height == 0) sprite.height = (float)size.height;
    ArcadePen pen = arcade_pen_offset(*changed_pen(L), sprite.x, sprite.y);
    if (flips & 1U << FLIP_X) pen = arcade_pen_flip_x(pen, sprite.width);
    if (flips & 1U << FLIP_Y) pen = arcade_pen_flip_y(pen, sprite.height);
    sprite.x = sprite.y = 0;
    arcade_pen_draw(pen, sprite);
    return 0;
}

static int text(lua_State *L) {
    static const char *const KEYS[] = {"color", "background", "font", "align", "wrap", NULL};
    ArcadeCommand text = command_at(L, ARCADE_COMMAND_KIND_TEXT, 2);
    int32_t width = INT32_MAX;
    // A table with a first item is a colour.
    if (lua_istable(L, 4) && lua_rawlen(L, 4) == 0) {
        check_keys(L, 4, KEYS);
        text.color = color_field(L, 4, "color");
        text.background = color_field(L, 4, "background");
        text.name = str_field(L, 4, "font");
        const ArcadeStr align = str_field(L, 4, "align");
        text.flags = align.ptr ? check_word(L, align, ALIGNMENTS, "alignment") : 0;
        width = arcade_floor(number_field(L, 4, "wrap", width));
    } else {
        text.color = check_color(L, 4);
    }
    text.text.ptr = luaL_tolstring(L, 1, &text.text.len);
    if (width == INT32_MAX && !memchr(text.text.ptr, '\n', text.text.len)) queue(&text);
    else arcade_pen_draw_wrapped(*changed_pen(L), text, width);
    return 0;
}

// The colour is in this argument, and the thickness of an outline in the next.
static int queue_shape(lua_State *L, ArcadeCommand *shape, int color) {
    shape->color = check_color(L, color);
    shape->thickness = lua_isnoneornil(L, color + 1) ? 0 : check_finite(L, color + 1);
    // In a command, no thickness would mean filled.
    if (shape->thickness != 0 || lua_isnoneornil(L, color + 1)) queue(shape);
    return 0;
}

static int rect(lua_State *L) {
    ArcadeCommand rect = command_at(L, ARCADE_COMMAND_KIND_RECT, 1);
    rect.width = check_finite(L, 3);
    rect.height = check_finite(L, 4);
    return queue_shape(L, &rect, 5);
}

static int circle(lua_State *L) {
    const ArcadeCommand middle = command_at(L, ARCADE_COMMAND_KIND_ELLIPSE, 1);
    ArcadeCommand circle = arcade_circle(middle.x, middle.y, check_finite(L, 3), 0);
    return queue_shape(L, &circle, 4);
}

static int line(lua_State *L) {
    ArcadeCommand line = command_at(L, ARCADE_COMMAND_KIND_LINE, 1);
    line.width = check_finite(L, 3) - line.x;
    line.height = check_finite(L, 4) - line.y;
    return queue_shape(L, &line, 5);
}

static int pixels(lua_State *L) {
    ArcadeCommand picture = command_at(L, ARCADE_COMMAND_KIND_PIXELS, 1);
    const int32_t width = check_whole(L, 3);
    const ArcadeStr rgba = check_str(L, 4);
    luaL_argcheck(L, width > 0 && rgba.len % 4 == 0 && rgba.len / 4 % (size_t)width == 0, 4, "it is not whole rows");
    picture.width = (float)width;
    picture.data = (ArcadeBytes){(const uint8_t *)rgba.ptr, rgba.len};
    queue(&picture);
    return 0;
}

static ArcadeArrayStr check_states(lua_State *L, int options) {
    if (!push_field(L, options, "states")) return (ArcadeArrayStr){NULL, 0, sizeof(ArcadeStr)};
    const int list = lua_gettop(L);
    if (!lua_istable(L, list)) luaL_error(L, "the field 'states' must be a list of names");
    const size_t count = lua_rawlen(L, list);
    ArcadeStr *states = lua_newuserdatauv(L, count * sizeof *states, 0);
    for (size_t index = 0; index < count; index++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, list, (lua_Integer)index + 1) != LUA_TSTRING) luaL_error(L, "a state is a string");
        states[index] = check_str(L, -1);
    }
    return (ArcadeArrayStr){states, count, sizeof *states};
}

static int tiles(lua_State *L) {
    static const char *const KEYS[] = {"states", "tile_width", "tile_height", "tint", "time", NULL};
    ArcadeCommand grid = command_at(L, ARCADE_COMMAND_KIND_TILE_GRID, 2);
    const int32_t columns = check_whole(L, 4);
    luaL_checktype(L, 5, LUA_TTABLE);
    const size_t count = lua_rawlen(L, 5);
    luaL_argcheck(L, columns > 0 && count % (size_t)columns == 0, 5, "it is not whole rows");
    grid.name = check_str(L, 1);
    grid.flags = ARCADE_DRAW_FLAGS_WIDE_TILES;
    grid.width = (float)columns;
    if (!lua_isnoneornil(L, 6)) {
        check_keys(L, 6, KEYS);
        grid.states = check_states(L, 6);
        grid.region[2] = (uint16_t)arcade_floor(number_field(L, 6, "tile_width", 0));
        grid.region[3] = (uint16_t)arcade_floor(number_field(L, 6, "tile_height", 0));
        grid.color = color_field(L, 6, "tint");
        if (push_field(L, 6, "time")) set_time(L, &grid, -1);
    }
    uint16_t *kinds = lua_newuserdatauv(L, count * sizeof *kinds, 0);
    for (size_t index = 0; index < count; index++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, 5, (lua_Integer)index + 1) != LUA_TNUMBER) luaL_argerror(L, 5, "a tile is a number");
        kinds[index] = (uint16_t)lua_tointeger(L, -1);
    }
    grid.data = (ArcadeBytes){(const uint8_t *)kinds, count * sizeof *kinds};
    queue(&grid);
    return 0;
}

static int draw_target(lua_State *L) {
    ArcadeCommand target = command_at(L, ARCADE_COMMAND_KIND_TARGET, 2);
    target.source = (ArcadeTargetId)luaL_checkinteger(L, 1);
    queue(&target);
    return 0;
}

static int clear(lua_State *L) {
    need_canvas(L);
    queue(&(ArcadeCommand){.kind = ARCADE_COMMAND_KIND_CLEAR, .color = check_color(L, 1)});
    return 0;
}

static int focus(lua_State *L) {
    ArcadeCommand focus = command_at(L, ARCADE_COMMAND_KIND_FOCUS, 1);
    queue(&focus);
    return 0;
}

static int sprite_size(lua_State *L) {
    const ArcadeExtent size = arcade_sprite_size(measures(L), luaL_checkstring(L, 1), luaL_optstring(L, 2, NULL));
    return push_pair(L, size.width, size.height);
}

static int text_size(lua_State *L) {
    const ArcadeExtent size = arcade_str_size(measures(L), optional_str(L, 2), check_str(L, 1));
    return push_pair(L, size.width, size.height);
}

static int wrap(lua_State *L) {
    const ArcadeStr text = check_str(L, 1), font = optional_str(L, 3);
    const int32_t width = check_whole(L, 2);
    const size_t count = arcade_wrap_str(measures(L), font, text, width, NULL, 0);
    ArcadeStr *lines = lua_newuserdatauv(L, count * sizeof *lines, 0);
    arcade_wrap_str(measures(L), font, text, width, lines, count);
    lua_createtable(L, (int)count, 0);
    for (size_t index = 0; index < count; index++) {
        lua_pushlstring(L, lines[index].ptr, lines[index].len);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    return 1;
}

void open_drawing(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"sprite", sprite},
        {"text", text},
        {"rect", rect},
        {"circle", circle},
        {"line", line},
        {"pixels", pixels},
        {"tiles", tiles},
        {"draw_target", draw_target},
        {"clear", clear},
        {"focus", focus},
        {"sprite_size", sprite_size},
        {"text_size", text_size},
        {"wrap", wrap},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
