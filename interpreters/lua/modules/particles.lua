-- Plays particle effects from `.par` files, as the Rust SDK's `Particles` does.

local check_methods = (...)("methods")

local MAX_PARTICLES = 4096
local WHITE = { 255, 255, 255, 255 }

local Particles = {}
Particles.__index = Particles

--- They have chance of their own, so that a change to an effect does not change the course of a game.
---@param particles table
---@param range number[]
---@return number
local function pick(particles, range)
    particles.chance = particles.chance * 6364136223846793005 + 1442695040888963407
    return range[1] + (range[2] - range[1]) * (particles.chance >> 48) / 0xffff
end

---@param emitter table
---@return number[][]
local function colors_of(emitter)
    local palette, colors = emitter.palette, {}
    if type(palette) == "string" then
        palette = arcade.load(palette, "palette")
    end
    for index, color in ipairs(palette and palette.colors or { WHITE }) do
        colors[index] = arcade.alpha(color)
    end
    return colors
end

---@param name string
---@param x number
---@param y number
---@param tint arcade.Color?
function Particles:spawn(name, x, y, tint)
    for _, emitter in ipairs(arcade.load(name, "particle_effect").emitters) do
        self.swarms[#self.swarms + 1] = {
            emitter = emitter,
            colors = colors_of(emitter),
            tint = arcade.alpha(tint or WHITE),
            x = x,
            y = y,
            bursts_left = emitter.bursts,
            wait = emitter.delay,
        }
    end
end

--- Moves a swarm's particles, which are its items, and drops those whose life is over.
---@param swarm table
local function move(swarm)
    local keep, gravity, alive = 1 - swarm.emitter.drag, swarm.emitter.gravity, 0
    for index = 1, #swarm do
        local it = swarm[index]
        it.speed_x, it.speed_y = it.speed_x * keep + gravity[1], it.speed_y * keep + gravity[2]
        it.x, it.y, it.age, swarm[index] = it.x + it.speed_x, it.y + it.speed_y, it.age + 1, nil
        if it.age < it.life then
            alive = alive + 1
            swarm[alive] = it
        end
    end
end

---@param particles table
---@param swarm table
local function emit(particles, swarm)
    local emitter = swarm.emitter
    swarm.bursts_left, swarm.wait = swarm.bursts_left - 1, emitter.every - 1
    for _ = 1, math.min(emitter.count, MAX_PARTICLES - particles:count()) do
        local angle = math.rad(pick(particles, emitter.angle))
        local radius, speed = pick(particles, emitter.radius), pick(particles, emitter.speed)
        swarm[#swarm + 1] = {
            x = swarm.x + math.cos(angle) * radius,
            y = swarm.y + math.sin(angle) * radius,
            speed_x = math.cos(angle) * speed,
            speed_y = math.sin(angle) * speed,
            age = 0,
            life = (pick(particles, emitter.life) + 0.5) // 1,
        }
    end
end

function Particles:tick()
    local going = {}
    for _, swarm in ipairs(self.swarms) do
        move(swarm)
        if swarm.wait > 0 then
            swarm.wait = swarm.wait - 1
        elseif swarm.bursts_left > 0 then
            emit(self, swarm)
        end
        going[#going + 1] = (swarm.bursts_left > 0 or #swarm > 0) and swarm or nil
    end
    self.swarms = going
end

---@return integer
function Particles:count()
    local count = 0
    for _, swarm in ipairs(self.swarms) do
        count = count + #swarm
    end
    return count
end

---@param swarm table
---@param particle table
---@return number[]
local function color_of(swarm, particle)
    local spent, colors, color = math.min(particle.age / (math.max(particle.life, 2) - 1), 1), swarm.colors, {}
    local place = spent * (#colors - 1)
    local from, to = colors[place // 1 + 1], colors[place // 1 + 2] or colors[#colors]
    for channel = 1, 4 do
        color[channel] = (from[channel] + (to[channel] - from[channel]) * (place % 1)) * swarm.tint[channel] / 255
    end
    color[4] = color[4] * (swarm.emitter.fade and math.min(2.2 - 2 * spent, 1) or 1)
    return color
end

function Particles:draw()
    for _, swarm in ipairs(self.swarms) do
        local sprite, state = swarm.emitter.sprite, swarm.emitter.state
        local size = swarm.emitter.size or (sprite and 16 or 2)
        for _, it in ipairs(swarm) do
            local x, y, color = it.x - size / 2, it.y - size / 2, color_of(swarm, it)
            if sprite then
                arcade.sprite(sprite, x, y, { state = state, time = it.age, tint = color })
            else
                arcade.rect(x, y, size, size, color)
            end
        end
    end
end

check_methods(Particles, "particles", {})

return function()
    return setmetatable({ swarms = {}, chance = 0 }, Particles)
end
