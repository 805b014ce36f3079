//! Names a library as a game. The interface has no names, so they come from the file's.

use crate::recognition::recognise;
use arcade_api::{Offer, Result};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const ID_PREFIX: &str = "epitech";
const MAX_ID_LENGTH: usize = 32;

pub fn offer(library: &Path) -> Result<Option<Offer>> {
    Ok(recognise(library)?.map(|_| {
        let stem = library.file_stem().unwrap_or_default().to_string_lossy();
        let own = ["lib_arcade_", "libarcade_", "arcade_", "lib_", "lib"]
            .iter()
            .find_map(|start| stem.strip_prefix(start));
        let own = own.filter(|own| !own.is_empty()).unwrap_or(&stem);
        // Every group wrote a snake, and none of them is to replace the arcade's own.
        Offer::new(id(own), format!("{} (Epitech)", title(own)))
    }))
}

/// Where letters are lost, a hash of the name keeps two games apart.
fn id(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = Vec::from_iter([ID_PREFIX].into_iter().chain(words)).join("-").to_ascii_lowercase();
    if name.is_ascii() && id != ID_PREFIX && id.len() <= MAX_ID_LENGTH {
        return id;
    }
    let hash = format!("-{:04x}", xxh3_64(name.as_bytes()) as u16);
    format!("{}{hash}", id[..id.len().min(MAX_ID_LENGTH - hash.len())].trim_end_matches('-'))
}

fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Vec::from_iter(name.split(['_', '-']).map(capitalised)).join(" ")
}
