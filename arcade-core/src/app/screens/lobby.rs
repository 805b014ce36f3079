//! Waiting for the other players, with the menu going on behind.

use super::menu::MenuScreen;
use super::online::{poll_lobby, refuse_offline_hotkey};
use crate::app::effects::Effect;
use crate::app::frame_builder::FrameBuilder;
use crate::app::screen::{Screen, ScreenEvent, Tick, Transition};
use crate::app::services::{PickingFor, Services};
use crate::input::Hotkey;
use crate::net::{Lobby, MissingContent};
use crate::ui::{Action, DialogKind, UiEvent, dialogs};
use anyhow::{Error, Result};

pub struct LobbyScreen {
    /// The lobby is `None` once it has been handed on to a match, or given up.
    lobby: Option<Lobby>,
    backdrop: MenuScreen,
}

impl LobbyScreen {
    pub fn open(lobby: Lobby, cx: &mut Services) -> Self {
        cx.dialogs.show_only(dialogs::lobby(&lobby));
        Self { lobby: Some(lobby), backdrop: MenuScreen::open(cx) }
    }

    /// A lobby that the command line has asked for has no form to go back to, so it ends the arcade.
    fn fail(error: Error, cx: &mut Services) -> Transition {
        let Some(form) = cx.last_connect_form.clone() else {
            cx.effects.push(Effect::Fail(error));
            return Transition::Stay;
        };
        cx.effects.play_sound("back");
        let Some(MissingContent { game, wanted }) = error.downcast_ref() else {
            return Transition::MenuWith(Box::new(form.into_dialog(&format!("{error:#}"))));
        };
        cx.selection.select_id(game);
        cx.picking_for = PickingFor::Joining(wanted.clone());
        Transition::MenuWith(Box::new(dialogs::missing_content(&wanted.name())))
    }
}

impl Screen for LobbyScreen {
    /// The lobby's dialog is always open, and takes every event.
    fn handle(&mut self, _: &UiEvent, _: &mut Services) -> Option<Action> {
        None
    }

    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition> {
        if action == Action::Hotkey(Hotkey::Pause) && cx.dialogs.top_is(DialogKind::Lobby) {
            cx.effects.play_sound("back");
            return Some(Transition::Menu);
        }
        refuse_offline_hotkey(action, cx)
    }

    fn notify(&mut self, event: ScreenEvent, cx: &mut Services) -> Transition {
        self.backdrop.notify(event, cx)
    }

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition {
        _ = self.backdrop.tick(tick, cx);
        if !tick.is_last {
            return Transition::Stay;
        }
        poll_lobby(&mut self.lobby, cx)
            .inspect(|_| {
                self.lobby.iter().for_each(|lobby| _ = cx.dialogs.refresh(dialogs::lobby(lobby)));
            })
            .unwrap_or_else(|error| Self::fail(error, cx))
    }

    fn leave(&mut self, _: &mut Services) {
        self.lobby = None;
    }

    fn draw(&self, frame: &mut FrameBuilder, cx: &Services) -> Result<()> {
        self.backdrop.draw(frame, cx)
    }

    fn tick_rate(&self) -> Option<f32> {
        self.backdrop.tick_rate()
    }

    fn is_online(&self) -> bool {
        true
    }

    fn awaits_match(&self) -> bool {
        true
    }
}
