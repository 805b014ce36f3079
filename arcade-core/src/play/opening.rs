//! What a game makes of a file that the user has picked: which file in an archive, and with which opener.

use super::run_inputs::open_content;
use super::{Run, RunConfig};
use crate::plugin::{Archive, FileTypes, GameInfo, Launcher, Plugin, RunInputs, ending_of, is_archive};
use crate::store::Folders;
use crate::text::cut;
use anyhow::{Context, Result, anyhow, bail};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// A message names this many of an archive's files.
const MAX_NAMED: usize = 4;
const MAX_NAME_WIDTH: usize = 80;

pub enum Found {
    /// The path may lead into an archive.
    One(PathBuf),
    /// The archive has several games, with these names.
    Several(Vec<String>),
}

pub struct Opening<'a> {
    game: &'a Plugin<GameInfo>,
    /// The game's demo is started with this, and only if an answer depends on it.
    demo: RunConfig,
    folders: &'a Folders,
    file_types: OnceCell<FileTypes>,
}

impl<'a> Opening<'a> {
    /// Of `config`, the options count, since they may change what the game opens.
    pub fn new(game: &'a Plugin<GameInfo>, config: &RunConfig, folders: &'a Folders) -> Self {
        let demo = RunConfig { demo: true, mode: None, run_inputs: RunInputs::default(), ..config.clone() };
        Self { game, demo, folders, file_types: OnceCell::new() }
    }

    /// Spares the demo, for whoever has one running.
    pub fn knowing(self, file_types: &FileTypes) -> Self {
        Self { file_types: file_types.clone().into(), ..self }
    }

    /// A game whose demo fails is taken to open any file.
    pub fn file_types(&self) -> &FileTypes {
        self.file_types.get_or_init(|| {
            let demo = Run::start(self.game, &self.demo, self.folders, &Launcher::default());
            demo.map(|demo| demo.file_types).unwrap_or_default()
        })
    }

    /// Returns what the game would play of the file at `path`.
    pub fn find(&self, path: &Path) -> Result<Found> {
        if !is_archive(path) || !self.game.info.opens_content() || self.file_types().takes_whole(path) {
            return Ok(Found::One(path.to_owned()));
        }
        let archive = Archive::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let (games, id) = (self.file_types().games_in(&archive), &self.game.info.id);
        match (games.as_slice(), archive.names().as_slice()) {
            // An option may name a way to open it that the game does not list.
            ([], _) if !self.demo.options.is_empty() => Ok(Found::One(path.to_owned())),
            ([], []) => bail!("{} holds no files", path.display()),
            ([], names) => bail!("{} holds nothing that {id} opens, only {}", path.display(), listed(names)),
            ([only], _) => Ok(Found::One(path.join(only))),
            _ => Ok(Found::Several(games)),
        }
    }

    /// Returns whether the game names the ending of the file, or of a file in it.
    pub fn claims(&self, path: &Path) -> bool {
        let types = self.file_types();
        let has_games = || Archive::open(path).is_ok_and(|archive| !types.games_in(&archive).is_empty());
        types.lists(&ending_of(path)) || !types.endings.is_empty() && is_archive(path) && has_games()
    }

    /// Puts the game in an archive in that archive's place. Nobody is asked, so several games are an error.
    pub fn look_into_archive(&self, config: &mut RunConfig) -> Result<()> {
        let Some(content) = &mut config.run_inputs.content else { return Ok(()) };
        match self.find(content.path())? {
            Found::One(path) if path == content.path() => {}
            Found::One(path) => *content = open_content(&path, self.folders)?,
            Found::Several(names) => return Err(several_games(content.path(), &names)),
        }
        Ok(())
    }

    /// Returns the option of the opener that the user has chosen for such a file, if that is still there.
    pub fn chosen_opener(&self, config: &RunConfig) -> Result<Option<(String, String)>> {
        let Some(content) = &config.run_inputs.content else { return Ok(None) };
        let ending = content.ending();
        let chosen = self.folders.opener_choices().get(&self.game.info.id, &ending, content.folder())?;
        let is_there =
            |option: &_| self.file_types().openers_of(&ending).iter().any(|(_, it)| it.option == *option);
        Ok(chosen.filter(is_there))
    }

    /// Readies `config` for a new run about which nobody can be asked.
    pub fn settle(&self, config: &mut RunConfig) -> Result<()> {
        self.look_into_archive(config)?;
        self.chosen_opener(config)?.into_iter().for_each(|option| config.choose_opener(option));
        Ok(())
    }
}

fn several_games(archive: &Path, names: &[String]) -> anyhow::Error {
    let (name, example) = (archive.file_name().unwrap_or_default().display(), archive.join(&names[0]));
    anyhow!("{name} holds several games: {}; name one, as in \"{}\"", listed(names), example.display())
}

fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = names.iter().take(MAX_NAMED).map(|name| cut(name.as_ref(), MAX_NAME_WIDTH)).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
