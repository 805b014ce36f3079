//! The options that every command which plays a game has, and what they become.

use super::outputs::Outputs;
use crate::assets::Server;
use crate::input::Script;
use crate::log::Log;
use crate::play::{RunConfig, open_content};
use crate::plugin::{Catalog, GameInfo, Launcher, Plugin, RunInputs, is_path, unapproved};
use crate::stderr::complain;
use crate::store::Folders;
use anyhow::{Result, ensure};
use clap::Args;
use std::path::{Path, PathBuf};

/// The options of every command that plays a game.
#[derive(Args, Default, PartialEq)]
pub struct Play {
    /// One of the game's modes [default: its first]
    #[arg(long)]
    pub mode: Option<String>,
    /// The same seed and input give the same game [default: by chance]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// An option of the game's own
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub options: Vec<(String, String)>,
    /// The file to play, for a game that opens one
    #[arg(long, value_name = "FILE")]
    pub content: Option<PathBuf>,
    /// A folder whose files override the game's own
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// A web folder whose files override the game's own; they are cached, also for when it is down
    #[arg(long, value_name = "URL", value_parser = Server::new)]
    pub asset_server: Option<Server>,
    /// Play a script, with lines like "30 up", "40-90 left" and "p2 45 a"
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Keep the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Store what the game remembers, such as its profile or a battery save, though no person is playing
    #[arg(long, conflicts_with = "demo")]
    pub keep: bool,
    /// Let the game play itself, as in the menu's preview; no score is kept
    #[arg(long)]
    pub demo: bool,
    /// Load the named game, unconfined, and the graphics libs into this process, for debuggers; their faults then end it
    #[arg(long)]
    pub in_process: bool,
    /// Write what happens, and what plugins print, as JSON lines
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// Call before [`prepare`], which begins the log. `others` are the command's own outputs beside those of `play`.
pub fn check_outputs(play: &Play, others: Outputs, replay: Option<&Path>, folders: &Folders) -> Result<()> {
    let (outputs, mods) =
        (Outputs { log: play.log.as_deref(), record: play.record.as_deref(), ..others }, folders.all_mods());
    outputs.check(&[
        replay,
        play.content.as_deref(),
        play.input.as_deref(),
        play.assets.as_deref(),
        Some(&mods),
    ])
}

pub fn prepare(play: Play, folders: &Folders) -> Result<(RunConfig, Option<Script>, Launcher)> {
    let Play {
        mode,
        seed,
        options,
        content,
        assets,
        asset_server,
        input,
        record: _,
        keep: _,
        demo,
        in_process,
        log,
    } = play;
    if let Some(folder) = &assets {
        ensure!(folder.is_dir(), "--assets: {} is not a folder", folder.display());
    }
    let script = input.as_deref().map(Script::read).transpose()?;
    let launcher = Launcher { in_process, log: Log::create(log.as_deref())?, ..Launcher::default() };
    let content = content.as_deref().map(|path| open_content(path, folders)).transpose()?;
    let run_inputs = RunInputs { content, ..RunInputs::default() };
    Ok((
        RunConfig { mode, seed, options, assets, asset_server, demo, run_inputs, ..RunConfig::default() },
        script,
        launcher,
    ))
}

/// Returns the game that the command line names, which is the only one that `--in-process` applies to.
pub fn named_game(name: &str, catalog: &Catalog, launcher: &mut Launcher) -> Result<Plugin<GameInfo>> {
    let game = catalog.games[catalog.game(name)?].clone();
    // An adapter changes its whole process to suit the library.
    let in_process = launcher.in_process && game.info.adapted.is_none();
    launcher.games_in_process.extend(in_process.then(|| game.path.clone()));
    // No debugger sees into a portable game, so printing is how its author does.
    launcher.log.echoed = (game.trust.is_portable && is_path(name)).then(|| game.path.clone());
    Ok(game)
}

/// With no display, nobody can be asked.
pub fn warn_of_unapproved_paths(game: &Plugin<GameInfo>) {
    let paths = unapproved(game);
    if !paths.is_empty() {
        let (id, paths, file) = (&game.info.id, paths.join(", "), game.path.display());
        complain(&format!("warning: {id} may not read {paths}; to allow that: arcade trust --paths {file}"));
    }
}
