//! The secret that a guest needs to join.

use anyhow::{Result, anyhow};
use std::str::FromStr;

/// It leaves out 0, 1, I and O, which are mistaken for each other.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const MAX_LENGTH: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// Returns a code with 40 random bits.
    pub fn random() -> Result<Self> {
        let letters =
            random_bytes::<8>()?.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
        Ok(Self(letters[..4].iter().chain(&['-']).chain(&letters[4..]).collect()))
    }

    /// A code is read out and typed, so capitals, spaces and dashes make no difference.
    pub(super) fn secret(&self) -> String {
        self.0.to_uppercase().replace(|letter: char| letter.is_whitespace() || "-‐‑–—".contains(letter), "")
    }
}

fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(bytes)
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = Self(crate::text::composed(text.trim().into()).into_owned());
        match code.secret().chars().count() {
            1..=MAX_LENGTH => Ok(code),
            _ => Err(format!("a code has 1 to {MAX_LENGTH} characters, not counting spaces and dashes")),
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_however_it_is_typed_and_never_empty() {
        let secret = |typed: &str| typed.parse::<Code>().map(|code| code.secret());
        for typed in ["k7qm-2xpa", " K7QM 2XPA\r\n", "K7QM–2XPA", "k7qm\u{a0}2xpa"] {
            assert_eq!(secret(typed).as_deref(), Ok("K7QM2XPA"));
        }
        assert!(secret(" - ").is_err() && secret(&"x".repeat(65)).is_err());
        assert_ne!(Code::random().unwrap(), Code::random().unwrap());
    }
}
