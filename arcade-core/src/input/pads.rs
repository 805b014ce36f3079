//! Folds events into the input of the next tick.

use super::button_for;
use arcade_api::{Buttons, Event, EventFlags, EventKind, Input, Key};

/// How long a key counts as held where no release is reported: longer than the gap between a
/// keyboard's repeats, and short enough that a tap stays a tap.
const GUESSED_HOLD_SECONDS: f32 = 0.12;
/// A paste can bring thousands at once. The pads see them all, and the game the first.
const MAX_EVENTS: usize = 256;

struct HeldKey {
    key: Key,
    /// The ticks left until a release is made up, if none is expected.
    ticks_left: Option<u32>,
}

pub struct Pads {
    input: Input,
    held: Vec<HeldKey>,
    solo: bool,
    guessed_hold: u32,
}

impl Pads {
    pub fn new(players: u32, tick_rate: f32) -> Self {
        let guessed_hold = (GUESSED_HOLD_SECONDS * tick_rate).ceil() as u32;
        Self { input: Input::default(), held: Vec::new(), solo: players <= 1, guessed_hold }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Mouse positions must be in the game's pixels.
    pub fn feed(&mut self, event: Event) {
        let pad = &mut self.input.pads[0];
        if event.is_pointer() {
            let narrow = |at: i32| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            (pad.pointer_x, pad.pointer_y) = (narrow(event.x), narrow(event.y));
        }
        let mouse_button = [Buttons::CLICK, Buttons::RIGHT_CLICK].get(event.code as usize);
        match (event.kind, mouse_button) {
            (EventKind::KEY_DOWN, _) => self.key_down(event),
            (EventKind::KEY_UP, _) => return self.release(|held| held.key.0 == event.code),
            (EventKind::MOUSE_DOWN, Some(button)) => pad.press(*button),
            (EventKind::MOUSE_UP, Some(button)) => pad.release(*button),
            (EventKind::FOCUS, _) if event.code == 0 => self.release_all(),
            _ => {}
        }
        self.record(event);
    }

    /// Call after each tick.
    pub fn advance(&mut self) {
        self.input.advance();
        for held in &mut self.held {
            held.ticks_left = held.ticks_left.map(|left| left.saturating_sub(1));
        }
        self.release(|held| held.ticks_left == Some(0));
    }

    /// For when releases can no longer reach us.
    pub fn release_all(&mut self) {
        self.release(|_| true);
        self.input.pads[0].release(Buttons::CLICK | Buttons::RIGHT_CLICK);
    }

    /// Feeds a key that takes the place of its player's presses so far.
    pub fn feed_as_only_press(&mut self, event: Event) {
        if let Some((player, _)) =
            self.binding(Key(event.code)).filter(|_| !event.flags.has(EventFlags::REPEAT))
        {
            let pad = &mut self.input.pads[player];
            (pad.pressed, pad.presses) = Default::default();
        }
        self.feed(event);
    }

    fn binding(&self, key: Key) -> Option<(usize, Buttons)> {
        button_for(key).map(|(player, button)| (if self.solo { 0 } else { player }, button))
    }

    fn key_down(&mut self, event: Event) {
        let key = Key(event.code);
        let guessing = event.flags.has(EventFlags::NO_RELEASE);
        let binding = self.binding(key);
        if guessing
            && let Some((player, button)) = binding.filter(|(_, button)| button.has(Buttons::DIRECTIONS))
        {
            // Such a terminal repeats only the latest key, so the direction before it is over.
            let directions = self.held.iter().map(|held| held.key).filter(|other| {
                self.binding(*other).is_some_and(|(owner, way)| {
                    owner == player && way.has(Buttons::DIRECTIONS.without(button))
                })
            });
            let over: Vec<Key> = directions.collect();
            self.release(|held| over.contains(&held.key));
        }
        let was_held = self.held.iter().any(|held| held.key == key);
        self.held.retain(|held| held.key != key);
        self.held.push(HeldKey { key, ticks_left: guessing.then_some(self.guessed_hold) });
        // With no releases, a second tap looks like a repeat, and a tap must never be lost.
        if let Some((player, button)) = binding.filter(|_| guessing || !was_held) {
            self.input.pads[player].press(button);
        }
    }

    fn release(&mut self, chosen: impl Fn(&HeldKey) -> bool) {
        while let Some(index) = self.held.iter().position(&chosen) {
            let key = self.held.remove(index).key;
            self.record(Event::key(key, false, EventFlags::default()));
            if let Some((player, button)) = self.binding(key)
                && self.held.iter().all(|other| self.binding(other.key) != Some((player, button)))
            {
                self.input.pads[player].release(button);
            }
        }
    }

    fn record(&mut self, event: Event) {
        if self.input.events.len() < MAX_EVENTS {
            self.input.events.push(event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: EventFlags = EventFlags(0);

    fn feed(pads: &mut Pads, keys: &[(Key, bool, EventFlags)]) {
        keys.iter().for_each(|(key, down, flags)| pads.feed(Event::key(*key, *down, *flags)));
    }

    #[test]
    fn taps_shorter_than_a_tick_count_once_each_and_in_order() {
        let mut pads = Pads::new(1, 60.0);
        feed(
            &mut pads,
            &[
                (Key::UP, true, PLAIN),
                (Key::UP, false, PLAIN),
                (Key::LEFT, true, PLAIN),
                (Key::LEFT, false, PLAIN),
            ],
        );
        assert_eq!(pads.input().presses().collect::<Vec<_>>(), [Buttons::UP, Buttons::LEFT]);
        assert_eq!((pads.input().held, pads.input().axis_y()), (Buttons::NONE, -1));
        pads.advance();
        assert_eq!(pads.input().pads[0], Default::default());
    }

    #[test]
    fn a_held_key_is_one_press_however_often_it_repeats() {
        let mut pads = Pads::new(1, 60.0);
        feed(&mut pads, &[(Key::SPACE, true, PLAIN)]);
        (0..100).for_each(|_| pads.advance());
        feed(&mut pads, &[(Key::SPACE, true, EventFlags::REPEAT)]);
        assert_eq!((pads.input().held, pads.input().pressed), (Buttons::A, Buttons::NONE));
    }

    #[test]
    fn without_releases_a_key_is_held_briefly_and_a_new_direction_ends_the_old() {
        let mut pads = Pads::new(1, 60.0);
        let guessed = |key| (key, true, EventFlags::NO_RELEASE);
        feed(&mut pads, &[guessed(Key::LEFT), guessed(Key::SPACE), guessed(Key::RIGHT)]);
        (0..7).for_each(|_| pads.advance());
        assert_eq!(pads.input().held, Buttons::RIGHT | Buttons::A);
        pads.advance();
        assert_eq!((pads.input().held, pads.input().released), (Buttons::NONE, Buttons::RIGHT | Buttons::A));
    }

    #[test]
    fn losing_the_focus_releases_everything() {
        let mut pads = Pads::new(1, 60.0);
        feed(&mut pads, &[(Key::UP, true, PLAIN)]);
        pads.feed(Event::new(EventKind::MOUSE_DOWN, 0).at(5, 6));
        pads.feed(Event::new(EventKind::FOCUS, 0));
        assert_eq!((pads.input().held, pads.input().released), (Buttons::NONE, Buttons::UP | Buttons::CLICK));
    }

    #[test]
    fn wasd_is_player_two_unless_the_game_is_solo() {
        for (players, expected) in [(1, [Buttons::UP, Buttons::NONE]), (2, [Buttons::NONE, Buttons::UP])] {
            let mut pads = Pads::new(players, 60.0);
            feed(&mut pads, &[(Key::typing('W'), true, PLAIN)]);
            assert_eq!([pads.input().pads[0].held, pads.input().pads[1].held], expected);
        }
    }
}
