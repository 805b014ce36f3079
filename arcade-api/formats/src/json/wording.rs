//! Words for what a file has and what it should have, in JSON's terms and not in Rust's.

use serde::de::{Expected, Unexpected};

pub const OBJECT: &str = "an object";

/// A name that needs more edits than this to become a known one is not taken for a typo.
const MAX_TYPO_DISTANCE: usize = 2;

const INTEGER_RANGES: [(&str, i128, i128); 10] = [
    ("u8", 0, u8::MAX as i128),
    ("u16", 0, u16::MAX as i128),
    ("u32", 0, u32::MAX as i128),
    ("u64", 0, u64::MAX as i128),
    ("usize", 0, usize::MAX as i128),
    ("i8", i8::MIN as i128, i8::MAX as i128),
    ("i16", i16::MIN as i128, i16::MAX as i128),
    ("i32", i32::MIN as i128, i32::MAX as i128),
    ("i64", i64::MIN as i128, i64::MAX as i128),
    ("isize", isize::MIN as i128, isize::MAX as i128),
];

/// Describes the value that a file has.
pub fn found(value: Unexpected) -> String {
    match value {
        Unexpected::Unit => "null".to_owned(),
        Unexpected::Bool(truth) => truth.to_string(),
        Unexpected::Unsigned(number) => number.to_string(),
        Unexpected::Signed(number) => number.to_string(),
        Unexpected::Float(number) => format!("{number:?}"),
        Unexpected::Seq => "a list".to_owned(),
        Unexpected::Map => OBJECT.to_owned(),
        Unexpected::UnitVariant => "a name alone".to_owned(),
        other => other.to_string(),
    }
}

/// Describes the kind of value that a type takes.
///
/// Serde's own types and its derived ones describe themselves by their Rust names, which are translated
/// here. A description that a type's author wrote is kept as it is.
pub fn kind(expected: &dyn Expected) -> String {
    let name = expected.to_string();
    let list_of = |length: &str| {
        length.parse().map_or_else(|_| name.clone(), |length| format!("a list of {}", values(length)))
    };
    let plain = match name.split(' ').collect::<Vec<_>>()[..] {
        [integer] | ["a", "nonzero", integer] if is_integer(integer) => "a whole number",
        ["f32" | "f64"] => "a number",
        ["a", "boolean"] => "a boolean (true or false)",
        ["a", "character"] => "a string of one character",
        ["path", "string"] | ["variant" | "field", "identifier"] => "a string",
        ["unit"] | ["unit", "struct" | "variant", _] => "null",
        ["a", "sequence"] | ["tuple", "struct" | "variant", _] | ["tuple", "variant"] => "a list",
        ["a", "map"] | ["struct", ..] | ["internally" | "adjacently", "tagged", "enum", _] => OBJECT,
        ["newtype", "variant"] => "an object that gives the name a value",
        ["an", "array", "of", "length", length]
        | ["a", "tuple", "of", "size", length]
        | ["tuple", _, _, "with", length, _]
        | [length, "element" | "elements", "in", "sequence"] => return list_of(length),
        _ => return name,
    };
    plain.to_owned()
}

/// Describes what a type takes as [`kind`] does, with the limits of an integer.
pub fn range(expected: &dyn Expected) -> String {
    let name = expected.to_string();
    let nonzero = name.strip_prefix("a nonzero ");
    match INTEGER_RANGES.into_iter().find(|(integer, ..)| *integer == nonzero.unwrap_or(&name)) {
        // The upper limit of 64 bits would tell an author nothing.
        Some((_, 0, max)) if max > u32::MAX.into() => {
            format!("a whole number, {} or more", u8::from(nonzero.is_some()))
        }
        Some((_, 0, max)) => format!("a whole number from {} to {max}", u8::from(nonzero.is_some())),
        Some((_, min, max)) if nonzero.is_some() => format!("a whole number from {min} to {max}, but not 0"),
        Some((_, min, max)) => format!("a whole number from {min} to {max}"),
        None if name == "u128" => "a whole number, 0 or more".to_owned(),
        None => kind(expected),
    }
}

fn is_integer(name: &str) -> bool {
    matches!(name, "u128" | "i128") || INTEGER_RANGES.iter().any(|(integer, ..)| *integer == name)
}

pub fn values(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}

/// Continues a message about an unknown name with the known one that is nearest, or else with all of them.
pub fn alternatives(wrong: &str, known: &[&str]) -> String {
    // A character has up to four bytes. Comparing with a long text would take long.
    let is_as_long = |name: &&&str| name.len().abs_diff(wrong.len()) <= 4 * MAX_TYPO_DISTANCE;
    let nearest =
        known.iter().filter(is_as_long).map(|name| (strsim::damerau_levenshtein(wrong, name), name)).min();
    if let Some((0..=MAX_TYPO_DISTANCE, name)) = nearest {
        return format!("; did you mean \"{name}\"?");
    }
    // Only editors need `$schema`, so it would be noise in the list.
    match known.iter().copied().filter(|name| *name != "$schema").collect::<Vec<_>>()[..] {
        [] => ", expected none".to_owned(),
        [only] => format!(", expected `{only}`"),
        [first, second] => format!(", expected `{first}` or `{second}`"),
        ref all => format!(", expected one of `{}`", all.join("`, `")),
    }
}
