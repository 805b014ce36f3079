//! Turns sprites, text, shapes and bitmaps into pieces.

use super::batcher::Batcher;
use super::forms;
use crate::assets::{Cel, Font};
use crate::compose::area::Area;
use crate::compose::color::NO_TINT;
use crate::compose::painter::{Bitmap, Position};
use crate::compose::shape::Shape;
use crate::compose::transform::Transform;
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, Piece, PieceForm, PieceKind};
use xxhash_rust::xxh3::xxh3_64;

const GLYPH_SIZE: (usize, usize) = (CELL_WIDTH as usize, CELL_HEIGHT as usize);

pub fn add_sprite(
    batcher: &mut Batcher,
    kind: PieceKind,
    position: Position,
    cel: &Cel,
    tint: Color,
    is_gapless: bool,
) {
    let (transform, size) = (position.transform(), (cel.picture.width, cel.picture.height));
    if let Some(piece) = batcher.piece(kind, transform, to_f32(size), tint).filter(|_| size.0 * size.1 > 0) {
        let ((form, height), (across, down)) = (forms::of_cel(cel, is_gapless), transform.scale());
        let height = height * if form == PieceForm::BILLBOARD { down } else { across.min(down) };
        let mut piece = Piece { image: batcher.images.add_cel(cel), form, height, ..piece };
        if let Some(mesh) = &cel.mesh {
            (piece.mesh, piece.mesh_image) = batcher.images.add_mesh(mesh);
            piece.mesh_height = mesh.height * across.min(down);
        }
        batcher.pending.push(piece);
    }
}

pub fn add_text(batcher: &mut Batcher, position: Position, line: &str, color: Color, background: Color) {
    let size = (text::columns(line) * GLYPH_SIZE.0, GLYPH_SIZE.1);
    let Some(piece) = batcher.piece(PieceKind::LINE, position.transform(), to_f32(size), background) else {
        return;
    };
    batcher.pending.push(piece);
    let mut column = 0;
    for (character, cells) in line.chars().filter_map(text::glyph) {
        let transform = position.offset(column * CELL_WIDTH, 0).transform();
        column += cells as i32;
        let piece = batcher.piece(PieceKind::GLYPH, transform, to_f32(GLYPH_SIZE), color);
        if let Some(piece) = piece.filter(|_| character != ' ') {
            let paint = |pixels: &mut [Color]| paint_glyph(character, pixels);
            let image = batcher.images.add_generated(character.into(), GLYPH_SIZE, paint);
            batcher.pending.push(Piece { code: character.into(), image, ..piece });
        }
    }
}

pub fn add_fill(batcher: &mut Batcher, area: Area, color: Color) {
    let piece = rect(batcher, area, color).map(|piece| forms::raised(piece, PieceForm::BLOCK, batcher.area));
    batcher.pending.extend(piece);
}

pub fn add_shape(batcher: &mut Batcher, position: Position, shape: Shape, color: Color) {
    let (shape, transform) = shape.line_to_rect(position.transform());
    if shape.width <= 0.0 || shape.height <= 0.0 {
        return;
    }
    let bounds = transform.bounds(shape.width, shape.height);
    if shape.is_parallelogram() {
        let piece = batcher.piece(PieceKind::SHAPE, transform, (shape.width, shape.height), color);
        batcher.pending.extend(piece.map(|piece| forms::raised(piece, PieceForm::BLOCK, batcher.area)));
    } else if Shape::fits_a_mask(bounds) {
        add_mask(batcher, shape, transform, bounds, color);
    } else {
        shape.rasterize(transform, batcher.cull_area(), |row, columns| {
            let piece = rect(batcher, Area::new(columns.start, row, columns.len() as i32, 1), color);
            batcher.pending.extend(piece);
        });
    }
}

pub fn add_bitmap(batcher: &mut Batcher, position: Position, bitmap: Bitmap, tint: Color) {
    let size = (bitmap.width, bitmap.height());
    let piece = batcher.piece(PieceKind::PIXELS, position.transform(), to_f32(size), tint);
    if let Some(piece) = piece.filter(|_| size.1 > 0) {
        batcher.pending.push(Piece { image: batcher.images.add_bitmap(size, bitmap.rgba), ..piece });
    }
}

/// Adds a shape as one piece, whose white picture takes the piece's colour.
fn add_mask(batcher: &mut Batcher, shape: Shape, transform: Transform, bounds: Area, color: Color) {
    let Some(piece) = rect(batcher, bounds, color) else { return };
    let transform @ Transform { xx, xy, yx, yy, dx, dy } = transform.translated(-bounds.x, -bounds.y);
    let (size, Shape { kind, width, height, thickness }) = (bounds.size(), shape);
    let (across, down) = to_f32(size);
    let numbers = [xx, xy, yx, yy, dx, dy, width, height, thickness, across, down, f32::from(kind as u8)];
    let key = xxh3_64(numbers.map(f32::to_le_bytes).as_flattened());
    let image = batcher.images.add_generated(key, size, |pixels| {
        shape.rasterize(transform, Area { x: 0, y: 0, ..bounds }, |row, columns| {
            pixels[row as usize * size.0..][columns.start as usize..columns.end as usize].fill(NO_TINT);
        });
    });
    let piece = Piece { image, ..piece };
    let piece = if thickness == 0.0 { forms::raised(piece, PieceForm::VOXELS, batcher.area) } else { piece };
    batcher.pending.push(piece);
}

fn rect(batcher: &Batcher, area: Area, color: Color) -> Option<Piece> {
    let transform = Transform::IDENTITY.translated(area.x, area.y);
    batcher.piece(PieceKind::SHAPE, transform, to_f32(area.size()), color).filter(|_| !area.is_empty())
}

fn paint_glyph(character: char, pixels: &mut [Color]) {
    let rows = Font::shared().glyph(character);
    let inked = rows.iter().flat_map(|bits| (0..GLYPH_SIZE.0).map(move |x| bits & (0x80 >> x) != 0));
    pixels.iter_mut().zip(inked).filter(|(_, ink)| *ink).for_each(|(pixel, _)| *pixel = NO_TINT);
}

fn to_f32((width, height): (usize, usize)) -> (f32, f32) {
    (width as f32, height as f32)
}
