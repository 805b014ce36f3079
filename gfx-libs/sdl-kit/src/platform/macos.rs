//! SDL's ways on macOS.

use sdl2::keyboard::Mod;
use sdl2::video::Window;

pub use arcade_window_kit::prepare_thread;

pub const ALT_GR_HOLDS_CONTROL: bool = false;
pub const PASTE_MODIFIER: Mod = Mod::LGUIMOD.union(Mod::RGUIMOD);
pub const OPENGL_ADVICE: &str = "";

pub const HINTS: &[(&str, &str)] = &[
    // SDL would take the focus as it starts, even for a window that is only prepared.
    ("SDL_MAC_BACKGROUND_APP", "1"),
    // Apple's framework for gamepads needs the main run loop, which a worker with no window never runs.
    ("SDL_JOYSTICK_MFI", "0"),
];

/// Returns the width of the left border and the height of the title bar, where a hidden window has them.
pub fn fixed_border(_: &Window) -> Option<(i32, i32)> {
    Some((0, arcade_window_kit::title_bar_height()))
}
