// The parts of the table `arcade`. Each `open_` function adds its own to the table on top of the stack.
#ifndef API_H
#define API_H

#include "arcade.h"
#include "lua.h"

void open_description(lua_State *L);
// Returns what `arcade.game` has been told, or else the defaults.
const ArcadeGameInfo *description(void);
// Puts the description back to the defaults, before the scripts run.
void reset_description(lua_State *L);

void open_run(lua_State *L);
// Copies what the scripts may ask of the setup later.
void remember_setup(lua_State *L, const ArcadeSetup *setup);
// This is what `arcade.set_score` was last given.
extern int64_t score;

void open_input(lua_State *L);
// Copies the pads, so that `draw` sees those of the last tick.
void remember_input(const ArcadeInput *input);

// This is what `arcade.ticks` returns.
extern uint64_t ticks_begun;

void open_canvas(lua_State *L);
// Makes the canvas plain, before `draw`.
void reset_canvas(void);
// Queues a command as the canvas is set now.
void queue(ArcadeCommand *command);
// Returns the canvas's settings, to be changed.
ArcadePen *changed_pen(lua_State *L);

void open_sound(lua_State *L);
void open_drawing(lua_State *L);
void open_movement(lua_State *L);

void open_data(lua_State *L);
// This is set once a script has read a data file, of which it may hold a copy.
extern bool has_read_data;

void open_maps(lua_State *L);
// Has the maps that the game holds read their files again.
void refresh_maps(lua_State *L);

#endif
