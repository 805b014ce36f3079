//! The two rows above the court show the run's score, then who plays and how the set stands.

use super::sides::{color_of, name_of};
use crate::court::{NET, Side};
use crate::game::Paddles;
use crate::set::SetState;
use arcade_api::prelude::*;
use arcade_kit::HudField;

const FACE_WIDTH: i32 = 3 * CELL_WIDTH;

pub fn draw(game: &Paddles, canvas: &mut Canvas) {
    let mut top_line = game.flow.hud(Sprite::new("life.spr"));
    if game.versus {
        let court = (game.flow.level as usize - 1) % game.levels.len() + 1;
        let sets = format!("{} - {}", game.sets_won[Side::Left], game.sets_won[Side::Right]);
        (top_line.stage, top_line.right) = (HudField::new("COURT", court), HudField::new("SETS", sets));
    }
    let mut hud = canvas.hud();
    hud.draw(top_line);
    for side in Side::BOTH {
        draw_player(game, side, &mut hud);
    }
    let returns = game.set.returns;
    if returns > 1 {
        let color = if returns >= 10 { Color::YELLOW } else { Color::SILVER };
        hud.draw(Text::new(format!("RALLY {returns:2}")).color(color).centered().at(NET, TILE));
    }
}

/// Draws, from the edge inwards, the face, the name, and a lamp for each point that the set takes.
fn draw_player(game: &Paddles, side: Side, hud: &mut Canvas) {
    // This gives the left end of something `width` wide whose outer end is `inset` from the edge.
    let place = |inset: i32, width: i32| match side {
        Side::Left => inset,
        Side::Right => 2 * NET - inset - width,
    };
    let face = match side {
        Side::Left if game.versus => "player-2",
        Side::Left => &game.set.level.face,
        Side::Right => "player-1",
    };
    let gloating = game.set.state == SetState::Point(side) && game.ticks_since_point() % 16 < 8;
    let hop = if gloating { 2 } else { 0 };
    hud.draw(Sprite::new("face.spr").state(face.to_owned()).at(place(TILE, FACE_WIDTH), TILE - hop));

    let name = name_of(game, side);
    let (inset, width) = (3 * TILE, name.chars().count() as i32 * CELL_WIDTH);
    hud.draw(Text::new(name).with_player_names().color(color_of(side)).at(place(inset, width), TILE));
    for point in 0..game.set.level.points_to_win {
        let (glyph, color) =
            if point < game.set.points[side] { ("●", color_of(side)) } else { ("○", Color::SLATE) };
        let x = place(inset + width + TILE * (point as i32 + 1), CELL_WIDTH);
        hud.draw(Text::new(glyph).color(color).at(x, TILE));
    }
}
