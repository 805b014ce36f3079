//! Turning on the kitty keyboard protocol: plain codes and releases. Other terminals ignore it.
//!
//! Before 0.27, kitty itself then spells F3 as a report of the cursor, which crossterm swallows. So
//! kitty is asked for its version first, and an old one keeps its usual keys.

pub const VERSION_ANSWER: &str = "\x1bP>|";
const FIRST_WITH_F3: (u32, u32) = (0, 27);

/// Either way it makes one entry on the terminal's stack of modes.
pub fn opening() -> &'static str {
    match std::env::var("TERM").is_ok_and(|name| name.contains("kitty")) {
        true => "\x1b[>0u\x1b[>q",
        false => "\x1b[>3u",
    }
}

/// What to write, if the terminal's version is among what was `heard`.
pub fn reply(heard: &str) -> Option<&'static str> {
    let (_, name) = heard.split_once(VERSION_ANSWER)?;
    let version = || {
        let mut numbers = name.strip_prefix("kitty(")?.split(['.', ')']).map(str::parse::<u32>);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    version().is_none_or(|version| version >= FIRST_WITH_F3).then_some("\x1b[=3u")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_old_kitty_keeps_its_usual_keys() {
        let names = ["kitty(0.9.1)", "kitty(0.26.5)", "kitty(0.27.0)", "kitty(1.0)", "ghostty 1.1"];
        let is_turned_on = |name| reply(&format!("x{VERSION_ANSWER}{name}\x1b\\")).is_some();
        assert_eq!(names.map(is_turned_on), [false, false, true, true, true]);
        assert_eq!(reply("\x1b]4;1;rgb:0/0/0"), None);
    }
}
