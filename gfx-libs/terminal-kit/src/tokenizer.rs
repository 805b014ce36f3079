//! Cuts the terminal's input into characters, control sequences and replies.
//!
//! The crates that read terminals drop a key's place and text, and take some forms of F3 for a cursor report.

use std::time::Duration;

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
/// These begin the replies about a palette colour and about kitty's graphics.
const REPLY_PREFIXES: [&[u8]; 2] = [b"\x1b]4;", b"\x1b_G"];
const MAX_SEQUENCE_LENGTH: usize = 256;
/// Esc, or a key with Alt, waits this long in case it is the start of a sequence.
const KEY_TIMEOUT: Duration = Duration::from_millis(25);
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq)]
pub enum Token {
    Character {
        character: char,
        has_alt: bool,
    },
    /// This is `ESC [`, the parameters and a last character.
    Csi(Parameters, u8),
    /// This is `ESC O` and a last character.
    Ss3(u8),
    /// The Linux console spells F1 to F5 as `ESC [ [` and a letter.
    ConsoleFunction(u8),
    /// A terminal with no SGR reports gives the mouse's button, column and row in a byte each.
    Mouse([u8; 3]),
    /// The text lacks its terminator.
    Reply(String),
}

#[derive(Debug, PartialEq)]
pub struct Parameters(pub String);

impl Parameters {
    /// Returns the parts of one parameter, between its colons. One that is left out is `None`.
    pub fn parts(&self, index: usize) -> impl Iterator<Item = Option<i32>> {
        let parameter = self.0.trim_start_matches('<').split(';').nth(index);
        parameter.into_iter().flat_map(|parameter| parameter.split(':')).map(|part| part.parse().ok())
    }

    pub fn get(&self, index: usize, part: usize) -> Option<i32> {
        self.parts(index).nth(part)?
    }
}

/// A scan gives how many bytes it has used and what they mean, or `None` if it needs more.
type Scan = Option<(usize, Option<Token>)>;

#[derive(Default)]
pub struct Tokenizer {
    /// These bytes are the start of a token.
    pending: Vec<u8>,
}

impl Tokenizer {
    pub fn push(&mut self, bytes: &[u8]) -> Vec<Token> {
        self.pending.extend(bytes);
        let (mut tokens, mut used) = (Vec::new(), 0);
        while let Some((length, token)) = scan(&self.pending[used..]) {
            tokens.extend(token);
            used += length;
        }
        self.pending.drain(..used);
        tokens
    }

