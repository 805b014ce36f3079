//! The input of one tick: a pad for each player, and the raw events.

use super::{Array, Event};
use abi_stable::StableAbi;
use serde::{Deserialize, Serialize};

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 4;
/// How many presses a pad keeps in order within one tick.
pub const MAX_PRESSES: usize = 4;

/// A set of a pad's buttons.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct Buttons(pub u16);

impl Buttons {
    /// No button.
    pub const NONE: Buttons = Buttons(0);
    /// Up.
    pub const UP: Buttons = Buttons(0x0001);
    /// Down.
    pub const DOWN: Buttons = Buttons(0x0002);
    /// Left.
    pub const LEFT: Buttons = Buttons(0x0004);
    /// Right.
    pub const RIGHT: Buttons = Buttons(0x0008);
    /// All four directions.
    pub const DIRECTIONS: Buttons = Buttons(0x000F);
    /// The main action.
    pub const A: Buttons = Buttons(0x0010);
    /// The second action.
    pub const B: Buttons = Buttons(0x0020);
    /// The third action.
    pub const X: Buttons = Buttons(0x0040);
    /// The fourth action.
    pub const Y: Buttons = Buttons(0x0080);
    /// The left shoulder.
    pub const L: Buttons = Buttons(0x0100);
    /// The right shoulder.
    pub const R: Buttons = Buttons(0x0200);
    /// Start.
    pub const START: Buttons = Buttons(0x0400);
    /// Select.
    pub const SELECT: Buttons = Buttons(0x0800);
    /// The left mouse button.
    pub const CLICK: Buttons = Buttons(0x1000);
    /// The right mouse button.
    pub const RIGHT_CLICK: Buttons = Buttons(0x2000);
}

flag_operators!(Buttons);

/// One player's controls in one tick. This record never grows: replays and peers exchange it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct Pad {
    /// The buttons that are down at the end of the tick.
    pub held: Buttons,
    /// The buttons that went down during the tick, even if they are up again.
    pub pressed: Buttons,
    /// The buttons that came up during the tick.
    pub released: Buttons,
    /// The first presses of the tick in order, one button each; the rest of the array is zero.
    pub presses: [Buttons; MAX_PRESSES],
    /// The mouse, in pixels from the left of the game's screen.
    pub pointer_x: i16,
    /// The mouse, in pixels from the top of the game's screen.
    pub pointer_y: i16,
}

/// Everything that the players did since the last tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Input {
    /// The size of this struct.
    pub size: u32,
    /// How many ticks came before this one.
    pub tick: u64,
    /// A pad for each player. Most games need nothing else.
    pub pads: [Pad; MAX_PLAYERS],
    /// The events behind the pads, hotkeys aside. Empty when a script plays.
    pub events: Array<Event>,
}
