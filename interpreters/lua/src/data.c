// Data files, loading ahead, and the profile.
#include "api.h"
#include "call.h"
#include "json.h"
#include "values.h"

#include <strings.h>

bool has_read_data;

static int load(lua_State *L) {
    const ArcadeContext *cx = need_host(L);
    const char *name = luaL_checkstring(L, 1);
    ArcadeResolved file = {0};
    has_read_data = true;
    need_success(L, arcade_get(cx, arcade_reference(name, luaL_optstring(L, 2, "json"), NULL), &file));
    if (!push_json(L, file.json)) luaL_error(L, "%s is no data; arcade.bytes reads any file", name);
    return 1;
}

static int bytes(lua_State *L) {
    ArcadeBytes file = {0};
    has_read_data = true;
    need_success(L, arcade_read_bytes(need_host(L), luaL_checkstring(L, 1), &file));
    lua_pushlstring(L, (const char *)file.ptr, file.len);
    return 1;
}

static int list(lua_State *L) {
    const ArcadeReference folder = arcade_reference(luaL_checkstring(L, 1), luaL_optstring(L, 2, "json"), NULL);
    const bool wants_json = arcade_str_is(folder.kind, "json");
    ArcadeArrayStr names;
    has_read_data = true;
    need_success(L, arcade_list(need_host(L), folder, &names));
    lua_createtable(L, (int)names.len, 0);
    for (size_t index = 0; index < names.len; index++) {
        ArcadeStr name;
        ARCADE_READ(name, names, index);
        // To the core, any file at all may be JSON.
        if (wants_json && (name.len < 5 || strncasecmp(name.ptr + name.len - 5, ".json", 5) != 0)) continue;
        lua_pushlstring(L, name.ptr, name.len);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 1;
}

static int add(lua_State *L) {
    const ArcadeResourceTable *table = need_host(L)->host->resources;
    const ArcadeStr data = check_str(L, 2);
    need_success(L, table->add(table->context, check_str(L, 1), (ArcadeBytes){(const uint8_t *)data.ptr, data.len}));
    return 0;
}

static int preload(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    arcade_queue(need_host(L), arcade_reference(name, luaL_optstring(L, 2, NULL), luaL_optstring(L, 3, NULL)));
    return 0;
}

static int release(lua_State *L) {
    arcade_release(need_host(L), luaL_checkstring(L, 1));
    return 0;
}

static int count(lua_State *L, ArcadeCounterAction action) {
    arcade_count(need_host(L), action, luaL_checkstring(L, 1));
    return 0;
}

static int start_counter(lua_State *L) { return count(L, ARCADE_COUNTER_ACTION_START); }
static int stop_counter(lua_State *L) { return count(L, ARCADE_COUNTER_ACTION_STOP); }
static int wait_for(lua_State *L) { return count(L, ARCADE_COUNTER_ACTION_WAIT); }

static int load_progress(lua_State *L) {
    lua_pushnumber(L, arcade_load_progress(need_canvas(L), luaL_checkstring(L, 1)));
    return 1;
}

static const char *check_profile_name(lua_State *L) {
    if (!(description()->flags & ARCADE_GAME_FLAGS_HAS_PROFILE)) {
        luaL_error(L, "this needs `profile = true` in arcade.game");
    }
    const ArcadeStr name = check_str(L, 1);
    luaL_argcheck(L, name.len >= 1 && name.len <= ARCADE_MAX_PROFILE_NAME_BYTES, 1, "a name has 1 to 64 bytes");
    return name.ptr;
}

static int profile(lua_State *L) {
    const ArcadeContext *cx = need_host(L);
    const char *name = check_profile_name(L);
    lua_settop(L, 2);
    const ArcadeBytes value = arcade_profile(cx, name);
    if (value.len > 0 && !push_json(L, value)) arcade_profile_unreadable(cx, name, "it is no JSON");
    return 1;
}

static int set_profile(lua_State *L) {
    const ArcadeContext *cx = need_tick(L);
    const char *name = check_profile_name(L);
    luaL_checkany(L, 2);
    if (!lua_isnil(L, 2)) push_as_json(L, 2);
    const ArcadeStr json = optional_str(L, lua_isnil(L, 2) ? 2 : -1);
    arcade_set_profile(cx, name, json.ptr, json.len);
    return 0;
}

void open_data(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"load", load},
        {"bytes", bytes},
        {"list", list},
        {"add", add},
        {"queue", preload},
        {"release", release},
        {"start_counter", start_counter},
        {"stop_counter", stop_counter},
        {"wait_for", wait_for},
        {"load_progress", load_progress},
        {"profile", profile},
        {"set_profile", set_profile},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
