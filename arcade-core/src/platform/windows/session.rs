//! The user, the shell and the screens that the arcade was started with.

use crate::platform::screens::{Screens, is_set};
use std::os::windows::process::CommandExt;
use std::process::Command;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// Explorer starts a program from inside a zip with none of the files beside it.
pub const GET_THE_PLUGINS: &str = "unpack the whole zip, which has the folder lib";
pub const GET_THE_INTERPRETER: &str = GET_THE_PLUGINS;

/// A window would open on a desktop that a user who has come by SSH cannot see.
pub fn detect_screens() -> Screens {
    Screens::with_display(!is_set("SSH_CONNECTION") || is_set("SDL_VIDEODRIVER"))
}

/// Keeps the Ctrl+C that ends the arcade from ending the program too.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

pub fn user_name() -> Option<String> {
    std::env::var("USERNAME").ok()
}

/// Returns `word` fit to paste into PowerShell and, where one form serves both, into the Command Prompt.
pub fn quoted(word: &str) -> String {
    if word.chars().all(|letter| letter.is_alphanumeric() || r"-_.:\/".contains(letter)) {
        word.to_owned()
    } else if word.contains(['$', '`', '"', '“', '”', '„']) {
        // PowerShell takes curly quotes for straight ones, and a doubled quote for one.
        let count = |letter| if "'‘’‚‛".contains(letter) { 2 } else { 1 };
        format!("'{}'", String::from_iter(word.chars().flat_map(|it| std::iter::repeat_n(it, count(it)))))
    } else {
        format!("\"{word}\"")
    }
}
