//! The pause menu, the help, and the dialogs at the end of a game.

use crate::compose::{Area, PlayerNames};
use crate::input::Hotkey::{self, *};
use crate::input::Legend;
use crate::play::{Run, Timeline};
use crate::plugin::{GameInfo, Mode};
use crate::store::Ranking;
use crate::ui::action::{Action, NetRole};
use crate::ui::controls_table::ControlsTable;
use crate::ui::dialog::{Dialog, DialogKind};
use crate::ui::drawing::{fit, wrap};
use crate::ui::score_row::{ScoreRow, UNRANKED};
use crate::ui::seek_bar::clock_time;
use arcade_api::{Color, Outcome};

const IN_A_GAME: [Hotkey; 7] = [Restart, Menu, NextGame, PreviousGame, Save, Load, Rewind];
const ANYWHERE: [Hotkey; 7] = [NextLib, PreviousLib, Fullscreen, Screenshot, Settings, Help, Quit];
const LISTED_IN_HELP: [Hotkey; 14] = [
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
pub enum PausedScreen {
    Menu,
    Game { last_run: Option<i64> },
    Replay,
}

/// `newer_memory` is the id of a memory that an older one has replaced.
pub fn pause(paused: PausedScreen, newer_memory: Option<i64>) -> Dialog {
    let (title, back) = if paused == PausedScreen::Menu { ("ARCADE", "Back") } else { ("PAUSED", "Resume") };
    let mut dialog =
        Dialog::new(DialogKind::Pause, title, Color::YELLOW, 34).with_choice(back, Action::Hotkey(Pause));
    if let Some(id) = newer_memory {
        dialog = dialog.with_choice("Get the newer save back", Action::LoadSave(id));
    }
    if let PausedScreen::Game { last_run: Some(id) } = paused {
        dialog = dialog.with_choice("Continue the last run", Action::LoadSave(id));
    }
    if paused == PausedScreen::Menu {
        dialog = dialog
            .with_choice("Host a network match", Action::OpenConnectForm(NetRole::Host))
            .with_choice("Join a network match", Action::OpenConnectForm(NetRole::Guest));
    }
    let particular: &[Hotkey] = match paused {
        PausedScreen::Menu => &[Load],
        PausedScreen::Game { .. } => &IN_A_GAME,
        PausedScreen::Replay => &[Restart, Menu],
    };
    dialog = dialog.with_hotkeys(particular);
    if paused != PausedScreen::Replay {
        dialog = dialog.with_choice("All saves", Action::ShowSaves);
    }
    dialog.with_choice("Invite friends", Action::Invite).with_hotkeys(&ANYWHERE)
}

pub fn help(game: Option<(&GameInfo, &Mode)>, legend: &Legend) -> Dialog {
    let flags = game.map(|(game, _)| game.flags).unwrap_or_default();
    let hotkeys = ControlsTable::of_hotkeys(&LISTED_IN_HELP, flags, legend);
    let is_claimed = game.is_some_and(|(game, _)| game.claims_keyboard()) && !legend.shows_gamepad();
    let when = if is_claimed { "WHILE PAUSED" } else { "ANY TIME" };
    let controls = game.map(|(game, mode)| ControlsTable::of(game, mode, legend)).unwrap_or_default();
    let (name, color, about) = game.map_or((String::new(), Color::WHITE, Vec::new()), |(game, _)| {
        (fit(&game.name.to_uppercase(), 36), game.color, wrap(&game.description, 36, 3))
    });
    let rows = 2 + hotkeys.height().max(controls.height() + about.len() as i32 + 1);
    let dialog = Dialog::new(DialogKind::Help, "HELP", Color::SKY, 72).with_body(rows, move |ui, area| {
        ui.text(area.x, area.y, &name, color);
        controls.draw(ui, area.x, area.y + 2);
        for (row, line) in (area.y + 3 + controls.height()..).zip(&about) {
            ui.text(area.x, row, line, Color::SILVER);
        }
        let column = area.right() - hotkeys.width();
        ui.text(column, area.y, when, Color::SKY);
        hotkeys.draw(ui, column, area.y + 2);
    });
    dialog.with_choice("Back", Action::Hotkey(Pause))
}

pub fn game_over(timeline: &Timeline, ranking: Ranking) -> Dialog {
    // An earlier version of the game may have kept scores.
    let Ranking { table, ours, rank } =
        if timeline.run.info.has_score() { ranking } else { Ranking::default() };
    let (run, marks) = (&timeline.run, ours.as_ref().map_or(timeline.marks(), |ours| ours.marks));
    let (title, color) =
        if run.outcome == Outcome::WON { ("YOU WIN", Color::LIME) } else { ("GAME OVER", Color::RED) };
    let (headline, headline_color) = match rank {
        _ if !run.info.has_score() => (time_played(run), Color::SILVER),
        Some(1) => (format!("★ New record: {} ★", run.score), Color::YELLOW),
        _ => (format!("Your score: {}", run.score), Color::WHITE),
    };
    let why =
        Some(format!("Not ranked: {}", marks.description())).filter(|_| !marks.is_empty() && run.score != 0);
    let why = why.map(|why| wrap(&why, 34, 3)).unwrap_or_default();
    let (mut entries, our_id) = (ScoreRow::of_table(&table), ours.as_ref().map(|ours| ours.id));
    entries.extend(ours.filter(|ours| !table.contains(ours)).map(|score| ScoreRow { rank, score }));
    let top = 2 + why.len() as i32;
    let rows = if entries.is_empty() { top - 1 } else { top + entries.len() as i32 };
    let dialog = Dialog::new(DialogKind::GameOver, title, color, 38).with_body(rows, move |ui, area| {
        ui.centered(area, area.y, &headline, headline_color);
        for (y, line) in (area.y + 1..).zip(&why) {
            ui.centered(area, y, line, Color::SILVER);
        }
        if entries.iter().any(|entry| entry.rank.is_none()) {
            ui.right(area.right(), area.bottom(), UNRANKED, Color::SLATE);
        }
        for (y, entry) in (area.y + top..).zip(&entries) {
            let is_ours = Some(entry.score.id) == our_id;
            let row = Area::new(area.x + 1, y, area.width - 3, 1);
            entry.draw(ui, row, if is_ours { Color::YELLOW } else { Color::SILVER });
            ui.text(row.right() + 1, y, if is_ours { "◀" } else { "" }, Color::YELLOW);
        }
    });
    dialog.with_choice("Play again", Action::Hotkey(Restart)).with_hotkeys(&AFTER_A_GAME)
}

/// Returns `None` unless the players have played against each other.
pub fn match_verdict(run: &Run, names: &PlayerNames) -> Option<(String, Color)> {
    let Some(pad) = run.outcome.winner() else {
        return (run.outcome == Outcome::DRAWN).then(|| ("IT'S A DRAW".to_owned(), Color::YELLOW));
    };
    let winner = names.of(pad).map_or(format!("PLAYER {}", pad + 1), |name| fit(&name.to_uppercase(), 20));
    Some((format!("★ {winner} WINS ★"), Color::LIME))
}

/// Returns `None` unless the players have played against each other.
pub fn match_over(run: &Run, names: &PlayerNames) -> Option<Dialog> {
    let (verdict, color) = match_verdict(run, names)?;
    let about =
        format!("{} · {} · {}", run.info.name, run.mode.name, clock_time(run.ticks, run.info.tick_rate));
    let dialog = Dialog::new(DialogKind::GameOver, "MATCH OVER", color, 38).with_body(3, move |ui, area| {
        ui.centered(area, area.y, &verdict, color);
        ui.centered(area, area.y + 2, &about, Color::SILVER);
    });
    Some(dialog.with_choice("Rematch", Action::Hotkey(Restart)).with_hotkeys(&AFTER_A_GAME))
}

fn time_played(run: &Run) -> String {
    format!("{} · {}", fit(&run.info.name, 24), clock_time(run.ticks, run.info.tick_rate))
}

pub fn game_failed(message: &str) -> Dialog {
    let lines: Vec<String> = message.lines().flat_map(|line| wrap(line, 68, 5)).take(12).collect();
    let dialog = Dialog::new(DialogKind::GameOver, "OUT OF ORDER", Color::ORANGE, 72);
    let dialog = dialog.with_body(lines.len() as i32, move |ui, area| {
        for (row, line) in (area.y..).zip(&lines) {
            ui.text(area.x, row, line, Color::WHITE);
        }
    });
    dialog
        .with_choice("Resume from just before", Action::ResumeBeforeFault)
        .with_hotkeys(&[Restart])
        .with_hotkeys(&AFTER_A_GAME)
}
