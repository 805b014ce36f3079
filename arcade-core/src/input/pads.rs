//! Folds events into the input of the next tick.

use super::bound_event::BoundEvent;
use super::guessed_hold::GuessedHold;
use super::input_needs::InputNeeds;
use arcade_api::{Buttons, Event, EventFlags, EventKind, Input};

/// A paste can bring thousands at once. The pads see them all, and the game gets this many.
const MAX_EVENTS: usize = 256;
/// A game is told of this many keys that are down, the latest first.
const MAX_HELD_KEYS: usize = 32;
/// The captured mouse moves at most this far in a tick, so that a game's sums do not overflow.
const MAX_MOUSE_DELTA: i32 = i16::MAX as i32;
/// These are in the order of the events' codes.
const MOUSE_BUTTONS: [Buttons; 2] = [Buttons::CLICK, Buttons::RIGHT_CLICK];

/// A key or a gamepad's button that is down.
struct HeldInput {
    /// The event that ends the hold.
    release: Event,
    button: Option<(usize, Buttons)>,
    /// This says when to make up a release, if none is expected.
    guess: Option<GuessedHold>,
}

pub struct Pads {
    pub needs: InputNeeds,
    input: Input,
    held: Vec<HeldInput>,
    /// This holds the last event of each axis that is not at rest.
    active_axes: Vec<Event>,
    /// The pointer was last seen here. Differences from it stand in where a lib cannot capture the mouse.
    pointer: Option<(i32, i32)>,
    solo: bool,
    tick_rate: f32,
}

impl Pads {
    pub fn new(players: u32, tick_rate: f32) -> Self {
        Self {
            needs: InputNeeds::default(),
            input: Input::default(),
            pointer: None,
            held: Vec::new(),
            active_axes: Vec::new(),
            solo: players <= 1,
            tick_rate,
        }
    }

    /// What is held comes first among the events, where the input log looks for it.
    pub fn input(&mut self) -> &Input {
        let Self { input: Input { events, .. }, needs, held, active_axes, solo, .. } = self;
        events.retain(|event| !event.is_held_state());
        let others = events.len();
        let keys = held.iter().rev().filter(|held| needs.keys && !held.release.is_gamepad());
        events
            .extend(keys.take(MAX_HELD_KEYS).map(|held| Event::new(EventKind::KEY_HELD, held.release.code)));
        // A game alone has every gamepad as player one's, and the one that is moved the furthest counts.
        let rank = |axis: &Event| (axis.x.abs() + axis.y.abs(), axis.device);
        let is_outdone = |axis: &Event| {
            active_axes.iter().any(|other| other.code == axis.code && rank(other) > rank(axis))
        };
        events.extend(active_axes.iter().filter(|axis| needs.sticks && !(*solo && is_outdone(axis))).map(
            |axis| Event { kind: EventKind::AXIS_HELD, device: if *solo { 1 } else { axis.device }, ..*axis },
        ));
        events.rotate_left(others);
        &self.input
    }

    /// Mouse positions must be in the game's pixels.
    pub fn feed(&mut self, bound: BoundEvent) {
        let event = self.follow_mouse(bound.event);
        let (pad, mouse_button) = (&mut self.input.pads[0], MOUSE_BUTTONS.get(event.code as usize));
        match (event.kind, mouse_button) {
            _ if bound.is_press() => return self.press(bound),
            _ if bound.is_release() => return self.release(|held| held.release == release_of(event)),
            (EventKind::GAMEPAD_AXIS, _) => return self.move_axis(event),
            (EventKind::MOUSE_DELTA, _) => return,
            (EventKind::MOUSE_DOWN, Some(button)) => pad.press(*button),
            (EventKind::MOUSE_UP, Some(button)) => pad.release(*button),
            (EventKind::FOCUS, _) if event.code == 0 => self.release_all(),
            _ => {}
        }
        self.record(event);
    }

