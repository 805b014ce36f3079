//! The names of save files, which may come from another system.
//!
//! The files in [`Setup::saves`](crate::Setup::saves) keep their names on every system. Where one forbids a byte
//! of a name, the character U+F000 plus that byte stands for it on the disk, as it does under Cygwin and WSL.

use crate::platform::{FOLLOWS_WINDOWS_NAMING, NAMES_ARE_UNICODE, path_from_bytes};
use std::ffi::{OsStr, OsString};

const FIRST_STAND_IN: u32 = 0xf000;
const FORBIDDEN_ON_WINDOWS: &str = r#""*/:<>?\|"#;
const DEVICES: [&str; 6] = ["con", "conin$", "conout$", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Returns what a file or a folder that is stored as `name` is called on this system's disk.
pub fn name_on_disk(name: &[u8]) -> OsString {
    match path_from_bytes(name) {
        Some(path) if !NAMES_ARE_UNICODE => path.into(),
        _ => escape(name, FOLLOWS_WINDOWS_NAMING).into(),
    }
}

/// Undoes [`name_on_disk`].
pub fn stored_name(name: &OsStr) -> Vec<u8> {
    // A character of that range which stands for nothing is a part of the name.
    let unescaped = name.to_str().map(unescape).filter(|stored| !stored.contains(&b'/'));
    unescaped.filter(|stored| name_on_disk(stored) == name).unwrap_or_else(|| name.as_encoded_bytes().into())
}

fn escape(name: &[u8], for_windows: bool) -> String {
    let stand_in =
        |byte: u8| char::from_u32(FIRST_STAND_IN + u32::from(byte)).expect("it is for private use");
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        let is_forbidden = |letter| for_windows && (letter < ' ' || FORBIDDEN_ON_WINDOWS.contains(letter));
        text.extend(chunk.valid().chars().map(|it| if is_forbidden(it) { stand_in(it as u8) } else { it }));
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    if for_windows && is_device(&text) {
        text.replace_range(..1, &stand_in(name[0]).to_string());
    }
    // Windows would drop these from the end.
    if for_windows && let Some(last @ (b'.' | b' ')) = name.last() {
        text.pop();
        text.push(stand_in(*last));
    }
    text
}

fn unescape(text: &str) -> Vec<u8> {
    let mut name = Vec::new();
    for letter in text.chars() {
        match u8::try_from(u32::from(letter).wrapping_sub(FIRST_STAND_IN)) {
            Ok(byte) => name.push(byte),
            Err(_) => name.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    name
}

/// Windows takes such a name for a device in any folder, and with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_lowercase();
    let numbered = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    DEVICES.contains(&&*stem) || numbered.is_some_and(|device| NUMBERED_DEVICES.contains(&device))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_windows_forbids_gets_a_stand_in_that_leads_back() {
        for (name, on_disk) in [
            (&b"Mr. Do (v1.1).sav"[..], "Mr. Do (v1.1).sav"),
            (b"Why? A: B", "Why\u{f03f} A\u{f03a} B"),
            (b"..\\up", "..\u{f05c}up"),
            (b"Bros..", "Bros.\u{f02e}"),
            (b"end ", "end\u{f020}"),
            (b"Con .txt", "\u{f043}on .txt"),
            ("com².".as_bytes(), "\u{f063}om²\u{f02e}"),
            (b"console.com1", "console.com1"),
            (b"caf\xe9\n", "caf\u{f0e9}\u{f00a}"),
        ] {
            assert_eq!((escape(name, true), unescape(on_disk)), (on_disk.into(), name.into()));
            assert_eq!(stored_name(&name_on_disk(name)), name);
        }
        assert_eq!(escape(b"a:\xe9.", false), "a:\u{f0e9}.");
    }

    #[test]
    fn a_name_that_a_game_has_written_comes_back_as_it_was() {
        for name in ["\u{f041}", "a\u{f02f}b", "\u{f02e}\u{f02e}", "a\u{f03a}"].map(OsStr::new) {
            let stored = stored_name(name);
            assert!(name_on_disk(&stored) == name && stored != b".." && !stored.contains(&b'/'), "{name:?}");
        }
    }
}
