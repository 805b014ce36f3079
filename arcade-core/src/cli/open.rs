//! `arcade` with no command, and the launch that other commands share with it.

use super::console::complain;
use super::outputs::Outputs;
use super::play_options::{Play, check_outputs, key_and_value, named_game, prepare};
use crate::app::{LaunchOptions, RunOptions, Start};
use crate::platform::Screens;
use crate::play::RunConfig;
use crate::plugin::{Catalog, Discovery, Launcher, Wait};
use crate::shell::{self, DeviceLibs, Launch, LibChoice};
use crate::store::{Folders, Store};
use anyhow::{Result, bail};
use clap::Args;
use std::path::PathBuf;

const OFF: &str = "off";

#[derive(Args, Default, PartialEq)]
pub struct Open {
    /// The graphics lib [default: the last one used, else the best that works here]
    pub lib: Option<String>,
    /// Go straight into this game
    #[arg(long)]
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
    /// Reload resource files when they change, and the game when it is rebuilt, keeping its state
    #[arg(long)]
    pub watch: bool,
    /// Quit after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub play: Play,
}

pub fn run(open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<()> {
    check_outputs(&open.play, Outputs::default(), None, &folders)?;
    let opens_menu = open.game.is_none() && open.play.content.is_none() && open.play.mode.is_none();
    let wait = if opens_menu { Wait::ForMenu } else { Wait::Briefly };
    run_shell(launch_after(wait, open, folders, plugins)?, Start::Play)
}

pub fn run_shell(launch: Launch, start: Start) -> Result<()> {
    shell::run(launch, start, |warning| complain(&warning))
}

/// Finds the plugins and the files that `open` names.
pub fn launch(open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<Launch> {
    launch_after(Wait::Briefly, open, folders, plugins)
}

fn launch_after(wait: Wait, open: Open, folders: Folders, plugins: &[PathBuf]) -> Result<Launch> {
    let (record, keep) = (open.play.record.clone(), open.play.keep);
    let (config, script, launcher) = prepare(open.play, &folders)?;
    let config = RunConfig { watch: open.watch, ..config };
    let mut launcher = Launcher { copies: open.watch.then(|| folders.library_copies()), ..launcher };
    let devices = [&open.sound, &open.gamepads].into_iter().flatten().filter(|name| *name != OFF);
    let named_libs: Vec<&str> = devices.chain(&open.lib).map(String::as_str).collect();
    let named = [&named_libs, Vec::from_iter(open.game.as_deref()).as_slice()].concat();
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
    let game = match (open.game, &config.run_inputs.content) {
        (Some(name), _) => Some(named_game(&name, &catalog, &mut launcher)?.info.id),
        (None, Some(_)) => Some(only_opener(&catalog)?),
        (None, None) => None,
    };
    let options = LaunchOptions {
        lib: open.lib.as_deref().map(lib).transpose()?,
        lib_options: open.lib_options,
        screens: Screens::detect(),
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

/// Returns the game that `--content` must be meant for.
fn only_opener(catalog: &Catalog) -> Result<String> {
    let openers = catalog.games.iter().filter(|game| game.info.opens_content());
    match openers.map(|game| &*game.info.id).collect::<Vec<_>>().as_slice() {
        [] => bail!("--content: no game that opens files is installed"),
        [only] => Ok((*only).to_owned()),
        ids => bail!("--content: say with --game which of {} is to open it", ids.join(", ")),
    }
}
