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

/// Returns one form for the spellings of `path` that a real path may still have. A file that is made again may get
/// its name in another case.
pub fn comparable(path: &Path) -> PathBuf {
    // Windows folds one letter to one letter, so it tells `ß` from `SS`.
    let fold = |letter: char| match letter.to_uppercase() {
        mut upper if upper.len() == 1 && upper.clone().all(|it| it.to_lowercase().eq([letter])) => {
            upper.next().unwrap_or(letter)
        }
        _ => letter,
    };
    path.to_str().map_or(path.to_owned(), |text| String::from_iter(text.chars().map(fold)).into())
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
    fn only_what_windows_takes_for_one_name_compares_equal() {
        let are_alike = |one: &str, other: &str| comparable(one.as_ref()) == comparable(other.as_ref());
        assert!(are_alike(r"c:\été.dll", r"C:\ÉTÉ.DLL") && !are_alike("ß", "ss") && !are_alike("ſ", "s"));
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
