//! Lists and unpacks an archive, within the limits and under safe names.

use super::format::Format;
use super::seven_z::{self, SevenZ};
use super::zip::Zip;
use crate::platform::plain_name;
use crate::plugin::companions::ending_of;
use crate::read_limit::open_ordinary;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;

const ENDINGS: [&str; 2] = ["zip", "7z"];
const MAX_FILES: usize = 65_536;
/// Any archive may unpack to this much, since a cartridge is often mostly padding.
const ALWAYS_ALLOWED_BYTES: u64 = 256 << 20;
/// Beyond that it may grow only by this factor, so that a tiny file cannot take minutes and fill the disk.
const MAX_RATIO: u64 = 500;
const MAX_BYTES: u64 = 4 << 30;

pub struct Archive {
    format: Box<dyn Format>,
    /// Each file's index is under its name, which is relative, has `/` between its parts, and never climbs.
    files: BTreeMap<String, usize>,
    max_bytes: u64,
}

pub fn is_archive(path: &Path) -> bool {
    ENDINGS.contains(&&*ending_of(path)) && path.is_file()
}

/// Returns the archive and the name in it, if `path` leads into one.
pub fn split(path: &Path) -> Option<(&Path, String)> {
    let archive = path.ancestors().skip(1).find(|above| is_archive(above))?;
    Some((archive, safe_name(path.strip_prefix(archive).ok()?.to_str()?)))
}

impl Archive {
    /// The format is told by the first bytes, since archives are often renamed.
    pub fn open(path: &Path) -> Result<Self> {
        let (mut file, mut start) = (open_ordinary(path)?, Vec::new());
        (&file).take(seven_z::MAGIC.len() as u64).read_to_end(&mut start)?;
        file.rewind()?;
        let max_bytes =
            file.metadata()?.len().saturating_mul(MAX_RATIO).clamp(ALWAYS_ALLOWED_BYTES, MAX_BYTES);
        let format: Box<dyn Format> = match start.as_slice() {
            [] => bail!("it is empty"),
            [b'R', b'a', b'r', b'!', ..] => bail!("it is a RAR archive; unpack it first"),
            seven_z::MAGIC => Box::new(SevenZ::open(file)?),
            _ => Box::new(Zip::open(file)?),
        };
        let entries = format.entries()?;
        ensure!(entries.len() <= MAX_FILES, "it is over the limit of {MAX_FILES} files");
        let files = entries.iter().map(|entry| (safe_name(&entry.name), entry.index));
        Ok(Self { files: files.filter(|(name, _)| !is_hidden(name)).collect(), format, max_bytes })
    }

    /// Returns the names of its files in order, but for hidden ones.
    pub fn names(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }

    /// Writes these files below `folder`, which must be empty. Nothing else is made there, such as a link.
    pub(super) fn unpack(&mut self, names: &[String], folder: &Path) -> Result<()> {
        let wanted: BTreeMap<_, _> =
            names.iter().filter_map(|name| Some((*self.files.get(name)?, name))).collect();
        let indices = wanted.keys().copied().collect();
        let (cost, limit) = (self.format.cost(&indices)?, self.max_bytes);
        ensure!(
            cost <= limit,
            "it unpacks to {} MiB, which is over the limit of {} MiB for an archive of its size",
            cost.div_ceil(1 << 20),
            limit >> 20
        );
        self.format
            .unpack(&indices, &mut |index, size, bytes| write(&folder.join(wanted[&index]), size, bytes))
    }
}

/// The limits go by the stated size, so a file is refused as soon as it proves longer.
fn write(path: &Path, size: u64, bytes: &mut dyn Read) -> Result<()> {
    const DAMAGED: &str = "it is damaged";
    let unwritable = || format!("cannot write {}", path.display());
    path.parent().map(std::fs::create_dir_all).transpose().with_context(unwritable)?;
    let (mut file, mut part, mut left) =
        (File::create_new(path).with_context(unwritable)?, vec![0; 64 << 10], size);
    while let count @ 1.. = bytes.read(&mut part).ok().context(DAMAGED)? {
        left = left.checked_sub(count as u64).context(DAMAGED)?;
        file.write_all(&part[..count]).with_context(unwritable)?;
    }
    ensure!(left == 0, DAMAGED);
    Ok(())
}

/// Drops each part that could lead out of a folder. Archives from Windows may have `\` between the parts.
fn safe_name(name: &str) -> String {
    let is_plain = |part: &&str| !["", ".", ".."].contains(part);
    name.split(['/', '\\']).filter(is_plain).map(plain_name).collect::<Vec<_>>().join("/")
}

/// macOS adds a twin of each file, with the same ending, in a folder of its own or with a dot in front.
fn is_hidden(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or_default();
    file.is_empty()
        || file.starts_with('.')
        || name.split('/').any(|part| ["__MACOSX", ".AppleDouble"].contains(&part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        for name in ["a/b.gb", "/a/b.gb", "../../a/b.gb", "a/../b.gb", r"..\a\b.gb", "./a//b.gb"] {
            assert_eq!(safe_name(name), "a/b.gb", "{name}");
        }
    }
}
