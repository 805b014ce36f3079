//! The player of the demo: it takes the shortest way to food, if it can get out again afterwards.

use crate::garden::Garden;
use crate::snake::Snake;
use arcade_kit::{Direction, Point};
use std::collections::VecDeque;

/// The way to go at the next step.
pub fn choose(garden: &Garden) -> Direction {
    let routes = Routes::new(garden, &garden.snake);
    let to_bonus = garden
        .bonus
        .and_then(|bonus| routes.to(bonus.cell).filter(|route| route.len() <= bonus.steps_left as usize));
    let to_fruit = garden.fruit.and_then(|fruit| routes.to(fruit));
    let mut to_food = to_bonus.into_iter().chain(to_fruit);
    let safe = to_food.find(|route| way_to_tail(garden, route).is_some());
    safe.map_or_else(|| bide_time(garden), |route| route[0])
}

/// Follows the tail the long way round, which uncoils the snake, or at least does not crash yet.
fn bide_time(garden: &Garden) -> Direction {
    let open = Direction::ALL.into_iter().filter(|way| garden.way_ahead(&garden.snake, *way).is_some());
    open.max_by_key(|way| way_to_tail(garden, &[*way])).unwrap_or(garden.snake.heading())
}

/// How far the head would be from the tail after `route`. A snake that can reach its tail can always
/// follow it, so `None` warns of a trap.
fn way_to_tail(garden: &Garden, route: &[Direction]) -> Option<usize> {
    let mut snake = garden.snake.clone();
    for &direction in route {
        let cell = garden.way_ahead(&snake, direction)?;
        snake.advance(cell, garden.has_food(cell));
    }
    let tail = snake.body().back()?.cell;
    Routes::new(garden, &snake).to(tail).map(|route| route.len())
}

/// The shortest ways from a snake's head to every cell, by breadth-first search.
struct Routes<'a> {
    garden: &'a Garden,
    head: Point,
    /// For each cell that can be reached, the cell before it and the step from there.
    arrivals: Vec<Option<(Point, Direction)>>,
}

impl<'a> Routes<'a> {
    fn new(garden: &'a Garden, snake: &Snake) -> Self {
        let board = &garden.board;
        let mut closed = vec![false; board.area()];
        for segment in snake.body().iter().rev().skip(1) {
            closed[board.index(segment.cell)] = true;
        }
        let mut arrivals = vec![None; board.area()];
        let mut frontier = VecDeque::from([(snake.head(), snake.heading())]);
        while let Some((cell, heading)) = frontier.pop_front() {
            // Straight on comes first, because a person would not zigzag.
            for direction in [heading].into_iter().chain(Direction::ALL) {
                if let Some(next) = board.neighbour(cell, direction)
                    && !std::mem::replace(&mut closed[board.index(next)], true)
                {
                    arrivals[board.index(next)] = Some((cell, direction));
                    frontier.push_back((next, direction));
                }
            }
        }
        Self { garden, head: snake.head(), arrivals }
    }

    fn to(&self, mut cell: Point) -> Option<Vec<Direction>> {
        let mut route = Vec::new();
        while cell != self.head {
            let (before, direction) = self.arrivals[self.garden.board.index(cell)]?;
            route.push(direction);
            cell = before;
        }
        route.reverse();
        Some(route)
    }
}
