// Copies a map from Tiled into plain tables, and draws one. modules/maps.lua gives those their methods.
#include "api.h"
#include "call.h"
#include "scripts.h"
#include "values.h"

static const char CELLS[] = "arcade.Cells";
static const char *const SHAPES[] = {"rectangle", "ellipse", "point", "polygon", "polyline", "tile", "text", "capsule"};
static const char *const LAYER_KINDS[] = {"tiles", "objects", "image", "group"};

static bool is_in_use;

// Sets a field of the table on top of the stack to a list, with a table for each item that `fill` fills in.
#define SET_LIST(L, key, Item, array, fill) \
    do { \
        lua_createtable(L, (int)(array).len, 0); \
        for (size_t index = 0; index < (array).len; index++) { \
            Item item; \
            ARCADE_READ(item, array, index); \
            lua_newtable(L); \
            fill(L, &item); \
            lua_rawseti(L, -2, (lua_Integer)index + 1); \
        } \
        lua_setfield(L, -2, key); \
    } while (0)

static void push_key(lua_State *L, const ArcadeMapProperty *property, bool is_in_a_list) {
    size_t start = property->depth > 0 ? property->name.len : 0;
    while (start > 0 && property->name.ptr[start - 1] != '.') start--;
    if (is_in_a_list) lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1) + 1);
    else lua_pushlstring(L, property->name.ptr + start, property->name.len - start);
}

// The tables that are being filled lie on the stack, each above a flag that says whether it is a list.
static void set_properties(lua_State *L, ArcadeArrayMapProperty properties) {
    const int top = lua_gettop(L);
    lua_pushboolean(L, false);
    lua_newtable(L);
    for (size_t index = 0; index < properties.len; index++) {
        ArcadeMapProperty property;
        ARCADE_READ(property, properties, index);
        lua_settop(L, top + 2 + 2 * (int)property.depth);
        luaL_checkstack(L, 8, NULL);
        push_key(L, &property, lua_toboolean(L, -2));
        switch (property.kind) {
        case ARCADE_MAP_PROPERTY_KIND_BOOL: lua_pushboolean(L, property.number != 0); break;
        case ARCADE_MAP_PROPERTY_KIND_NUMBER: push_number(L, property.number); break;
        case ARCADE_MAP_PROPERTY_KIND_TEXT: lua_pushlstring(L, property.text.ptr, property.text.len); break;
        default: lua_newtable(L);
        }
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
        lua_pushboolean(L, property.kind == ARCADE_MAP_PROPERTY_KIND_LIST);
        lua_replace(L, -3);
    }
    lua_settop(L, top + 2);
    lua_setfield(L, top, "properties");
    lua_settop(L, top);
}

static void fill_object(lua_State *L, const ArcadeMapObject *object) {
    set_number(L, "id", object->id);
    set_str(L, "name", object->name);
    set_str(L, "class", object->class_name);
    set_str(L, "shape", arcade_str(SHAPES[object->shape < sizeof SHAPES / sizeof *SHAPES ? object->shape : 0]));
    set_number(L, "x", object->left);
    set_number(L, "y", object->top);
    set_number(L, "width", object->width);
    set_number(L, "height", object->height);
    set_number(L, "rotation", object->rotation);
    set_flag(L, "visible", !object->is_hidden);
    set_number(L, "tile", object->cell & ARCADE_CELL_NUMBER);
    set_str(L, "text", object->text);
    set_properties(L, object->properties);
#define FILL_POINT(L, point) set_number(L, "x", object->x + (point)->x), set_number(L, "y", object->y + (point)->y)
    SET_LIST(L, "points", ArcadeMapPoint, object->points, FILL_POINT);
}

// One block holds the layer, its chunks and their cells, so that arcade.h can look a place up in it.
static void set_cells(lua_State *L, const ArcadeMapLayer *layer) {
    const size_t count = layer->chunks.len, each = (size_t)layer->chunk_columns * (size_t)layer->chunk_rows;
    const size_t chunk_size = sizeof(ArcadeMapChunk) + each * sizeof(uint32_t);
    ArcadeMapLayer *copy = lua_newuserdatauv(L, sizeof *copy + count * chunk_size, 0);
    ArcadeMapChunk *chunks = (ArcadeMapChunk *)(copy + 1);
    uint32_t *cells = (uint32_t *)(chunks + count);
    *copy = (ArcadeMapLayer){.chunk_columns = layer->chunk_columns, .chunk_rows = layer->chunk_rows,
                             .chunks = {chunks, count, sizeof *chunks}};
    for (size_t index = 0; index < count; index++) {
        ARCADE_READ(chunks[index], layer->chunks, index);
        chunks[index].cells = memcpy(cells + index * each, chunks[index].cells, each * sizeof *cells);
    }
    luaL_setmetatable(L, CELLS);
    lua_setfield(L, -2, "saved_cells");
}

