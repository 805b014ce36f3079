//! Messages on the standard error. They wait while a graphics lib draws on the same terminal.

use crate::text::printable;
use std::collections::VecDeque;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

/// Of the lines that wait, only so many of the latest are kept.
const MAX_WAITING_LINES: usize = 1000;
/// A line break counts only before this, so that no text can pass for a message of its own.
const INDENT: &str = "\n  ";

/// This is `None` while lines are written at once.
static WAITING: Mutex<Option<VecDeque<String>>> = Mutex::new(None);

pub fn complain(message: &str) {
    write_line(format!("arcade: {}", Vec::from_iter(message.split(INDENT).map(printable)).join(INDENT)));
}

/// Passes on a line that a plugin has printed.
pub fn quote(plugin: &str, line: &str) {
    write_line(printable(&format!("[{plugin}] {line}")));
}

/// Has lines wait, or lets them go.
pub fn set_terminal_in_use(is_in_use: bool) {
    let mut waiting = WAITING.lock().unwrap_or_else(PoisonError::into_inner);
    if !is_in_use {
        waiting.take().into_iter().flatten().for_each(|line| write_now(&line));
    } else if waiting.is_none() && std::io::stderr().is_terminal() {
        *waiting = Some(VecDeque::new());
    }
}

fn write_line(line: String) {
    match &mut *WAITING.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(waiting) => {
            waiting.drain(..waiting.len().saturating_sub(MAX_WAITING_LINES - 1));
            waiting.push_back(line);
        }
        None => write_now(&line),
    }
}

fn write_now(line: &str) {
    // `eprintln!` would panic when the terminal is gone.
    let _ = writeln!(std::io::stderr(), "{line}");
}
