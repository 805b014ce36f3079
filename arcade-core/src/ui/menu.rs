//! What the menu offers, and what keys and clicks do there.

use super::action::{Action, NetRole, Row};
use super::event::UiEvent;
use crate::plugin::{GameInfo, LibInfo, Mode, Plugin};
use crate::store::Score;
use arcade_api::Buttons;
use std::path::PathBuf;

pub struct MenuModel<'a> {
    pub cursor: Row,
    pub games: &'a [Plugin<GameInfo>],
    /// This is the index of the selected game.
    pub game: usize,
    /// The list of games was last scrolled to this one.
    pub first_game: usize,
    /// The selected game and its mode are `None` only if there are no games.
    pub selected: Option<(&'a GameInfo, &'a Mode)>,
    /// This says whether the selected game is confined.
    pub is_confined: bool,
    /// These files are listed after the games, until the player lets them be loaded.
    pub unprobed: &'a [PathBuf],
    pub libs: &'a [Plugin<LibInfo>],
    /// This is the index of the open lib.
    pub lib: usize,
    /// This says why the lib with an index cannot open here.
    pub obstacle_of: Box<dyn Fn(usize) -> Option<&'a str> + 'a>,
    pub name: &'a str,
    /// This is the number of guests, while an invitation is open.
    pub guests: Option<usize>,
    /// A guest's request covers the top row.
    pub has_request: bool,
    /// The scores are `None` if they could not be read.
    pub scores: Option<&'a [Score]>,
    /// This says why the selected game has no demo.
    pub preview_error: Option<&'a str>,
}

impl MenuModel<'_> {
    /// Returns why the lib under the cursor cannot open.
    pub fn pointed_obstacle(&self) -> Option<&str> {
        if let Row::Lib(lib) = self.cursor { (self.obstacle_of)(lib) } else { None }
    }

    pub fn action_for(&self, input: &UiEvent) -> Option<Action> {
        if input.bound.edits_text() && self.cursor == Row::Player {
            return None;
        }
        let Some(button) = input.list_button() else { return input.clicked() };
        let games = (0..self.games.len()).map(Row::Game);
        let rows: Vec<Row> = games
            .chain((0..self.unprobed.len()).map(Row::Unprobed))
            .chain((0..self.libs.len()).map(Row::Lib))
            .chain([Row::Player])
            .chain((0..self.scores.unwrap_or_default().len()).map(Row::Score))
            .collect();
        let index = rows.iter().position(|row| *row == self.cursor)?;
        Some(match (button, self.cursor) {
            (Buttons::UP, _) => Action::MoveCursor(rows[(index + rows.len() - 1) % rows.len()]),
            (Buttons::DOWN, _) => Action::MoveCursor(rows[(index + 1) % rows.len()]),
            (Buttons::B, _) => Action::ShowSaves,
            (Buttons::R, _) => Action::Invite,
            (Buttons::X, _) => Action::OpenConnectForm(NetRole::Host),
            (Buttons::Y, _) => Action::OpenConnectForm(NetRole::Guest),
            (Buttons::LEFT, Row::Game(_)) => Action::ChangeMode(-1),
            (Buttons::RIGHT, Row::Game(_)) => Action::ChangeMode(1),
            (Buttons::A | Buttons::START, Row::Game(_)) => Action::Play,
            (Buttons::A | Buttons::START, Row::Unprobed(file)) => Action::AskAboutFile(file),
            (Buttons::A | Buttons::START, Row::Lib(lib)) => Action::OpenLib(lib),
            (Buttons::A | Buttons::START, Row::Score(score)) => Action::WatchHighScore(score),
            (Buttons::A | Buttons::START, Row::Player) if input.bound.event.is_gamepad() => {
                Action::OpenKeyboard
            }
            (Buttons::SELECT, Row::Player) if !self.scores.unwrap_or_default().is_empty() => {
                Action::MoveCursor(Row::Score(0))
            }
            (Buttons::SELECT, Row::Game(_) | Row::Unprobed(_)) => Action::MoveCursor(Row::Lib(self.lib)),
            (Buttons::SELECT, Row::Lib(_)) => Action::MoveCursor(Row::Player),
            (Buttons::A | Buttons::START | Buttons::SELECT, Row::Player | Row::Score(_)) => {
                Action::MoveCursor(Row::Game(self.game))
            }
            _ => return None,
        })
    }
}
