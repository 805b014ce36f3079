// Data files and the profile's values are JSON.
#ifndef JSON_H
#define JSON_H

#include "arcade.h"
#include "lua.h"

// Pushes the value, in which null is nil. Returns false, and pushes nothing, if the text is no JSON.
bool push_json(lua_State *L, ArcadeBytes json);
// Pushes the value at `index` as JSON, or raises an error that says what has no such form.
void push_as_json(lua_State *L, int index);

#endif
