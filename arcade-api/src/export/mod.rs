//! The border between the safe traits and the C tables. Only the macros are for authors.

mod adapter;
mod game;
mod gfx;
mod guard;
mod instance;
mod machine;
mod packets;
mod play;
mod watch;

pub use abi_stable::type_layout::TypeLayout;
pub use game::game_table;
pub use gfx::lib_table;
pub use include_dir;
pub use play::play;

/// Exports a [`Game`](crate::Game) from a `cdylib`: `getGame`, `Play` and the contract's layout.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        const _: () = {
            #[unsafe(export_name = "getGame")]
            extern "C" fn get_game() -> &'static $crate::abi::GameTable {
                $crate::export::game_table::<$game>()
            }

            #[unsafe(export_name = "Play")]
            extern "C" fn play() {
                $crate::export::play::<$game>();
            }

            $crate::export_layout!();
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

#[doc(hidden)]
#[macro_export]
macro_rules! export_layout {
    () => {
        #[unsafe(no_mangle)]
        extern "C" fn arcade_layout_0_11() -> &'static $crate::export::TypeLayout {
            $crate::abi::layout()
        }
    };
}
