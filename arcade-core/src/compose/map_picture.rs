//! Paints a whole map by itself, for its author.

use super::area::Area;
use super::color::NO_TINT;
use super::painter::Position;
use super::pixels::PixelPainter;
use super::tiling::{Lens, MapWalk, Spot, Step};
use super::transform::Transform;
use crate::assets::{Picture, TiledMap};
use anyhow::{Result, ensure};
use std::ops::ControlFlow;

/// The largest map may be covered this many times.
const MAX_PAINTED_PIXELS: u64 = 16 << 26;

/// Returns the visible layers at their own size, on nothing.
pub fn map_picture(map: &TiledMap) -> Result<Picture> {
    let data = &map.data;
    let area = Area::new(0, 0, data.columns * data.tile_width, data.rows * data.tile_height);
    ensure!(!area.is_empty(), "the map has no size");
    Picture::check_size(area.size().0, area.size().1)?;
    let origin = Transform::IDENTITY
        .translated(-data.first_column * data.tile_width, -data.first_row * data.tile_height);
    let (walk, mut work) = (MapWalk { map, changes: &[], ms: 0, tint: NO_TINT, has_camera: false }, 0);
    let picture = PixelPainter::paint_alone(area, |paint| {
        _ = walk.run(None, Lens::new(origin, area), |step: Step| {
            work += match step {
                Step::Search(places) => places,
                Step::Cel(_) | Step::Fill { .. } => 1,
                Step::Tile { spot: Spot { x, y, transform }, cel, tint, .. } => {
                    let is_upright = transform == Transform::IDENTITY;
                    let position = if is_upright {
                        Position::At(x, y)
                    } else {
                        Position::Transformed(transform.translated(x, y))
                    };
                    paint(position, cel, tint);
                    let covered =
                        position.transform().bounds(cel.picture.width as f32, cel.picture.height as f32);
                    let (width, height) = covered.intersection(area).size();
                    (width * height).max(cel.picture.pixels.len()) as u64
                }
            };
            if work > MAX_PAINTED_PIXELS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    });
    ensure!(
        work <= MAX_PAINTED_PIXELS,
        "its layers together are over the limit of {MAX_PAINTED_PIXELS} pixels"
    );
    Ok(picture)
}
