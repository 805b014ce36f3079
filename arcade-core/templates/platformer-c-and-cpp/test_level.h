// Only the arcade reads Tiled's files, so the tests play on this level: a floor, a coin and the flag.
#include "arcade_standalone.h"

static void lend_test_level(void) {
    static const uint32_t cells[] = {0, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 1};
    static ArcadeMapChunk chunks[1];
    static ArcadeMapTile tiles[2];
    static ArcadeMapObject objects[2];
    static ArcadeMapLayer layers[1];
    chunks[0].cells = cells;
    tiles[0].number = 1, tiles[0].class_name = arcade_str("solid");
    tiles[1].number = 2, tiles[1].class_name = arcade_str("coin");
    objects[0].id = 1, objects[0].name = arcade_str("fox"), objects[0].width = objects[0].height = 12;
    objects[1] = objects[0];
    objects[1].id = 2, objects[1].name = arcade_str("flag"), objects[1].left = 80;

    const ArcadeArrayMapChunk all_chunks = ARCADE_ARRAY(chunks);
    const ArcadeArrayMapObject all_objects = ARCADE_ARRAY(objects);
    layers[0].id = 1, layers[0].name = arcade_str("Ground");
    layers[0].chunks = all_chunks, layers[0].objects = all_objects;

    const ArcadeArrayMapLayer all_layers = ARCADE_ARRAY(layers);
    const ArcadeArrayMapTile all_tiles = ARCADE_ARRAY(tiles);
    ArcadeTileMap *map = arcade_standalone_map();
    map->columns = layers[0].chunk_columns = 6, map->rows = layers[0].chunk_rows = 2;
    map->tile_width = map->tile_height = 16;
    map->layers = all_layers, map->tiles = all_tiles;
}