    /// Call this after each tick.
    pub fn advance(&mut self) {
        self.input.advance();
        self.held.iter_mut().flat_map(|held| &mut held.guess).for_each(GuessedHold::advance);
        self.release(|held| held.guess.is_some_and(GuessedHold::is_over));
    }

    /// Call this when releases can no longer reach us.
    pub fn release_all(&mut self) {
        self.release(|_| true);
        let held = self.input.pads[0].held;
        self.report_mouse_releases(held);
        self.input.pads[0].release(Buttons::CLICK | Buttons::RIGHT_CLICK);
        self.active_axes.clone().into_iter().for_each(|axis| self.move_axis(axis.at(0, 0)));
        self.input.events.retain(|event| event.kind != EventKind::MOUSE_DELTA);
        self.pointer = None;
    }

    /// Call this when a pad passes between the host and a guest.
    pub fn release_player(&mut self, player: usize) {
        let device = player as u32 + 1;
        self.release(|held| held.release.device == device || held.button.is_some_and(|(of, _)| of == player));
        let axes = self.active_axes.clone().into_iter().filter(|axis| axis.device == device);
        axes.for_each(|axis| self.move_axis(axis.at(0, 0)));
        self.input.pads[player].release(Buttons::CLICK | Buttons::RIGHT_CLICK);
    }

    /// Call this after a jump in time, with the input of the tick before. A game that follows the events would
    /// otherwise wait for good for the releases of what was held then.
    pub fn release_held_in(&mut self, earlier: &Input) {
        // The releases go first, since the same keys may have been pressed again by now.
        let pending = self.input.events.len();
        for held in earlier.events.iter().filter(|event| event.is_held_state()) {
            let is_key = held.kind == EventKind::KEY_HELD;
            let kind = if is_key { EventKind::KEY_UP } else { EventKind::GAMEPAD_AXIS };
            self.record_once(Event { kind, ..held.at(0, 0) });
        }
        self.report_mouse_releases(earlier.pads[0].held);
        self.input.events.rotate_left(pending);
    }

    fn report_mouse_releases(&mut self, held: Buttons) {
        let (pad, is_asked) = (self.input.pads[0], self.needs.keys || self.needs.captured_mouse);
        for (code, _) in (0..).zip(MOUSE_BUTTONS).filter(|(_, button)| is_asked && held.has(*button)) {
            self.record_once(
                Event::new(EventKind::MOUSE_UP, code).at(pad.pointer_x.into(), pad.pointer_y.into()),
            );
        }
    }

    /// Moves the pointer or the captured mouse, and returns the event with the position that the game should see.
    fn follow_mouse(&mut self, event: Event) -> Event {
        let before = match event.kind {
            EventKind::MOUSE_MOVE => self.pointer.replace((event.x, event.y)),
            EventKind::MOUSE_DELTA => Some((0, 0)),
            _ => None,
        };
        // After these, the next position says nothing of how far the hand has moved.
        self.pointer.take_if(|_| [EventKind::MOUSE_DELTA, EventKind::RESIZE].contains(&event.kind));
        if let Some((x, y)) = before.filter(|from| self.needs.captured_mouse && *from != (event.x, event.y)) {
            let so_far = self.input.mouse_delta();
            let step = |from: i32, to: i32, sum: i32| {
                to.saturating_sub(from).clamp(-MAX_MOUSE_DELTA - sum, MAX_MOUSE_DELTA - sum)
            };
            self.input.move_mouse(step(x, event.x, so_far.0), step(y, event.y, so_far.1));
        }
        let pad = &mut self.input.pads[0];
        if event.is_pointer() && self.needs.captured_mouse {
            return event.at(pad.pointer_x.into(), pad.pointer_y.into());
        } else if event.is_pointer() {
            let narrow = |at: i32| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            (pad.pointer_x, pad.pointer_y) = (narrow(event.x), narrow(event.y));
        }
        event
    }

