//! Hosting and joining from the menu.

use crate::app::openers;
use crate::app::screen::Transition;
use crate::app::services::Services;
use crate::net::{Address, Code, Lobby, LocalPlayer, multiplayer_mode};
use crate::play::RunConfig;
use crate::plugin::Content;
use crate::ui::{ConnectForm, Dialog, NetRole};
use anyhow::{Context, Error, Result};

/// Asks for the address and the code, unless the selected game is not one to host.
pub fn open_form(role: NetRole, cx: &mut Services) {
    let form = match role {
        NetRole::Host => host_form(cx),
        NetRole::Guest => Ok(ConnectForm::new(role, String::new(), String::new())),
    };
    let Some(mut form) = cx.notices.ok_or_post(form) else { return };
    if let Some(last) = cx.last_connect_form.as_ref().filter(|last| last.role == role) {
        form.address.clone_from(&last.address);
    }
    cx.dialogs.show_only(form.into_dialog(""));
    cx.effects.play_sound("select");
}

pub fn submit_form(cx: &mut Services) -> Transition {
    let Some(form) = cx.dialogs.top().and_then(Dialog::form::<ConnectForm>).cloned() else {
        return Transition::Stay;
    };
    cx.last_connect_form = Some(form.clone());
    submit(form, None, cx)
}

/// Joins again as the last form said, now that the player has picked the host's file.
pub fn join_with_selected_file(cx: &mut Services) -> Transition {
    let Some(form) = cx.last_connect_form.clone() else { return Transition::Stay };
    submit(form, cx.selection.content().cloned(), cx)
}

pub fn needs_file_to_host(cx: &Services) -> bool {
    cx.selection.needs_content(cx.selection.index()) && host_form(cx).is_ok()
}

fn submit(form: ConnectForm, guests_file: Option<Content>, cx: &mut Services) -> Transition {
    match connect(&form, guests_file, cx) {
        Ok(lobby) => {
            cx.effects.play_sound("select");
            Transition::Lobby(Box::new(lobby))
        }
        Err(error) => {
            cx.dialogs.show_only(form.into_dialog(&format!("{error:#}")));
            cx.effects.play_sound("back");
            Transition::Stay
        }
    }
}

fn host_form(cx: &Services) -> Result<ConnectForm> {
    multiplayer_mode(&cx.selection.game().context("there is no game to host")?.info, &RunConfig::default())?;
    Ok(ConnectForm::new(NetRole::Host, Address::any_interface().to_string(), Code::random()?.to_string()))
}

fn connect(form: &ConnectForm, guests_file: Option<Content>, cx: &mut Services) -> Result<Lobby> {
    let address = form.address.parse().map_err(Error::msg)?;
    let code = form.code.parse().map_err(Error::msg)?;
    let config = match form.role {
        NetRole::Host => {
            // With no choice on record, the game picks the opener.
            drop(openers::settle(cx));
            cx.config()
        }
        // The host says what is played and how, whatever is selected here.
        NetRole::Guest => cx.selection.config_without_opener().map(|mut config| {
            config.run_inputs.content = guests_file;
            config
        }),
    };
    let (mut config, game) = config.zip(cx.selection.game()).context("no game is installed")?;
    let is_multiplayer = cx.selection.game_and_mode().is_some_and(|(_, mode)| mode.players > 1);
    config.mode.take_if(|_| form.role == NetRole::Guest || !is_multiplayer);
    let local_player = LocalPlayer {
        name: cx.preferences.player().to_owned(),
        run_config: config,
        ticks: cx.tick_limit,
        requires_its_game: false,
        rights: cx.selection.options.rights(&game.info.id),
        store: cx.records.store.clone(),
        folders: cx.folders.clone(),
        launcher: cx.launcher.clone(),
    };
    match form.role {
        NetRole::Host => Lobby::host(game, local_player, &address, code),
        NetRole::Guest => Ok(Lobby::join(cx.selection.games().to_vec(), local_player, address, code)),
    }
}
