//! A run from start to end: the pace of the steps, lives, levels, score and sound.

use crate::board::{Board, Edges};
use crate::garden::{Garden, Happening};
use crate::levels::{self, Levels};
use crate::{bot, sounds, view};
use arcade_api::prelude::*;
use arcade_kit::{Direction, Point};
use serde::{Deserialize, Serialize};

const LIVES: u32 = 3;
pub const CRASHED_TICKS: u32 = 80;
pub const READY_TICKS: u32 = 70;
pub const WON_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Moving,
    /// The wreck is on show.
    Crashed,
    /// A new snake waits, so that the player can find it.
    Ready,
    /// The full board is on show.
    Won,
}

/// The last thing eaten, for the view to celebrate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Meal {
    pub cell: Point,
    pub bonus_points: Option<u32>,
    pub ticks_ago: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SnakeGame {
    pub garden: Garden,
    pub levels: Levels,
    pub score: i64,
    pub lives: u32,
    pub phase: Phase,
    /// Ticks since the phase began or, while moving, since the last step.
    pub waited: u32,
    pub meal: Option<Meal>,
    pub ticks_since_level_up: Option<u32>,
    demo: bool,
}

impl Game for SnakeGame {
    const INFO: GameInfo = GameInfo::new("snake", "Snake")
        .description("Eat fruit, grow long and keep clear of your own tail. Fill the garden to win.")
        .version(env!("CARGO_PKG_VERSION"))
        .color(Color::LIME)
        .modes(&[Mode::new("classic", "Classic"), Mode::new("wrap", "Wrap")])
        .controls(&[Control::new(Buttons::DIRECTIONS, "Turn")]);
    const FILES: Files = embed!("$CARGO_MANIFEST_DIR/assets");
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(setup: &Setup) -> Result<Self> {
        Self::on_board(setup, setup.option("board"))
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        self.count_tick();
        // Presses after a crash are late tries to avoid it, and must not steer the next snake.
        if !self.demo && matches!(self.phase, Phase::Moving | Phase::Ready) {
            for direction in Direction::presses(input) {
                self.steer(direction, cx);
            }
        }
        if self.waited >= self.ticks_to_wait() {
            self.waited = 0;
            match self.phase {
                Phase::Moving => self.step(cx),
                Phase::Crashed if self.lives == 0 => cx.game_over(),
                Phase::Crashed => self.begin_next_life(cx),
                Phase::Ready => self.phase = Phase::Moving,
                Phase::Won => cx.win(),
            }
        }
        cx.set_score(self.score);
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }
}

impl SnakeGame {
    /// Begins a run on a board of `size`, as [`Board::new`] reads it.
    pub fn on_board(setup: &Setup, size: Option<&str>) -> Result<Self> {
        let edges = match setup.mode.as_str() {
            "classic" => Edges::Walled,
            "wrap" => Edges::Open,
            other => return Err(format!("there is no mode {other:?}; choose classic or wrap").into()),
        };
        Ok(Self {
            garden: Garden::new(Board::new(size, edges)?, setup.rng()),
            levels: Levels::new(setup.load(levels::FILE)?)?,
            score: 0,
            lives: LIVES,
            phase: Phase::Moving,
            waited: 0,
            meal: None,
            ticks_since_level_up: None,
            demo: setup.demo,
        })
    }

    fn count_tick(&mut self) {
        self.waited += 1;
        if let Some(meal) = &mut self.meal {
            meal.ticks_ago = meal.ticks_ago.saturating_add(1);
        }
        self.ticks_since_level_up = self.ticks_since_level_up.map(|ticks| ticks.saturating_add(1));
    }

    fn ticks_to_wait(&self) -> u32 {
        match self.phase {
            Phase::Moving => self.levels.current().ticks_per_step,
            Phase::Crashed => CRASHED_TICKS,
            Phase::Ready => READY_TICKS,
            Phase::Won => WON_TICKS,
        }
    }

    fn steer(&mut self, direction: Direction, cx: &mut Context) {
        if self.garden.snake.steer(direction) {
            cx.play(sounds::TURN);
        }
    }

    fn step(&mut self, cx: &mut Context) {
        if self.demo {
            self.steer(bot::choose(&self.garden), cx);
        }
        for happening in self.garden.step() {
            let sound = self.react(happening);
            cx.play(sound);
        }
    }

    /// Keeps the books on `happening`, and gives its sound.
    fn react(&mut self, happening: Happening) -> Sound {
        let level = self.levels.current();
        let meal = Meal { cell: self.garden.snake.head(), bonus_points: None, ticks_ago: 0 };
        match happening {
            Happening::AteFruit => {
                self.score += i64::from(level.points);
                self.meal = Some(meal);
                if !self.levels.count_fruit() {
                    return sounds::EAT;
                }
                self.ticks_since_level_up = Some(0);
                sounds::LEVEL_UP
            }
            Happening::AteBonus => {
                self.score += i64::from(level.bonus_points);
                self.meal = Some(Meal { bonus_points: Some(level.bonus_points), ..meal });
                sounds::BONUS_EATEN
            }
            Happening::BonusAppeared => sounds::BONUS_APPEARS,
            Happening::BonusSpoiled => sounds::BONUS_SPOILS,
            Happening::Crashed => {
                self.lives -= 1;
                self.phase = Phase::Crashed;
                sounds::DEATH
            }
            Happening::FilledBoard => {
                self.phase = Phase::Won;
                sounds::WIN
            }
        }
    }

    fn begin_next_life(&mut self, cx: &mut Context) {
        self.garden.replant();
        self.phase = Phase::Ready;
        cx.play(sounds::READY);
    }
}
