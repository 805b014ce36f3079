//! The border between the safe traits and the C tables. Only the macros are for authors.

mod adapter;
mod game;
mod gfx;
mod guard;
mod instance;
mod lib_instance;
mod machine;
mod packets;
mod play;
mod remote;
mod watch;

pub use game::game_table;
pub use gfx::lib_table;
pub use include_dir;
pub use play::play;

/// Exports a [`Game`](crate::Game) from a `cdylib`: `getGame`, and what else the core wants of a native library
/// or of a WebAssembly module.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        const _: () = {
            #[unsafe(export_name = "getGame")]
            extern "C" fn get_game() -> &'static $crate::abi::GameTable {
                $crate::export::game_table::<$game>()
            }

            $crate::export_beside_game!($game);
        };
    };
}

/// Exports a [`GfxLib`](crate::GfxLib) from a `cdylib`: `getLib` and the contract's layout.
#[macro_export]
macro_rules! export_lib {
    ($lib:ty) => {
        const _: () = {
            #[unsafe(export_name = "getLib")]
            extern "C" fn get_lib() -> &'static $crate::abi::LibTable {
                $crate::export::lib_table::<$lib>()
            }

            $crate::export_layout!();
        };
    };
}
