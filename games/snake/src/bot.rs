//! The player of the demo: it takes the shortest way to food, if it can get out again afterwards.

use crate::board::Board;
use crate::garden::Garden;
use crate::snake::Snake;
use arcade_kit::{Direction, Point};
use std::collections::VecDeque;

/// The way to go at the next step: to the bonus if it can be had in time, or else to the fruit.
pub fn in_garden(garden: &Garden) -> Direction {
    let routes = Routes::new(&garden.board, &garden.snake);
    let to_bonus = garden
        .bonus
        .and_then(|bonus| routes.to(bonus.cell).filter(|route| route.len() <= bonus.steps_left as usize));
    let to_fruit = garden.fruit.and_then(|fruit| routes.to(fruit));
    let outlook = Outlook { board: &garden.board, snake: &garden.snake, food: &garden.food() };
    outlook.first_safe(to_bonus.into_iter().chain(to_fruit))
}

struct Outlook<'a> {
    board: &'a Board,
    snake: &'a Snake,
    food: &'a [Point],
}

impl Outlook<'_> {
    fn first_safe(&self, routes: impl IntoIterator<Item = Vec<Direction>>) -> Direction {
        let safe = routes.into_iter().find(|route| self.way_to_tail(route).is_some());
        safe.map_or_else(|| self.bide_time(), |route| route[0])
    }

    /// Follows the tail the long way round, which uncoils the snake, or at least does not crash yet.
    fn bide_time(&self) -> Direction {
        let open = Direction::ALL.into_iter().filter(|way| self.snake.way_ahead(self.board, *way).is_some());
        open.max_by_key(|way| self.way_to_tail(&[*way])).unwrap_or(self.snake.heading())
    }

    /// How far the head would be from the tail after `route`. A snake that can reach its tail can always
    /// follow it, so `None` warns of a trap.
    fn way_to_tail(&self, route: &[Direction]) -> Option<usize> {
        let mut snake = self.snake.clone();
        for &direction in route {
            let cell = snake.way_ahead(self.board, direction)?;
            snake.advance(cell, self.food.contains(&cell));
        }
        let tail = snake.body().back()?.cell;
        Routes::new(self.board, &snake).to(tail).map(|route| route.len())
    }
}

/// The shortest ways from a snake's head to every cell, by breadth-first search.
struct Routes<'a> {
    board: &'a Board,
    head: Point,
    /// For each cell that can be reached, the cell before it and the step from there.
    arrivals: Vec<Option<(Point, Direction)>>,
}

impl<'a> Routes<'a> {
    fn new(board: &'a Board, snake: &Snake) -> Self {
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
        Self { board, head: snake.head(), arrivals }
    }

    fn to(&self, mut cell: Point) -> Option<Vec<Direction>> {
        let mut route = Vec::new();
        while cell != self.head {
            let (before, direction) = self.arrivals[self.board.index(cell)]?;
            route.push(direction);
            cell = before;
        }
        route.reverse();
        Some(route)
    }
}
