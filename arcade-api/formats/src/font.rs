//! The font format, `.fnt`.

use serde::Deserialize;

/// A font: a font `file` at some `size`, or a bitmap font with `strips` or an `image`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FontFile {
    /// The name of a TrueType or OpenType file, in font_files/.
    pub file: Option<String>,
    /// With `file`: the height of a line in pixels, 16 by default.
    pub size: Option<u32>,
    /// With `file`: false gives the letters hard edges.
    pub smooth: Option<bool>,
    /// The width of a bitmap glyph in pixels.
    pub width: usize,
    /// The height of a bitmap glyph in pixels.
    pub height: usize,
    /// The glyphs, drawn in this file.
    pub strips: Vec<Strip>,
    /// The glyphs, as the name of an image that has them in a grid.
    pub image: Option<String>,
    /// With `image`: the characters in the grid, row by row.
    pub chars: String,
    /// Where an editor finds the schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
}

/// Some glyphs, drawn side by side.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// The characters that the strip shows.
    pub chars: String,
    /// The rows of pixels, with a space between glyphs: `#` is ink.
    pub rows: Vec<String>,
}
