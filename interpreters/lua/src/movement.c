// Bodies that collide with tiles, and cameras. Each is a plain table with methods, and arcade.h does the sums.
#include "api.h"
#include "call.h"
#include "values.h"

#include <math.h>

static const char BODY[] = "arcade.Body", CAMERA[] = "arcade.Camera";
static const char *const FIELDS[] = {"x", "y", "width", "height", "speed_x", "speed_y"};

// Any table with these fields will do, such as an object of a map.
static ArcadeBody check_box(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    double sides[4];
    for (int field = 0; field < 4; field++) {
        sides[field] = number_field(L, index, FIELDS[field], NAN);
        if (isnan(sides[field])) luaL_error(L, "a box has x, y, width and height, and this has no %s", FIELDS[field]);
    }
    return arcade_body(sides[0], sides[1], sides[2], sides[3]);
}

// It is one table, or four numbers.
static ArcadeBody check_box_or_numbers(lua_State *L, int first) {
    if (lua_istable(L, first)) return check_box(L, first);
    return arcade_body(luaL_checknumber(L, first), luaL_checknumber(L, first + 1), luaL_checknumber(L, first + 2),
                       luaL_checknumber(L, first + 3));
}

static int push_box(lua_State *L, ArcadeBody box, const char *type) {
    const double values[] = {box.x, box.y, box.width, box.height, 0, 0};
    lua_createtable(L, 0, 6);
    for (int index = 0; index < (type == BODY ? 6 : 4); index++) set_number(L, FIELDS[index], values[index]);
    luaL_setmetatable(L, type);
    return 1;
}

// Moves the first argument, and leaves it on top of the stack.
static int move_to(lua_State *L, double x, double y) {
    lua_settop(L, 1);
    set_number(L, "x", x);
    set_number(L, "y", y);
    return 1;
}

static double check_tile_side(lua_State *L, int index) {
    luaL_argcheck(L, check_finite(L, index) > 0, index, "a tile's side must be more than 0");
    return lua_tonumber(L, index);
}

static int new_body(lua_State *L) { return push_box(L, check_box_or_numbers(L, 1), BODY); }

static int center(lua_State *L) {
    const ArcadeBody body = check_box(L, 1);
    return push_pair(L, body.x + body.width / 2, body.y + body.height / 2);
}

static int overlaps(lua_State *L) {
    lua_pushboolean(L, arcade_overlaps(check_box(L, 1), check_box_or_numbers(L, 2)));
    return 1;
}

static int tile_range(lua_State *L) {
    const ArcadeBody body = check_box(L, 1);
    const ArcadeTileRange columns = arcade_tile_range(body.x, body.width, check_tile_side(L, 2));
    const ArcadeTileRange rows = arcade_tile_range(body.y, body.height, check_tile_side(L, 3));
    return push_pair(L, columns.first, rows.first) + push_pair(L, columns.end - 1, rows.end - 1);
}

// The function to ask is the fourth argument of `move_and_slide`.
static ArcadeSolidity ask_solidity(const void *state, int32_t column, int32_t row) {
    static const Word SOLIDITIES[] = {
        {"solid", ARCADE_SOLIDITY_SOLID}, {"one_way", ARCADE_SOLIDITY_ONE_WAY}, {NULL, 0}};
    lua_State *L = (lua_State *)state;
    lua_pushvalue(L, 4);
    lua_pushinteger(L, column);
    lua_pushinteger(L, row);
    lua_call(L, 2, 1);
    ArcadeSolidity solidity = lua_toboolean(L, -1) ? ARCADE_SOLIDITY_SOLID : ARCADE_SOLIDITY_EMPTY;
    if (lua_type(L, -1) == LUA_TSTRING) solidity = check_word(L, check_str(L, -1), SOLIDITIES, "solidity");
    lua_pop(L, 1);
    return solidity;
}

static int move_and_slide(lua_State *L) {
    ArcadeBody body = check_box(L, 1);
    body.speed_x = number_field(L, 1, "speed_x", 0);
    body.speed_y = number_field(L, 1, "speed_y", 0);
    luaL_checktype(L, 4, LUA_TFUNCTION);
    const ArcadeContacts contacts =
        arcade_move_and_slide(&body, check_tile_side(L, 2), check_tile_side(L, 3), ask_solidity, L);
    move_to(L, body.x, body.y);
    set_number(L, "speed_x", body.speed_x);
    set_number(L, "speed_y", body.speed_y);
    lua_createtable(L, 0, 4);
    set_flag(L, "left", contacts.left);
    set_flag(L, "right", contacts.right);
    set_flag(L, "top", contacts.top);
    set_flag(L, "bottom", contacts.bottom);
    return 1;
}

static ArcadeCamera check_camera(lua_State *L) {
    const ArcadeBody box = check_box(L, 1);
    return (ArcadeCamera){box.x, box.y, box.width, box.height};
}

static int new_camera(lua_State *L) {
    const ArcadeGameInfo *game = description();
    const double width = luaL_optnumber(L, 1, game->width ? game->width : ARCADE_SCREEN_WIDTH);
    const double height = luaL_optnumber(L, 2, game->height ? game->height : ARCADE_SCREEN_HEIGHT);
    return push_box(L, arcade_body(0, 0, width, height), CAMERA);
}

static int center_on(lua_State *L) {
    ArcadeCamera camera = check_camera(L);
    arcade_camera_center_on(&camera, luaL_checknumber(L, 2), luaL_checknumber(L, 3));
    return move_to(L, camera.x, camera.y);
}

static int follow(lua_State *L) {
    ArcadeCamera camera = check_camera(L);
    arcade_camera_follow(&camera, luaL_checknumber(L, 2), luaL_checknumber(L, 3));
    return move_to(L, camera.x, camera.y);
}

static int keep_within(lua_State *L) {
    ArcadeCamera camera = check_camera(L);
    const ArcadeBody bounds = check_box_or_numbers(L, 2);
    arcade_camera_keep_within(&camera, bounds.x, bounds.y, bounds.width, bounds.height);
    return move_to(L, camera.x, camera.y);
}

static int view(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_camera_view(check_camera(L), *pen);
    return 0;
}

static int to_world(lua_State *L) {
    const ArcadeCamera camera = check_camera(L);
    const double x = luaL_checknumber(L, 2), y = luaL_checknumber(L, 3);
    return push_pair(L, arcade_floor(camera.x + 0.5) + x, arcade_floor(camera.y + 0.5) + y);
}

static void add_type(lua_State *L, const char *type, const luaL_Reg *methods) {
    luaL_newmetatable(L, type);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void open_movement(lua_State *L) {
    static const luaL_Reg BODY_METHODS[] = {
        {"center", center}, {"overlaps", overlaps}, {"tile_range", tile_range}, {"move_and_slide", move_and_slide},
        {NULL, NULL}};
    static const luaL_Reg CAMERA_METHODS[] = {
        {"center_on", center_on}, {"follow", follow}, {"keep_within", keep_within}, {"view", view},
        {"to_world", to_world}, {NULL, NULL}};
    add_type(L, BODY, BODY_METHODS);
    add_type(L, CAMERA, CAMERA_METHODS);
    static const luaL_Reg FUNCTIONS[] = {
        {"body", new_body},
        {"camera", new_camera},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
