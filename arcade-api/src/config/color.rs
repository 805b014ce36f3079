//! Colours as files spell them.

use crate::Color;
use serde::Deserialize;

/// A colour written as `#rrggbb`, `#rrggbbaa` or a name from [`Color::PALETTE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedColor(pub Color);

impl TryFrom<String> for NamedColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim();
        let named = Color::PALETTE.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, color)| *color).or_else(|| from_hex(text)).map(Self).ok_or_else(|| {
            let names: Vec<_> = Color::PALETTE.iter().map(|(name, _)| *name).collect();
            format!("\"{text}\" is not a colour; write #rrggbb, #rrggbbaa or one of {}", names.join(", "))
        })
    }
}

fn from_hex(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'))?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::hex(value >> 8).alpha(value as u8)),
        _ => None,
    }
}
