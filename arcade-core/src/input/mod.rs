//! From keys, the mouse and scripts to hotkeys and pads.

mod keymap;
mod pads;
mod script;

pub use keymap::{Hotkey, button_for, hotkey_for, keys_of};
pub use pads::Pads;
pub use script::Script;
