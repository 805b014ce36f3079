#include "json.h"

#include "lauxlib.h"

#include <math.h>

enum { MAX_DEPTH = 100 };

typedef struct {
    lua_State *L;
    const char *at, *end;
} Reader;

static bool take(Reader *in, const char *word) {
    while (in->at < in->end && (*in->at == ' ' || *in->at == '\n' || *in->at == '\t' || *in->at == '\r')) in->at++;
    const char *at = in->at;
    for (; *word; word++, at++) {
        if (at == in->end || *at != *word) return false;
    }
    in->at = at;
    return true;
}

// Returns -1 unless four hexadecimal digits follow.
static long read_unit(Reader *in) {
    char digits[5] = "", *end = NULL;
    if (in->end - in->at < 4) return -1;
    memcpy(digits, in->at, 4);
    in->at += 4;
    const long unit = strtol(digits, &end, 16);
    return end == digits + 4 ? unit : -1;
}

static bool read_escape(Reader *in, luaL_Buffer *text) {
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    if (in->at == in->end) return false;
    const char letter = *in->at++, *known = memchr(LETTERS, letter, sizeof LETTERS - 1);
    if (known) {
        luaL_addchar(text, MEANINGS[known - LETTERS]);
        return true;
    }
    long code = letter == 'u' ? read_unit(in) : -1;
    if (code >= 0xd800 && code < 0xdc00 && take(in, "\\u")) {
        code = 0x10000 + (code - 0xd800) * 0x400 + read_unit(in) - 0xdc00;
    }
    if (code < 0) return false;
    lua_pushfstring(in->L, "%U", code);
    luaL_addvalue(text);
    return true;
}

static bool read_string(Reader *in) {
    luaL_Buffer text;
    luaL_buffinit(in->L, &text);
    while (in->at < in->end && *in->at != '"') {
        const char letter = *in->at++;
        if (letter != '\\') luaL_addchar(&text, letter);
        else if (!read_escape(in, &text)) return false;
    }
    luaL_pushresult(&text);
    return take(in, "\"");
}

