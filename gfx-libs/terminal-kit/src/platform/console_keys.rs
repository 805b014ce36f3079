//! Translates the key records of a Windows console.
//!
//! A record comes from a real key, with its place and a later release, or the console has made it up from a
//! character: one that was pasted, or sent over SSH. Then its release follows at once and means nothing, and
//! its place is a guess. The terminal's replies come as records that have a character and no key.

use arcade_api::keyboard::{HeldKeys, HeldModifiers, asks_to_paste};
use arcade_api::{Event, EventFlags, EventKind, Key};

/// These are bits of a record's state.
const ALT: u32 = 0x1 | 0x2;
/// This is the right Alt and the left Ctrl.
const ALT_GR: u32 = 0x1 | 0x8;
const CONTROL: u32 = 0x4 | 0x8;
const SHIFT: u32 = 0x10;
const CAPS_LOCK: u32 = 0x80;
const ENHANCED: u32 = 0x100;

const VK_SHIFT: u16 = 0x10;
const VK_CONTROL: u16 = 0x11;
const VK_MENU: u16 = 0x12;
/// An on-screen keyboard types any character with this key.
const VK_PACKET: u16 = 0xe7;
const VK_KEYPAD_DIGITS: std::ops::RangeInclusive<u16> = 0x60..=0x69;
/// Each row of a US keyboard has the scan code of its first key.
const ROWS: [(u16, &str); 4] =
    [(0x02, "1234567890-="), (0x10, "qwertyuiop[]"), (0x1e, "asdfghjkl;'`"), (0x2b, "\\zxcvbnm,./")];
/// A record may stand for many repeats, if nobody has read for a while.
const MAX_REPEATS: u16 = 32;

#[derive(Clone, Copy, Debug)]
pub struct KeyRecord {
    pub is_down: bool,
    pub repeats: u16,
    pub virtual_key: u16,
    pub scan_code: u16,
    /// This is a unit of UTF-16, or zero.
    pub unit: u16,
    pub state: u32,
}

#[derive(Debug, PartialEq)]
pub enum KeyInput {
    Event(Event),
    /// This is read as any terminal's input is, since it may be part of a reply.
    Character(char),
    /// The user has asked for the clipboard, which the classic console leaves to the program.
    Paste,
}

#[derive(Default)]
pub struct ConsoleKeys {
    held: HeldKeys,
    modifiers: HeldModifiers,
    /// These keys are really down.
    down: Vec<u32>,
    high_surrogate: Option<u16>,
    /// The next character may have an accent that its own key lacks.
    follows_dead_key: bool,
}

impl ConsoleKeys {
    /// `next` is the key record that was waiting behind this one, if any.
    pub fn translate(&mut self, record: KeyRecord, next: Option<KeyRecord>) -> Vec<KeyInput> {
        let changes = self.follow_modifiers(record, next).into_iter().map(KeyInput::Event);
        changes.chain(self.translate_key(record, next)).collect()
    }

    fn follow_modifiers(&mut self, record: KeyRecord, next: Option<KeyRecord>) -> Vec<Event> {
        let state = if record.state & ALT_GR == ALT_GR { record.state & !ALT_GR } else { record.state };
        let flags = KeyRecord { state, unit: 0, ..record }.flags();
        let is_right_alt = |next: KeyRecord| next.virtual_key == VK_MENU && next.state & ENHANCED != 0;
        match record.virtual_key {
            // AltGr comes as Ctrl and, at once, the right Alt. A reply has no key and no state.
            VK_CONTROL if next.is_some_and(is_right_alt) => Vec::new(),
            0 => Vec::new(),
            VK_SHIFT | VK_CONTROL | VK_MENU => self.modifiers.follow(flags).collect(),
            _ => self.modifiers.follow_releases(flags).collect(),
        }
    }