    /// Feeds a press that takes the place of its player's presses so far.
    pub fn feed_as_only_press(&mut self, bound: BoundEvent) {
        if let Some((player, _)) = self.binding(bound).filter(|_| !bound.is_repeat()) {
            let pad = &mut self.input.pads[player];
            (pad.pressed, pad.presses) = Default::default();
        }
        self.feed(bound);
    }

    fn binding(&self, bound: BoundEvent) -> Option<(usize, Buttons)> {
        bound.button.map(|(player, button)| (if self.solo { 0 } else { player }, button))
    }

    fn press(&mut self, bound: BoundEvent) {
        let (event, button, release) = (bound.event, self.binding(bound), release_of(bound.event));
        let lacks_release = event.flags.has(EventFlags::NO_RELEASE);
        if lacks_release
            && let Some((player, direction)) = button.filter(|(_, button)| button.has(Buttons::DIRECTIONS))
        {
            // Such a terminal repeats only the latest key, so the direction before it is over.
            let is_another_direction = |(owner, other): (usize, Buttons)| {
                owner == player && other.has(Buttons::DIRECTIONS.without(direction))
            };
            self.release(|held| !held.release.is_gamepad() && held.button.is_some_and(is_another_direction));
        }
        // With a modifier, the same key may now be another button.
        self.release(|held| held.release == release && held.button != button);
        let earlier = self.held.extract_if(.., |held| held.release == release).next();
        let was_held = earlier.is_some();
        let guess =
            lacks_release.then(|| GuessedHold::press(earlier.and_then(|held| held.guess), self.tick_rate));
        // A modifier comes along with the key that repeats, and takes the repeats from none.
        if let Some(latest) =
            guess.filter(|_| (button.is_some() || self.needs.keys) && !event.is_modifier_key())
        {
            let others = self.held.iter_mut().filter(|held| !held.release.is_modifier_key());
            others.flat_map(|held| &mut held.guess).for_each(|other| other.outlast(latest));
        }
        self.held.push(HeldInput { release, button, guess });
        // With no releases, a second tap looks like a repeat, and a tap must never be lost.
        if let Some((player, button)) = button.filter(|_| lacks_release || !was_held) {
            self.input.pads[player].press(button);
        }
        // The core makes the repeats of gamepads and modifiers for its own use, so the game does not get them.
        if !was_held || !event.is_gamepad() && !event.is_modifier_key() {
            self.record(Event { flags: event.flags.when(!event.is_gamepad()), ..event });
        }
    }

    fn release(&mut self, matches: impl Fn(&HeldInput) -> bool) {
        while let Some(index) = self.held.iter().position(&matches) {
            let HeldInput { release, button, .. } = self.held.remove(index);
            self.record(release);
            if let Some((player, button)) =
                button.filter(|_| self.held.iter().all(|other| other.button != button))
            {
                self.input.pads[player].release(button);
            }
        }
    }

    fn move_axis(&mut self, event: Event) {
        let rest = event.at(0, 0);
        self.active_axes.retain(|other| other.at(0, 0) != rest);
        self.active_axes.extend((event != rest).then_some(event));
        self.input.events.retain(|earlier| earlier.at(0, 0) != rest);
        self.record(event);
    }

    fn record_once(&mut self, event: Event) {
        if !self.input.events.contains(&event) {
            self.record(event);
        }
    }

    fn record(&mut self, event: Event) {
        if self.input.events.len() < MAX_EVENTS && self.needs.admit(&event) {
            self.input.events.push(event);
        }
    }
}

