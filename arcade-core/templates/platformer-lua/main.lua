-- @TITLE@: run and jump to the flag, alone or with a friend.
--
-- The levels are Tiled maps in assets/maps. Under --watch, save one and it changes as you play.
-- For two over the network, one runs `arcade host .` and the other joins. The game has no code for that.

arcade.game({
    id = "@ID@",
    name = "@TITLE@",
    description = "Run and jump to the flag.",
    modes = { { id = "solo", name = "Solo" }, { id = "duo", name = "Two players", players = 2 } },
    controls = { { "left right", "Run" }, { "a", "Jump" } },
    own_opening = true,
    profile = true,
})

local Level = require("level")
local Fox = require("fox")

local LEVELS = { "Meadow", "Ridge", "Keep" }

-- Rewinding and loading roll all of the game back. What must last goes in the profile.
state = {
    on_title = not arcade.is_demo(),
    unlocked = 1,
    number = 1,
    level = Level.new(LEVELS[1]),
    ---@type Fox[]
    foxes = {},
    camera = arcade.camera(),
    score = 0,
    lives = 2 + arcade.players(),
}

--- Returns the point between the foxes.
---@return number, number
local function middle()
    local x, y = 0, 0
    for _, fox in ipairs(state.foxes) do
        local fox_x, fox_y = fox.body:center()
        x, y = x + fox_x / #state.foxes, y + fox_y / #state.foxes
    end
    return x, y
end

---@param number integer
local function enter(number)
    state.number, state.level = number, Level.new(LEVELS[number])
    for player = 1, arcade.players() do
        state.foxes[player] = Fox.new(player, state.level.map:object("fox"))
    end
    state.camera:center_on(middle()):keep_within(state.level.map)
end

local function choose()
    state.unlocked = math.min(arcade.profile("unlocked", 1), #LEVELS)
    local step = (arcade.was_pressed("right") and 1 or 0) - (arcade.was_pressed("left") and 1 or 0)
    local number = math.max(1, math.min(state.number + step, state.unlocked))
    if number ~= state.number then
        enter(number)
    end
    for player = 1, arcade.players() do
        state.on_title = state.on_title and not arcade.was_pressed("a start", player)
    end
end

---@param fox Fox
local function lose_a_life(fox)
    arcade.play("arcade:explosion")
    state.lives = state.lives - 1
    local friend = state.foxes[3 - fox.player]
    if state.lives == 0 then
        arcade.game_over()
    elseif friend and not friend:is_hurt(state.level) then
        state.foxes[fox.player] = Fox.new(fox.player, friend.safe_place)
    else
        enter(state.number)
    end
end

local function reach_the_flag()
    state.score = state.score + 100
    arcade.play("arcade:go")
    arcade.set_profile("unlocked", math.max(state.number + 1, arcade.profile("unlocked", 1)))
    if state.number == #LEVELS then
        arcade.win()
    else
        enter(state.number + 1)
    end
end

local function play()
    local level = state.level
    level:move_beetles()
    for _, fox in ipairs(state.foxes) do
        -- Two foxes share one screen, so neither may leave it.
        fox:move(level, #state.foxes > 1 and state.camera or level.map)
        state.score = state.score + fox:collect(level)
        if fox:is_hurt(level) then
            return lose_a_life(fox)
        elseif fox.body:overlaps(level.flag) then
            return reach_the_flag()
        end
    end
    state.camera:follow(middle()):keep_within(level.map)
end

function start()
    enter(1)
end

function tick()
    arcade.play_loop("tune")
    if state.on_title then
        choose()
    else
        play()
    end
    arcade.set_score(state.score)
end

function files_changed()
    state.level = Level.new(LEVELS[state.number])
end

local function draw_title()
    arcade.push()
    arcade.offset(320, 64)
    arcade.scale(3)
    arcade.text("@TITLE@", 0, 0, { color = "orange", align = "center" })
    arcade.pop()
    local open = ("%d of %d levels open. Jump to start."):format(state.unlocked, #LEVELS)
    arcade.text("< " .. state.level.map.name .. " >", 320, 144, { color = "yellow", align = "center" })
    arcade.text(open, 320, 176, { color = "silver", align = "center" })
end

function draw()
    arcade.push()
    state.camera:view()
    state.level:draw()
    for _, fox in ipairs(state.foxes) do
        fox:draw()
    end
    arcade.focus(middle())
    arcade.pop()

    arcade.hud()
    if state.on_title then
        return draw_title()
    end
    arcade.text(("%s   SCORE %d"):format(state.level.map.name, state.score), 16, 0, "yellow")
    for life = 1, state.lives do
        arcade.sprite("arcade:heart", (39 - life) * 16, 0)
    end
end
