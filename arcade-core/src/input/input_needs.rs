//! What a game has asked for beside its pads and the usual events.

use arcade_api::abi::{GameFlags, MouseMode};
use arcade_api::{Event, EventKind};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputNeeds {
    pub keys: bool,
    pub sticks: bool,
    pub captured_mouse: bool,
}

impl InputNeeds {
    pub fn new(flags: GameFlags, mouse: MouseMode) -> Self {
        Self {
            keys: flags.has(GameFlags::READS_KEYS | GameFlags::CLAIMS_KEYBOARD),
            sticks: flags.has(GameFlags::READS_STICKS),
            captured_mouse: mouse == MouseMode::CAPTURED,
        }
    }

    /// Returns whether the game is to get this event.
    pub(super) fn admit(self, event: &Event) -> bool {
        match event.kind {
            EventKind::KEY_HELD => self.keys,
            EventKind::AXIS_HELD => self.sticks,
            EventKind::MOUSE_DELTA => self.captured_mouse,
            EventKind::MOUSE_MOVE => !self.captured_mouse,
            _ => self.keys || !event.is_modifier_key(),
        }
    }
}