static void fill_layer(lua_State *L, const ArcadeMapLayer *layer) {
    set_number(L, "id", layer->id);
    set_str(L, "name", layer->name);
    set_str(L, "path", layer->path);
    set_str(L, "class", layer->class_name);
    set_str(L, "kind", arcade_str(layer->kind - 1 < 4 ? LAYER_KINDS[layer->kind - 1] : "unknown"));
    set_flag(L, "visible", !layer->is_hidden);
    set_number(L, "offset_x", layer->offset_x);
    set_number(L, "offset_y", layer->offset_y);
    set_properties(L, layer->properties);
    set_cells(L, layer);
    SET_LIST(L, "saved_objects", ArcadeMapObject, layer->objects, fill_object);
}

static void fill_tile(lua_State *L, const ArcadeMapTile *tile) {
    set_number(L, "number", tile->number);
    set_str(L, "class", tile->class_name);
    set_properties(L, tile->properties);
    SET_LIST(L, "shapes", ArcadeMapObject, tile->shapes, fill_object);
}

static void fill_tileset(lua_State *L, const ArcadeMapTileset *tileset) {
    set_number(L, "first_number", tileset->first_number);
    set_str(L, "name", tileset->name);
    set_str(L, "class", tileset->class_name);
    set_properties(L, tileset->properties);
}

static int read_map(lua_State *L) {
    ArcadeTileMap map;
    need_success(L, arcade_get_map(need_host(L), luaL_checkstring(L, 1), &map));
    const ArcadeBody bounds = arcade_map_bounds(&map);
    lua_newtable(L);
    set_number(L, "x", bounds.x);
    set_number(L, "y", bounds.y);
    set_number(L, "width", bounds.width);
    set_number(L, "height", bounds.height);
    set_number(L, "columns", map.columns);
    set_number(L, "rows", map.rows);
    set_number(L, "tile_width", map.tile_width);
    set_number(L, "tile_height", map.tile_height);
    set_str(L, "class", map.class_name);
    set_properties(L, map.properties);
    SET_LIST(L, "layers", ArcadeMapLayer, map.layers, fill_layer);
    SET_LIST(L, "tilesets", ArcadeMapTileset, map.tilesets, fill_tileset);
    SET_LIST(L, "described_tiles", ArcadeMapTile, map.tiles, fill_tile);
    return 1;
}

static int saved_cell(lua_State *L) {
    luaL_argexpected(L, lua_type(L, 1) == LUA_TUSERDATA, 1, CELLS);
    lua_pushinteger(L, arcade_map_cell(lua_touserdata(L, 1), check_whole(L, 2), check_whole(L, 3)));
    return 1;
}

// The arguments are the map's name, its changes as bytes, a layer, which layers that stands for, and a time.
static int draw_map(lua_State *L) {
    static const Word PARTS[] = {
        {"layer", 0}, {"below", ARCADE_DRAW_FLAGS_BELOW}, {"above", ARCADE_DRAW_FLAGS_ABOVE}, {NULL, 0}};
    if (!call.canvas) return luaL_error(L, "a map can be drawn only in draw");
    const ArcadeStr changes = check_str(L, 2);
    ArcadeCommand map = arcade_map(0, 0, luaL_checkstring(L, 1), luaL_optstring(L, 3, NULL));
    map.data = (ArcadeBytes){(const uint8_t *)changes.ptr, changes.len};
    map.flags = check_word(L, check_str(L, 4), PARTS, "part");
    if (!lua_isnoneornil(L, 5)) map.flags |= ARCADE_DRAW_FLAGS_OWN_TIME;
    map.time = lua_isnoneornil(L, 5) ? 0 : (uint32_t)check_whole(L, 5);
    queue(&map);
    return 0;
}

// Calls a function of the module with the functions above, and then with the first `count` values on the stack.
static void call_module(lua_State *L, const char *name, int count) {
    static const luaL_Reg NATIVE[] = {{"read", read_map}, {"cell", saved_cell}, {"draw", draw_map}, {NULL, NULL}};
    lua_settop(L, count);
    push_own_module(L, "maps");
    lua_getfield(L, -1, name);
    luaL_newlib(L, NATIVE);
    for (int index = 1; index <= count; index++) lua_pushvalue(L, index);
    lua_call(L, 1 + count, 1);
}

static int new_map(lua_State *L) {
    need_host(L);
    luaL_checkstring(L, 1);
    is_in_use = true;
    call_module(L, "new", 1);
    return 1;
}

void refresh_maps(lua_State *L) {
    if (is_in_use) call_module(L, "refresh", 0);
}

void open_maps(lua_State *L) {
    luaL_newmetatable(L, CELLS);
    lua_pop(L, 1);
    lua_pushcfunction(L, new_map);
    lua_setfield(L, -2, "map");
}
