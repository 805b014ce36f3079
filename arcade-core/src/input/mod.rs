//! Turns keys, the mouse, gamepads and scripts into hotkeys and pads.

mod action;
mod bound_event;
mod chord;
mod devices;
mod face_buttons;
mod gamepads;
mod guessed_hold;
mod keyboard_layout;
mod keymap;
mod legend;
mod pads;
mod rebinding;
mod script;
mod stick;

pub use action::Hotkey;
pub use bound_event::BoundEvent;
pub use chord::Device;
pub use devices::Devices;
pub use keymap::Keymap;
pub use legend::Legend;
pub use pads::Pads;
pub use rebinding::Rebinding;
pub use script::Script;
