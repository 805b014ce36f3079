-- One level: its map, its beetles and its flag.

local SOLIDITY = { solid = "solid", ledge = "one_way" }

---@class Level
---@field map arcade.Map
---@field ground arcade.Layer
---@field flag arcade.Object
---@field beetles arcade.Body[]
local Level = {}
Level.__index = Level

---@param name string
---@return Level
function Level.new(name)
    local map, beetles = arcade.map(name), {}
    for index, object in ipairs(map:objects("beetle")) do
        beetles[index] = arcade.body(object)
        beetles[index].speed_x = object.properties.speed or 0.5
    end
    local level = { map = map, ground = map:layer("Ground"), flag = map:object("flag"), beetles = beetles }
    return setmetatable(level, Level)
end

---@param x number
---@param y number
---@return string
function Level:class_at(x, y)
    local tile = self.ground:tile_at(x, y)
    return tile and tile.class or ""
end

--- Returns whether there is safe ground this many pixels from the middle of a body.
---@param body arcade.Body
---@param reach number
---@return boolean
function Level:is_clear_ahead(body, reach)
    local x, feet = body.x + body.width / 2 + reach, body.y + body.height
    local ahead = self:class_at(x, feet - 1)
    return ahead ~= "solid" and ahead ~= "spikes" and self:class_at(x, feet + 1) ~= ""
end

---@param body arcade.Body
---@return arcade.Contacts
function Level:move(body)
    return body:move_and_slide(self.map.tile_width, self.map.tile_height, function(column, row)
        local tile = self.ground:tile(column, row)
        return tile and SOLIDITY[tile.class]
    end)
end

function Level:move_beetles()
    for _, beetle in ipairs(self.beetles) do
        if not self:is_clear_ahead(beetle, beetle.speed_x < 0 and -8 or 8) then
            beetle.speed_x = -beetle.speed_x
        end
        beetle.x = beetle.x + beetle.speed_x
    end
end

--- Returns the index of a beetle that overlaps a box, if any does.
---@param box arcade.Box
---@return integer?
function Level:beetle_in(box)
    for index, beetle in ipairs(self.beetles) do
        if math.abs(beetle.x - box.x) < 64 and beetle:overlaps(box) then
            return index
        end
    end
    return nil
end

--- Draws a sprite of 16 by 16 pixels that stands where a body does.
---@param name string
---@param body arcade.Body
---@param options arcade.SpriteOptions
function Level.draw_figure(name, body, options)
    arcade.sprite(name, (body.x + body.width / 2 + 0.5) // 1 - 8, (body.y + body.height + 0.5) // 1 - 16, options)
end

function Level:draw()
    self.map:draw()
    arcade.sprite("flag", self.flag.x, self.flag.y)
    for _, beetle in ipairs(self.beetles) do
        Level.draw_figure("beetle", beetle, { flip_x = beetle.speed_x < 0 })
    end
end

return Level
