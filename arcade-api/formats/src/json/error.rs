//! The one error that reading JSON gives.

use super::pointer::with_field_name;
use super::wording;
use serde::de::{self, Expected, Unexpected};
use std::fmt;

const UNKNOWN_FIELD: &str = "unknown field";

/// A fault in a JSON file, worded for the file's author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    /// The JSON pointer to the faulty value. A syntax error, or a fault of the whole file, has none.
    pub path: Option<String>,
    /// The line and the column, from 1. They are known only where the file's text is at hand.
    pub position: Option<(usize, usize)>,
    /// The message says what is wrong.
    pub message: String,
}

impl JsonError {
    /// Makes an error that has no place in the file.
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: None, position: None, message: message.into() }
    }

    /// Makes an error about the value at a JSON pointer.
    pub fn at(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..Self::new(message) }
    }

    /// Returns whether it is about an unknown field. The contract tells those by their first words.
    pub fn is_unknown_field(&self) -> bool {
        self.message.starts_with(UNKNOWN_FIELD)
    }
}

impl fmt::Display for JsonError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&with_field_name(self.path.as_deref().unwrap_or_default(), &self.message))
    }
}

impl std::error::Error for JsonError {}

impl de::Error for JsonError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(format!("invalid type: {}, expected {}", wording::found(found), wording::kind(expected)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(format!("invalid value: {}, expected {}", wording::found(found), wording::range(expected)))
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        match wording::kind(expected) {
            // Serde reads a list as a struct's fields, and the length that it gives is not the list's.
            kind if kind.starts_with(wording::OBJECT) => Self::invalid_type(Unexpected::Seq, expected),
            kind => Self::new(format!("invalid length: {}, expected {kind}", wording::values(length))),
        }
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown variant `{name}`{}", wording::alternatives(name, known)))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("{UNKNOWN_FIELD} `{name}`{}", wording::alternatives(name, known)))
    }
}
