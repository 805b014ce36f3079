//! Names the controls for the screen, by their real bindings on the device that was used last.

use super::action::{ACTIONS, Action, Hotkey};
use super::bound_event::BoundEvent;
use super::chord::{Chord, Device};
use super::keymap::Keymap;
use arcade_api::Buttons;
use arcade_api::abi::{GameFlags, MAX_PLAYERS};
use std::rc::Rc;

/// A control with several bindings is named by the first, and one with none has no name.
#[derive(Clone, Default)]
pub struct Legend {
    pub(super) keymap: Rc<Keymap>,
    /// The device that anyone used last.
    pub(super) device: Device,
    /// The device that each player used last.
    pub(super) players: [Device; MAX_PLAYERS],
    /// The buttons are those of a game whose pad has A on the right.
    pub(super) has_a_on_the_right: bool,
}

impl Legend {
    pub fn shows_gamepad(&self) -> bool {
        self.device == Device::Gamepad
    }

    pub fn for_keyboard(&self) -> Self {
        Self { device: Device::Keyboard, ..self.clone() }
    }

    /// Returns the legend for a game's own buttons.
    pub fn with_a_on_the_right(&self, has_a_on_the_right: bool) -> Self {
        Self { has_a_on_the_right, ..self.clone() }
    }

    /// Returns the event with the button that this legend promises for it.
    pub fn rebound(&self, bound: BoundEvent) -> BoundEvent {
        let trade = |(player, button)| (player, self.traded(bound.event.is_gamepad(), button));
        BoundEvent { button: bound.button.map(trade), ..bound }
    }

    fn traded(&self, is_gamepad: bool, button: Buttons) -> Buttons {
        if is_gamepad && self.has_a_on_the_right { self.keymap.face_buttons.traded(button) } else { button }
    }

    /// Names the buttons for a single player, or for whoever works the menu.
    pub fn buttons(&self, buttons: Buttons) -> Vec<String> {
        self.button_names(self.device, 0, buttons)
    }

    /// Names the buttons for one of several players.
    pub fn buttons_of(&self, player: usize, buttons: Buttons) -> Vec<String> {
        self.button_names(self.players[player], player, buttons)
    }

    pub fn hotkey(&self, hotkey: Hotkey) -> String {
        self.first_binding(self.device, Action::Hotkey(hotkey)).unwrap_or_default()
    }

    /// Names the hotkey as it is pressed while a game with these flags is played.
    pub fn hotkey_in_play(&self, hotkey: Hotkey, game: GameFlags) -> String {
        let chord = self.keymap.chords(self.device, Action::Hotkey(hotkey)).next();
        let name = self.hotkey(hotkey);
        if game.has(GameFlags::CLAIMS_KEYBOARD) && hotkey == Hotkey::Pause && !self.shows_gamepad() {
            format!("Hold {}", if name.is_empty() { "Esc" } else { &name })
        } else if game.has(GameFlags::READS_STICKS) && chord.is_some_and(Chord::is_bare_axis) {
            format!("Back+{name}")
        } else {
            name
        }
    }

    /// Names the control that chooses from a list. A modifier never does, and Enter is then the one.
    pub fn confirm(&self) -> String {
        let button = if self.shows_gamepad() { Buttons::A } else { Buttons::START };
        let first = self.keymap.chords(self.device, Action::Button(0, button)).next();
        if first.is_some_and(Chord::is_modifier_key) {
            "Enter".to_owned()
        } else {
            self.buttons(button).concat()
        }
    }

    /// Names the control that closes a dialog.
    pub fn back(&self) -> String {
        if self.shows_gamepad() { self.buttons(Buttons::B).concat() } else { self.hotkey(Hotkey::Pause) }
    }

    fn button_names(&self, device: Device, player: usize, buttons: Buttons) -> Vec<String> {
        let owner = if device == Device::Gamepad { 0 } else { player };
        let is_wanted = |action: &Action| matches!(action, Action::Button(bound_player, button) if *bound_player == owner && buttons.has(*button));
        let bound = ACTIONS
            .iter()
            .map(|(action, ..)| *action)
            .filter(is_wanted)
            .filter_map(|action| self.first_binding(device, action));
        let mouse = [(Buttons::CLICK, "Click"), (Buttons::RIGHT_CLICK, "Right click")];
        let mouse = mouse.into_iter().filter(|(button, _)| player == 0 && buttons.has(*button));
        bound.chain(mouse.map(|(_, name)| name.to_owned())).collect()
    }

    fn first_binding(&self, device: Device, action: Action) -> Option<String> {
        let action = match action {
            Action::Button(player, button) => {
                Action::Button(player, self.traded(device == Device::Gamepad, button))
            }
            Action::Hotkey(_) => action,
        };
        self.keymap.chords(device, action).next().map(Chord::display_name)
    }
}
