//! Names the keys of the keyboard layout in use, and types with its dead keys. Only Carbon has the layouts.

use arcade_api::{Event, Key};
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::NSEventModifierFlags;
use objc2_foundation::{NSData, NSString};
use std::ffi::c_ulong;

/// A US keyboard has these at the key codes from 0 on. A space stands for a key that has no such place.
const POSITIONS: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";
/// These are the codes of F1 to F12.
const FUNCTION_KEYS: [u16; 12] = [0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f];
/// Each modifier has its bit in what `UCKeyTranslate` takes.
const MODIFIERS: [(NSEventModifierFlags, u32); 3] =
    [(NSEventModifierFlags::Shift, 2), (NSEventModifierFlags::CapsLock, 4), (NSEventModifierFlags::Option, 8)];
const KEY_DOWN: u16 = 0;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static NSString;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *mut AnyObject;
    fn TISGetInputSourceProperty(source: &AnyObject, key: &NSString) -> *mut NSData;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: &mut u32,
        room: c_ulong,
        length: &mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

#[derive(Default)]
pub struct Layout {
    table: Option<Retained<NSData>>,
    /// This holds an accent that waits for its letter.
    dead_key_state: u32,
}

impl Layout {
    /// Reads the layout in use, and returns whether it has changed.
    pub fn refresh(&mut self) -> bool {
        // SAFETY: Core Foundation's objects are Objective-C's too. The source is ours, and the table is borrowed.
        let table = unsafe {
            Retained::from_raw(TISCopyCurrentKeyboardLayoutInputSource()).and_then(|source| {
                Retained::retain(TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData))
            })
        };
        let has_changed = table != self.table;
        if has_changed {
            *self = Self { table, dead_key_state: 0 };
        }
        has_changed
    }

    pub fn key(&self, code: u16) -> Option<Key> {
        named_key(code).or_else(|| {
            let character = self.translate(code, 0, NO_DEAD_KEYS, &mut 0).chars().next();
            character.filter(|character| !character.is_control()).map(Key::typing)
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = Event> {
        (0..POSITIONS.len() as u16).filter_map(|code| Some(Event::key_label(position(code)?, self.key(code)?)))
    }

    /// Returns the text of a press, which is empty for a dead key.
    pub fn type_key(&mut self, code: u16, held: NSEventModifierFlags) -> String {
        let bits = MODIFIERS.iter().filter(|(modifier, _)| held.contains(*modifier)).map(|(_, bit)| bit).sum();
        let mut state = self.dead_key_state;
        let text = self.translate(code, bits, 0, &mut state);
        self.dead_key_state = state;
        text
    }

    fn translate(&self, code: u16, modifiers: u32, options: u32, state: &mut u32) -> String {
        let Some(table) = &self.table else { return String::new() };
        let (mut text, mut length) = ([0; 8], 0);
        // SAFETY: the table is a layout that nothing changes, and the text has the room that is given.
        unsafe {
            let (table, kind, room) = (table.as_bytes_unchecked().as_ptr(), LMGetKbdType().into(), text.len() as _);
            UCKeyTranslate(table, code, KEY_DOWN, modifiers, kind, options, state, room, &mut length, text.as_mut_ptr());
        }
        String::from_utf16_lossy(text.get(..length as usize).unwrap_or_default())
    }
}

/// Returns what a US keyboard has at the key's place.
pub fn position(code: u16) -> Option<char> {
    POSITIONS.chars().nth(code.into()).filter(|position| *position != ' ')
}

fn named_key(code: u16) -> Option<Key> {
    Some(match code {
        0x24 | 0x4c => Key::ENTER,
        0x30 => Key::TAB,
        0x33 => Key::BACKSPACE,
        0x35 => Key::ESCAPE,
        0x72 => Key::INSERT,
        0x73 => Key::HOME,
        0x74 => Key::PAGE_UP,
        0x75 => Key::DELETE,
        0x77 => Key::END,
        0x79 => Key::PAGE_DOWN,
        0x7b => Key::LEFT,
        0x7c => Key::RIGHT,
        0x7d => Key::DOWN,
        0x7e => Key::UP,
        _ => Key::function(FUNCTION_KEYS.iter().position(|known| *known == code)? as u8 + 1),
    })
}
