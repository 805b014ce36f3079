//! Going from one screen to the next.

use super::options::Start;
use super::screen::{Screen, Transition};
use super::screens::{LobbyScreen, MenuScreen, OnlineScreen, PlayScreen, ReplayScreen};
use super::services::{PickingFor, Services};
use super::{consent, openers, saves};
use anyhow::Result;

/// Fails if the game or the replay that the command line names cannot start.
pub fn first_screen(start: Start, cx: &mut Services) -> Result<Box<dyn Screen>> {
    Ok(match start {
        Start::Lobby(lobby) => {
            cx.records.records_only_matches = true;
            Box::new(LobbyScreen::open(*lobby, cx))
        }
        Start::Watch(replay) => {
            let timeline = ReplayScreen::load(*replay, cx)?;
            Box::new(ReplayScreen::open(timeline, cx))
        }
        Start::Play if cx.selection.options.game.is_some() => match ask_before_playing(cx) {
            Some(menu) => Box::new(menu),
            None => Box::new(PlayScreen::start(false, cx)?),
        },
        Start::Play => {
            saves::continue_prompt(cx).into_iter().for_each(|prompt| cx.dialogs.push(prompt));
            Box::new(MenuScreen::open(cx))
        }
    })
}

/// Every way out of a screen leads through here, so that its run is kept.
pub fn leave(screen: &mut dyn Screen, cx: &mut Services) {
    screen.leave(cx);
    cx.dialogs.clear();
    cx.effects.stop_game_sound();
}

pub fn follow(transition: Transition, screen: &mut Box<dyn Screen>, cx: &mut Services) {
    if matches!(transition, Transition::Stay) {
        return;
    }
    leave(screen.as_mut(), cx);
    // A game that allows one instance must have gone before the next comes.
    *screen = Box::new(MenuScreen::empty());
    *screen = next_screen(transition, cx).unwrap_or_else(|error| {
        cx.notices.post(format!("{error:#}"));
        Box::new(MenuScreen::open(cx))
    });
}

fn next_screen(transition: Transition, cx: &mut Services) -> Result<Box<dyn Screen>> {
    Ok(match transition {
        Transition::Stay | Transition::Menu => Box::new(MenuScreen::open(cx)),
        Transition::MenuWith(dialog) => {
            cx.dialogs.push(*dialog);
            Box::new(MenuScreen::open(cx))
        }
        Transition::Play { was_asked } => match ask_before_playing(cx) {
            Some(menu) => Box::new(menu),
            None => Box::new(PlayScreen::start(was_asked, cx).inspect(|_| cx.effects.play_sound("select"))?),
        },
        Transition::Resume(run) => Box::new(PlayScreen::resume(*run, cx)?),
        Transition::Watch(timeline) => Box::new(ReplayScreen::open(*timeline, cx)),
        Transition::Lobby(lobby) => Box::new(LobbyScreen::open(*lobby, cx)),
        Transition::Online(online) => Box::new(OnlineScreen::open(online.0, online.1, cx)),
    })
}

/// Returns the menu with a question over it, if the selected game cannot start without an answer.
fn ask_before_playing(cx: &mut Services) -> Option<MenuScreen> {
    if let Some(prompt) = consent::paths_prompt(cx) {
        cx.dialogs.show_only(prompt);
        return Some(MenuScreen::open(cx));
    }
    if cx.selection.needs_content(cx.selection.index()) {
        let menu = MenuScreen::open(cx);
        menu.pick_file(PickingFor::Playing, cx);
        return Some(menu);
    }
    let prompt = openers::settle(cx).or_else(|| saves::changed_file_prompt(cx))?;
    cx.dialogs.show_only(prompt);
    Some(MenuScreen::open(cx))
}
