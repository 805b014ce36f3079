//! A frame.

mod pieces;
mod scenery;
mod status;

use crate::campaign::MAP;
use crate::game::Spheres;
use crate::vector::Vector;
use arcade_api::prelude::*;

/// A map's scenery on layer 0 lies under the spheres, and that on layer 2 over them.
const PIECES: i32 = 1;
const ABOVE_ALL: i32 = i32::MAX;

pub fn frame(game: &Spheres, canvas: &mut Canvas) {
    if game.is_loading && canvas.load_progress(MAP) < 1.0 {
        return status::loading(game, canvas);
    }
    scenery::draw(game, canvas);
    pieces::draw(game, &mut canvas.layer(PIECES));
    pieces::floating(game, &mut canvas.layer(ABOVE_ALL));
    status::draw(game, canvas);
    let focus = game.stage.stand + game.round.turret.aim * 80.0;
    canvas.focus(focus.x, focus.y);
}

/// A square sprite of so many pixels, with its middle at `place`.
fn centered(sprite: Sprite, side: f32, place: Vector) -> Sprite {
    sprite.at(place.x - side / 2.0, place.y - side / 2.0)
}
