//! Foreign text, made fit to show: names and messages from users, plugins and files.

use std::borrow::Cow;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Comparing two names takes time and memory by the product of their lengths.
const MAX_COMPARED_BYTES: usize = 256;

/// Returns whether a terminal would obey `character` rather than show it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns one line, with U+FFFD for each control character.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

pub fn printable_char(character: char) -> char {
    match character {
        '\n' | '\t' => ' ',
        other if is_control(other) => char::REPLACEMENT_CHARACTER,
        other => other,
    }
}

/// Joins accents to their letters, since a cell holds one character.
pub fn composed(text: Cow<str>) -> Cow<str> {
    if is_nfc_quick(text.chars()) == IsNormalized::Yes { text } else { text.nfc().collect() }
}

/// Returns the columns that `text` takes when it is laid out a character at a time, as cells are.
pub fn columns(text: &str) -> usize {
    text.chars().map(|character| glyph(character).map_or(0, |(_, width)| width)).sum()
}

/// Returns what a cell shows for `character` and how many cells that takes, unless it takes none.
pub fn glyph(character: char) -> Option<(char, usize)> {
    match character.width() {
        _ if is_control(character) => Some((char::REPLACEMENT_CHARACTER, 1)),
        None | Some(0) => None,
        Some(width) => Some((character, width.min(2))),
    }
}

/// Returns `text`, cut to `width` cells with a mark if it is longer.
pub fn cut(text: &str, width: usize) -> String {
    if columns(text) <= width {
        return text.to_owned();
    }
    let mut room = width.saturating_sub(1);
    let fits = |character: &char| {
        let left = room.checked_sub(glyph(*character).map_or(0, |(_, width)| width));
        room = left.unwrap_or(0);
        left.is_some()
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Returns the start of a text of any length, for a message that quotes it.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    shortened(text, 200)
}

/// Returns `text`, cut to about `bytes` with a mark if it is longer. Unlike [`cut`], it bounds the memory.
pub fn shortened(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(bytes)]).into()
    }
}

/// Returns `text` with spaces after it, to fill `width` columns of a terminal.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Returns a moment in RFC 3339 as the user's clock showed it, in a format of `strftime`.
pub fn local_date(moment: &str, format: &str) -> String {
    let local = |moment: jiff::Timestamp| {
        moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string()
    };
    moment.parse().map_or_else(|_| moment.to_owned(), local)
}

/// Returns words such as "1 tick" and "2 ticks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns "; did you mean ...?" if one of `known` is close to `wrong`.
pub fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if wrong.len() > MAX_COMPARED_BYTES {
        return String::new();
    }
    let known = known.into_iter().filter(|name| name.len() <= MAX_COMPARED_BYTES);
    let scored = known.map(|name| (strsim::damerau_levenshtein(wrong, name), name));
    match scored.min() {
        Some((distance, name)) if distance <= 2 => format!("; did you mean \"{name}\"?"),
        _ => String::new(),
    }
}

/// Normalises a name in which case, spaces, dashes and underscores do not count.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// Does what [`suggestion`] does, for such names. They are short, so a third of one may be wrong at most.
pub fn nearest<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> String {
    let wrong = folded(&shortened(wrong, MAX_COMPARED_BYTES));
    let scored = known.map(|name| (strsim::damerau_levenshtein(&wrong, &folded(name)), name));
    let near =
        scored.min_by_key(|(distance, _)| *distance).filter(|(distance, _)| *distance * 3 <= wrong.len());
    near.map_or_else(String::new, |(_, name)| suggestion(name, [name]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_direction_overrides_are_shown_not_obeyed() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}\u{202e}\nc"), "a\u{fffd}[2Jb\u{fffd}\u{fffd} c");
    }

    #[test]
    fn wide_and_combining_characters_are_measured_in_cells() {
        assert_eq!(columns("e\u{301}日本"), 5);
        assert_eq!(cut("日本語です", 6), "日本…");
        assert_eq!(pad("日本", 5), "日本 ");
    }
}
