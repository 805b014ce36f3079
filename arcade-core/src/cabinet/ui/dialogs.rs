//! What each dialog says.

use super::dialog::{Dialog, Kind};
use super::progress::clock_time;
use super::sheet::{fit, wrap};
use super::tables::{Controls, Standing, UNRANKED};
use super::{Action, Role};
use crate::compose::Area;
use crate::input::Hotkey::{self, *};
use crate::input::Legend;
use crate::play::{Run, Timeline};
use crate::plugin::{GameInfo, Mode};
use crate::store::Placing;
use arcade_api::{Color, Outcome};

const IN_A_GAME: [Hotkey; 7] = [Restart, Menu, NextGame, PreviousGame, Save, Load, Rewind];
const ANYWHERE: [Hotkey; 7] = [NextLib, PreviousLib, Fullscreen, Screenshot, Settings, Help, Quit];
const BY_KEY: [Hotkey; 14] = [
    Help,
    PreviousLib,
    NextLib,
    PreviousGame,
    NextGame,
    Save,
    Load,
    Restart,
    Menu,
    Settings,
    Fullscreen,
    Screenshot,
    Rewind,
    Quit,
];
const AFTER_A_GAME: [Hotkey; 3] = [Menu, NextGame, Quit];

#[derive(Clone, Copy, PartialEq)]
pub enum Paused {
    Menu,
    Game { last_run: Option<i64> },
    Replay,
}

impl Dialog {
    /// `newer_memory` is the id of a memory that an older one has replaced.
    pub fn pause(paused: Paused, newer_memory: Option<i64>) -> Self {
        let (title, back) = if paused == Paused::Menu { ("ARCADE", "Back") } else { ("PAUSED", "Resume") };
        let mut dialog =
            Self::new(Kind::Pause, title, Color::YELLOW, 34).with_choice(back, Action::Hotkey(Pause));
        if let Some(id) = newer_memory {
            dialog = dialog.with_choice("Get the newer save back", Action::TakeUp(id));
        }
        if let Paused::Game { last_run: Some(id) } = paused {
            dialog = dialog.with_choice("Continue the last run", Action::TakeUp(id));
        }
        if paused == Paused::Menu {
            dialog = dialog
                .with_choice("Host a network match", Action::Meet(Role::Host))
                .with_choice("Join a network match", Action::Meet(Role::Guest));
        }
        let particular: &[Hotkey] = match paused {
            Paused::Menu => &[Load],
            Paused::Game { .. } => &IN_A_GAME,
            Paused::Replay => &[Restart, Menu],
        };
        dialog = dialog.with_hotkeys(particular);
        if paused != Paused::Replay {
            dialog = dialog.with_choice("All saves", Action::ShowSaves);
        }
        dialog.with_hotkeys(&ANYWHERE)
    }

    pub fn help(game: Option<(&GameInfo, &Mode)>, legend: &Legend) -> Self {
        let hotkeys = Controls::of_hotkeys(&BY_KEY, legend);
        let controls = game.map(|(game, mode)| Controls::of(game, mode, legend)).unwrap_or_default();
        let (name, color, about) = game.map_or((String::new(), Color::WHITE, Vec::new()), |(game, _)| {
            (fit(&game.name.to_uppercase(), 36), game.color, wrap(&game.description, 36, 3))
        });
        let rows = 2 + hotkeys.height().max(controls.height() + about.len() as i32 + 1);
        let dialog = Self::new(Kind::Help, "HELP", Color::SKY, 72).with_body(rows, move |sheet, area| {
            sheet.text(area.x, area.y, &name, color);
            controls.draw(sheet, area.x, area.y + 2);
            for (row, line) in (area.y + 3 + controls.height()..).zip(&about) {
                sheet.text(area.x, row, line, Color::SILVER);
            }
            let column = area.right() - hotkeys.width();
            sheet.text(column, area.y, "ANY TIME", Color::SKY);
            hotkeys.draw(sheet, column, area.y + 2);
        });
        dialog.with_choice("Back", Action::Hotkey(Pause))
    }

