//! This module finds the installed cores, and picks the one that plays a file.

use crate::core_info::CoreInfo;
use crate::folders::Folders;
use arcade_api::Result;
use std::env::consts::DLL_EXTENSION;
use std::io::Write;
use std::path::{Component, Path, PathBuf, Prefix, is_separator};

const SUFFIX: &str = "_libretro";
/// A replay or a host may name a core as any system does.
const EXTENSIONS: [&str; 3] = [".so", ".dll", ".dylib"];
const ARCHIVES: [&str; 4] = ["zip", "7z", "rar", "gz"];

/// Returns `gambatte` for `gambatte_libretro.so`, and for a path to that core on any other system.
pub fn name_of(core: &Path) -> String {
    let file = core.file_name().unwrap_or_default().to_string_lossy();
    let file = file.rsplit('\\').next().unwrap_or_default();
    let stem = EXTENSIONS.iter().find_map(|extension| without_end(file, extension));
    stem.map_or(file, |stem| without_end(stem, SUFFIX).unwrap_or(stem)).to_owned()
}

fn without_end<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(name.len().checked_sub(end.len())?)?;
    rest.eq_ignore_ascii_case(end).then_some(start)
}

fn is_library(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(DLL_EXTENSION))
}

/// Lists the cores folder by folder, and leaves out a name that has come before.
pub fn installed(folders: &Folders) -> Vec<PathBuf> {
    let mut names = std::collections::HashSet::new();
    let cores = folders.cores().into_iter().flat_map(|folder| {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let mut cores: Vec<_> = files.filter(|file| is_library(file)).collect();
        cores.sort();
        cores
    });
    cores.filter(|core| core.is_file() && names.insert(name_of(core))).collect()
}

/// Picks the core that is most particular to such files, from the first folder that has one.
pub fn for_file(file: &Path, folders: &Folders) -> Result<PathBuf> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (cores, mut needing_hardware) = (installed(folders), None);
    for neighbours in cores.chunk_by(|one, other| one.parent() == other.parent()) {
        let described = neighbours.iter().map(|core| (core, CoreInfo::of(core)));
        let able = described.filter(|(_, core_info)| core_info.extensions.contains(&extension));
        match able.min_by_key(|(_, core_info)| (core_info.needs_hardware, core_info.extensions.len())) {
            // This core is a fallback, since it may yet be able to draw in software.
            Some((core, core_info)) if core_info.needs_hardware => {
                needing_hardware = needing_hardware.or(Some(core))
            }
            Some((core, _)) => return Ok(core.clone()),
            None => {}
        }
    }
    let advice = format!("put one in {}, or name one with --option core=PATH", folders.own_cores().display());
    needing_hardware.cloned().ok_or_else(|| match &*extension {
        "" => {
            "there is no core for a file whose name has no extension; name one with --option core=PATH".into()
        }
        _ if ARCHIVES.contains(&&*extension) => {
            format!("there is no core for .{extension} files; unpack it first").into()
        }
        _ => format!("there is no core for .{extension} files; install one, {advice}").into(),
    })
}

/// Finds the core that `--option core=` names, by its path or by its name.
pub fn named(name: &str, is_foreign: bool, folders: &Folders) -> Result<PathBuf> {
    let (path, cores) = (Path::new(name), installed(folders));
    let is_path = name.contains(is_separator) || (is_library(path) && path.exists());
    if is_path && !is_foreign {
        let core =
            dunce::canonicalize(path).map_err(|error| format!("cannot open the core {name}: {error}"))?;
        if !cores.iter().any(|known| dunce::canonicalize(known).is_ok_and(|known| known == core)) {
            // If this fails, a replay says what to do.
            let _ = remember(&core, folders);
        }
        return Ok(core);
    }
    let found = (is_path && is_local(path)).then(|| dunce::canonicalize(path).ok()).flatten();
    let known = found.filter(|core| is_remembered(core, folders));
    let same_name = || cores.iter().find(|core| name_of(core).eq_ignore_ascii_case(&name_of(path))).cloned();
    known.or_else(same_name).ok_or_else(|| {
        let names: Vec<_> = cores.iter().map(|core| name_of(core)).collect();
        match (is_path, names.is_empty()) {
            (true, _) => format!(
                "a replay may load only a core that is installed or that you have played with, and {name} is neither"
            ),
            (_, true) => format!("there is no core \"{name}\", nor any other; give its path"),
            (_, false) => format!("there is no core \"{name}\", only {}", names.join(", ")),
        }
        .into()
    })
}

/// Returns whether a path from a stranger may be looked at. Windows logs in to any server that a path names.
fn is_local(path: &Path) -> bool {
    match path.components().next() {
        Some(Component::Prefix(start)) => matches!(start.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)),
        // A path such as `\??\UNC\server` has a root and no prefix.
        _ => path.has_root() == path.is_absolute(),
    }
}

/// Quotes the path, so that it is one line whatever is in it.
fn line_for(core: &Path) -> String {
    format!("{core:?}")
}

fn is_remembered(core: &Path, folders: &Folders) -> bool {
    std::fs::read_to_string(folders.named_cores())
        .is_ok_and(|list| list.lines().any(|line| line == line_for(core)))
}

fn remember(core: &Path, folders: &Folders) -> std::io::Result<()> {
    if is_remembered(core, folders) {
        return Ok(());
    }
    let list = folders.named_cores();
    list.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(list)?
        .write_all((line_for(core) + "\n").as_bytes())
}
