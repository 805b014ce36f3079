// How the run was set up, its score and its end.
#include "api.h"
#include "call.h"
#include "values.h"

static const char SETUP[] = "arcade.setup";

int64_t score;

void remember_setup(lua_State *L, const ArcadeSetup *setup) {
    lua_newtable(L);
    set_str(L, "mode", setup->mode);
    set_flag(L, "is_demo", setup->flags & ARCADE_SETUP_FLAGS_DEMO);
    lua_pushinteger(L, (lua_Integer)setup->seed);
    lua_setfield(L, -2, "seed");
    lua_newtable(L);
    for (size_t index = 0; index < setup->options.len; index++) {
        ArcadeSetting option;
        ARCADE_READ(option, setup->options, index);
        lua_pushlstring(L, option.key.ptr, option.key.len);
        lua_pushlstring(L, option.value.ptr, option.value.len);
        lua_rawset(L, -3);
    }
    lua_setfield(L, -2, "options");
    lua_setfield(L, LUA_REGISTRYINDEX, SETUP);
}

static int push_setup(lua_State *L, const char *key) {
    need_run(L);
    lua_getfield(L, LUA_REGISTRYINDEX, SETUP);
    lua_getfield(L, -1, key);
    return 1;
}

static int mode(lua_State *L) { return push_setup(L, "mode"); }
static int is_demo(lua_State *L) { return push_setup(L, "is_demo"); }
static int seed(lua_State *L) { return push_setup(L, "seed"); }

static int option(lua_State *L) {
    const char *key = luaL_checkstring(L, 1);
    push_setup(L, "options");
    lua_getfield(L, -1, key);
    return 1;
}

static int players(lua_State *L) {
    const ArcadeArrayMode modes = description()->modes;
    mode(L);
    uint32_t count = 1;
    for (size_t index = 0; index < modes.len; index++) {
        if (arcade_str_is(modes.ptr[index].id, lua_tostring(L, -1))) count = modes.ptr[index].players;
    }
    lua_pushinteger(L, count > 0 ? count : 1);
    return 1;
}

static int set_score(lua_State *L) {
    need_host(L);
    check_finite(L, 1);
    score = lua_isinteger(L, 1) ? lua_tointeger(L, 1) : (int64_t)arcade_clamp(lua_tonumber(L, 1), -9e18, 9e18);
    return 0;
}

static int best_score(lua_State *L) {
    lua_pushinteger(L, need_canvas(L)->best_score);
    return 1;
}

static int end_with(lua_State *L, ArcadeOutcome outcome) {
    need_tick(L)->progress->outcome = outcome;
    return 0;
}

static int game_over(lua_State *L) { return end_with(L, ARCADE_OUTCOME_LOST); }
static int win(lua_State *L) { return end_with(L, ARCADE_OUTCOME_WON); }
static int quit_to_menu(lua_State *L) { return end_with(L, ARCADE_OUTCOME_QUIT); }

static int end_match(lua_State *L) {
    if (lua_isnoneornil(L, 1)) return end_with(L, ARCADE_OUTCOME_DRAWN);
    return end_with(L, ARCADE_OUTCOME_WON_BY_PLAYER + check_player(L, 1));
}

void open_run(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"mode", mode},           {"is_demo", is_demo},       {"seed", seed},           {"option", option},
        {"players", players},     {"set_score", set_score},   {"best_score", best_score}, {"game_over", game_over},
        {"win", win},             {"quit_to_menu", quit_to_menu}, {"end_match", end_match}, {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
