//! Makes the folder of a new game or graphics lib, with all that it needs to be built.

mod sdk;
mod template;

use crate::plugin::{ID_RULE, is_id};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use include_dir::Dir;
use std::io::{self, ErrorKind};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    /// A small game in which a basket catches stars
    Game,
    /// A graphics lib that draws in a terminal
    Lib,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    Rust,
    C,
    #[value(alias = "c++")]
    Cpp,
}

struct File {
    path: String,
    text: String,
}

/// Makes the folder `id` in the working folder, whole or not at all.
pub fn create(kind: Kind, language: Language, id: &str) -> Result<()> {
    ensure!(
        is_id(id),
        "the name \"{id}\" becomes the plugin's id, so it must be {ID_RULE}{}",
        nearest_id(id)
    );
    ensure!(id.starts_with(char::is_alphanumeric), "start the name \"{id}\" with a letter or a digit");
    match std::fs::create_dir(id) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{id} exists already; choose another name, or move it away")
        }
        made => made.with_context(|| format!("cannot make the folder {id}"))?,
    }
    let mut files = template::files(kind, language, id).into_iter().chain(sdk::files(language));
    let written = files.try_for_each(|file| {
        file.write_in(Path::new(id)).with_context(|| format!("cannot write {id}/{}", file.path))
    });
    // The folder is ours alone, and half a project would stand in the way of the next try.
    written.inspect_err(|_| _ = std::fs::remove_dir_all(id))
}

fn nearest_id(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    let words = plain.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.collect::<Vec<_>>().join("-");
    if is_id(&id) { format!("; try \"{id}\"") } else { String::new() }
}

impl Kind {
    pub fn word(self) -> &'static str {
        if self == Self::Game { "game" } else { "lib" }
    }

    /// What follows `arcade` to try the plugin, in its folder.
    pub fn play_arguments(self, id: &str) -> String {
        match self {
            Self::Game => format!("--game ./arcade_{id}.so --watch"),
            Self::Lib => format!("./arcade_{id}.so"),
        }
    }
}

impl Language {
    fn word(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
            Self::Cpp => "cpp",
        }
    }

    /// The file to read first.
    pub fn source(self, kind: Kind) -> String {
        if self == Self::Rust { "src/lib.rs".to_owned() } else { format!("{}.{}", kind.word(), self.word()) }
    }
}

impl File {
    fn new(path: &str, text: &str) -> Self {
        Self { path: path.to_owned(), text: text.to_owned() }
    }

    fn write_in(&self, project: &Path) -> io::Result<()> {
        let path = project.join(&self.path);
        std::fs::create_dir_all(path.parent().unwrap_or(project))?;
        std::fs::write(path, &self.text)
    }
}

/// At any depth, with their paths from the embedded root.
fn files_in(folder: &Dir) -> Vec<File> {
    let own = folder.files().filter_map(|file| Some(File::new(file.path().to_str()?, file.contents_utf8()?)));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}
