// Sounds and music.
#include "api.h"
#include "call.h"
#include "values.h"

static int cue(lua_State *L, ArcadeCueAction action) {
    static const char *const KEYS[] = {"volume", "pitch", "pan", NULL};
    const ArcadeContext *cx = need_host(L);
    const char *name = luaL_checkstring(L, 1);
    if (lua_isnoneornil(L, 2)) {
        arcade_cue(cx, action, name, 0, 0);
        return 0;
    }
    check_keys(L, 2, KEYS);
    // In a cue, zero would mean the full volume.
    const double volume = arcade_clamp(number_field(L, 2, "volume", 1), 1e-6, 4);
    arcade_cue_panned(cx, action, name, (float)volume, (float)number_field(L, 2, "pitch", 1),
                      (float)number_field(L, 2, "pan", 0));
    return 0;
}

static int play(lua_State *L) { return cue(L, ARCADE_CUE_ACTION_PLAY); }
static int play_loop(lua_State *L) { return cue(L, ARCADE_CUE_ACTION_LOOP); }
static int pause_sound(lua_State *L) { return cue(L, ARCADE_CUE_ACTION_PAUSE); }
static int resume_sound(lua_State *L) { return cue(L, ARCADE_CUE_ACTION_RESUME); }
static int stop_sound(lua_State *L) { return cue(L, ARCADE_CUE_ACTION_STOP); }

void open_sound(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"play", play},
        {"play_loop", play_loop},
        {"pause", pause_sound},
        {"resume", resume_sound},
        {"stop", stop_sound},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
