//! Names the keys of the keyboard layout in use.

use arcade_api::{Event, Key};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

/// Each row of a US keyboard has the scan code of its first key.
const ROWS: [(u32, &str); 4] =
    [(0x02, "1234567890-="), (0x10, "qwertyuiop[]"), (0x1e, "asdfghjkl;'`"), (0x2b, "\\zxcvbnm,./")];
/// With this flag, asking about a dead key puts no accent on the next letter.
const KEEP_STATE: u32 = 4;

/// It holds a key for each virtual key. They are read ahead, since an accent that waits would change the answers.
pub struct Layout(Vec<Option<Key>>);

impl Layout {
    pub fn current() -> Self {
        Self((0..=u8::MAX.into()).map(|code| named_key(code).or_else(|| typing_key(code))).collect())
    }

    pub fn key(&self, virtual_key: usize) -> Option<Key> {
        *self.0.get(virtual_key)?
    }

    pub fn labels(&self) -> impl Iterator<Item = Event> {
        positions().filter_map(|(scan_code, position)| {
            // SAFETY: it takes no pointers.
            let virtual_key = unsafe { MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK) };
            Some(Event::key_label(position, self.key(virtual_key as usize)?))
        })
    }
}

/// Returns what a US keyboard has at the key's place.
pub fn position(scan_code: u32) -> Option<char> {
    positions().find(|(known, _)| *known == scan_code).map(|(_, position)| position)
}

fn positions() -> impl Iterator<Item = (u32, char)> {
    ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars()))
}

/// Windows has already taken NumLock into account for the keypad.
fn named_key(code: VIRTUAL_KEY) -> Option<Key> {
    Some(match code {
        VK_UP => Key::UP,
        VK_DOWN => Key::DOWN,
        VK_LEFT => Key::LEFT,
        VK_RIGHT => Key::RIGHT,
        VK_PRIOR => Key::PAGE_UP,
        VK_NEXT => Key::PAGE_DOWN,
        VK_HOME => Key::HOME,
        VK_END => Key::END,
        VK_INSERT => Key::INSERT,
        VK_DELETE => Key::DELETE,
        VK_BACK => Key::BACKSPACE,
        VK_TAB => Key::TAB,
        VK_RETURN => Key::ENTER,
        VK_ESCAPE => Key::ESCAPE,
        VK_F1..=VK_F24 => Key::function((code - VK_F1 + 1) as u8),
        VK_NUMPAD0..=VK_NUMPAD9 => Key::typing(char::from_digit((code - VK_NUMPAD0).into(), 10)?),
        _ => return None,
    })
}

fn typing_key(code: VIRTUAL_KEY) -> Option<Key> {
    let (no_modifiers, mut text) = ([0; 256], [0; 8]);
    // SAFETY: the state has its 256 bytes, and the text has the length that is given.
    let count = unsafe {
        let scan_code = MapVirtualKeyW(code.into(), MAPVK_VK_TO_VSC);
        ToUnicode(code.into(), scan_code, no_modifiers.as_ptr(), text.as_mut_ptr(), text.len() as i32, KEEP_STATE)
    };
    // A dead key has a negative count, and gives its accent.
    let character = char::from_u32(text[0].into()).filter(|character| count != 0 && !character.is_control());
    character.map(Key::typing)
}
