//! Translates Shift, Ctrl and Alt, which the kitty keyboard protocol reports as keys of their own.

use arcade_api::keyboard::HeldModifiers;
use arcade_api::{Event, EventFlags};

/// These are the protocol's numbers for the left keys and the right ones. AltGr has another.
const KEYS: [(u32, EventFlags); 6] = [
    (57441, EventFlags::SHIFT),
    (57442, EventFlags::CONTROL),
    (57443, EventFlags::ALT),
    (57447, EventFlags::SHIFT),
    (57448, EventFlags::CONTROL),
    (57449, EventFlags::ALT),
];

#[derive(Default)]
pub struct KittyModifiers {
    is_down: [bool; KEYS.len()],
    reported: HeldModifiers,
}

impl KittyModifiers {
    /// Takes any key's report. A modifier's own flag is not trusted, since terminals differ in whether it is set yet.
    pub fn follow(
        &mut self,
        number: u32,
        is_down: bool,
        flags: EventFlags,
    ) -> impl Iterator<Item = Event> + use<> {
        let is_modifier = KEYS.iter().any(|(known, _)| *known == number);
        let mut now = EventFlags::default();
        for ((known, flag), held) in KEYS.into_iter().zip(&mut self.is_down) {
            *held = if known == number { is_down } else { *held && (is_modifier || flags.has(flag)) };
            now = now | flag.when(*held);
        }
        self.reported.follow(now)
    }
}
