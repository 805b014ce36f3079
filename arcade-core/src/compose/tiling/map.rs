//! Walks the layers of a map from Tiled, in the order of drawing.

use super::changes::Changes;
use super::lens::{Lens, round, within};
use super::step::{Recent, Step, Visit};
use crate::assets::{Backdrop, Cel, TiledMap};
use crate::compose::area::Area;
use crate::compose::pool::Pooled;
use crate::compose::span::Span;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::{CELL_FLIP_DIAGONAL, MapLayerKind};
use arcade_formats::tiled::{Layer, Object, Tileset};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::sync::Arc;

/// Starting on a layer takes as long as looking at so many places.
const LAYER_PLACES: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapCommand {
    pub name: Span,
    /// With no layer, all that are visible are drawn.
    pub layer: Span,
    pub selection: Selection,
    pub time: Option<u32>,
    pub changes: Span,
}

/// Which layers are drawn, as seen from the one that is named.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Selection {
    Itself,
    Below,
    Above,
}

pub struct MapWalk<'a> {
    pub map: &'a TiledMap,
    pub changes: &'a [u8],
    pub ms: u64,
    pub tint: Color,
    /// If this is not set, there is no background and no parallax.
    pub has_camera: bool,
}

/// A layer as it is being drawn.
#[derive(Clone, Copy)]
struct Shown<'a> {
    index: usize,
    layer: &'a Layer,
    lens: Lens,
    tint: Color,
}

