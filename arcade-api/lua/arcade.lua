---@meta
-- The table `arcade`, for you and for the Lua language server. The arcade never runs this file.
--
-- A game defines the globals `tick()` and `draw()`, and may define `start()`, `files_changed(files)` and `state`.
-- Lengths are in pixels, and times in ticks. All that `draw` changes is undone when it returns.

---@alias arcade.ColorName
---| "night"
---| "ink"
---| "dusk"
---| "slate"
---| "silver"
---| "white"
---| "maroon"
---| "plum"
---| "red"
---| "violet"
---| "pink"
---| "brown"
---| "gold"
---| "orange"
---| "yellow"
---| "cream"
---| "pine"
---| "teal"
---| "green"
---| "lime"
---| "cyan"
---| "navy"
---| "blue"
---| "sky"

--- A colour is a name from the palette, "#rrggbb", "#rrggbbaa", 0xRRGGBB, or { red, green, blue, alpha } up to 255.
---@alias arcade.Color arcade.ColorName|string|integer|number[]

--- Several names with spaces between them mean any of those buttons.
---@alias arcade.Buttons
---| "left"
---| "right"
---| "up"
---| "down"
---| "directions"
---| "a"
---| "b"
---| "x"
---| "y"
---| "l"
---| "r"
---| "start"
---| "select"
---| "click"
---| "right_click"
---| string

---@alias arcade.Effect
---| "blur"
---| "fade"
---| "greyscale"
---| "palette_swap"
---| "pixelate"
---| "scanlines"
---| "crt"

---@class arcade.Mode
---@field id string
---@field name? string
---@field players? integer From 1 to 4. A mode for several can be played over the network as it is.

---@class arcade.Description
---@field id? string The default is the name of the file or the folder.
---@field name? string
---@field description? string This is a sentence for the menu.
---@field version? string The default is a hash of the scripts.
---@field modes? arcade.Mode[] The first is the default.
---@field controls? string[][] Each is like { "left right", "Move" }.
---@field width? integer The default is 640.
---@field height? integer The default is 384.
---@field tick_rate? number The default is 60 a second.
---@field color? arcade.Color This is the game's colour in the menu.
---@field profile? boolean It keeps lasting progress.
---@field no_score? boolean It has no score to keep or rank.
---@field own_opening? boolean It has a title screen, and wants no countdown before it.
---@field no_countdown? boolean Play goes on at once after a pause, a swap, a load or a rewind.
---@field reads_keys? boolean It asks which keys are down.
---@field claims_keyboard? boolean It gets the hotkeys' keys too. The player holds Esc for the pause menu.
---@field reads_sticks? boolean It asks how far the sticks and triggers are moved.

---@class arcade
---@field colors table<arcade.ColorName, integer> The cabinet's palette.
arcade = {}

-- The run

--- Describes the game. Call it once, before anything else of `arcade`, or not at all.
---@param description arcade.Description
function arcade.game(description) end

--- Returns the id of the mode that is being played.
---@return string
function arcade.mode() end

--- Returns how many people play in this mode.
---@return integer
function arcade.players() end

--- Returns whether this is the menu's preview, in which the game should play itself.
---@return boolean
function arcade.is_demo() end

--- Returns the number that `math.random` was seeded with.
---@return integer
function arcade.seed() end

--- Returns the value of the user's `--option KEY=VALUE`.
---@param key string
---@return string?
function arcade.option(key) end

--- Returns how many ticks have begun, so 1 during the first, which scripts and messages call tick 0.
---@return integer
function arcade.ticks() end

--- Reports the score so far. The arcade records it however the run ends.
---@param score number
function arcade.set_score(score) end

--- In draw: returns the best score on record in this mode.
---@return integer
function arcade.best_score() end

--- In tick: ends the run as lost.
function arcade.game_over() end

--- In tick: ends the run as won.
function arcade.win() end

--- In tick: ends a match between players, with no winner as a draw.
---@param winner? integer
function arcade.end_match(winner) end

--- In tick: ends the run and goes straight back to the menu.
function arcade.quit_to_menu() end

-- Input

--- Returns whether a button was down at some time in this tick, however briefly.
---@param buttons arcade.Buttons
---@param player? integer From 1, which is the default.
---@return boolean
function arcade.is_down(buttons, player) end

--- Returns whether a button went down in this tick.
---@param buttons arcade.Buttons
---@param player? integer From 1, which is the default.
---@return boolean
function arcade.was_pressed(buttons, player) end

