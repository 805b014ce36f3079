//! Puts a frame's cels in the order in which they are drawn.

use super::blend::{Blend, multiply};
use super::document::{Cel, Document, Frame};
use std::collections::BTreeMap;
use std::ops::Range;

/// The steps that draw a frame or a group, from the back to the front.
pub struct Plan<'a>(pub Vec<Step<'a>>);

pub struct Step<'a> {
    pub source: Source<'a>,
    pub area: Area,
    pub blend: Blend,
    /// The steps are sorted by this.
    order: (bool, i64, i64, usize),
}

pub enum Source<'a> {
    Cel(&'a Cel),
    Group(Plan<'a>),
}

/// A part of the canvas.
#[derive(Clone)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl<'a> Plan<'a> {
    pub fn of(document: &Document, frame: &'a Frame) -> Self {
        // The steps of each group that is drawn by itself, and under `None` those of the frame.
        let mut groups: BTreeMap<Option<usize>, Vec<Step>> = BTreeMap::new();
        let add = |groups: &mut BTreeMap<_, Vec<_>>, number: usize, source, area, opacity, z_index| {
            let layer = &document.layers[number];
            // A z-index moves a cel past so many layers, hidden ones too, but not out of such a group.
            let (group, place) =
                if document.composes_groups { (layer.parent, layer.place) } else { (None, number) };
            let order = (!layer.is_background, place as i64 + z_index, z_index, place);
            let blend = Blend { opacity: multiply(opacity, layer.blend.opacity), ..layer.blend };
            groups.entry(group).or_default().push(Step { source, area, blend, order });
        };
        for (&number, cel) in &frame.cels {
            let area = Area::of(cel, document);
            if area.pixels() > 0 {
                add(&mut groups, number, Source::Cel(cel), area, cel.opacity, cel.z_index);
            }
        }
        // A group has a higher number than any around it, so the innermost are finished first.
        while let Some((group, mut steps)) = groups.pop_last() {
            steps.sort_by_key(|step| step.order);
            let area = steps.iter().map(|step| step.area.clone()).reduce(Area::union);
            let Some((number, area)) = group.zip(area) else { return Self(steps) };
            add(&mut groups, number, Source::Group(Self(steps)), area, 255, 0);
        }
        Self(Vec::new())
    }

    /// Returns the most pixels that drawing it goes through.
    pub fn painted_pixels(&self) -> usize {
        let pixels = |step: &Step| match &step.source {
            Source::Cel(cel) => cel.image.size().0.saturating_mul(cel.image.size().1),
            Source::Group(plan) => plan.painted_pixels().saturating_add(step.area.pixels()),
        };
        self.0.iter().map(pixels).fold(0, usize::saturating_add)
    }

    /// Returns the most pixels that its groups keep in memory at once.
    pub fn held_pixels(&self) -> usize {
        let pixels = |step: &Step| match &step.source {
            Source::Cel(_) => 0,
            Source::Group(plan) => step.area.pixels() + plan.held_pixels(),
        };
        self.0.iter().map(pixels).max().unwrap_or(0)
    }
}

impl Area {
    fn of(cel: &Cel, document: &Document) -> Self {
        let within = |start: i64, length: usize, side: usize| {
            let [start, end] = [start, start + length as i64].map(|at| at.clamp(0, side as i64) as usize);
            start..end
        };
        let (width, height) = cel.image.size();
        Self { columns: within(cel.x, width, document.width), rows: within(cel.y, height, document.height) }
    }

    fn union(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: span(self.columns, other.columns), rows: span(self.rows, other.rows) }
    }

    pub fn pixels(&self) -> usize {
        self.columns.len() * self.rows.len()
    }
}
