// The game's table, whose entries call the globals that the scripts define.
#include "api.h"
#include "call.h"
#include "chance.h"
#include "environment.h"
#include "errors.h"
#include "heap.h"
#include "scripts.h"

static ArcadeArrayStr changed_files;

// Returns whether the scripts have defined this function, and then pushes it. A game's own `__index` is not asked.
static bool push_entry(lua_State *L, const char *name) {
    lua_pushglobaltable(L);
    lua_pushstring(L, name);
    const int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    if (type != LUA_TFUNCTION) lua_pop(L, 1);
    return type == LUA_TFUNCTION;
}

static int push_state(lua_State *L) {
    lua_pushglobaltable(L);
    lua_pushliteral(L, "state");
    const int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

static int run_scripts(lua_State *L) {
    reset_description(L);
    run_main_script(L);
    if (call.is_describing) return 0;
    if (!push_entry(L, "tick") && !push_entry(L, "draw")) {
        return luaL_error(L, "it defines neither tick() nor draw(); a game has them as global functions");
    }
    if (!push_entry(L, "tick") && (push_entry(L, "update") || push_entry(L, "_update"))) {
        return luaL_error(L, "it defines update() and no tick(), which is the one that the arcade calls");
    }
    if (push_entry(L, "start")) lua_call(L, 0, 0);
    return 0;
}

static int open_and_run(lua_State *L) {
    open_environment(L, call.cx.setup ? call.cx.setup->seed : 0);
    if (call.cx.setup) remember_setup(L, call.cx.setup);
    return run_scripts(L);
}

static lua_State *start(void) {
    lua_State *L = lua_newstate(reallocate, NULL);
    call_or_fail(L, open_and_run, "start");
    return L;
}

static const ArcadeGameInfo *info(void) {
    if (description()->size == 0) {
        call = (Call){.is_describing = true};
        start();
    }
    return description();
}

static ArcadeStatus create(const ArcadeSetup *setup, const ArcadeHost *host, void **game) {
    call = (Call){.cx = arcade_context(setup, NULL, host, NULL)};
    *game = start();
    return arcade_ok();
}

static int run_tick(lua_State *L) {
    if (push_entry(L, "tick")) lua_call(L, 0, 0);
    return 0;
}

static ArcadeStatus tick(void *game, const ArcadeInput *input, const ArcadeHost *host, ArcadeProgress *progress) {
    call = (Call){.cx = arcade_context(NULL, input, host, progress), .has_used_the_run = true};
    remember_input(input);
    call_or_fail(game, run_tick, "tick");
    progress->score = score;
    return arcade_ok();
}

static int run_draw(lua_State *L) {
    // The core undoes all that `draw` changes, so collecting its garbage would be work for nothing.
    lua_gc(L, LUA_GCSTOP);
    if (push_entry(L, "draw")) lua_call(L, 0, 0);
    return 0;
}

static ArcadeStatus draw(void *game, const ArcadeCanvas *canvas) {
    call = (Call){.canvas = canvas, .has_used_the_run = true};
    reset_canvas();
    call_or_fail(game, run_draw, "draw");
    return arcade_ok();
}

static void destroy(void *game) { lua_close(game); }

static int get_upvalue(lua_State *L) {
    const char *name = lua_getupvalue(L, 1, (int)luaL_checkinteger(L, 2));
    lua_pushstring(L, name);
    if (name) lua_insert(L, -2);
    return name ? 2 : 1;
}

// Runs the old scripts or the new as at the start of the run, so that only an edit makes the two differ.
static int run_scripts_again(lua_State *L) {
    call.is_quiet = !lua_toboolean(L, 1);
    if (!call.is_quiet) forget_compiled_scripts(L);
    *chance_now() = first_chance();
    return run_scripts(L);
}

static int run_reload(lua_State *L) {
    if (push_state(L) != LUA_TTABLE) {
        return luaL_error(L, "only a game with a global table `state` goes on where it was");
    }
    const Chance chance = *chance_now();
    const int64_t score_so_far = score;
    const uint64_t ticks = ticks_begun;
    ticks_begun = 0;
    push_own_module(L, "reload");
    lua_pushcfunction(L, run_scripts_again);
    lua_pushcfunction(L, get_upvalue);
    lua_call(L, 2, 0);
    *chance_now() = chance;
    score = score_so_far;
    ticks_begun = ticks;
    return 0;
}

static ArcadeStatus reload(void *game, const ArcadeHost *host) {
    call = (Call){.cx = arcade_context(NULL, NULL, host, NULL)};
    call_or_fail(game, run_reload, "start");
    return arcade_ok();
}

static int run_files_changed(lua_State *L) {
    refresh_maps(L);
    if (!push_entry(L, "files_changed")) {
        return has_read_data && push_state(L) == LUA_TTABLE ? run_reload(L) : 0;
    }
    lua_newtable(L);
    for (size_t index = 0; index < changed_files.len; index++) {
        ArcadeStr path;
        ARCADE_READ(path, changed_files, index);
        lua_pushlstring(L, path.ptr, path.len);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    lua_call(L, 1, 0);
    return 0;
}

static ArcadeStatus files_changed(void *game, ArcadeArrayStr files, const ArcadeHost *host) {
    call = (Call){.cx = arcade_context(NULL, NULL, host, NULL), .has_used_the_run = true};
    changed_files = files;
    call_or_fail(game, run_files_changed, "files_changed");
    return arcade_ok();
}

static const void *extension(ArcadeStr name) {
    static const ArcadeWatchExtension WATCH = {sizeof WATCH, files_changed};
    static const ArcadeInterpreterExtension INTERPRETER = {sizeof INTERPRETER, reload, interrupt};
    if (arcade_str_is(name, ARCADE_WATCH_EXTENSION)) return &WATCH;
    return arcade_str_is(name, ARCADE_INTERPRETER_EXTENSION) ? &INTERPRETER : NULL;
}

const ArcadeGameTable *getGame(void) {
    static const ArcadeGameTable TABLE = {
        ARCADE_HEADER(ARCADE_GAME_MAGIC, ArcadeGameTable), info, create, tick, draw, destroy, extension};
    return &TABLE;
}