    pub fn game_over(timeline: &Timeline, Placing { table, ours, rank }: Placing) -> Self {
        let (run, marks) = (&timeline.run, ours.as_ref().map_or(timeline.marks(), |ours| ours.marks));
        let (title, color) =
            if run.outcome == Outcome::WON { ("YOU WIN", Color::LIME) } else { ("GAME OVER", Color::RED) };
        let (headline, headline_color) = match rank {
            Some(1) => (format!("★ New record: {} ★", run.score), Color::YELLOW),
            _ => (format!("Your score: {}", run.score), Color::WHITE),
        };
        let why =
            Some(format!("Not ranked: {}", marks.in_words())).filter(|_| !marks.is_empty() && run.score != 0);
        let why = why.map(|why| wrap(&why, 34, 3)).unwrap_or_default();
        let (mut standings, our_id) = (Standing::of_table(&table), ours.as_ref().map(|ours| ours.id));
        standings.extend(ours.filter(|ours| !table.contains(ours)).map(|score| Standing { rank, score }));
        let top = 2 + why.len() as i32;
        let rows = if standings.is_empty() { top - 1 } else { top + standings.len() as i32 };
        let dialog = Self::new(Kind::Ending, title, color, 38).with_body(rows, move |sheet, area| {
            sheet.centered(area, area.y, &headline, headline_color);
            for (y, line) in (area.y + 1..).zip(&why) {
                sheet.centered(area, y, line, Color::SILVER);
            }
            if standings.iter().any(|standing| standing.rank.is_none()) {
                sheet.right(area.right(), area.bottom(), UNRANKED, Color::SLATE);
            }
            for (y, standing) in (area.y + top..).zip(&standings) {
                let is_ours = Some(standing.score.id) == our_id;
                let row = Area::new(area.x + 1, y, area.width - 3, 1);
                standing.draw(sheet, row, if is_ours { Color::YELLOW } else { Color::SILVER });
                sheet.text(row.right() + 1, y, if is_ours { "◀" } else { "" }, Color::YELLOW);
            }
        });
        dialog.with_choice("Play again", Action::Hotkey(Restart)).with_hotkeys(&AFTER_A_GAME)
    }

    /// None unless the players have played against each other.
    pub fn match_over(run: &Run) -> Option<Self> {
        let (verdict, color) = match run.outcome.winner() {
            Some(pad) => (format!("★ PLAYER {} WINS ★", pad + 1), Color::LIME),
            None if run.outcome == Outcome::DRAWN => ("IT'S A DRAW".to_owned(), Color::YELLOW),
            None => return None,
        };
        let about =
            format!("{} · {} · {}", run.info.name, run.mode.name, clock_time(run.ticks, run.info.tick_rate));
        let dialog = Self::new(Kind::Ending, "MATCH OVER", color, 38).with_body(3, move |sheet, area| {
            sheet.centered(area, area.y, &verdict, color);
            sheet.centered(area, area.y + 2, &about, Color::SILVER);
        });
        Some(dialog.with_choice("Rematch", Action::Hotkey(Restart)).with_hotkeys(&AFTER_A_GAME))
    }

    pub fn game_failed(story: &str) -> Self {
        let lines: Vec<String> = story.lines().flat_map(|line| wrap(line, 68, 5)).take(12).collect();
        let dialog = Self::new(Kind::Ending, "OUT OF ORDER", Color::ORANGE, 72);
        let dialog = dialog.with_body(lines.len() as i32, move |sheet, area| {
            for (row, line) in (area.y..).zip(&lines) {
                sheet.text(area.x, row, line, Color::WHITE);
            }
        });
        dialog
            .with_choice("Resume from just before", Action::ResumeBeforeTheFault)
            .with_hotkeys(&[Restart])
            .with_hotkeys(&AFTER_A_GAME)
    }
}
