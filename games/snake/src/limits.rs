//! Checking a number from a file.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub fn within<T: PartialOrd + Display>(
    what: &str,
    found: T,
    limits: RangeInclusive<T>,
) -> Result<(), String> {
    match limits.contains(&found) {
        true => Ok(()),
        false => Err(format!("{what} is {found}; it must be from {} to {}", limits.start(), limits.end())),
    }
}
