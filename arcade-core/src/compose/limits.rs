//! How much one scene may hold. The builder stops at these limits, and a decoded scene is held to them again.

pub const MAX_COMMANDS: usize = 100_000;
pub const MAX_GRID_SIDE: usize = 1024;
pub const MAX_GRID_STATES: usize = u8::MAX as usize;
pub const MAX_WIDE_GRID_STATES: usize = u16::MAX as usize;
/// The maps and grids of a scene are searched no further. One that passes the meter needs less than half.
pub const MAX_SEARCHED_PLACES: u64 = 1 << 23;
pub const MAX_DATA_BYTES: usize = 64 << 20;
pub const MAX_EFFECT_RUNS: usize = 1024;
pub const MAX_SHADERS: usize = 16;
/// A scene holds at most this many pictures of off-screen targets, with this many pixels in all.
pub const MAX_PASSES: usize = 256;
pub const MAX_PASS_PIXELS: usize = 4096 * 4096;

/// The builder adds a command of its own for each target that is changed after it was drawn.
pub const MAX_LIST_COMMANDS: usize = MAX_COMMANDS + MAX_PASSES;
/// A shader and its stand-in take the place of one effect.
pub const MAX_LIST_EFFECTS: usize = MAX_COMMANDS * 2 * arcade_api::abi::MAX_EFFECTS;
/// A grid's state takes this many bytes of the data, beside its name.
pub const STATE_BYTES: usize = 8;
pub const MAX_LIST_STATES: usize = MAX_DATA_BYTES / STATE_BYTES;
