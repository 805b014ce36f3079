//! Tells by their names which of an archive's files are games, and which belong to one.

use crate::plugin::companions::{ending_of, is_image, is_sheet, is_sidecar_name};
use std::collections::HashMap;
use std::path::Path;

/// Such a file is never the game, though `.md` is also a cartridge's ending.
const DOCUMENT_NAMES: [&str; 5] = ["readme", "license", "licence", "changelog", "copying"];
const DOCUMENT_ENDINGS: &str = "diz doc gif htm html jpeg jpg nfo pdf png rtf txt url xml";

/// Returns whether the file usually only comes along with a game, as a manual or a save does.
pub fn is_extra(name: &str) -> bool {
    let path = Path::new(name);
    is_readme(name)
        || DOCUMENT_ENDINGS.split(' ').any(|ending| ending == ending_of(path))
        || is_sidecar_name(path) && !is_image(path)
}

/// Returns the games among the files whose endings are `taken`. The tracks of a disc are not games of their own.
pub fn games_among<'a>(names: &[&'a str], is_taken: impl Fn(&str) -> bool) -> Vec<&'a str> {
    let mut games = names.to_vec();
    games.retain(|name| is_taken(&ending_of(name.as_ref())) && !is_readme(name));
    if !games.iter().all(|name| is_extra(name)) {
        games.retain(|name| !is_extra(name));
    }
    let mut highest = HashMap::new();
    for path in games.iter().map(|name| Path::new(*name)) {
        highest
            .entry(folder_of(path))
            .and_modify(|known| *known = rank(path).max(*known))
            .or_insert(rank(path));
    }
    let is_listed = |path: &Path| path.ancestors().any(|folder| highest.get(folder) > Some(&rank(path)));
    games.retain(|name| !(is_image(name.as_ref()) && is_listed(name.as_ref())));
    games
}

/// Returns the files to unpack for `game`. A sheet is not read for that, since it may come after its tracks, and
/// reaching it would then take as long as unpacking them.
pub(super) fn needed_for(game: &str, names: &[&str]) -> Vec<String> {
    let (game, paths) = (Path::new(game), || names.iter().map(|name| Path::new(*name)));
    let starts_alike = |path: &Path, sheet: &Path| {
        path.as_os_str()
            .as_encoded_bytes()
            .starts_with(sheet.with_extension("").as_os_str().as_encoded_bytes())
    };
    let discs: Vec<_> = paths().filter(|path| rank(game) == 1 && rank(path) == 1).take(256).collect();
    let is_of_another_disc =
        |path: &Path| !starts_alike(path, game) && discs.iter().any(|disc| starts_alike(path, disc));
    let is_needed = |path: &&Path| match is_sheet(game) {
        _ if *path == game => true,
        true => {
            path.starts_with(folder_of(game))
                && (is_image(path) || is_sidecar_name(path))
                && !is_of_another_disc(path)
        }
        false => is_sidecar_name(path) && path.with_extension("") == game.with_extension(""),
    };
    paths().filter(is_needed).map(|path| path.to_string_lossy().into_owned()).collect()
}

/// A list of discs stands for the files that describe one disc, and those stand for its tracks.
fn rank(path: &Path) -> u8 {
    match &*ending_of(path) {
        "m3u" => 2,
        "ccd" | "cue" | "gdi" | "mds" | "toc" => 1,
        _ => 0,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn is_readme(name: &str) -> bool {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    DOCUMENT_NAMES.iter().any(|known| stem.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(names: &str, endings: &str) -> String {
        let names: Vec<_> = names.split(' ').collect();
        games_among(&names, |ending| endings.split(' ').any(|known| known == ending)).join(" ")
    }

    #[test]
    fn documents_tracks_and_discs_are_no_games_of_their_own() {
        assert_eq!(games("README.md cover.png a/Game.MD", "md png"), "a/Game.MD");
        assert_eq!(games("README.txt level.txt", "txt"), "level.txt");
        assert_eq!(games("a.cue a.bin tracks/2.bin", "bin cue"), "a.cue");
        assert_eq!(games("a.cue a.bin", "bin"), "a.bin");
        assert_eq!(games("all.m3u 1/a.cue 1/a.bin 2/b.cue", "bin cue m3u"), "all.m3u");
        assert_eq!(games("cd/a.cue cd/a.bin cartridge.bin", "bin cue"), "cd/a.cue cartridge.bin");
    }

    #[test]
    fn a_game_comes_with_its_own_files_and_not_with_anothers() {
        let needed = |game, names: &str| needed_for(game, &Vec::from_iter(names.split(' '))).join(" ");
        assert_eq!(needed("a.gb", "a.gb a.srm a.txt b.gb b.srm x/a.srm"), "a.gb a.srm");
        let discs = "all.m3u one.cue one(1).bin two.cue two(1).bin music.wav notes.txt";
        assert_eq!(needed("one.cue", discs), "all.m3u one.cue one(1).bin music.wav");
        assert_eq!(needed("all.m3u", discs), discs.replace(" notes.txt", ""));
    }
}