static bool read_number(Reader *in) {
    char digits[64];
    size_t len = 0;
    while (in->at < in->end && len + 1 < sizeof digits && *in->at && strchr("0123456789+-.eE", *in->at)) {
        digits[len++] = *in->at++;
    }
    digits[len] = 0;
    return lua_stringtonumber(in->L, digits) != 0;
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it.
static bool read_value(Reader *in, int depth);

static bool read_items(Reader *in, int depth, bool has_keys) {
    const char *closer = has_keys ? "}" : "]";
    lua_newtable(in->L);
    if (take(in, closer)) return true;
    lua_Integer count = 0;
    do {
        if (!has_keys) lua_pushinteger(in->L, ++count);
        else if (!take(in, "\"") || !read_string(in) || !take(in, ":")) return false;
        if (!read_value(in, depth + 1)) return false;
        lua_rawset(in->L, -3);
    } while (take(in, ","));
    return take(in, closer);
}

static bool read_value(Reader *in, int depth) {
    if (depth > MAX_DEPTH || !lua_checkstack(in->L, 8)) return false;
    if (take(in, "\"")) return read_string(in);
    if (take(in, "{")) return read_items(in, depth, true);
    if (take(in, "[")) return read_items(in, depth, false);
    if (take(in, "null")) lua_pushnil(in->L);
    else if (take(in, "true")) lua_pushboolean(in->L, true);
    else if (take(in, "false")) lua_pushboolean(in->L, false);
    else return read_number(in);
    return true;
}

bool push_json(lua_State *L, ArcadeBytes json) {
    Reader in = {L, (const char *)json.ptr, (const char *)json.ptr + json.len};
    const int top = lua_gettop(L);
    const bool is_json = read_value(&in, 0) && take(&in, "") && in.at == in.end;
    if (!is_json) lua_settop(L, top);
    return is_json;
}

// A `luaL_Buffer` wants the top of the stack to itself, so the text grows in a block of its own.
typedef struct {
    lua_State *L;
    int block;
    size_t len;
} Writer;

static void write_bytes(Writer *out, const char *bytes, size_t len) {
    if (out->len + len > ARCADE_MAX_PROFILE_BYTES) luaL_error(out->L, "the value is too large for the profile");
    if (out->len + len > lua_rawlen(out->L, out->block)) {
        memcpy(lua_newuserdatauv(out->L, 2 * (out->len + len), 0), lua_touserdata(out->L, out->block), out->len);
        lua_replace(out->L, out->block);
    }
    memcpy((char *)lua_touserdata(out->L, out->block) + out->len, bytes, len);
    out->len += len;
}

static void write_text(Writer *out, const char *text) { write_bytes(out, text, strlen(text)); }

static void write_string(Writer *out, int index) {
    size_t len = 0;
    const char *text = lua_tolstring(out->L, index, &len);
    write_text(out, "\"");
    for (size_t at = 0; at < len; at++) {
        char form[8] = {text[at], 0};
        if ((unsigned char)text[at] < ' ' || text[at] == '"' || text[at] == '\\') {
            snprintf(form, sizeof form, "\\u%04x", text[at]);
        }
        write_text(out, form);
    }
    write_text(out, "\"");
}

static void write_number(Writer *out, int index) {
    char text[40];
    const double number = lua_tonumber(out->L, index);
    if (!isfinite(number)) luaL_error(out->L, "the profile cannot hold a number that is infinite or not a number");
    if (lua_isinteger(out->L, index)) snprintf(text, sizeof text, "%lld", (long long)lua_tointeger(out->L, index));
    else snprintf(text, sizeof text, number == floor(number) && fabs(number) < 1e15 ? "%.1f" : "%.17g", number);
    write_text(out, text);
}

static void write_value(Writer *out, int index, int depth);

static void write_table(Writer *out, int table, int depth) {
    lua_State *L = out->L;
    const lua_Integer len = (lua_Integer)lua_rawlen(L, table);
    lua_Integer count = 0;
    write_text(out, len > 0 ? "[" : "{");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const bool fits = len > 0 ? lua_isinteger(L, -2) && lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= len
                                  : lua_type(L, -2) == LUA_TSTRING;
        if (!fits) luaL_error(L, "a table in the profile must be a list with no gaps, or have only strings as keys");
        if (len > 0) continue;
        write_text(out, count++ > 0 ? "," : "");
        write_string(out, -2);
        write_text(out, ":");
        write_value(out, lua_gettop(L), depth + 1);
    }
    for (lua_Integer item = 1; item <= len; item++, lua_pop(L, 1)) {
        write_text(out, item > 1 ? "," : "");
        lua_rawgeti(L, table, item);
        write_value(out, lua_gettop(L), depth + 1);
    }
    write_text(out, len > 0 ? "]" : "}");
}

static void write_value(Writer *out, int index, int depth) {
    if (depth > MAX_DEPTH) luaL_error(out->L, "the profile cannot hold a table that contains itself");
    luaL_checkstack(out->L, 8, NULL);
    switch (lua_type(out->L, index)) {
    case LUA_TNIL: write_text(out, "null"); break;
    case LUA_TBOOLEAN: write_text(out, lua_toboolean(out->L, index) ? "true" : "false"); break;
    case LUA_TNUMBER: write_number(out, index); break;
    case LUA_TSTRING: write_string(out, index); break;
    case LUA_TTABLE: write_table(out, index, depth); break;
    default: luaL_error(out->L, "the profile cannot hold a %s", luaL_typename(out->L, index));
    }
}
// NOLINTEND(misc-no-recursion)

void push_as_json(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_newuserdatauv(L, 64, 0);
    Writer out = {L, lua_gettop(L), 0};
    write_value(&out, index, 0);
    lua_pushlstring(L, lua_touserdata(L, out.block), out.len);
    lua_replace(L, out.block);
}
