-- The methods of a map and its layers. src/maps.c reads the map, and draws it.

local check_methods = (...)("methods")

local NUMBER, FLIP_X, FLIP_Y, FLIP_DIAGONAL = 0x0fffffff, 0x80000000, 0x40000000, 0x20000000
local floor = math.floor

---@type table<string, function>
local native = {}
--- These are the maps that the game still holds.
local live = setmetatable({}, { __mode = "k" })

local Layer, Map = {}, {}
Layer.__index, Map.__index = Layer, Map

--- Returns what the tilesets say of the tile in a cell, with the cell's flips.
---@param map table
---@param cell integer
---@return table
local function describe(map, cell)
    local number = cell & NUMBER
    local tile = { number = number, class = "", properties = {}, shapes = {} }
    for _, described in ipairs(map.described_tiles) do
        if described.number == number then
            tile.class, tile.properties, tile.shapes = described.class, described.properties, described.shapes
        end
    end
    for _, tileset in ipairs(map.tilesets) do
        if tileset.first_number <= number then
            tile.tileset, tile.id = tileset.name, number - tileset.first_number
        end
    end
    tile.flip_x, tile.flip_y = cell & FLIP_X ~= 0, cell & FLIP_Y ~= 0
    tile.flip_diagonal = cell & FLIP_DIAGONAL ~= 0
    map.tiles[cell] = tile
    return tile
end

--- Keeps a change for the core, in the place of any to the same tile or object.
---@param map table
---@param place string These are the first four fields of an `ArcadeMapChange`.
---@param cell integer
local function note_change(map, place, cell)
    local index = map.change_indices[place] or #map.changes + 1
    map.change_indices[place], map.changes[index] = index, place .. string.pack("<I4", cell)
end

---@param column number
---@param row number
---@return table?
function Layer:tile(column, row)
    local changed = self.changed_rows[row // 1]
    local cell = changed and changed[column // 1] or native.cell(self.saved_cells, column, row)
    return cell & NUMBER ~= 0 and (self.map.tiles[cell] or describe(self.map, cell)) or nil
end

---@param x number
---@param y number
---@return table?
function Layer:tile_at(x, y)
    return self:tile((x - self.offset_x) // self.map.tile_width, (y - self.offset_y) // self.map.tile_height)
end

---@param column number
---@param row number
---@param number integer?
function Layer:set_tile(column, row, number)
    column, row, number = floor(column), floor(row), number or 0
    note_change(self.map, string.pack("<I4I4i4i4", self.id, 0, row, column), number)
    self.changed_rows[row] = self.changed_rows[row] or {}
    self.changed_rows[row][column] = number
end

---@param class string?
---@return table[]
function Layer:objects(class)
    local found = {}
    for _, object in ipairs(self.saved_objects) do
        if not self.map.removed[object.id] and (class == nil or object.class == class) then
            found[#found + 1] = object
        end
    end
    return found
end

---@param name string
---@return table
function Map:layer(name)
    for _, key in ipairs({ "path", "name" }) do
        for _, layer in ipairs(self.layers) do
            if layer[key] == name then
                return layer
            end
        end
    end
    local paths = {}
    for index, layer in ipairs(self.layers) do
        paths[index] = layer.path
    end
    error(('the map %s has no layer "%s"; it has %s'):format(self.name, name, table.concat(paths, ", ")), 0)
end

---@param class string?
---@return table[]
function Map:objects(class)
    local found = {}
    for _, layer in ipairs(self.layers) do
        local own = layer:objects(class)
        table.move(own, 1, #own, #found + 1, found)
    end
    return found
end

---@param name string|integer
---@return table
function Map:object(name)
    for _, object in ipairs(self:objects()) do
        if object.name == name or object.id == name then
            return object
        end
    end
    error(('the map %s has no object "%s"'):format(self.name, name), 0)
end

---@param object table
---@param number integer
function Map:set_object_tile(object, number)
    if type(object) ~= "table" then
        error("this takes an object, as map:object() returns it", 0)
    end
    note_change(self, string.pack("<I4I4i4i4", 0, object.id, 0, 0), number)
    object.tile, self.removed[object.id] = number & NUMBER, number == 0 or nil
end

---@param object table
function Map:remove_object(object)
    self:set_object_tile(object, 0)
end

---@param tileset_name string
---@param id integer
---@return integer?
function Map:tile_number(tileset_name, id)
    for _, tileset in ipairs(self.tilesets) do
        if tileset.name == tileset_name then
            return tileset.first_number + id
        end
    end
    return nil
end

for method, part in pairs({ draw = "layer", draw_below = "below", draw_above = "above" }) do
    ---@param self table
    ---@param layer string?
    ---@param time integer?
    Map[method] = function(self, layer, time)
        native.draw(self.name, table.concat(self.changes), layer, part, time)
    end
end

check_methods(Map, "map", {})
check_methods(Layer, "layer", { tile = true, tile_at = true })

--- Reads the map's file. The game's changes stay, and so do the tables of its layers, which the game may hold.
---@param map table
local function read(map)
    local old_layers = {}
    for _, layer in ipairs(map.layers or {}) do
        old_layers[layer.id] = layer
    end
    for key, value in pairs(native.read(map.name)) do
        map[key] = value
    end
    for index, fresh in ipairs(map.layers) do
        local layer = old_layers[fresh.id] or setmetatable({ map = map, changed_rows = {} }, Layer)
        for key, value in pairs(fresh) do
            layer[key] = value
        end
        map.layers[index] = layer
    end
    map.tiles = {}
end

return {
    ---@param functions table<string, function>
    ---@param name string
    ---@return table
    new = function(functions, name)
        native = functions
        local map = setmetatable({ name = name, changes = {}, change_indices = {}, removed = {} }, Map)
        read(map)
        live[map] = true
        return map
    end,

    refresh = function()
        -- A map that the game has dropped may be of a file that is gone.
        collectgarbage()
        for map in pairs(live) do
            read(map)
        end
    end,
}
