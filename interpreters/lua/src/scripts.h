// The game's scripts, and the interpreter's own modules in Lua.
#ifndef SCRIPTS_H
#define SCRIPTS_H

#include "lua.h"

#include <stdbool.h>

// Returns whether there is a script of this name, and then pushes its text.
bool push_script_text(lua_State *L, const char *name);
// Runs the script that the game starts with.
void run_main_script(lua_State *L);
// The scripts are compiled once, and so stay the old ones after an edit until this is called.
void forget_compiled_scripts(lua_State *L);
// Pushes what one of the interpreter's modules returns. It is compiled when it is first needed.
void push_own_module(lua_State *L, const char *name);
// Makes the globals `require` and `package`.
void open_require(lua_State *L);

#endif
