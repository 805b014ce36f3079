//! Tracks Shift, Ctrl and Alt as keys, and makes them up for a lib that only flags other keys with them.

use arcade_api::keyboard::MODIFIERS;
use arcade_api::{Event, EventFlags, EventKind};

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Up,
    /// The lib has reported the key itself.
    Down,
    /// The key with this code has come with its flag, and takes it along when it comes up.
    Implied(u32),
}

#[derive(Default)]
pub struct ModifierKeys([State; 3]);

impl ModifierKeys {
    /// Takes any event of the display, and returns the modifiers' presses and releases that it amounts to.
    pub fn follow(&mut self, event: Event) -> impl Iterator<Item = Event> + use<> {
        let is_down = event.kind == EventKind::KEY_DOWN;
        let is_key = is_down || event.kind == EventKind::KEY_UP;
        let changes: [_; 3] = std::array::from_fn(|index| {
            let ((flag, key), before) = (MODIFIERS[index], self.0[index]);
            let after = match before {
                _ if (event.kind, event.code) == (EventKind::FOCUS, 0) => State::Up,
                _ if !is_key || event.is_modifier_key() && event.code != key.0 => before,
                State::Up if is_down && event.flags.has(EventFlags::NO_RELEASE) => {
                    let is_pressed = event.code == key.0 || event.flags.has(flag);
                    return is_pressed.then(|| Event::key(key, true, flag | EventFlags::NO_RELEASE));
                }
                _ if event.code == key.0 && is_down => State::Down,
                _ if event.code == key.0 => State::Up,
                State::Down => before,
                _ if is_down && event.flags.has(flag) && !event.flags.has(EventFlags::NO_RELEASE) => {
                    State::Implied(event.code)
                }
                State::Implied(other) if !is_down && other != event.code && event.flags.has(flag) => before,
                _ => State::Up,
            };
            self.0[index] = after;
            let is_held = after != State::Up;
            (is_held != (before != State::Up)).then(|| Event::key(key, is_held, flag.when(is_held)))
        });
        changes.into_iter().flatten()
    }

    /// Returns a press for each that is down. Unlike other keys, these never repeat.
    pub fn held(&self) -> impl Iterator<Item = Event> + use<> {
        let held = MODIFIERS.into_iter().zip(self.0).filter(|(_, state)| *state == State::Down);
        held.map(|((flag, key), _)| Event::key(key, true, flag))
    }
}
