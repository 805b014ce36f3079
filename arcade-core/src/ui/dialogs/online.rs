//! The dialogs before, during and after a network match.

use crate::input::Hotkey::*;
use crate::net::{Lobby, Seat};
use crate::play::Run;
use crate::ui::action::Action;
use crate::ui::dialog::{Dialog, DialogKind};
use crate::ui::drawing::wrap;
use crate::ui::seek_bar::clock_time;
use arcade_api::{Color, Outcome};

/// A wide dialog holds this many columns of text.
const TEXT_WIDTH: i32 = 68;

type Lines = Vec<(String, Color)>;

pub enum RematchState {
    /// This says, by seat, who has asked for one.
    Wanted(Vec<bool>),
    /// This holds the reason.
    Impossible(String),
}

pub fn lobby(lobby: &Lobby) -> Dialog {
    let mut lines = vec![(lobby.title().unwrap_or("Connecting...".to_owned()), Color::WHITE)];
    let blank = (String::new(), Color::NONE);
    let Some(invitation) = &lobby.invitation else {
        lines.extend(lobby.title().map(|_| ("Waiting for the others...".to_owned(), Color::SILVER)));
        return text_dialog(DialogKind::Lobby, "JOINING", Color::SKY, 44, lines)
            .with_choice("Cancel", Action::Hotkey(Pause));
    };
    lines
        .extend([blank.clone(), ("The others choose Join in their menu, or run:".to_owned(), Color::SILVER)]);
    let commands = invitation.commands().flat_map(|command| wrap(&command, TEXT_WIDTH, 3));
    lines.extend(commands.map(|line| (line, Color::YELLOW)).chain([blank]));
    lines.extend(lobby.readiness().into_iter().enumerate().map(|(seat, is_there)| match is_there {
        true => (format!("Player {}: {}", seat + 1, lobby.name(seat)), Color::LIME),
        false => (format!("Waiting for player {}...", seat + 1), Color::SILVER),
    }));
    text_dialog(DialogKind::Lobby, "HOSTING", Color::SKY, TEXT_WIDTH + 4, lines)
        .with_choice("Stop hosting", Action::Hotkey(Pause))
}

pub fn missing_content(name: &str) -> Dialog {
    let mut lines = vec![("The host plays".to_owned(), Color::WHITE)];
    lines.extend(wrap(name, TEXT_WIDTH, 2).into_iter().map(|line| (line, Color::YELLOW)));
    lines.push(("To join, you need a copy of that file.".to_owned(), Color::WHITE));
    text_dialog(DialogKind::Prompt, "JOINING", Color::SKY, TEXT_WIDTH + 4, lines)
        .with_choice("Choose my copy", Action::FindHostsFile)
        .with_choice("Back", Action::Hotkey(Pause))
}

/// This takes the place of the pause menu, since a match cannot pause.
pub fn match_options() -> Dialog {
    Dialog::new(DialogKind::Pause, "THE MATCH GOES ON", Color::YELLOW, 34)
        .with_choice("Back", Action::Hotkey(Pause))
        .with_choice("Leave the match", Action::Hotkey(Menu))
        .with_choice("Invite friends", Action::Invite)
        .with_hotkeys(&[NextLib, PreviousLib, Fullscreen, Screenshot, Settings, Help, Quit])
}

pub fn online_match_over(run: &Run, seat: Seat, names: &[String], rematch: RematchState) -> Dialog {
    let (verdict, color) = match (run.outcome, run.outcome.winner().and_then(|winner| names.get(winner))) {
        (outcome, _) if [Outcome::WON, Outcome::won_by(seat)].contains(&outcome) => {
            ("★ YOU WIN ★".to_owned(), Color::LIME)
        }
        (_, Some(winner)) => (format!("{winner} wins"), Color::RED),
        (Outcome::DRAWN, _) => ("IT'S A DRAW".to_owned(), Color::YELLOW),
        (Outcome::PLAYING, _) => ("TIME IS UP".to_owned(), Color::YELLOW),
        _ if !run.info.has_score() => ("GAME OVER".to_owned(), Color::RED),
        _ => (format!("GAME OVER · score {}", run.score), Color::RED),
    };
    let about =
        format!("{} · {} · {}", run.info.name, run.mode.name, clock_time(run.ticks, run.info.tick_rate));
    let take_catalog = match &rematch {
        RematchState::Wanted(wanted) => rematch_status(wanted, seat, names),
        RematchState::Impossible(reason) => reason.clone(),
    };
    let lines =
        vec![(verdict, color), (about, Color::SILVER), (String::new(), color), (take_catalog, Color::CYAN)];
    let dialog = text_dialog(DialogKind::GameOver, "MATCH OVER", color, 48, lines);
    match rematch {
        RematchState::Wanted(_) => {
            dialog.with_choice("Rematch", Action::Hotkey(Restart)).with_hotkeys(&[Menu, Quit])
        }
        RematchState::Impossible(_) => dialog.with_hotkeys(&[Menu, Quit]),
    }
}

pub fn broken_off(reason: &str) -> Dialog {
    let lines = wrap(reason, TEXT_WIDTH, 12).into_iter().map(|line| (line, Color::WHITE)).collect();
    text_dialog(DialogKind::GameOver, "THE MATCH HAS ENDED", Color::ORANGE, TEXT_WIDTH + 4, lines)
        .with_hotkeys(&[Menu, Quit])
}

fn text_dialog(kind: DialogKind, title: &str, color: Color, width: i32, lines: Lines) -> Dialog {
    Dialog::new(kind, title, color, width).with_body(lines.len() as i32, move |ui, area| {
        (area.y..).zip(&lines).for_each(|(row, (line, color))| ui.centered(area, row, line, *color));
    })
}

fn rematch_status(wanted: &[bool], seat: Seat, names: &[String]) -> String {
    let those = |wants: bool| -> Vec<&str> {
        names.iter().zip(wanted).filter(|(_, wanted)| **wanted == wants).map(|(name, _)| &**name).collect()
    };
    match those(true).as_slice() {
        _ if wanted[seat] => format!("Waiting for {}...", those(false).join(", ")),
        [] => "Another one?".to_owned(),
        [one] => format!("{one} wants a rematch!"),
        several => format!("{} want a rematch!", several.join(", ")),
    }
}
