-- @TITLE@: catch the falling stars.
--
-- The arcade brings the menu, the countdown, the pause, the scores, saves and rewind. `tick` changes the game,
-- and `draw` shows it. The screen is 640 by 384 pixels.

arcade.game({
    id = "@ID@",
    name = "@TITLE@",
    description = "Catch the falling stars.",
    controls = { { "left right", "Move" } },
})

local TILE, BASKET_WIDTH, BASKET_Y, BASKET_SPEED = 16, 48, 352, 8

-- Under --watch, this table lives through your edits.
state = { basket_x = 296, star_x = 0, star_y = 0, score = 0, lives = 3, glow = 0 }

local function drop_star()
    state.star_x, state.star_y = math.random(1, 38) * TILE, TILE
end

--- Returns how far the middle of the star is to the right of the basket's.
---@return number
local function gap()
    return (state.star_x + TILE / 2) - (state.basket_x + BASKET_WIDTH / 2)
end

function start()
    drop_star()
end

-- This comes sixty times a second. It reads no clock, so a seed and the keys replay a whole run.
function tick()
    local direction = arcade.axis_x()
    -- In the menu's preview the game plays itself.
    if arcade.is_demo() then
        direction = (gap() >= BASKET_SPEED and 1 or 0) - (gap() <= -BASKET_SPEED and 1 or 0)
    end
    state.basket_x = math.max(0, math.min(state.basket_x + direction * BASKET_SPEED, 640 - BASKET_WIDTH))
    state.glow = math.max(state.glow - 1, 0)
    state.star_y = state.star_y + 2 + state.score // 5
    if state.star_y < BASKET_Y then
        return
    end
    if math.abs(gap()) < (BASKET_WIDTH + TILE) / 2 then
        state.score, state.glow = state.score + 1, 12
        arcade.play("arcade:coin")
    else
        state.lives = state.lives - 1
        arcade.play("arcade:hit")
    end
    drop_star()
    arcade.set_score(state.score)
    if state.lives == 0 then
        arcade.game_over()
    end
end

-- Later things cover earlier ones. Names that start with "arcade:" are from the shared set.
function draw()
    arcade.rect(0, BASKET_Y + TILE, 640, TILE, "pine")
    arcade.sprite("arcade:star", state.star_x, state.star_y)
    arcade.sprite("basket", state.basket_x, BASKET_Y, state.glow > 0 and "glowing" or "empty")
    -- The menu's preview shows the part of the screen around this point.
    arcade.focus(state.basket_x, BASKET_Y)

    arcade.hud()
    arcade.text(("SCORE %d   BEST %d"):format(state.score, arcade.best_score()), TILE, 0, "yellow")
    for life = 1, state.lives do
        arcade.sprite("arcade:heart", (39 - life) * TILE, 0)
    end
end
