//! Sets the terminal's modes, writes to it, and says what it can show.

use crate::glyphs::Glyphs;
use arcade_api::Result;
use rustix::stdio::{stdin, stdout};
use rustix::termios::{
    OptionalActions, QueueSelector, Termios, isatty, tcflush, tcgetattr, tcgetpgrp, tcgetwinsize, tcsetattr,
};
use std::fs::File;
use std::io::{self, Write};

/// This turns mouse and focus reports on. Then it pushes all five flags of the kitty keyboard protocol, for
/// releases, places and text, which other terminals ignore.
pub const REPORTS_ON: &str = "\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[>31u";
pub const REPORTS_OFF: &str = "\x1b[<u\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l";
/// A frame is written in chunks of about this size, and can be broken off between them.
pub const CHUNK_SIZE: usize = 4096;

/// Fails unless there is a terminal that may be taken over.
pub fn check() -> Result<()> {
    if !isatty(stdout()) || !isatty(stdin()) {
        return Err("there is no terminal: input or output is redirected".into());
    }
    if tcgetpgrp(stdout()).is_ok_and(|owner| owner != rustix::process::getpgrp()) {
        return Err("the arcade runs in the background of its terminal; bring it back with `fg`".into());
    }
    Ok(())
}

/// Dropping it discards the input that is waiting, and restores the modes.
pub struct RawMode(Termios);

impl RawMode {
    pub fn enter() -> Result<Self> {
        let saved = tcgetattr(stdin())?;
        let mut raw = saved.clone();
        raw.make_raw();
        tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        Ok(Self(saved))
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // These fail only when the terminal is gone.
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        let _ = tcsetattr(stdin(), OptionalActions::Now, &self.0);
    }
}

/// This is not `io::stdout()`, whose line buffer would cut an update in pieces.
pub struct Output(File);

impl Output {
    pub fn open() -> io::Result<Self> {
        Ok(Self(stdout().try_clone_to_owned()?.into()))
    }

    /// `text` is UTF-8, and ends with a whole character.
    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.0.write_all(text)
    }
}

/// Returns the pixels of a cell that the window's size implies, which may include a border.
pub fn cell_size() -> Option<(usize, usize)> {
    let size = tcgetwinsize(stdout()).ok()?;
    Some((size.ws_xpixel.checked_div(size.ws_col)?.into(), size.ws_ypixel.checked_div(size.ws_row)?.into()))
}

/// Reads the first of the locale's variables that is set, as the C library does.
pub fn glyphs() -> Glyphs {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = values.find(|value| !value.is_empty()).unwrap_or_default();
    if locale.to_lowercase().replace('-', "").contains("utf8") { Glyphs::All } else { Glyphs::Ascii }
}

/// Returns whether this is a Windows console on the user's own screen.
pub fn is_local_console() -> bool {
    false
}
