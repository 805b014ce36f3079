//! Loads one resource file as a game would, for `check` and `assets show`.

use super::describe::Description;
use super::kinds::{Format, format_of};
use super::loaded_file::LoadedFile;
use super::rooms;
use crate::assets::{self, Source, Tree};
use crate::platform::RealPath;
use anyhow::{Context, Error, Result, ensure};
use arcade_formats::Kind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

/// A game's folder is looked for this far above a file.
const MAX_LEVELS_UP: usize = 4;

/// A file, and the game's files around it.
#[derive(Clone)]
pub struct Located {
    pub tree: Arc<Tree>,
    /// The game's folder. It is empty for the files inside a library.
    pub root: PathBuf,
    /// The path from the game's root.
    pub path: String,
}

pub struct Inspection {
    pub file: LoadedFile,
    /// The images and sounds that were read for the file.
    pub parts: Vec<PathBuf>,
    /// The reasons why no game could use the file, though it loads and can be shown.
    pub faults: Vec<String>,
    /// Unknown fields, and references that lead nowhere.
    pub warnings: Vec<String>,
    /// Texts in a game's own data that look like references, and lead nowhere.
    pub unresolved_guesses: Vec<String>,
}

/// The trees of the games that files have been found to lie in.
#[derive(Default)]
pub struct GameRoots(Vec<(PathBuf, Arc<Tree>)>);

impl GameRoots {
    /// With no `root`, the game's folder is guessed from the folders around the file.
    pub fn locate(&mut self, file: &Path, root: Option<&Path>) -> Result<Located> {
        let about = file.metadata().context("cannot open it")?;
        ensure!(about.is_file(), "it is not a file");
        let name = file.file_name().and_then(|name| name.to_str()).context("its name is not UTF-8")?;
        let folder = std::path::absolute(file)?.with_file_name("").real_path()?;
        let root = match root {
            Some(root) => {
                root.real_path().with_context(|| format!("--root: cannot open {}", root.display()))?
            }
            None => guess_root(&folder, name).to_owned(),
        };
        let inside = folder
            .strip_prefix(&root)
            .ok()
            .with_context(|| format!("it is not inside {}", root.display()))?;
        let path = inside.join(name).to_str().context("its path is not UTF-8")?.replace(MAIN_SEPARATOR, "/");
        let index = self.0.iter().position(|(known, _)| *known == root).unwrap_or_else(|| {
            let tree = Tree::new(Source { folders: vec![root.clone()], ..Source::default() });
            self.0.push((root.clone(), tree.into()));
            self.0.len() - 1
        });
        Ok(Located { tree: self.0[index].1.clone(), root, path })
    }
}

impl Located {
    /// Returns the format of plain JSON if the file's kind cannot be told.
    pub fn format(&self) -> &'static Format {
        let says = || assets::kind_of(&self.path, &self.tree.read(&self.path)?);
        let named = Kind::of_file(&self.path).or_else(|| assets::tiled_kind(&self.tree, &self.path));
        format_of(named.or_else(|| says().ok()).unwrap_or(Kind::JSON))
    }

    /// Errors and warnings leave it to the caller to name the file.
    pub fn inspect(&self) -> Result<Inspection> {
        let (loaded, report) = assets::load_as_declared(&self.tree, &self.path);
        let asset = loaded.map_err(|error| Error::msg(error.message))?;
        let reported = report.warnings.iter().chain(&report.unknown_fields);
        let mut warnings: Vec<_> = reported.map(|warning| warning.within(&self.path)).collect();
        let mut unresolved_guesses = Vec::new();
        for reference in &asset.references {
            let Err(cause) = self.tree.resolve(reference) else { continue };
            let message = assets::missing_reference(&self.tree, reference, &cause).to_string();
            let list = if reference.kind.is_empty() { &mut unresolved_guesses } else { &mut warnings };
            if !list.contains(&message) {
                list.push(message);
            }
        }
        let parts = report.parts.iter().map(|(path, _)| self.root.join(path)).collect();
        let file = LoadedFile {
            tree: self.tree.clone(),
            path: self.path.clone(),
            asset,
            seed: 0,
            needs_picture: false,
        };
        let problems = rooms::validate(&file)?;
        warnings.extend(problems.warnings);
        Ok(Inspection { file, parts, faults: problems.faults, warnings, unresolved_guesses })
    }
}

impl Inspection {
    pub fn describe(&self) -> Result<Description> {
        (format_of(self.file.asset.kind).describe)(&self.file)
    }
}

/// Returns the folder above the default one of the file's kind; else the nearest that holds any default folder.
fn guess_root<'a>(folder: &'a Path, name: &str) -> &'a Path {
    let is_its_default =
        |folder: &&Path| Kind::BUILT_IN.iter().any(|kind| kind.may_be(name) && folder.ends_with(kind.folder));
    let holds_a_default =
        |folder: &&Path| Kind::BUILT_IN.iter().any(|kind| folder.join(kind.folder).is_dir());
    let by_its_kind = folder.ancestors().find(is_its_default).and_then(Path::parent);
    let root = by_its_kind
        .or_else(|| folder.ancestors().take(MAX_LEVELS_UP).find(holds_a_default))
        .unwrap_or(folder);
    root.parent().filter(|maps| maps.ends_with(Kind::MAP.folder)).and_then(Path::parent).unwrap_or(root)
}
