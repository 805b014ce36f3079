//! The host's side of the measure table, which the core and `Standalone` share.

use crate::{FontMetrics, text_size, wrap_text};
use arcade_abi::{Bytes, Extent, Growable, MeasureTable, Str};
use std::borrow::Cow;

/// Knows the sizes of a game's sprites and fonts.
pub trait Measurer {
    /// Returns the size of the first frame of a state.
    fn sprite_size(&mut self, name: &str, state: &str) -> Extent;
    /// Calls `measure` with a font, which for an empty name is the arcade's own.
    fn with_font<T>(&mut self, name: &str, measure: impl FnOnce(&dyn FontMetrics) -> T) -> T;
}

/// Returns a table that calls `measurer`, and is valid for as long as that pointer is.
pub fn measure_table<M: Measurer>(measurer: *mut M) -> MeasureTable {
    MeasureTable {
        size: MeasureTable::SIZE,
        context: measurer.cast(),
        sprite: Some(sprite::<M>),
        text: Some(text::<M>),
        wrap: Some(wrap::<M>),
    }
}

unsafe extern "C" fn sprite<M: Measurer>(context: *mut (), name: Str, state: Str) -> Extent {
    // SAFETY: the context is the table's, and the names last for the call.
    unsafe { (*context.cast::<M>()).sprite_size(&name.read(), &state.read()) }
}

unsafe extern "C" fn text<M: Measurer>(context: *mut (), font: Str, text: Str) -> Extent {
    // SAFETY: the context is the table's, and the texts last for the call.
    let (measurer, font, text) = unsafe { (&mut *context.cast::<M>(), font.read(), text.read()) };
    measurer.with_font(&font, |font| text_size(font, &text))
}

unsafe extern "C" fn wrap<M: Measurer>(
    context: *mut (),
    font: Str,
    text: Str,
    width: i32,
    lines: *mut Str,
    room: usize,
) -> usize {
    let bytes = Bytes { ptr: text.ptr.cast(), len: text.len };
    // SAFETY: the context is the table's, and the texts last for the call.
    let (measurer, font, bytes) = unsafe { (&mut *context.cast::<M>(), font.read(), bytes.read()) };
    let mut count = 0;
    let mut write = |line: std::ops::Range<usize>| {
        if count < room && !lines.is_null() {
            // SAFETY: the game has room for that many lines.
            unsafe {
                lines.add(count).write(Str { ptr: text.ptr.wrapping_add(line.start), len: line.len() })
            };
        }
        count += 1;
    };
    measurer.with_font(&font, |font| wrap_text(font, &as_text(bytes), width, &mut write));
    count
}

/// Each byte that is no UTF-8 becomes a `?`, so that every offset stays as it is.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    let mend = |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(mend).collect(), Cow::Borrowed)
}
