//! `arcade run`.

use super::named_file::game_name;
use super::outputs::Outputs;
use super::play_options::{Play, check_outputs, named_game, prepare, warn_of_unapproved_paths};
use super::print;
use crate::play::{Headless, Opening, Summary};
use crate::plugin::{Discovery, Wait};
use crate::stderr::complain;
use crate::store::Folders;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
    /// The game's id, or its path
    #[arg(value_parser = game_name)]
    pub game: String,
    /// Stop after this many ticks, if the game is not over by then
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub ticks: u64,
    /// Print the last frame as text
    #[arg(long)]
    pub text: bool,
    /// Save the last frame as a picture
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Save the sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub play: Play,
}

/// Returns what to print.
pub fn run(run: Run, folders: &Folders, plugins: &[PathBuf]) -> Result<String> {
    let outputs =
        Outputs { screenshot: run.screenshot.as_deref(), wav: run.wav.as_deref(), ..Outputs::default() };
    check_outputs(&run.play, outputs, None, folders)?;
    let (record, keep) = (run.play.record.clone(), run.play.keep);
    let (mut config, script, mut launcher) = prepare(run.play, folders)?;
    let catalog = Discovery::start(folders, plugins, &[&run.game], &launcher, Wait::Briefly)?.catalog();
    let game = named_game(&run.game, &catalog, &mut launcher)?;
    warn_of_unapproved_paths(&game);
    Opening::new(&game, &config, folders).settle(&mut config)?;
    let headless = Headless {
        config,
        script: script.unwrap_or_default(),
        ticks: run.ticks,
        screenshot: run.screenshot,
        wav: run.wav,
        record,
        keep,
    };
    let summary = headless.play(&game, folders, &launcher)?;
    report(summary, run.text, run.json)
}

/// Returns what to print of a run with no display.
pub fn report(summary: Summary, text: bool, json: bool) -> Result<String> {
    summary.warnings.iter().for_each(|warning| complain(&format!("warning: {warning}")));
    Ok(match (text, json) {
        (true, true) => summary.text.clone() + &print::json_line(&summary)?,
        (true, false) => summary.text,
        (false, true) => print::json_line(&summary)?,
        (false, false) => print::summary(&summary),
    })
}
