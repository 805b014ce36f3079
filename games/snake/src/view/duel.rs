//! This module draws a frame of `duel`.

use super::snake::{Expression, Skin, SnakeView};
use super::{food, layout, messages, scenery};
use crate::maze_file::Season;
use crate::modes::duel::{Duel, Player};
use crate::progress::Progress;
use crate::snake::Snake;
use arcade_api::prelude::*;
use arcade_kit::flow::{Flow, Phase};
use arcade_kit::{Banner, Hud, HudField};

/// A style sets how one player is shown.
struct PlayerStyle {
    name: &'static str,
    tag: &'static str,
    skin: Skin,
    color: Color,
}

/// The styles are in the order of the pads.
const STYLES: [PlayerStyle; 2] = [
    PlayerStyle { name: "P1", tag: "PLAYER 1", skin: Skin::Green, color: Color::LIME },
    PlayerStyle { name: "P2", tag: "PLAYER 2", skin: Skin::Violet, color: Color::VIOLET },
];

pub fn draw(duel: &Duel, progress: &Progress, canvas: &mut Canvas) {
    let (board, flow) = (&duel.board, &progress.flow);
    let watched = duel.players.iter().find(|player| player.crashed).unwrap_or(&duel.players[0]).snake.head();
    let mut ground = layout::centred(canvas, board, watched);
    scenery::draw(board, Season::Summer, &mut ground);
    food::draw_fruit(&duel.fruit, &duel.levels.current().fruit, &mut ground);
    // The first round has the core's countdown in place of a pause.
    let stands_ready = matches!((flow.phase, flow.ticks), (Phase::Ready { .. }, _) | (Phase::Playing, 0));
    for (Player { snake, crashed, .. }, style) in duel.players.iter().zip(&STYLES) {
        let expression =
            if *crashed { Expression::Dazed } else { Expression::of(flow, board, snake, &duel.fruit) };
        ground.draw(SnakeView { snake, skin: style.skin, expression });
        if stands_ready {
            draw_name_tag(snake, style, &mut ground);
        }
    }
    food::draw_meal_burst(progress, &mut ground);

    canvas.draw(hud(duel, flow));
    match flow.phase {
        Phase::Playing => messages::draw_level_banner(progress, &duel.levels, canvas),
        Phase::Ready { .. } => {
            // The banner goes above both starting rows.
            let row = layout::top_row(board) + duel.players[1].snake.head().y - 2;
            flow.draw_banner(canvas, row, "", &format!("ROUND {}", flow.level));
        }
        Phase::Dying | Phase::Cleared { .. } => draw_result(duel, layout::banner_row(board, watched), canvas),
    }
}

fn hud(duel: &Duel, flow: &Flow) -> Hud {
    let [right, left] = [0, 1].map(|pad| {
        let (player, style) = (&duel.players[pad], &STYLES[pad]);
        HudField::new(style.name, player.points)
            .color(style.color)
            .lives(player.lives, style.skin.sprite("life.spr", "life"))
    });
    Hud { left, score: flow.score, stage: HudField::new("ROUND", flow.level), right }
}

/// Labels each snake, since colour alone cannot tell them apart on every screen.
fn draw_name_tag(snake: &Snake, style: &PlayerStyle, ground: &mut Canvas) {
    let tail = snake.cells().last().unwrap_or(snake.head());
    let tag = Text::new(style.tag).with_player_names().color(style.color).centered();
    ground.hud().draw(tag.at_cell(snake.head().x + tail.x + 1, tail.y + 1));
}

fn draw_result(duel: &Duel, row: i32, canvas: &mut Canvas) {
    let scope = if duel.is_over() { "DUEL" } else { "ROUND" };
    let (text, color) = match duel.winner().map(|player| &STYLES[player]) {
        Some(style) => (format!("{} WINS THE {scope}!", style.name), style.color),
        None => (format!("THE {scope} IS A DRAW"), Color::YELLOW),
    };
    canvas.draw(Banner { text: &text, color, row });
}
