//! Parses Tiled's JSON.

use crate::{JsonError, read_json};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::Value;
use std::fmt::Write;

/// In place of a list of cells stands an object that has the list's index under this key.
pub const CELL_LIST: &str = "@cells";

/// Returns the file without its lists of cells, which are most of it, and those lists.
pub fn parse(text: &str) -> Result<(Value, Vec<Vec<u32>>), JsonError> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut rest, mut copied, mut lists) = (String::new(), 0, Vec::new());
    // The lines that were cut out before each line of the rest.
    let mut cuts = Vec::new();
    let (mut line, mut follows_key) = (1, false);
    while let Ok(Some(token)) = scanner.scan() {
        let start = scanner.token_start();
        if follows_key
            && token == Token::OpenBracket
            && let Some(cells) = cell_list(&mut scanner)
        {
            let count_lines = |part: &str| part.bytes().filter(|byte| *byte == b'\n').count();
            line += count_lines(&text[copied..start]);
            cuts.push((line, count_lines(&text[start..scanner.token_end()])));
            _ = write!(rest, "{}{{\"{CELL_LIST}\":{}}}", &text[copied..start], lists.len());
            copied = scanner.token_end();
            lists.push(cells);
        }
        follows_key =
            matches!(&token, Token::String(key) if key == "data") || follows_key && token == Token::Colon;
    }
    rest.push_str(&text[copied..]);
    let original = |(line, column): (usize, usize)| {
        (line + cuts.iter().filter(|(at, _)| *at <= line).map(|(_, lines)| lines).sum::<usize>(), column)
    };
    match read_json(rest.as_bytes()) {
        Ok(root) => Ok((root, lists)),
        Err(error) => Err(JsonError { position: error.position.map(original), ..error }),
    }
}

/// Goes on from an opening bracket. Returns `None` unless a list of cells follows.
fn cell_list(scanner: &mut Scanner) -> Option<Vec<u32>> {
    let mut cells = Vec::new();
    loop {
        match scanner.scan().ok()?? {
            Token::Number(number) => cells.push(number.strip_suffix(".0").unwrap_or(number).parse().ok()?),
            Token::Comma | Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::CloseBracket if !cells.is_empty() => return Some(cells),
            _ => return None,
        }
    }
}
