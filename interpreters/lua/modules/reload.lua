-- Runs the edited scripts in the place of the old ones, and carries the table `state` over to them.
--
-- It is a merge of three: the `state` that play has left, and those with which the old and the new scripts start.

---@alias Upvalues fun(closure: function, index: integer): string?, any
--- Each table of the new `state` leads to the keys whose first values an edit has changed, and to both values.
---@alias Edits table<table, table<any, { from: any, to: any }>>

local own_globals, globals, loaded = _ENV, _G, package.loaded
local LIBRARIES = { _G = true, coroutine = true, table = true, string = true, math = true, utf8 = true }
local HAS_IDENTITY = { table = true, ["function"] = true, thread = true, userdata = true }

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

--- Makes way for another run of the scripts, and returns the globals and the modules of the last.
---@return table
local function take_names()
    setmetatable(globals, nil)
    return { globals = take_all(globals, own_globals), modules = take_all(loaded, LIBRARIES) }
end

---@param owner table|function
---@param get_upvalue Upvalues
---@return table
local function members(owner, get_upvalue)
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

--- Notes in `twins` which new table or function has the name that an old one had, as a field or as an upvalue.
---@param old any
---@param new any
---@param twins table
---@param get_upvalue Upvalues
local function pair_up(old, new, twins, get_upvalue)
    local kind = type(old)
    if rawequal(old, new) or kind ~= type(new) or (kind ~= "table" and kind ~= "function") or twins[old] then
        return
    end
    twins[old] = new
    local new_members = members(new, get_upvalue)
    for key, value in next, members(old, get_upvalue) do
        pair_up(value, rawget(new_members, key), twins, get_upvalue)
    end
    pair_up(getmetatable(old), getmetatable(new), twins, get_upvalue)
end

--- Compares the two first states. Each table of the new one gets an entry, even if nothing in it differs.
---@param before any
---@param new any
---@param edits Edits
---@return Edits
local function find_edits(before, new, edits)
    if type(new) ~= "table" or edits[new] then
        return edits
    end
    edits[new] = {}
    for key, to in next, new do
        local from = nil
        if type(before) == "table" then
            from = rawget(before, key)
            -- Play may have made a list shorter, and a new item would then leave a gap.
            local is_added = from == nil and type(key) ~= "number"
            if is_added or (from ~= nil and not HAS_IDENTITY[type(from)] and from ~= to) then
                edits[new][key] = { from = from, to = to }
            end
        end
        find_edits(from, to, edits)
    end
    return edits
end

---@class Merge
---@field twins table
---@field edits Edits
---@field done table

--- Returns a value as the new scripts should have it: its data is the old, and its code and constants are the new.
---@param value any
---@param in_its_place any The new `state` starts with this where the value is.
---@param merge Merge
---@return any
local function carry(value, in_its_place, merge)
    local twin = merge.twins[value]
    if type(value) ~= "table" or (twin and not merge.edits[twin]) then
        return twin or value
    end
    -- The new scripts may hold the twin in a local, so it is filled and not replaced.
    local result, model = twin or value, twin or in_its_place
    if merge.done[value] or rawequal(value, globals) then
        return result
    end
    merge.done[value] = true
    local first, metatable = {}, getmetatable(value)
    for key, member in next, type(model) == "table" and model or first do
        first[key] = member
    end
    local held = take_all(value, {})
    take_all(result, {})
    for key, member in next, held do
        rawset(result, carry(key, nil, merge), carry(member, first[key], merge))
    end
    for key, edit in next, merge.edits[model] or {} do
        if rawequal(held[key], edit.from) then
            rawset(result, key, edit.to)
        end
    end
    if metatable == nil or (type(metatable) == "table" and rawget(metatable, "__metatable") == nil) then
        -- A coroutine of the old scripts may still hold the old table.
        setmetatable(value, twin and { __index = twin, __newindex = twin } or nil)
        setmetatable(result, merge.twins[metatable] or metatable)
    end
    return result
end

---@param run_scripts fun(are_new: boolean)
---@param get_upvalue Upvalues
return function(run_scripts, get_upvalue)
    local old = take_names()
    -- A file that the old scripts read may be gone, and then nothing is known of how they started.
    local first_state = pcall(run_scripts, false) and rawget(globals, "state")
    take_names()
    run_scripts(true)
    local new_state = rawget(globals, "state")
    if type(new_state) ~= "table" then
        error("the new scripts have no global table `state`", 0)
    end
    local twins = { [old.globals.state] = new_state }
    pair_up(old, { globals = globals, modules = loaded }, twins, get_upvalue)
    carry(old.globals.state, new_state, { twins = twins, edits = find_edits(first_state, new_state, {}), done = {} })
end
