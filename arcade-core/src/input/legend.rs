//! What the screen calls the controls: their real bindings, on whichever device is in hand.

use super::chord::{Chord, Device};
use super::keymap::{Hotkey, Keymap, USES, Use};
use arcade_api::Buttons;
use arcade_api::abi::MAX_PLAYERS;
use std::rc::Rc;

/// Of several bindings it names the first, and of none, nothing.
#[derive(Clone, Default)]
pub struct Legend {
    pub(super) keymap: Rc<Keymap>,
    /// The last that anyone used.
    pub(super) device: Device,
    /// The last that each player used.
    pub(super) players: [Device; MAX_PLAYERS],
}

impl Legend {
    pub fn shows_a_gamepad(&self) -> bool {
        self.device == Device::Gamepad
    }

    pub fn of_the_keyboard(&self) -> Self {
        Self { device: Device::Keyboard, ..self.clone() }
    }

    /// For one player alone, or for whoever works the menu.
    pub fn buttons(&self, buttons: Buttons) -> Vec<String> {
        self.named(self.device, 0, buttons)
    }

    /// For one of several players.
    pub fn buttons_of(&self, player: usize, buttons: Buttons) -> Vec<String> {
        self.named(self.players[player], player, buttons)
    }

    pub fn hotkey(&self, hotkey: Hotkey) -> String {
        self.first(self.device, Use::Hotkey(hotkey)).unwrap_or_default()
    }

    /// What chooses from a list.
    pub fn confirm(&self) -> String {
        self.buttons(if self.shows_a_gamepad() { Buttons::A } else { Buttons::START }).concat()
    }

    /// What closes a dialog.
    pub fn back(&self) -> String {
        if self.shows_a_gamepad() { self.buttons(Buttons::B).concat() } else { self.hotkey(Hotkey::Pause) }
    }

    fn named(&self, device: Device, player: usize, buttons: Buttons) -> Vec<String> {
        let owner = if device == Device::Gamepad { 0 } else { player };
        let is_meant = |what: &Use| matches!(what, Use::Button(whose, button) if *whose == owner && buttons.has(*button));
        let bound =
            USES.iter().map(|(what, ..)| *what).filter(is_meant).filter_map(|what| self.first(device, what));
        let mouse = [(Buttons::CLICK, "Click"), (Buttons::RIGHT_CLICK, "Right click")];
        let mouse = mouse.into_iter().filter(|(button, _)| player == 0 && buttons.has(*button));
        bound.chain(mouse.map(|(_, name)| name.to_owned())).collect()
    }

    fn first(&self, device: Device, what: Use) -> Option<String> {
        self.keymap.chords(device, what).next().map(Chord::shown)
    }
}
