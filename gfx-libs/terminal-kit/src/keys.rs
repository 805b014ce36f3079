//! Translates the terminal's keys, in their usual forms and in those of the kitty keyboard protocol.

use crate::kitty_modifiers::KittyModifiers;
use crate::tokenizer::{Parameters, Token, Tokenizer};
use arcade_api::keyboard::HeldKeys;
use arcade_api::{Event, EventFlags, EventKind, Key};

/// The protocol numbers the keys that type nothing from Unicode's private use area.
const FUNCTIONAL: std::ops::RangeInclusive<u32> = 57344..=63743;
/// The keypad's keys follow this number, first as they are with NumLock and then without.
const KEYPAD: u32 = 57399;
const KEYPAD_CHARACTERS: &str = "0123456789./*-+\r=,";
/// Each has the index of the same key with NumLock.
const KEYPAD_KEYS: [(Key, u32); 10] = [
    (Key::LEFT, 4),
    (Key::RIGHT, 6),
    (Key::UP, 8),
    (Key::DOWN, 2),
    (Key::PAGE_UP, 9),
    (Key::PAGE_DOWN, 3),
    (Key::HOME, 7),
    (Key::END, 1),
    (Key::INSERT, 0),
    (Key::DELETE, 10),
];
const RELEASE: i32 = 3;
const REPEAT: i32 = 2;

#[derive(Default)]
pub struct KeyTranslator {
    held: HeldKeys,
    modifiers: KittyModifiers,
    /// These are learnt from the keys, since a query's reply could come after we have gone.
    has_protocol: bool,
    reports_releases: bool,
    reports_text: bool,
    reports_positions: bool,
}

impl KeyTranslator {
    pub fn translate(&mut self, token: &Token) -> Vec<Event> {
        let events = match token {
            Token::Character { character, has_alt } => {
                Some(plain_key(*character, EventFlags::ALT.when(*has_alt)))
            }
            // In its application mode the keypad sends its characters, moved up by 64.
            Token::Ss3(last @ (b'M' | b'j'..=b'y')) => {
                Some(plain_key((last - 64).into(), EventFlags::default()))
            }
            Token::Ss3(last) => key_of_letter(*last).map(tap),
            Token::ConsoleFunction(last @ b'A'..=b'E') => Some(tap(Key::function(last - b'A' + 1))),
            Token::Csi(parameters, _) if parameters.0.starts_with(['<', '=', '>', '?']) => None,
            Token::Csi(parameters, b'u') => self.unicode_key(parameters),
            Token::Csi(parameters, last) => self.named_key(parameters, *last),
            _ => None,
        };
        events.unwrap_or_default()
    }

    /// Returns whether the terminal has shown that it has the kitty keyboard protocol.
    pub fn has_protocol(&self) -> bool {
        self.has_protocol || self.reports_releases
    }

    /// Call this when the focus goes.
    pub fn forget_held_keys(&mut self) {
        self.held.clear();
        self.modifiers = KittyModifiers::default();
    }

    fn named_key(&mut self, parameters: &Parameters, last: u8) -> Option<Vec<Event>> {
        let number = parameters.get(0, 0).unwrap_or(1);
        let (key, extra) = match last {
            b'~' => (key_of_number(number)?, EventFlags::default()),
            // These three are rxvt's.
            b'$' => (key_of_number(number)?, EventFlags::SHIFT),
            b'^' => (key_of_number(number)?, EventFlags::CONTROL),
            b'a'..=b'd' if parameters.0.is_empty() => {
                (key_of_letter(last.to_ascii_uppercase())?, EventFlags::SHIFT)
            }
            b'Z' => (Key::TAB, EventFlags::SHIFT),
            _ => (key_of_letter(last).filter(|_| number == 1)?, EventFlags::default()),
        };
        let changes = self.modifiers.follow(0, false, modifiers(parameters));
        Some(changes.chain([self.key_event(key.0, key, parameters, extra)]).collect())
    }

    fn unicode_key(&mut self, parameters: &Parameters) -> Option<Vec<Event>> {
        self.has_protocol = true;
        let character = |part: Option<i32>| char::from_u32(part?.try_into().ok()?);
        let [code, shifted, position] = [0, 1, 2].map(|part| character(parameters.get(0, part)));
        let (code, flags) = (code?, modifiers(parameters));
        let mut text: Vec<char> = parameters.parts(2).filter_map(character).collect();
        self.reports_text |= !text.is_empty();
        let is_character = !code.is_control() && !FUNCTIONAL.contains(&code.into());
        if !self.reports_text && is_character {
            text.push(shifted.unwrap_or(code));
        }
        text.retain(|typed| !typed.is_control() && !flags.has(EventFlags::CONTROL | EventFlags::ALT));

        // A terminal that knows places leaves one out for a key that lies as on a US keyboard.
        self.reports_positions |= position.is_some();
        let position = position.or(Some(code)).filter(|position| is_character && position.is_ascii_graphic());
        let label = position.map(|position| Event::key_label(position, Key::typing(code)));
        let changes = self.modifiers.follow(code.into(), parameters.get(1, 1) != Some(RELEASE), flags);
        let mut events = Vec::from_iter(changes.chain(label.filter(|_| self.reports_positions)));
        let id_and_key = match text.as_slice() {
            // As in other terminals, Shift makes `?` of `/`, so that either can be bound.
            [typed] if is_character => Some((position.unwrap_or(code).into(), Key::typing(*typed))),
            _ if is_character => Some((position.unwrap_or(code).into(), Key::typing(code))),
            _ => functional_key(code),
        };
        events.extend(id_and_key.map(|(id, key)| self.key_event(id, key, parameters, EventFlags::default())));
        if parameters.get(1, 1) != Some(RELEASE) {
            events.extend(text.into_iter().map(|typed| Event::new(EventKind::TEXT, typed.into())));
        }
        Some(events)
    }

