//! Putting the terminal back, whatever became of the lib that had it.

use crate::platform::terminal_reset::reset_sequence;
use rustix::process::getpgrp;
use rustix::stdio::stdout;
use rustix::termios::{OptionalActions, QueueSelector, Termios, tcflush, tcgetattr, tcgetpgrp, tcsetattr};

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
            // These fail only when the terminal is gone.
            let _ = rustix::io::write(stdout(), &reset_sequence());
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

/// A terminal on Unix outlasts the programs in it, so an error stays in view by itself.
pub fn keep_error_in_view() {}
