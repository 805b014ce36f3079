//! Turns the arcade's input into the interface's events.

use crate::bridge::{Action, Device, Event};
use crate::keys::code_of;
use arcade_api::abi::AXIS_MAX;
use arcade_api::{Buttons, EventKind, GamepadAxis, Input, Key};

/// Hardly any game reads a gamepad, so its buttons press these keys as well.
const KEYS_OF_BUTTONS: [(Buttons, Key); 6] = [
    (Buttons::UP, Key::UP),
    (Buttons::DOWN, Key::DOWN),
    (Buttons::LEFT, Key::LEFT),
    (Buttons::RIGHT, Key::RIGHT),
    (Buttons::A, Key::SPACE),
    (Buttons::Y, Key::ENTER),
];
/// Some games move only on a key's repeats. A held button repeats after so many ticks, and then at that interval.
const REPEAT_DELAY: u64 = 15;
const REPEAT_INTERVAL: u64 = 2;
pub const LEFT_MOUSE_BUTTON: i32 = 0;
const WHEEL_UP: i32 = 3;
const WHEEL_DOWN: i32 = 4;
/// A game that sleeps for long gets only the first so many events from that time.
const MAX_WAITING: usize = 1024;

/// The events that wait for a game's next step.
pub struct EventQueue {
    waiting: Vec<Event>,
    sends_releases: bool,
    pointer: [f64; 2],
    stick: [f64; 2],
    /// The buttons that hold a key down, each with the tick of its press.
    held: Vec<(Buttons, Key, u64)>,
}

impl EventQueue {
    pub fn new(sends_releases: bool) -> Self {
        Self { waiting: Vec::new(), sends_releases, pointer: [0.0; 2], stick: [0.0; 2], held: Vec::new() }
    }

    pub fn add(&mut self, input: &Input) {
        input.events.iter().for_each(|event| self.translate(*event));
        self.press_keys_for_buttons(input);
        self.click_for_a_script(input);
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.waiting)
    }

    fn translate(&mut self, event: arcade_api::Event) {
        let (code, place) = (event.code as i32, [event.x, event.y].map(f64::from));
        let mut gamepad = |action, code| self.push(Event::new(Device::GamepadButton, action, code));
        match event.kind {
            EventKind::GAMEPAD_DOWN => gamepad(Action::Pressed, code),
            EventKind::GAMEPAD_UP => gamepad(Action::Released, code),
            EventKind::GAMEPAD_PLUG => {
                let action = if code == 0 { Action::Disconnected } else { Action::Connected };
                self.push(Event::new(Device::Joystick, action, Event::NO_CODE));
            }
            EventKind::GAMEPAD_AXIS if GamepadAxis(event.code) == GamepadAxis::LEFT_STICK => {
                let tilt = place.map(|along| along / f64::from(AXIS_MAX));
                let event =
                    moved(Event::new(Device::Joystick, Action::Moved, Event::NO_CODE), &mut self.stick, tilt);
                self.push(event);
            }
            EventKind::KEY_DOWN => self.key(Key(event.code), Action::Pressed),
            EventKind::KEY_UP => self.key(Key(event.code), Action::Released),
            EventKind::MOUSE_MOVE => self.mouse(Action::Moved, Event::NO_CODE, place),
            EventKind::MOUSE_DOWN if code < WHEEL_UP => self.mouse(Action::Pressed, code, place),
            EventKind::MOUSE_UP if code < WHEEL_UP => self.mouse(Action::Released, code, place),
            EventKind::WHEEL if event.y != 0 => {
                self.mouse(Action::Pressed, if event.y < 0 { WHEEL_UP } else { WHEEL_DOWN }, self.pointer);
            }
            _ => {}
        }
    }

    /// A key that has pressed a button has reached the game as itself. It may mean something else there, as W does
    /// for a second player.
    fn press_keys_for_buttons(&mut self, input: &Input) {
        let is_from_keys = has(input, EventKind::KEY_DOWN) && !has(input, EventKind::GAMEPAD_DOWN);
        for button in input.presses().filter(|_| !is_from_keys) {
            if let Some(&(_, key)) = KEYS_OF_BUTTONS.iter().find(|(known, _)| *known == button) {
                self.held.retain(|(known, ..)| *known != button);
                self.held.push((button, key, input.tick));
                self.key(key, Action::Pressed);
            }
        }
        for (_, key, _) in Vec::from_iter(self.held.extract_if(.., |(button, ..)| !input.held.has(*button))) {
            self.key(key, Action::Released);
        }
        // As on a keyboard, only the last one repeats.
        if let Some(&(_, key, since)) = self.held.last()
            && (input.tick - since)
                .checked_sub(REPEAT_DELAY)
                .is_some_and(|ticks| ticks % REPEAT_INTERVAL == 0)
        {
            self.key(key, Action::Pressed);
        }
    }

    /// A script's clicks come as buttons, with no events behind them.
    fn click_for_a_script(&mut self, input: &Input) {
        let place = [input.pointer_x, input.pointer_y].map(f64::from);
        for (code, button) in (LEFT_MOUSE_BUTTON..).zip([Buttons::CLICK, Buttons::RIGHT_CLICK]) {
            if input.was_pressed(button) && !has(input, EventKind::MOUSE_DOWN) {
                self.mouse(Action::Pressed, code, place);
            }
            if input.was_released(button) && !has(input, EventKind::MOUSE_UP) {
                self.mouse(Action::Released, code, place);
            }
        }
    }

    fn key(&mut self, key: Key, action: Action) {
        if let Some(code) = code_of(key).filter(|_| self.sends_releases || action != Action::Released) {
            self.push(Event::new(Device::Keyboard, action, code));
        }
    }

    fn mouse(&mut self, action: Action, code: i32, place: [f64; 2]) {
        let event = moved(Event::new(Device::Mouse, action, code), &mut self.pointer, place);
        self.push(event);
    }

    fn push(&mut self, event: Event) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push(event);
        }
    }
}

/// Gives the event the position `now`, and the way there from the `last` one.
fn moved(event: Event, last: &mut [f64; 2], now: [f64; 2]) -> Event {
    let before = std::mem::replace(last, now);
    Event { relative: [now[0] - before[0], now[1] - before[1]], absolute: now, ..event }
}

fn has(input: &Input, kind: EventKind) -> bool {
    input.events.iter().any(|event| event.kind == kind)
}
