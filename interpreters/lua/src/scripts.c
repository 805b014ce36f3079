#include "scripts.h"

#include "arcade.h"
#include "heap.h"
#include "lauxlib.h"

// No script of a game has a name that starts with a dot.
#define EMBED_MODULE(name) \
    __asm__(".section .custom_section." ARCADE_WASM_SCRIPTS_SECTION ", \"\", @\n.int32 2f - 1f\n.int32 3f - 2f\n" \
            "1: .ascii \".modules/" name "\"\n2: .incbin \"modules/" name ".lua\"\n3:\n.text")

EMBED_MODULE("maps");
EMBED_MODULE("methods");
EMBED_MODULE("particles");
EMBED_MODULE("reload");

static const char OWN_MODULES[] = "arcade.modules", COMPILED[] = "arcade.compiled";

bool push_script_text(lua_State *L, const char *name) {
    const int32_t len = arcade_wasm_script(name, strlen(name), NULL, 0);
    if (len < 0) return false;
    luaL_Buffer text;
    arcade_wasm_script(name, strlen(name), luaL_buffinitsize(L, &text, (size_t)len), (size_t)len);
    luaL_pushresultsize(&text, (size_t)len);
    return true;
}

// Puts a function in the place of the text on top of the stack. `format` makes its name for messages.
static void compile(lua_State *L, const char *format, const char *name) {
    size_t len = 0;
    const char *text = lua_tolstring(L, -1, &len);
    // As in the program `lua`, a first line that starts with # is for the shell.
    const size_t skipped = text[0] == '#' ? strcspn(text, "\n") : 0;
    const char *chunk_name = lua_pushfstring(L, format, name);
    if (luaL_loadbufferx(L, text + skipped, len - skipped, chunk_name, "t") != LUA_OK) lua_error(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

// Returns whether there is such a script, and then pushes it as a function.
static bool push_script(lua_State *L, const char *path) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, COMPILED);
    if (lua_getfield(L, -1, path) == LUA_TNIL) {
        lua_pop(L, 1);
        if (!push_script_text(L, path)) {
            lua_pop(L, 1);
            return false;
        }
        compile(L, "@%s", path);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, path);
    }
    lua_remove(L, -2);
    return true;
}

void forget_compiled_scripts(lua_State *L) {
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, COMPILED);
}

void run_main_script(lua_State *L) {
    if (!push_script_text(L, ".main") || !push_script(L, lua_tostring(L, -1))) {
        luaL_error(L, "this is the interpreter for games in Lua, and no game itself");
    }
    restart_serial_numbers();
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}

// Each module gets this as its argument.
static int require_own(lua_State *L) {
    push_own_module(L, luaL_checkstring(L, 1));
    return 1;
}

void push_own_module(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, OWN_MODULES);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        push_script_text(L, lua_pushfstring(L, ".modules/%s", name));
        compile(L, "=arcade.%s", name);
        // A game may have given these globals other meanings.
        lua_getfield(L, LUA_REGISTRYINDEX, "arcade.globals");
        lua_setupvalue(L, -2, 1);
        lua_pushcfunction(L, require_own);
        lua_call(L, 1, 1);
        lua_copy(L, -1, -3);
        lua_setfield(L, -4, name);
        lua_pop(L, 1);
    }
    lua_remove(L, -2);
}

static int require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 1);
    const int loaded = 2;
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(L, loaded, name) == LUA_TLIGHTUSERDATA) return luaL_error(L, "module '%s' requires itself", name);
    if (lua_toboolean(L, -1)) return 1;
    const char *stem = luaL_gsub(L, name, ".", "/");
    const char *file = lua_pushfstring(L, "%s.lua", stem), *folder = lua_pushfstring(L, "%s/init.lua", stem);
    const char *path = push_script(L, file) ? file : push_script(L, folder) ? folder : NULL;
    if (!path && !push_script_text(L, "main.lua")) {
        return luaL_error(L, "module '%s' not found: a game of several files is a folder with a main.lua", name);
    }
    if (!path) return luaL_error(L, "module '%s' not found: the project has neither %s nor %s", name, file, folder);
    // This marks it as being loaded, so that a circle is an error with its cause.
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, loaded, name);
    lua_pushvalue(L, 1);
    lua_pushstring(L, path);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1) && lua_getfield(L, loaded, name) == LUA_TLIGHTUSERDATA) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, loaded, name);
    return 1;
}

void open_require(lua_State *L) {
    lua_register(L, "require", require);
    lua_newtable(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(L, -2, "loaded");
    lua_setglobal(L, "package");
}
