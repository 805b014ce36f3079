//! Fruit, the bonus, and what is left of them after a bite.

use crate::game::SnakeGame;
use arcade_api::prelude::*;
use arcade_kit::Point;

/// The bonus and its timer warn for this many steps before it spoils.
pub const HURRY_STEPS: u32 = 12;
const BURST_TICKS: u32 = 20;

pub fn draw(game: &SnakeGame, canvas: &mut Canvas) {
    if let Some(cell) = game.garden.fruit {
        let fruit = Sprite::new("fruit.spr").state(game.levels.current().fruit.clone());
        canvas.draw(fruit.at_tile(cell.x, cell.y));
    }
    if let Some(bonus) = game.garden.bonus {
        let state = if bonus.steps_left > HURRY_STEPS { "fresh" } else { "fading" };
        canvas.draw(Sprite::new("bonus.spr").state(state).at_tile(bonus.cell.x, bonus.cell.y));
    }
}

/// Draws the sparks of a bite that is `age` ticks old, if any are left.
pub fn draw_burst(cell: Point, age: u32, canvas: &mut Canvas) {
    if age < BURST_TICKS {
        canvas.draw(Sprite::new("effects.spr").state("burst").time(age).at_tile(cell.x, cell.y));
    }
}