    /// Returns how long to wait for more before [`Tokenizer::flush`]. A sequence may be cut anywhere on a slow link.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending.as_slice() {
            _ if self.is_in_reply() => Some(REPLY_TIMEOUT),
            [ESC] | [ESC, b']' | b'_', ..] => Some(KEY_TIMEOUT),
            _ => None,
        }
    }

    /// Takes what has not become a sequence for keys, and drops a reply that has no end.
    pub fn flush(&mut self) -> Vec<Token> {
        let is_lost = self.is_in_reply();
        match std::mem::take(&mut self.pending).as_slice() {
            [ESC] => vec![character(ESC, false)],
            [ESC, first, rest @ ..] if !is_lost => {
                [character(*first, true)].into_iter().chain(self.push(rest)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn is_in_reply(&self) -> bool {
        REPLY_PREFIXES.iter().any(|prefix| self.pending.starts_with(prefix))
    }
}

fn character(byte: u8, has_alt: bool) -> Token {
    Token::Character { character: byte.into(), has_alt }
}

fn scan(bytes: &[u8]) -> Scan {
    match bytes {
        _ if REPLY_PREFIXES.iter().any(|prefix| bytes.starts_with(prefix)) => scan_reply(bytes),
        _ if REPLY_PREFIXES.iter().any(|prefix| prefix.starts_with(bytes)) => None,
        [ESC, ESC, ..] => Some((1, Some(character(ESC, false)))),
        [ESC, b'[', b'M', rest @ ..] => Some((6, Some(Token::Mouse(*rest.first_chunk()?)))),
        [ESC, b'[', b'[', rest @ ..] => Some((4, Some(Token::ConsoleFunction(*rest.first()?)))),
        [ESC, b'[' | b'O', ..] => scan_sequence(bytes),
        [ESC, rest @ ..] => scan_character(rest, true).map(|(length, token)| (length + 1, token)),
        _ => scan_character(bytes, false),
    }
}

fn scan_character(bytes: &[u8], has_alt: bool) -> Scan {
    let start = &bytes[..bytes.len().min(char::MAX_LEN_UTF8)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some((character.len_utf8(), Some(Token::Character { character, has_alt }))),
        None => Some((str::from_utf8(start).err()?.error_len()?, None)),
    }
}

fn scan_sequence(bytes: &[u8]) -> Scan {
    let is_over = |(index, byte): &(usize, &u8)| !(b' '..b'@').contains(byte) || *index > MAX_SEQUENCE_LENGTH;
    // rxvt ends a key with Shift in `$`, which in a reply would stand before the last character.
    let is_shifted = |(_, byte): &(usize, &u8)| **byte == b'$' && bytes[2].is_ascii_digit();
    let (end, last) = bytes.iter().enumerate().skip(2).find(|found| is_over(found) || is_shifted(found))?;
    let parameters = Parameters(String::from_utf8_lossy(&bytes[2..end]).into_owned());
    Some(match last {
        b'$' | b'@'..=b'~' if bytes[1] == b'[' || end > 2 => (end + 1, Some(Token::Csi(parameters, *last))),
        b'@'..=b'~' => (end + 1, Some(Token::Ss3(*last))),
        // The sequence was broken off, and this byte is a key of its own.
        _ => (end, None),
    })
}

fn scan_reply(bytes: &[u8]) -> Scan {
    let is_over = |(index, byte): &(usize, &u8)| byte.is_ascii_control() || *index > MAX_SEQUENCE_LENGTH;
    let (end, _) = bytes.iter().enumerate().skip(1).find(is_over)?;
    let reply = Some(Token::Reply(String::from_utf8_lossy(&bytes[..end]).into_owned()));
    match bytes[end..] {
        [ESC] => None,
        [ESC, b'\\', ..] => Some((end + 2, reply)),
        [BEL, ..] => Some((end + 1, reply)),
        _ => Some((end, None)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(character: char) -> Token {
        Token::Character { character, has_alt: false }
    }

    fn csi(parameters: &str, last: u8) -> Token {
        Token::Csi(Parameters(parameters.into()), last)
    }

    #[test]
    fn the_tokens_are_the_same_wherever_the_input_is_cut() {
        let input = "ц\x1b]4;7;rgb\x1b\\\x1b\x1b[1;1:3R\x1bx\x1bOP\x1b[[C\x1b[M #$\x1b_Gi=1;OK\x07\x1b[3$😀"
            .as_bytes();
        let expected = [
            plain('ц'),
            Token::Reply("\x1b]4;7;rgb".into()),
            plain('\x1b'),
            csi("1;1:3", b'R'),
            character(b'x', true),
            Token::Ss3(b'P'),
            Token::ConsoleFunction(b'C'),
            Token::Mouse(*b" #$"),
            Token::Reply("\x1b_Gi=1;OK".into()),
            csi("3", b'$'),
            plain('😀'),
        ];
        for size in 1..=input.len() {
            let mut tokenizer = Tokenizer::default();
            assert_eq!(Vec::from_iter(input.chunks(size).flat_map(|chunk| tokenizer.push(chunk))), expected);
        }
    }

    #[test]
    fn keys_that_look_like_the_start_of_a_reply_come_after_a_wait_and_a_lost_reply_never() {
        let flushed = |input: &[u8]| {
            let mut tokenizer = Tokenizer::default();
            assert_eq!(tokenizer.push(input), []);
            (tokenizer.timeout(), tokenizer.flush())
        };
        assert_eq!(flushed(b"\x1b"), (Some(KEY_TIMEOUT), vec![plain('\x1b')]));
        assert_eq!(flushed(b"\x1b]4"), (Some(KEY_TIMEOUT), vec![character(b']', true), plain('4')]));
        assert_eq!(flushed(b"\x1b]4;7;r"), (Some(REPLY_TIMEOUT), vec![]));
    }

    #[test]
    fn damaged_input_costs_no_key_after_it() {
        for damage in [&b"\xff"[..], b"\xd1", b"\x1b[1;", b"\x1bO", b"\x1b]4;1"] {
            assert_eq!(Tokenizer::default().push(&[damage, b"\x03"].concat()), [plain('\x03')], "{damage:?}");
        }
        let mut tokenizer = Tokenizer::default();
        tokenizer.push(&[&b"\x1b["[..], &[b'1'; 5000]].concat());
        assert!(tokenizer.pending.len() <= MAX_SEQUENCE_LENGTH);
    }
}
