//! The countdown before play goes on. Before a game's first tick it shows the controls too.

use super::controls_table::ControlsTable;
use super::drawing::{Ui, width_of};
use crate::compose::{Area, PlayerNames};
use crate::play::Run;
use crate::plugin::Mode;
use arcade_api::prelude::*;

/// A countdown advances this many times a second, whatever the game's rate.
pub const COUNTDOWN_RATE: f32 = 60.0;
const DIGIT: Area = Area::new(0, 0, 6, 3);

#[derive(Clone, Copy)]
pub struct Countdown {
    ticks_each: u32,
    ticks_left: u32,
    with_controls: bool,
}

impl Countdown {
    pub fn opening() -> Self {
        Self { with_controls: true, ..Self::of(48) }
    }

    /// This leaves time enough to find the new window.
    pub fn after_swap() -> Self {
        Self::of(30)
    }

    pub fn after_pause() -> Self {
        Self::of(16)
    }

    fn of(ticks_each: u32) -> Self {
        Self { ticks_each, ticks_left: 3 * ticks_each, with_controls: false }
    }

    /// Makes sure that there is as much time left as `other` would give.
    pub fn extend_to(&mut self, other: Self) {
        if self.ticks_left < other.ticks_left {
            *self = Self { with_controls: self.with_controls, ..other };
        }
    }

    pub fn skip(&mut self) {
        self.ticks_left = 1;
    }

    /// Advances by one tick, and returns the sound to play, if any.
    pub fn advance(&mut self) -> Option<&'static str> {
        let new_digit = self.ticks_left.is_multiple_of(self.ticks_each);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.is_over() { Some("go") } else { new_digit.then_some("count") }
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left == 0
    }

    /// Guests bring their own controls, so with `names` only the host's are listed.
    pub fn draw(&self, ui: &mut Ui, run: &Run, names: &PlayerNames) {
        let controls = self.with_controls.then(|| {
            let mode =
                Mode { players: if names.is_empty() { run.mode.players } else { 1 }, ..run.mode.clone() };
            ControlsTable::of(&run.info, &mode, ui.legend)
                .with(ui.legend.confirm(), "Start now")
                .with_players(names)
        });
        self.draw_panel(ui, run, &self.title(run), controls);
    }

    pub fn draw_for_guests(&self, ui: &mut Ui, run: &Run, names: &PlayerNames) {
        let players =
            (self.with_controls && !names.is_empty()).then(|| ControlsTable::default().with_players(names));
        self.draw_panel(ui, run, &self.title(run), players);
    }

    fn title(&self, run: &Run) -> String {
        match self.with_controls {
            true if run.info.modes.len() > 1 => format!("{} · {}", run.info.name, run.mode.name),
            true => run.info.name.clone(),
            false => String::new(),
        }
    }

    /// `names` are by seat.
    pub fn draw_online(&self, ui: &mut Ui, run: &Run, seat: usize, names: &[String]) {
        let title = match names {
            [_, _] => format!("You are player {}, with {}", seat + 1, names[1 - seat]),
            _ => format!("You are player {} of {}", seat + 1, names.len()),
        };
        self.draw_panel(ui, run, &title, Some(ControlsTable::online(&run.info, &run.mode, ui.legend)));
    }

    fn draw_panel(&self, ui: &mut Ui, run: &Run, title: &str, controls: Option<ControlsTable>) {
        let (width, height) =
            controls.as_ref().map_or((0, 0), |list| (list.width() + 3, list.height().max(DIGIT.height) + 2));
        let (width, height) =
            ((DIGIT.width + 6 + width).max(width_of(title) + 6), DIGIT.height.max(height) + 2);

        // The panel goes in the half of the screen that the player is not in.
        let screen = ui.area;
        let is_above = run.scene.focus.is_none_or(|(_, y)| y >= run.info.height / 2 - TILE);
        let margin = ((screen.height / 2 - height) / 2).max(0);
        let top = if is_above { margin } else { screen.height - margin - height };
        let area = Area::new(((screen.width - width) / 2).max(0), top.max(0), width, height);

        ui.panel(area, title, Color::SILVER, run.info.color);
        let digit = self.ticks_left.div_ceil(self.ticks_each).max(1).to_string();
        ui.sprite(
            area.x + if controls.is_some() { 3 } else { (width - DIGIT.width) / 2 },
            area.y + (height - DIGIT.height) / 2,
            Sprite::new("arcade:countdown.spr").state(digit),
        );
        if let Some(controls) = controls {
            controls.draw(ui, area.x + DIGIT.width + 6, area.y + (height - controls.height()) / 2);
        }
    }
}
