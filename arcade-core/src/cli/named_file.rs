//! What a name with no flag stands for, and which game is to open a file.

use crate::platform::{LIBRARY_ENDINGS, is_shared_library};
use crate::play::{Opening, RunConfig};
use crate::plugin::{
    Archive, Catalog, GameInfo, MAIN_SCRIPT, Plugin, ending_of, is_archive, is_path, is_portable,
};
use crate::store::Folders;
use anyhow::{Context, Result, bail};
use std::convert::Infallible;
use std::path::{MAIN_SEPARATOR, Path};

/// Reads an argument that names a game. A Lua project's folder becomes a path, even where it looks like an id.
pub fn game_name(name: &str) -> Result<String, Infallible> {
    let is_folder = !is_path(name) && Path::new(name).join(MAIN_SCRIPT).is_file();
    Ok(if is_folder { format!(".{MAIN_SEPARATOR}{name}") } else { name.to_owned() })
}

/// Returns the name as text if it is a plugin's id or path, and not a file for a game to open.
pub fn as_plugin(name: &Path) -> Option<&str> {
    if is_portable(name) && (!name.is_dir() || name.join(MAIN_SCRIPT).is_file()) {
        return name.to_str();
    }
    let file = name.file_name()?.to_str()?;
    // Naming a lib lets it run unconfined, so a download must not get there by looking like a cartridge.
    let is_library = match file.split_once('.') {
        Some((_, endings)) => {
            let ending = endings.split('.').rfind(|it| it.parse::<u32>().is_err());
            ending.is_some_and(|ending| LIBRARY_ENDINGS.contains(&&*ending.to_ascii_lowercase()))
        }
        None => is_shared_library(name),
    };
    name.to_str().filter(|text| is_library || !is_path(text))
}

/// Returns the game for the file in `config`. Among several, one that names its ending comes before one that opens any.
pub fn game_for<'a>(
    catalog: &'a Catalog,
    config: &RunConfig,
    folders: &Folders,
) -> Result<&'a Plugin<GameInfo>> {
    let path = config.run_inputs.content.as_ref().context("no file is named")?.path();
    let name = path.file_name().unwrap_or_default().display();
    let mut games: Vec<_> = catalog.games.iter().filter(|game| game.info.opens_content()).collect();
    let ids =
        |games: &[&Plugin<GameInfo>]| Vec::from_iter(games.iter().map(|game| &*game.info.id)).join(", ");
    let all = ids(&games);
    match games.as_slice() {
        [] => bail!("cannot play {name}: no game that opens files is installed"),
        [only] => return Ok(only),
        _ => {}
    }
    let fit = |game: &&Plugin<GameInfo>| {
        let opening = Opening::new(game, config, folders);
        (opening.claims(path), opening.file_types().endings.is_empty())
    };
    let fits: Vec<_> = games.iter().map(fit).collect();
    let best = fits.iter().copied().max().filter(|best| *best != (false, false));
    games = games.into_iter().zip(fits).filter(|(_, fit)| Some(*fit) == best).map(|(game, _)| game).collect();
    match games.as_slice() {
        [only] => Ok(only),
        [] if is_archive(path) => {
            Archive::open(path).with_context(|| format!("cannot open {name}"))?;
            bail!("none of {all} opens a file in {name}")
        }
        [] => bail!("none of {all} opens .{} files; to try one, name it with --game", ending_of(path)),
        several => bail!("say with --game which of {} is to open {name}", ids(several)),
    }
}
