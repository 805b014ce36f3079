//! Translates the terminal's reports of the mouse and the focus.

use crate::tokenizer::Token;
use arcade_api::{Event, EventKind};

const MODIFIER_BITS: i32 = 4 | 8 | 16;
const MOTION_BIT: i32 = 32;
/// The old form of report adds this to each number, and does not say which button has come up.
const BYTE_OFFSET: i32 = 32;
const ANY_BUTTON_UP: i32 = 3;

pub fn translate(token: &Token) -> Option<Event> {
    let (report, x, y, is_release) = match token {
        Token::Csi(parameters, last @ (b'I' | b'O')) if parameters.0.is_empty() => {
            return Some(Event::new(EventKind::FOCUS, u32::from(*last == b'I')));
        }
        Token::Csi(parameters, last @ (b'M' | b'm')) if parameters.0.starts_with('<') => {
            (parameters.get(0, 0)?, parameters.get(1, 0)?, parameters.get(2, 0)?, *last == b'm')
        }
        Token::Mouse(bytes) => {
            let [report, x, y] = bytes.map(|byte| i32::from(byte) - BYTE_OFFSET);
            (report, x, y, false)
        }
        _ => return None,
    };
    let click = if is_release { EventKind::MOUSE_UP } else { EventKind::MOUSE_DOWN };
    let event = match report & !MODIFIER_BITS {
        button @ 0..=2 => Event::new(click, [0, 2, 1][button as usize]),
        ANY_BUTTON_UP => Event::new(EventKind::MOUSE_UP, 0),
        MOTION_BIT..=35 => Event::new(EventKind::MOUSE_MOVE, 0),
        64 => return Some(Event::new(EventKind::WHEEL, 0).at(0, -1)),
        65 => return Some(Event::new(EventKind::WHEEL, 0).at(0, 1)),
        _ => return None,
    };
    Some(event.at(x.saturating_sub(1), y.saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokenizer::Tokenizer;

    #[test]
    fn both_forms_of_report_are_read() {
        let input =
            b"\x1b[<18;5;6M\x1b[<2;5;6m\x1b[<35;0;0M\x1b[<65;1;1M\x1b[<66;1;1M\x1b[M %&\x1b[M#%&\x1b[O";
        let expected = [
            Event::new(EventKind::MOUSE_DOWN, 1).at(4, 5),
            Event::new(EventKind::MOUSE_UP, 1).at(4, 5),
            Event::new(EventKind::MOUSE_MOVE, 0).at(-1, -1),
            Event::new(EventKind::WHEEL, 0).at(0, 1),
            Event::new(EventKind::MOUSE_DOWN, 0).at(4, 5),
            Event::new(EventKind::MOUSE_UP, 0).at(4, 5),
            Event::new(EventKind::FOCUS, 0),
        ];
        assert_eq!(Vec::from_iter(Tokenizer::default().push(input).iter().filter_map(translate)), expected);
    }
}
