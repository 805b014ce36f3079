//! Works out which files the system's loader will open for a library.

use crate::platform::policy::Confinement;
use crate::platform::unix::names::path_from_bytes;
use elf::ElfStream;
use elf::abi::{DT_NEEDED, DT_RPATH, DT_RUNPATH, ET_DYN, SHT_DYNAMIC};
use elf::endian::AnyEndian;
use std::cell::LazyCell;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

/// These are readable as a whole. They hold public code, of which runtimes and emulators load more as they run.
const SYSTEM_FOLDERS: [&str; 6] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64"];
const LOADER_CACHE: &str = "/etc/ld.so.cache";
/// A file may claim to link any number of libraries.
const MAX_LIBRARIES: usize = 512;

type Elf = ElfStream<AnyEndian, File>;

pub fn is_shared_library(path: &Path) -> bool {
    open(path).is_some()
}

pub fn all_readable(confinement: &Confinement) -> Vec<OsString> {
    [files_to_load(&confinement.libraries), confinement.readable.clone()].concat()
}

/// Returns `libraries`, what they link, and the system's folders.
///
/// A library can name any path, so what it names counts only if that is a shared library too.
fn files_to_load(libraries: &[OsString]) -> Vec<OsString> {
    let mut found: Vec<PathBuf> = libraries.iter().map(PathBuf::from).collect();
    let mut folders =
        std::env::var_os("LD_LIBRARY_PATH").map_or(Vec::new(), |list| std::env::split_paths(&list).collect());
    let cached = LazyCell::new(cached_libraries);
    let mut next = 0;
    while let Some(library) = found.get(next).filter(|_| next < MAX_LIBRARIES) {
        let (names, own_folders) = dependencies(library).unwrap_or_default();
        // An RPATH holds for the libraries below it as well.
        folders.extend(own_folders);
        folders.truncate(MAX_LIBRARIES);
        for name in names.into_iter().filter(|name| !is_loaded_already(name)) {
            let in_cache = cached.iter().filter(|path| path.ends_with(&name)).cloned();
            // A name with a slash is a path, and is not searched for.
            let as_path = (name.components().count() > 1).then(|| name.clone());
            for path in folders.iter().map(|folder| folder.join(&name)).chain(in_cache).chain(as_path) {
                if !found.contains(&path) && !is_of_the_system(&path) && is_shared_library(&path) {
                    found.push(path);
                }
            }
        }
        next += 1;
    }
    found
        .into_iter()
        .map(OsString::from)
        .chain(SYSTEM_FOLDERS.map(OsString::from))
        .chain([LOADER_CACHE.into()])
        .collect()
}

/// Most plugins link nothing else, and then the loader's cache need not be searched.
fn is_loaded_already(name: &Path) -> bool {
    ["libc.so.", "libm.so.", "libgcc_s.so.", "ld-linux"]
        .iter()
        .any(|start| name.to_string_lossy().starts_with(start))
}

fn is_of_the_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// Returns the libraries in the further folders that `ld.so.conf` names. The cache holds paths as C strings.
fn cached_libraries() -> Vec<PathBuf> {
    let cache = std::fs::read(LOADER_CACHE).unwrap_or_default();
    let is_elsewhere = |text: &&[u8]| {
        text.starts_with(b"/") && !SYSTEM_FOLDERS.iter().any(|folder| text.starts_with(folder.as_bytes()))
    };
    cache.split(|byte| *byte == 0).filter(is_elsewhere).map(path_from_bytes).collect()
}

fn open(path: &Path) -> Option<Elf> {
    // Opening a pipe would block.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Elf::open_stream(file).ok().filter(|elf| elf.ehdr.e_type == ET_DYN)
}

/// Returns the names of the libraries that `library` links, and the folders in which it has them searched for.
fn dependencies(library: &Path) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut elf = open(library)?;
    let entries: Vec<_> = elf.dynamic().ok()??.iter().take(MAX_LIBRARIES).collect();
    let dynamic = elf.section_headers().iter().find(|section| section.sh_type == SHT_DYNAMIC)?;
    let strings = *elf.section_headers().get(dynamic.sh_link as usize)?;
    let strings = elf.section_data_as_strtab(&strings).ok()?;
    let texts = |tags: &'static [i64]| {
        let wanted = entries.iter().filter(|entry| tags.contains(&entry.d_tag));
        wanted.filter_map(|entry| strings.get_raw(entry.d_val() as usize).ok())
    };
    let origin = library.parent()?;
    let expand = |text: &[u8]| {
        let path = path_from_bytes(text);
        let below = ["$ORIGIN", "${ORIGIN}"].iter().find_map(|start| path.strip_prefix(start).ok());
        below.map(|below| origin.join(below)).unwrap_or(path)
    };
    let folders = texts(&[DT_RUNPATH, DT_RPATH]).flat_map(|list| list.split(|byte| *byte == b':'));
    Some((texts(&[DT_NEEDED]).map(expand).collect(), folders.take(MAX_LIBRARIES).map(expand).collect()))
}
