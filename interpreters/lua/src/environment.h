// The globals that a game's scripts find.
#ifndef ENVIRONMENT_H
#define ENVIRONMENT_H

#include "lua.h"

#include <stdint.h>

// Opens the libraries that keep a game a pure function of its seed, and makes the table `arcade`.
void open_environment(lua_State *L, uint64_t seed);

#endif