impl MapWalk<'_> {
    /// `named` is the index of the layer that the selection is about.
    pub fn run(
        &self,
        named: Option<(usize, Selection)>,
        lens: Lens,
        mut visit: impl Visit,
    ) -> ControlFlow<()> {
        let layers = &self.map.data.layers;
        visit(Step::Search(layers.len() as u64))?;
        let (range, root) = match named {
            None => (0..layers.len(), None),
            Some((index, Selection::Itself)) => (index..layers[index].look.end, Some(index)),
            Some((index, Selection::Below)) => (0..index, None),
            Some((index, Selection::Above)) => (layers[index].look.end..layers.len(), None),
        };
        if self.has_camera && matches!(named, None | Some((_, Selection::Below))) {
            self.background(lens, &mut visit)?;
        }
        let mut index = range.start;
        while index < range.end {
            let layer = &layers[index];
            // What is asked for by its name shows even if it is hidden, but not what is hidden within it.
            if root.map_or(layer.is_hidden, |root| index != root && layer.look.is_hidden) {
                index = layer.look.end;
                continue;
            }
            self.layer(index, lens, &mut visit)?;
            index += 1;
        }
        Continue(())
    }

    fn background(&self, lens: Lens, visit: &mut impl Visit) -> ControlFlow<()> {
        let (data, color) = (&self.map.data, self.map.data.look.background.tinted(self.tint));
        let (width, height) = (data.tile_width, data.tile_height);
        let whole = Area::new(
            data.first_column * width,
            data.first_row * height,
            data.columns * width,
            data.rows * height,
        );
        let area = if data.look.is_infinite { lens.visible } else { whole.intersection(lens.visible) };
        match lens.place(area).filter(|_| color.a > 0) {
            Some(spot) => visit(Step::Fill { spot, size: (area.width, area.height), color }),
            None => Continue(()),
        }
    }

    fn layer(&self, index: usize, lens: Lens, visit: &mut impl Visit) -> ControlFlow<()> {
        visit(Step::Search(LAYER_PLACES))?;
        let (data, layer) = (&self.map.data, &self.map.data.layers[index]);
        let (center, tint) = (lens.center(), layer.look.tint.tinted(self.tint));
        let [x, y] = [0, 1].map(|axis| {
            let lag = if self.has_camera { 1.0 - layer.look.parallax[axis] } else { 0.0 };
            // The positions of objects have their layer's offset in them.
            let offset = if layer.kind == MapLayerKind::OBJECTS { 0.0 } else { layer.offset[axis] };
            offset + lag * (center[axis] - data.look.parallax_origin[axis])
        });
        let shown = Shown { index, layer, lens: lens.with_origin(x, y), tint };
        match layer.kind {
            _ if tint.a == 0 || shown.lens.visible.is_empty() => Continue(()),
            MapLayerKind::TILES => self.tiles(shown, visit),
            MapLayerKind::OBJECTS => self.objects(shown, visit),
            MapLayerKind::IMAGE => self.image(shown, visit),
            _ => Continue(()),
        }
    }

    fn find(
        &self,
        layer: usize,
        cell: u32,
        visit: &mut impl Visit,
    ) -> ControlFlow<(), Option<(Arc<Cel>, &Tileset)>> {
        let found = self.map.tile_cel(layer, cell, self.ms).zip(self.map.data.tileset_of(cell));
        found.iter().try_for_each(|(cel, _)| visit(Step::Cel(cel)))?;
        Continue(found)
    }

    fn tiles(&self, Shown { index, layer, lens, tint }: Shown, visit: &mut impl Visit) -> ControlFlow<()> {
        let (data, changes) = (&self.map.data, Changes::new(self.changes).in_layer(layer.id));
        let grid @ [width, height] = [data.tile_width, data.tile_height];
        visit(Step::Search(changes.len() as u64 / 4))?;
        let filled =
            Area::new(data.first_column, data.first_row, data.columns, data.rows).union(changes.bounds());
        let [across, down] = lens.places(grid, self.map.overhang);
        let (across, down) =
            (within(across, filled.x..filled.right()), within(down, filled.y..filled.bottom()));
        visit(Step::Search(across.len() as u64 * down.len() as u64))?;
        let mut recent = Recent::new();
        for row in in_order(if across.is_empty() { 0..0 } else { down }, data.look.runs_up) {
            for column in in_order(across.clone(), data.look.runs_left) {
                let cell = changes.of_tile(layer.id, column, row).unwrap_or_else(|| layer.cell(column, row));
                if cell == 0 {
                    continue;
                }
                let Some((cel, tileset)) = recent.get(cell, || self.find(index, cell, visit))? else {
                    continue;
                };
                let (left, bottom, size) = (column * width, (row + 1) * height, size_of_cel(cel));
                let spot = if tileset.look.fits_grid {
                    let place = [left, bottom - height, width, height].map(|side| side as f32);
                    lens.place_through(fitted(size, tileset, turned(place, cell)), size)
                } else {
                    // A tile stands on the bottom left corner of its place.
                    let ([x, y], (across, down)) =
                        (tileset.offset.map(round), (size.0 as i32, size.1 as i32));
                    lens.place(Area::new(left + x, bottom - down + y, across, down))
                };
                if let Some(spot) = spot {
                    visit(Step::Tile { spot, cel, tint, is_gapless: false })?;
                }
            }
        }
        Continue(())
    }

    fn objects(&self, Shown { index, layer, lens, tint }: Shown, visit: &mut impl Visit) -> ControlFlow<()> {
        let (objects, area, mut ranks) = (self.map.objects(index), lens.visible, Pooled::<Vec<u64>>::new());
        ranks.extend(objects.near([area.x, area.y, area.right(), area.bottom()]).map(u64::from));
        visit(Step::Search(4 * (ranks.len() + objects.band_count(area.y, area.bottom())) as u64))?;
        ranks.sort_unstable();
        let mut recent = Recent::new();
        for object in ranks.iter().map(|rank| &layer.objects[objects.object_at(*rank as u32)]) {
            let cell = Changes::new(self.changes).of_object(object.id).unwrap_or(object.cell);
            let Some((cel, tileset)) = recent.get(cell, || self.find(index, cell, visit))? else { continue };
            let size = size_of_cel(cel);
            if let Some(spot) =
                lens.place_through(rotated(fitted(size, tileset, object.bounds), object), size)
            {
                visit(Step::Tile { spot, cel, tint, is_gapless: false })?;
            }
        }
        Continue(())
    }

    fn image(&self, Shown { index, layer, lens, tint }: Shown, visit: &mut impl Visit) -> ControlFlow<()> {
        let (Some(Backdrop { size }), area) = (self.map.backdrop(index), lens.visible) else {
            return Continue(());
        };
        let across = || pieces(area.x..area.right(), size[0], layer.look.repeats[0]);
        for (top, y) in pieces(area.y..area.bottom(), size[1], layer.look.repeats[1]) {
            visit(Step::Search(1))?;
            for (left, x) in across() {
                let Some(cel) = self.map.backdrop_cel(index, [x, y]) else { continue };
                visit(Step::Cel(&cel))?;
                let (width, height) = size_of_cel(&cel);
                if let Some(spot) = lens.place(Area::new(left, top, width as i32, height as i32)) {
                    visit(Step::Tile { spot, cel: &cel, tint, is_gapless: false })?;
                }
            }
        }
        Continue(())
    }
}

