//! What each kind of work costs, in plain pixels. docs/drawing.md lists these.
//!
//! Each weight is that of the view or the lib in which the work is slowest, which is often gl3d with no
//! graphics card.

use crate::compose::effect::{Effect, color_pairs};

/// The core may scale a screen, blur it for a pause and give it the CRT look, and then a lib shows it.
pub const SCREEN_PIXEL: u64 = 4;
/// Each pixel of a texture is allocated, and then cleared or uploaded.
pub const TEXTURE_PIXEL: u64 = 2;
/// Each pixel of a sprite may have to be sent to the lib, which uploads it.
pub const SPRITE_PIXEL: u64 = 4;
/// The core cuts a region out of a sprite, and then treats it as one.
pub const REGION_PIXEL: u64 = 8;
/// The core renders text in a game's font, and then treats it as a sprite.
pub const LETTERING_PIXEL: u64 = 16;
/// A picture that is scaled or turned is sampled a pixel at a time, over all of its upright box.
pub const SCALED_PIXEL: u64 = 2;
pub const TURNED_PIXEL: u64 = 6;
/// A small ellipse or outline becomes a picture of its own in the scene view.
pub const MASK_PIXEL: u64 = 4;
/// In cells, a group or an effect goes over its whole target. This many of those pixels count as one.
pub const PIXELS_PER_SWEEP: u64 = 4;

/// Every view looks at each command, tile and byte of text, even where nothing of it shows.
pub const COMMAND: u64 = 32;
pub const TILE: u64 = 16;
pub const TEXT_BYTE: u64 = 16;
/// The same goes for each character of a sprite's text form, which takes longer if it may be mirrored.
pub const MARK: u64 = 2;
pub const TRANSFORMED_MARK: u64 = 64;

/// Each thing that shows is a piece of the scene view, and each row of it starts a loop in the pixel view.
pub const PIECE: u64 = 256;
pub const ROW: u64 = 8;
/// A change of clip or texture takes a draw call.
pub const DRAW_CALL: u64 = 4096;
/// A sprite, a mask, or a glyph beyond ASCII or in a game's font may be new, and need an upload.
pub const NEW_PICTURE: u64 = 1024;
/// A lib makes a texture for each bitmap, off-screen target and group, and a pass for each effect.
pub const TEXTURE: u64 = 16_384;

/// Returns the cost of each pixel that goes through `effect`. `bytes` are those of its scene.
pub fn effect_pixel(effect: Effect, bytes: &[u8]) -> u64 {
    match effect {
        Effect::Fade { .. } | Effect::Greyscale { .. } | Effect::Scanlines { .. } => 4,
        Effect::Blur { .. } | Effect::Pixelate { .. } | Effect::Crt | Effect::Shader { .. } => 16,
        Effect::PaletteSwap { pairs } => {
            8 + color_pairs(bytes.get(pairs.range()).unwrap_or_default()).len() as u64
        }
    }
}
