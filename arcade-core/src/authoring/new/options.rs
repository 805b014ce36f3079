//! What a new project can be, and the languages that it can be written in.

use crate::plugin::MAIN_SCRIPT;
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    /// A small game, ready to play
    Game,
    /// A graphics lib that draws in a terminal
    Lib,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    Rust,
    C,
    #[value(alias = "c++")]
    Cpp,
    /// For games only; it needs no compiler
    Lua,
}

/// The game that a new project starts as.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Template {
    /// A basket catches stars, on one screen
    #[default]
    Catch,
    /// A fox runs through Tiled maps, with a title screen, music and levels that stay unlocked
    Platformer,
}

impl Template {
    pub(super) fn word(self) -> &'static str {
        if self == Self::Catch { "catch" } else { "platformer" }
    }
}

impl Kind {
    pub fn word(self) -> &'static str {
        if self == Self::Game { "game" } else { "lib" }
    }

    /// Returns what follows `arcade` to try the plugin in the file `library`.
    pub(super) fn play_arguments(self, library: &str) -> String {
        match self {
            Self::Game => format!("--game ./{library} --assets assets --watch"),
            Self::Lib => format!("./{library}"),
        }
    }

    /// Returns the name that Cargo gives the library, before it adds the system's prefix and ending.
    pub(super) fn crate_name(self, id: &str) -> String {
        format!("arcade_{}_{}", self.word(), id.replace('-', "_"))
    }
}

impl Language {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Lua => "lua",
        }
    }

    /// Returns the file to read first.
    pub fn source(self, kind: Kind) -> String {
        match self {
            Self::Rust => "src/lib.rs".to_owned(),
            Self::Lua => MAIN_SCRIPT.to_owned(),
            Self::C | Self::Cpp => format!("{}.{}", kind.word(), self.word()),
        }
    }
}
