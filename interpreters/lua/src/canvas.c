// The canvas's settings, which `push` and `pop` keep and put back, and its effects.
//
// The core undoes all that `draw` changes. So nothing here is freed, and no garbage is collected meanwhile.
#include "api.h"
#include "call.h"
#include "values.h"

enum { MAX_PUSHES = 32 };

static const Word EFFECTS[] = {
    {"blur", ARCADE_EFFECT_KIND_BLUR},
    {"fade", ARCADE_EFFECT_KIND_FADE},
    {"greyscale", ARCADE_EFFECT_KIND_GREYSCALE},
    {"palette_swap", ARCADE_EFFECT_KIND_PALETTE_SWAP},
    {"pixelate", ARCADE_EFFECT_KIND_PIXELATE},
    {"scanlines", ARCADE_EFFECT_KIND_SCANLINES},
    {"crt", ARCADE_EFFECT_KIND_CRT},
    {NULL, 0},
};

static const float USUAL_AMOUNTS[] = {
    [ARCADE_EFFECT_KIND_BLUR] = 2,     [ARCADE_EFFECT_KIND_FADE] = 0.5F,      [ARCADE_EFFECT_KIND_GREYSCALE] = 1,
    [ARCADE_EFFECT_KIND_PIXELATE] = 4, [ARCADE_EFFECT_KIND_SCANLINES] = 0.5F, [ARCADE_EFFECT_KIND_CRT] = 0,
};

typedef struct {
    ArcadePen pen;
    // A command with no style is faster to hand over.
    bool is_plain;
} Settings;

static Settings stack[MAX_PUSHES + 1], *now;

void reset_canvas(void) {
    now = stack;
    *now = (Settings){arcade_pen(call.canvas), true};
}

ArcadePen *changed_pen(lua_State *L) {
    need_canvas(L);
    now->is_plain = false;
    return &now->pen;
}

void queue(ArcadeCommand *command) {
    if (now->pen.shader_value_count > 0) {
        arcade_pen_draw(now->pen, *command);
        return;
    }
    command->style = now->is_plain ? NULL : &now->pen.style;
    command->layer = now->pen.layer;
    command->flags |= now->pen.flags;
    call.canvas->queue(call.canvas->context, (ArcadeArrayCommand){command, 1, sizeof *command});
}

static int push(lua_State *L) {
    need_canvas(L);
    if (now == stack + MAX_PUSHES) return luaL_error(L, "there are more than 32 pushes with no pop");
    now[1] = now[0];
    now++;
    return 0;
}

static int pop(lua_State *L) {
    need_canvas(L);
    if (now == stack) return luaL_error(L, "this pop has no push");
    now--;
    return 0;
}

static int offset(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_offset(*pen, check_finite(L, 1), check_finite(L, 2));
    return 0;
}

static int scale(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_scale(*pen, check_finite(L, 1), check_finite(L, lua_isnoneornil(L, 2) ? 1 : 2));
    return 0;
}

static int rotate(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_rotate(*pen, check_finite(L, 1));
    return 0;
}

static int tint(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    luaL_argexpected(L, !lua_isnoneornil(L, 1), 1, "colour");
    *pen = arcade_pen_color(*pen, check_color(L, 1));
    return 0;
}

static int clip(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_clip(*pen, check_finite(L, 1), check_finite(L, 2), check_finite(L, 3), check_finite(L, 4));
    return 0;
}

static int layer(lua_State *L) {
    need_canvas(L);
    now->pen.layer = check_whole(L, 1);
    return 0;
}

static int hud(lua_State *L) {
    need_canvas(L);
    now->pen.flags |= ARCADE_DRAW_FLAGS_HUD;
    return 0;
}

static int target(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)arcade_make_target(need_canvas(L), check_whole(L, 1), check_whole(L, 2)));
    return 1;
}

static int on(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_on(call.canvas, (ArcadeTargetId)luaL_checkinteger(L, 1));
    return 0;
}

