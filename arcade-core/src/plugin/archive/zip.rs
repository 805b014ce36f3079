//! The `.zip` format.

use super::format::{Entry, Format, NEEDS_PASSWORD, Sink, unknown_method};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

const DAMAGED: &str = "it is damaged";

pub struct Zip(ZipArchive<BufReader<File>>);

impl Zip {
    pub fn open(file: File) -> Result<Self> {
        ZipArchive::new(BufReader::new(file)).map(Self).context("it is cut short, damaged, or no archive")
    }
}

impl Format for Zip {
    fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index).context(DAMAGED)?;
            if entry.is_file() {
                entries.push(Entry { index, name: entry.name().context(DAMAGED)?.into_owned() });
            }
        }
        Ok(entries)
    }

    fn cost(&self, wanted: &BTreeSet<usize>) -> Result<u64> {
        wanted.iter().try_fold(0_u64, |sum, index| {
            let entry = self.0.by_index_data(*index).context(DAMAGED)?;
            ensure!(!entry.encrypted(), NEEDS_PASSWORD);
            let method = entry.compression();
            ensure!(SUPPORTED_COMPRESSION_METHODS.contains(&method), unknown_method(&method.to_string()));
            Ok(sum.saturating_add(entry.size()))
        })
    }

    fn unpack(&mut self, wanted: &BTreeSet<usize>, sink: Sink) -> Result<()> {
        wanted.iter().try_for_each(|index| {
            let mut file = self.0.by_index(*index).context(DAMAGED)?;
            sink(*index, file.size(), &mut file)
        })
    }
}
