#include "call.h"

#include "errors.h"

Call call;

static void refuse(lua_State *L, const char *when) {
    lua_Debug frame;
    const bool is_named = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && frame.name;
    luaL_error(L, "'%s' %s", is_named ? frame.name : "this", when);
}

void need_run(lua_State *L) {
    if (call.is_describing) leave_quietly(L);
    call.has_used_the_run = true;
}

const ArcadeContext *need_host(lua_State *L) {
    need_run(L);
    if (!call.cx.host) refuse(L, "does not work in draw; use it in tick");
    return &call.cx;
}

const ArcadeContext *need_tick(lua_State *L) {
    need_run(L);
    if (!call.cx.input) refuse(L, "works only in tick");
    return &call.cx;
}

const ArcadeCanvas *need_canvas(lua_State *L) {
    if (!call.canvas) refuse(L, "works only in draw");
    return call.canvas;
}

void need_success(lua_State *L, ArcadeStatus status) {
    if (status.code != 0) luaL_error(L, "%s", lua_pushlstring(L, status.message.ptr, status.message.len));
}
