//! The cels that are cut out of others. Each has pixels of its own, so no view can show its neighbours'.

use super::text_form::{Mark, TextForm};
use super::{Cel, CelId};
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_formats::Look;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// The cache is emptied between two frames once it holds this much, which is more than one frame may draw.
const MAX_BYTES: usize = 48 << 20;
const CELL: [usize; 2] = [CELL_WIDTH as usize, CELL_HEIGHT as usize];

/// A region is known by the cel that it is cut from, and its rectangle.
type Key = (CelId, [u32; 4]);

#[derive(Default)]
pub(super) struct Regions {
    cels: RefCell<HashMap<Key, Arc<Cel>>>,
    bytes: Cell<usize>,
}

/// Returns the part of a region that lies inside the cel's picture, unless that is nothing.
pub fn visible_part(whole: &Cel, region: [u16; 4]) -> Option<[u32; 4]> {
    let (picture, [x, y, width, height]) = (&whole.picture, region.map(u32::from));
    let width = width.min((picture.width as u32).saturating_sub(x));
    let height = height.min((picture.height as u32).saturating_sub(y));
    (width > 0 && height > 0).then_some([x, y, width, height])
}

impl Regions {
    /// `region` is from [`visible_part`].
    pub fn get(&self, whole: &Cel, region: [u32; 4]) -> Option<Arc<Cel>> {
        if let Some(known) = self.cels.borrow().get(&(whole.id, region)) {
            return Some(known.clone());
        }
        // Not every caller has frames to trim between.
        self.trim_to(2 * MAX_BYTES);
        let cel = Arc::new(cut(whole, region)?);
        self.bytes.update(|bytes| bytes + cel.bytes());
        self.cels.borrow_mut().insert((whole.id, region), cel.clone());
        Some(cel)
    }

    pub fn trim(&self) {
        self.trim_to(MAX_BYTES);
    }

    fn trim_to(&self, most: usize) {
        if self.bytes.get() > most {
            self.cels.borrow_mut().clear();
            self.bytes.set(0);
        }
    }
}

fn cut(whole: &Cel, region: [u32; 4]) -> Option<Cel> {
    let mut cel = Cel::new(&Look::default(), Some(&whole.picture.region(region).ok()?)).ok()?;
    let covers_picture = |form: &TextForm| {
        [form.columns, form.rows]
            == [whole.picture.width.div_ceil(CELL[0]), whole.picture.height.div_ceil(CELL[1])]
    };
    // A text form is cut only where its characters stand for those pixels. Otherwise half blocks show them.
    if region.iter().zip(CELL.iter().cycle()).all(|(side, cell)| (*side as usize).is_multiple_of(*cell)) {
        for (own, form) in [(&mut cel.text, &whole.text), (&mut cel.ascii, &whole.ascii)] {
            let marks = if covers_picture(form) { marks_inside(form, region) } else { Vec::new() };
            if !marks.is_empty() {
                own.marks = marks;
            }
        }
    }
    Some(Cel { model: whole.model.clone(), ..cel })
}

fn marks_inside(form: &TextForm, region: [u32; 4]) -> Vec<Mark> {
    let [left, top, columns, rows] = std::array::from_fn(|index| region[index] as usize / CELL[index % 2]);
    let fits =
        |mark: &&Mark| mark.column + text::glyph(mark.glyph).map_or(1, |(_, width)| width) <= left + columns;
    let in_row = |row: usize| {
        let first = form.marks.partition_point(|mark| (mark.row, mark.column) < (row, left));
        form.marks[first..].iter().take_while(move |mark| mark.row == row && fits(mark))
    };
    let moved = |mark: &Mark| Mark { column: mark.column - left, row: mark.row - top, ..*mark };
    (top..top + rows).flat_map(in_row).map(moved).collect()
}
