-- A game defines these for the arcade, which gives it the table `arcade` and no files or processes.
std = "lua54"
globals = { "start", "tick", "draw", "files_changed", "state" }
read_globals = { "arcade" }
not_globals = { "io", "os" }

-- This file only declares the functions, for editors.
files["arcade-api/lua/arcade.lua"] = { globals = { "arcade" }, unused = false }