    fn key_event(&mut self, id: u32, key: Key, parameters: &Parameters, extra: EventFlags) -> Event {
        let (kind, flags) = (parameters.get(1, 1), modifiers(parameters) | extra);
        self.reports_releases |= kind.is_some();
        match kind {
            Some(RELEASE) => self.held.release(id, flags).unwrap_or(Event::key(key, false, flags)),
            // Kitty calls a first press a repeat if the key's last release went to another window.
            Some(REPEAT) => self.held.press(id, key, flags),
            _ if self.reports_releases => {
                // The terminal says which presses are repeats, so the last release must have gone astray.
                self.held.release(id, flags);
                self.held.press(id, key, flags)
            }
            _ => Event::key(key, true, flags | EventFlags::NO_RELEASE),
        }
    }
}

/// Returns whether Ctrl+C is among the keys in `input`.
pub fn has_interrupt(input: &str) -> bool {
    let mut translator = KeyTranslator::default();
    let is_interrupt = |event: Event| {
        (event.kind, Key(event.code)) == (EventKind::KEY_DOWN, Key::typing('c'))
            && event.flags.has(EventFlags::CONTROL)
    };
    Tokenizer::default()
        .push(input.as_bytes())
        .iter()
        .flat_map(|token| translator.translate(token))
        .any(is_interrupt)
}

fn tap(key: Key) -> Vec<Event> {
    vec![Event::key(key, true, EventFlags::NO_RELEASE)]
}

/// A character on its own never gets a release, even under the protocol, where it has been pasted.
fn plain_key(character: char, flags: EventFlags) -> Vec<Event> {
    let control = |key: u8| (Key(key.into()), EventFlags::CONTROL);
    let (key, modifiers) = match character {
        // A line feed is how scripts and some terminals send Enter.
        '\r' | '\n' => (Key::ENTER, EventFlags::default()),
        '\x7f' => (Key::BACKSPACE, EventFlags::default()),
        '\t' | '\x1b' => (Key(character.into()), EventFlags::default()),
        '\0' => control(b' '),
        '\x01'..='\x1a' => control(character as u8 - 1 + b'a'),
        '\x1c'..='\x1f' => control(character as u8 - 0x1c + b'4'),
        _ => (Key::typing(character), EventFlags::SHIFT.when(character.is_uppercase())),
    };
    let text = Event::new(EventKind::TEXT, character.into());
    let text = Some(text).filter(|_| !character.is_control() && !flags.has(EventFlags::ALT));
    [Event::key(key, true, flags | modifiers | EventFlags::NO_RELEASE)].into_iter().chain(text).collect()
}

fn modifiers(parameters: &Parameters) -> EventFlags {
    let bits = parameters.get(1, 0).unwrap_or(1).max(1) - 1;
    EventFlags::SHIFT.when(bits & 1 != 0)
        | EventFlags::ALT.when(bits & 2 != 0)
        | EventFlags::CONTROL.when(bits & 4 != 0)
}

/// Returns the key with a number that stays the same whatever NumLock does.
fn functional_key(code: char) -> Option<(u32, Key)> {
    let key = match code {
        '\x7f' | '\x08' => Key::BACKSPACE,
        '\r' | '\t' | '\x1b' => Key(code.into()),
        _ => {
            let index = u32::from(code).checked_sub(KEYPAD)? as usize;
            let Some(later) = index.checked_sub(KEYPAD_CHARACTERS.len()) else {
                return Some((code.into(), Key(KEYPAD_CHARACTERS.as_bytes()[index].into())));
            };
            return KEYPAD_KEYS.get(later).map(|(key, twin)| (KEYPAD + twin, *key));
        }
    };
    Some((key.0, key))
}

fn key_of_letter(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::UP,
        b'B' => Key::DOWN,
        b'C' => Key::RIGHT,
        b'D' => Key::LEFT,
        b'F' => Key::END,
        b'H' => Key::HOME,
        // The cursor's place is never asked for, so `R` is F3.
        b'P'..=b'S' => Key::function(letter - b'P' + 1),
        _ => return None,
    })
}

