//! A game's files as one tree, wherever each comes from.

use super::added::AddedFiles;
use super::budget::Budget;
use super::file_format::FileFormat;
use super::folder::{Folder, folded};
use super::limits::max_bytes;
use super::neighbours::Neighbours;
use super::remote::RemoteFiles;
use super::replacement::{alternatives, bare_name, has_part};
use super::source::{shared, shared_files};
use super::{EmbeddedFile, Source};
use crate::read_limit::over_the_limit;
use crate::text::{excerpt, suggestion};
use anyhow::{Context, Error, Result, anyhow};
use arcade_api::abi::MAX_RAW_BYTES;
use arcade_formats::{Kind, ResourceRef, SHARED, is_plain_json, read_json};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Default)]
pub struct Tree {
    folders: Vec<Folder>,
    remote: Option<Arc<RemoteFiles>>,
    /// The files inside the game, by their folded paths.
    embedded: Arc<HashMap<String, EmbeddedFile>>,
    pub(super) added: AddedFiles,
    /// A replay from 1.0 needs these: data is overridden only under its own name, a listing holds every file, and
    /// only a PNG is an image to the game.
    pub(super) has_old_rules: bool,
    /// The paths that have been read, if someone wants to know.
    files_read: Option<Arc<Mutex<BTreeSet<String>>>>,
    /// All that is loaded from the tree counts against this.
    pub(super) budget: Budget,
    pub(super) neighbours: Neighbours,
}

impl Tree {
    pub fn new(Source { folders, embedded, added }: Source) -> Self {
        let embedded = embedded.into_iter().map(|file| (folded(&file.path), file)).collect();
        Self {
            folders: folders.into_iter().map(Folder::new).collect(),
            embedded: Arc::new(embedded),
            added,
            ..Self::default()
        }
    }

    pub(super) fn with_remote(self, remote: Option<RemoteFiles>) -> Self {
        Self { remote: remote.map(Arc::new), ..self }
    }

    pub(super) fn with_old_rules(self) -> Self {
        Self { has_old_rules: true, ..self }
    }

    pub fn noting_reads(self) -> Self {
        Self { files_read: Some(Arc::default()), ..self }
    }

    /// Returns the paths that have been read since [`Tree::noting_reads`].
    pub fn files_read(&self) -> BTreeSet<String> {
        self.files_read
            .iter()
            .flat_map(|read| read.lock().unwrap_or_else(PoisonError::into_inner).clone())
            .collect()
    }

    pub(super) fn without_overrides(&self) -> Self {
        Self { embedded: self.embedded.clone(), added: self.added.clone(), ..Self::default() }
    }

    /// Returns the same tree with its folders' listings forgotten, for when files have changed.
    pub(super) fn rescanned(&self) -> Self {
        let folders = self.folders.iter().map(Folder::rescanned).collect();
        Self {
            folders,
            remote: self.remote.clone(),
            embedded: self.embedded.clone(),
            added: self.added.clone(),
            has_old_rules: self.has_old_rules,
            files_read: self.files_read.clone(),
            budget: self.budget.clone(),
            neighbours: self.neighbours.clone(),
        }
    }

    /// Returns what has gone wrong with the server since the last call.
    pub(super) fn take_server_errors(&self) -> Vec<String> {
        self.remote.as_ref().map(|remote| remote.take_server_errors()).unwrap_or_default()
    }

    /// Returns the path of the file that a reference leads to. An error starts with the reference.
    pub fn resolve(&self, reference: &ResourceRef) -> Result<String> {
        let paths = reference.paths().map_err(Error::msg);
        let found = paths.and_then(|paths| self.first_of(&paths).ok_or_else(|| self.missing(&paths)));
        found.with_context(|| excerpt(&reference.name).into_owned())
    }

    /// Finds a path as [`Tree::resolve`] does, without the cost of explaining a failure.
    pub fn find(&self, reference: &ResourceRef) -> Option<String> {
        self.first_of(&reference.paths().ok()?)
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.spelling_of(path).is_some()
    }

    /// Returns `path` as the first place that has the file spells it.
    pub fn spelling_of(&self, path: &str) -> Option<String> {
        self.first_of(&[path.to_owned()])
    }

    /// Returns the file to load for `path`: itself, or one of the same kind and name that overrides it.
    ///
    /// A game goes on knowing the resource as `path`, so that a skin changes nothing in its state.
    pub fn file_for(&self, path: &str) -> String {
        self.replacement(path).unwrap_or_else(|| path.to_owned())
    }