--- Returns whether a button came up in this tick.
---@param buttons arcade.Buttons
---@param player? integer From 1, which is the default.
---@return boolean
function arcade.was_released(buttons, player) end

--- Returns this tick's first four presses, in their order.
---@param player? integer From 1, which is the default.
---@return string[]
function arcade.presses(player) end

--- Returns -1 for left, 1 for right, and otherwise 0.
---@param player? integer From 1, which is the default.
---@return integer
function arcade.axis_x(player) end

--- Returns -1 for up, 1 for down, and otherwise 0.
---@param player? integer From 1, which is the default.
---@return integer
function arcade.axis_y(player) end

--- Returns where the mouse is on the screen.
---@param player? integer From 1, which is the default.
---@return integer x
---@return integer y
function arcade.pointer(player) end

--- In tick, with `reads_keys`: returns whether a key is down. A network match has no keys.
---@param key string A character, "f1" to "f24", or a name such as "space", "enter", "shift" or "page_up".
---@return boolean
function arcade.is_key_down(key) end

--- In tick: returns whether a key went down. Repeats do not count.
---@param key string A character, "f1" to "f24", or a name such as "space", "enter", "shift" or "page_up".
---@return boolean
function arcade.was_key_pressed(key) end

--- In tick: returns the characters that were typed.
---@return string
function arcade.typed_text() end

--- In tick: returns how many notches the wheel has turned towards the player.
---@return integer
function arcade.wheel() end

--- In tick: hides the pointer until the next tick, which gets `mouse_delta` in its place.
function arcade.capture_mouse() end

--- In tick: returns how far the captured mouse has moved.
---@return integer x
---@return integer y
function arcade.mouse_delta() end

--- In tick, with `reads_sticks`: returns the tilt from -1 to 1. The pad's directions stand in for a stick at rest.
---@param player? integer From 1, which is the default.
---@return number x
---@return number y
function arcade.left_stick(player) end

--- In tick, with `reads_sticks`: returns the tilt from -1 to 1.
---@param player? integer From 1, which is the default.
---@return number x
---@return number y
function arcade.right_stick(player) end

--- In tick, with `reads_sticks`: returns how far each is pulled, from 0 to 1.
---@param player? integer From 1, which is the default.
---@return number left
---@return number right
function arcade.triggers(player) end

-- Sound, which does not work in draw

---@class arcade.SoundOptions
---@field volume? number This is a factor, up to 4.
---@field pitch? number 2 is an octave up.
---@field pan? number It goes from -1 on the left to 1 on the right.

--- Plays a sound once. "eat" is in assets/sounds or assets/music, and "arcade:coin" is from the shared set.
---@param name string
---@param options? arcade.SoundOptions
function arcade.play(name, options) end

--- Plays a sound until it is stopped. If it is looping already, only its options change.
---@param name string
---@param options? arcade.SoundOptions
function arcade.play_loop(name, options) end

--- Holds a sound where it is.
---@param name string
function arcade.pause(name) end

--- Lets a held sound go on.
---@param name string
function arcade.resume(name) end

--- Ends a sound.
---@param name string
function arcade.stop(name) end

-- Data, which does not work in draw

---@alias arcade.Kind
---| "json"
---| "sprite"
---| "image"
---| "sound"
---| "music"
---| "font"
---| "shader"
---| "tiled_map"
---| "palette"
---| "particle_effect"
---| "level"
---| string

--- Reads JSON by its path in assets, or a resource of some kind by its name. Null becomes nil.
---@param name string
---@param kind? arcade.Kind The default is "json".
---@return any
function arcade.load(name, kind) end

--- Reads any file just as it is, by its path in assets.
---@param path string
---@return string
function arcade.bytes(path) end

--- Returns the sorted files of a kind in a folder, as names such as "@maps/cave.tmx". The @ stands for assets.
---@param folder string
---@param kind? arcade.Kind The default is "json".
---@return string[]
function arcade.list(folder, kind) end

--- Adds a sprite, an image or a sound that the game has made. It lasts for this run, so add it as the game starts.
---@param path string
---@param data string
function arcade.add(path, data) end

--- Loads a resource in the background. With no batch it stays loaded.
---@param name string
---@param kind? arcade.Kind With none, the name is a whole path in assets.
---@param batch? string
function arcade.queue(name, kind, batch) end

