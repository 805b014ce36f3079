//! The snake, piece by piece.

use super::food;
use crate::game::{Phase, SnakeGame};
use crate::garden::Garden;
use crate::snake::Segment;
use arcade_api::prelude::*;
use arcade_kit::Direction::{self, Down, Left, Right, Up};

/// From how many cells away the sight of food opens the mouth.
const APPETITE: usize = 2;
/// The ticks between two sparks on one cell, and between neighbouring cells.
const SPARK_PERIOD: u32 = 60;
const SPARK_LAG: u32 = 5;

pub fn draw(game: &SnakeGame, canvas: &mut Canvas) {
    let body = game.garden.snake.body();
    for place in 1..body.len() {
        let (segment, onwards) = (body[place], body[place - 1].entered);
        let sprite = match piece(segment.entered, onwards) {
            _ if place == body.len() - 1 => Sprite::new("tail.spr").state(onwards.name()),
            piece if segment.fed => Sprite::new("body.spr").state(format!("{piece}-fed")),
            piece => Sprite::new("body.spr").state(piece),
        };
        canvas.draw(sprite.at_tile(segment.cell.x, segment.cell.y));
    }
    draw_head(game, canvas);
    if game.phase == Phase::Won {
        draw_sparks(game, canvas);
    }
}

fn draw_head(game: &SnakeGame, canvas: &mut Canvas) {
    // Not the heading: a snake that crashed while turning never made that turn, and the head has to
    // stay on its neck.
    let Segment { cell, entered: facing, .. } = game.garden.snake.body()[0];
    let head = |mood: &str| {
        Sprite::new("head.spr").state(format!("{mood}-{}", facing.name())).at_tile(cell.x, cell.y)
    };
    if game.phase == Phase::Crashed {
        let stars = Sprite::new("effects.spr").state("stars");
        canvas.draw(head("dazed")).draw(stars.at(cell.x * TILE, cell.y * TILE - TILE / 2));
    } else if sees_food(&game.garden) {
        canvas.draw(head("hungry"));
    } else {
        let tip = cell.step(facing);
        canvas.draw(head("calm")).draw(Sprite::new("tongue.spr").state(facing.name()).at_tile(tip.x, tip.y));
    }
}

/// Sparks that run down the winner's back.
fn draw_sparks(game: &SnakeGame, canvas: &mut Canvas) {
    for (place, segment) in (0..).zip(game.garden.snake.body()) {
        let age = (game.waited + SPARK_PERIOD - place * SPARK_LAG % SPARK_PERIOD) % SPARK_PERIOD;
        food::draw_burst(segment.cell, age, canvas);
    }
}

fn sees_food(garden: &Garden) -> bool {
    let (head, heading) = (garden.snake.head(), garden.snake.heading());
    let in_line = std::iter::successors(Some(head), |cell| garden.board.neighbour(*cell, heading));
    in_line.skip(1).take(APPETITE).any(|cell| garden.has_food(cell))
}

/// The state of `body.spr` for a cell that was entered going one way and left going another. A
/// corner is named after the two sides that it joins.
fn piece(entered: Direction, left: Direction) -> &'static str {
    match (entered.opposite(), left) {
        (Up, Left) | (Left, Up) => "up-left",
        (Up, Right) | (Right, Up) => "up-right",
        (Down, Left) | (Left, Down) => "down-left",
        (Down, Right) | (Right, Down) => "down-right",
        (Left | Right, _) => "across",
        (Up | Down, _) => "upright",
    }
}
