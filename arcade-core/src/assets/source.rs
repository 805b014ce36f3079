//! Where a name leads: folders on disk, the files inside a game, or the shared set.

use crate::text::suggestion;
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

static SHARED: [(&str, Dir); 2] = [
    ("sprites", include_dir!("$CARGO_MANIFEST_DIR/../sprites")),
    ("sounds", include_dir!("$CARGO_MANIFEST_DIR/../sounds")),
];
const SHARED_NAMESPACE: &str = "arcade:";

#[derive(Clone, Serialize, Deserialize)]
pub struct EmbeddedFile {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

/// One game's files. The folders override the embedded files, and earlier folders later ones.
#[derive(Clone, Default)]
pub struct Source {
    pub folders: Vec<PathBuf>,
    pub embedded: Vec<EmbeddedFile>,
}

impl Source {
    /// Reads the file `name` of the kind that lives in `folder`; one on disk may have `limit` bytes.
    pub fn read(&self, folder: &str, name: &str, limit: usize) -> Result<Cow<'_, [u8]>> {
        if let Some(name) = name.strip_prefix(SHARED_NAMESPACE) {
            return shared(folder, name).map(Cow::Borrowed);
        }
        let path = path_from_root(folder, name)?;
        for root in &self.folders {
            if let Some(bytes) = read_inside(root, &path, limit)? {
                return Ok(Cow::Owned(bytes));
            }
        }
        let file = self.embedded.iter().find(|file| file.path == path).with_context(|| {
            format!(
                "the game has no {path}{}",
                suggestion(&path, self.embedded.iter().map(|file| &*file.path))
            )
        })?;
        Ok(Cow::Borrowed(&file.data))
    }
}

pub(super) fn shared(folder: &str, name: &str) -> Result<&'static [u8]> {
    let files = || SHARED.iter().filter(|(known, _)| *known == folder).flat_map(|(_, dir)| dir.files());
    let file = files().find(|file| file.path() == Path::new(name)).with_context(|| {
        let names = files().filter_map(|file| file.path().to_str());
        format!("the shared set has no {name}{}", suggestion(name, names))
    })?;
    Ok(file.contents())
}

fn path_from_root(folder: &str, name: &str) -> Result<String> {
    let parts: Vec<_> = name.split(['/', '\\']).collect();
    if name.starts_with(['/', '\\']) || parts.contains(&"..") {
        bail!("a name cannot lead out of the game's folder");
    }
    let parts = [folder].into_iter().chain(parts).filter(|part| !["", "."].contains(part));
    Ok(parts.collect::<Vec<_>>().join("/"))
}

fn read_inside(root: &Path, path: &str, limit: usize) -> Result<Option<Vec<u8>>> {
    let named = root.join(path);
    let read = || {
        let file = match named.canonicalize() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            found => found?,
        };
        ensure!(file.starts_with(root.canonicalize()?), "it is a link that leads out of {}", root.display());
        let about = file.metadata()?;
        ensure!(about.is_file(), "it is not a file");
        ensure!(about.len() <= limit as u64, "it is over the limit of {} MiB", limit >> 20);
        Ok(Some(std::fs::read(file)?))
    };
    read().with_context(|| named.display().to_string())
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
        std::fs::write(dir.path().join("secret"), "secret").unwrap();
        std::os::unix::fs::symlink(dir.path().join("secret"), root.join("sprites/link.spr")).unwrap();
        let file = |path: &str| EmbeddedFile { path: path.into(), data: b"inside".into() };
        let source =
            Source { folders: vec![root], embedded: vec![file("sprites/a.spr"), file("sprites/x/b.spr")] };
        let read = |name, limit| match source.read("sprites", name, limit) {
            Ok(bytes) => String::from_utf8(bytes.into()).unwrap(),
            Err(error) => format!("{error:#}"),
        };

        assert_eq!(read("a.spr", 4), "disk");
        assert_eq!(read("x\\b.spr", 9), "inside");
        assert!(read("a.spr", 3).contains("over the limit"));
        assert!(read("../../secret", 9).contains("cannot lead out"));
        assert!(read("link.spr", 9).contains("a link that leads out"));
        assert!(read("arcade:hreo.spr", 9).ends_with("did you mean \"hero.spr\"?"));
    }
}
