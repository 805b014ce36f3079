// Lua itself, unchanged, as one unit. The libraries for files, the system and native modules are left out.
#define LUA_CORE
#include "lprefix.h"

#include "heap.h"
#include "lobject.h"
#include "lstate.h"

// A table or a function that is a key is hashed by its serial number. Its address would depend on the compiler that
// built this interpreter, and so would the order of `pairs`.
static unsigned hash_object(const GCObject *object) {
    return serial_number(object->tt == LUA_VTHREAD ? lua_getextraspace((lua_State *)object) : (const void *)object);
}
#pragma push_macro("point2uint")
#undef point2uint
#define point2uint(pointer) \
    _Generic((pointer), GCObject *: hash_object((GCObject *)(size_t)(pointer)), default: (unsigned)(size_t)(pointer))
#include "ltable.c"
#pragma pop_macro("point2uint")

#include "lapi.c"
#include "lauxlib.c"
#include "lbaselib.c"
#include "lcode.c"
#include "lcorolib.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "lgc.c"
#include "llex.c"
#include "lmathlib.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "lstrlib.c"
#include "ltablib.c"
#include "ltm.c"
#include "lundump.c"
#include "lutf8lib.c"
#include "lvm.c"
#include "lzio.c"
