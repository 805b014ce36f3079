//! The command line.

use crate::assets::Server;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A modular game cabinet. With no command it opens the menu.
///
/// LIB and GAME are an id, as `arcade list` shows them, or the path of a library.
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
    /// List the games and graphics libs, and the files that were rejected
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a game with no display, as fast as it goes
    Run(Run),
    /// Start a game or a graphics lib of your own
    New(super::new::New),
    /// Verify a replay, or with --lib watch it
    Replay(super::replay::Arguments),
    /// Host a match over the network, and print how to join it
    Host(super::network::Host),
    /// Join a match over the network
    Join(super::network::Join),
    /// Check plugins, resource files and folders of them, and say how to mend what fails
    Check(super::check::Arguments),
    /// Look into resources: their names and their files
    #[command(subcommand)]
    Assets(super::assets::Command),
    /// Show the scores, best first
    Scores {
        /// Only this game's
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
        /// The folder for them, such as ~/.local/share/man/man1
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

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
    /// Reload resource files when they change, and the game when it is rebuilt, keeping its state
    #[arg(long)]
    pub watch: bool,
    /// Quit after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct Run {
    /// The game's id, or the path of its library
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
    /// Store what the game remembers, such as a battery save, though no person is playing
    #[arg(long, conflicts_with = "demo")]
    pub keep: bool,
    /// Let the game play itself, as in the menu's preview; no score is kept
    #[arg(long)]
    pub demo: bool,
    /// Load plugins into this process, for debuggers and speed; their faults then end it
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
