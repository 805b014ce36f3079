//! A game's files as one tree, wherever each comes from.

use super::budget::Budget;
use super::file_format::FileFormat;
use super::folder::{Folder, folded};
use super::limits::max_bytes;
use super::remote::RemoteFiles;
use super::source::{shared, shared_files};
use super::{EmbeddedFile, Source};
use crate::read_limit::over_the_limit;
use crate::text::{excerpt, suggestion};
use anyhow::{Context, Error, Result, anyhow};
use arcade_formats::{ResourceRef, SHARED};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Tree {
    folders: Vec<Folder>,
    remote: Option<Arc<RemoteFiles>>,
    /// The files inside the game, by their folded paths.
    embedded: Arc<HashMap<String, EmbeddedFile>>,
    /// All that is loaded from the tree counts against this.
    pub(super) budget: Budget,
}

impl Tree {
    pub fn new(Source { folders, embedded }: Source) -> Self {
        let embedded = embedded.into_iter().map(|file| (folded(&file.path), file)).collect();
        Self {
            folders: folders.into_iter().map(Folder::new).collect(),
            remote: None,
            embedded: Arc::new(embedded),
            budget: Budget::default(),
        }
    }

    pub(super) fn with_remote(self, remote: Option<RemoteFiles>) -> Self {
        Self { remote: remote.map(Arc::new), ..self }
    }

    pub(super) fn without_overrides(&self) -> Self {
        Self { embedded: self.embedded.clone(), ..Self::default() }
    }

    /// Returns the same tree with its folders' listings forgotten, for when files have changed.
    pub(super) fn rescanned(&self) -> Self {
        let folders = self.folders.iter().map(Folder::rescanned).collect();
        Self {
            folders,
            remote: self.remote.clone(),
            embedded: self.embedded.clone(),
            budget: self.budget.clone(),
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
        self.first_of(&[path.to_owned()]).is_some()
    }

    /// Fails for a file that is over the size limit of its kind.
    pub fn read(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        self.read_up_to(path, max_bytes(path))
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
            Some(served) => served.map(Cow::Owned),
            None => {
                let EmbeddedFile { data, .. } =
                    self.embedded.get(&folded(path)).context("there is no such file")?;
                if data.len() <= limit { Ok(data.into()) } else { Err(over_the_limit(limit)) }
            }
        }
    }

    /// Returns the paths in `folder` and below, sorted.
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
        paths
    }

    fn first_of(&self, paths: &[String]) -> Option<String> {
        paths.iter().find_map(|path| match path.strip_prefix(SHARED) {
            Some(name) => shared(name).map(|(name, _)| format!("{SHARED}{name}")),
            None => {
                let on_disk = self.folders.iter().find_map(|on_disk| on_disk.find(path));
                let overriding = on_disk.or_else(|| self.remote.as_ref()?.find(path));
                overriding.or_else(|| Some(self.embedded.get(&folded(path))?.path.clone()))
            }
        })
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
    use arcade_formats::Kind;

    #[test]
    fn folders_override_embedded_files_and_nothing_leaves_its_root() {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().join("mod");
        std::fs::create_dir_all(root.join("sprites")).unwrap();
        std::fs::write(root.join("sprites/a.spr"), "disk").unwrap();
        std::fs::write(root.join("sprites/Cafe\u{301}.SPR"), "mac").unwrap();
        std::fs::write(root.join("sprites/._a.spr"), "").unwrap();
        std::fs::write(dir.path().join("secret.spr"), "secret").unwrap();
        std::os::unix::fs::symlink(dir.path().join("secret.spr"), root.join("sprites/link.spr")).unwrap();
        std::os::unix::fs::symlink(dir.path(), root.join("out")).unwrap();
        let file = |path: &str| EmbeddedFile { path: path.into(), data: b"inside".into() };
        let embedded = vec![file("sprites/a.spr"), file("sprites/x/b.spr"), file("spritesheet.png")];
        let tree = Tree::new(Source { folders: vec![root], embedded });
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
