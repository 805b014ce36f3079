//! The SDK that a project gets: `arcade-api` as it was when this program was built.

use super::file::{File, files_in};
use super::options::Language;
use include_dir::{Dir, include_dir};

struct Crate {
    /// The crate's folder in the project.
    folder: &'static str,
    manifest: &'static str,
    sources: Dir<'static>,
}

static CRATES: [Crate; 5] = [
    Crate {
        folder: "sdk",
        manifest: include_str!(concat!(env!("OUT_DIR"), "/arcade-api.toml")),
        sources: include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/src"),
    },
    Crate {
        folder: "sdk/abi",
        manifest: include_str!(concat!(env!("OUT_DIR"), "/arcade-abi.toml")),
        sources: include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/abi/src"),
    },
    Crate {
        folder: "sdk/abi/no-layout",
        manifest: include_str!(concat!(env!("OUT_DIR"), "/arcade-no-layout.toml")),
        sources: include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/abi/no-layout/src"),
    },
    Crate {
        folder: "sdk/formats",
        manifest: include_str!(concat!(env!("OUT_DIR"), "/arcade-formats.toml")),
        sources: include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/formats/src"),
    },
    Crate {
        folder: "sdk/rooms",
        manifest: include_str!(concat!(env!("OUT_DIR"), "/arcade-rooms.toml")),
        sources: include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/rooms/src"),
    },
];
static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../arcade-api/include");
const LUA_ANNOTATIONS: &str = include_str!("../../../../arcade-api/lua/arcade.lua");
const LICENSE: &str = include_str!("../../../../LICENSE");
/// Gives the project the versions that the arcade was tested with. Cargo drops the rest from it.
const LOCK: &str = include_str!("../../../../Cargo.lock");

pub fn files(language: Language) -> Vec<File> {
    let mut files = vec![File::new("sdk/LICENSE", LICENSE)];
    if language == Language::Rust {
        files.push(File::new("Cargo.lock", LOCK));
        for Crate { folder, manifest, sources } in &CRATES {
            files.push(File::new(&format!("{folder}/Cargo.toml"), *manifest));
            files.extend(files_under(&format!("{folder}/src"), sources));
        }
    } else if language == Language::Lua {
        files.push(File::new("sdk/arcade.lua", LUA_ANNOTATIONS));
    } else {
        let is_needed = |file: &File| language == Language::Cpp || !file.path.ends_with(".hpp");
        files.extend(files_under("sdk", &HEADERS).filter(is_needed));
    }
    files
}

fn files_under(folder: &str, embedded: &Dir) -> impl Iterator<Item = File> {
    files_in(embedded).into_iter().map(move |file| File { path: format!("{folder}/{}", file.path), ..file })
}
