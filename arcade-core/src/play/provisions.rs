//! Gathering what a run takes from the user's machine, and finding it again for a replay.

use super::{Plan, Replay};
use crate::plugin::{Content, GameInfo, Provisions, RunSetup};
use crate::store::{Database, Folders, Subject};
use anyhow::{Context, Result, ensure};
use arcade_api::abi::GameFlags;
use xxhash_rust::xxh3::xxh3_64;

impl Plan {
    /// With the game's folder; and with its memory, unless an earlier run's is there already.
    pub(super) fn provided_for(&self, game: &GameInfo, folders: &Folders) -> Result<Self> {
        let mut provisions = self.provisions.clone();
        match game.opens_content() {
            true => provisions.folder = folders.of_game(&game.id).into(),
            false => ensure!(provisions.content.is_none(), "it opens no files; leave --content out"),
        }
        if game.flags.has(GameFlags::REMEMBERS) && provisions.memory.is_none() {
            let stored = || Database::at(folders.database()).memory(&game.id, &memory_key(&provisions));
            provisions.memory = Some(if self.demo { Vec::new() } else { stored()? }.into());
        }
        Ok(Self { provisions, ..self.clone() })
    }

    /// Where the scores and saves of such a run go.
    pub fn subject(&self, game: &GameInfo, mode: &str) -> Subject {
        let content = key(self.provisions.content.as_ref(), game.opens_content(), &self.options);
        Subject { game: game.id.clone(), mode: mode.to_owned(), content }
    }
}

impl Replay {
    pub fn subject(&self) -> Subject {
        let RunSetup { mode, options, provisions, .. } = &self.setup;
        let content = key(provisions.content.as_ref(), !provisions.folder.is_empty(), options);
        Subject { game: self.game.clone(), mode: mode.clone(), content }
    }

    /// Takes `given` for the file that it was played with, or else looks where that was.
    pub(super) fn find_content(&mut self, given: Option<&Content>) -> Result<()> {
        let Some(then) = &mut self.setup.provisions.content else { return Ok(()) };
        let now = given.cloned().map_or_else(|| Content::read(then.path()), Ok);
        let now = now.with_context(|| format!("it needs {}; name that with --content", then.name()))?;
        ensure!(
            now.digest == then.digest,
            "it was recorded with another {} than {}; name that with --content",
            then.name(),
            now.path().display()
        );
        *then = now;
        Ok(())
    }
}

pub(super) fn memory_key(provisions: &Provisions) -> String {
    provisions.content.as_ref().map(Content::key).unwrap_or_default()
}

/// Where a game that opens content is given none, only its options can say what it plays.
fn key(content: Option<&Content>, opens_content: bool, options: &[(String, String)]) -> String {
    match content {
        Some(content) => content.key(),
        None if opens_content && !options.is_empty() => {
            let words: Vec<_> = options.iter().map(|(key, value)| format!("{key}={value}")).collect();
            format!("/{:016x}", xxh3_64(words.join("\n").as_bytes()))
        }
        None => String::new(),
    }
}

/// How a setup is stored: the fields that every run has. Its provisions follow the whole replay or save.
pub(super) mod stored_setup {
    use crate::plugin::RunSetup;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(setup: &RunSetup, serializer: S) -> Result<S::Ok, S::Error> {
        (setup.seed, &setup.mode, &setup.options, setup.demo).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RunSetup, D::Error> {
        let (seed, mode, options, demo) = Deserialize::deserialize(deserializer)?;
        Ok(RunSetup { seed, mode, options, demo, ..RunSetup::default() })
    }
}
