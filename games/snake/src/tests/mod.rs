//! The game as a player meets it, through `Standalone`, and the helpers for that.

mod bonus;
mod content;
mod lives;
mod moving;
mod runs;
mod scoring;
mod steering;

use crate::game::{Phase, SnakeGame};
use arcade_api::Standalone;
use arcade_kit::{Direction, Point};

type Run = Standalone<SnakeGame>;

/// A run with the fruit out of the way, in the top left corner.
fn start(mode: &str) -> Run {
    let mut run = Run::new(1, mode).unwrap();
    run.game.garden.fruit = Some(Point::new(0, 0));
    run
}

fn head(run: &Run) -> Point {
    run.game.garden.snake.head()
}

fn length(run: &Run) -> usize {
    run.game.garden.snake.length()
}

fn cell_ahead(run: &Run) -> Point {
    let garden = &run.game.garden;
    garden.board.neighbour(head(run), garden.snake.heading()).unwrap()
}

/// Ticks up to and including the next step.
fn step(run: &mut Run) {
    assert_eq!(run.game.phase, Phase::Moving);
    let ticks = run.game.levels.current().ticks_per_step - run.game.waited;
    run.run(ticks.into());
}

/// Presses each direction in turn, with a step after each.
fn walk(run: &mut Run, directions: &[Direction]) {
    for direction in directions {
        run.tap(direction.button());
        step(run);
    }
}

/// Feeds the snake so many fruit, one a step, with no bonus in the way.
fn feed(run: &mut Run, fruit: u32) {
    for _ in 0..fruit {
        run.game.garden.bonus = None;
        run.game.garden.fruit = Some(cell_ahead(run));
        step(run);
    }
    run.game.garden.fruit = Some(Point::new(0, 0));
}

/// Goes straight on until the hedge.
fn crash(run: &mut Run) {
    for _ in 0..run.game.garden.board.width {
        step(run);
        if run.game.phase == Phase::Crashed {
            return;
        }
    }
    panic!("the snake never crashed");
}

fn heard(run: &mut Run, sound: &str) -> bool {
    run.take_sounds().iter().any(|name| name == sound)
}
