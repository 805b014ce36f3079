//! What the command line asks of the app.

use crate::input::Script;
use crate::net::Lobby;
use crate::platform::{GET_THE_PLUGINS, Screens};
use crate::play::{Replay, RunConfig, WriteRights};
use crate::plugin::{Catalog, LibInfo, Plugin, ShareAddress};
use crate::store::Store;
use anyhow::{Result, ensure};
use arcade_api::Roles;
use std::path::PathBuf;

pub struct LaunchOptions {
    pub lib: Option<Plugin<LibInfo>>,
    /// Every lib that opens can read these.
    pub lib_options: Vec<(String, String)>,
    /// Guests are invited here from the start.
    pub share: Option<ShareAddress>,
    pub screens: Screens,
    pub player: Option<String>,
    pub scale: Option<u32>,
    pub fullscreen: bool,
    /// The arcade quits after this many ticks.
    pub tick_limit: Option<u64>,
    pub run: RunOptions,
    pub store: Store,
    /// The last run is written here as a replay.
    pub record: Option<PathBuf>,
}

/// The app shows this first.
pub enum Start {
    /// It plays the game that was named, or else shows the menu.
    Play,
    Watch(Box<Replay>),
    Lobby(Box<Lobby>),
}

/// These options apply to every game that is played.
#[derive(Default)]
pub struct RunOptions {
    /// This is the id of the game that was named.
    pub game: Option<String>,
    pub config: RunConfig,
    pub script: Option<Script>,
    /// With this, a script's play stores the game's memory and profile.
    pub keep: bool,
}

impl LaunchOptions {
    pub fn check(&self, catalog: &Catalog) -> Result<()> {
        if let Some(LibInfo { id, roles, .. }) = self.lib.as_ref().map(|lib| &lib.info) {
            ensure!(roles.has(Roles::DISPLAY), "{id} shows nothing; to hear it: --sound {id}");
        }
        ensure!(
            self.share.is_none() || catalog.lib_for_guests().is_some(),
            "--share needs the graphics lib web; {GET_THE_PLUGINS}"
        );
        let RunOptions { game, config, .. } = &self.run;
        match (game, &config.mode) {
            (Some(game), _) => drop(config.mode_of(&catalog.games[catalog.game(game)?].info)?),
            (None, Some(mode)) => ensure!(
                catalog.games.iter().any(|game| config.mode_of(&game.info).is_ok()),
                "no game has a mode \"{mode}\"; `arcade list` shows the modes"
            ),
            (None, None) => {}
        }
        Ok(())
    }
}

impl RunOptions {
    /// Only a person's own play stores anything but a score.
    pub fn rights(&self, game: &str) -> WriteRights {
        let is_scripted = self.script.is_some() && self.are_for(game);
        let keeps = self.keep || !is_scripted;
        WriteRights { score: true, memory: keeps, profile: keeps, states: !is_scripted, is_scripted }
    }

    pub(super) fn config_for(&self, game: &str) -> RunConfig {
        let RunConfig { seed, demo, watch, .. } = self.config;
        if self.are_for(game) {
            self.config.clone()
        } else {
            RunConfig { seed, demo, watch, ..RunConfig::default() }
        }
    }

    pub(super) fn script_for(&self, game: &str) -> Option<Script> {
        self.script.clone().filter(|_| self.are_for(game))
    }

    /// With `--game`, the options, files and script are that game's alone.
    fn are_for(&self, game: &str) -> bool {
        self.game.as_ref().is_none_or(|named| named == game)
    }
}
