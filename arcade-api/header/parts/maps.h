// ---- Conveniences: maps from Tiled ----
//
// Draw a map by its name, and ask for it in each tick that reads it:
//
//     arcade_draw(canvas, arcade_map(-camera_x, -camera_y, "cave", NULL));
//
//     ArcadeTileMap map;
//     if ((cx->status = arcade_get_map(cx, "cave", &map)).code != 0) return;
//     const ArcadeMapLayer ground = arcade_map_layer(&map, "Ground");
//     const ArcadeMapTile tile = arcade_map_tile(&map, arcade_map_cell(&ground, column, row));
//     if (arcade_property_number(tile.properties, "solid", 0)) stop();
//
// All that is read lasts until the game returns. What is not found is all zeroes.

// Returns a command that draws the layer or group `layer` of a map, or with null all that are visible. Add
// `ARCADE_DRAW_FLAGS_BELOW` or `ARCADE_DRAW_FLAGS_ABOVE` to draw those behind it or in front of it instead.
static inline ArcadeCommand arcade_map(double x, double y, const char *name, const char *layer) {
    ArcadeCommand command = arcade_sprite(x, y, name, layer);
    command.kind = ARCADE_COMMAND_KIND_TILE_MAP;
    return command;
}

// Has a command from `arcade_map` draw the game's changes too.
static inline ArcadeCommand arcade_with_changes(ArcadeCommand map, const ArcadeMapChange *changes, size_t count) {
    map.data.ptr = (const uint8_t *)changes;
    map.data.len = count * sizeof *changes;
    return map;
}

// Gives a map, which is loaded now if need be. Asking again copies nothing.
static inline ArcadeStatus arcade_get_map(const ArcadeContext *cx, const char *name, ArcadeTileMap *out) {
    const ArcadeTileMapsExtension *maps =
        (const ArcadeTileMapsExtension *)arcade_host_extension(cx, ARCADE_TILE_MAPS_EXTENSION);
    const ArcadeReference reference = arcade_reference(name, NULL, NULL);
    memset(out, 0, sizeof *out);
    out->size = sizeof *out;
    return maps ? maps->get(maps->context, &reference, out) : arcade_failure("this arcade reads no Tiled maps");
}

// Returns the first layer with this name. "Group/Name" tells those of one name apart.
static inline ArcadeMapLayer arcade_map_layer(const ArcadeTileMap *map, const char *name) {
    ArcadeMapLayer layer;
    for (size_t index = 0; index < 2 * map->layers.len; index++) {
        ARCADE_READ(layer, map->layers, index % map->layers.len);
        if (arcade_str_is(index < map->layers.len ? layer.path : layer.name, name)) return layer;
    }
    memset(&layer, 0, sizeof layer);
    return layer;
}

// Returns the map's edges in pixels, as a body at rest.
static inline ArcadeBody arcade_map_bounds(const ArcadeTileMap *map) {
    const double width = map->tile_width, height = map->tile_height;
    return arcade_body(map->first_column * width, map->first_row * height, map->columns * width, map->rows * height);
}

static inline void arcade_camera_keep_on_map(ArcadeCamera *camera, const ArcadeTileMap *map) {
    const ArcadeBody bounds = arcade_map_bounds(map);
    arcade_camera_keep_within(camera, bounds.x, bounds.y, bounds.width, bounds.height);
}

// Gives the objects of all layers one by one, from 0. Returns false past the last.
static inline bool arcade_nth_object(const ArcadeTileMap *map, size_t number, ArcadeMapObject *out) {
    for (size_t index = 0; index < map->layers.len; index++) {
        ArcadeMapLayer layer;
        ARCADE_READ(layer, map->layers, index);
        if (number < layer.objects.len) {
            ARCADE_READ(*out, layer.objects, number);
            return true;
        }
        number -= layer.objects.len;
    }
    return false;
}

// Returns the first object with this name in any layer.
static inline ArcadeMapObject arcade_map_object(const ArcadeTileMap *map, const char *name) {
    ArcadeMapObject object;
    for (size_t number = 0; arcade_nth_object(map, number, &object); number++)
        if (arcade_str_is(object.name, name)) return object;
    memset(&object, 0, sizeof object);
    return object;
}

