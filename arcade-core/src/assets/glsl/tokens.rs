//! Splits a shader into tokens, each of which knows its place in the author's file.

use crate::text::{excerpt, printable};
use anyhow::{Error, Result, anyhow};
use std::fmt::Display;

const MAX_TOKEN_BYTES: usize = 128;
/// The longer ones come first.
const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--", "&&", "||", "^^", "<=", ">=",
    "==", "!=", "<<", ">>", "##",
];

/// A line and a column, both counted from 1.
#[derive(Clone, Copy)]
pub struct Position(u32, u32);

impl Position {
    pub fn fault(self, message: impl Display) -> Error {
        anyhow!("line {}, column {}: {message}", self.0, self.1)
    }
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub position: Position,
    pub starts_line: bool,
    pub follows_space: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        is_number(self.text)
    }

    pub fn fault(&self, message: impl Display) -> Error {
        self.position.fault(message)
    }

    pub fn quoted(&self) -> String {
        format!("`{}`", printable(&excerpt(self.text)))
    }
}

/// A character that GLSL lacks becomes a token too, since it does no harm in lines that an `#if` leaves out.
pub fn split(mut rest: &str) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut position) = (Vec::new(), Position(1, 1));
    let (mut starts_line, mut follows_space) = (true, false);
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = blank_length(rest, position)? {
            (starts_line, follows_space) = (starts_line || matches!(first, '\n' | '\r'), true);
            length
        } else {
            let token =
                Token { text: &rest[..token_length(rest, first)], position, starts_line, follows_space };
            if token.text.len() > MAX_TOKEN_BYTES {
                return Err(token.fault(format!("a word is over the limit of {MAX_TOKEN_BYTES} characters")));
            }
            tokens.push(token);
            (starts_line, follows_space) = (false, false);
            token.text.len()
        };
        for (index, character) in rest[..length].char_indices() {
            let ends_line = character == '\n' || character == '\r' && !rest[index + 1..].starts_with('\n');
            position =
                if ends_line { Position(position.0 + 1, 1) } else { Position(position.0, position.1 + 1) };
        }
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// Returns the length of the space, comment or escaped line end that `text` starts with.
fn blank_length(text: &str, position: Position) -> Result<Option<usize>> {
    if let Some(comment) = text.strip_prefix("/*") {
        let end = comment.find("*/").ok_or_else(|| position.fault("this comment has no end"))?;
        return Ok(Some(end + 4));
    } else if text.starts_with("//") {
        return Ok(Some(text.find(['\n', '\r']).unwrap_or(text.len())));
    } else if let Some(escaped) = text.strip_prefix('\\').map(|rest| rest.trim_start_matches([' ', '\t'])) {
        let after = ["\r\n", "\n", "\r"].iter().find_map(|end| escaped.strip_prefix(end));
        return Ok(after.map(|after| text.len() - after.len()));
    }
    // Text from a web page or from joined files brings the last two along.
    let is_blank = |first: &char| first.is_whitespace() || matches!(first, '\u{200b}' | '\u{feff}');
    Ok(text.chars().next().filter(is_blank).map(char::len_utf8))
}

fn is_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

fn token_length(text: &str, first: char) -> usize {
    let (bytes, is_number) = (text.as_bytes(), is_number(text));
    let is_decimal = is_number && !matches!(bytes, [b'0', b'x' | b'X', ..]);
    let belongs = |index: &usize| match bytes[*index] {
        b'.' => is_number,
        b'+' | b'-' => is_decimal && matches!(bytes[index - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    match (0..bytes.len()).take_while(belongs).count() {
        0 => OPERATORS.iter().find(|known| text.starts_with(*known)).map_or(first.len_utf8(), |it| it.len()),
        length => length,
    }
}
