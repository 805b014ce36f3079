//! The games, and which game, mode and file the player has selected.

use super::options::RunOptions;
use crate::play::{RunConfig, open_content};
use crate::plugin::{Content, GameInfo, Mode, Plugin, RunSetup};
use crate::store::{Folders, ScoreKey, Settings};
use std::collections::HashMap;
use std::path::Path;

pub struct Selection {
    pub options: RunOptions,
    /// This has the file that each game is to play, by the game's id.
    contents: HashMap<String, Content>,
    /// This has the option of the opener that goes with that file or stands in for one, by the game's id.
    openers: HashMap<String, (String, String)>,
    /// For these changed files, the player has said whether to use the old in-game save.
    pub answered_contents: Vec<String>,
    games: Vec<Plugin<GameInfo>>,
    index: usize,
    /// This has the selected mode of each game.
    modes: Vec<usize>,
}

impl Selection {
    /// Selects what the command line names, or else what was played last.
    pub fn new(
        games: Vec<Plugin<GameInfo>>,
        options: RunOptions,
        last: &Settings,
        folders: &Folders,
    ) -> Self {
        let wanted = options.game.as_ref().or(last.game.as_ref());
        let found = games.iter().position(|game| Some(&game.info.id) == wanted);
        let content = match options.game {
            Some(_) => options.config.run_inputs.content.clone(),
            None => found
                .filter(|index| games[*index].info.opens_content())
                .and_then(|_| open_content(Path::new(last.content.as_ref()?), folders).ok()),
        };
        let last_mode =
            last.mode.as_ref().filter(|_| options.game.is_none() && options.config.mode.is_none());
        let mut selection = Self {
            contents: wanted.cloned().zip(content).into_iter().collect(),
            openers: HashMap::new(),
            answered_contents: Vec::new(),
            index: found.unwrap_or(0),
            modes: games.iter().map(|game| options.config.mode_of(&game.info).unwrap_or(0)).collect(),
            games,
            options,
        };
        last_mode.into_iter().for_each(|mode| selection.select_mode(mode));
        selection
    }

    pub fn games(&self) -> &[Plugin<GameInfo>] {
        &self.games
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// Returns `None` only if there are no games.
    pub fn game(&self) -> Option<&Plugin<GameInfo>> {
        self.games.get(self.index)
    }

    pub fn game_and_mode(&self) -> Option<(&GameInfo, &Mode)> {
        self.game().map(|game| (&game.info, &game.info.modes[self.modes[self.index]]))
    }

    /// Does nothing if there is no such game.
    pub fn select(&mut self, index: usize) {
        if index < self.games.len() {
            self.index = index;
        }
    }

    pub fn select_id(&mut self, id: &str) {
        self.index = self.games.iter().position(|game| game.info.id == id).unwrap_or(self.index);
    }

    /// Does nothing if the selected game has no such mode.
    pub fn select_mode(&mut self, id: &str) {
        if let Some(mode) = self.game().and_then(|game| game.info.modes.iter().position(|mode| mode.id == id))
        {
            self.modes[self.index] = mode;
        }
    }

    pub fn content(&self) -> Option<&Content> {
        self.contents.get(&self.game()?.info.id)
    }

    /// Selects a file or none for the selected game, with no opener yet.
    pub fn select_content(&mut self, content: Option<Content>) {
        let Some(id) = self.game().map(|game| game.info.id.clone()) else { return };
        self.contents.remove(&id);
        self.openers.remove(&id);
        self.contents.extend(content.map(|content| (id, content)));
    }

    pub fn has_opener(&self) -> bool {
        self.game().is_some_and(|game| self.openers.contains_key(&game.info.id))
    }

    pub fn select_opener(&mut self, option: Option<(String, String)>) {
        self.openers.extend(self.game().map(|game| game.info.id.clone()).zip(option));
    }

    /// Selects what a run of the selected game plays, after it has been loaded.
    pub fn follow(&mut self, game: &GameInfo, setup: &RunSetup) {
        self.select_content(setup.run_inputs.content.clone());
        if game.opens_content() && setup.run_inputs.content.is_none() {
            self.select_opener(setup.options.last().cloned());
        }
    }

    /// Lets the game at `library` read `paths` at once, before the catalog has caught up.
    pub fn approve_paths(&mut self, library: &Path, paths: &[String]) {
        for game in self.games.iter_mut().filter(|game| game.path == library) {
            game.trust.grant.paths.extend(paths.iter().cloned());
        }
    }

    pub fn step_mode(&mut self, step: isize) {
        if let Some(count) = self.game().map(|game| game.info.modes.len()) {
            self.modes[self.index] = wrapped(self.modes[self.index], step, count);
        }
    }

    /// Returns the games in the order that `step` goes through them, ending with the selected one.
    pub fn neighbours(&self, step: isize) -> impl Iterator<Item = usize> {
        let count = self.games.len();
        (1..=count as isize).map(move |steps| wrapped(self.index, steps * step, count))
    }

    /// Keeps the selected game and modes by their ids. With `keep_selected`, that game stays even if its file has gone.
    pub fn replace_games(&mut self, mut games: Vec<Plugin<GameInfo>>, keep_selected: bool) {
        if let Some(selected) = self.game().filter(|_| keep_selected)
            && let Err(place) = games.binary_search_by_key(&&selected.info.id, |game| &game.info.id)
        {
            games.insert(place, selected.clone());
        }
        let old_index =
            |game: &Plugin<GameInfo>| self.games.iter().position(|old| old.info.id == game.info.id);
        let mode = |game: &Plugin<GameInfo>| {
            let selected = old_index(game).map(|index| &self.games[index].info.modes[self.modes[index]].id);
            game.info.modes.iter().position(|mode| Some(&mode.id) == selected).unwrap_or(0)
        };
        self.modes = games.iter().map(mode).collect();
        self.index = games.iter().position(|game| old_index(game) == Some(self.index)).unwrap_or(0);
        self.games = games;
    }

    /// Returns the config for a run of the selected game, mode and file.
    pub fn config(&self) -> Option<RunConfig> {
        let (game, mode) = self.game_and_mode()?;
        Some(RunConfig { mode: Some(mode.id.clone()), ..self.config_for(game) })
    }

    /// Returns that config with only the options that the user has typed.
    pub fn config_without_opener(&self) -> Option<RunConfig> {
        let (game, mode) = self.game_and_mode()?;
        Some(RunConfig { mode: Some(mode.id.clone()), ..self.plain_config_for(game) })
    }

    /// Returns what the scores and saves of the selected game, mode and file are kept under.
    pub fn score_key(&self) -> Option<ScoreKey> {
        let (game, mode) = self.game_and_mode()?;
        Some(self.config_for(game).score_key(game, &mode.id))
    }

    /// Returns whether the game cannot start before the player has picked a file. Options may make one needless.
    pub fn needs_content(&self, index: usize) -> bool {
        self.games.get(index).is_some_and(|game| {
            let config = self.config_for(&game.info);
            game.info.opens_content()
                && config.run_inputs.content.is_none()
                && config.options.is_empty()
                && !config.demo
        })
    }

    fn config_for(&self, game: &GameInfo) -> RunConfig {
        let mut config = self.plain_config_for(game);
        self.openers.get(&game.id).into_iter().for_each(|option| config.choose_opener(option.clone()));
        config
    }

    fn plain_config_for(&self, game: &GameInfo) -> RunConfig {
        let mut config = self.options.config_for(&game.id);
        config.run_inputs.content = self.contents.get(&game.id).cloned();
        config
    }
}

fn wrapped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}
