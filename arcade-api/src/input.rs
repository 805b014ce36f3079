//! Reading pads, and filling them in.

use crate::abi::{Buttons, Event, MAX_PLAYERS, Pad};
use serde::{Deserialize, Serialize};

/// Everything that the players did since the last tick. It reads as player one's [`Pad`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// How many ticks came before this one.
    pub tick: u64,
    /// A pad for each player.
    pub pads: [Pad; MAX_PLAYERS],
    /// The events behind the pads, hotkeys aside. Empty when a script plays.
    pub events: Vec<Event>,
}

impl Input {
    /// Moves on to the next tick: what is held stays held, and the rest is forgotten.
    pub fn advance(&mut self) {
        self.tick += 1;
        self.events.clear();
        for pad in &mut self.pads {
            (pad.pressed, pad.released, pad.presses) = Default::default();
        }
    }
}

impl std::ops::Deref for Input {
    type Target = Pad;

    fn deref(&self) -> &Pad {
        &self.pads[0]
    }
}

impl Pad {
    /// Whether any of `buttons` was down at some time in this tick, however briefly.
    pub fn is_down(&self, buttons: Buttons) -> bool {
        (self.held | self.pressed).has(buttons)
    }

    /// Whether any of `buttons` went down in this tick.
    pub fn was_pressed(&self, buttons: Buttons) -> bool {
        self.pressed.has(buttons)
    }

    /// Whether any of `buttons` came up in this tick.
    pub fn was_released(&self, buttons: Buttons) -> bool {
        self.released.has(buttons)
    }

    /// This tick's presses in order, one button each.
    pub fn presses(&self) -> impl Iterator<Item = Buttons> + use<> {
        self.presses.into_iter().take_while(|button| *button != Buttons::NONE)
    }

    /// -1 for left, 1 for right, else 0.
    pub fn axis_x(&self) -> i32 {
        i32::from(self.is_down(Buttons::RIGHT)) - i32::from(self.is_down(Buttons::LEFT))
    }

    /// -1 for up, 1 for down, else 0.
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
