//! A file of a new project, before it is written.

use include_dir::Dir;
use std::io;
use std::path::Path;

pub struct File {
    pub path: String,
    pub content: Vec<u8>,
}

impl File {
    pub fn new(path: &str, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.to_owned(), content: content.into() }
    }

    pub fn write_in(&self, project: &Path) -> io::Result<()> {
        let path = project.join(&self.path);
        std::fs::create_dir_all(path.parent().unwrap_or(project))?;
        std::fs::write(path, &self.content)
    }
}

/// Returns the files at any depth, with their paths from the embedded root.
pub fn files_in(folder: &Dir) -> Vec<File> {
    let own = folder.files().filter_map(|file| Some(File::new(file.path().to_str()?, file.contents())));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}
