//! Translates SDL's keys and text into the arcade's, and reports the layout.

use crate::platform::{ALT_GR_HOLDS_CONTROL, PASTE_MODIFIER};
use arcade_api::keyboard::{HeldKeys, HeldModifiers, asks_to_paste, paste};
use arcade_api::{Event, EventFlags, EventKind, Key};
use sdl2::VideoSubsystem;
use sdl2::event::Event as Native;
use sdl2::keyboard::{Keycode, Mod, Scancode};

/// A US keyboard has these at the scancodes from `A` on. A space stands for a key that has no such place.
const POSITIONS: &str = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./";
const KEYMAP_CHANGED: u32 = sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED as u32;
/// Each key of the keypad has its character, and what it is while NumLock is off.
const KEYPAD: [(Scancode, char, Option<Key>); 11] = [
    (Scancode::Kp0, '0', Some(Key::INSERT)),
    (Scancode::Kp1, '1', Some(Key::END)),
    (Scancode::Kp2, '2', Some(Key::DOWN)),
    (Scancode::Kp3, '3', Some(Key::PAGE_DOWN)),
    (Scancode::Kp4, '4', Some(Key::LEFT)),
    (Scancode::Kp5, '5', None),
    (Scancode::Kp6, '6', Some(Key::RIGHT)),
    (Scancode::Kp7, '7', Some(Key::HOME)),
    (Scancode::Kp8, '8', Some(Key::UP)),
    (Scancode::Kp9, '9', Some(Key::PAGE_UP)),
    (Scancode::KpPeriod, '.', Some(Key::DELETE)),
];

#[derive(Default)]
pub struct Keyboard {
    held: HeldKeys,
    modifiers: HeldModifiers,
    has_reported_layout: bool,
    /// Ctrl was down with the last key. In a layout with no Latin letters, SDL gives text even so.
    was_shortcut: bool,
}

impl Keyboard {
    /// Takes any event of SDL.
    pub fn translate(&mut self, native: &Native, video: &VideoSubsystem, mut emit: impl FnMut(Event)) {
        let is_first = !std::mem::replace(&mut self.has_reported_layout, true);
        if is_first || matches!(native, Native::Unknown { type_: KEYMAP_CHANGED, .. }) {
            labels().for_each(&mut emit);
        }
        if let Native::KeyDown { keymod, .. } | Native::KeyUp { keymod, .. } = *native {
            self.modifiers.follow(flags(keymod)).for_each(&mut emit);
        }
        match *native {
            Native::KeyDown { scancode: Some(place), keycode: Some(code), keymod, repeat, .. } => {
                self.was_shortcut = flags(keymod).has(EventFlags::CONTROL) && !keymod.contains(Mod::RALTMOD);
                let Some(key) = key_of(place, code, keymod) else { return };
                let event =
                    self.held.press(place as u32, key, flags(keymod) | EventFlags::REPEAT.when(repeat));
                emit(event);
                let position = positions().find(|(known, _)| *known == place).map(|(_, position)| position);
                let control = EventFlags::CONTROL.when(keymod.intersects(PASTE_MODIFIER));
                if asks_to_paste(Event { flags: event.flags | control, ..event }, position) {
                    // It fails for a clipboard that holds no text.
                    paste(&video.clipboard().clipboard_text().unwrap_or_default()).for_each(emit);
                }
            }
            Native::KeyUp { scancode: Some(place), keymod, .. } => {
                self.was_shortcut = false;
                self.held.release(place as u32, flags(keymod)).into_iter().for_each(emit);
            }
            Native::TextInput { ref text, .. } if !self.was_shortcut => {
                text.chars().for_each(|typed| emit(Event::new(EventKind::TEXT, typed.into())));
            }
            _ => {}
        }
    }
}

fn positions() -> impl Iterator<Item = (Scancode, char)> {
    let all = (Scancode::A as i32..).zip(POSITIONS.chars()).filter(|(_, position)| *position != ' ');
    all.filter_map(|(number, position)| Some((Scancode::from_i32(number)?, position)))
}

fn labels() -> impl Iterator<Item = Event> {
    positions().filter_map(|(place, position)| {
        Some(Event::key_label(position, key_of(place, Keycode::from_scancode(place)?, Mod::NOMOD)?))
    })
}

fn flags(mut held: Mod) -> EventFlags {
    // Otherwise AltGr+C, which is a letter in Polish, would quit.
    if ALT_GR_HOLDS_CONTROL && held.contains(Mod::RALTMOD) {
        held.remove(Mod::LCTRLMOD);
    }
    EventFlags::SHIFT.when(held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD))
        | EventFlags::CONTROL.when(held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD))
        | EventFlags::ALT.when(held.intersects(Mod::LALTMOD))
}

fn key_of(place: Scancode, code: Keycode, held: Mod) -> Option<Key> {
    if let Some((_, digit, other)) = KEYPAD.iter().find(|(known, ..)| *known == place) {
        let types = held.contains(Mod::NUMMOD) && !flags(held).has(EventFlags::SHIFT);
        return if types { Some(Key::typing(*digit)) } else { *other };
    }
    let number = code.into_i32();
    Some(match code {
        Keycode::UP => Key::UP,
        Keycode::DOWN => Key::DOWN,
        Keycode::LEFT => Key::LEFT,
        Keycode::RIGHT => Key::RIGHT,
        Keycode::KP_ENTER => Key::ENTER,
        Keycode::KP_PLUS => Key::typing('+'),
        Keycode::KP_MINUS => Key::typing('-'),
        Keycode::KP_MULTIPLY => Key::typing('*'),
        Keycode::KP_DIVIDE => Key::typing('/'),
        Keycode::PAGEUP => Key::PAGE_UP,
        Keycode::PAGEDOWN => Key::PAGE_DOWN,
        Keycode::HOME => Key::HOME,
        Keycode::END => Key::END,
        Keycode::INSERT => Key::INSERT,
        _ if (Keycode::F1.into_i32()..=Keycode::F12.into_i32()).contains(&number) => {
            Key::function((number - Keycode::F1.into_i32() + 1) as u8)
        }
        // The rest that have a character, Enter and Escape among them, are that character.
        _ => Key::typing(char::from_u32(number as u32).filter(|character| *character != '\0')?),
    })
}
