-- Makes the methods of a type say so when they are called with a dot.

---@param class table This is the metatable of its values, and holds the methods.
---@param example string This is how a value of it is usually called.
---@param unchecked table<string, boolean> These methods are called too often to be slowed down.
return function(class, example, unchecked)
    for name, method in pairs(class) do
        if type(method) == "function" and not unchecked[name] then
            class[name] = function(self, ...)
                if getmetatable(self) ~= class then
                    error(("call it with a colon, as in %s:%s()"):format(example, name), 0)
                end
                return method(self, ...)
            end
        end
    end
end
