//! Loads a game's library, and points its calls for the time at the stand-ins.
//!
//! The C library is loaded first, so nothing that the adapter exports could take its place. The addresses in the
//! game's own table of imports are overwritten instead.

use super::clock::{CLOCK, in_game};
use super::stand_ins::{self, stand_in};
use super::system::path_from_bytes;
use crate::binary::Binary;
use arcade_api::Result;
use libc::{c_int, c_void, dl_phdr_info};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};
use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// While a game loads, this holds the libraries that need no more redirecting.
static SEEN: Mutex<Option<Vec<Mapped>>> = Mutex::new(None);

#[derive(Clone, PartialEq)]
struct Mapped {
    base: usize,
    path: PathBuf,
}

/// It is never unloaded, since threads that it has left behind would then crash.
pub struct LoadedLibrary {
    pub entry: unsafe extern "C" fn() -> *mut c_void,
    base: usize,
}

impl LoadedLibrary {
    /// `entry` is the place of `getGame` in the file. The clock and all chance start from `seed`.
    pub fn open(path: &Path, entry: u64, seed: u64) -> Result<Self> {
        CLOCK.start(seed);
        stand_ins::seed(seed);
        share_hook();
        *seen() = Some(mapped());
        // SAFETY: none can be promised, as loading runs the game's code. That is what workers are for. Binding is
        // lazy, since some games name functions of their own core that they never call. It is deep, or a
        // game that calls its own `getGame` would get the adapter's.
        let library = in_game(|| unsafe { Library::open(Some(path), RTLD_LAZY | libc::RTLD_DEEPBIND) });
        redirect_new_libraries();
        *seen() = None;
        let library = library.map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            format!("it cannot be loaded: {cause}")
        })?;
        // SAFETY: the library has been recognised, so the symbol has this type.
        let function = *unsafe { library.get::<unsafe extern "C" fn() -> *mut c_void>("getGame") }?;
        library.into_raw();
        Ok(Self { entry: function, base: (function as usize).wrapping_sub(entry as usize) })
    }

    /// Returns where a place in the file is in memory.
    pub fn address_of(&self, place: u64) -> usize {
        self.base.wrapping_add(place as usize)
    }
}

/// A library calls this profiler's hook before the constructors of its globals, which may read the clock.
#[unsafe(no_mangle)]
extern "C" fn __gmon_start__() {
    redirect_new_libraries();
}

/// The core loads plugins so that no other library sees their symbols, and the game must see the hook.
fn share_hook() {
    let mut own = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills in the struct if it succeeds, and `dlopen` loads nothing with this flag.
    unsafe {
        if libc::dladdr(share_hook as *const c_void, own.as_mut_ptr()) != 0 {
            libc::dlopen(own.assume_init().dli_fname, RTLD_LAZY | RTLD_GLOBAL | libc::RTLD_NOLOAD);
        }
    }
}

fn seen() -> std::sync::MutexGuard<'static, Option<Vec<Mapped>>> {
    SEEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn redirect_new_libraries() {
    let Some(seen) = &mut *seen() else { return };
    for library in mapped() {
        if !seen.contains(&library) {
            redirect(&library);
            seen.push(library);
        }
    }
}

/// A library that cannot be read or written to keeps the real clock, and still plays.
fn redirect(library: &Mapped) {
    let bytes = std::fs::read(&library.path).unwrap_or_default();
    let Some(binary) = Binary::parse(&bytes) else { return };
    for (place, function) in binary.bindings().filter_map(|(place, name)| Some((place, stand_in(name)?))) {
        let slot = library.base.wrapping_add(place as usize);
        // SAFETY: the loader has just written a function's address there, and may have made the page read-only.
        unsafe {
            let page = slot & !(libc::sysconf(libc::_SC_PAGESIZE) as usize - 1);
            if libc::mprotect(page as *mut c_void, 1, libc::PROT_READ | libc::PROT_WRITE) == 0 {
                (slot as *mut *const ()).write_unaligned(function);
            }
        }
    }
}

fn mapped() -> Vec<Mapped> {
    unsafe extern "C" fn note(library: *mut dl_phdr_info, _size: usize, all: *mut c_void) -> c_int {
        // SAFETY: the loader describes a library, and `all` is the list below.
        let (library, all) = unsafe { (&*library, &mut *all.cast::<Vec<Mapped>>()) };
        // SAFETY: the name is a C string, which is empty for the program.
        let path = path_from_bytes(unsafe { CStr::from_ptr(library.dlpi_name) }.to_bytes());
        all.push(Mapped { base: library.dlpi_addr as usize, path });
        0
    }
    let mut all = Vec::new();
    // SAFETY: the list outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(note), (&raw mut all).cast()) };
    all
}