static ArcadeEffect check_swaps(lua_State *L, int pairs) {
    luaL_checktype(L, pairs, LUA_TTABLE);
    const size_t count = lua_rawlen(L, pairs);
    luaL_argcheck(L, count <= ARCADE_MAX_SWAPS, pairs, "there are more than 32 pairs");
    ArcadeSwap *swaps = malloc(sizeof *swaps * ARCADE_MAX_SWAPS);
    for (size_t index = 0; index < count; index++, lua_pop(L, 3)) {
        if (lua_rawgeti(L, pairs, (lua_Integer)index + 1) != LUA_TTABLE) luaL_error(L, "each pair is { from, to }");
        lua_rawgeti(L, -1, 1);
        lua_rawgeti(L, -2, 2);
        swaps[index] = (ArcadeSwap){check_color(L, -2), check_color(L, -1)};
    }
    return arcade_palette_swap(swaps, count);
}

// The effect's name is at `first`, and its amount and its colour follow.
static ArcadeEffect check_effect(lua_State *L, int first) {
    const ArcadeEffectKind kind = check_word(L, check_str(L, first), EFFECTS, "effect");
    if (kind == ARCADE_EFFECT_KIND_PALETTE_SWAP) return check_swaps(L, first + 1);
    ArcadeEffect effect = arcade_effect(kind, luaL_opt(L, check_finite, first + 1, USUAL_AMOUNTS[kind]));
    effect.color = check_color(L, first + 2);
    return effect;
}

static int effect(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = arcade_pen_effect(*pen, check_effect(L, 1));
    return 0;
}

static int filter(lua_State *L) {
    need_canvas(L);
    arcade_pen_filter(now->pen, check_effect(L, 1));
    return 0;
}

// The uniform's name and its value are on top of the stack.
static ArcadeShaderValue check_uniform(lua_State *L) {
    if (lua_type(L, -2) != LUA_TSTRING) luaL_error(L, "a shader's values go by the names of its uniforms");
    ArcadeShaderValue value = arcade_shader_value(strdup(lua_tostring(L, -2)), lua_toboolean(L, -1), 0, 0, 0);
    if (lua_type(L, -1) == LUA_TNUMBER) value.numbers[0] = (float)lua_tonumber(L, -1);
    if (lua_type(L, -1) == LUA_TSTRING) {
        const ArcadeColor color = check_color(L, -1);
        value = arcade_shader_value(value.name.ptr, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
    }
    for (int part = 0; part < 4 && lua_istable(L, -1); part++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, part + 1);
        value.numbers[part] = (float)lua_tonumber(L, -1);
    }
    return value;
}

// The arguments are the shader's name, its values, and options.
static ArcadePen with_shader(lua_State *L, ArcadePen pen) {
    static const char *const KEYS[] = {"margin", "stand_in", NULL};
    ArcadeShaderValue values[ARCADE_MAX_SHADER_VALUES];
    ArcadeShader shader = arcade_shader(strdup(luaL_checkstring(L, 1)), values, 0);
    lua_settop(L, 3);
    if (!lua_isnil(L, 2)) {
        luaL_checktype(L, 2, LUA_TTABLE);
        for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
            luaL_argcheck(L, shader.values.len < ARCADE_MAX_SHADER_VALUES, 2, "there are more than 8 values");
            values[shader.values.len++] = check_uniform(L);
        }
    }
    if (lua_isnil(L, 3)) return arcade_pen_shader(pen, shader, arcade_no_effect());
    check_keys(L, 3, KEYS);
    shader.margin = (float)number_field(L, 3, "margin", 0);
    if (!push_field(L, 3, "stand_in")) return arcade_pen_shader(pen, shader, arcade_no_effect());
    if (!lua_istable(L, 4)) luaL_error(L, "a stand-in is like { \"blur\", 2 }");
    for (int part = 1; part <= 3; part++) lua_rawgeti(L, 4, part);
    return arcade_pen_shader(pen, shader, check_effect(L, 5));
}

static int shader(lua_State *L) {
    ArcadePen *pen = changed_pen(L);
    *pen = with_shader(L, *pen);
    return 0;
}

static int filter_with(lua_State *L) {
    need_canvas(L);
    const ArcadePen pen = with_shader(L, arcade_pen_without_effects(now->pen));
    arcade_pen_draw(pen, arcade_command(ARCADE_COMMAND_KIND_FILTER, 0, 0));
    return 0;
}

void open_canvas(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"push", push},
        {"pop", pop},
        {"offset", offset},
        {"scale", scale},
        {"rotate", rotate},
        {"tint", tint},
        {"clip", clip},
        {"layer", layer},
        {"hud", hud},
        {"target", target},
        {"on", on},
        {"effect", effect},
        {"filter", filter},
        {"shader", shader},
        {"filter_with", filter_with},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
