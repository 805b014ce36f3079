//! The ways in which a game that opens content can open it.

use crate::abi::{self, Str};

/// One of several ways to open files, such as one emulator among those that are installed. See
/// [`Game::content_openers`](crate::Game::content_openers).
#[derive(Clone, Debug, Default)]
pub struct Opener {
    name: String,
    option: (String, String),
    endings: String,
    ambiguous_endings: String,
    needs_no_file: bool,
}

impl Opener {
    /// If the player chooses `name`, the run gets the option `key=value`, and is [foreign](crate::Setup::foreign).
    pub fn new(name: &str, key: &str, value: &str) -> Self {
        Self { name: name.into(), option: (key.into(), value.into()), ..Self::default() }
    }

    /// Sets the endings of the files that it takes, such as `"a26 bin"`.
    #[must_use]
    pub fn endings(self, endings: &str) -> Self {
        Self { endings: endings.into(), ..self }
    }

    /// Says which of its endings do not tell what a file is for. The player is asked if another opener takes one too.
    #[must_use]
    pub fn ambiguous_endings(self, endings: &str) -> Self {
        Self { ambiguous_endings: endings.into(), ..self }
    }

    /// Says whether it also runs with no file, in which case the file browser lists it.
    #[must_use]
    pub fn needs_no_file(self, needs_no_file: bool) -> Self {
        Self { needs_no_file, ..self }
    }

    /// The result points into `self`.
    pub(crate) fn to_raw(&self) -> abi::Opener {
        abi::Opener {
            name: Str::new(&self.name),
            option: abi::Setting { key: Str::new(&self.option.0), value: Str::new(&self.option.1) },
            endings: Str::new(&self.endings),
            ambiguous_endings: Str::new(&self.ambiguous_endings),
            needs_no_file: self.needs_no_file.into(),
        }
    }
}
