//! A project's own files, from `templates/`: those for all, for its kind, for its language, and for both.
//! A game also gets those of its template, and those of the template in its language.

use super::file::{File, files_in};
use super::options::{Kind, Language, Template};
use include_dir::{Dir, include_dir};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
const MAPS_IN_TESTS: &str = "
# The arcade reads the maps for the game. Tests run without it, so they need a reader of their own.
[dev-dependencies]
arcade-api = { path = \"sdk\", features = [\"tiled\"] }
";

pub fn files(kind: Kind, language: Language, template: Template, id: &str) -> Vec<File> {
    let (kind_word, language_word) = (kind.word(), language.word());
    let (family, platform) = match language {
        Language::Rust => (None, "src/platform"),
        Language::C | Language::Cpp => (Some("c-and-cpp"), "platform.h"),
        Language::Lua => (None, ""),
    };
    let mut folders = vec!["all".to_owned(), language_word.to_owned()];
    for stem in [kind_word].into_iter().chain((kind == Kind::Game).then(|| template.word())) {
        folders.push(stem.to_owned());
        folders.extend([language_word].into_iter().chain(family).map(|ending| format!("{stem}-{ending}")));
    }
    // These have the Makefile's helpers and its manual, and Lua needs no build.
    folders.retain(|folder| language != Language::Lua || !["all", "game"].contains(&folder.as_str()));
    let words = [
        ("@BUILDING@", other_ways_to_build(language)),
        ("@DEV_DEPENDENCIES@", if template == Template::Platformer { MAPS_IN_TESTS } else { "" }),
        ("@ID@", id),
        ("@CRATE@", &kind.crate_name(id)),
        ("@TITLE@", &title(id)),
        ("@KIND@", kind_word),
        ("@SOURCE@", &language.source(kind)),
        ("@PLATFORM@", platform),
        ("@PLAY@", &kind.play_arguments("$(PLUGIN)")),
    ];
    let fill = |file: File| File {
        // The ending keeps Cargo and git from taking a template for a file of their own.
        path: file.path.split_once('/').map_or("", |(_, path)| path).trim_end_matches(".in").to_owned(),
        content: match String::from_utf8(file.content) {
            Ok(text) => words.iter().fold(text, |text, (mark, word)| text.replace(mark, word)).into(),
            Err(binary) => binary.into_bytes(),
        },
    };
    folders.iter().filter_map(|folder| TEMPLATES.get_dir(folder)).flat_map(files_in).map(fill).collect()
}

fn other_ways_to_build(language: Language) -> &'static str {
    match language {
        Language::Rust => {
            "With no make, `cargo build --release` builds the same file in `target/release`, and `cargo test` \
             tests it.\nTo build for Windows from Linux, add `CARGO_BUILD_TARGET=x86_64-pc-windows-gnu`."
        }
        Language::C => "To build for Windows from Linux, add `CC=x86_64-w64-mingw32-gcc`.",
        Language::Cpp => "To build for Windows from Linux, add `CXX=x86_64-w64-mingw32-g++`.",
        Language::Lua => "",
    }
}

/// Turns an id such as `star-catcher` into `Star Catcher`.
fn title(id: &str) -> String {
    let words = id.split(['-', '_']).filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect::<Vec<_>>().join(" ")
}
