//! The `.7z` format. Files share blocks, and one is reached only by unpacking those before it in its block.

use super::format::{Entry, Format, NEEDS_PASSWORD, Sink, unknown_method};
use anyhow::{Result, anyhow, ensure};
use sevenz_rust2::{ArchiveEntry, BlockDecoder, Error, Password};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::BufReader;

pub const MAGIC: &[u8] = b"7z\xbc\xaf\x27\x1c";
/// This bounds the list of files, which is packed too, and the dictionary that unpacks it.
const MAX_HEADER_KIB: usize = 20 << 10;
const MAX_DICTIONARY_KIB: usize = 1 << 20;
/// On Unix, 7-Zip keeps a file's mode in the upper half of its attributes.
const FILE_TYPE: u32 = 0o170_000 << 16;
const LINK: u32 = 0o120_000 << 16;

pub struct SevenZ {
    archive: sevenz_rust2::Archive,
    file: BufReader<File>,
}

impl SevenZ {
    pub fn open(file: File) -> Result<Self> {
        let mut file = BufReader::new(file);
        let archive =
            sevenz_rust2::Archive::read_with_memory_limit(&mut file, &Password::empty(), MAX_HEADER_KIB);
        Ok(Self { archive: archive.map_err(explain)?, file })
    }

    /// Returns each block that has a wanted file, with the last such file.
    fn blocks(&self, wanted: &BTreeSet<usize>) -> BTreeMap<usize, usize> {
        let block_of =
            |index: &usize| Some(((*self.archive.stream_map.file_block_index.get(*index)?)?, *index));
        wanted.iter().filter_map(block_of).collect()
    }

    fn first_file(&self, block: usize) -> usize {
        self.archive.stream_map.block_first_file_index[block]
    }
}

impl Format for SevenZ {
    fn entries(&self) -> Result<Vec<Entry>> {
        let is_file = |file: &ArchiveEntry| file.has_stream && file.windows_attributes & FILE_TYPE != LINK;
        let files = self.archive.files.iter().enumerate().filter(|(_, file)| is_file(file));
        Ok(files.map(|(index, file)| Entry { index, name: file.name.clone() }).collect())
    }

    fn cost(&self, wanted: &BTreeSet<usize>) -> Result<u64> {
        ensure!(!wanted.iter().any(|index| self.archive.is_file_encrypted(*index)), NEEDS_PASSWORD);
        let files = self.blocks(wanted).into_iter().flat_map(|(block, last)| self.first_file(block)..=last);
        Ok(files.map(|index| self.archive.files[index].size).fold(0, u64::saturating_add))
    }

    fn unpack(&mut self, wanted: &BTreeSet<usize>, sink: Sink) -> Result<()> {
        for (block, last) in self.blocks(wanted) {
            let (mut index, mut outcome, password) = (self.first_file(block), Ok(()), Password::empty());
            BlockDecoder::new_with_memory_limit(
                1,
                MAX_DICTIONARY_KIB,
                block,
                &self.archive,
                &password,
                &mut self.file,
            )
            .for_each_entries(&mut |file, bytes| {
                if wanted.contains(&index) {
                    outcome = sink(index, file.size, bytes);
                }
                index += 1;
                Ok(outcome.is_ok() && index <= last)
            })
            .map_err(explain)?;
            outcome?;
        }
        Ok(())
    }
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::PasswordRequired => anyhow!(NEEDS_PASSWORD),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => anyhow!(NEEDS_PASSWORD),
        Error::UnsupportedCompressionMethod(method) => unknown_method(&method),
        Error::MaxMemLimited { max_kb, .. } => {
            anyhow!("reading it takes over the limit of {} MiB of memory; unpack it first", max_kb >> 10)
        }
        _ => anyhow!("it is cut short or damaged"),
    }
}
