//! Each check's name, its rule, and how to mend a plugin that breaks it.

pub struct Rule {
    pub name: &'static str,
    pub rule: &'static str,
    pub mend: &'static str,
}

pub const PATH: Rule = Rule {
    name: "path",
    rule: "A path leads to a plugin, a resource file, or a folder with some of those in it.",
    mend: "Name the library that `make` built, such as arcade_NAME.so or arcade_NAME.dll, or the game's assets folder.",
};

pub const TRUST: Rule = Rule {
    name: "trust",
    rule: "Where the system cannot confine a plugin, it is loaded only once you trust it.",
    mend: "If you wrote it, or trust whoever did, run that command once. It holds for later builds too.",
};

// Every plugin.

pub const LIBRARY: Rule = Rule {
    name: "library",
    rule: "A plugin is a whole shared library, which loads with what this machine has.",
    mend: "Build it again for this system, with -shared -fPIC or as a cdylib. With mingw, add -static. On \
           Linux, `ldd -r FILE` lists the libraries and symbols that it misses.",
};
pub const MODULE: Rule = Rule {
    name: "module",
    rule: "A portable game is a whole WebAssembly module, a Lua script, or a folder with a main.lua.",
    mend: "Build a module with `make wasm`. The manual's wasm.md says what one may use.",
};
pub const GAME_TABLE: Rule = Rule {
    name: "game-table",
    rule: "A module exports `getGame` and `arcade_allocate`, imports only the arcade's functions and WASI's, and \
           has a table of this major version.",
    mend: "Build it against the SDK or the header of this arcade, and link all else into it.",
};
pub const ENTRY_POINTS: Rule = Rule {
    name: "entry-points",
    rule: "A game exports `getGame` and `Play`, a lib `getLib`. `getGame` and `getLib` return a static table \
           that starts with its magic number.",
    mend: "In Rust, use `export_game!` or `export_lib!`. In C++, declare them extern \"C\". `Play` may be empty.",
};
pub const VERSION: Rule = Rule {
    name: "version",
    rule: "A plugin has the arcade's major ABI version. Any minor version works.",
    mend: "Build it against this arcade's SDK, with ABI_MAJOR and ABI_MINOR in the table's header.",
};
pub const LAYOUT: Rule = Rule {
    name: "layout",
    rule: "The contract's types are the same on both sides, but for fields added at the end.",
    mend: "Build it against an unchanged copy of arcade-api.",
};
pub const NULL_ENTRIES: Rule = Rule {
    name: "null-entries",
    rule: "Only `extension` may be null in a table. An entry beyond the header's `size` counts as null.",
    mend: "Fill the entry in, if only with an empty function, and set `size` to that of the whole table.",
};
pub const METADATA: Rule = Rule {
    name: "metadata",
    rule: "`info` returns a static struct that starts with its size. Ids are plain, each mode has its own, \
           texts are printable UTF-8, and numbers are in range.",
    mend: "Correct that field. All but `size` and `id` may be zero, which means the default.",
};
pub const EXTENSIONS: Rule = Rule {
    name: "extensions",
    rule: "`extension` gives a whole table for a name that the plugin knows, and null for any other. A lib with \
           the SOUND role has the sound extension.",
    mend: "Compare the whole name, by its length too. Fill in the table's `size` and every entry.",
};
pub const CONFINEMENT: Rule = Rule {
    name: "confinement",
    rule: "A game, and any library while it loads, is confined: it has no files but those that it was given, and no \
           terminal, sockets, processes or environment.",
    mend: "Use what each line names. `arcade trust --paths FILE` approves the paths that a game has declared.",
};

// Games.

pub const CREATE: Rule = Rule {
    name: "create",
    rule: "In each mode, and as the menu's demo, a game can be created, drawn before any tick, and destroyed.",
    mend: "Set up in `create` all that `draw` reads. If the game needs options or files on disk, give them with \
           --option and --assets.",
};
pub const RANDOM_INPUT: Rule = Rule {
    name: "random-input",
    rule: "Whatever the players do, `tick` and `draw` succeed within 2 s, and frames stay within the limits.",
    mend: "Look for what the keys or the mouse can push out of range, and for loops that may not end. The check \
           plays the same input every time.",
};
pub const RESOURCES: Rule = Rule {
    name: "resources",
    rule: "Every file that a game carries loads, and every sprite, state and sound that it names exists.",
    mend: "Correct the name or the file, and build the game again. For files that are not inside the library, \
           give their folder with --assets.",
};
pub const MOD_FILES: Rule = Rule {
    name: "mod-files",
    rule: "Each file of a mod replaces one of the game's, or is named by the game or by a file that it uses.",
    mend: "Give it the folder and the name of the file that it is to replace, in any format of that kind. A name \
           that only the game's code knows, late in a game, is not seen.",
};
pub const DETERMINISM: Rule = Rule {
    name: "determinism",
    rule: "The same seed and input give the same frames, sounds and score. Replays, rewind and network play are \
           built on this.",
    mend: "Take all chance from the seed, and count ticks in place of reading a clock. Depend on no address, \
           unset memory or order of a hash map.",
};
pub const DRAW_PURITY: Rule = Rule {
    name: "draw-purity",
    rule: "`draw` changes nothing: it is called any number of times between ticks, or never.",
    mend: "Move counters, animation and random numbers from `draw` into `tick`.",
};
pub const TWO_INSTANCES: Rule = Rule {
    name: "two-instances",
    rule: "Instances live side by side in one process, and none affects another.",
    mend: "Move globals and statics into the instance; `rand()` is one. A game that wraps foreign code with \
           globals sets the flag ONE_INSTANCE.",
};
pub const SAVE_LOAD: Rule = Rule {
    name: "save-load",
    rule: "`save` changes nothing and gives the same bytes for the same state. After `load`, a game goes on as the \
           saved one did.",
    mend: "Save every field that `tick` or `draw` reads, the random generator too. Save no pointer, padding or \
           hash map.",
};
pub const DAMAGED_STATE: Rule = Rule {
    name: "damaged-state",
    rule: "`load` refuses bytes that are damaged or of another version, and leaves the game as it was.",
    mend: "Check the length and a version number first. Read into a copy, and keep it only if all is well.",
};
pub const UNKNOWN_EVENTS: Rule = Rule {
    name: "unknown-events",
    rule: "A game skips an event whose kind it does not know, as a newer arcade will send some.",
    mend: "Look at an event's `kind` before its other fields, and do nothing by default.",
};
pub const PROFILE: Rule = Rule {
    name: "profile",
    rule: "After a load or a rewind, a game's profile is newer than its state, and the game does not take it back.",
    mend: "Write a value only when it changes, and base it on a read in the same tick, as `update_profile` does.",
};
pub const TICK_TIME: Rule = Rule {
    name: "tick-time",
    rule: "A tick and its frame fit in the time between two ticks. The core does the waiting.",
    mend: "Build with optimisation, never sleep, spread long work over several ticks, or declare a lower \
           `tick_rate`.",
};

