//! Arguments in, text and an exit status out.

mod args;
mod assets;
mod check;
mod console;
mod database;
mod install;
mod manual;
mod named_file;
mod network;
mod new;
mod open;
mod outputs;
mod pack;
mod play_options;
mod print;
mod replay;
mod run;
mod saves;
mod settings;
mod share;
mod trust;

use crate::platform;
use crate::plugin::{self, Discovery, Launcher, Wait};
use crate::stderr::complain;
use crate::store::{Folders, ScoreTable};
use anyhow::Result;
use args::{Arguments, Command};
use clap::{CommandFactory, Parser};
use console::write_out;
use database::open_database;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    platform::prepare_process();
    let arguments: Vec<_> = std::env::args_os().collect();
    match plugin::run_if_worker(&arguments).unwrap_or_else(|| execute(Arguments::parse_from(arguments))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("{error:#}"));
            platform::keep_error_in_view();
            ExitCode::FAILURE
        }
    }
}

fn execute(Arguments { command, open, plugins }: Arguments) -> Result<()> {
    if command.is_some() && open != open::Open::default() {
        let message = "put the command first, and its options after it";
        Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let folders = Folders::find()?;
    let discover = |named: &[&str]| {
        let wait = if named.is_empty() { Wait::ForAll } else { Wait::Briefly };
        Ok(Discovery::start(&folders, &plugins, named, &Launcher::default(), wait)?.catalog())
    };
    let output = match command {
        None => return open::run(open, folders, &plugins),
        Some(Command::Run(arguments)) => run::run(arguments, &folders, &plugins)?,
        Some(Command::Assets(command)) => assets::run(command)?,
        Some(Command::New(project)) => new::run(project)?,
        Some(Command::Pack(arguments)) => pack::run(arguments, discover)?,
        Some(Command::Replay(arguments)) => replay::run(arguments, folders, &plugins)?,
        Some(Command::Host(arguments)) => network::host(arguments, folders, &plugins)?,
        Some(Command::Join(arguments)) => network::join(arguments, folders, &plugins)?,
        Some(Command::List { json: true }) => print::json_line(&print::catalog_json(&discover(&[])?))?,
        Some(Command::List { json: false }) => print::catalog(&discover(&[])?),
        Some(Command::Settings) => return settings::run(&folders.settings()),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Manual { folder }) => return manual::write_pages(&folder),
        Some(Command::Check(arguments)) => return check::run(arguments, &folders, &plugins, discover),
        Some(Command::Install { file }) => install::install(&file, &folders, discover)?,
        Some(Command::Uninstall { id }) => install::uninstall(&id, &folders, discover)?,
        Some(Command::Trust(arguments)) => trust::run(arguments, &folders, discover)?,
        Some(Command::Saves(command)) => saves::run(command, &folders, discover)?,
        Some(Command::Scores { remove: Some(id), .. }) => {
            ScoreTable(&open_database(&folders)).remove(id)?;
            format!("Removed score {id}.\n")
        }
        Some(Command::Scores { game, json, remove: None }) => {
            let database = open_database(&folders);
            let table = ScoreTable(&database);
            let mut scores = table.all(game.as_deref())?;
            // A game that has been removed keeps its scores, so the plugins are asked only now.
            if let Some(name) = game.filter(|_| scores.is_empty()) {
                let catalog = discover(&[&name])?;
                scores = table.all(Some(&catalog.games[catalog.game(&name)?].info.id))?;
            }
            if json { print::json_line(&print::scores_json(&scores))? } else { print::scores(&scores) }
        }
    };
    write_out(&output)
}
