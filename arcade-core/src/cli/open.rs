//! `arcade` with no command, and the launch that other commands share with it.

use super::named_file::{as_plugin, game_for, game_name};
use super::outputs::Outputs;
use super::play_options::{Play, check_outputs, key_and_value, named_game, prepare};
use super::share::Share;
use crate::app::{LaunchOptions, RunOptions, Start};
use crate::platform::detect_screens;
use crate::play::{Opening, RunConfig};
use crate::plugin::{Discovery, Launcher, Wait, ending_of, is_path, is_portable};
use crate::shell::{self, DeviceLibs, Launch, LibChoice};
use crate::store::{Folders, Store};
use anyhow::{Result, ensure};
use clap::Args;
use std::path::PathBuf;

const OFF: &str = "off";

#[derive(Args, Default, PartialEq)]
pub struct Open {
    /// The graphics lib [default: the last one used, else the best that works here], or a FILE
    #[arg(value_name = "LIB")]
    pub first: Option<PathBuf>,
    /// A game's library, a .wasm, a .lua, a Lua project's folder or a file that some game opens, to play at once
    #[arg(value_name = "FILE")]
    pub second: Option<PathBuf>,
    #[arg(skip)]
    pub lib: Option<String>,
    /// Go straight into this game
    #[arg(long, value_parser = game_name)]
    pub game: Option<String>,
    /// The name for the score table
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// The lib that plays sound, or off
    #[arg(long, value_name = "LIB|off")]
    pub sound: Option<String>,
    /// The lib that reads gamepads, or off
    #[arg(long, value_name = "LIB|off")]
    pub gamepads: Option<String>,
    /// How many times larger than the game a window is
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    pub scale: Option<u32>,
    /// Fill the monitor, where the lib can
    #[arg(long)]
    pub fullscreen: bool,
    /// An option of the graphics libs' own
    #[arg(long = "lib-option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub lib_options: Vec<(String, String)>,
    #[command(flatten)]
    pub share: Share,
    /// Reload resource files when they change, and the game when it is rebuilt, keeping its state
    #[arg(long)]
    pub watch: bool,
    /// Quit after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub play: Play,
}

pub fn run(mut open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<()> {
    for name in [open.first.take(), open.second.take()].into_iter().flatten() {
        open.take_name(name, &folders, plugins)?;
    }
    check_outputs(&open.play, Outputs::default(), None, &folders)?;
    let opens_menu = open.game.is_none() && open.play.content.is_none() && open.play.mode.is_none();
    let wait = if opens_menu { Wait::ForMenu } else { Wait::Briefly };
    let mut launch = launch_after(wait, open, folders, plugins)?;
    let (catalog, RunOptions { game, config, .. }) = (&launch.catalog, &mut launch.options.run);
    if config.run_inputs.content.is_some() {
        let opener = match game {
            Some(id) => &catalog.games[catalog.game(id)?],
            None => game_for(catalog, config, &launch.folders)?,
        };
        Opening::new(opener, config, &launch.folders).look_into_archive(config)?;
        *game = Some(opener.info.id.clone());
    }
    run_shell(launch, Start::Play)
}

impl Open {
    /// Takes a name with no flag as the lib, the game or the content.
    fn take_name(&mut self, name: PathBuf, folders: &Folders, plugins: &[PathBuf]) -> Result<()> {
        let Some(plugin) = as_plugin(&name) else {
            ensure!(
                ending_of(&name) != "replay",
                "{} is a replay, which `arcade replay` plays",
                name.display()
            );
            ensure!(self.play.content.replace(name).is_none(), "name only one file to play");
            return Ok(());
        };
        let plugin = &*game_name(plugin)?;
        let is_game = || {
            let found = Discovery::start(folders, plugins, &[plugin], &Launcher::default(), Wait::ForMenu)?;
            anyhow::Ok(found.catalog().game(plugin).is_ok())
        };
        let (slot, kind) = if is_path(plugin) && (is_portable(&name) || is_game()?) {
            (&mut self.game, "game")
        } else {
            (&mut self.lib, "graphics lib")
        };
        ensure!(
            slot.replace(plugin.to_owned()).is_none(),
            "name only one {kind}; a game's id goes after --game"
        );
        Ok(())
    }
}

pub fn run_shell(launch: Launch, start: Start) -> Result<()> {
    shell::run(launch, start)
}

/// Finds the plugins and the files that `open` names.
pub fn launch(open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<Launch> {
    launch_after(Wait::Briefly, open, folders, plugins)
}

fn launch_after(wait: Wait, open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<Launch> {
    let (record, keep, share) = (open.play.record.clone(), open.play.keep, open.share.resolve()?);
    let (config, script, launcher) = prepare(open.play, &folders)?;
    let config = RunConfig { watch: open.watch, ..config };
    let mut launcher = Launcher { copies: open.watch.then(|| folders.library_copies()), ..launcher };
    let devices = [&open.sound, &open.gamepads].into_iter().flatten().filter(|name| *name != OFF);
    let named_libs: Vec<&str> = devices.chain(&open.lib).map(String::as_str).collect();
    let named = [&named_libs, Vec::from_iter(open.game.as_deref()).as_slice()].concat();
    // The lib for guests is known only once all have been probed.
    let wait = if share.is_some() { Wait::Briefly } else { wait };
    let mut discovery = Discovery::start(&folders, plugins, &named, &launcher, wait)?;
    for name in named_libs {
        discovery.allow_lib(name)?;
    }
    let catalog = discovery.catalog();
    let lib = |name: &str| catalog.lib(name).map(|index| catalog.libs[index].clone());
    let choice = |name: Option<&str>| match name {
        None => Ok(LibChoice::Any),
        Some(OFF) => Ok(LibChoice::Off),
        Some(name) => lib(name).map(LibChoice::Lib),
    };
    let game = open
        .game
        .map(|name| named_game(&name, &catalog, &mut launcher))
        .transpose()?
        .map(|game| game.info.id);
    let options = LaunchOptions {
        lib: open.lib.as_deref().map(lib).transpose()?,
        lib_options: open.lib_options,
        share,
        screens: detect_screens(),
        player: open.player,
        scale: open.scale,
        fullscreen: open.fullscreen,
        tick_limit: open.ticks,
        run: RunOptions { game, config, script, keep },
        store: Store::new(&folders),
        record,
    };
    let devices =
        DeviceLibs { sound: choice(open.sound.as_deref())?, gamepads: choice(open.gamepads.as_deref())? };
    Ok(Launch { catalog, discovery, options, devices, folders, launcher })
}
