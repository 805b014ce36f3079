// Turns a script's error, or its endless loop, into a failure with a traceback.
#ifndef ERRORS_H
#define ERRORS_H

#include "lua.h"

// Runs `body`. An error in it fails the core's call, and this then does not return. A traceback calls the script's
// outermost function `entry`.
void call_or_fail(lua_State *L, lua_CFunction body, const char *entry);
// Ends the `body` of `call_or_fail` early, as though it had returned.
int leave_quietly(lua_State *L);
// Fails the core's call with the line that is running. No `pcall` catches that, and it allocates nothing.
_Noreturn void fail_here(const char *reason);
// This is the `interrupt` of the interpreter extension.
void interrupt(void);
// This is `debug.traceback`.
int describe_stack(lua_State *L);

#endif
