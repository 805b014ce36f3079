//! The SDK that a project gets: `arcade-api` as it was when this program was built.

use super::{File, Language, files_in};
use include_dir::{Dir, include_dir};

static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/include");
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/src");
const MANIFEST: &str = include_str!(concat!(env!("OUT_DIR"), "/sdk.toml"));
const LICENSE: &str = include_str!("../../../../LICENSE");
/// Gives the project the versions that the arcade was tested with. Cargo drops the rest from it.
const LOCK: &str = include_str!("../../../../Cargo.lock");

pub fn files(language: Language) -> Vec<File> {
    let (folder, place) = if language == Language::Rust { (&SOURCES, "sdk/src") } else { (&HEADERS, "sdk") };
    let mut files: Vec<File> = files_in(folder)
        .into_iter()
        .map(|file| File { path: format!("{place}/{}", file.path), ..file })
        .collect();
    files.push(File::new("sdk/LICENSE", LICENSE));
    match language {
        Language::Rust => {
            files.extend([File::new("sdk/Cargo.toml", MANIFEST), File::new("Cargo.lock", LOCK)])
        }
        Language::C => files.retain(|file| !file.path.ends_with(".hpp")),
        Language::Cpp => {}
    }
    files
}