    fn replacement(&self, path: &str) -> Option<String> {
        let layers = self.folders.len() + usize::from(self.remote.is_some());
        if layers == 0 || path.starts_with(SHARED) {
            return None;
        }
        let own_layer = (0..layers).find(|layer| self.find_in(*layer, path).is_some());
        if own_layer == Some(0) || own_layer.is_none() && !self.is_embedded(path) {
            return None;
        }
        let content = |path: &str| read_json(&self.read_up_to(path, max_bytes(path)).ok()?).ok();
        let declared = || Kind::of_json(&content(path)?);
        let kind = Kind::of_file(path).or_else(|| is_plain_json(path).then(declared)?);
        if self.has_old_rules && kind.is_none_or(|kind| kind.is_data()) {
            return None;
        }
        // A file that cannot be read is taken, so that the player is told why.
        let is_of_the_kind = |other: &String| {
            let is_map = |content: &Value| kind == Some(Kind::TILED_MAP) && content["type"] == "map";
            !is_plain_json(other)
                || content(other).is_none_or(|content| is_map(&content) || Kind::of_json(&content) == kind)
        };
        // A sprite's sheet or an event's sound overrides that part alone, and so does any file that the game has.
        let is_a_part = || content(path).is_some_and(|content| has_part(&content, &bare_name(path)));
        let mut groups = alternatives(path, kind);
        groups.retain(|group| !group.is_stand_in || !group.paths.iter().any(|other| self.is_embedded(other)));
        (0..own_layer.unwrap_or(layers)).find_map(|layer| {
            groups.iter().find_map(|group| {
                let others = group.paths.iter().filter(|other| !self.is_embedded(other));
                let found = others.filter_map(|other| self.find_in(layer, other)).find(is_of_the_kind);
                found.filter(|_| !group.is_stand_in || !is_a_part())
            })
        })
    }

    /// The layers are the folders in their order, and then the server.
    fn find_in(&self, layer: usize, path: &str) -> Option<String> {
        match self.folders.get(layer) {
            Some(on_disk) => on_disk.find(path),
            None => self.remote.as_ref()?.find(path),
        }
    }

    fn is_embedded(&self, path: &str) -> bool {
        self.embedded.contains_key(&folded(path))
    }

    /// Fails for a file that is over the size limit of its kind.
    pub fn read(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        self.note_read(path);
        self.read_up_to(path, max_bytes(path))
    }

    /// Reads a file whose bytes a game wants, whatever its kind.
    pub(super) fn read_raw(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        self.note_read(path);
        self.read_up_to(path, MAX_RAW_BYTES)
    }

    fn note_read(&self, path: &str) {
        if let Some(read) = &self.files_read {
            read.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        }
    }

