-- Runs the edited scripts in the place of the old ones, and carries the table `state` over to them.

local own_globals, globals, loaded = _ENV, _G, package.loaded
local LIBRARIES = { _G = true, coroutine = true, table = true, string = true, math = true, utf8 = true }

--- Empties a table but for the keys of `kept`, and returns what it held.
---@param source table
---@param kept table
---@return table
local function take_all(source, kept)
    local taken = {}
    for key, value in next, source do
        taken[key] = value
        if kept[key] == nil then
            source[key] = nil
        end
    end
    return taken
end

--- Notes in `twins` which new table or function has the name that an old one had, as a field or as an upvalue.
---@param old any
---@param new any
---@param twins table
---@param get_upvalue fun(closure: function, index: integer): string?, any
local function pair_up(old, new, twins, get_upvalue)
    local kind = type(old)
    if rawequal(old, new) or kind ~= type(new) or (kind ~= "table" and kind ~= "function") or twins[old] then
        return
    end
    twins[old] = new
    ---@param owner table|function
    ---@return table
    local function members(owner)
        if type(owner) == "table" then
            return owner
        end
        local upvalues, index = {}, 1
        while get_upvalue(owner, index) do
            local name, value = get_upvalue(owner, index)
            upvalues[name or ""], index = value, index + 1
        end
        return upvalues
    end
    if rawequal(new, rawget(globals, "state")) then
        return
    end
    local new_members = members(new)
    for key, value in next, members(old) do
        pair_up(value, rawget(new_members, key), twins, get_upvalue)
    end
    pair_up(getmetatable(old), getmetatable(new), twins, get_upvalue)
end

--- Adds the tables that `value` holds to the set `found`.
---@param value any
---@param found table
---@return table
local function find_tables(value, found)
    if type(value) == "table" and not found[value] then
        found[value] = true
        for _, member in next, value do
            find_tables(member, found)
        end
    end
    return found
end

--- Returns the value as the new scripts should have it: its data is the old, and its code and constants are the new.
---@param value any
---@param twins table
---@param in_new_state table The new scripts may have these in locals too, so they are filled and not replaced.
---@param done table
---@return any
local function carry(value, twins, in_new_state, done)
    local twin = twins[value]
    if type(value) ~= "table" or (twin and not in_new_state[twin]) then
        return twin or value
    end
    local result = twin or value
    if done[value] or rawequal(value, globals) then
        return result
    end
    done[value] = true
    local members, metatable = take_all(value, {}), getmetatable(value)
    take_all(result, {})
    for key, member in next, members do
        rawset(result, carry(key, twins, in_new_state, done), carry(member, twins, in_new_state, done))
    end
    if type(metatable) == "table" and rawget(metatable, "__metatable") == nil then
        setmetatable(result, twins[metatable] or metatable)
    end
    return result
end

---@param run_scripts function
---@param get_upvalue fun(closure: function, index: integer): string?, any
---@param first_state table? This is what `state` held when the old scripts had started.
return function(run_scripts, get_upvalue, first_state)
    local old_globals, old_modules = take_all(globals, own_globals), take_all(loaded, LIBRARIES)
    setmetatable(globals, nil)
    run_scripts()
    local new_state = rawget(globals, "state")
    if type(new_state) ~= "table" then
        error("the new scripts have no global table `state`", 0)
    end

    local twins, added = { [old_globals.state] = new_state }, {}
    pair_up(old_globals, globals, twins, get_upvalue)
    pair_up(old_modules, loaded, twins, get_upvalue)
    -- A field that the edit has added keeps its first value. One that play has removed stays away.
    for key, value in next, new_state do
        if rawget(old_globals.state, key) == nil and (first_state or {})[key] == nil then
            added[key] = value
        end
    end
    carry(old_globals.state, twins, find_tables(new_state, {}), {})
    for key, value in next, added do
        rawset(new_state, key, value)
    end
end
