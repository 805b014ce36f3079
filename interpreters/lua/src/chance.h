// Makes `math.random` follow the run's seed.
#ifndef CHANCE_H
#define CHANCE_H

#include "lua.h"

#include <stdint.h>

// This is all the state of Lua's generator.
typedef struct {
    uint64_t words[4];
} Chance;

// Call this once the library `math` is open.
void open_chance(lua_State *L, uint64_t seed);
Chance *chance_now(void);
// This is the state that the seed gave.
Chance first_chance(void);

#endif
