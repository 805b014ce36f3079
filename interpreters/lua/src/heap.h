// The memory that Lua's values live in.
#ifndef HEAP_H
#define HEAP_H

#include <stddef.h>

// This is a `lua_Alloc`.
void *reallocate(void *unused, void *block, size_t old_size, size_t new_size);
// Returns how many tables, functions and the like were made before the one in this block.
unsigned serial_number(const void *block);
// Makes the serial numbers of a game's own values independent of how many the interpreter has made.
void restart_serial_numbers(void);

#endif
