-- A player's fox.

local Level = require("level")

-- Speeds are in pixels a tick.
local RUN, JUMP, GRAVITY = 2.5, 6.5, 0.35
local SECOND_COAT = { { "orange", "sky" }, { "brown", "blue" } }

---@class Fox
---@field player integer
---@field body arcade.Body
---@field faces_left boolean
---@field footing integer It can jump for this many more ticks, which forgives a late jump from an edge.
---@field safe_place arcade.Box It last stood here, and a friend who has lost a life comes back here.
local Fox = {}
Fox.__index = Fox

---@param player integer
---@param place arcade.Box
---@return Fox
function Fox.new(player, place)
    local fox = { player = player, body = arcade.body(place), faces_left = false, footing = 0, safe_place = place }
    return setmetatable(fox, Fox)
end

--- Returns the direction to run in, and whether to jump. In the menu's preview the fox plays itself.
---@param level Level
---@return integer, boolean
function Fox:wish(level)
    if not arcade.is_demo() then
        return arcade.axis_x(self.player), arcade.is_down("a", self.player)
    end
    local sight = arcade.body(self.body.x, self.body.y, 48, self.body.height)
    return 1, level:beetle_in(sight) ~= nil or not level:is_clear_ahead(self.body, 14)
end

---@param level Level
---@param bounds arcade.Box
function Fox:move(level, bounds)
    local body, direction, jumps = self.body, self:wish(level)
    self.faces_left = direction < 0 or (direction == 0 and self.faces_left)
    local room_left, room_right = bounds.x - body.x, bounds.x + bounds.width - body.width - body.x
    body.speed_x = math.max(math.min(room_left, 0), math.min(RUN * direction, math.max(room_right, 0)))
    body.speed_y = math.min(body.speed_y + GRAVITY, 8)
    if jumps and self.footing > 0 then
        body.speed_y, self.footing = -JUMP, 0
        arcade.play("arcade:jump")
    end
    local has_landed = level:move(body).bottom
    self.footing = has_landed and 6 or math.max(self.footing - 1, 0)
    if has_landed and level:is_clear_ahead(body, 0) then
        self.safe_place = arcade.body(body)
    end
end

--- Takes the coins that it touches and the beetle that it lands on, and returns their points.
---@param level Level
---@return integer
function Fox:collect(level)
    local body, points = self.body, 0
    local beetle = body.speed_y > 0 and level:beetle_in(body)
    if beetle then
        table.remove(level.beetles, beetle)
        body.speed_y, points = -JUMP * 0.7, 50
        arcade.play("arcade:hit")
    end
    local first_column, first_row, last_column, last_row = body:tile_range(level.map.tile_width, level.map.tile_height)
    for row = first_row, last_row do
        for column = first_column, last_column do
            local tile = level.ground:tile(column, row)
            if tile and tile.class == "coin" then
                level.ground:set_tile(column, row, 0)
                points = points + 10
                arcade.play("arcade:coin")
            end
        end
    end
    return points
end

---@param level Level
---@return boolean
function Fox:is_hurt(level)
    local has_fallen = self.body.y > level.map.y + level.map.height
    return has_fallen or level:beetle_in(self.body) ~= nil or level:class_at(self.body:center()) == "spikes"
end

function Fox:draw()
    local gait = self.body.speed_y ~= 0 and "jump" or self.body.speed_x == 0 and "stand" or "run"
    arcade.push()
    if self.player == 2 then
        arcade.effect("palette_swap", SECOND_COAT)
    end
    Level.draw_figure("fox", self.body, { state = gait, flip_x = self.faces_left })
    arcade.pop()
end

return Fox