--- Unloads what is in this batch and in no other.
---@param batch string
function arcade.release(batch) end

--- Starts to count what is queued.
---@param counter string
function arcade.start_counter(counter) end

--- Stops counting what is queued.
---@param counter string
function arcade.stop_counter(counter) end

--- Holds the next tick until all that a counter counts is loaded. Draw goes on.
---@param counter string
function arcade.wait_for(counter) end

--- Only in draw: returns how far a counter has got, from 0 to 1.
---@param counter string
---@return number
function arcade.load_progress(counter) end

--- With `profile`: returns a lasting value. No load or rewind takes one back, so read it in the tick that writes it.
---@param name string
---@param default? any
---@return any
function arcade.profile(name, default) end

--- In tick, with `profile`: keeps a boolean, a number, a string or a table of those. Nil removes the value.
---@param name string
---@param value any
function arcade.set_profile(name, value) end

-- Things to draw, which work only in draw

---@class arcade.SpriteOptions
---@field state? string
---@field cell? integer This counts from 0 in a sheet, which is a .spr file with a `grid`.
---@field time? integer Its animation has run for this long. The default is the time since the game began.
---@field tint? arcade.Color
---@field flip_x? boolean
---@field flip_y? boolean
---@field region? integer[] Only this part of it is drawn: { x, y, width, height }.
---@field width? number It is stretched to this width.
---@field height? number It is stretched to this height.

---@class arcade.TextOptions
---@field color? arcade.Color
---@field background? arcade.Color
---@field font? string
---@field align? "left"|"center"|"right"
---@field wrap? integer A line is broken where it would be wider than this.

---@class arcade.TileOptions
---@field states? string[] The tile n is the nth of these. With none, it is the cell n - 1 of a .spr file with a `grid`.
---@field tile_width? integer The default is 16.
---@field tile_height? integer The default is 16.
---@field tint? arcade.Color
---@field time? integer

--- Draws a sprite by its top left corner. "ball" is in assets/sprites, and "arcade:hero" is from the shared set.
---@param name string
---@param x number
---@param y number
---@param options? string|arcade.SpriteOptions A string is a state.
function arcade.sprite(name, x, y, options) end

--- Draws any value as text.
---@param text any
---@param x number
---@param y number
---@param options? arcade.Color|arcade.TextOptions
function arcade.text(text, x, y, options) end

--- Draws a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? arcade.Color The default is white.
---@param thickness? number With this, only an outline is drawn.
function arcade.rect(x, y, width, height, color, thickness) end

--- Draws a circle around a point.
---@param x number
---@param y number
---@param radius number
---@param color? arcade.Color The default is white.
---@param thickness? number With this, only an outline is drawn.
function arcade.circle(x, y, radius, color, thickness) end

--- Draws a line between two pixels, both included.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param color? arcade.Color The default is white.
---@param thickness? number
function arcade.line(x, y, to_x, to_y, color, thickness) end

--- Draws a picture that the game has made.
---@param x number
---@param y number
---@param width integer
---@param rgba string It has four bytes for each pixel, row by row.
function arcade.pixels(x, y, width, rgba) end

--- Draws a grid of tiles from one sprite, for far less than a sprite for each.
---@param name string
---@param x number
---@param y number
---@param columns integer
---@param tiles integer[] They go row by row, and 0 is empty.
---@param options? arcade.TileOptions
function arcade.tiles(name, x, y, columns, tiles, options) end

--- Draws an off-screen target, with what is on it so far.
---@param target integer
---@param x number
---@param y number
function arcade.draw_target(target, x, y) end

--- Replaces all that is inside the clip.
---@param color? arcade.Color
function arcade.clear(color) end

--- Says where the action is, for views that cannot show the whole screen.
---@param x number
---@param y number
function arcade.focus(x, y) end

-- The canvas. A setting holds for all that is drawn after it, until `pop` or the end of draw.

--- Keeps the settings, up to 32 deep.
function arcade.push() end

--- Puts the settings back as `push` kept them.
function arcade.pop() end

--- Moves the origin.
---@param x number
---@param y number
function arcade.offset(x, y) end

--- Draws larger or smaller about the origin. A negative factor flips.
---@param x number
---@param y? number
function arcade.scale(x, y) end

--- Turns clockwise about the origin.
---@param degrees number
function arcade.rotate(degrees) end

--- Multiplies colours and opacity.
---@param color arcade.Color
function arcade.tint(color) end

