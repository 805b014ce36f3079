// `arcade.game`, which says what the menu shows of a game and what it needs.
#include "api.h"
#include "call.h"
#include "errors.h"
#include "scripts.h"
#include "values.h"

enum { MAX_ITEMS = 64 };

static const Word FLAGS[] = {
    {"profile", ARCADE_GAME_FLAGS_HAS_PROFILE},
    {"no_score", ARCADE_GAME_FLAGS_NO_SCORE},
    {"own_opening", ARCADE_GAME_FLAGS_OWN_OPENING},
    {"no_countdown", ARCADE_GAME_FLAGS_NO_COUNTDOWN},
    {"reads_keys", ARCADE_GAME_FLAGS_READS_KEYS},
    {"claims_keyboard", ARCADE_GAME_FLAGS_READS_KEYS | ARCADE_GAME_FLAGS_CLAIMS_KEYBOARD},
    {"reads_sticks", ARCADE_GAME_FLAGS_READS_STICKS},
    {NULL, 0},
};
static const char *const KEYS[] = {
    "id",    "name",    "description", "version",     "modes",        "controls",   "width",           "height",
    "tick_rate", "color", "profile",   "no_score",    "own_opening",  "no_countdown", "reads_keys", "claims_keyboard",
    "reads_sticks", NULL,
};
static const char *const MODE_KEYS[] = {"id", "name", "players", NULL};

static ArcadeGameInfo info;
static ArcadeMode modes[MAX_ITEMS];
static ArcadeControl controls[MAX_ITEMS];
static bool is_declared;

const ArcadeGameInfo *description(void) { return &info; }

// Takes the string off the stack, and keeps it from being collected.
static ArcadeStr kept(lua_State *L) {
    const ArcadeStr text = check_str(L, -1);
    luaL_ref(L, LUA_REGISTRYINDEX);
    return text;
}

static ArcadeStr text_field(lua_State *L, int table, const char *key, ArcadeStr otherwise) {
    return str_field(L, table, key).ptr && push_field(L, table, key) ? kept(L) : otherwise;
}

void reset_description(lua_State *L) {
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    if (push_script_text(L, ".id")) info.id = kept(L);
    if (push_script_text(L, ".name")) info.name = kept(L);
    if (push_script_text(L, ".version")) info.version = kept(L);
    is_declared = call.has_used_the_run = false;
}

// Pushes the list in this field, and returns its length.
static size_t push_list(lua_State *L, const char *key) {
    if (!push_field(L, 1, key)) return 0;
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > MAX_ITEMS) luaL_error(L, "'%s' must be a list of up to 64", key);
    return lua_rawlen(L, -1);
}

static void push_item(lua_State *L, size_t index, const char *example) {
    if (lua_rawgeti(L, -1, (lua_Integer)index + 1) != LUA_TTABLE) luaL_error(L, "each item must be like %s", example);
}

static void read_modes(lua_State *L) {
    info.modes = (ArcadeArrayMode){modes, push_list(L, "modes"), sizeof *modes};
    for (size_t index = 0; index < info.modes.len; index++, lua_pop(L, 1)) {
        push_item(L, index, "{ id = \"duel\", name = \"Duel\", players = 2 }");
        check_keys(L, -1, MODE_KEYS);
        modes[index].id = text_field(L, lua_gettop(L), "id", arcade_str(NULL));
        modes[index].name = text_field(L, lua_gettop(L), "name", arcade_str(NULL));
        modes[index].players = (uint32_t)arcade_floor(number_field(L, -1, "players", 1));
    }
}

static void read_controls(lua_State *L) {
    static const char EXAMPLE[] = "{ \"left right\", \"Move\" }";
    info.controls = (ArcadeArrayControl){controls, push_list(L, "controls"), sizeof *controls};
    for (size_t index = 0; index < info.controls.len; index++, lua_pop(L, 2)) {
        push_item(L, index, EXAMPLE);
        if (lua_rawgeti(L, -1, 1) != LUA_TSTRING || lua_rawgeti(L, -2, 2) != LUA_TSTRING) {
            luaL_error(L, "each control must be like %s", EXAMPLE);
        }
        controls[index].action = kept(L);
        controls[index].buttons = check_buttons(L, -1);
    }
}

static int declare(lua_State *L) {
    if (is_declared || call.has_used_the_run) {
        return luaL_error(L, "call arcade.game once, at the top of the file and before the rest of `arcade`");
    }
    check_keys(L, 1, KEYS);
    info.id = text_field(L, 1, "id", info.id);
    info.name = text_field(L, 1, "name", info.name);
    info.description = text_field(L, 1, "description", info.description);
    info.version = text_field(L, 1, "version", info.version);
    info.width = (uint32_t)arcade_floor(number_field(L, 1, "width", 0));
    info.height = (uint32_t)arcade_floor(number_field(L, 1, "height", 0));
    info.tick_rate = (float)number_field(L, 1, "tick_rate", 0);
    info.color = color_field(L, 1, "color");
    for (const Word *flag = FLAGS; flag->name; flag++) info.flags |= flag_field(L, 1, flag->name) ? flag->value : 0;
    read_modes(L);
    read_controls(L);
    is_declared = true;
    return call.is_describing ? leave_quietly(L) : 0;
}

void open_description(lua_State *L) {
    lua_pushcfunction(L, declare);
    lua_setfield(L, -2, "game");
}
