//! The 3D form of each piece. Where no file gives one, it is guessed from the look.

use crate::assets::{Cel, Form};
use crate::compose::area::Area;
use arcade_api::abi::{Piece, PieceForm, TILE};

const TILE_SIDE: f32 = TILE as f32;
/// Anything wider and deeper than this is taken for scenery.
const MAX_OBJECT_SIDE: usize = 4 * TILE as usize;

/// Returns a cel's form and its height in pixels. `is_gapless` says that it is a tile of a grid with no gaps.
pub fn of_cel(cel: &Cel, is_gapless: bool) -> (PieceForm, f32) {
    let (width, height) = (cel.picture.width, cel.picture.height);
    let form = match cel.model.as_ref().and_then(|model| model.form) {
        Some(form) => form,
        None if cel.mesh.is_some() && cel.opaque => Form::Block,
        None if width.min(height) > MAX_OBJECT_SIDE || (is_gapless && cel.opaque) => Form::Flat,
        None if cel.opaque => Form::Block,
        None => Form::Voxels,
    };
    let (form, default_height) = match form {
        Form::Flat => return (PieceForm::FLAT, 0.0),
        Form::Block => (PieceForm::BLOCK, 0.75 * TILE_SIDE),
        Form::Billboard => (PieceForm::BILLBOARD, height as f32),
        Form::Voxels => (PieceForm::VOXELS, 0.5 * TILE_SIDE),
    };
    let given = cel.model.as_ref().and_then(|model| model.height).map(|tiles| tiles * TILE_SIDE);
    (form, given.unwrap_or(default_height).clamp(0.0, 64.0 * TILE_SIDE))
}

/// A filled shape stands, unless it is tiny, a backdrop or translucent.
pub fn raised(piece: Piece, form: PieceForm, screen: Area) -> Piece {
    let [across, down] = [piece.across, piece.down].map(|[x, y]| x.hypot(y));
    let is_object = (3.0..=2.0 * TILE_SIDE).contains(&across.min(down))
        && across.max(down) < screen.width.max(screen.height) as f32 / 2.0;
    let height = across.min(down).min(0.875 * TILE_SIDE);
    if is_object && piece.color.a == 255 { Piece { form, height, ..piece } } else { piece }
}