--- Shows nothing outside a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
function arcade.clip(x, y, width, height) end

--- Higher layers cover lower ones. The first is 0.
---@param layer integer
function arcade.layer(layer) end

--- Draws onto the HUD, which lies above the whole world and is left out of the menu's preview.
function arcade.hud() end

--- Makes a transparent off-screen target, which lasts for this frame.
---@param width integer
---@param height integer
---@return integer
function arcade.target(width, height) end

--- Draws onto a target, with no other setting.
---@param target integer
function arcade.on(target) end

--- Puts what is drawn through an effect, up to four in all.
---@param effect arcade.Effect
---@param amount? number|arcade.Color[][] A radius, a side or a share up to 1. A palette swap needs { from, to } pairs.
---@param color? arcade.Color A fade goes towards this.
function arcade.effect(effect, amount, color) end

--- Puts all that lies beneath, inside the clip, through an effect.
---@param effect arcade.Effect
---@param amount? number|arcade.Color[][] A radius, a side or a share up to 1. A palette swap needs { from, to } pairs.
---@param color? arcade.Color A fade goes towards this.
function arcade.filter(effect, amount, color) end

---@class arcade.ShaderOptions
---@field margin? number The picture reaches this far beyond what is drawn.
---@field stand_in? any[] This effect is used where the shader cannot run, as in { "blur", 2 }.

--- Puts what is drawn through a shader in assets/shaders. It counts as an effect.
---@param name string
---@param values? table<string, number|boolean|string|number[]> These set up to eight uniforms. A string is a colour.
---@param options? arcade.ShaderOptions
function arcade.shader(name, values, options) end

--- Puts all that lies beneath, inside the clip, through a shader.
---@param name string
---@param values? table<string, number|boolean|string|number[]> These set up to eight uniforms. A string is a colour.
---@param options? arcade.ShaderOptions
function arcade.filter_with(name, values, options) end

-- Colours and sizes

--- Returns a colour as { red, green, blue, alpha }, with another opacity if one is given.
---@param color arcade.Color
---@param alpha? number From 0 to 255.
---@return number[]
function arcade.alpha(color, alpha) end

--- Returns the size of the first frame of a sprite's state.
---@param name string
---@param state? string
---@return integer width
---@return integer height
function arcade.sprite_size(name, state) end

--- Returns the width of the widest line, and the height of all lines.
---@param text string
---@param font? string
---@return integer width
---@return integer height
function arcade.text_size(text, font) end

--- Breaks a text into lines of at most this width.
---@param text string
---@param width integer
---@param font? string
---@return string[]
function arcade.wrap(text, width, font) end

-- Bodies and cameras

---@class arcade.Box
---@field x number
---@field y number
---@field width number
---@field height number

--- These are the sides on which a body was stopped.
---@class arcade.Contacts
---@field left boolean
---@field right boolean
---@field top boolean
---@field bottom boolean

---@class arcade.Body: arcade.Box
---@field speed_x number
---@field speed_y number
local Body = {}

--- Returns a body at rest, from four numbers or from any box.
---@param x number|arcade.Box
---@param y? number
---@param width? number
---@param height? number
---@return arcade.Body
function arcade.body(x, y, width, height) end

--- Returns its middle.
---@return number x
---@return number y
function Body:center() end

--- Returns whether the two share some area. Touching is not enough.
---@param x number|arcade.Box
---@param y? number
---@param width? number
---@param height? number
---@return boolean
function Body:overlaps(x, y, width, height) end

--- Returns the tiles that it overlaps.
---@param tile_width number
---@param tile_height number
---@return integer first_column
---@return integer first_row
---@return integer last_column
---@return integer last_row
function Body:tile_range(tile_width, tile_height) end

--- Moves it by its speed, which becomes zero where a tile stops it. No speed takes it through a wall.
--- For a tile that stops it, `solidity` returns true, "solid" or "one_way".
---@param tile_width number
---@param tile_height number
---@param solidity fun(column: integer, row: integer): (boolean|string?)
---@return arcade.Contacts
function Body:move_and_slide(tile_width, tile_height, solidity) end

---@class arcade.Camera: arcade.Box
local Camera = {}

--- Returns a view onto a larger world. It has the screen's size by default.
---@param width? number
---@param height? number
---@return arcade.Camera
function arcade.camera(width, height) end

--- Puts a point in the middle at once.
---@param x number
---@param y number
---@return arcade.Camera
function Camera:center_on(x, y) end

