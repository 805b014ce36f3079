#include "values.h"

#include <math.h>

static const Word PALETTE[] = {
    {"night", ARCADE_COLOR_NIGHT}, {"ink", ARCADE_COLOR_INK}, {"dusk", ARCADE_COLOR_DUSK},
    {"slate", ARCADE_COLOR_SLATE}, {"silver", ARCADE_COLOR_SILVER}, {"white", ARCADE_COLOR_WHITE},
    {"maroon", ARCADE_COLOR_MAROON}, {"plum", ARCADE_COLOR_PLUM}, {"red", ARCADE_COLOR_RED},
    {"violet", ARCADE_COLOR_VIOLET}, {"pink", ARCADE_COLOR_PINK}, {"brown", ARCADE_COLOR_BROWN},
    {"gold", ARCADE_COLOR_GOLD}, {"orange", ARCADE_COLOR_ORANGE}, {"yellow", ARCADE_COLOR_YELLOW},
    {"cream", ARCADE_COLOR_CREAM}, {"pine", ARCADE_COLOR_PINE}, {"teal", ARCADE_COLOR_TEAL},
    {"green", ARCADE_COLOR_GREEN}, {"lime", ARCADE_COLOR_LIME}, {"cyan", ARCADE_COLOR_CYAN},
    {"navy", ARCADE_COLOR_NAVY}, {"blue", ARCADE_COLOR_BLUE}, {"sky", ARCADE_COLOR_SKY},
    {NULL, 0},
};
static const Word BUTTONS[] = {
    {"left", ARCADE_BUTTONS_LEFT}, {"right", ARCADE_BUTTONS_RIGHT}, {"up", ARCADE_BUTTONS_UP},
    {"down", ARCADE_BUTTONS_DOWN}, {"a", ARCADE_BUTTONS_A}, {"b", ARCADE_BUTTONS_B},
    {"x", ARCADE_BUTTONS_X}, {"y", ARCADE_BUTTONS_Y}, {"l", ARCADE_BUTTONS_L},
    {"r", ARCADE_BUTTONS_R}, {"start", ARCADE_BUTTONS_START}, {"select", ARCADE_BUTTONS_SELECT},
    {"click", ARCADE_BUTTONS_CLICK}, {"right_click", ARCADE_BUTTONS_RIGHT_CLICK},
    {"directions", ARCADE_BUTTONS_DIRECTIONS}, {NULL, 0},
};

ArcadeStr check_str(lua_State *L, int index) {
    ArcadeStr str;
    str.ptr = luaL_checklstring(L, index, &str.len);
    return str;
}

ArcadeStr optional_str(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? arcade_str(NULL) : check_str(L, index);
}

float check_finite(lua_State *L, int index) {
    const float number = (float)luaL_checknumber(L, index);
    luaL_argcheck(L, isfinite(number), index, "it is infinite or not a number");
    return number;
}

int32_t check_whole(lua_State *L, int index) { return arcade_floor(luaL_checknumber(L, index)); }

uint32_t check_player(lua_State *L, int index) {
    const lua_Integer player = luaL_optinteger(L, index, 1);
    luaL_argcheck(L, player >= 1 && player <= ARCADE_MAX_PLAYERS, index, "players count from 1 to 4");
    return (uint32_t)player - 1;
}

uint32_t check_word(lua_State *L, ArcadeStr text, const Word *words, const char *what) {
    for (const Word *word = words; word->name; word++) {
        if (text.len > 0 && word->name[0] == text.ptr[0] && arcade_str_is(text, word->name)) return word->value;
    }
    const char *given = lua_pushlstring(L, text.ptr, text.len);
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (const Word *word = words; word->name; word++) {
        luaL_addstring(&known, word == words ? "" : ", ");
        luaL_addstring(&known, word->name);
    }
    luaL_pushresult(&known);
    return (uint32_t)luaL_error(L, "there is no %s \"%s\"; there are %s", what, given, lua_tostring(L, -1));
}

static uint8_t channel(lua_State *L, int table, int number, double otherwise) {
    const bool is_given = lua_geti(L, table, number) != LUA_TNIL;
    if (is_given ? !lua_isnumber(L, -1) : otherwise < 0) luaL_error(L, "a colour's table is {red, green, blue}");
    const double value = is_given ? lua_tonumber(L, -1) : otherwise;
    lua_pop(L, 1);
    return (uint8_t)arcade_floor(arcade_clamp(value, 0, 255));
}

