//! Picks the terminal's answers out of the keys. crossterm takes each of their characters for one.

use crate::keyboard::VERSION_ANSWER;
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use std::time::{Duration, Instant};

/// A colour of the palette, kitty's graphics, and the terminal's version.
const OPENINGS: [&str; 3] = ["\x1b]4;", "\x1b_G", VERSION_ANSWER];
const ENDINGS: [&str; 2] = ["\x1b\\", "\x07"];
const LONGEST: usize = 200;
/// For what may be an answer or may be keys, and for the rest of what is surely an answer.
const PATIENCE: [Duration; 2] = [Duration::from_millis(30), Duration::from_secs(1)];
/// Events that are closer than this came in one read.
const AT_ONCE: Duration = Duration::from_micros(200);

#[derive(Debug, PartialEq)]
pub enum Sifted {
    Input(Event),
    /// Without its ending.
    Answer(String),
}

#[derive(Default)]
pub struct Sieve {
    held: Vec<(Event, Instant)>,
    /// What the held events spell.
    text: String,
    /// Until then Esc is passed on with no delay.
    has_heard_one: bool,
}

impl Sieve {
    /// How long to wait for the next event before [`Sieve::give_up`], if any is held.
    pub fn patience(&self) -> Option<Duration> {
        (!self.text.is_empty()).then(|| PATIENCE[usize::from(self.is_in_an_answer())])
    }

    pub fn give_up(&mut self, emit: &mut impl FnMut(Sifted)) {
        if self.is_in_an_answer() {
            self.held.clear();
        }
        self.held.drain(..).for_each(|(event, _)| emit(Sifted::Input(event)));
        self.text.clear();
    }

    pub fn sift(&mut self, event: Event, now: Instant, emit: &mut impl FnMut(Sifted)) {
        let Some(spelling) = spell(&event) else {
            if !self.is_in_an_answer() {
                self.give_up(emit);
            }
            return emit(Sifted::Input(event));
        };
        if !could_be_an_answer(&(self.text.clone() + &spelling)) {
            self.give_up(emit);
            if !could_be_an_answer(&spelling) {
                return emit(Sifted::Input(event));
            }
        }
        // crossterm makes one Esc of two, which is what the key and an answer right behind it give.
        if self.text == "\x1b"
            && let Some((escape, _)) = self.held.pop_if(|(_, time)| now - *time < AT_ONCE)
        {
            emit(Sifted::Input(escape));
        }
        self.text += &spelling;
        if self.text == "\x1b" && !self.has_heard_one {
            return emit(Sifted::Input(event));
        }
        self.held.push((event, now));
        if let Some(answer) = ENDINGS.iter().find_map(|ending| self.text.strip_suffix(ending)) {
            emit(Sifted::Answer(answer.to_owned()));
            *self = Self { has_heard_one: true, ..Self::default() };
        }
    }

    fn is_in_an_answer(&self) -> bool {
        OPENINGS.iter().any(|opening| self.text.starts_with(opening))
    }
}

fn could_be_an_answer(text: &str) -> bool {
    text.len() <= LONGEST
        && OPENINGS.iter().any(|opening| opening.starts_with(text) || text.starts_with(opening))
}

/// The characters that crossterm made this event of, if an answer can hold them.
fn spell(event: &Event) -> Option<String> {
    let key = event.as_key_event().filter(|key| key.kind == KeyEventKind::Press)?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Esc, KeyModifiers::NONE) => Some("\x1b".into()),
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character.into()),
        (KeyCode::Char(character), KeyModifiers::ALT) => Some(format!("\x1b{character}")),
        (KeyCode::Char('g'), KeyModifiers::CONTROL) => Some("\x07".into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crossterm::event::KeyEvent;

    /// `^` is Esc, and `<` and `>` are `]` and `\` with Alt. A `,` lets time pass.
    fn sifted(keys: &str) -> String {
        let (mut sieve, mut now) = (Sieve { has_heard_one: true, ..Sieve::default() }, Instant::now());
        let mut out = String::new();
        let mut emit = |sifted| match sifted {
            Sifted::Input(event) => out += &spell(&event).unwrap(),
            Sifted::Answer(answer) => out += &format!("({answer})"),
        };
        for key in keys.chars() {
            let (code, modifiers) = match key {
                ',' => {
                    now += Duration::from_millis(5);
                    continue;
                }
                '^' => (KeyCode::Esc, KeyModifiers::NONE),
                '<' => (KeyCode::Char(']'), KeyModifiers::ALT),
                '>' => (KeyCode::Char('\\'), KeyModifiers::ALT),
                _ => (KeyCode::Char(key), KeyModifiers::NONE),
            };
            sieve.sift(Event::Key(KeyEvent::new(code, modifiers)), now, &mut emit);
        }
        sieve.give_up(&mut emit);
        out.replace('\x1b', "^")
    }

    #[test]
    fn an_answer_is_no_key_however_it_is_cut_up() {
        assert_eq!(sifted("a<4;7;rgb>b"), "a(^]4;7;rgb)b");
        assert_eq!(sifted("a^,]4;7,;rgb^,\\b"), "a(^]4;7;rgb)b");
        assert_eq!(sifted("a<4;7;r"), "a");
    }

    #[test]
    fn keys_that_look_like_the_start_of_one_are_kept_in_order() {
        for keys in ["^", "^,^", "^,a", "^,]", "<4x", "]4;"] {
            assert_eq!(sifted(keys), keys.replace(',', "").replace('<', "^]"));
        }
        assert_eq!(sifted("^,<4;7>"), "^(^]4;7)");
        assert_eq!(sifted("^]4;7>"), "^(^]4;7)");
    }
}
