#include "chance.h"

#include "lualib.h"

static Chance *now, first;

// With no argument, Lua's own function would take a seed from an address.
static int reseed(lua_State *L) {
    if (lua_isnone(L, 1)) return 0;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

void open_chance(lua_State *L, uint64_t seed) {
    lua_getglobal(L, LUA_MATHLIBNAME);
    lua_getfield(L, -1, "randomseed");
    lua_pushvalue(L, -1);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_call(L, 1, 0);
    lua_getupvalue(L, -1, 1);
    now = lua_touserdata(L, -1);
    first = *now;
    lua_pop(L, 1);
    lua_pushcclosure(L, reseed, 1);
    lua_setfield(L, -2, "randomseed");
    lua_pop(L, 1);
}

Chance *chance_now(void) { return now; }

Chance first_chance(void) { return first; }
