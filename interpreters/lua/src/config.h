// Comes before every source file, Lua's own too, and replaces what Lua would take from the system.
#ifndef CONFIG_H
#define CONFIG_H

struct lua_State;
void run_protected(struct lua_State *L, void (*body)(struct lua_State *, void *), void *data, volatile int *status);
_Noreturn void unwind(void);

// WebAssembly has no `setjmp`. Lua uses `LUAI_TRY` once, where these names are in scope.
#define LUAI_TRY(L, jump, action) run_protected(L, f, ud, &(jump)->status);
#define LUAI_THROW(L, jump) unwind()
#define luai_jmpbuf int

// Lua would make these from the clock and from addresses.
#define luai_makeseed(L) 0x5eed
#define l_randomizePivot() 0

// WebAssembly has no computed goto, and the code that stands in for one is slower than a `switch`.
#define LUA_USE_JUMPTABLE 0

// At Lua's own limit, endless recursion would fill the heap before it was named as a stack overflow.
#define LUA_LIB
#include "luaconf.h"
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 200000

#endif
