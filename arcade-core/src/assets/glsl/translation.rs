//! A shader as naga reads it, and the way back from there to the author's lines.

use super::tokens::Token;
use anyhow::{Error, anyhow};
use naga::Span;
use std::fmt::Display;

#[derive(Default)]
pub struct Translation<'a> {
    pub text: String,
    /// The uniforms that a game may set, and the indices of those that otherwise hold the time.
    pub values: Vec<String>,
    pub clocks: Vec<usize>,
    /// What has been made of each of the author's tokens starts at this offset of the text.
    origins: Vec<(usize, Token<'a>)>,
}

impl<'a> Translation<'a> {
    pub fn write(&mut self, origin: Token<'a>, text: &str) {
        self.origins.push((self.text.len(), origin));
        self.text.extend([text, " "]);
    }

    /// Returns the author's token at the start of a part of the text, and the one before it.
    pub fn tokens_at(&self, span: Span) -> Option<(Token<'a>, Option<Token<'a>>)> {
        let start = span.to_range()?.start;
        let index = self.origins.partition_point(|(offset, _)| *offset <= start).checked_sub(1)?;
        Some((self.origins[index].1, index.checked_sub(1).map(|before| self.origins[before].1)))
    }

    /// Returns an error with the author's line, taken from the last of `spans`. Others are often declarations.
    pub fn fault(&self, spans: impl IntoIterator<Item = Span>, message: impl Display) -> Error {
        let last = spans.into_iter().max_by_key(|span| span.to_range().map(|range| range.start));
        let tokens = last.and_then(|span| self.tokens_at(span));
        tokens.map_or_else(|| anyhow!("{message}"), |(token, _)| token.fault(&message))
    }

    /// Returns the last token of the shortest start of the text that passes the test.
    pub fn end_of_shortest<'b>(&'b self, passes: impl Fn(&'b str) -> bool) -> Span {
        let count = self.origins.partition_point(|(offset, _)| !passes(&self.text[..*offset]));
        let last = count.checked_sub(1).map(|index| self.origins[index].0 as u32);
        last.map_or(Span::UNDEFINED, |offset| Span::new(offset, offset + 1))
    }

    /// Returns the names that the author has written.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.origins.iter().filter(|(_, token)| token.is_word()).map(|(_, token)| token.text)
    }
}
