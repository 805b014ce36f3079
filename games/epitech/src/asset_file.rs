//! Reads the images and sounds that a game names. Their paths start at its project's folder.

use arcade_api::Result;
use std::io::ErrorKind;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAX_BYTES: u64 = 128 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let in_words = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => {
            format!("there is no such file in {}", std::env::current_dir().unwrap_or_default().display())
        }
        ErrorKind::PermissionDenied => "the game may not read it".to_owned(),
        _ => error.to_string(),
    };
    match path.metadata().map_err(in_words)? {
        // Reading a pipe would never end.
        about if !about.is_file() => Err("it is not a file".into()),
        about if about.len() > MAX_BYTES => {
            Err(format!("it is over the limit of {} MiB", MAX_BYTES >> 20).into())
        }
        _ => Ok(std::fs::read(path).map_err(in_words)?),
    }
}

/// Returns a plain name for what is made of a file. It is the same in every run, and tells the user which file it is.
pub fn resource_name(path: &Path, variant: &str) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!(
        "{stem}-{:016x}",
        xxh3_64(&[path.as_os_str().as_encoded_bytes(), b"\0", variant.as_bytes()].concat())
    )
}
