//! The bitmap font format, `.fnt`.

use serde::Deserialize;

/// A bitmap font.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FontFile {
    /// The width of a glyph in pixels.
    pub width: usize,
    /// The height of a glyph in pixels.
    pub height: usize,
    /// The glyphs.
    pub strips: Vec<Strip>,
    /// Where an editor finds the schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
}

/// Some glyphs, drawn side by side.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// Which characters they are.
    pub chars: String,
    /// Their pixels, with a space between glyphs: `#` is ink.
    pub rows: Vec<String>,
}