fn in_order(range: Range<i32>, is_reversed: bool) -> impl Iterator<Item = i32> {
    range.clone().map(move |index| if is_reversed { range.end - 1 - (index - range.start) } else { index })
}

fn size_of_cel(cel: &Cel) -> (usize, usize) {
    (cel.picture.width, cel.picture.height)
}

/// Returns where each piece of an image starts that lies in `visible`, in the layer and in the image.
fn pieces(visible: Range<i32>, side: i32, repeats: bool) -> impl Iterator<Item = (i32, i32)> {
    let visible = if repeats { visible } else { within(visible, 0..side) };
    let start_of = move |at: i32| at - at.rem_euclid(side) % Backdrop::PIECE_SIDE;
    let next = move |start: &i32| Some(start + (side - start.rem_euclid(side)).min(Backdrop::PIECE_SIDE));
    let starts = std::iter::successors((!visible.is_empty()).then(|| start_of(visible.start)), next);
    starts.take_while(move |start| *start < visible.end).map(move |start| (start, start.rem_euclid(side)))
}

/// Tiled stretches a tile over its place first, and then turns it about the bottom left corner.
fn turned(place @ [left, top, width, height]: [f32; 4], cell: u32) -> [f32; 4] {
    if cell & CELL_FLIP_DIAGONAL == 0 { place } else { [left, top + height - width, height, width] }
}

/// Returns the transform that stretches a tile of this size over a rectangle.
fn fitted(size: (usize, usize), tileset: &Tileset, [left, top, width, height]: [f32; 4]) -> Transform {
    let own = (size.0 as f32, size.1 as f32);
    let (mut xx, mut yy) = (width / own.0, height / own.1);
    if tileset.look.keeps_aspect {
        (xx, yy) = (xx.min(yy), xx.min(yy));
    }
    let (dx, dy) = (left + (width - own.0 * xx) / 2.0, top + (height - own.1 * yy) / 2.0);
    Transform { xx, yy, dx, dy, ..Transform::IDENTITY }.with_origin(tileset.offset[0], tileset.offset[1])
}

fn rotated(upright: Transform, &Object { position: [x, y], rotation, .. }: &Object) -> Transform {
    if rotation == 0.0 {
        return upright;
    }
    // The factors are rounded, so that a quarter turn is exact.
    let [sin, cos] =
        <[f32; 2]>::from(rotation.to_radians().sin_cos()).map(|it| (it * 65536.0).round() / 65536.0);
    let turn = Transform { xx: cos, xy: -sin, yx: sin, yy: cos, dx: x, dy: y };
    turn.with_origin(upright.dx - x, upright.dy - y).with_axes((upright.xx, 0.0), (0.0, upright.yy))
}