fn release_of(event: Event) -> Event {
    let kind = if event.is_gamepad() { EventKind::GAMEPAD_UP } else { EventKind::KEY_UP };
    Event { device: event.device, ..Event::new(kind, event.code) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Keymap;
    use arcade_api::{GamepadAxis, GamepadButton, Key};

    const PLAIN: EventFlags = EventFlags(0);

    fn bind(event: Event) -> BoundEvent {
        Keymap::default().bind(event)
    }

    fn feed(pads: &mut Pads, keys: &[(Key, bool, EventFlags)]) {
        keys.iter().for_each(|(key, down, flags)| pads.feed(bind(Event::key(*key, *down, *flags))));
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

    /// Each character is a tick: `<` and `>` send those arrows, `a` sends Space, and `.` nothing. The result has
    /// a `<` for each tick in which Left is down.
    fn left_when_sent(ticks: &str) -> String {
        let mut pads = Pads::new(1, 60.0);
        let tick = |sent| {
            let key = [('<', Key::LEFT), ('>', Key::RIGHT), ('a', Key::SPACE)]
                .into_iter()
                .find(|key| key.0 == sent);
            feed(&mut pads, key.map(|(_, key)| (key, true, EventFlags::NO_RELEASE)).as_slice());
            let shown = if pads.input().held.has(Buttons::LEFT) { '<' } else { '.' };
            pads.advance();
            shown
        };
        ticks.chars().chain(['.'; 60]).map(tick).collect::<String>().trim_end_matches('.').to_owned()
    }

    #[test]
    fn without_releases_a_repeating_direction_lasts_while_another_button_is_tapped_or_held() {
        let (held, tap) = ("<.".repeat(5), format!("a{}", ".".repeat(19)));
        assert_eq!(left_when_sent(&[&*held, &tap, &tap, &tap].concat()), "<".repeat(10 + 40 + 33));
        let fire_held = format!("a{}{}", ".".repeat(29), "a.".repeat(10));
        assert_eq!(left_when_sent(&(held.clone() + &fire_held)), "<".repeat(10 + 30 + 18 + 8));
        assert_eq!(left_when_sent(&format!("{held}a..>")), "<".repeat(13));
        assert_eq!(left_when_sent(&format!("{held}a..<.a")), "<".repeat(13 + 8), "a tap takes its place");
    }

    #[test]
    fn without_releases_another_button_lengthens_neither_a_tap_nor_a_hold_that_is_over() {
        assert_eq!(left_when_sent("<.a"), "<".repeat(8));
        assert_eq!(left_when_sent("<.<.<....a"), "<".repeat(4 + 8));
    }

    #[test]
    fn losing_the_focus_releases_everything() {
        let mut pads = Pads::new(1, 60.0);
        feed(&mut pads, &[(Key::UP, true, PLAIN)]);
        pads.feed(bind(Event::new(EventKind::MOUSE_DOWN, 0).at(5, 6)));
        pads.feed(bind(Event::new(EventKind::FOCUS, 0)));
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

    #[test]
    fn a_button_stays_held_while_a_key_or_a_gamepad_holds_it() {
        let mut pads = Pads::new(1, 60.0);
        pads.feed(bind(Event::gamepad_button(2, GamepadButton::LEFT, true)));
        feed(
            &mut pads,
            &[
                (Key::RIGHT, true, EventFlags::NO_RELEASE),
                (Key::LEFT, true, PLAIN),
                (Key::LEFT, false, PLAIN),
            ],
        );
        assert_eq!(pads.input().held, Buttons::LEFT | Buttons::RIGHT);
        pads.feed(bind(Event::gamepad_button(2, GamepadButton::LEFT, false)));
        assert_eq!(pads.input().held, Buttons::RIGHT);
    }

    #[test]
    fn a_game_gets_a_sticks_last_position_in_a_tick_and_sees_it_return_on_a_pause() {
        let (mut pads, at) = (Pads::new(1, 60.0), |x| Event::gamepad_axis(1, GamepadAxis::RIGHT_STICK, x, 0));
        (1..=500).for_each(|x| pads.feed(bind(at(x))));
        assert_eq!(pads.input().events, [at(500)]);
        pads.advance();
        pads.release_all();
        assert_eq!(pads.input().events, [at(0)]);
    }
}
