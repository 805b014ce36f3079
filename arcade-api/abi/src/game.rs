//! The table behind `getGame`.

use crate::access::GrantedPath;
use crate::base::{Array, Bytes, Header, Status, Str};
use crate::color::Color;
use crate::draw::Canvas;
use crate::pad::{Buttons, Input, MAX_PLAYERS};
use crate::platform::derive::StableAbi;
use crate::resource::ResourceTable;
use crate::sound::Cue;
use serde::{Deserialize, Serialize};

/// One way to play a game. Scores are kept for each mode.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Mode {
    /// The id is for `--mode` and the score table, and is spelled like a game's id.
    pub id: Str,
    /// The menu shows this name. Empty means the id.
    pub name: Str,
    /// This many people play. Zero means one.
    pub players: u32,
}

/// One line of the controls that the core shows before a game.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Control {
    /// The buttons; the core names the keys that they are bound to.
    pub buttons: Buttons,
    /// This says what the buttons do, in a word or two. With no buttons it names its own keys: `Ctrl: Fire`.
    pub action: Str,
}

/// These flags tell the core what a game needs.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct GameFlags(pub u32);

impl GameFlags {
    /// The game wraps foreign code with globals, so a process may hold only one instance at a time.
    pub const ONE_INSTANCE: GameFlags = GameFlags(1);
    /// The game plays a file that the user chooses, and may read files. Scores, saves and memory are kept
    /// apart for each. Without one, `create` may fail, except for a demo.
    pub const OPENS_CONTENT: GameFlags = GameFlags(2);
    /// The game keeps something from one run to the next, through the memory extension.
    pub const REMEMBERS: GameFlags = GameFlags(4);
    /// Equal states may be saved as different bytes, so runs are compared by their frames and scores.
    pub const LOOSE_STATE: GameFlags = GameFlags(8);
    /// The game opens with a title screen of its own, so no countdown comes before its first tick.
    pub const OWN_OPENING: GameFlags = GameFlags(16);
    /// The game plays over the network through the packets extension, in place of the core's rollback. It
    /// gets no rewind and no save states.
    pub const USES_NETWORK: GameFlags = GameFlags(32);
    /// The game's pad has A on the right, B at the bottom, X at the top and Y on the left. A gamepad's face
    /// buttons then give those in the same places, unless the user has bound them. From ABI 1.1.
    pub const A_ON_THE_RIGHT: GameFlags = GameFlags(64);
    /// The game gets Shift, Ctrl and Alt as keys, and `KEY_HELD` for each key that is down. From ABI 1.1.
    pub const READS_KEYS: GameFlags = GameFlags(128);
    /// As `READS_KEYS`, and the hotkeys' keys are the game's too. The player holds Esc for the pause menu. From
    /// ABI 1.1.
    pub const CLAIMS_KEYBOARD: GameFlags = GameFlags(256);
    /// The game gets `AXIS_HELD` for each stick and trigger that is not at rest, and none of those is a hotkey by
    /// itself. From ABI 1.1.
    pub const READS_STICKS: GameFlags = GameFlags(512);
    /// The game keeps lasting progress through the host's profile extension. From ABI 1.1.
    pub const HAS_PROFILE: GameFlags = GameFlags(1024);
    /// The game has no score, so none is kept, ranked or shown. From ABI 1.1.
    pub const NO_SCORE: GameFlags = GameFlags(2048);
    /// Play goes on at once after a pause, a swap, a load or a rewind. From ABI 1.1.
    pub const NO_COUNTDOWN: GameFlags = GameFlags(4096);
}