// Graphics libs.

pub const OPEN: Rule = Rule {
    name: "open",
    rule: "Within 10 s, `open` succeeds and names a view that exists, or fails with a reason.",
    mend: "Where there is no display, return a failure in place of ending the process. Set `surface.view` to \
           CELLS, ASCII_CELLS, PIXELS or SCENE.",
};
pub const POLL: Rule = Rule {
    name: "poll",
    rule: "`poll` returns after `wait_ms` at the latest, also when nothing has happened.",
    mend: "Read without blocking, or give `wait_ms` to what waits. Having no events is a success.",
};
pub const VIEWS: Rule = Rule {
    name: "views",
    rule: "A lib shows frames in each view that it asks for, with and without UTF-8 in the locale.",
    mend: "Read `cells`, `pixels` or `scene`, whichever the view has; the others are null. Glyph 0 is the \
           right half of a wide character. A piece's image 0 is no image, and a target has no pixels.",
};
pub const EFFECTS: Rule = Rule {
    name: "effects",
    rule: "A lib that takes scenes says who applies their effects, and shows a frame with each of them.",
    mend: "To have the core do it, return EffectsBy::CORE from `effects_by` in Rust or ARCADE_EFFECTS_BY_CORE from \
           `effectsBy` in C++; in C, call `arcade_set_effects_by` in `open`. Say LIB if the lib applies all seven.",
};
pub const SHADERS: Rule = Rule {
    name: "shaders",
    rule: "A lib with the shaders extension compiles a game's shader and puts a picture through it.",
    mend: "In the pixel view, `apply` must change the pixels in place. The picture and the result both have \
           their top row first. Where no shader can run, fail in `start`.",
};
pub const ODD_SIZES: Rule = Rule {
    name: "odd-sizes",
    rule: "A frame may have any size, and another than the one before it.",
    mend: "Take `width` and `height` from each frame. Grow buffers to match, and scale or cut what does not fit.",
};
pub const UNKNOWN_COMMANDS: Rule = Rule {
    name: "unknown-commands",
    rule: "A lib skips what a newer arcade adds: flags that it does not know, and fields at the end of a \
           request, a frame, a cell or any part of a scene.",
    mend: "Accept a larger `size`, test flags one by one, and step through every array by `stride`.",
};
pub const CLOSE: Rule = Rule {
    name: "close",
    rule: "`close` gives back all that `open` took. A lib that declares NO_TERMINAL never takes the terminal.",
    mend: "Free each thing once, end the lib's threads, and put back the terminal's modes as `open` found them.",
};
pub const REOPEN: Rule = Rule {
    name: "reopen",
    rule: "After `close`, a lib opens and works again in the same process.",
    mend: "Keep what `open` sets up in the instance, or reset it in `close`.",
};
pub const SIGNALS: Rule = Rule {
    name: "signals",
    rule: "A lib installs no handler for a signal that ends or stops a process; those belong to the core.",
    mend: "With SDL, set the hint SDL_NO_SIGNAL_HANDLERS first. With ncurses, whose `initscr` and `newterm` take \
           SIGTERM, read the action with `sigaction` before that call and put it back after; so too for any other \
           toolkit.",
};
pub const WAKE: Rule = Rule {
    name: "wake",
    rule: "`wake`, from another thread, makes the `poll` in progress, or else the next one, return at once.",
    mend: "Wake through something that remembers, such as a pipe or a queue, or leave the extension out.",
};
pub const SOUND: Rule = Rule {
    name: "sound",
    rule: "Opened for SOUND, a lib leaves the terminal alone, takes any number of frames without waiting, and \
           counts those that are unplayed.",
    mend: "Look at `request.roles` in `open`. In `queue`, accept zero frames, and report what the device has left.",
};
pub const GAMEPADS: Rule = Rule {
    name: "gamepads",
    rule: "Opened for GAMEPADS, a lib leaves the terminal alone, and `read` gives gamepad events without \
           waiting, each gamepad's GAMEPAD_PLUG first.",
    mend: "Look at `request.roles` in `open`. In the first `read`, plug in the gamepads that are there already.",
};
