//! `arcade replay`.

use super::named_file::game_name;
use super::open::{Open, launch, run_shell};
use super::outputs::Outputs;
use super::play_options::{
    Play, check_outputs, key_and_value, named_game, prepare, warn_of_unapproved_paths,
};
use super::print;
use super::share::Share;
use crate::app::Start;
use crate::play::{Replay, verify};
use crate::plugin::{Discovery, Wait, is_path};
use crate::store::Folders;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// As --record wrote it
    file: PathBuf,
    /// Watch it in this graphics lib
    #[arg(long, conflicts_with_all = ["gif", "json"])]
    lib: Option<String>,
    /// Save it as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// The game's path, if it is in no plugin folder
    #[arg(long, value_name = "PATH", value_parser = game_name)]
    game: Option<String>,
    /// The file that was played, if it has moved
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// The folder that overrode the game's files when it was recorded
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The lib that plays sound, or off
    #[arg(long, value_name = "LIB|off")]
    sound: Option<String>,
    /// How many times larger than the game a window is
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Fill the monitor, where the lib can
    #[arg(long)]
    fullscreen: bool,
    /// An option of the graphics libs' own
    #[arg(long = "lib-option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    lib_options: Vec<(String, String)>,
    #[command(flatten)]
    share: Share,
    /// Stop watching after this many ticks
    #[arg(long, value_name = "N", requires = "lib")]
    ticks: Option<u64>,
    /// Load the game into this process, unconfined, for debuggers and speed
    #[arg(long)]
    in_process: bool,
    /// Write what happens, and what plugins print, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

/// Returns what to print.
pub fn run(arguments: Arguments, folders: Folders, plugins: &[PathBuf]) -> Result<String> {
    let Arguments {
        file,
        lib,
        gif,
        json,
        game,
        content,
        assets,
        sound,
        scale,
        fullscreen,
        lib_options,
        share,
        ticks,
        in_process,
        log,
    } = arguments;
    ensure!(lib.is_some() || share.address.is_none(), "--share needs --lib, to watch the replay in");
    let replay = Replay::read(&file)?;
    let game = game.unwrap_or_else(|| replay.game.clone());
    let play = Play { content, assets, in_process, log, ..Play::default() };
    check_outputs(&play, Outputs { gif: gif.as_deref(), ..Outputs::default() }, Some(&file), &folders)?;
    if lib.is_some() {
        let open = Open {
            lib,
            game: Some(game),
            sound,
            scale,
            fullscreen,
            lib_options,
            share,
            ticks,
            play,
            ..Open::default()
        };
        return run_shell(launch(open, folders, plugins)?, Start::Watch(Box::new(replay)))
            .map(|()| String::new());
    }
    let (config, _, mut launcher) = prepare(play, &folders)?;
    let catalog = Discovery::start(&folders, plugins, &[&game], &launcher, Wait::Briefly)?.catalog();
    let verified = named_game(&game, &catalog, &mut launcher)
        .map_err(|error| {
            if is_path(&game) {
                error
            } else {
                anyhow!("{error:#}\n  If the game is elsewhere, name it with --game.")
            }
        })
        .inspect(warn_of_unapproved_paths)
        .and_then(|game| verify(replay, &game, config, gif.as_deref(), &folders, &launcher));
    let summary = verified.with_context(|| file.display().to_string())?;
    launcher.log.check()?;
    Ok(if json { print::json_line(&summary)? } else { print::summary(&summary) })
}
