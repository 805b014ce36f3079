//! What all screens share.

use super::effects::Effects;
use super::guests::{Invitation, Roster};
use super::libs::LibSwitcher;
use super::options::LaunchOptions;
use super::output_info::OutputInfo;
use super::preferences::Preferences;
use super::presence::Presence;
use super::records::Records;
use super::selection::Selection;
use crate::assets::Assets;
use crate::audio::MixerCommand;
use crate::input::Devices;
use crate::play::RunConfig;
use crate::plugin::{Catalog, Content, Launcher};
use crate::store::Folders;
use crate::ui::{ConnectForm, DialogStack, Notices};
use std::path::PathBuf;

/// What the player is asked to allow. It holds paths, since the lists may change while the dialog is open.
#[derive(PartialEq)]
pub enum Question {
    /// `forwards` is the direction of the hotkey that has led to the lib, if one has.
    Lib {
        file: PathBuf,
        forwards: Option<bool>,
    },
    Load(PathBuf),
    Paths {
        game: PathBuf,
        paths: Vec<String>,
    },
}

/// What a file is being picked for.
#[derive(Clone)]
pub enum PickingFor {
    Playing,
    Hosting,
    /// The host plays this file.
    Joining(Content),
}

pub struct Services {
    pub selection: Selection,
    pub libs: LibSwitcher,
    /// These files may not be loaded yet.
    pub unprobed: Vec<PathBuf>,
    pub question: Option<Question>,
    pub picking_for: PickingFor,
    /// The player wants these games to do without their further paths.
    pub declined_paths: Vec<PathBuf>,
    /// This describes the output that the player works the arcade in.
    pub owner: OutputInfo,
    pub presence: Presence,
    /// The process is about to stop.
    pub is_suspended: bool,
    pub invitation: Invitation,
    pub roster: Roster,
    pub preferences: Preferences,
    pub records: Records,
    pub devices: Devices,
    pub dialogs: DialogStack,
    pub notices: Notices,
    pub effects: Effects,
    /// These are the arcade's own sprites.
    pub assets: Assets,
    pub folders: Folders,
    pub launcher: Launcher,
    /// This is what was last typed in order to host or join.
    pub last_connect_form: Option<ConnectForm>,
    /// This is the last fault of a game that was played or watched.
    pub last_fault: Option<String>,
    /// `--ticks` counts these: a game's ticks, and those spent in the menu or after a game's end.
    pub ticks: u64,
    pub tick_limit: Option<u64>,
}

impl Services {
    pub fn new(catalog: &Catalog, options: LaunchOptions, folders: Folders, launcher: Launcher) -> Self {
        let (mut notices, effects) = (Notices::new(launcher.log.clone()), Effects::default());
        let preferences = Preferences::read(&folders, &options, &mut notices);
        let (settings, log) = (&preferences.settings, launcher.log.clone());
        let mut services = Self {
            libs: LibSwitcher::new(
                &catalog.libs,
                options.lib.as_ref(),
                settings.lib.as_deref(),
                options.screens,
                log,
            ),
            selection: Selection::new(catalog.games.clone(), options.run, settings, &folders),
            devices: Devices::new(settings.keymap.clone()),
            records: Records::new(options.store, options.record),
            unprobed: catalog.unprobed.clone(),
            question: None,
            picking_for: PickingFor::Playing,
            declined_paths: Vec::new(),
            tick_limit: options.tick_limit,
            owner: OutputInfo::default(),
            presence: Presence::default(),
            is_suspended: false,
            invitation: Invitation::new(catalog, options.share),
            roster: Roster::default(),
            dialogs: DialogStack::default(),
            assets: Assets::default(),
            last_connect_form: None,
            last_fault: None,
            ticks: 0,
            preferences,
            notices,
            effects,
            folders,
            launcher,
        };
        services.apply_settings();
        services
    }

    pub fn apply_settings(&mut self) {
        self.effects.mix(MixerCommand::SetVolumes(self.preferences.volumes()));
        self.devices.gamepads.dead_zone = self.preferences.settings.dead_zone;
    }

    /// Returns the config for a run of the selected game, with the score to beat.
    pub fn config(&mut self) -> Option<RunConfig> {
        let best_score = self.records.best_score(&self.selection.score_key()?, &mut self.notices);
        Some(RunConfig { best_score, ..self.selection.config()? })
    }
}