--- Glides towards a point, unless that is near the middle. Call it in each tick.
---@param x number
---@param y number
---@return arcade.Camera
function Camera:follow(x, y) end

--- Moves back inside a rectangle, such as a map.
---@param x number|arcade.Box
---@param y? number
---@param width? number
---@param height? number
---@return arcade.Camera
function Camera:keep_within(x, y, width, height) end

--- In draw: makes the canvas's positions those of the world.
function Camera:view() end

--- Returns the point of the world that a pixel of the screen shows.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y) end

-- Maps from Tiled

--- `x` and `y` are the top left corner of the box around it.
---@class arcade.Object: arcade.Box
---@field id integer
---@field name string
---@field class string
---@field shape "rectangle"|"ellipse"|"point"|"polygon"|"polyline"|"tile"|"text"|"capsule"
---@field rotation number
---@field visible boolean
---@field tile integer This is the number of its tile in the map, or 0.
---@field text string
---@field points { x: number, y: number }[]
---@field properties table<string, any>

--- All the places that have the same tile share one of these.
---@class arcade.Tile
---@field number integer This is its number in the map.
---@field id integer This is its id in its tileset.
---@field tileset string
---@field class string
---@field properties table<string, any>
---@field shapes arcade.Object[] These are its collision shapes, from its top left corner and with no flips.
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean

---@class arcade.Layer
---@field name string
---@field path string
---@field class string
---@field kind "tiles"|"objects"|"image"|"group"
---@field visible boolean
---@field offset_x number
---@field offset_y number
---@field properties table<string, any>
local Layer = {}

--- Returns the tile at a place. Columns and rows count from 0, as in Tiled.
---@param column integer
---@param row integer
---@return arcade.Tile?
function Layer:tile(column, row) end

--- Returns the tile that holds a pixel of the map.
---@param x number
---@param y number
---@return arcade.Tile?
function Layer:tile_at(x, y) end

--- Puts the tile with this number at a place, or with 0 none.
---@param column integer
---@param row integer
---@param number integer
function Layer:set_tile(column, row, number) end

--- Returns its objects, or those of one class.
---@param class? string
---@return arcade.Object[]
function Layer:objects(class) end

---@class arcade.Map: arcade.Box
---@field name string
---@field class string
---@field columns integer
---@field rows integer
---@field tile_width integer
---@field tile_height integer
---@field layers arcade.Layer[]
---@field properties table<string, any>
local Map = {}

--- Reads a map in assets/maps, with none of the changes that were made to another copy. It does not work in draw.
---@param name string
---@return arcade.Map
function arcade.map(name) end

--- Returns the layer with this name, or with this path such as "Group/Name".
---@param name string
---@return arcade.Layer
function Map:layer(name) end

--- Returns the objects of all its layers, or those of one class.
---@param class? string
---@return arcade.Object[]
function Map:objects(class) end

--- Returns the first object with this name or id.
---@param name string|integer
---@return arcade.Object
function Map:object(name) end

--- The object is no longer drawn or listed.
---@param object arcade.Object
function Map:remove_object(object) end

--- Has a tile object show another tile.
---@param object arcade.Object
---@param number integer
function Map:set_object_tile(object, number) end

--- Returns the number in this map of the tile with an id in a tileset.
---@param tileset string
---@param id integer
---@return integer?
function Map:tile_number(tileset, id) end

--- Draws its visible layers, or one layer or group.
---@param layer? string
---@param time? integer Its animated tiles have run for this long.
function Map:draw(layer, time) end

--- Draws the background and the layers behind this one.
---@param layer string
---@param time? integer Its animated tiles have run for this long.
function Map:draw_below(layer, time) end

--- Draws the layers in front of this one.
---@param layer string
---@param time? integer Its animated tiles have run for this long.
function Map:draw_above(layer, time) end

-- Particles

---@class arcade.Particles
local Particles = {}

--- Returns an empty set of particles, to tick and to draw.
---@return arcade.Particles
function arcade.particles() end

--- Starts an effect from assets/particles, with its middle at a pixel.
---@param name string
---@param x number
---@param y number
---@param tint? arcade.Color
function Particles:spawn(name, x, y, tint) end

--- Moves everything on by one tick.
function Particles:tick() end

--- Draws them.
function Particles:draw() end

--- Returns how many are alive.
---@return integer
function Particles:count() end
