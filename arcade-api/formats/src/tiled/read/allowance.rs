//! The files and the memory that reading one map may use.

use super::document::{Document, Node, Result};

/// The cells, objects and properties of a map may take this much, with the files that it names.
const MAX_BYTES: usize = 128 << 20;
const MAX_LINKED_FILES: usize = 1000;

/// Returns the content of the file at a path from the game's root.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

pub struct Allowance<'a> {
    read: ReadFile<'a>,
    files: usize,
    pub bytes: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(read: ReadFile<'a>) -> Self {
        Self { read, files: 0, bytes: 0 }
    }

    /// Call this before allocating. A few bytes of a file can stand for any number.
    pub fn spend(&mut self, bytes: usize, at: Node) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        match self.bytes <= MAX_BYTES {
            true => Ok(()),
            false => Err(at.fault(format!(
                "the map is over the limit of {} MiB of tiles, objects and properties; a place in a layer takes 4 \
                 bytes",
                MAX_BYTES >> 20
            ))),
        }
    }

    /// Opens the file that the text at `link` names, which must be of Tiled's type `kind`.
    pub fn open(&mut self, link: Node, kind: &str) -> Result<Document> {
        self.files += 1;
        if self.files > MAX_LINKED_FILES {
            return Err(link.fault(format!("the map names more than the limit of {MAX_LINKED_FILES} files")));
        }
        let path = link.as_path()?;
        let bytes = (self.read)(&path).map_err(|fault| link.fault(fault))?;
        self.spend(bytes.len(), link)?;
        Document::parse(&path, &bytes, kind, format!("{path}: "))
    }
}
