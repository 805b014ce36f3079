//! Drawing a run.
//!
//! A terminal is sent only the cells that change, so text forms keep still: whatever flickers,
//! sparkles or wags does so in the picture alone.

mod food;
mod messages;
mod scenery;
mod snake;

use crate::board::Board;
use crate::game::SnakeGame;
use arcade_api::prelude::*;
use arcade_kit::{Hud, Point};

const COLUMNS: i32 = SCREEN_WIDTH / TILE;
const ROWS: i32 = SCREEN_HEIGHT / TILE;

pub fn draw(game: &SnakeGame, canvas: &mut Canvas) {
    let corner = corner(&game.garden.board);
    let head = game.garden.snake.head();

    let mut garden = canvas.offset(corner.x * TILE, corner.y * TILE);
    scenery::draw(&game.garden.board, &mut garden);
    food::draw(game, &mut garden);
    snake::draw(game, &mut garden);
    if let Some(meal) = game.meal {
        food::draw_burst(meal.cell, meal.ticks_ago, &mut garden);
    }
    garden.focus(head.x * TILE + TILE / 2, head.y * TILE + TILE / 2);

    let life = Sprite::new("life.spr");
    canvas.draw(Hud { score: game.score, level: game.levels.number(), lives: game.lives, life });
    messages::draw(game, corner.y + head.y, canvas);
}

/// The tile of the board's first cell, which centres the board under the HUD.
fn corner(board: &Board) -> Point {
    Point::new((COLUMNS - board.width) / 2, 1 + (ROWS - 1 - board.height) / 2)
}
