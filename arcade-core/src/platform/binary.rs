//! Tells from its first bytes which system and processor a program or library was built for.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::io::Read;
use std::path::Path;

/// A shared library's name ends in one of these, on one system or another.
pub const LIBRARY_ENDINGS: [&str; 3] = ["so", "dll", "dylib"];
/// Linkers put the header of a Windows file well within this many bytes.
const START_BYTES: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Elf,
    Pe,
    MachO,
}

/// Each format has Rust's name for its system, and the user's.
const SYSTEMS: [(Format, &str, &str); 3] =
    [(Format::Elf, "linux", "Linux"), (Format::Pe, "windows", "Windows"), (Format::MachO, "macos", "macOS")];
/// Each processor has Rust's name, the user's, and its number in each format.
const PROCESSORS: [(&str, &str, [u32; 3]); 4] = [
    ("x86_64", "x86-64", [62, 0x8664, 0x0100_0007]),
    ("x86", "32-bit x86", [3, 0x014c, 7]),
    ("aarch64", "64-bit Arm", [183, 0xaa64, 0x0100_000c]),
    ("arm", "32-bit Arm", [40, 0x01c4, 12]),
];

/// Returns whether the file starts as a program or a library does, on any system.
pub fn is_binary(path: &Path) -> bool {
    header(&start_of(path)).is_some()
}

pub fn is_webassembly(path: &Path) -> bool {
    start_of(path).starts_with(b"\0asm")
}

/// Returns a sentence about the file if it was built for another system or processor.
pub fn why_foreign(path: &Path) -> Option<String> {
    compare(&start_of(path), OS, ARCH)
}

fn compare(start: &[u8], own_system: &str, own_processor: &str) -> Option<String> {
    let (format, machine) = header(start)?;
    let (_, system, system_name) = SYSTEMS[format as usize];
    let ours = PROCESSORS.iter().find(|(name, ..)| *name == own_processor);
    let theirs =
        machine.map(|machine| PROCESSORS.iter().find(|(.., codes)| codes[format as usize] == machine));
    if system == own_system && theirs.is_none_or(|theirs| theirs == ours) {
        return None;
    }
    let on =
        theirs.map_or(String::new(), |known| format!(" on {}", known.map_or("another processor", |it| it.1)));
    let own_name = SYSTEMS.iter().find(|(_, name, _)| *name == own_system).map_or(own_system, |it| it.2);
    Some(format!(
        "it was built for {system_name}{on}, and this arcade needs a .{DLL_EXTENSION} for {own_name} on {}",
        ours.map_or(own_processor, |it| it.1)
    ))
}

/// Returns the format, and the processor's number unless the file holds code for several.
fn header(start: &[u8]) -> Option<(Format, Option<u32>)> {
    let half = |at: usize| Some(u32::from(u16::from_le_bytes(*start.get(at..)?.first_chunk()?)));
    let word = |at: usize| Some(u32::from_le_bytes(*start.get(at..)?.first_chunk()?));
    match start {
        [0x7f, b'E', b'L', b'F', ..] => Some((Format::Elf, half(18))),
        [b'M', b'Z', ..] => {
            let at = word(0x3c)? as usize;
            start.get(at..)?.starts_with(b"PE\0\0").then(|| (Format::Pe, half(at + 4)))
        }
        [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] => Some((Format::MachO, word(4))),
        // A Java class starts alike, but has a larger number where this has its count of processors.
        [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 1..16, ..] => Some((Format::MachO, None)),
        _ => None,
    }
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // Opening a pipe would block. A file that cannot be read is reported by whatever loads it.
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    fn elf(machine: u16) -> Vec<u8> {
        [&b"\x7fELF"[..], &[0; 14], &machine.to_le_bytes()].concat()
    }

    fn pe(machine: u16) -> Vec<u8> {
        [&b"MZ"[..], &[0; 58], &64_u32.to_le_bytes(), b"PE\0\0", &machine.to_le_bytes()].concat()
    }

    #[test]
    fn a_file_is_foreign_if_its_system_or_its_processor_is_another() {
        let (thin, fat) = (b"\xcf\xfa\xed\xfe\x0c\0\0\x01".to_vec(), b"\xca\xfe\xba\xbe\0\0\0\x02".to_vec());
        for (start, system, processor, built_for) in [
            (elf(62), "linux", "x86_64", None),
            (elf(183), "linux", "x86_64", Some("Linux on 64-bit Arm")),
            (elf(243), "linux", "x86_64", Some("Linux on another processor")),
            (elf(243), "linux", "riscv64", None),
            (elf(62), "windows", "x86_64", Some("Linux on x86-64")),
            (pe(0x8664), "windows", "x86_64", None),
            (pe(0x014c), "windows", "x86_64", Some("Windows on 32-bit x86")),
            (pe(0x8664), "linux", "x86_64", Some("Windows on x86-64")),
            (thin.clone(), "macos", "aarch64", None),
            (thin, "macos", "x86_64", Some("macOS on 64-bit Arm")),
            (fat.clone(), "macos", "x86_64", None),
            (fat, "linux", "aarch64", Some("macOS")),
        ] {
            let reason = compare(&start, system, processor);
            let named =
                reason.as_deref().map(|it| it["it was built for ".len()..].split(',').next().unwrap());
            assert_eq!(named, built_for, "{system} on {processor}");
        }
    }

    #[test]
    fn no_part_of_a_header_is_taken_for_another_system() {
        let whole = pe(0x8664);
        assert!((0..whole.len()).all(|end| compare(&whole[..end], "windows", "x86_64").is_none()));
        assert!(
            header(b"MZ is how this letter starts, and it goes on for more than sixty-four bytes.").is_none()
        );
    }
}
