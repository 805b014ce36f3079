// The pads, the keys, the mouse and the sticks.
#include "api.h"
#include "call.h"
#include "values.h"

static const Word KEYS[] = {
    {"space", ARCADE_KEY_SPACE}, {"enter", ARCADE_KEY_ENTER}, {"escape", ARCADE_KEY_ESCAPE},
    {"tab", ARCADE_KEY_TAB}, {"backspace", ARCADE_KEY_BACKSPACE}, {"delete", ARCADE_KEY_DELETE},
    {"insert", ARCADE_KEY_INSERT}, {"up", ARCADE_KEY_UP}, {"down", ARCADE_KEY_DOWN},
    {"left", ARCADE_KEY_LEFT}, {"right", ARCADE_KEY_RIGHT}, {"home", ARCADE_KEY_HOME},
    {"end", ARCADE_KEY_END}, {"page_up", ARCADE_KEY_PAGE_UP}, {"page_down", ARCADE_KEY_PAGE_DOWN},
    {"shift", ARCADE_KEY_SHIFT}, {"control", ARCADE_KEY_CONTROL}, {"alt", ARCADE_KEY_ALT},
    {NULL, 0},
};

static ArcadePad pads[ARCADE_MAX_PLAYERS];
uint64_t ticks_begun;

void remember_input(const ArcadeInput *input) {
    memcpy(pads, input->pads, sizeof pads);
    ticks_begun = input->tick + 1;
}

static const ArcadePad *check_pad(lua_State *L, int index) {
    need_run(L);
    return &pads[check_player(L, index)];
}

static int push_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return 1;
}

static int push_integer(lua_State *L, lua_Integer number) {
    lua_pushinteger(L, number);
    return 1;
}

static int ticks(lua_State *L) { return push_integer(L, (lua_Integer)ticks_begun); }
static int is_down(lua_State *L) { return push_flag(L, arcade_is_down(*check_pad(L, 2), check_buttons(L, 1))); }
static int was_pressed(lua_State *L) { return push_flag(L, check_pad(L, 2)->pressed & check_buttons(L, 1)); }
static int was_released(lua_State *L) { return push_flag(L, check_pad(L, 2)->released & check_buttons(L, 1)); }
static int axis_x(lua_State *L) { return push_integer(L, arcade_axis_x(*check_pad(L, 1))); }
static int axis_y(lua_State *L) { return push_integer(L, arcade_axis_y(*check_pad(L, 1))); }

static int presses(lua_State *L) {
    const ArcadePad *pad = check_pad(L, 1);
    lua_newtable(L);
    for (int index = 0; index < ARCADE_MAX_PRESSES && pad->presses[index]; index++) {
        lua_pushstring(L, button_name(pad->presses[index]));
        lua_rawseti(L, -2, index + 1);
    }
    return 1;
}

static int pointer(lua_State *L) {
    const ArcadePad *pad = check_pad(L, 1);
    return push_pair(L, pad->pointer_x, pad->pointer_y);
}

// Raises an error unless the game has declared what it is about to use, which would otherwise silently not work.
static const ArcadeContext *need_declared(lua_State *L, ArcadeGameFlags flag, const char *field) {
    const ArcadeContext *cx = need_tick(L);
    if (!(description()->flags & flag)) luaL_error(L, "this needs `%s = true` in arcade.game", field);
    return cx;
}

static ArcadeKey check_key(lua_State *L, int index) {
    const ArcadeStr name = check_str(L, index);
    const uint8_t *bytes = (const uint8_t *)name.ptr;
    if (name.len == 1) return bytes[0] >= 'A' && bytes[0] <= 'Z' ? bytes[0] + ('a' - 'A') : bytes[0];
    if (name.len == 2 && bytes[0] >= 0xc2 && bytes[0] < 0xe0) return (bytes[0] & 0x1fU) << 6U | (bytes[1] & 0x3fU);
    char *end = NULL;
    const unsigned long number = bytes[0] == 'f' ? strtoul(name.ptr + 1, &end, 10) : 0;
    if (number >= 1 && number <= 24 && !*end) return ARCADE_KEY_F1 + number - 1;
    return check_word(L, name, KEYS, "key");
}

static int is_key_down(lua_State *L) {
    const ArcadeContext *cx = need_declared(L, ARCADE_GAME_FLAGS_READS_KEYS, "reads_keys");
    return push_flag(L, arcade_is_key_down(cx, check_key(L, 1)));
}

static int was_key_pressed(lua_State *L) { return push_flag(L, arcade_was_key_pressed(need_tick(L), check_key(L, 1))); }

static int typed_text(lua_State *L) {
    const ArcadeArrayEvent events = need_tick(L)->input->events;
    lua_pushliteral(L, "");
    for (size_t index = 0; index < events.len; index++) {
        ArcadeEvent event;
        ARCADE_READ(event, events, index);
        if (event.kind != ARCADE_EVENT_KIND_TEXT || event.code > 0x10ffff) continue;
        lua_pushfstring(L, "%U", (long)event.code);
        lua_concat(L, 2);
    }
    return 1;
}

static int wheel(lua_State *L) {
    const ArcadeArrayEvent events = need_tick(L)->input->events;
    lua_Integer notches = 0;
    for (size_t index = 0; index < events.len; index++) {
        ArcadeEvent event;
        ARCADE_READ(event, events, index);
        if (event.kind == ARCADE_EVENT_KIND_WHEEL) notches += event.y;
    }
    return push_integer(L, notches);
}

static int capture_mouse(lua_State *L) {
    arcade_capture_mouse(need_tick(L));
    return 0;
}

static int mouse_delta(lua_State *L) {
    const ArcadeMotion delta = arcade_mouse_delta(need_tick(L));
    return push_pair(L, delta.x, delta.y);
}

static ArcadeMotion read_axis(lua_State *L, ArcadeGamepadAxis axis) {
    return arcade_stick(need_declared(L, ARCADE_GAME_FLAGS_READS_STICKS, "reads_sticks"), check_player(L, 1), axis);
}

static int push_shares(lua_State *L, double first, double second) {
    return push_pair(L, first / ARCADE_AXIS_MAX, second / ARCADE_AXIS_MAX);
}

static int left_stick(lua_State *L) {
    const ArcadeMotion tilt = read_axis(L, ARCADE_GAMEPAD_AXIS_LEFT_STICK);
    return push_shares(L, tilt.x, tilt.y);
}

static int right_stick(lua_State *L) {
    const ArcadeMotion tilt = read_axis(L, ARCADE_GAMEPAD_AXIS_RIGHT_STICK);
    return push_shares(L, tilt.x, tilt.y);
}

static int triggers(lua_State *L) {
    return push_shares(L, read_axis(L, ARCADE_GAMEPAD_AXIS_LEFT_TRIGGER).x,
                       read_axis(L, ARCADE_GAMEPAD_AXIS_RIGHT_TRIGGER).x);
}

void open_input(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"ticks", ticks},
        {"is_down", is_down},
        {"was_pressed", was_pressed},
        {"was_released", was_released},
        {"axis_x", axis_x},
        {"axis_y", axis_y},
        {"presses", presses},
        {"pointer", pointer},
        {"is_key_down", is_key_down},
        {"was_key_pressed", was_key_pressed},
        {"typed_text", typed_text},
        {"wheel", wheel},
        {"capture_mouse", capture_mouse},
        {"mouse_delta", mouse_delta},
        {"left_stick", left_stick},
        {"right_stick", right_stick},
        {"triggers", triggers},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
