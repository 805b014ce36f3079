//! The input of one tick.

use crate::abi::{AXIS_MAX, Event, EventFlags, EventKind, GamepadAxis, Key, MAX_PLAYERS, Pad};
use serde::{Deserialize, Serialize};

/// A stick at its full tilt on a diagonal is this far along each axis.
const DIAGONAL: i32 = 23_170;

/// Everything that the players did since the last tick. It reads as player one's [`Pad`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// How many ticks came before this one.
    pub tick: u64,
    /// A pad for each player.
    pub pads: [Pad; MAX_PLAYERS],
    /// The events behind the pads, hotkeys aside. A network match has none, nor have a script's buttons.
    pub events: Vec<Event>,
}

impl Input {
    /// Moves on to the next tick: what is held stays held, and the rest is forgotten.
    pub fn advance(&mut self) {
        self.tick += 1;
        self.events.retain(Event::is_held_state);
        for pad in &mut self.pads {
            (pad.pressed, pad.released, pad.presses) = Default::default();
        }
    }

    /// Returns whether `key` was down at some time in this tick, however briefly. The game must declare
    /// [`GameInfo::reads_keys`](crate::GameInfo::reads_keys).
    pub fn is_key_down(&self, key: Key) -> bool {
        self.of_key(key).any(|event| [EventKind::KEY_HELD, EventKind::KEY_DOWN].contains(&event.kind))
    }

    /// Returns whether `key` went down in this tick. The keyboard's repeats do not count.
    pub fn was_key_pressed(&self, key: Key) -> bool {
        self.of_key(key)
            .any(|event| event.kind == EventKind::KEY_DOWN && !event.flags.has(EventFlags::REPEAT))
    }

    /// Returns how far the mouse has moved to the right and down, if the last tick has called
    /// [`Context::capture_mouse`](crate::Context::capture_mouse).
    pub fn mouse_delta(&self) -> (i32, i32) {
        let delta = self.events.iter().find(|event| event.kind == EventKind::MOUSE_DELTA);
        delta.map_or((0, 0), |event| (event.x, event.y))
    }

    /// Returns the tilt to the right and down of a player's left stick, each within ±[`AXIS_MAX`]. Players count from
    /// 0. While the stick rests, or without [`GameInfo::reads_sticks`](crate::GameInfo::reads_sticks), the pad's
    /// directions stand in for it.
    pub fn left_stick(&self, player: usize) -> (i32, i32) {
        self.axis(player, GamepadAxis::LEFT_STICK).unwrap_or_else(|| {
            let (x, y) = self.pads.get(player).map_or((0, 0), |pad| (pad.axis_x(), pad.axis_y()));
            let tilt = if x != 0 && y != 0 { DIAGONAL } else { AXIS_MAX };
            (x * tilt, y * tilt)
        })
    }

    /// Returns the tilt of a player's right stick, for which nothing stands in.
    pub fn right_stick(&self, player: usize) -> (i32, i32) {
        self.axis(player, GamepadAxis::RIGHT_STICK).unwrap_or_default()
    }

    /// Returns how far a player's left and right triggers are pulled, each from 0 to [`AXIS_MAX`].
    pub fn triggers(&self, player: usize) -> (i32, i32) {
        let pull = |axis| self.axis(player, axis).unwrap_or_default().0;
        (pull(GamepadAxis::LEFT_TRIGGER), pull(GamepadAxis::RIGHT_TRIGGER))
    }

    /// Pushes a key down until [`Input::release_key`], for bots and tests.
    pub fn press_key(&mut self, key: Key) {
        self.events.extend([EventKind::KEY_HELD, EventKind::KEY_DOWN].map(|kind| Event::new(kind, key.0)));
    }

    /// Lets go of a key, for bots and tests.
    pub fn release_key(&mut self, key: Key) {
        self.events.retain(|event| *event != Event::new(EventKind::KEY_HELD, key.0));
        self.events.push(Event::new(EventKind::KEY_UP, key.0));
    }

    /// Moves the captured mouse, for bots and tests.
    pub fn move_mouse(&mut self, x: i32, y: i32) {
        let (so_far, kind) = (self.mouse_delta(), EventKind::MOUSE_DELTA);
        self.events.retain(|event| event.kind != kind);
        self.events.push(Event::new(kind, 0).at(so_far.0.saturating_add(x), so_far.1.saturating_add(y)));
    }

    /// Puts a player's stick or trigger at a position, where it stays, for bots and tests.
    pub fn move_axis(&mut self, player: usize, axis: GamepadAxis, x: i32, y: i32) {
        let rest = held_axis(player, axis);
        self.events.retain(|event| event.at(0, 0) != rest);
        self.events.extend(((x, y) != (0, 0)).then(|| rest.at(x, y)));
    }

    fn of_key(&self, key: Key) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| event.code == key.0)
    }

    fn axis(&self, player: usize, axis: GamepadAxis) -> Option<(i32, i32)> {
        let held = self.events.iter().find(|event| event.at(0, 0) == held_axis(player, axis));
        held.map(|event| (event.x, event.y))
    }
}

fn held_axis(player: usize, axis: GamepadAxis) -> Event {
    Event { device: player as u32 + 1, ..Event::new(EventKind::AXIS_HELD, axis.0) }
}

impl std::ops::Deref for Input {
    type Target = Pad;

    fn deref(&self) -> &Pad {
        &self.pads[0]
    }
}
