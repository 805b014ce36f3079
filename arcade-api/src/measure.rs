//! Asking the sizes of sprites and of text.

use crate::Sprite;
use crate::abi::{Extent, Growable, MeasureTable, Str, TILE};
use arcade_formats::{Monospace, text_size, wrap_text};

/// This many lines are wrapped with no allocation.
const USUAL_LINES: usize = 64;

/// Measures sprites and text in pixels, with the same results on every screen. [`Setup`](crate::Setup),
/// [`Context`](crate::Context) and [`Canvas`](crate::Canvas) each give one. Answers are kept, so ask as often as
/// you like.
///
/// ```
/// # use arcade_api::prelude::*;
/// fn pages(story: &str, cx: &Context) -> usize {
///     cx.measure().font("book").wrap(story, 300).len().div_ceil(4)
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Measure<'a> {
    table: MeasureTable,
    font: &'a str,
}

impl<'a> Measure<'a> {
    /// # Safety
    /// `table` must be null, or as the contract describes it and valid for `'a`.
    pub(crate) unsafe fn from_raw(table: *const MeasureTable) -> Self {
        // SAFETY: the caller vouches for the table.
        Self { table: unsafe { Growable::read_sized(table) }, font: "" }
    }

    /// Measures text in this font, in place of the arcade's own.
    #[must_use]
    pub fn font(self, font: &'a str) -> Self {
        Self { font, ..self }
    }

    /// Returns the width and the height of the first frame of the sprite's state.
    pub fn sprite(&self, sprite: &Sprite) -> (i32, i32) {
        let names = sprite.command();
        // SAFETY: the table is valid, and the names last for the call.
        let size = self.table.sprite.map(|size| unsafe { size(self.table.context, names.name, names.text) });
        size.map_or((TILE, TILE), |Extent { width, height }| (width, height))
    }

    /// Returns the width of the text's widest line, and the height of all its lines.
    pub fn text(&self, text: &str) -> (i32, i32) {
        let Extent { width, height } = match self.table.text {
            // SAFETY: the table is valid, and the texts last for the call.
            Some(size) => unsafe { size(self.table.context, Str::new(self.font), Str::new(text)) },
            None => text_size(&Monospace::OWN, text),
        };
        (width, height)
    }

    /// Returns the lines that [`Text::wrapped`](crate::Text::wrapped) draws: the text, broken at its newlines and
    /// wherever it would be wider than `width`.
    pub fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        self.for_each_line(text, width, &mut |line| lines.push(line));
        lines
    }

    pub(crate) fn for_each_line<'t>(&self, text: &'t str, width: i32, each: &mut dyn FnMut(&'t str)) {
        let Some(wrap) = self.table.wrap else {
            return wrap_text(&Monospace::OWN, text, width, &mut |line| each(&text[line]));
        };
        let (context, font) = (self.table.context, Str::new(self.font));
        // SAFETY: the table is valid, the texts last for the call, and there is room for that many lines.
        let fill = |room: &mut [Str]| unsafe {
            wrap(context, font, Str::new(text), width, room.as_mut_ptr(), room.len())
        };
        let (mut usual, mut many) = ([Str::EMPTY; USUAL_LINES], Vec::new());
        let count = fill(&mut usual);
        if count > USUAL_LINES {
            many.resize(count, Str::EMPTY);
            fill(&mut many);
        }
        for line in usual.get(..count).unwrap_or(&many) {
            let start = line.ptr.addr() - text.as_ptr().addr();
            each(&text[start..start + line.len]);
        }
    }
}