    fn translate_key(&mut self, record: KeyRecord, next: Option<KeyRecord>) -> Vec<KeyInput> {
        if !record.is_down {
            return self.release(record);
        }
        let is_surrogate = record.unit != 0 && char::from_u32(record.unit.into()).is_none();
        let is_released = next.is_some_and(|next| !next.is_down && next.id() == record.id());
        let is_made_up = record.scan_code == 0 || is_released && !self.down.contains(&record.id());
        let mut inputs = Vec::new();
        for _ in 0..record.repeats.clamp(1, MAX_REPEATS) {
            match record.key() {
                _ if is_surrogate || [0, VK_PACKET].contains(&record.virtual_key) => {
                    inputs.extend(self.character(record.unit));
                }
                // With Alt these spell a character's number, and the character comes with Alt's release.
                _ if record.flags() == EventFlags::ALT && VK_KEYPAD_DIGITS.contains(&record.virtual_key) => {}
                Some(key) if is_made_up => inputs.extend(tap(key, record).map(KeyInput::Event)),
                Some(key) => inputs.extend(self.press(key, record)),
                None => self.follows_dead_key |= record.position().is_some(),
            }
        }
        if !is_made_up && !self.down.contains(&record.id()) {
            self.down.push(record.id());
        }
        inputs
    }

    /// Call this when the focus goes.
    pub fn forget_held_keys(&mut self) {
        self.held.clear();
        self.modifiers.clear();
        self.down.clear();
    }

    fn press(&mut self, key: Key, record: KeyRecord) -> Vec<KeyInput> {
        let event = self.held.press(record.id(), key, record.flags());
        let is_plain = record.text().is_some() && !std::mem::take(&mut self.follows_dead_key);
        let label = record.label().filter(|_| is_plain);
        let events = label.into_iter().chain([event]).chain(record.text());
        let paste = asks_to_paste(event, record.position()).then_some(KeyInput::Paste);
        events.map(KeyInput::Event).chain(paste).collect()
    }

    fn release(&mut self, record: KeyRecord) -> Vec<KeyInput> {
        if record.virtual_key == VK_MENU {
            return Vec::from_iter(self.character(record.unit));
        }
        let was_down = self.down.extract_if(.., |id| *id == record.id()).count() > 0;
        // Windows Terminal reports only the release of a dead key.
        let is_accent = char::from_u32(record.unit.into()).is_some_and(|unit| "`'\"^~´¨¸ˇ΄".contains(unit));
        self.follows_dead_key |= !was_down && is_accent;
        Vec::from_iter(self.held.release(record.id(), record.flags()).map(KeyInput::Event))
    }

    fn character(&mut self, unit: u16) -> Option<KeyInput> {
        if (0xd800..0xdc00).contains(&unit) {
            self.high_surrogate = Some(unit);
            return None;
        }
        let units = self.high_surrogate.take_if(|_| unit != 0).into_iter().chain([unit]);
        char::decode_utf16(units).last()?.ok().filter(|character| *character != '\0').map(KeyInput::Character)
    }
}

fn tap(key: Key, record: KeyRecord) -> impl Iterator<Item = Event> {
    // The console adds Ctrl to a line feed and to Ctrl+H, which is how some terminals send these two keys.
    let added = EventFlags::CONTROL.when([Key::ENTER, Key::BACKSPACE].contains(&key));
    let flags = record.flags().without(added) | EventFlags::NO_RELEASE;
    [Event::key(key, true, flags)].into_iter().chain(record.text())
}

impl KeyRecord {
    /// The keypad's keys share their scan codes with the arrows, which are called enhanced.
    fn id(self) -> u32 {
        u32::from(self.scan_code) << 16 | self.state & ENHANCED
    }

    fn printable(self) -> Option<char> {
        char::from_u32(self.unit.into()).filter(|character| !character.is_control())
    }

    fn flags(self) -> EventFlags {
        let [shift, control, alt] = [SHIFT, CONTROL, ALT].map(|bits| self.state & bits != 0);
        // AltGr is reported as Ctrl and Alt together.
        let is_alt_gr = control && alt && self.printable().is_some_and(|character| character != ' ');
        EventFlags::SHIFT.when(shift)
            | EventFlags::CONTROL.when(control && !is_alt_gr)
            | EventFlags::ALT.when(alt && !is_alt_gr)
    }

    fn text(self) -> Option<Event> {
        let typed = self.printable().filter(|_| !self.flags().has(EventFlags::CONTROL | EventFlags::ALT))?;
        Some(Event::new(EventKind::TEXT, typed.into()))
    }

