//! The command line.

use super::open::Open;
use clap::{Parser, Subcommand};
use std::path::PathBuf;

/// A modular game cabinet. With no command it opens the menu, or plays FILE.
///
/// LIB and GAME are an id, as `arcade list` shows them, or the path of a library. GAME may also be a .wasm, a .lua
/// or the folder of a Lua project.
#[derive(Parser)]
#[command(name = "arcade", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub open: Open,
    /// Also look for plugins in this folder
    #[arg(long, value_name = "DIR", global = true)]
    pub plugins: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the games and graphics libs with how each runs, and the files that were rejected
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a game with no display, as fast as it goes
    Run(super::run::Run),
    /// Start a game or a graphics lib of your own
    New(super::new::New),
    /// Make one .wasm of a game in Lua, which plays on every system
    Pack(super::pack::Pack),
    /// Verify a replay, or with --lib watch it
    Replay(super::replay::Arguments),
    /// Host a match over the network, and print how to join it
    Host(super::network::Host),
    /// Join a match over the network
    Join(super::network::Join),
    /// Check plugins, resource files and folders of them, and say how to mend what fails
    Check(super::check::Arguments),
    /// Check a plugin, and copy it into your own plugin folder
    Install {
        /// A library, a .wasm, a .lua or a Lua project's folder. A graphics lib is opened, and has all your rights.
        file: PathBuf,
    },
    /// Remove a plugin from your own plugin folder; its scores and saves stay
    Uninstall {
        /// As `arcade list` shows it
        id: String,
    },
    /// Let a plugin run unconfined, or list those that may
    Trust(super::trust::Arguments),
    /// Look into resources: their names and their files
    #[command(subcommand)]
    Assets(super::assets::Command),
    /// Show the scores, best first
    Scores {
        /// Only this game's
        #[arg(value_parser = super::named_file::game_name)]
        game: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Delete the score with this id for good
        #[arg(long, value_name = "ID", conflicts_with_all = ["game", "json"])]
        remove: Option<i64>,
    },
    /// List, restore, export and import saved states, unfinished runs and in-game saves
    #[command(subcommand)]
    Saves(super::saves::Command),
    /// Print the settings and every binding, to copy from, and say what is wrong in the settings file
    Settings,
    /// Print the script that completes the arcade's commands in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Write the man pages
    Manual {
        /// The folder for them, such as ~/.local/share/man/man1 on Linux
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}
