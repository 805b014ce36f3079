//! What the names of files may be.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf, Prefix};
use windows_sys::Win32::Storage::FileSystem::GetLogicalDrives;

const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Undoes `as_encoded_bytes`. Bytes from Unix that are not UTF-8 give a name that is only like theirs.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// Returns a name like `name` that a file can have, and that stands for no device, drive or hidden stream.
pub fn plain_name(name: &str) -> Cow<'_, str> {
    let mut plain = name.replace(|letter: char| letter < ' ' || r#"<>:"/\|?*"#.contains(letter), "_");
    // Windows would drop these, and so take `.. ` for the folder above.
    if plain.ends_with(['.', ' ']) {
        plain.push('_');
    }
    let stem = plain.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    if DEVICES.contains(&&*stem) || port.is_some_and(|number| number.parse().is_ok_and(char::is_numeric)) {
        plain.insert(0, '_');
    }
    plain.into()
}

/// Returns whether merely looking at `path` might call another machine, which is then sent the user's credentials.
pub fn is_remote(path: &Path) -> bool {
    match path.components().next() {
        Some(Component::Prefix(start)) => !matches!(start.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)),
        // This is the kernel's own way to start any path.
        _ => path.starts_with(r"\??"),
    }
}

/// Returns the roots that no path from `root` leads to: the other drives.
pub fn other_roots(root: &Path) -> Vec<PathBuf> {
    // SAFETY: the call takes nothing.
    let drives = unsafe { GetLogicalDrives() };
    let letters = ('A'..='Z').enumerate().filter(|(bit, _)| drives >> bit & 1 == 1);
    letters.map(|(_, letter)| PathBuf::from(format!(r"{letter}:\"))).filter(|drive| drive != root).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_plain_name_is_a_device_a_drive_or_a_stream() {
        let names =
            ["Pokémon (U).gb", "C:a.gb", "a.gb:hidden", "nul.gb", "Com1", "combat.gb", ".. ", "what?"];
        let plain =
            ["Pokémon (U).gb", "C_a.gb", "a.gb_hidden", "_nul.gb", "_Com1", "combat.gb", ".. _", "what_"];
        assert_eq!(names.map(plain_name), plain);
    }

    #[test]
    fn every_way_to_name_a_share_is_remote() {
        for path in
            [r"\\host\share\a", "//host/share/a", r"\\?\UNC\host\a", r"\\.\UNC\host\a", r"\??\UNC\host\a"]
        {
            assert!(is_remote(path.as_ref()), "{path}");
        }
        assert!(![r"C:\a", r"\\?\C:\a", "a", "/home/a"].iter().any(|path| is_remote(path.as_ref())));
    }
}
