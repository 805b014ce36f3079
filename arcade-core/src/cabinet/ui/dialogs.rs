//! What each dialog says.

use super::dialog::{Dialog, Kind};
use super::sheet::{fit, wrap};
use super::tables::{Controls, Standing};
use crate::compose::Area;
use crate::input::Hotkey::{self, *};
use crate::play::Run;
use crate::plugin::{GameInfo, Mode};
use crate::store::Score;
use arcade_api::{Color, Outcome};

const IN_A_GAME: [Hotkey; 10] =
    [Restart, Menu, NextGame, PreviousGame, NextLib, PreviousLib, Fullscreen, Screenshot, Help, Quit];
const IN_THE_MENU: [Hotkey; 6] = [NextLib, PreviousLib, Fullscreen, Screenshot, Help, Quit];
const BY_KEY: [Hotkey; 10] =
    [Help, PreviousLib, NextLib, PreviousGame, NextGame, Restart, Menu, Fullscreen, Screenshot, Quit];
const AFTER_A_GAME: [Hotkey; 3] = [Menu, NextGame, Quit];

pub struct Ranking<'a> {
    pub table: Vec<Score>,
    /// Of the run that has just ended, if it is on record.
    pub rank: Option<usize>,
    pub player: &'a str,
}

impl Dialog {
    pub fn pause(in_a_game: bool) -> Self {
        match in_a_game {
            true => Self::new(Kind::Pause, "PAUSED", Color::YELLOW, 32)
                .with_choices(("Resume", Pause), &IN_A_GAME),
            false => Self::new(Kind::Pause, "ARCADE", Color::YELLOW, 32)
                .with_choices(("Back", Pause), &IN_THE_MENU),
        }
    }

    pub fn help(game: Option<(&GameInfo, &Mode)>) -> Self {
        let hotkeys = Controls::of_hotkeys(&BY_KEY);
        let controls = game.map(|(game, mode)| Controls::of(game, mode)).unwrap_or_default();
        let (name, color, about) = game.map_or((String::new(), Color::WHITE, Vec::new()), |(game, _)| {
            (fit(&game.name.to_uppercase(), 36), game.color, wrap(&game.description, 36, 3))
        });
        let rows = 2 + hotkeys.height().max(controls.height() + about.len() as i32 + 1);
        let dialog = Self::new(Kind::Help, "HELP", Color::SKY, 68).with_body(rows, move |sheet, area| {
            sheet.text(area.x, area.y, &name, color);
            controls.draw(sheet, area.x, area.y + 2);
            for (row, line) in (area.y + 3 + controls.height()..).zip(&about) {
                sheet.text(area.x, row, line, Color::SILVER);
            }
            let column = area.right() - hotkeys.width();
            sheet.text(column, area.y, "ANY TIME", Color::SKY);
            hotkeys.draw(sheet, column, area.y + 2);
        });
        dialog.with_choices(("Back", Pause), &[])
    }

    pub fn game_over(run: &Run, Ranking { table, rank, player }: Ranking) -> Self {
        let (title, color) =
            if run.outcome == Outcome::WON { ("YOU WIN", Color::LIME) } else { ("GAME OVER", Color::RED) };
        let (headline, headline_color) = match rank {
            Some(1) => (format!("★ New record: {} ★", run.score), Color::YELLOW),
            _ => (format!("Your score: {}", run.score), Color::WHITE),
        };
        let standing = |(rank, Score { player, score, .. })| Standing { rank, player, score };
        let mut standings: Vec<_> = (1..).zip(table).map(standing).collect();
        let below_the_table = rank.filter(|rank| *rank > standings.len());
        standings.extend(below_the_table.map(|rank| Standing {
            rank,
            player: player.to_owned(),
            score: run.score,
        }));
        let rows = if standings.is_empty() { 1 } else { 2 + standings.len() as i32 };
        let dialog = Self::new(Kind::Ending, title, color, 38).with_body(rows, move |sheet, area| {
            sheet.centered(area, area.y, &headline, headline_color);
            for (y, standing) in (area.y + 2..).zip(&standings) {
                let is_ours = Some(standing.rank) == rank;
                let row = Area::new(area.x + 1, y, area.width - 3, 1);
                standing.draw(sheet, row, if is_ours { Color::YELLOW } else { Color::SILVER });
                sheet.text(row.right() + 1, y, if is_ours { "◀" } else { "" }, Color::YELLOW);
            }
        });
        dialog.with_choices(("Play again", Restart), &AFTER_A_GAME)
    }

    pub fn game_failed(name: &str, reason: &str) -> Self {
        let lines = wrap(&format!("{name} has stopped: {reason}"), 56, 8);
        let dialog = Self::new(Kind::Ending, "OUT OF ORDER", Color::ORANGE, 60);
        let dialog = dialog.with_body(lines.len() as i32, move |sheet, area| {
            for (row, line) in (area.y..).zip(&lines) {
                sheet.text(area.x, row, line, Color::WHITE);
            }
        });
        dialog.with_choices(("Try again", Restart), &AFTER_A_GAME)
    }
}
