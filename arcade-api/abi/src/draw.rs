//! What a game queues to describe a frame.

use crate::base::{Array, Bytes, Str};
use crate::color::Color;
use crate::measure::MeasureTable;
use crate::platform::derive::StableAbi;
use crate::resource::Counter;
use crate::style::{Style, TargetId};

/// The width of a text cell in pixels.
pub const CELL_WIDTH: i32 = 8;
/// The height of a text cell in pixels.
pub const CELL_HEIGHT: i32 = 16;
/// The side of a tile in pixels: two cells wide, one high.
pub const TILE: i32 = 16;
/// The width of the standard screen in pixels: 80 cells or 40 tiles.
pub const SCREEN_WIDTH: i32 = 640;
/// The height of the standard screen in pixels: 24 cells or tiles.
pub const SCREEN_HEIGHT: i32 = 384;

/// The kind says what a command draws, and so which of its fields count.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct CommandKind(pub u32);

impl CommandKind {
    /// The sprite `name` in the state `text`, at `time`, multiplied by `color`.
    pub const SPRITE: CommandKind = CommandKind(1);
    /// One line of `text` in `color` (white by default) on `background`, in the font `name` or with
    /// none in the arcade's own.
    pub const TEXT: CommandKind = CommandKind(2);
    /// A rectangle of `width` by `height` pixels in `color` (white by default): filled, or with a
    /// `thickness` only that much inside its edge.
    pub const RECT: CommandKind = CommandKind(3);
    /// A grid `width` tiles wide, with a byte of `data` for each tile: 0 is empty, and n is the
    /// sprite `name` in the nth of `states`, at `time`, multiplied by `color`.
    pub const TILES: CommandKind = CommandKind(4);
    /// A picture `width` pixels wide, with four bytes of `data` (RGBA) for each pixel, multiplied by
    /// `color`.
    pub const PIXELS: CommandKind = CommandKind(5);
    /// Draws nothing: says that the action is at `x`, `y`, for views that cannot show everything.
    pub const FOCUS: CommandKind = CommandKind(6);
    /// A line in `color` from the pixel `x`, `y` to the one that is `width` further right and `height`
    /// further down, both included. Its `thickness` is 1 by default.
    pub const LINE: CommandKind = CommandKind(7);
    /// The ellipse that fits a `RECT` with the same fields.
    pub const ELLIPSE: CommandKind = CommandKind(8);
    /// The off-screen target `source`, with what has been queued onto it so far, multiplied by `color`.
    pub const TARGET: CommandKind = CommandKind(9);
    /// Replaces all that is inside the clip with `color`. With no colour, an off-screen target becomes
    /// transparent and the screen its own dark blue.
    pub const CLEAR: CommandKind = CommandKind(10);
    /// Puts all that lies beneath it, inside the clip, through the style's effects.
    pub const FILTER: CommandKind = CommandKind(11);
    /// The `region` of a `SPRITE` with the same fields, stretched to `width` by `height` pixels unless both are
    /// zero. From ABI 1.1.
    pub const SPRITE_REGION: CommandKind = CommandKind(12);
    /// The Tiled map `name`, with its origin at `x`, `y`: its visible layers, or the layer or group `text`. It is
    /// shown at `time`, multiplied by `color`, and `data` holds the game's `MapChange`s. From ABI 1.1.
    pub const TILE_MAP: CommandKind = CommandKind(13);
    /// As `TILES`, with tiles that are `region[2]` by `region[3]` pixels apart, or with zeroes 16. With no
    /// `states`, n is the cell n - 1 of a sheet. From ABI 1.1.
    pub const TILE_GRID: CommandKind = CommandKind(14);
}

/// These flags change how a command is drawn.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct DrawFlags(pub u32);

