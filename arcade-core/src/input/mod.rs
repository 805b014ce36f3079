//! Turns keys, the mouse, gamepads and scripts into hotkeys and pads.

mod action;
mod bound_event;
mod chord;
mod devices;
mod face_buttons;
mod gamepads;
mod guessed_hold;
mod guest_pad;
mod input_needs;
mod keyboard_layout;
mod keymap;
mod legend;
mod modifier_keys;
mod pads;
mod pause_hold;
mod rebinding;
mod script;
mod script_events;
mod stick;

pub use action::Hotkey;
pub use bound_event::BoundEvent;
pub use chord::Device;
pub use devices::Devices;
pub use guest_pad::GuestPad;
pub use input_needs::InputNeeds;
pub use keymap::Keymap;
pub use legend::Legend;
pub use pads::Pads;
pub use pause_hold::PauseHold;
pub use rebinding::Rebinding;
pub use script::Script;
