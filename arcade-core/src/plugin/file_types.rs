//! The kinds of file that a game opens, as its demo tells them.

use super::archive::{Archive, games_among, is_extra};
use super::companions::{ending_of, is_image, is_sheet};
use super::info::showable;
use crate::bounded;
use serde::{Deserialize, Serialize};
use std::path::Path;

pub const MAX_ENDINGS: usize = 4096;
pub const MAX_OPENERS: usize = 1024;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FileTypes {
    /// An empty list stands for any ending.
    #[serde(deserialize_with = "bounded::list::<MAX_ENDINGS, _, _>")]
    pub endings: Vec<String>,
    #[serde(deserialize_with = "bounded::list::<MAX_OPENERS, _, _>")]
    pub openers: Vec<Opener>,
}

/// The fields are those of [`arcade_api::abi::Opener`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Opener {
    pub(super) name: String,
    pub option: (String, String),
    pub(super) endings: String,
    pub(super) ambiguous_endings: String,
    pub needs_no_file: bool,
}

impl Opener {
    pub fn name(&self) -> String {
        showable(&self.name)
    }

    pub fn takes(&self, ending: &str) -> bool {
        lists(&self.endings, ending)
    }
}

impl FileTypes {
    pub fn lists(&self, ending: &str) -> bool {
        self.endings.iter().any(|known| known == ending)
    }

    /// Returns the openers that take such files, each with its index.
    pub fn openers_of(&self, ending: &str) -> Vec<(usize, &Opener)> {
        self.openers.iter().enumerate().filter(|(_, opener)| opener.takes(ending)).collect()
    }

    /// Returns whether only the player can tell which opener such a file is for.
    pub fn is_ambiguous(&self, ending: &str) -> bool {
        self.openers_of(ending).len() > 1 && self.is_vague(ending)
    }

    /// Returns whether the archive is itself what the game opens, as an arcade machine's set of chips is.
    pub fn takes_whole(&self, archive: &Path) -> bool {
        let ending = ending_of(archive);
        self.endings.is_empty() || self.lists(&ending) && !self.only_wraps_games(archive, &ending)
    }

    /// Returns the names of the files in the archive that the game opens.
    pub fn games_in(&self, archive: &Archive) -> Vec<String> {
        let is_taken = |ending: &str| self.endings.is_empty() || self.lists(ending);
        games_among(&archive.names(), is_taken).into_iter().map(str::to_owned).collect()
    }

    /// Returns whether all in the archive is plainly for other openers than those that take such archives.
    fn only_wraps_games(&self, path: &Path, ending: &str) -> bool {
        let takers = self.openers_of(ending);
        let archive = Archive::open(path);
        let Some(names) = archive.as_ref().ok().filter(|_| !takers.is_empty()).map(Archive::names) else {
            return false;
        };
        let is_for_others =
            |ending: &str| self.lists(ending) && !takers.iter().any(|(_, taker)| taker.takes(ending));
        let games = games_among(&names, is_for_others);
        let has_sheet = games.iter().any(|name| is_sheet(name.as_ref()));
        let is_plain = |name: &&str| {
            let ending = ending_of(name.as_ref());
            is_extra(name)
                || has_sheet && is_image(name.as_ref())
                || is_for_others(&ending) && !self.is_vague(&ending)
        };
        games.iter().any(|name| !is_extra(name)) && names.iter().all(is_plain)
    }

    fn is_vague(&self, ending: &str) -> bool {
        self.openers.iter().any(|opener| lists(&opener.ambiguous_endings, ending))
    }
}

fn lists(endings: &str, ending: &str) -> bool {
    endings.split_whitespace().any(|known| known.eq_ignore_ascii_case(ending))
}