    /// Returns what a US keyboard has at the key's place.
    fn position(self) -> Option<char> {
        let mut places = ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars()));
        places.find(|(code, _)| *code == self.scan_code && self.state & ENHANCED == 0).map(|(_, place)| place)
    }

    /// Returns the key's name in the user's layout, unless a modifier hides it.
    fn label(self) -> Option<Event> {
        let typed = self.printable().filter(|_| self.state & (CONTROL | ALT) == 0)?;
        let is_own = self.state & (SHIFT | CAPS_LOCK) == 0 || typed.is_alphabetic();
        Some(Event::key_label(self.position().filter(|_| is_own)?, Key::typing(typed)))
    }

    fn key(self) -> Option<Key> {
        Some(match self.virtual_key {
            code @ (0x08 | 0x09 | 0x0d | 0x1b | 0x20) => Key(code.into()),
            0x21 => Key::PAGE_UP,
            0x22 => Key::PAGE_DOWN,
            0x23 => Key::END,
            0x24 => Key::HOME,
            0x25 => Key::LEFT,
            0x26 => Key::UP,
            0x27 => Key::RIGHT,
            0x28 => Key::DOWN,
            0x2d => Key::INSERT,
            0x2e => Key::DELETE,
            code @ 0x70..=0x87 => Key::function(code as u8 - 0x70 + 1),
            // As in other terminals, Shift makes `?` of `/`, so that either can be bound.
            _ if let Some(typed) = self.printable() => Key::typing(typed),
            _ if !self.flags().has(EventFlags::CONTROL | EventFlags::ALT) => return None,
            // These are the digits, and the Latin letters that every layout has for its shortcuts.
            code @ (0x30..=0x39 | 0x41..=0x5a) => Key::typing((code as u8).into()),
            _ => Key::typing(self.position()?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: EventFlags = EventFlags(0);

    fn down(virtual_key: u8, scan_code: u16, character: char, state: u32) -> KeyRecord {
        let (virtual_key, unit) = (virtual_key.into(), character as u16);
        KeyRecord { is_down: true, repeats: 1, virtual_key, scan_code, unit, state }
    }

    fn up(record: KeyRecord) -> KeyRecord {
        KeyRecord { is_down: false, ..record }
    }

    /// The records of each batch are read together.
    fn inputs(batches: &[&[KeyRecord]]) -> Vec<KeyInput> {
        let (mut keys, mut inputs) = (ConsoleKeys::default(), Vec::new());
        for batch in batches {
            for (index, record) in batch.iter().enumerate() {
                inputs.extend(keys.translate(*record, batch.get(index + 1).copied()));
            }
        }
        inputs
    }

    fn key(character: char, is_down: bool, flags: EventFlags) -> KeyInput {
        KeyInput::Event(Event::key(Key::typing(character), is_down, flags))
    }

    fn label(position: char, character: char) -> KeyInput {
        KeyInput::Event(Event::key_label(position, Key::typing(character)))
    }

    fn text(character: char) -> KeyInput {
        KeyInput::Event(Event::new(EventKind::TEXT, character.into()))
    }

    #[test]
    fn a_real_key_has_its_place_its_repeats_and_its_release() {
        let (first, shifted) = (down(b'W', 0x11, 'ц', 0), down(b'W', 0x11, 'Ц', SHIFT));
        let expected = [
            [label('w', 'ц'), key('ц', true, PLAIN), text('ц')],
            [label('w', 'ц'), key('ц', true, EventFlags::SHIFT | EventFlags::REPEAT), text('Ц')],
        ];
        let mut seen = inputs(&[&[first], &[shifted, up(down(b'W', 0x11, 'w', 0))]]);
        assert_eq!(seen.pop(), Some(key('ц', false, PLAIN)));
        assert_eq!(seen, expected.as_flattened());
    }

    #[test]
    fn a_key_that_came_up_in_another_window_is_pressed_anew() {
        let (mut keys, enter) = (ConsoleKeys::default(), down(0x0d, 0x1c, '\r', 0));
        keys.translate(enter, None);
        keys.forget_held_keys();
        assert_eq!(keys.translate(enter, None), [key('\r', true, PLAIN)]);
    }

    #[test]
    fn an_arrow_and_its_twin_on_the_keypad_are_held_apart() {
        let (arrow, keypad) = (down(0x25, 0x4b, '\0', ENHANCED), down(0x64, 0x4b, '4', 0));
        let left = |is_down| KeyInput::Event(Event::key(Key::LEFT, is_down, PLAIN));
        let expected = [left(true), key('4', true, PLAIN), text('4'), left(false), key('4', false, PLAIN)];
        assert_eq!(inputs(&[&[arrow, keypad, up(arrow)], &[up(down(0x25, 0x4b, '\0', 0))]]), expected);
    }

    #[test]
    fn a_made_up_key_tells_nothing_of_releases_or_places() {
        let tap = EventFlags::NO_RELEASE;
        for (record, expected) in [
            (down(b'Z', 0x2c, 'z', 0), vec![key('z', true, tap), text('z')]),
            (down(b'X', 0x2d, 'x', 0x2), vec![key('x', true, tap | EventFlags::ALT)]),
            (down(b'C', 0, '\x03', 0x8), vec![key('c', true, tap | EventFlags::CONTROL)]),
            (down(b'V', 0x2f, '\x16', 0x8), vec![key('v', true, tap | EventFlags::CONTROL)]),
            (down(0x0d, 0x1c, '\n', 0x8), vec![key('\r', true, tap)]),
        ] {
            assert_eq!(inputs(&[&[record, up(record)]]), expected, "{record:?}");
        }
    }

    #[test]
    fn alt_gr_types_and_shortcuts_do_not() {
        assert_eq!(inputs(&[&[down(b'Q', 0x10, '@', ALT_GR)]]), [key('@', true, PLAIN), text('@')]);
        let both = EventFlags::CONTROL | EventFlags::ALT;
        assert_eq!(inputs(&[&[down(b'A', 0x10, '\0', ALT_GR)]]), [key('a', true, both)]);
        assert_eq!(inputs(&[&[down(0xdb, 0x1a, '\x1b', 0x8)]]), [key('[', true, EventFlags::CONTROL)]);
        let control = KeyInput::Event(Event::key(Key::CONTROL, true, EventFlags::CONTROL));
        let paste = [control, key('v', true, EventFlags::CONTROL), KeyInput::Paste];
        assert_eq!(inputs(&[&[down(0x11, 0x1d, '\0', 0x8), down(b'V', 0x2f, '\x16', 0x8)]]), paste);
    }

    #[test]
    fn shift_is_a_key_and_alt_gr_is_none() {
        let shift =
            |is_down| KeyInput::Event(Event::key(Key::SHIFT, is_down, EventFlags::SHIFT.when(is_down)));
        let (press, release) = (down(0x10, 0x2a, '\0', SHIFT), up(down(0x10, 0x2a, '\0', 0)));
        assert_eq!(inputs(&[&[press], &[press], &[release]]), [shift(true), shift(false)]);
        let alt_gr = [down(0x11, 0x1d, '\0', 0x8), down(0x12, 0x38, '\0', ALT_GR | ENHANCED)];
        let its_release = [up(down(0x11, 0x1d, '\0', 0x1)), up(down(0x12, 0x38, '\0', ENHANCED))];
        assert_eq!(inputs(&[&alt_gr, &its_release]), []);
    }

    #[test]
    fn shift_and_dead_keys_do_not_rename_a_key() {
        let question = [key('?', true, EventFlags::SHIFT), text('?')];
        assert_eq!(inputs(&[&[down(0xbf, 0x35, '?', SHIFT)]]), question);
        for dead in [down(0xdd, 0x1a, '\0', 0), up(down(0xdd, 0x1a, '^', 0))] {
            assert_eq!(inputs(&[&[dead], &[down(b'E', 0x12, 'ê', 0)]]), [key('ê', true, PLAIN), text('ê')]);
        }
    }

    #[test]
    fn characters_that_have_no_key_come_once_and_whole() {
        let halves = [0xd83d, 0xde00].map(|unit| KeyRecord { unit, ..down(0, 0, '\0', 0) });
        let (alt, digit) = (down(0x12, 0x38, '\0', 0x2), down(0x66, 0x4d, '\0', 0x2));
        let spelt = |half: KeyRecord| [alt, digit, up(digit), up(KeyRecord { unit: half.unit, ..alt })];
        let paired = halves.map(|half| [half, up(half)]).concat();
        for records in [halves.to_vec(), paired, halves.map(spelt).concat()] {
            let mut seen = inputs(&[&records]);
            seen.retain(|input| !matches!(input, KeyInput::Event(event) if event.is_modifier_key()));
            assert_eq!(seen, [KeyInput::Character('😀')], "{records:?}");
        }
        let reply = KeyRecord { repeats: 2, ..down(0, 0, '1', 0) };
        assert_eq!(inputs(&[&[halves[0], reply, halves[1]]]), ['1'; 2].map(KeyInput::Character));
    }
}
