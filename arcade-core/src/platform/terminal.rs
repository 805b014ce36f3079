//! Putting the terminal back, whatever became of the lib that had it.

use rustix::process::getpgrp;
use rustix::stdio::stdout;
use rustix::termios::{OptionalActions, QueueSelector, Termios, tcflush, tcgetattr, tcgetpgrp, tcsetattr};

/// Ends an image that was cut short. It does nothing if there is none.
const END_IMAGE: &[u8] = b"\x1b\\";
const DELETE_KITTY_IMAGES: &[u8] = b"\x1b_Ga=d,d=A,q=2\x1b\\";
/// Ends a synchronized update, pops the kitty keyboard flags, and turns off mouse, focus and paste
/// reports, colours and the alternate screen; then wrapping and the cursor go back on.
const RESET: &[u8] = b"\x1b[?2026l\x1b[<u\x1b[?1016l\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\
    \x1b[?1004l\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h";

/// The terminal's modes as they were before a lib opened. Dropping it restores them.
pub struct Terminal(Option<Termios>);

impl Terminal {
    pub fn remember() -> Self {
        Self(tcgetattr(stdout()).ok().filter(|_| !Self::is_in_background()))
    }

    /// Returns whether the terminal now belongs to another job, such as the shell.
    pub fn is_in_background() -> bool {
        tcgetpgrp(stdout()).is_ok_and(|owner| owner != getpgrp())
    }

    /// Returns its width, unless the output goes elsewhere.
    pub fn columns() -> Option<usize> {
        rustix::termios::tcgetwinsize(stdout()).ok().map(|size| size.ws_col.into())
    }

    /// Returns whether a lib has taken the terminal over.
    pub fn is_taken(&self) -> bool {
        let modes = |of: &Termios| (of.input_modes, of.output_modes, of.local_modes);
        let changed = |saved| tcgetattr(stdout()).is_ok_and(|now| modes(&now) != modes(saved));
        self.0.as_ref().is_some_and(changed) && !Self::is_in_background()
    }

    /// Forgets what was typed while no lib was reading, lest it steer the game later.
    pub fn discard_input() {
        if !Self::is_in_background() {
            // It fails when there is no terminal, and then there is nothing to forget.
            let _ = tcflush(stdout(), QueueSelector::IFlush);
        }
    }

    /// Does nothing if the lib has cleaned up after itself.
    pub fn restore(&self) {
        if let Some(saved) = self.0.as_ref().filter(|_| self.is_taken()) {
            // A multiplexer would make a title of that, and has no such images.
            let term = std::env::var("TERM").unwrap_or_default();
            let is_multiplexer = term.starts_with("screen")
                || term.starts_with("tmux")
                || ["TMUX", "STY"].iter().any(|name| std::env::var_os(name).is_some());
            let deletion = if is_multiplexer { b"" } else { DELETE_KITTY_IMAGES };
            // These fail only when the terminal is gone.
            let _ = rustix::io::write(stdout(), &[END_IMAGE, deletion, RESET].concat());
            let _ = tcsetattr(stdout(), OptionalActions::Now, saved);
            Self::discard_input();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}