// Returns the tile's number and flips at a place, as the file has them, or 0 where there is none.
static inline uint32_t arcade_map_cell(const ArcadeMapLayer *layer, int32_t column, int32_t row) {
    size_t low = 0, high = layer->chunks.len;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        ArcadeMapChunk chunk;
        ARCADE_READ(chunk, layer->chunks, middle);
        const int64_t across = (int64_t)column - chunk.column, down = (int64_t)row - chunk.row;
        if (down < 0 || (down < layer->chunk_rows && across < 0)) high = middle;
        else if (down >= layer->chunk_rows || across >= layer->chunk_columns) low = middle + 1;
        else return chunk.cells[down * layer->chunk_columns + across];
    }
    return 0;
}

// Does the same for the place that holds a pixel of the map.
static inline uint32_t arcade_cell_at(const ArcadeTileMap *map, const ArcadeMapLayer *layer, double x, double y) {
    return arcade_map_cell(layer, arcade_floor((x - layer->offset_x) / map->tile_width),
                           arcade_floor((y - layer->offset_y) / map->tile_height));
}

// Returns the class, the properties and the collision shapes of the tile in a cell.
static inline ArcadeMapTile arcade_map_tile(const ArcadeTileMap *map, uint32_t cell) {
    ArcadeMapTile tile;
    size_t low = 0, high = map->tiles.len;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        ARCADE_READ(tile, map->tiles, middle);
        if (tile.number == (cell & ARCADE_CELL_NUMBER)) return tile;
        if (tile.number < (cell & ARCADE_CELL_NUMBER)) low = middle + 1;
        else high = middle;
    }
    memset(&tile, 0, sizeof tile);
    return tile;
}

// A member of a class is named with a dot: "loot.coins".
static inline ArcadeMapProperty arcade_property(ArcadeArrayMapProperty properties, const char *name) {
    ArcadeMapProperty property;
    for (size_t index = 0; index < properties.len; index++) {
        ARCADE_READ(property, properties, index);
        if (arcade_str_is(property.name, name)) return property;
    }
    memset(&property, 0, sizeof property);
    return property;
}

// Returns a number, or a bool as 0 or 1.
static inline double arcade_property_number(ArcadeArrayMapProperty properties, const char *name, double otherwise) {
    const ArcadeMapProperty found = arcade_property(properties, name);
    const bool has_one = found.kind == ARCADE_MAP_PROPERTY_KIND_NUMBER || found.kind == ARCADE_MAP_PROPERTY_KIND_BOOL;
    return has_one ? found.number : otherwise;
}

// Returns a change that puts `cell` at a place, or with 0 empties it.
static inline ArcadeMapChange arcade_tile_change(const ArcadeMapLayer *layer, int32_t column, int32_t row,
                                                 uint32_t cell) {
    ArcadeMapChange change = {layer->id, 0, row, column, cell};
    return change;
}

// Returns a change that has a tile object show `cell`, or with 0 removes it.
static inline ArcadeMapChange arcade_object_change(uint32_t id, uint32_t cell) {
    ArcadeMapChange change = {0, id, 0, 0, cell};
    return change;
}

// Returns the index of the change to the same place or object as `wanted`, or else `count`.
static inline size_t arcade_find_change(const ArcadeMapChange *changes, size_t count, ArcadeMapChange wanted) {
    size_t index = 0;
    while (index < count && memcmp(&changes[index], &wanted, offsetof(ArcadeMapChange, cell)) != 0) index++;
    return index;
}

// Keeps a change among `*count` others, in place of any to the same place. Returns false if there is no room.
static inline bool arcade_add_change(ArcadeMapChange *changes, uint32_t *count, size_t room, ArcadeMapChange change) {
    const size_t index = arcade_find_change(changes, *count, change);
    if (index >= room) return false;
    changes[index] = change;
    if (index == *count) ++*count;
    return true;
}

// Works as `arcade_map_cell` does, with the game's changes.
static inline uint32_t arcade_changed_cell(const ArcadeMapLayer *layer, int32_t column, int32_t row,
                                           const ArcadeMapChange *changes, size_t count) {
    const size_t index = arcade_find_change(changes, count, arcade_tile_change(layer, column, row, 0));
    return index < count ? changes[index].cell : arcade_map_cell(layer, column, row);
}
