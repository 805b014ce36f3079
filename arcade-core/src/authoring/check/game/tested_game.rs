//! The game under test, with all that it takes to create an instance of it.

use crate::assets::Assets;
use crate::plugin::{GameInfo, RunInputs, Subject};
use arcade_api::abi::GameFlags;
use std::path::Path;

pub struct TestedGame<'a> {
    pub subject: Subject<'a>,
    pub info: &'a GameInfo,
    pub options: &'a [(String, String)],
    pub run_inputs: RunInputs,
    /// Each instance has its save folder in this one, which all the workers may write to.
    pub scratch: Option<&'a Path>,
    /// The game reads its data files from here.
    pub assets: Assets,
}

impl TestedGame<'_> {
    /// Returns whether the game has been given nothing to play, so that only its demo need start.
    pub fn lacks_content(&self) -> bool {
        self.info.opens_content() && self.run_inputs.content.is_none() && self.options.is_empty()
    }

    /// The states of a game that declares `LOOSE_STATE` may differ in bytes, so they always agree.
    pub fn states_agree(&self, one: &[u8], other: &[u8]) -> bool {
        one == other || self.info.flags.has(GameFlags::LOOSE_STATE)
    }
}
