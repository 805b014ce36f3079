//! A frame of `duel`.

use super::snake::{Mood, Portrait, Skin};
use super::{COLUMNS, food, messages, scenery};
use crate::maze_file::Season;
use crate::modes::duel::{Duel, Player};
use crate::progress::Progress;
use arcade_api::prelude::*;
use arcade_kit::Banner;
use arcade_kit::flow::{Flow, Phase};

/// How a player is shown.
struct Side {
    name: &'static str,
    keys: &'static str,
    skin: Skin,
    color: Color,
    /// The tile where its part of the top row begins.
    column: i32,
}

/// In the order of the pads.
const SIDES: [Side; 2] = [
    Side { name: "P1", keys: "ARROWS", skin: Skin::Green, color: Color::LIME, column: COLUMNS - 12 },
    Side { name: "P2", keys: "WASD", skin: Skin::Violet, color: Color::VIOLET, column: 1 },
];

pub fn draw(duel: &Duel, progress: &Progress, canvas: &mut Canvas) {
    let (board, flow) = (&duel.board, &progress.flow);
    let watched = duel.players.iter().find(|player| player.crashed).unwrap_or(&duel.players[0]).snake.head();
    let mut ground = super::centred(canvas, board, watched);
    scenery::draw(board, Season::Summer, &mut ground);
    food::draw_fruit(&duel.fruit, &duel.levels.current().fruit, &mut ground);
    for (Player { snake, crashed, .. }, side) in duel.players.iter().zip(&SIDES) {
        let mood = if *crashed { Mood::Dazed } else { Mood::of(flow, board, snake, &duel.fruit) };
        ground.draw(Portrait { snake, skin: side.skin, mood });
    }
    food::draw_crumbs(progress, &mut ground);

    draw_top_row(duel, flow, &mut canvas.hud());
    match flow.phase {
        Phase::Playing => messages::draw_level_news(progress, &duel.levels, canvas),
        Phase::Ready { .. } => {
            // Above both starts.
            let row = super::top_row(board) + duel.players[1].snake.head().y - 2;
            flow.announce(canvas, row, "", &format!("ROUND {}", flow.level));
        }
        Phase::Dying | Phase::Cleared { .. } => draw_verdict(duel, super::banner_row(board, watched), canvas),
    }
}

/// In place of the kit's `Hud`, which has room for one score and one row of lives.
fn draw_top_row(duel: &Duel, flow: &Flow, hud: &mut Canvas) {
    for (player, side) in duel.players.iter().zip(&SIDES) {
        let label = format!("{} {}", side.name, side.keys);
        hud.draw(Text::new(label).color(side.color).at_tile(side.column, 0));
        for life in 0..player.lives as i32 {
            hud.draw(side.skin.sprite("life.spr", "life").at_tile(side.column + 5 + life, 0));
        }
        hud.draw(Text::new(player.points.to_string()).at_cell(2 * side.column + 17, 0));
    }
    let middle = format!("ROUND {}   BEST {}", flow.level, hud.best_score().max(flow.score));
    hud.draw(Text::new(middle).color(Color::SILVER).centered().at_tile(COLUMNS / 2, 0));
}

fn draw_verdict(duel: &Duel, row: i32, canvas: &mut Canvas) {
    let stake = if duel.is_over() { "DUEL" } else { "ROUND" };
    let (text, color) = match duel.winner().map(|player| &SIDES[player]) {
        Some(side) => (format!("{} WINS THE {stake}!", side.name), side.color),
        None => (format!("THE {stake} IS A DRAW"), Color::YELLOW),
    };
    canvas.draw(Banner { text: &text, color, row });
}
