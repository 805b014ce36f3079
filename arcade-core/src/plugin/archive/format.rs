//! What the arcade needs of each format of archive.

use anyhow::Result;
use std::collections::BTreeSet;
use std::io::Read;

pub const NEEDS_PASSWORD: &str = "it needs a password; unpack it first";

/// An ordinary file in an archive. Folders and links are no entries.
pub struct Entry {
    /// The format finds the file by this number.
    pub index: usize,
    /// The name is as the archive has it, and may lead anywhere.
    pub name: String,
}

/// This is given a file's index, its stated size and its bytes.
pub type Sink<'a> = &'a mut dyn FnMut(usize, u64, &mut dyn Read) -> Result<()>;

pub trait Format {
    fn entries(&self) -> Result<Vec<Entry>>;

    /// Returns how many bytes must be unpacked to get these files, by what the archive states.
    fn cost(&self, wanted: &BTreeSet<usize>) -> Result<u64>;

    fn unpack(&mut self, wanted: &BTreeSet<usize>, sink: Sink) -> Result<()>;
}

pub fn unknown_method(method: &str) -> anyhow::Error {
    anyhow::anyhow!("it is packed with {method}, which the arcade does not read; unpack it first")
}