    fn read_up_to(&self, path: &str, limit: usize) -> Result<Cow<'_, [u8]>> {
        if let Some((_, bytes)) = path.strip_prefix(SHARED).and_then(shared) {
            return Ok(bytes.into());
        }
        if let Some((on_disk, path)) =
            self.folders.iter().find_map(|on_disk| Some((on_disk, on_disk.find(path)?)))
        {
            return on_disk.read(&path, limit).map(Cow::Owned);
        }
        match self.remote.as_ref().and_then(|remote| remote.read(path)) {
            Some(Ok(served)) if served.len() > limit => Err(over_the_limit(limit)),
            Some(served) => served.map(Cow::Owned),
            None => {
                let embedded = self.embedded.get(&folded(path)).map(|file| Cow::from(&file.data));
                let data = embedded.or_else(|| self.added.read(path).map(Cow::Owned));
                let data = data.context("there is no such file")?;
                if data.len() <= limit { Ok(data) } else { Err(over_the_limit(limit)) }
            }
        }
    }

    /// Returns the paths in `folder` and below, sorted. A file that replaces one of them is not listed as well.
    pub fn list(&self, folder: &str) -> Vec<String> {
        if folder.starts_with(SHARED) {
            let mut paths: Vec<_> = shared_files().map(|(name, _)| format!("{SHARED}{name}")).collect();
            paths.sort();
            return paths;
        }
        let start = if folder.is_empty() { String::new() } else { folded(folder) + "/" };
        let embedded = self.embedded.iter().filter(|(path, _)| path.starts_with(&start));
        let mut files: BTreeMap<_, _> =
            embedded.map(|(key, file)| (key.clone(), file.path.clone())).collect();
        files.retain(|path, _| !path.starts_with('.') && !path.contains("/."));
        let served = self.remote.iter().flat_map(|remote| remote.listed());
        files.extend(
            served.filter(|(key, _)| key.starts_with(&start)).map(|(key, path)| (key.clone(), path.clone())),
        );
        for on_disk in self.folders.iter().rev() {
            let mut paths = on_disk.files_in(folder);
            paths.sort();
            files.extend(paths.into_iter().map(|path| (folded(&path), path)));
        }
        let mut paths: Vec<_> = files.into_values().collect();
        paths.sort();
        if !self.has_old_rules {
            self.remove_replacements(&mut paths);
        }
        paths
    }

    fn remove_replacements(&self, paths: &mut Vec<String>) {
        let mut namesakes = HashMap::<_, usize>::new();
        paths.iter().for_each(|path| *namesakes.entry(bare_name(path)).or_default() += 1);
        let with_namesakes = paths.iter().filter(|path| namesakes[&bare_name(path)] > 1);
        let replacements: BTreeSet<_> = with_namesakes.filter_map(|path| self.replacement(path)).collect();
        paths.retain(|path| !replacements.contains(path));
    }

    fn first_of(&self, paths: &[String]) -> Option<String> {
        paths.iter().find_map(|path| match path.strip_prefix(SHARED) {
            Some(name) => shared(name).map(|(name, _)| format!("{SHARED}{name}")),
            None => {
                let on_disk = self.folders.iter().find_map(|on_disk| on_disk.find(path));
                let overriding = on_disk.or_else(|| self.remote.as_ref()?.find(path));
                let embedded = || Some(self.embedded.get(&folded(path))?.path.clone());
                overriding.or_else(embedded).or_else(|| self.added.find(path))
            }
        })
    }

    /// Returns a warning for each file of a mod that would override one of the game's, but for its format.
    pub(super) fn foreign_overrides(&self) -> Vec<String> {
        let on_disk = |path: &str| self.folders.iter().find_map(|on_disk| on_disk.find(path));
        let warning = |path: &String| {
            let (folder, stem) = (path.rsplit_once('/')?.0, path.rsplit_once('.')?.0);
            on_disk(folder).filter(|_| on_disk(path).is_none())?;
            let meant = if Kind::of_file(path) == Some(Kind::SPRITE) { &format!("{stem}.png") } else { path };
            let (foreign, format) = FileFormat::foreign_namesakes(meant)
                .find_map(|(name, format)| Some((on_disk(&name)?, format)))?;
            (self.file_for(path) == *path).then(|| format!("{foreign} cannot replace {path}: {format}"))
        };
        self.embedded.values().filter_map(|file| warning(&file.path)).collect()
    }

    fn missing(&self, paths: &[String]) -> Error {
        for (path, format) in paths.iter().flat_map(|path| FileFormat::foreign_namesakes(path)) {
            let on_disk = self.folders.iter().find_map(|on_disk| on_disk.find(&path));
            if let Some(path) = on_disk.or_else(|| Some(self.embedded.get(&folded(&path))?.path.clone())) {
                return anyhow!("the game has only {path}, and {format}");
            }
        }
        let hint =
            paths.iter().map(|path| self.nearest(path)).find(|hint| !hint.is_empty()).unwrap_or_default();
        match paths[0].strip_prefix(SHARED) {
            Some(name) => anyhow!("the shared set has no {name}{hint}"),
            None => anyhow!("the game has no {}{hint}", paths[0]),
        }
    }

    fn nearest(&self, path: &str) -> String {
        if let Some(name) = path.strip_prefix(SHARED) {
            return suggestion(name, shared_files().map(|(name, _)| name));
        }
        let on_disk: Vec<_> = self.folders.iter().flat_map(|on_disk| on_disk.siblings(path)).collect();
        let known = self.embedded.values().map(|file| &*file.path).chain(on_disk.iter().map(String::as_str));
        suggestion(path, known.filter(|known| known.len().abs_diff(path.len()) <= 4))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_override_embedded_files_and_nothing_leaves_its_root() {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().join("mod");
        std::fs::create_dir_all(root.join("sprites")).unwrap();
        std::fs::write(root.join("sprites/a.spr"), "disk").unwrap();
        std::fs::write(root.join("sprites/Cafe\u{301}.SPR"), "mac").unwrap();
        std::fs::write(root.join("sprites/._a.spr"), "").unwrap();
        std::fs::write(dir.path().join("secret.spr"), "secret").unwrap();
        crate::platform::testing::link(&dir.path().join("secret.spr"), &root.join("sprites/link.spr"));
        crate::platform::testing::link(dir.path(), &root.join("out"));
        let file = |path: &str| EmbeddedFile { path: path.into(), data: b"inside".into() };
        let embedded = vec![file("sprites/a.spr"), file("sprites/x/b.spr"), file("spritesheet.png")];
        let tree = Tree::new(Source { folders: vec![root], embedded, ..Source::default() });
        let read = |name, limit| match tree
            .resolve(&ResourceRef::new(Kind::SPRITE, name))
            .and_then(|path| tree.read_up_to(&path, limit))
        {
            Ok(bytes) => String::from_utf8(bytes.into()).unwrap(),
            Err(error) => format!("{error:#}"),
        };

        assert_eq!(read("a.spr", 4), "disk");
        assert_eq!(read("x\\b.spr", 9), "inside");
        assert_eq!(read("café", 9), "mac");
        assert!(read("a.spr", 3).contains("over the limit"));
        assert!(read("../../secret", 9).contains("cannot lead out"));
        assert!(read("link.spr", 9).contains("a link that leads out"));
        assert!(read("@out/secret.spr", 9).contains("a link that leads out"));
        assert!(read("arcade:hreo.spr", 9).ends_with("did you mean \"hero.spr\"?"));
        assert!(read("lnik", 9).ends_with("did you mean \"sprites/link.spr\"?"));
        let listed = ["sprites/Cafe\u{301}.SPR", "sprites/a.spr", "sprites/link.spr", "sprites/x/b.spr"];
        assert_eq!(tree.list("sprites"), listed);
        assert_eq!(tree.list("out"), [""; 0]);
    }
}
