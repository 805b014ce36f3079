//! The files that belong to a game file: the tracks that it lists, and such as its battery save beside it.

use crate::platform::{RealPath, is_remote, path_from_bytes};
use std::io;
use std::path::{Path, PathBuf};

/// Files with these endings only list a disc's tracks or a game's discs, and two games may have the same list.
const SHEET_ENDINGS: [&str; 4] = ["cue", "gdi", "m3u", "toc"];
const MAX_SHEET_BYTES: u64 = 64 << 10;
/// A list of discs leads to lists of tracks.
pub const SHEET_DEPTH: u32 = 2;

/// A sheet may come from anyone and list any file, so a game gets only the images of discs, disks and tapes.
const IMAGE_ENDINGS: &str = "2mg adf adz aif aiff ape atr bin cas ccd cdi cdt chd cso cue d64 d71 d81 d88 dim dms do \
    dsk ecm fdi fds flac g64 gdi hdf hdi hdm ima img ipf iso m3u mdf mds mp3 msa nib nrg ogg opus pbp po raw sbi st stx \
    sub t64 tap toc tzx wav woz xdf";
/// A file with one of these endings belongs to the game file that has its name: saves, patches and descriptions.
const SIDECAR_ENDINGS: &str = "bps ccd cht cue dsv img info ips mdf msu rtc sav sbi srm sub ups";

pub fn is_sheet(path: &Path) -> bool {
    has_ending(path, SHEET_ENDINGS)
}

pub fn is_image(path: &Path) -> bool {
    has_ending(path, IMAGE_ENDINGS.split(' '))
}

pub fn is_sidecar_name(path: &Path) -> bool {
    has_ending(path, SIDECAR_ENDINGS.split(' '))
}

/// Returns the ending in lower case, with no dot.
pub fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns the files that a sheet names in quotes, as a whole line, or as a word.
pub fn listed_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !is_sheet(path) || path.metadata()?.len() > MAX_SHEET_BYTES {
        return Ok(Vec::new());
    }
    let text = std::fs::read(path)?;
    let named_in = |line: &[u8]| {
        let names = line.split(|byte| *byte == b'"').chain(line.split(u8::is_ascii_whitespace));
        // A downloaded sheet must not make this machine call another.
        let names = names.map(|name| path_from_bytes(name.trim_ascii())).filter(|name| !is_remote(name));
        names.map(|name| path.with_file_name(name)).find(|file| file.is_file())
    };
    let lines =
        text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).split(|byte| b"\r\n".contains(byte));
    Ok(lines.filter_map(named_in).collect())
}

/// Returns `file` and its companions.
pub fn with_companions(file: &Path) -> Vec<PathBuf> {
    let mut files = vec![file.to_owned()];
    let mut searched = 0;
    for _ in 0..SHEET_DEPTH {
        let listed = files[searched..].iter().flat_map(|sheet| listed_files(sheet).unwrap_or_default());
        let mut images: Vec<_> = listed.filter(|image| is_really(image, IMAGE_ENDINGS)).collect();
        images.sort();
        images.dedup();
        searched = files.len();
        files.extend(images);
    }
    let endings = SIDECAR_ENDINGS.split(' ').flat_map(|ending| [ending.to_owned(), ending.to_uppercase()]);
    let beside = |ending: String| files.iter().map(move |file| file.with_extension(&ending));
    let sidecars: Vec<_> = endings.flat_map(beside).filter(|file| is_really(file, SIDECAR_ENDINGS)).collect();
    [files, sidecars].concat()
}

/// Returns whether `other` is named as a companion of `file` is, wherever it lies.
pub fn is_sidecar(other: &Path, file: &Path) -> bool {
    other.file_stem() == file.file_stem() && is_really(other, SIDECAR_ENDINGS)
}

/// An unpacked archive may hold a link to any file, so it is the target's name that counts.
fn is_really(path: &Path, endings: &str) -> bool {
    path.is_file() && path.real_path().is_ok_and(|target| has_ending(&target, endings.split(' ')))
}

fn has_ending<'a>(path: &Path, endings: impl IntoIterator<Item = &'a str>) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.into_iter().any(|known| ending.eq_ignore_ascii_case(known))
}
