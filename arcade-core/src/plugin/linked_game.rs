//! Lets a test play a game that it defines itself.

use super::catalog::Plugin;
use super::info::{GameInfo, Info};
use super::native::{describe, linked};
use super::trust::Trust;
use arcade_api::Game;
use arcade_api::export::game_table;
use std::path::PathBuf;

/// The game has no file, so its `Launcher` must have it among its `games_in_process`, and make no copies.
pub fn linked_game<G: Game>() -> Plugin<GameInfo> {
    let path = PathBuf::from(std::any::type_name::<G>());
    linked::register(&path, *game_table::<G>());
    match describe(&path) {
        Ok(Info::Game(info)) => Plugin { path, info, trust: Trust { is_built_in: true, ..Trust::default() } },
        other => panic!("{} is no game: {other:?}", path.display()),
    }
}
