#include "errors.h"

#include "arcade.h"
#include "lauxlib.h"

enum { MAX_LEVELS = 10, MAX_REASON_BYTES = 2000 };

static const char TOO_LONG[] = "it has run for too long, and may be in an endless loop";

// This is the coroutine whose code is running.
static lua_State *running;
static const char *entry_name = "?";
static bool is_leaving, is_interrupted;
static char report[4096];
static size_t report_len;

void run_protected(lua_State *L, void (*body)(lua_State *, void *), void *data, volatile int *status) {
    lua_State *outer = running;
    running = L;
    if (arcade_wasm_try((void (*)(void *, void *))body, L, data) && *status == LUA_OK) *status = -1;
    running = outer;
}

void unwind(void) { arcade_wasm_throw(); }

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t room = sizeof report - report_len;
    const size_t len = (size_t)vsnprintf(report + report_len, room, format, arguments);
    va_end(arguments);
    report_len += len < room ? len : room - 1;
}

// The interpreter's own modules have names that start with `=`, and would only distract.
static bool find_level(lua_State *L, int *level, lua_Debug *frame) {
    while (lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sln", frame);
        if (frame->source[0] != '=') return true;
    }
    return false;
}

static void add_traceback(lua_State *L) {
    lua_Debug frame, caller;
    for (int level = 0, shown = 0; find_level(L, &level, &frame); shown++) {
        if (shown == MAX_LEVELS) {
            add("\n  ...");
            return;
        }
        const bool is_outermost = !lua_getstack(L, level + 1, &caller) && lua_getstack(L, level, &caller) &&
                                  lua_getinfo(L, "S", &caller) && caller.what[0] == 'C' && !frame.name;
        const char *name = is_outermost ? entry_name : frame.name;
        add("\n  %s:%d: in ", frame.short_src, frame.currentline);
        if (frame.what[0] == 'm') add("the main chunk");
        else if (name) add("function '%s'", name);
        else add("the function of line %d", frame.linedefined);
    }
}

static void add_place(lua_State *L) {
    lua_Debug frame;
    int level = 0;
    if (find_level(L, &level, &frame)) add("%s:%d: ", frame.short_src, frame.currentline);
}

void fail_here(const char *reason) {
    report_len = 0;
    if (running) add_place(running);
    add("%s", reason);
    if (running) add_traceback(running);
    arcade_wasm_fail(report, report_len);
}

static bool is_arcade_called_as_method(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 1, &frame) || !lua_getlocal(L, &frame, 1)) return false;
    lua_getinfo(L, "n", &frame);
    lua_getfield(L, LUA_REGISTRYINDEX, "arcade.globals");
    return strcmp(frame.namewhat, "method") == 0 && lua_getfield(L, -1, "arcade") && lua_rawequal(L, -1, -3);
}

static int fail_with_traceback(lua_State *L) {
    if (is_leaving) return 1;
    const char *reason = luaL_tolstring(L, 1, NULL);
    // A line in one of the interpreter's own modules would mean nothing to the author.
    if (strncmp(reason, "arcade.", 7) == 0 && !strstr(reason, ".lua:") && strstr(reason, ": ")) {
        reason = strstr(reason, ": ") + 2;
    }
    report_len = 0;
    // A value that `error` was given need not say where it is from.
    if (!strstr(reason, ".lua:")) add_place(L);
    add("%.*s", MAX_REASON_BYTES, reason);
    if (is_arcade_called_as_method(L)) add("; write a dot after `arcade`, and not a colon");
    add_traceback(L);
    arcade_wasm_fail(report, report_len);
}

void call_or_fail(lua_State *L, lua_CFunction body, const char *entry) {
    entry_name = entry;
    is_leaving = is_interrupted = false;
    lua_settop(L, 0);
    lua_pushcfunction(L, fail_with_traceback);
    lua_pushcfunction(L, body);
    // Only a lack of memory comes back here, since Lua calls no handler for that.
    if (lua_pcall(L, 0, 0, 1) != LUA_OK && !is_leaving) fail_here(lua_tostring(L, -1));
    lua_settop(L, 0);
}

int leave_quietly(lua_State *L) {
    is_leaving = true;
    lua_pushliteral(L, "the arcade has read enough");
    return lua_error(L);
}

static void stop_at_line(lua_State *L, lua_Debug *frame) {
    (void)frame;
    running = L;
    fail_here(TOO_LONG);
}

void interrupt(void) {
    // The hook has not run, so the time is spent in a library function, whose caller's line is known.
    if (is_interrupted) fail_here(TOO_LONG);
    is_interrupted = true;
    if (running) lua_sethook(running, stop_at_line, LUA_MASKCOUNT, 1);
}

int describe_stack(lua_State *L) {
    const int first = lua_isthread(L, 1) ? 2 : 1;
    const char *message = lua_isnoneornil(L, first) ? "" : luaL_tolstring(L, first, NULL);
    report_len = 0;
    add("%.*s", MAX_REASON_BYTES, message);
    add_traceback(first == 2 ? lua_tothread(L, 1) : L);
    lua_pushlstring(L, report, report_len);
    return 1;
}