/// A game's description.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct GameInfo {
    /// The size of this struct.
    pub size: u32,
    /// The flags tell the core what the game needs.
    pub flags: GameFlags,
    /// The id is for the command line and the score table. It has 1 to 32 of `a-z`, `0-9`, `-` and `_`.
    pub id: Str,
    /// The menu shows this name. Empty means the id.
    pub name: Str,
    /// A sentence for the menu.
    pub description: Str,
    /// The game's own version, in any form.
    pub version: Str,
    /// The game's modes, the default first. An empty array means one, `classic`.
    pub modes: Array<Mode>,
    /// The controls that the core shows before a game.
    pub controls: Array<Control>,
    /// The width of its screen in pixels. Zero means `SCREEN_WIDTH`.
    pub width: u32,
    /// The height of its screen in pixels. Zero means `SCREEN_HEIGHT`.
    pub height: u32,
    /// The game has this many ticks a second, from 1 to 1000. Zero means 60.
    pub tick_rate: f32,
    /// The game's colour in the menu.
    pub color: Color,
}

/// One `--option KEY=VALUE`.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Setting {
    /// The text before the `=`.
    pub key: Str,
    /// The text after the `=`.
    pub value: Str,
}

/// These flags say why a game is created.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct SetupFlags(pub u32);

impl SetupFlags {
    /// The run is the menu's preview. No input will come, so the game should play itself.
    pub const DEMO: SetupFlags = SetupFlags(1);
    /// The options and the memory are from a replay file, which anyone may have written. Load no
    /// code and write no file on their word.
    pub const FOREIGN: SetupFlags = SetupFlags(2);
    /// With `USES_NETWORK`: each player has an instance of their own, with the same seed, mode and
    /// options. This one's player has the first pad; the other pads rest, and no events come.
    pub const CONNECTED: SetupFlags = SetupFlags(4);
}

flag_operators!(GameFlags, SetupFlags);

/// The setup says how a run begins. A game must be a pure function of it and of its inputs.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Setup {
    /// The size of this struct.
    pub size: u32,
    /// The flags say why the game is created.
    pub flags: SetupFlags,
    /// The seed is the only source of randomness.
    pub seed: u64,
    /// The id of one of the game's modes.
    pub mode: Str,
    /// The user's options.
    pub options: Array<Setting>,
    /// With `OPENS_CONTENT`: the absolute path of the file to play, or empty. Except on Windows, it need not
    /// be UTF-8.
    pub content: Bytes,
    /// With `OPENS_CONTENT`: the absolute path of the game's own folder among the user's data, for
    /// system files and the like. It may not exist yet. Every run shares it, so saves belong in `saves`.
    pub folder: Bytes,
    /// With `REMEMBERS`: what it last left to be kept for this content, or empty.
    pub memory: Bytes,
    /// If `CONNECTED`: which of the mode's players this instance is for. The host is 0.
    pub player: u32,
    /// With `OPENS_CONTENT` and `REMEMBERS`: the absolute path of a folder for saves that the game writes
    /// as files, or empty if none can be made. It is this run's own, and holds what was last kept for this content. The core
    /// keeps its files with the memory, also those that `destroy` writes.
    pub saves: Bytes,
    /// With `OPENS_CONTENT`: the further paths that the game has asked for through its `AccessExtension`, as far
    /// as the user has agreed. It may read them.
    pub paths: Array<GrantedPath>,
    /// If the run is a replay: the version of the game that recorded it, so that a game whose rules have
    /// changed can play it by the old ones. Otherwise it is empty.
    pub recorded_version: Str,
}

/// The outcome says whether a run goes on.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct Outcome(pub u32);

impl Outcome {
    /// The run goes on.
    pub const PLAYING: Outcome = Outcome(0);
    /// Game over. No more ticks come.
    pub const LOST: Outcome = Outcome(1);
    /// The player has won. No more ticks come.
    pub const WON: Outcome = Outcome(2);
    /// A match between players has ended with no winner. No more ticks come.
    pub const DRAWN: Outcome = Outcome(3);
    /// Player one has beaten the others. Add 1, 2 or 3 for another player. No more ticks come.
    pub const WON_BY_PLAYER: Outcome = Outcome(4);
    /// The player has chosen to leave, and goes straight back to the menu. No more ticks come. From ABI 1.1; an
    /// older arcade shows it as game over.
    pub const QUIT: Outcome = Outcome(16);

