//! Which of a game's openers the user has chosen for each kind of file, folder by folder.

use crate::output::write_whole;
use crate::platform::RealPath;
use crate::read_limit::{open_ordinary, read_up_to};
use anyhow::{Context, Result};
use arcade_formats::MAX_JSON_BYTES;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub struct OpenerChoices(pub(super) PathBuf);

#[derive(Serialize, Deserialize)]
struct Choice {
    game: String,
    ending: String,
    folder: String,
    /// The opener is known by the option that it sets.
    option: (String, String),
}

impl OpenerChoices {
    /// A folder with no choice of its own follows the first one that was asked about.
    pub fn get(&self, game: &str, ending: &str, folder: &Path) -> Result<Option<(String, String)>> {
        let (mut choices, folder) = (self.read()?, name_of(folder));
        choices.retain(|choice| choice.game == game && choice.ending == ending);
        let own = choices.iter().find(|choice| choice.folder == folder);
        Ok(own.or(choices.first()).map(|choice| choice.option.clone()))
    }

    pub fn set(&self, game: &str, ending: &str, folder: &Path, option: (String, String)) -> Result<()> {
        let (mut choices, folder) = (self.read()?, name_of(folder));
        match choices.iter_mut().find(|old| old.game == game && old.ending == ending && old.folder == folder)
        {
            Some(old) => old.option = option,
            None => choices.push(Choice { game: game.into(), ending: ending.into(), folder, option }),
        }
        write_whole(&self.0, &serde_json::to_vec_pretty(&choices)?)
            .with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn read(&self) -> Result<Vec<Choice>> {
        if !self.0.exists() {
            return Ok(Vec::new());
        }
        let read =
            || anyhow::Ok(serde_json::from_slice(&read_up_to(&open_ordinary(&self.0)?, MAX_JSON_BYTES)?)?);
        read().with_context(|| format!("cannot read {}", self.0.display()))
    }
}

fn name_of(folder: &Path) -> String {
    folder.real_path().as_deref().unwrap_or(folder).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_folder_may_have_its_own_choice_and_the_rest_follow_the_first() {
        let home = tempfile::tempdir().unwrap();
        let choices = OpenerChoices(home.path().join("openers.json"));
        let set = |folder: &str, core: &str| {
            choices.set("retro", "bin", folder.as_ref(), ("core".into(), core.into())).unwrap()
        };
        let get =
            |ending, folder: &str| choices.get("retro", ending, folder.as_ref()).unwrap().map(|it| it.1);
        [("/one", "wrong"), ("/two", "second"), ("/one", "first")]
            .into_iter()
            .for_each(|(at, core)| set(at, core));
        assert_eq!(
            ["/one", "/two", "/new"].map(|folder| get("bin", folder).unwrap()),
            ["first", "second", "first"]
        );
        assert_eq!(get("iso", "/one"), None);
    }
}
