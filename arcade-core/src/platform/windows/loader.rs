//! Has the system load a DLL.

use super::names::plain_name;
use crate::platform::binary::why_foreign;
use libloading::os::windows::{LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR, Library};
use object::read::ReadCache;
use object::read::pe::{ImageNtHeaders, PeFile64};
use object::{LittleEndian, pe};
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_DLL_INIT_FAILED, ERROR_MOD_NOT_FOUND, ERROR_NOACCESS,
};
use windows_sys::Win32::System::LibraryLoader::AddDllDirectory;

/// Nothing can write to or remove a DLL that is loaded.
pub const LOCKS_LOADED_LIBRARIES: bool = true;
/// What a plugin links is looked for beside it, beside the program and in the system's folder. The current folder
/// and PATH are left out, since a download may have put anything there.
const SEARCH: u32 = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
const FOLDER_VARIABLE: &str = "ARCADE_LIBRARY_FOLDER";
/// A file may claim to link any number of libraries.
const MAX_LIBRARIES: usize = 512;

/// Fails with the loader's reason.
///
/// # Safety
/// Loading runs the library's code.
pub unsafe fn load_library(path: &Path) -> Result<libloading::Library, String> {
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        // SAFETY: the path ends in a zero, and is copied.
        unsafe { AddDllDirectory(Vec::from_iter(folder.encode_wide().chain([0])).as_ptr()) };
    }
    // SAFETY: the caller answers for that.
    let loaded = unsafe { Library::load_with_flags(&path, SEARCH) };
    // Windows' own words name no file, and may hold a bare `%1`.
    loaded.map(Into::into).map_err(|_| match (io::Error::last_os_error(), why_a_link_fails(&path)) {
        (_, Some(reason)) => reason,
        (error, None) => match error.raw_os_error().unwrap_or_default() as u32 {
            ERROR_MOD_NOT_FOUND => "a DLL that it needs is missing".to_owned(),
            ERROR_BAD_EXE_FORMAT => "it is damaged or cut short".to_owned(),
            ERROR_NOACCESS => "it crashed while it started".to_owned(),
            ERROR_DLL_INIT_FAILED => "it failed while it started".to_owned(),
            _ => error.to_string(),
        },
    })
}

/// Lets a worker that loads a copy of a plugin find the DLLs that lie beside the original.
pub fn look_for_libraries_in(folder: &Path, worker: &mut Command) {
    worker.env(FOLDER_VARIABLE, folder);
}

/// Returns whether the file is a whole DLL.
pub fn is_shared_library(path: &Path) -> bool {
    let length = path.metadata().map_or(0, |about| about.len());
    let is_whole = |file: &Dll| {
        let flags = file.nt_headers().file_header().characteristics.get(LittleEndian);
        flags.contains(pe::IMAGE_FILE_DLL) && file.section_table().max_section_file_offset() <= length
    };
    read(path, |file| Some(is_whole(file))).unwrap_or(false)
}

/// Names the first DLL that `library` links and that is missing, or is for another processor.
fn why_a_link_fails(library: &Path) -> Option<String> {
    let names = read(library, |file| {
        let table = file.import_table().ok()??;
        let entries = table.descriptors().ok()?.take(MAX_LIBRARIES).map_while(Result::ok);
        let names = entries.filter_map(|entry| table.name(entry.name.get(LittleEndian)).ok());
        Some(Vec::from_iter(names.map(|name| String::from_utf8_lossy(name).into_owned())))
    })?;
    let program = std::env::current_exe().ok()?;
    // Windows makes up the libraries with these names from others.
    let is_a_file = |name: &&String| !["api-ms-", "ext-ms-"].iter().any(|start| name.starts_with(start));
    names.iter().filter(is_a_file).find_map(|name| {
        let variables = [(FOLDER_VARIABLE, ""), ("SystemRoot", "System32")].into_iter();
        let others =
            variables.filter_map(|(name, below)| Some(Path::new(&std::env::var_os(name)?).join(below)));
        let own = [library, &program].map(|file| file.with_file_name(""));
        match own
            .into_iter()
            .chain(others)
            .map(|folder| folder.join(&*plain_name(name)))
            .find(|it| it.is_file())
        {
            Some(found) => {
                Some(format!("it needs {name}, but {}", why_foreign(&found)?.replacen("it", "that", 1)))
            }
            None => Some(format!(
                "it needs {name}; copy that into {}, or link it in with -static",
                library.parent()?.display()
            )),
        }
    })
}

type Dll<'a> = PeFile64<'a, &'a ReadCache<File>>;

fn read<T>(path: &Path, look: impl FnOnce(&Dll) -> Option<T>) -> Option<T> {
    let file = ReadCache::new(path.is_file().then(|| File::open(path))?.ok()?);
    look(&Dll::parse(&file).ok()?)
}
