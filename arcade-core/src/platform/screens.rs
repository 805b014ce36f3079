//! Says which kinds of screen are within reach, without opening any.

use std::io::IsTerminal;

#[derive(Clone, Copy, Debug, Default)]
pub struct Screens {
    pub lacks_display: bool,
    pub lacks_terminal: bool,
}

impl Screens {
    pub fn detect() -> Self {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        // SDL can draw on the Linux console with no display server.
        let is_console = std::env::var("TERM").is_ok_and(|name| name == "linux");
        Self {
            lacks_display: !is_console
                && !["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"].into_iter().any(is_set),
            lacks_terminal: !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal(),
        }
    }
}
