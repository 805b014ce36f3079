//! This module imports the saves that a player has from elsewhere. The originals are only ever read.

use crate::boot;
use crate::folders::Folders;
use crate::save_files::{SaveFiles, after_stem};
use arcade_api::{Result, Setup};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The contract limits what a game remembers to this size.
const MAX_BATTERY_BYTES: usize = 16 << 20;

/// Returns the battery to begin with, if that is not the one in `setup`.
pub fn adopt(setup: &Setup, folders: &Folders) -> Result<Option<Vec<u8>>> {
    let files = SaveFiles::of(setup, &boot::core_for(setup, folders)?);
    if setup.saves.is_some() && !files.has_any() {
        copy_shared_files(&folders.shared_saves(), &files)?;
    }
    let is_first_play = setup.memory.is_empty() && !(files.has_any() && files.battery_extension().is_some());
    let Some(srm) = setup.content.filter(|_| is_first_play).and_then(|file| latest_srm(file, folders)) else {
        // An imported battery may be compressed too.
        return unpack(setup.memory).map_err(|error| format!("its battery save: {error}").into());
    };
    let read = || -> Result<Vec<u8>> {
        check_size(srm.metadata()?.len())?;
        let bytes = std::fs::read(&srm)?;
        Ok(unpack(&bytes)?.unwrap_or(bytes))
    };
    read().map(Some).map_err(|error| format!("cannot take up {}: {error}", srm.display()).into())
}

/// Copies the files that are named after this game or this core from the folder that all once shared.
fn copy_shared_files(shared: &Path, files: &SaveFiles) -> Result<()> {
    for entry in WalkDir::new(shared)
        .follow_links(true)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let path = entry.path().strip_prefix(shared)?;
        let is_ours = match files.battery_extension() {
            // DeSmuME would take another core's .sav for one to convert, and crash on it.
            Some(extension) => path == Path::new(&files.stem).with_added_extension(extension),
            None => {
                path.iter().any(|part| after_stem(part, &files.stem).is_some())
                    || path.to_string_lossy().to_lowercase().contains(&files.core.to_lowercase())
            }
        };
        if is_ours {
            let copy = files.folder().join(path);
            copy.parent().map(std::fs::create_dir_all).transpose()?;
            // Copying would keep the permissions, and the core must be able to write.
            std::fs::read(entry.path())
                .and_then(|bytes| std::fs::write(copy, bytes))
                .map_err(|error| format!("cannot take up {}: {error}", entry.path().display()))?;
        }
    }
    Ok(())
}

/// Returns the newest of the `.srm` beside the file and those in RetroArch's folders.
fn latest_srm(content: &Path, folders: &Folders) -> Option<PathBuf> {
    let beside = content.with_extension("srm");
    let written = |file: PathBuf| {
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
        Some((metadata.modified().ok(), file))
    };
    let same_name = folders.retroarch_saves().filter(|file| file.file_name() == beside.file_name());
    same_name.chain([beside.clone()]).filter_map(written).max().map(|(_, file)| file)
}

/// Undoes RetroArch's compression. Returns `None` if the bytes are not compressed.
///
/// After the magic come a chunk's size in 32 bits and the whole size in 64. Each chunk is its packed
/// length in 32 bits and a zlib stream.
fn unpack(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    const DAMAGED: &str = "it is damaged";
    let Some([version, b'#', _, _, _, _, rest @ ..]) = bytes.strip_prefix(b"#RZIPv") else { return Ok(None) };
    if *version != 1 {
        return Err(
            "its compression is unknown; turn SaveRAM Compression off in RetroArch, and save again".into()
        );
    }
    let (size, mut chunks) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let (size, mut plain) = (check_size(u64::from_le_bytes(*size))?, Vec::new());
    while plain.len() < size {
        let (length, rest) = chunks.split_first_chunk().ok_or(DAMAGED)?;
        let (chunk, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(DAMAGED)?;
        plain.extend(
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(chunk, size - plain.len())
                .map_err(|_| DAMAGED)?,
        );
        chunks = rest;
    }
    Ok(Some(plain))
}

fn check_size(size: u64) -> Result<usize> {
    let size = usize::try_from(size).ok().filter(|size| *size <= MAX_BATTERY_BYTES);
    size.ok_or_else(|| format!("it is over the limit of {} MiB", MAX_BATTERY_BYTES >> 20).into())
}