    /// Returns the outcome in which the player of this pad, from 0, has beaten the others.
    pub const fn won_by(pad: usize) -> Self {
        Self(Self::WON_BY_PLAYER.0 + pad as u32)
    }

    /// Returns the pad, from 0, of the player who has beaten the others.
    pub fn winner(self) -> Option<usize> {
        (0..MAX_PLAYERS).find(|pad| self == Self::won_by(*pad))
    }
}

/// A game says with this how it wants the mouse.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct MouseMode(pub u32);

impl MouseMode {
    /// The mouse is a pointer.
    pub const POINTER: MouseMode = MouseMode(0);
    /// The pointer is hidden and rests, and the game gets `MOUSE_DELTA`.
    pub const CAPTURED: MouseMode = MouseMode(1);
}

/// A game reports to the core through this. It starts at zero and keeps its values from tick to tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Progress {
    /// The size of this struct. Write no field beyond it.
    pub size: u32,
    /// The outcome says whether the run goes on.
    pub outcome: Outcome,
    /// The score so far; the core records it however the run ends.
    pub score: i64,
    /// The mouse is wanted like this until the next tick. Unlike the rest, this is zero again before each tick, so
    /// it follows the game's state through any load. It is from ABI 1.1, so check `size` first.
    pub mouse: MouseMode,
}

/// The core's services. It expires when the call that was given it returns.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Host {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to each entry.
    pub context: *mut (),
    /// Asks for sound. Never null.
    ///
    /// - Lifetime: everything is copied before it returns.
    /// - Failure: none; a sound that is missing is reported to the user once.
    pub cue: Option<unsafe extern "C" fn(context: *mut (), cues: Array<Cue>)>,
    /// The resource manager. Never null.
    pub resources: *const ResourceTable,
    /// Gives the table of the host's extension with this name, or null if it has none. It is from ABI 1.1,
    /// so check `size` first.
    ///
    /// - Lifetime: the table expires with this struct.
    pub extension: Option<unsafe extern "C" fn(context: *mut (), name: Str) -> *const ()>,
}

/// A game. The library exports `const GameTable *getGame(void)`, which returns a static table and
/// does nothing else, and `void Play(void)`, which the core never calls and which may be empty.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct GameTable {
    /// `GAME_MAGIC`, the version and the size of this table.
    pub header: Header,
    /// Describes the game. Required.
    ///
    /// - Order: at any time.
    /// - Lifetime: the result and all that it points to are static.
    pub info: Option<unsafe extern "C" fn() -> *const GameInfo>,
    /// Begins a run and stores its instance in `game`. Required.
    ///
    /// - Order: at any time; several instances may live side by side.
    /// - Ownership: the game owns the instance until `destroy`.
    /// - Failure: leave nothing to destroy. The player is shown the message.
    pub create:
        Option<unsafe extern "C" fn(setup: *const Setup, host: *const Host, game: *mut *mut ()) -> Status>,
    /// Moves the game on by one tick. Required. It reads no clock, file or global.
    ///
    /// - Order: after `create`, until the outcome is no longer `PLAYING`.
    /// - Lifetime: the arguments expire on return.
    /// - Failure: ends the run; the score so far is kept.
    pub tick: Option<
        unsafe extern "C" fn(
            game: *mut (),
            input: *const Input,
            host: *const Host,
            progress: *mut Progress,
        ) -> Status,
    >,
    /// Describes the current frame and changes nothing. Required.
    ///
    /// - Order: after `create`, any number of times between ticks, or never.
    /// - Lifetime: `canvas` expires on return.
    /// - Failure: as for `tick`.
    pub draw: Option<unsafe extern "C" fn(game: *mut (), canvas: *const Canvas) -> Status>,
    /// Frees the instance. Required.
    ///
    /// - Order: once, last. It may not come after another call has failed.
    pub destroy: Option<unsafe extern "C" fn(game: *mut ())>,
    /// Gives the table of a named extension, or null. May itself be null.
    ///
    /// - Order: at any time.
    /// - Lifetime: the result is static.
    pub extension: Option<unsafe extern "C" fn(name: Str) -> *const ()>,
}
