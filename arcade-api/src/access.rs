//! The further paths that a game which opens content asks to read.

use crate::abi::{self, Str};

/// A file or a folder that the game may read once the user has agreed. See [`Game::ACCESS`](crate::Game::ACCESS).
#[repr(transparent)]
pub struct Access(abi::Access);

impl Access {
    /// The game finds the result under `name` in [`Setup::paths`](crate::Setup::paths).
    ///
    /// `path` starts with `/`, with `~`, with `$VARIABLE` for each of the paths in a variable of the user's, or
    /// with `{KEY}` for the path in the game's option of that key.
    pub const fn new(name: &'static str, path: &'static str) -> Self {
        Self(abi::Access { name: Str::new(name), path: Str::new(path), key: Str::EMPTY, companions_only: 0 })
    }

    /// Takes the path as a file of `key = "value"` lines, and asks for the path that `key` has there.
    #[must_use]
    pub const fn key(mut self, key: &'static str) -> Self {
        self.0.key = Str::new(key);
        self
    }

    /// Asks only for the content's companions in the folder, such as `Tetris.srm` for `Tetris.gb`.
    #[must_use]
    pub const fn companions_only(mut self) -> Self {
        self.0.companions_only = 1;
        self
    }
}
