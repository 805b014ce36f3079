//! What the command line gives to the games that are checked.

use crate::play::{Opening, RunConfig};
use crate::plugin::{Content, GameInfo, Plugin, Search};
use crate::store::Folders;
use anyhow::Result;
use std::path::PathBuf;

/// Games get these just as when they are played.
pub struct CheckOptions {
    pub options: Vec<(String, String)>,
    pub content: Option<Content>,
    pub assets: Option<PathBuf>,
    pub folders: Folders,
    /// Adapters are looked for in these folders too.
    pub plugins: Vec<PathBuf>,
    /// This says how far the user trusts a file.
    pub search: Search,
}

impl CheckOptions {
    /// Returns the file as this game would be given it, which for an archive may be a file from inside.
    pub fn content_for(&self, game: &Plugin<GameInfo>) -> Result<Option<Content>> {
        let mut config = RunConfig { options: self.options.clone(), ..RunConfig::default() };
        config.run_inputs.content.clone_from(&self.content);
        Opening::new(game, &config, &self.folders).look_into_archive(&mut config)?;
        config.run_inputs.content.as_mut().map(|content| content.unpack(&self.folders)).transpose()?;
        Ok(config.run_inputs.content)
    }
}