impl DrawFlags {
    /// The command is part of the HUD, which lies above the whole world and is left out of the menu's
    /// preview.
    pub const HUD: DrawFlags = DrawFlags(1);
    /// `x` is the middle of the text, not its left edge.
    pub const CENTER: DrawFlags = DrawFlags(2);
    /// `x` is the right edge of the text.
    pub const RIGHT: DrawFlags = DrawFlags(4);
    /// The animation follows `time`, not the ticks since the game began.
    pub const OWN_TIME: DrawFlags = DrawFlags(8);
    /// A map draws its background and the layers behind the one that is named, in place of that one.
    pub const BELOW: DrawFlags = DrawFlags(16);
    /// A map draws the layers in front of the one that is named, in place of that one.
    pub const ABOVE: DrawFlags = DrawFlags(32);
    /// Each tile of a `TILE_GRID` is a `uint16_t` in the machine's own order, in place of a byte.
    pub const WIDE_TILES: DrawFlags = DrawFlags(64);
    /// Where a text in the built-in font says `PLAYER 1` or `P1`, and so on, the core shows up to 8 cells of that
    /// player's name if it knows one. The text keeps its middle, and replays are not affected. From ABI 1.1.
    pub const PLAYER_NAMES: DrawFlags = DrawFlags(128);
}

flag_operators!(DrawFlags);

/// One thing to draw. Positions are the top left corner, in pixels of the game's screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Command {
    /// The kind says what to draw.
    pub kind: CommandKind,
    /// The flags say how to draw it.
    pub flags: DrawFlags,
    /// Higher layers cover lower ones; within a layer, later commands cover earlier ones.
    pub layer: i32,
    /// With `OWN_TIME`, the animation has run for this many ticks.
    pub time: u32,
    /// The distance from the left edge.
    pub x: f32,
    /// The distance from the top edge.
    pub y: f32,
    /// Its meaning depends on the kind.
    pub width: f32,
    /// Its meaning depends on the kind.
    pub height: f32,
    /// Its meaning depends on the kind.
    pub color: Color,
    /// Its meaning depends on the kind.
    pub background: Color,
    /// A sprite or a font: `ball.spr` is the game's own, `arcade:ball.spr` is from the shared set.
    pub name: Str,
    /// Text, or the name of a sprite's state (empty for its first).
    pub text: Str,
    /// The states that a grid's bytes stand for.
    pub states: Array<Str>,
    /// A grid's tiles or a picture's pixels, row by row from the top.
    pub data: Bytes,
    /// A line or an outline is this many pixels thick.
    pub thickness: f32,
    /// Its meaning depends on the kind.
    pub source: TargetId,
    /// The style says where and how to draw it. Null means plainly, onto the screen.
    pub style: *const Style,
    /// A part of a picture: x, y, width and height in pixels. With no width and no height, it is all of it.
    pub region: [u16; 4],
}

/// A game draws on a canvas, which expires when `draw` returns.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Canvas {
    /// The size of this struct.
    pub size: u32,
    /// The best score on record in this mode, before this run. Only `draw` sees it, so that it
    /// cannot change the course of a game.
    pub best_score: i64,
    /// Pass this to each entry.
    pub context: *mut (),
    /// Adds commands to the frame. Never null.
    ///
    /// - Order: any number of times during `draw`.
    /// - Lifetime: everything is copied before it returns.
    /// - Failure: a position that is not a number, a target that is stale or drawn into itself, or a
    ///   frame past the core's limits, fails the game once `draw` returns.
    pub queue: Option<unsafe extern "C" fn(context: *mut (), commands: Array<Command>)>,
    /// Makes a transparent off-screen target of so many pixels. Never null.
    ///
    /// - Order: any number of times during `draw`.
    /// - Lifetime: the target is stale once `draw` returns.
    /// - Ownership: the core owns the memory and uses it again; free nothing.
    /// - Failure: a size past the core's limits fails the game once `draw` returns.
    pub make_target: Option<unsafe extern "C" fn(context: *mut (), width: i32, height: i32) -> TargetId>,
    /// The load counters that the game has started. Like the best score, only `draw` sees them.
    pub counters: Array<Counter>,
    /// Measures sprites and text. It is from ABI 1.1, so check `size` first.
    pub measure: *const MeasureTable,
}
