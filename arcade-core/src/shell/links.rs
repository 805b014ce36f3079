//! Gives the player a remote lib's link outside the arcade's own screens.

use crate::platform::open_in_browser;
use crate::stderr;
use std::io::{IsTerminal, Write};

/// Does nothing where a lib draws on the same terminal.
pub fn print(text: &str, is_terminal_in_use: bool) {
    if !(is_terminal_in_use && std::io::stdout().is_terminal()) {
        // Nobody may be reading, and the arcade works all the same.
        let _ = std::io::stdout().write_all(text.as_bytes());
    }
}

/// Prints the owner's link, and opens it unless a page is there already.
pub fn announce(link: String, has_viewer: bool) {
    print(&format!("The arcade is at this link, which is for you alone:\n  {link}\n"), false);
    if !has_viewer {
        browse(link);
    }
}

pub fn browse(link: String) {
    if ["http://", "https://"].iter().any(|scheme| link.starts_with(scheme)) {
        std::thread::spawn(move || {
            if !open_in_browser(&link) {
                stderr::complain("no browser could be started, so open the link yourself");
            }
        });
    }
}
