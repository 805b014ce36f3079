//! Holds all that differs between a Unix terminal and a Windows console.

// These call nothing of the system's, so their tests run everywhere.
#[cfg(any(windows, test))]
mod console_keys;
#[cfg(any(windows, test))]
mod console_mouse;

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    _ => {
        mod unix;
        use unix as system;
    }
}

pub use system::{
    CHUNK_SIZE, Input, InputGuard, Output, REPORTS_OFF, REPORTS_ON, RawMode, cell_size, check, glyphs,
    is_local_console, read_replies,
};
