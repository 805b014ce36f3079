//! SDL's ways on Windows.

use sdl2::keyboard::Mod;
use sdl2::video::Window;

pub use arcade_window_kit::prepare_thread;

pub const ALT_GR_HOLDS_CONTROL: bool = true;
pub const PASTE_MODIFIER: Mod = Mod::NOMOD;
pub const OPENGL_ADVICE: &str = "; Windows has only 1.1 until the graphics card's driver is installed";

pub const HINTS: &[(&str, &str)] = &[
    // Windows tells of a new gamepad by a message, and a worker with no window takes none.
    ("SDL_JOYSTICK_THREAD", "1"),
    // These two lose input while the process lacks the focus, which that worker never has. XInput does not.
    ("SDL_JOYSTICK_RAWINPUT", "0"),
    ("SDL_JOYSTICK_WGI", "0"),
];

/// Returns the width of the left border and the height of the title bar, where a hidden window has them.
pub fn fixed_border(window: &Window) -> Option<(i32, i32)> {
    window.border_size().ok().map(|(top, left, ..)| (left.into(), top.into()))
}
