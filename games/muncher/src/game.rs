//! A whole run: level after level, lives, the score, and the pauses in between.

use crate::levels::Campaign;
use crate::round::{Happening, Round};
use crate::score::{self, EXTRA_LIFE_AT, Popup};
use crate::sounds::{self, Ambience};
use crate::{TICKS_PER_SECOND, bot};
use arcade_api::{Context, Input, Rng};
use arcade_kit::Direction;
use serde::{Deserialize, Serialize};

pub const LIVES: u32 = 3;
pub const READY_TICKS: u32 = 90;
pub const FAINT_TICKS: u32 = 105;
pub const CLEARED_TICKS: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    Fainting,
    Cleared,
    /// Everyone stands at the start, after a lost life or in a new maze.
    Ready {
        new_maze: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Muncher {
    pub campaign: Campaign,
    pub round: Round,
    /// Counted from 1.
    pub level: u32,
    /// The one in play included.
    pub lives: u32,
    pub score: i64,
    pub popups: Vec<Popup>,
    pub phase: Phase,
    /// The ticks since the phase began.
    pub phase_ticks: u32,
    ambience: Ambience,
    rng: Rng,
    demo: bool,
}

impl Muncher {
    pub fn begin(campaign: Campaign, rng: Rng, demo: bool) -> Self {
        Self {
            round: Round::new(campaign.level(1)),
            campaign,
            level: 1,
            lives: LIVES,
            score: 0,
            popups: Vec::new(),
            // The core has already counted down.
            phase: Phase::Playing,
            phase_ticks: 0,
            ambience: Ambience::Silence,
            rng,
            demo,
        }
    }

    pub fn update(&mut self, input: &Input, cx: &mut Context) {
        self.phase_ticks = self.phase_ticks.wrapping_add(1);
        self.popups.retain_mut(|popup| {
            popup.ticks_left -= 1;
            popup.ticks_left > 0
        });
        match self.phase {
            Phase::Playing => self.play(input, cx),
            Phase::Ready { .. } => self.wait(input),
            Phase::Fainting if self.phase_ticks >= FAINT_TICKS => self.lose_life(cx),
            Phase::Cleared if self.phase_ticks >= CLEARED_TICKS => self.next_level(cx),
            Phase::Fainting | Phase::Cleared => {}
        }
        self.keep_ambience(cx);
        cx.set_score(self.score);
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    fn presses(&mut self, input: &Input) -> Vec<Direction> {
        if self.demo {
            return bot::steer(&self.round, &mut self.rng).into_iter().collect();
        }
        // A key that went down before this life began, as during the countdown, sends no new press.
        let unsteered = self.round.player.wish.is_none();
        let held = Direction::ALL.into_iter().find(|way| unsteered && input.held.has(way.button()));
        held.into_iter().chain(Direction::presses(input)).collect()
    }

    fn play(&mut self, input: &Input, cx: &mut Context) {
        let presses = self.presses(input);
        for happening in self.round.tick(&presses, &mut self.rng) {
            cx.play(sounds::effect(happening, &self.round));
            self.award(score::points(happening), cx);
            self.popups.extend(Popup::of(happening));
            match happening {
                Happening::Caught => self.enter(Phase::Fainting),
                Happening::Cleared => self.enter(Phase::Cleared),
                _ => {}
            }
        }
    }

    fn award(&mut self, points: u32, cx: &mut Context) {
        let before = self.score;
        self.score += i64::from(points);
        if before < EXTRA_LIFE_AT && self.score >= EXTRA_LIFE_AT {
            self.lives += 1;
            cx.play(sounds::EXTRA_LIFE);
        }
    }

    fn wait(&mut self, input: &Input) {
        for way in self.presses(input) {
            self.round.player.steer(way, &self.round.maze);
        }
        if self.phase_ticks >= READY_TICKS {
            self.enter(Phase::Playing);
        }
    }

    fn lose_life(&mut self, cx: &mut Context) {
        self.lives = self.lives.saturating_sub(1);
        if self.lives == 0 {
            return cx.game_over();
        }
        self.round.restart();
        self.enter(Phase::Ready { new_maze: false });
        cx.play(sounds::READY);
    }

    fn next_level(&mut self, cx: &mut Context) {
        self.level += 1;
        self.round = Round::new(self.campaign.level(self.level));
        self.enter(Phase::Ready { new_maze: true });
        cx.play(sounds::READY);
    }

    fn keep_ambience(&mut self, cx: &mut Context) {
        let wanted = if self.phase == Phase::Playing { Ambience::of(&self.round) } else { Ambience::Silence };
        // Loops are no part of a saved state. Repeating the cue puts them right after a load.
        if wanted != self.ambience || self.phase_ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.ambience = wanted;
            wanted.play(cx);
        }
    }
}
