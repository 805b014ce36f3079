//! Banners and the bonus timer. While the snake moves, they keep to the hedge and hide nothing.

use super::ROWS;
use super::food::HURRY_STEPS;
use crate::game::{Phase, SnakeGame};
use crate::garden::{BONUS_STEPS, Bonus};
use arcade_api::prelude::*;
use arcade_kit::Banner;

const TOP_ROW: i32 = 1;
const BOTTOM_ROW: i32 = ROWS - 1;
const NEWS_TICKS: u32 = 100;

const TIMER_COLUMN: i32 = 18;
const TIMER_TILES: u32 = 8;

/// `head_row` is the screen row that a banner must leave in view.
pub fn draw(game: &SnakeGame, head_row: i32, canvas: &mut Canvas) {
    let row = if head_row < ROWS / 2 { ROWS * 2 / 3 } else { ROWS / 3 };
    let (text, color) = match (game.phase, game.lives) {
        (Phase::Moving, _) => return draw_news(game, canvas),
        (Phase::Crashed, _) => ("OUCH!".into(), Color::RED),
        (Phase::Ready, 1) => ("LAST LIFE - GET READY".into(), Color::ORANGE),
        (Phase::Ready, lives) => (format!("{lives} LIVES LEFT - GET READY"), Color::YELLOW),
        (Phase::Won, _) => (String::from("THE GARDEN IS FULL!"), Color::YELLOW),
    };
    canvas.draw(Banner { text: &text, color, row });
}

fn draw_news(game: &SnakeGame, canvas: &mut Canvas) {
    if game.ticks_since_level_up.is_some_and(|ticks| ticks < NEWS_TICKS) {
        let text = format!("LEVEL {}", game.levels.number());
        canvas.draw(Banner { text: &text, color: Color::CYAN, row: TOP_ROW });
    }
    let recent_meal = game.meal.filter(|meal| meal.ticks_ago < NEWS_TICKS);
    if let Some(bonus) = game.garden.bonus {
        draw_timer(bonus, &mut canvas.hud());
    } else if let Some(points) = recent_meal.and_then(|meal| meal.bonus_points) {
        canvas.draw(Banner { text: &format!("BONUS +{points}"), color: Color::YELLOW, row: BOTTOM_ROW });
    }
}

fn draw_timer(bonus: Bonus, canvas: &mut Canvas) {
    let label = Text::new(" BONUS ").color(Color::YELLOW).background(Color::NIGHT);
    canvas.draw(label.right_aligned().at_tile(TIMER_COLUMN, BOTTOM_ROW));

    // A tile has two pips, and shows the state that counts its lit ones.
    let pips = (bonus.steps_left * TIMER_TILES * 2).div_ceil(BONUS_STEPS);
    let tiles: Vec<u8> =
        (0..TIMER_TILES).map(|tile| 1 + pips.saturating_sub(tile * 2).min(2) as u8).collect();
    let states = if bonus.steps_left > HURRY_STEPS {
        ["none", "one", "two"]
    } else {
        ["none", "one-late", "two-late"]
    };
    let bar = Tiles::new(Sprite::new("timer.spr"), &states, tiles.len(), &tiles);
    canvas.draw(bar.at_tile(TIMER_COLUMN, BOTTOM_ROW));
    let margin = Text::new(" ").background(Color::NIGHT);
    canvas.draw(margin.at_tile(TIMER_COLUMN + TIMER_TILES as i32, BOTTOM_ROW));
}
