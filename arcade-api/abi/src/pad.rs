//! The input of one tick: a pad for each player, and the raw events.

use crate::base::Array;
use crate::event::Event;
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 4;
/// A pad keeps this many presses in order within one tick.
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

impl Pad {
    /// Returns whether any of `buttons` was down at some time in this tick, however briefly.
    #[inline]
    pub fn is_down(&self, buttons: Buttons) -> bool {
        (self.held | self.pressed).has(buttons)
    }

    /// Returns whether any of `buttons` went down in this tick.
    #[inline]
    pub fn was_pressed(&self, buttons: Buttons) -> bool {
        self.pressed.has(buttons)
    }

    /// Returns whether any of `buttons` came up in this tick.
    #[inline]
    pub fn was_released(&self, buttons: Buttons) -> bool {
        self.released.has(buttons)
    }

    /// Returns this tick's presses in order, one button each.
    pub fn presses(&self) -> impl Iterator<Item = Buttons> + use<> {
        self.presses.into_iter().take_while(|button| *button != Buttons::NONE)
    }

    /// Returns -1 for left, 1 for right, and otherwise 0.
    pub fn axis_x(&self) -> i32 {
        i32::from(self.is_down(Buttons::RIGHT)) - i32::from(self.is_down(Buttons::LEFT))
    }

    /// Returns -1 for up, 1 for down, and otherwise 0.
    pub fn axis_y(&self) -> i32 {
        i32::from(self.is_down(Buttons::DOWN)) - i32::from(self.is_down(Buttons::UP))
    }

    /// Pushes one button down, for bots and tests.
    pub fn press(&mut self, button: Buttons) {
        self.held = self.held | button;
        self.pressed = self.pressed | button;
        if let Some(free) = self.presses.iter_mut().find(|slot| **slot == Buttons::NONE) {
            *free = button;
        }
    }

    /// Lets go of those of `buttons` that are held, for bots and tests.
    pub fn release(&mut self, buttons: Buttons) {
        self.released = self.released | Buttons(self.held.0 & buttons.0);
        self.held = self.held.without(buttons);
    }
}

/// Everything that the players did since the last tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Input {
    /// The size of this struct.
    pub size: u32,
    /// This many ticks came before this one.
    pub tick: u64,
    /// A pad for each player. Most games need nothing else.
    pub pads: [Pad; MAX_PLAYERS],
    /// The events behind the pads, hotkeys aside. A network match has none, nor have a script's buttons.
    pub events: Array<Event>,
}
