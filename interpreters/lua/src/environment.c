#include "environment.h"

#include "api.h"
#include "call.h"
#include "chance.h"
#include "errors.h"
#include "lualib.h"
#include "scripts.h"
#include "values.h"

static void push_copy(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, index); lua_rawset(L, -4)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
}

static int print(lua_State *L) {
    if (call.is_describing || call.is_quiet) return 0;
    const int count = lua_gettop(L);
    for (int index = 1; index <= count; index++, lua_pop(L, 1)) {
        size_t len = 0;
        const char *text = luaL_tolstring(L, index, &len);
        fwrite(text, 1, len, stdout);
        if (index < count) fputc('\t', stdout);
    }
    fputc('\n', stdout);
    fflush(stdout);
    return 0;
}

// A game that asks for one of these learns what to use in its place.
static int refuse(lua_State *L) { return luaL_error(L, "%s", lua_tostring(L, lua_upvalueindex(1))); }

static void push_refusal(lua_State *L, const char *advice) {
    lua_pushstring(L, advice);
    lua_pushcclosure(L, refuse, 1);
}

static void refuse_library(lua_State *L, const char *name, const char *advice) {
    lua_newtable(L);
    lua_newtable(L);
    push_refusal(L, advice);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, name);
}

static int new_particles(lua_State *L) {
    push_own_module(L, "particles");
    lua_call(L, 0, 1);
    return 1;
}

static void open_arcade(lua_State *L) {
    static void (*const PARTS[])(lua_State *) = {open_description, open_run,     open_input,  open_sound,    open_data,
                                                 open_canvas,      open_drawing, open_colors, open_movement, open_maps};
    lua_newtable(L);
    for (size_t index = 0; index < sizeof PARTS / sizeof *PARTS; index++) PARTS[index](L);
    lua_pushcfunction(L, new_particles);
    lua_setfield(L, -2, "particles");
    lua_setglobal(L, "arcade");
}

void open_environment(lua_State *L, uint64_t seed) {
    static const luaL_Reg LIBRARIES[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t index = 0; index < sizeof LIBRARIES / sizeof *LIBRARIES; index++, lua_pop(L, 1)) {
        luaL_requiref(L, LIBRARIES[index].name, LIBRARIES[index].func, true);
    }
    open_chance(L, seed);
    open_require(L);
    open_arcade(L);
    lua_register(L, "print", print);
    refuse_library(L, "os", "a game has no `os`: arcade.ticks() tells the time, and math.random is seeded already");
    refuse_library(L, "io",
                   "a game has no `io`: arcade.load and arcade.bytes read its files, and the profile keeps progress");
    push_refusal(L, "a game loads its other scripts with `require`");
    lua_pushvalue(L, -1);
    lua_setglobal(L, "dofile");
    lua_setglobal(L, "loadfile");
    lua_newtable(L);
    lua_pushcfunction(L, describe_stack);
    lua_setfield(L, -2, "traceback");
    lua_setglobal(L, "debug");

    lua_pushglobaltable(L);
    push_copy(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, "arcade.globals");
    lua_pop(L, 1);
}
