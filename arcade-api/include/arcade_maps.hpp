// Maps from Tiled, for C++17. All that is read lasts until the game returns, so ask for the map in each tick:
//
//     const arcade::MapView map(cx, "cave", state.changes);
//     const arcade::Tile tile = map.layer("Items").tileAt(x, y);
//     if (tile.className == "coin") state.changes.remove(tile);
//
//     canvas << state.changes.on("cave");

#ifndef ARCADE_MAPS_HPP
#define ARCADE_MAPS_HPP

#include "arcade.hpp"

#include <optional>

namespace arcade {

// Custom properties. A member of a class is named with a dot: "loot.coins".
struct Properties {
    ArcadeArrayMapProperty raw;

    bool flag(const char *name) const { return find(name, ARCADE_MAP_PROPERTY_KIND_BOOL).number != 0; }
    // Returns an int, a float or the id of an object.
    std::optional<double> number(const char *name) const {
        const ArcadeMapProperty found = find(name, ARCADE_MAP_PROPERTY_KIND_NUMBER);
        return found.name.ptr ? std::optional(found.number) : std::nullopt;
    }
    // Returns a string, a colour as "#rrggbbaa", or a file as a reference that means the same from anywhere.
    std::optional<std::string_view> text(const char *name) const {
        const ArcadeMapProperty found = find(name, ARCADE_MAP_PROPERTY_KIND_TEXT);
        return found.name.ptr ? std::optional(view(found.text)) : std::nullopt;
    }

private:
    ArcadeMapProperty find(const char *name, ArcadeMapPropertyKind kind) const {
        const ArcadeMapProperty found = arcade_property(raw, name);
        return found.kind == kind ? found : ArcadeMapProperty{};
    }
};

// An object, with all that it inherits from its template and its tile. `raw` has its shape, points and text.
struct Object {
    ArcadeMapObject raw;
    std::string_view name = view(raw.name), className = view(raw.class_name);
    Properties properties{raw.properties};

    // Returns the box around it before it is turned, at rest.
    ArcadeBody body() const { return arcade_body(raw.left, raw.top, raw.width, raw.height); }
};

// What is at one place of a layer. It is false where there is no tile. `raw` has its collision shapes.
struct Tile {
    uint32_t layer;
    int32_t column, row;
    uint32_t cell; // This is the tile's number in the map, with its flips.
    ArcadeMapTile raw;
    std::string_view className = view(raw.class_name);
    Properties properties{raw.properties};

    uint32_t number() const { return cell & ARCADE_CELL_NUMBER; }
    explicit operator bool() const { return number() != 0; }
};

// The tiles and objects that a game has changed, at most `Room` of them. Keep it in the saved state.
template <size_t Room> struct MapChanges {
    ArcadeMapChange items[Room]{};
    uint32_t count = 0;

    void set(const Tile &place, uint32_t cell) { add({place.layer, 0, place.row, place.column, cell}); }
    void remove(const Tile &place) { set(place, 0); }
    void set(const Object &object, uint32_t cell) { add(arcade_object_change(object.raw.id, cell)); }
    void remove(const Object &object) { set(object, 0); }

    // Returns a command that draws the map with these changes, or only one layer or group of it.
    ArcadeCommand on(const char *map, const char *layer = nullptr) const {
        return arcade_with_changes(arcade_map(0, 0, map, layer), items, count);
    }

private:
    void add(ArcadeMapChange change) {
        if (!arcade_add_change(items, &count, Room, change))
            throw std::length_error("MapChanges has room for only " + std::to_string(Room) + " changes");
    }
};

// A map with a game's changes, which it borrows. What it cannot load or find, it throws.
class MapView {
    static constexpr uint32_t NO_CHANGES = 0;
    const ArcadeMapChange *changes = nullptr;
    const uint32_t *changeCount = &NO_CHANGES;

    void addObjects(const ArcadeMapLayer &layer, std::vector<Object> &found) const {
        for (size_t index = 0; index < layer.objects.len; index++) {
            ArcadeMapObject object;
            ARCADE_READ(object, layer.objects, index);
            const size_t change = arcade_find_change(changes, *changeCount, arcade_object_change(object.id, 0));
            if (change < *changeCount) object.cell = changes[change].cell;
            if (change == *changeCount || object.cell != 0) found.push_back({object});
        }
    }

public:
    class Layer;
    ArcadeTileMap raw;

    MapView(const ArcadeContext &cx, const char *name) { check(arcade_get_map(&cx, name, &raw)); }
    template <size_t Room>
    MapView(const ArcadeContext &cx, const char *name, const MapChanges<Room> &changed) : MapView(cx, name) {
        changes = changed.items;
        changeCount = &changed.count;
    }

    ArcadeBody bounds() const { return arcade_map_bounds(&raw); }
    Properties properties() const { return {raw.properties}; }
    // Returns the first layer with this name. "Group/Name" tells those of one name apart.
    Layer layer(const char *name) const;

    // Returns the objects of all its layers, without those that the game has removed.
    std::vector<Object> objects() const {
        std::vector<Object> found;
        for (size_t index = 0; index < raw.layers.len; index++) {
            ArcadeMapLayer each;
            ARCADE_READ(each, raw.layers, index);
            addObjects(each, found);
        }
        return found;
    }
    Object object(std::string_view name) const {
        for (const Object &each : objects())
            if (each.name == name) return each;
        throw std::out_of_range("the map has no object \"" + std::string(name) + "\"");
    }
};

class MapView::Layer {
    MapView map;

public:
    ArcadeMapLayer raw;

    Layer(const MapView &whole, const ArcadeMapLayer &layer) : map(whole), raw(layer) {}

    Properties properties() const { return {raw.properties}; }
    Tile tile(int32_t column, int32_t row) const {
        const uint32_t cell = arcade_changed_cell(&raw, column, row, map.changes, *map.changeCount);
        return {raw.id, column, row, cell, arcade_map_tile(&map.raw, cell)};
    }
    // Returns the tile whose place holds a pixel of the map.
    Tile tileAt(double x, double y) const {
        return tile(arcade_floor((x - raw.offset_x) / map.raw.tile_width),
                    arcade_floor((y - raw.offset_y) / map.raw.tile_height));
    }
    // Returns the tiles that a body overlaps.
    std::vector<Tile> tilesUnder(ArcadeBody body) const {
        const ArcadeTileRange columns = arcade_tile_range(body.x - raw.offset_x, body.width, map.raw.tile_width);
        const ArcadeTileRange rows = arcade_tile_range(body.y - raw.offset_y, body.height, map.raw.tile_height);
        std::vector<Tile> found;
        for (int32_t row = rows.first; row < rows.end; row++)
            for (int32_t column = columns.first; column < columns.end; column++)
                if (const Tile each = tile(column, row)) found.push_back(each);
        return found;
    }
    std::vector<Object> objects() const {
        std::vector<Object> found;
        map.addObjects(raw, found);
        return found;
    }
};

inline MapView::Layer MapView::layer(const char *name) const {
    const ArcadeMapLayer found = arcade_map_layer(&raw, name);
    if (!found.id) throw std::out_of_range("the map has no layer \"" + std::string(name) + "\"");
    return {*this, found};
}

} // namespace arcade

#endif
