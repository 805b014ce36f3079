//! Opening a link in the user's browser.

use super::system::{detach, detect_screens};
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

/// Tries the programs in `$BROWSER`, or else the desktop's opener, and returns whether one has worked. It may
/// return only when the browser ends.
pub fn open_in_browser(url: &str) -> bool {
    let commands = match std::env::var_os("BROWSER").filter(|list| !list.is_empty()) {
        Some(list) => from_list(&list, url),
        // The opener would start a browser for terminals, which cannot show the page.
        None if detect_screens().lacks_display => Vec::new(),
        None => open::commands(url),
    };
    commands.into_iter().any(|mut command| {
        detach(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()));
        command.status().is_ok_and(|status| status.success())
    })
}

/// The list is separated as `PATH` is. An entry may have arguments, in which `%s` stands for the link.
fn from_list(list: &OsStr, url: &str) -> Vec<Command> {
    let command_for = |entry: &Path| {
        let text = entry.to_str()?;
        let words = if entry.is_file() { vec![text] } else { text.split_whitespace().collect() };
        let (program, arguments) = words.split_first()?;
        let mut command = Command::new(program);
        command.args(arguments.iter().map(|argument| argument.replace("%s", url)));
        command.args(arguments.iter().all(|argument| !argument.contains("%s")).then_some(url));
        Some(command)
    };
    std::env::split_paths(list).filter_map(|entry| command_for(&entry)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_is_one_argument_of_each_browser() {
        let list = std::env::join_paths(["plain", "", "kiosk --app=%s --new"]).unwrap();
        let words = |command: &Command| {
            let all = [command.get_program()].into_iter().chain(command.get_args());
            Vec::from_iter(all.map(|word| word.to_str().unwrap())).join("|")
        };
        let commands = Vec::from_iter(from_list(&list, "http://a/#b;c").iter().map(words));
        assert_eq!(commands, ["plain|http://a/#b;c", "kiosk|--app=http://a/#b;c|--new"]);
    }
}
