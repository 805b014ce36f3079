//! A guest's controls, which are a gamepad with the usual buttons and no hotkeys.

use super::bound_event::BoundEvent;
use super::gamepads::Gamepads;
use super::legend::Legend;
use arcade_api::{Event, GamepadButton};

pub struct GuestPad {
    pub player: usize,
    /// The guest's gamepad is alone in this, as device 0.
    state: Gamepads,
    /// The host's own bindings do not apply.
    legend: Legend,
}

impl GuestPad {
    pub fn new(player: usize, dead_zone: u32) -> Self {
        let mut state = Gamepads::default();
        state.dead_zone = dead_zone;
        state.plug(0, "");
        Self { player, state, legend: Legend::default() }
    }

    /// Takes a lib's event of any kind, and binds what it amounts to for a game.
    pub fn bind(&mut self, event: Event, has_a_on_the_right: bool) -> Vec<BoundEvent> {
        let events = self.state.translate(Event { device: 0, ..event });
        self.bind_all(events.into_iter(), has_a_on_the_right)
    }

    /// Returns the events that press all that the guest holds.
    pub fn held(&self, has_a_on_the_right: bool) -> Vec<BoundEvent> {
        let buttons = (0..u32::BITS).filter(|button| self.state.held(0) & 1 << button != 0);
        let presses = buttons.map(|button| Event::gamepad_button(0, GamepadButton(button), true));
        self.bind_all(self.state.moved_axes().chain(presses), has_a_on_the_right)
    }

    fn bind_all(&self, events: impl Iterator<Item = Event>, has_a_on_the_right: bool) -> Vec<BoundEvent> {
        let (legend, device) = (self.legend.with_a_on_the_right(has_a_on_the_right), self.player as u32 + 1);
        events.map(|event| legend.rebound(legend.keymap.bind_to_button(Event { device, ..event }))).collect()
    }
}