static ArcadeColor parse_color(lua_State *L, ArcadeStr text) {
    if (text.len == 0 || text.ptr[0] != '#') return arcade_rgb(check_word(L, text, PALETTE, "colour"));
    if ((text.len != 7 && text.len != 9) || strspn(text.ptr + 1, "0123456789abcdefABCDEF") != text.len - 1) {
        luaL_error(L, "the colour \"%s\" is neither #rrggbb nor #rrggbbaa", text.ptr);
    }
    const uint32_t digits = strtoul(text.ptr + 1, NULL, 16);
    ArcadeColor color = arcade_rgb(text.len == 9 ? digits >> 8U : digits);
    if (text.len == 9) color.a = (uint8_t)digits;
    return color;
}

ArcadeColor check_color(lua_State *L, int index) {
    ArcadeColor color = {0, 0, 0, 0};
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return color;
    case LUA_TNUMBER: return arcade_rgb((uint32_t)check_whole(L, index));
    case LUA_TSTRING: color = parse_color(L, check_str(L, index)); break;
    case LUA_TTABLE:
        index = lua_absindex(L, index);
        color = (ArcadeColor){channel(L, index, 1, -1), channel(L, index, 2, -1), channel(L, index, 3, -1),
                              channel(L, index, 4, 255)};
        break;
    default: luaL_error(L, "a %s is no colour", luaL_typename(L, index));
    }
    // All zeroes would ask for the default, and not for nothing.
    if (color.a == 0) color.r = 1;
    return color;
}

ArcadeButtons check_buttons(lua_State *L, int index) {
    const char *names = luaL_checkstring(L, index);
    uint32_t buttons = 0;
    while (*names) {
        ArcadeStr name = {names, 0};
        while (names[name.len] && names[name.len] != ' ') name.len++;
        if (name.len > 0) buttons |= check_word(L, name, BUTTONS, "button");
        names += name.len > 0 ? name.len : 1;
    }
    return (ArcadeButtons)buttons;
}

const char *button_name(ArcadeButtons button) {
    const Word *word = BUTTONS;
    while (word->name && word->value != button) word++;
    return word->name;
}

void check_keys(lua_State *L, int table, const char *const *keys) {
    table = lua_absindex(L, table);
    luaL_checktype(L, table, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        const char *const *known = keys;
        while (*known && strcmp(*known, key) != 0) known++;
        if (*known) continue;
        Word words[32] = {{NULL, 0}};
        for (size_t index = 0; keys[index]; index++) words[index].name = keys[index];
        check_word(L, arcade_str(luaL_tolstring(L, -2, NULL)), words, "field");
    }
}

bool push_field(lua_State *L, int table, const char *key) {
    if (lua_getfield(L, table, key) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

double number_field(lua_State *L, int table, const char *key, double otherwise) {
    if (!push_field(L, table, key)) return otherwise;
    int is_number = 0;
    const double number = lua_tonumberx(L, -1, &is_number);
    if (!is_number || !isfinite(number)) luaL_error(L, "the field '%s' must be a finite number", key);
    lua_pop(L, 1);
    return number;
}

ArcadeStr str_field(lua_State *L, int table, const char *key) {
    if (!push_field(L, table, key)) return arcade_str(NULL);
    if (lua_type(L, -1) != LUA_TSTRING) luaL_error(L, "the field '%s' must be a string", key);
    const ArcadeStr str = check_str(L, -1);
    lua_pop(L, 1);
    return str;
}

ArcadeColor color_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    const ArcadeColor color = check_color(L, -1);
    lua_pop(L, 1);
    return color;
}

bool flag_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    const bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

void push_number(lua_State *L, double value) {
    if (value == arcade_floor(value)) lua_pushinteger(L, (lua_Integer)value);
    else lua_pushnumber(L, value);
}

int push_pair(lua_State *L, double first, double second) {
    push_number(L, first);
    push_number(L, second);
    return 2;
}

void set_number(lua_State *L, const char *key, double value) {
    push_number(L, value);
    lua_setfield(L, -2, key);
}

void set_str(lua_State *L, const char *key, ArcadeStr value) {
    lua_pushlstring(L, value.ptr, value.len);
    lua_setfield(L, -2, key);
}

void set_flag(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static int alpha(lua_State *L) {
    luaL_checkany(L, 1);
    const ArcadeColor color = check_color(L, 1);
    const double channels[] = {color.r, color.g, color.b, luaL_optnumber(L, 2, color.a)};
    lua_createtable(L, 4, 0);
    for (int index = 0; index < 4; index++) {
        push_number(L, channels[index]);
        lua_rawseti(L, -2, index + 1);
    }
    return 1;
}

void open_colors(lua_State *L) {
    lua_newtable(L);
    for (const Word *color = PALETTE; color->name; color++) set_number(L, color->name, color->value);
    lua_setfield(L, -2, "colors");
    lua_pushcfunction(L, alpha);
    lua_setfield(L, -2, "alpha");
}
