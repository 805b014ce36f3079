//! What must be the same for all players, and how to say what is not.

use crate::assets::{Digests, describe_digest};
use crate::play::{Checksum, Run, RunConfig};
use crate::plugin::{Content, GameInfo, Mode};
use crate::text::{cut, printable};
use anyhow::{Context, Result, ensure};
use arcade_api::abi::{ABI_MAJOR, ABI_MINOR};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MAX_LISTED: usize = 4;
const MAX_FILE_NAME: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchConfig {
    abi: (u16, u16),
    pub game: String,
    version: String,
    pub mode: String,
    pub options: Vec<(String, String)>,
    /// This is the digest of the file that the game plays, and its name, which may differ among the players.
    content: Option<(u64, String)>,
    /// This is `None` if the game was not started, because the rest differs already.
    started: Option<StartState>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StartState {
    resources: Digests,
    /// This is `None` for a game with its own protocol, which may start each player differently.
    state: Option<Checksum>,
}

/// Returns the mode to play over the network: the planned one, or else the first for more than one player.
pub fn multiplayer_mode<'a>(game: &'a GameInfo, run_config: &RunConfig) -> Result<&'a Mode> {
    let first = game.modes.iter().find(|mode| mode.players > 1);
    let first = first.with_context(|| format!("{} has no mode for two or more players", game.id))?;
    let mode = if run_config.mode.is_some() { &game.modes[run_config.mode_of(game)?] } else { first };
    ensure!(mode.players > 1, "the mode {} of {} is for one player; try {}", mode.id, game.id, first.id);
    Ok(mode)
}

impl MatchConfig {
    pub fn of(game: &GameInfo, mode: &str, run_config: &RunConfig) -> Self {
        Self {
            abi: (ABI_MAJOR, ABI_MINOR),
            game: game.id.clone(),
            version: game.version.clone(),
            mode: mode.to_owned(),
            options: run_config.options.clone(),
            content: run_config.run_inputs.content.as_ref().map(|content| (content.digest, content.name())),
            started: None,
        }
    }

    /// Describes a run that has just started.
    pub fn of_run(run: &mut Run) -> Result<Self> {
        let rolls_back = !run.info.uses_network();
        let can_play = !rolls_back || run.snapshot()?.is_some();
        ensure!(can_play, "{} cannot save its state, which play over the network needs", run.info.id);
        let state = rolls_back.then(|| run.checksum()).transpose()?;
        let mut resources = run.assets.digests_of_all_data();
        if rolls_back {
            resources.extend(run.assets.take_fresh_facts());
        }
        let started = StartState { resources, state };
        Ok(Self {
            started: Some(started),
            ..Self::of(&run.info, &run.mode.id, &RunConfig::default().with_setup(&run.setup))
        })
    }

    /// Returns the file that the game plays, which has yet to be found here.
    pub fn content(&self) -> Option<Content> {
        let (digest, name) = self.content.as_ref()?;
        let name: String = name.chars().filter(|letter| *letter != '/').take(4 * MAX_FILE_NAME).collect();
        Some(Content::wanted(cut(&printable(&name), MAX_FILE_NAME).as_ref(), *digest))
    }

    /// Returns a sentence about what differs, if anything does. `there` is like "at the host".
    pub fn difference(&self, theirs: &Self, there: &str) -> Option<String> {
        let facts = self.facts().into_iter().zip(theirs.facts()).filter(|(ours, theirs)| ours.1 != theirs.1);
        let mut found: Vec<_> = facts
            .map(|((fact, ours), (_, theirs))| format!("{fact} {ours} here and {theirs} {there}"))
            .collect();
        found.extend(self.other_content(theirs, there));
        if self.game != theirs.game {
            // Nothing after the game means much then.
            found.truncate(1 + usize::from(self.abi != theirs.abi));
        }
        if let (Some(ours), Some(theirs)) = (&self.started, &theirs.started) {
            found.extend(ours.other_resources(theirs, there));
            if found.is_empty() && ours.state != theirs.state {
                found.push(format!("{} starts in another state {there}, so its build is another", self.game));
            }
        }
        if found.len() > MAX_LISTED {
            let more = found.split_off(MAX_LISTED).len();
            found.push(format!("and {more} more"));
        }
        (!found.is_empty()).then(|| found.join("; "))
    }

