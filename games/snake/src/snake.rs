//! One snake: its body, and the turns that it has yet to take.

use crate::board::Board;
use arcade_kit::{Direction, Point};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub const START_LENGTH: i32 = 4;
/// Enough for a U-turn and the way out of it. With more, the snake would lag behind the keys.
const MAX_TURNS: usize = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Segment {
    pub cell: Point,
    /// The way that the head was going when it came here.
    pub entered: Direction,
    /// Whether a fruit was swallowed here.
    pub fed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snake {
    /// Head first, and never empty.
    body: VecDeque<Segment>,
    heading: Direction,
    turns: VecDeque<Direction>,
}

impl Snake {
    /// A new snake, stretched out behind its head.
    pub fn new(head: Point, heading: Direction) -> Self {
        let segment = |n: i32| Segment { cell: head.ahead(heading, -n), entered: heading, fed: false };
        Self { body: (0..START_LENGTH).map(segment).collect(), heading, turns: VecDeque::new() }
    }

    /// Head first.
    pub fn body(&self) -> &VecDeque<Segment> {
        &self.body
    }

    /// Head first.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.body.iter().map(|segment| segment.cell)
    }

    pub fn head(&self) -> Point {
        self.body[0].cell
    }

    pub fn heading(&self) -> Direction {
        self.heading
    }

    pub fn length(&self) -> usize {
        self.body.len()
    }

    /// Asks for a turn after those that are waiting, and says whether it will be taken.
    pub fn steer(&mut self, direction: Direction) -> bool {
        // Judged against the last turn in line, so that no run of presses adds up to a reversal and
        // a held key's repeats take no room.
        let last = self.turns.back().copied().unwrap_or(self.heading);
        let taken = direction != last && direction != last.opposite() && self.turns.len() < MAX_TURNS;
        if taken {
            self.turns.push_back(direction);
        }
        taken
    }

    /// Takes the next waiting turn, if any, and gives the way to go.
    pub fn take_turn(&mut self) -> Direction {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        self.heading
    }

    /// Turns at once, for a mode that steers in its own way.
    pub fn face(&mut self, direction: Direction) {
        self.heading = direction;
    }

    /// Whether a head that moved to `cell` would hit this snake. The tail is gone by then: it only
    /// stays for a meal, and no fruit lies under a snake.
    fn blocks(&self, cell: Point) -> bool {
        self.cells().take(self.length() - 1).any(|covered| covered == cell)
    }

    /// The cell that a step in `direction` would move to, unless it would crash.
    pub fn way_ahead(&self, board: &Board, direction: Direction) -> Option<Point> {
        board.neighbour(self.head(), direction).filter(|cell| !self.blocks(*cell))
    }

    /// Moves the head to `cell`. The tail follows, unless the snake is `fed` there.
    pub fn advance(&mut self, cell: Point, fed: bool) {
        self.body.push_front(Segment { cell, entered: self.heading, fed });
        if !fed {
            self.body.pop_back();
        }
    }
}
