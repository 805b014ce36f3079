//! The user, the shell and the screens that the arcade was started with.

use super::kernel;
use crate::platform::screens::Screens;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// This tells a user whose arcade has no plugins how to get those that belong to it.
pub const GET_THE_PLUGINS: &str = "run `make`";
pub const GET_THE_INTERPRETER: &str = "to build it, run `make lua` in the arcade's source";

pub fn detect_screens() -> Screens {
    Screens::with_display(kernel::has_display())
}

/// Keeps the Ctrl+C that ends the arcade from ending the program too.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

pub fn user_name() -> Option<String> {
    std::env::var("USER").ok()
}

/// Returns `word` fit to paste into a shell.
pub fn quoted(word: &str) -> String {
    match word.chars().all(|letter| letter.is_alphanumeric() || "-_.:/".contains(letter)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_survives_the_shell() {
        for word in ["/plain/é.so", "[::1]:9", "it's $HOME", "`a` \"b\" \\"] {
            let line = format!("printf %s {}", super::quoted(word));
            let printed = std::process::Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
            assert_eq!(printed, word.as_bytes());
        }
    }
}