    #[cfg(any(test, fuzzing))]
    pub fn example() -> Self {
        Self {
            abi: (1, 0),
            game: "snake".into(),
            version: "1".into(),
            mode: "duel".into(),
            options: Vec::new(),
            content: None,
            started: Some(StartState { resources: [("a.json".into(), 1)].into(), state: Some(Checksum(1)) }),
        }
    }

    fn other_content(&self, theirs: &Self, there: &str) -> Option<String> {
        let [ours, theirs] = [self, theirs].map(Self::content);
        let [digest, their_digest] = [&ours, &theirs].map(|file| file.as_ref().map(|file| file.digest));
        match [ours, theirs].map(|file| file.map_or("none".to_owned(), |file| file.name())) {
            _ if digest == their_digest => None,
            [ours, theirs] if ours == theirs => Some(format!("{ours} has other contents {there}")),
            [ours, theirs] => Some(format!("the file is {ours} here and {theirs} {there}")),
        }
    }

    fn facts(&self) -> [(&'static str, String); 5] {
        let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
        let options: Vec<_> = self.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
        [
            ("the ABI is", format!("{}.{}", self.abi.0, self.abi.1)),
            ("the game is", self.game.clone()),
            ("the game's version is", or_none(self.version.clone())),
            ("the mode is", self.mode.clone()),
            ("the options are", or_none(options.join(" "))),
        ]
    }
}

impl StartState {
    fn other_resources(&self, theirs: &Self, there: &str) -> Vec<String> {
        let names: BTreeSet<_> = self.resources.keys().chain(theirs.resources.keys()).collect();
        let difference = |key: &String| {
            let name = describe_digest(key);
            let what = if name == *key { format!("resource {name}") } else { name };
            match (self.resources.get(key), theirs.resources.get(key)) {
                (None, _) => Some(format!("the {what} is missing here")),
                (_, None) => Some(format!("the {what} is missing {there}")),
                (ours, theirs) => (ours != theirs).then(|| format!("the {what} is another {there}")),
            }
        };
        names.into_iter().filter_map(difference).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(change: impl FnOnce(&mut MatchConfig)) -> Option<String> {
        let ours = MatchConfig::example();
        let mut theirs = ours.clone();
        change(&mut theirs);
        ours.difference(&theirs, "there")
    }

    #[test]
    fn a_file_is_compared_by_its_contents_and_told_by_its_name() {
        let with = |digest, name: &str| MatchConfig {
            content: Some((digest, name.into())),
            ..MatchConfig::example()
        };
        let difference = |digest, name| with(1, "a.gb").difference(&with(digest, name), "there");
        assert_eq!(difference(1, "renamed.gb"), None);
        assert_eq!(difference(2, "a.gb").unwrap(), "a.gb has other contents there");
        assert_eq!(difference(2, "b.gb").unwrap(), "the file is a.gb here and b.gb there");
    }

    #[test]
    fn each_difference_is_named_with_both_values() {
        assert_eq!(difference(|_| {}), None);
        assert_eq!(
            difference(|config| (config.abi, config.version) = ((1, 2), String::new())).unwrap(),
            "the ABI is 1.0 here and 1.2 there; the game's version is 1 here and none there"
        );
        assert_eq!(
            difference(|config| config.started.as_mut().unwrap().resources = [("b.json".into(), 1)].into())
                .unwrap(),
            "the resource a.json is missing there; the resource b.json is missing here"
        );
        assert_eq!(
            difference(|config| config.started.as_mut().unwrap().state = Some(Checksum(2))).unwrap(),
            "snake starts in another state there, so its build is another"
        );
    }
}
