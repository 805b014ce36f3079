//! What each dialog says.

use super::dialog::{Dialog, Kind};
use super::progress::clock_time;
use super::sheet::{fit, wrap};
use super::tables::{ASSISTED, Controls, Standing};
use super::{Action, Role};
use crate::compose::Area;
use crate::input::Hotkey::{self, *};
use crate::input::Legend;
use crate::play::{Replay, Run};
use crate::plugin::{Content, GameInfo, Mode};
use crate::store::Score;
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
    Game { can_continue: bool },
    Replay,
}

pub struct Ranking<'a> {
    pub table: Vec<Score>,
    /// Of the run that has just ended, if it is on record.
    pub rank: Option<usize>,
    pub assisted: bool,
    pub player: &'a str,
}

impl Dialog {
    pub fn pause(paused: Paused) -> Self {
        let (title, back) = if paused == Paused::Menu { ("ARCADE", "Back") } else { ("PAUSED", "Resume") };
        let mut dialog =
            Self::new(Kind::Pause, title, Color::YELLOW, 34).with_choice(back, Action::Hotkey(Pause));
        if paused == (Paused::Game { can_continue: true }) {
            dialog = dialog.with_choice("Continue the last run", Action::Continue);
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
        dialog.with_hotkeys(particular).with_hotkeys(&ANYWHERE)
    }

    pub fn offer(game: &GameInfo, unfinished: &Replay) -> Self {
        let time = clock_time(unfinished.end, game.tick_rate);
        let line = match unfinished.score {
            0 => format!("You left off at {time}."),
            points => format!("You left off at {time} with {points} points."),
        };
        let title =
            unfinished.setup.provisions.content.as_ref().map_or(game.name.to_uppercase(), Content::name);
        Self::new(Kind::Offer, &title, game.color, 48)
            .with_body(1, move |sheet, area| sheet.centered(area, area.y, &line, Color::WHITE))
            .with_choice("Continue", Action::Continue)
            .with_choice("New game", Action::Hotkey(Restart))
            .with_choice("Back", Action::Hotkey(Pause))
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

    pub fn game_over(run: &Run, Ranking { table, rank, assisted, player }: Ranking) -> Self {
        let (title, color) =
            if run.outcome == Outcome::WON { ("YOU WIN", Color::LIME) } else { ("GAME OVER", Color::RED) };
        let (headline, headline_color) = match rank {
            Some(1) => (format!("★ New record: {} ★", run.score), Color::YELLOW),
            _ => (format!("Your score: {}", run.score), Color::WHITE),
        };
        let standing =
            |(rank, Score { player, score, assisted, .. })| Standing { rank, player, score, assisted };
        let mut standings: Vec<_> = (1..).zip(table).map(standing).collect();
        let below_the_table = rank.filter(|rank| *rank > standings.len());
        standings.extend(below_the_table.map(|rank| Standing {
            rank,
            player: player.to_owned(),
            score: run.score,
            assisted,
        }));
        let rows = if standings.is_empty() { 1 } else { 2 + standings.len() as i32 };
        let dialog = Self::new(Kind::Ending, title, color, 38).with_body(rows, move |sheet, area| {
            sheet.centered(area, area.y, &headline, headline_color);
            if standings.iter().any(|standing| standing.assisted) {
                sheet.right(area.right(), area.bottom(), ASSISTED, Color::SLATE);
            }
            for (y, standing) in (area.y + 2..).zip(&standings) {
                let is_ours = Some(standing.rank) == rank;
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