fn key_of_number(number: i32) -> Option<Key> {
    const FUNCTION_KEYS: [i32; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => Key::HOME,
        2 => Key::INSERT,
        3 => Key::DELETE,
        4 | 8 => Key::END,
        5 => Key::PAGE_UP,
        6 => Key::PAGE_DOWN,
        _ => Key::function(FUNCTION_KEYS.iter().position(|known| *known == number)? as u8 + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: EventFlags = EventFlags(0);
    const A_RELEASE: &str = "\x1b[1;1:3H";

    fn events(input: &str) -> Vec<Event> {
        let mut translator = KeyTranslator::default();
        Tokenizer::default()
            .push(input.as_bytes())
            .iter()
            .flat_map(|token| translator.translate(token))
            .collect()
    }

    fn with_releases(input: &str) -> Vec<Event> {
        events(&[A_RELEASE, input].concat()).split_off(1)
    }

    fn text(character: char) -> Event {
        Event::new(EventKind::TEXT, character.into())
    }

    #[test]
    fn every_terminals_spelling_of_a_key_is_read() {
        for (key, spellings) in [
            (Key::function(3), "\x1bOR \x1b[13~ \x1b[R \x1b[1;1:1R \x1b[[C \x1b[1;2R"),
            (Key::function(12), "\x1b[24~ \x1b[24;129~ \x1b[24^"),
            (Key::LEFT, "\x1b[D \x1bOD \x1b[57417u \x1b[1;5D \x1b[d"),
            (Key::HOME, "\x1b[H \x1bOH \x1b[1~ \x1b[7~ \x1b[57423u"),
            (Key::ENTER, "\r \n \x1bOM \x1b[13u \x1b[57414u"),
            (Key::BACKSPACE, "\x7f \x1b[127u"),
            (Key::typing('4'), "4 \x1bOt \x1b[57403;129;52u"),
        ] {
            for spelling in spellings.split(' ') {
                assert_eq!(Key(events(spelling)[0].code), key, "{spelling:?}");
            }
        }
        assert_eq!(events("\x1b[12;40R\x1b[?62;4c\x1b[?31u\x1b[57444;9u\x1b[E\x1b[?1016;2$y"), []);
    }

    #[test]
    fn releases_are_trusted_once_one_is_seen_but_never_for_a_bare_character() {
        assert_eq!(events("\x1b[A"), tap(Key::UP));
        assert_eq!(with_releases("\x1b[13u"), [Event::key(Key::ENTER, true, PLAIN)]);
        assert_eq!(with_releases("\r"), tap(Key::ENTER));
    }

    #[test]
    fn a_modifier_is_down_while_either_of_its_keys_is_or_until_another_key_shows_otherwise() {
        let expected =
            [Event::key(Key::CONTROL, true, EventFlags::CONTROL), Event::key(Key::CONTROL, false, PLAIN)];
        let both = "\x1b[57442;5u\x1b[57448;5u\x1b[57442;5:3u";
        assert_eq!(events(both), expected[..1]);
        for end in ["\x1b[57448;1:3u", "\x1b[57448;5:3u", "\x1b[A", "\x1b[13u"] {
            assert_eq!(events(&[both, end].concat())[..2], expected, "{end:?}");
        }
    }

    #[test]
    fn only_a_key_that_is_down_repeats() {
        let flags = events("\x1b[1;1:2Q\x1b[1;1:2Q").into_iter().map(|event| event.flags);
        assert_eq!(Vec::from_iter(flags), [PLAIN, EventFlags::REPEAT]);
    }

    #[test]
    fn a_key_comes_with_its_place_and_its_text() {
        let key = Key::typing('ц');
        let expected = [Event::key_label('w', key), Event::key(key, true, EventFlags::SHIFT), text('Ц')];
        assert_eq!(with_releases("\x1b[1094:1062:119;2;1062u"), expected);
        assert_eq!(with_releases("\x1b[1094:1062:119;2u"), expected);
        assert_eq!(with_releases("\x1b[0;;229u"), [text('å')]);
    }

    #[test]
    fn a_release_is_of_the_key_that_went_down_whatever_has_changed_since() {
        for (input, key) in [
            ("\x1b[47:63;2;63u\x1b[47;1:3u", Key::typing('?')),
            ("\x1b[57417u\x1b[57403;129:3u", Key::LEFT),
            ("\x1b[119;;119u\x1b[1094::119;1:3u", Key::typing('w')),
        ] {
            assert_eq!(with_releases(input).last(), Some(&Event::key(key, false, PLAIN)), "{input:?}");
        }
    }

    #[test]
    fn an_interrupt_is_found_among_replies() {
        assert!(has_interrupt("\x1b[6;13;6t\x03") && has_interrupt("\x1b[99;133u"));
        assert!(!has_interrupt("c\x1b[99;5:3u\x1b[?62c"));
    }
}
