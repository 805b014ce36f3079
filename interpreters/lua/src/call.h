// What the core has lent for the call that is running, as the functions of the table `arcade` get at it.
#ifndef CALL_H
#define CALL_H

#include "arcade.h"
#include "lauxlib.h"

typedef struct {
    // Its host is null in `draw`, and while the game is only being described.
    ArcadeContext cx;
    // This is null except in `draw`.
    const ArcadeCanvas *canvas;
    // The core only wants to know what `arcade.game` is told.
    bool is_describing;
    // The old scripts are running once more, only to be compared with the new.
    bool is_quiet;
    // A script has asked for something at which describing it would have stopped.
    bool has_used_the_run;
} Call;

extern Call call;

// Each of these raises an error that says when the function may be used, unless that is now.
void need_run(lua_State *L);
const ArcadeContext *need_host(lua_State *L);
const ArcadeContext *need_tick(lua_State *L);
const ArcadeCanvas *need_canvas(lua_State *L);
// Raises the status as an error, if it is a failure.
void need_success(lua_State *L, ArcadeStatus status);

#endif
