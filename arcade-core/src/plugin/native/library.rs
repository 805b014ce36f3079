//! Opens a shared library and checks its table before anything in it is called.

use super::{layout, required};
use abi_stable::type_layout::TypeLayout;
use anyhow::{Result, anyhow, bail, ensure};
use arcade_api::abi::{self, ABI_MAJOR, ABI_MINOR, GameTable, Growable, Header, LibTable, Str};
use std::io::Read;
use std::path::Path;

pub enum Table {
    Game(GameTable),
    Lib(LibTable),
}

/// The system's loader refused the file, perhaps only for want of another library.
#[derive(Debug)]
pub struct Unloadable(String);

impl std::fmt::Display for Unloadable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "it cannot be loaded: {}", self.0)
    }
}

type Entry<T> = unsafe extern "C" fn() -> *const T;

pub fn load(path: &Path) -> Result<Table> {
    let library = open(path)?;
    // SAFETY: the contract gives these symbols these types; what they return is checked below.
    let (game, lib, layout) = unsafe {
        let layout = library.get::<Entry<TypeLayout>>(abi::LAYOUT_SYMBOL);
        (library.get::<Entry<Header>>("getGame"), library.get::<Entry<Header>>("getLib"), layout)
    };
    // SAFETY: an entry point takes nothing and returns a static table that starts with a header.
    let table = unsafe {
        match (game, lib) {
            (Ok(game), _) => Table::Game(read_table(game(), "getGame", abi::GAME_MAGIC)?),
            (_, Ok(lib)) => Table::Lib(read_table(lib(), "getLib", abi::LIB_MAGIC)?),
            _ => bail!(
                "it exports neither getGame nor getLib; a plugin needs one of these entry points, as extern \"C\""
            ),
        }
    };
    // SAFETY: the layout is static, and the symbol's name vouches for its own form.
    if let Some(theirs) = layout.ok().and_then(|layout| unsafe { layout().as_ref() }) {
        layout::compare(abi::layout(), theirs)?;
    }
    Ok(table)
}

fn open(path: &Path) -> Result<&'static libloading::Library> {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    read.map_err(|error| anyhow!(Unloadable(error.to_string())))?;
    ensure!(start == b"\x7fELF", "it is not a shared library");
    // SAFETY: none can be promised, as loading runs foreign code. That is what workers are for.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
        anyhow!(Unloadable(cause.trim_start_matches(&format!("{}: ", path.display())).to_owned()))
    })?;
    // Never unloaded: signal handlers and threads that it left behind would then crash.
    Ok(Box::leak(Box::new(library)))
}

/// # Safety
/// `table` must be null, or point to at least a header and to as many bytes as a true one says.
unsafe fn read_table<T: Growable>(table: *const Header, entry: &str, magic: u32) -> Result<T> {
    ensure!(!table.is_null(), "{entry} returned null in place of a table");
    // SAFETY: the first four bytes come first, since a foreign object may have no more than a pointer.
    let found = unsafe { table.cast::<u32>().read_unaligned() };
    ensure!(
        found == magic,
        "{entry} returns no table of this arcade (wrong magic number); libraries for Epitech's C++ arcades \
         use the same name for a C++ object, and must be ported"
    );
    // SAFETY: the caller's promise.
    let Header { major, minor, size, .. } = unsafe { table.read_unaligned() };
    ensure!(
        major == ABI_MAJOR,
        "it was built for ABI version {major}.{minor}, and this arcade has {ABI_MAJOR}.{ABI_MINOR}; rebuild it"
    );
    // SAFETY: the caller's promise.
    Ok(unsafe { T::read_prefix(table.cast(), size as usize) })
}

/// A copy of a plugin's extension table; all null if it has none of that name.
pub fn extension<T: Growable>(lookup: Option<unsafe extern "C" fn(Str) -> *const ()>, name: &str) -> T {
    // SAFETY: the contract ties each name to its table, which starts with its size.
    lookup.map_or(T::ZERO, |lookup| unsafe { T::read_sized(lookup(Str::new(name)).cast()) })
}

/// A copy of a plugin's description.
pub fn info<T: Growable>(entry: Option<unsafe extern "C" fn() -> *const T>) -> Result<T> {
    // SAFETY: it may be called at any time, and returns a static struct that starts with its size.
    Ok(unsafe { T::read_sized(required(entry, "info")?()) })
}
