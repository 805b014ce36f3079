//! Random input from every kind of device. The same seed gives the same input.

use crate::input::{InputNeeds, Keymap, Pads};
use crate::plugin::GameInfo;
use arcade_api::abi::{AXIS_MAX, MouseMode};
use arcade_api::{Buttons, Event, EventFlags, EventKind, GamepadAxis, Input, Key, Pad, Rng};

/// The keyboard has bindings for this many players. The others' pads are set directly.
const KEYBOARD_PLAYERS: usize = 2;
const PAD_BUTTONS: u32 = 12;

pub struct RandomPlayer {
    rng: Rng,
    keymap: Keymap,
    pads: Pads,
    players: u32,
    other_pads: Vec<Pad>,
    screen: (i32, i32),
    bound_keys: Vec<Key>,
    other_keys: Vec<Key>,
    held: Vec<Key>,
    /// The chance, out of 16, of one more action in a tick. It varies, to give quiet and busy spells.
    activity: u32,
}

impl RandomPlayer {
    pub fn new(game: &GameInfo, players: u32, seed: u64) -> Self {
        let keys =
            (Key::BACKSPACE.0..=Key::TAB.0).chain([Key::ENTER.0, 'é'.into()]).chain(32..=Key::DELETE.0);
        let keys = keys.chain(Key::UP.0..=Key::INSERT.0).filter(|code| !(65..=90).contains(code)).map(Key);
        let keymap = Keymap::default();
        let bound = |key: &Key| keymap.bind(Event::key(*key, true, EventFlags::default()));
        let mut pads = Pads::new(players, game.tick_rate);
        pads.needs = InputNeeds::new(game.flags, MouseMode::POINTER);
        let modifiers = [Key::SHIFT, Key::CONTROL, Key::ALT].into_iter().filter(|_| pads.needs.keys);
        let keys = keys.chain(modifiers).chain((1..=12).map(Key::function)).chain([Key::ESCAPE]);
        let (bound_keys, other_keys) = keys
            .filter(|key| bound(key).hotkey.is_none() || game.claims_keyboard())
            .partition(|key| bound(key).button.is_some());
        Self {
            rng: Rng::new(!seed),
            keymap,
            pads,
            players,
            other_pads: vec![Pad::default(); (players as usize).saturating_sub(KEYBOARD_PLAYERS)],
            screen: (game.width, game.height),
            bound_keys,
            other_keys,
            held: Vec::new(),
            activity: 8,
        }
    }

    /// Call after each tick, with how the game wants the mouse.
    pub fn follow(&mut self, mouse: MouseMode) {
        self.pads.needs.captured_mouse = mouse == MouseMode::CAPTURED;
    }

    pub fn next_tick(&mut self) -> Input {
        if self.rng.chance(1, 60) {
            self.activity = [0, 2, 4, 8, 13][self.rng.below(5) as usize];
        }
        while self.rng.chance(self.activity, 16) {
            self.act();
        }
        if self.pads.needs.sticks && self.rng.chance(self.activity, 16) {
            self.move_axis();
        }
        let mut input = self.pads.input().clone();
        self.pads.advance();
        for (pad, given) in self.other_pads.iter_mut().zip(&mut input.pads[KEYBOARD_PLAYERS..]) {
            *pad = Pad { held: pad.held, ..Pad::default() };
            match Buttons(1 << self.rng.below(PAD_BUTTONS)) {
                _ if !self.rng.chance(self.activity, 16) => {}
                button if pad.held.has(button) => pad.release(button),
                button => pad.press(button),
            }
            *given = *pad;
        }
        input
    }

    fn move_axis(&mut self) {
        let rng = &mut self.rng;
        let [x, y] =
            [0; 2].map(|_| [0, AXIS_MAX, -AXIS_MAX, rng.range(-AXIS_MAX..AXIS_MAX)][rng.below(4) as usize]);
        let (device, axis) = (1 + rng.below(self.players), GamepadAxis(rng.below(4)));
        let (x, y) = if axis.0 < GamepadAxis::LEFT_TRIGGER.0 { (x, y) } else { (x.abs(), 0) };
        self.pads.feed(self.keymap.bind(Event::gamepad_axis(device, axis, x, y)));
    }

    fn act(&mut self) {
        let Self { rng, held, screen: (width, height), .. } = self;
        // The mouse can be beside the picture, in a window's margin.
        let (x, y) = (rng.range(-32..*width + 32), rng.range(-32..*height + 32));
        let plain = EventFlags::default();
        let event = match rng.below(32) {
            0..20 if rng.below(5) < held.len() as u32 => {
                Event::key(held.swap_remove(rng.below(held.len() as u32) as usize), false, plain)
            }
            roll @ 0..20 => {
                let keys = if roll < if self.pads.needs.keys { 10 } else { 3 } {
                    &self.other_keys
                } else {
                    &self.bound_keys
                };
                let key = keys[rng.below(keys.len() as u32) as usize];
                let repeats = held.contains(&key);
                held.extend((!repeats).then_some(key));
                Event::key(key, true, EventFlags::REPEAT.when(repeats))
            }
            20..24 => Event::new(EventKind::MOUSE_MOVE, 0).at(x, y),
            24..26 => Event::new(EventKind::MOUSE_DOWN, rng.below(3)).at(x, y),
            26..28 => Event::new(EventKind::MOUSE_UP, rng.below(3)).at(x, y),
            28 => Event::new(
                EventKind::TEXT,
                ['a', 'Z', '7', ' ', 'é', '日', '🐍'][rng.below(7) as usize].into(),
            ),
            29 => Event::new(EventKind::WHEEL, 0).at(0, rng.range(-3..4)),
            30 => Event::new(EventKind::RESIZE, 0).at(rng.range(1..4000), rng.range(1..4000)),
            _ => {
                let has_focus = rng.chance(3, 4);
                held.retain(|_| has_focus);
                Event::new(EventKind::FOCUS, has_focus.into())
            }
        };
        self.pads.feed(self.keymap.bind(event));
    }
}
