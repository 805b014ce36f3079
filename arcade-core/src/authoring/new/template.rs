//! A project's own files, from `templates/`: those for all, for its kind, for its language, and for both.

use super::file::{File, files_in};
use super::options::{Kind, Language};
use include_dir::{Dir, include_dir};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

pub fn files(kind: Kind, language: Language, id: &str) -> Vec<File> {
    let (kind_word, language_word) = (kind.word(), language.word());
    let (family, platform) = match language {
        Language::Rust => (None, "src/platform"),
        Language::C | Language::Cpp => (Some(format!("{kind_word}-c-and-cpp")), "platform.h"),
    };
    let both = format!("{kind_word}-{language_word}");
    let folders = ["all", kind_word, language_word, &both].into_iter().chain(family.as_deref());
    let words = [
        ("@BUILDING@", other_ways_to_build(language)),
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
        text: words.iter().fold(file.text, |text, (mark, word)| text.replace(mark, word)),
    };
    folders.filter_map(|folder| TEMPLATES.get_dir(folder)).flat_map(files_in).map(fill).collect()
}

fn other_ways_to_build(language: Language) -> &'static str {
    match language {
        Language::Rust => {
            "With no make, `cargo build --release` builds the same file in `target/release`, and `cargo test` \
             tests it.\nTo build for Windows from Linux, add `CARGO_BUILD_TARGET=x86_64-pc-windows-gnu`."
        }
        Language::C => "To build for Windows from Linux, add `CC=x86_64-w64-mingw32-gcc`.",
        Language::Cpp => "To build for Windows from Linux, add `CXX=x86_64-w64-mingw32-g++`.",
    }
}

/// Turns an id such as `star-catcher` into `Star Catcher`.
fn title(id: &str) -> String {
    let words = id.split(['-', '_']).filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect::<Vec<_>>().join(" ")
}
