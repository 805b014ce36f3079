//! Names a library as a game. The interface has no names, so they come from the file's.

use crate::recognition::recognise;
use arcade_api::{Offer, Result};
use std::path::Path;

const ID_PREFIX: &str = "epitech-";
const MAX_ID_LENGTH: usize = 32;

pub fn offer(library: &Path) -> Result<Option<Offer>> {
    Ok(recognise(library)?.map(|_| {
        let stem = library.file_stem().unwrap_or_default().to_string_lossy();
        let own = ["lib_arcade_", "libarcade_", "arcade_", "lib_"]
            .iter()
            .find_map(|start| stem.strip_prefix(start));
        let own = own.filter(|own| !own.is_empty()).unwrap_or(&stem);
        // Every group wrote a snake, and none of them is to replace the arcade's own.
        Offer::new(id(own), format!("{} (Epitech)", title(own)))
    }))
}

fn id(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
    ID_PREFIX.chars().chain(name.chars().map(plain)).take(MAX_ID_LENGTH).collect()
}

fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Vec::from_iter(name.split(['_', '-']).map(capitalised)).join(" ")
}
