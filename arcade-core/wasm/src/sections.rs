//! The files that a module carries in its custom sections.

use anyhow::{Context, Result};
use wasm_encoder::{CustomSection, Section};

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub path: String,
    pub data: Vec<u8>,
}

/// Adds a custom section with these files to the end of a module. Each must be shorter than 4 GiB.
pub fn append_files(module: &mut Vec<u8>, section: &str, files: &[File]) {
    let mut data = Vec::new();
    for File { path, data: content } in files {
        data.extend([path.len(), content.len()].map(|len| (len as u32).to_le_bytes()).as_flattened());
        data.extend(path.as_bytes());
        data.extend(content);
    }
    CustomSection { name: section.into(), data: data.into() }.append_to(module);
}

pub fn read_files(mut section: &[u8]) -> Result<Vec<File>> {
    let mut files = Vec::new();
    while !section.is_empty() {
        let mut next = || {
            let mut length = || Some(u32::from_le_bytes(section.split_off(..4)?.try_into().ok()?) as usize);
            let (path, data) = (length()?, length()?);
            let path = String::from_utf8_lossy(section.split_off(..path)?).into_owned();
            Some(File { path, data: section.split_off(..data)?.to_vec() })
        };
        files.push(next().context("a file in it is cut short")?);
    }
    Ok(files)
}
