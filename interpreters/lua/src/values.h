// Reads the contract's values from Lua's, and gives them back. What does not fit raises an error.
#ifndef VALUES_H
#define VALUES_H

#include "arcade.h"
#include "lauxlib.h"

typedef struct {
    const char *name;
    uint32_t value;
} Word;

// It borrows from the Lua string.
ArcadeStr check_str(lua_State *L, int index);
// Nil is empty.
ArcadeStr optional_str(lua_State *L, int index);
float check_finite(lua_State *L, int index);
// A fraction is rounded down, since a position is seldom whole.
int32_t check_whole(lua_State *L, int index);
// Players count from 1 in Lua, and nil is the first. Returns the pad, which counts from 0.
uint32_t check_player(lua_State *L, int index);
// Nil is no colour, which means the default.
ArcadeColor check_color(lua_State *L, int index);
// The names have spaces between them.
ArcadeButtons check_buttons(lua_State *L, int index);
const char *button_name(ArcadeButtons button);
// `words` ends with a null name.
uint32_t check_word(lua_State *L, ArcadeStr text, const Word *words, const char *what);

// Raises an error if the table has a key that is not among `keys`, which ends with null.
void check_keys(lua_State *L, int table, const char *const *keys);
// Returns whether the table has this field, and then pushes it.
bool push_field(lua_State *L, int table, const char *key);
double number_field(lua_State *L, int table, const char *key, double otherwise);
// It borrows from the table.
ArcadeStr str_field(lua_State *L, int table, const char *key);
ArcadeColor color_field(lua_State *L, int table, const char *key);
bool flag_field(lua_State *L, int table, const char *key);

// These set a field of the table on top of the stack.
void set_number(lua_State *L, const char *key, double value);
void set_str(lua_State *L, const char *key, ArcadeStr value);
void set_flag(lua_State *L, const char *key, bool value);
// Pushes an integer if the value is whole, so that it prints with no `.0`.
void push_number(lua_State *L, double value);
int push_pair(lua_State *L, double first, double second);

// Adds `colors` and `alpha` to the table on top of the stack.
void open_colors(lua_State *L);

#endif
