//! Opens a shared library and checks its table before anything in it is called.

use super::layout;
use super::status::required;
use crate::platform::{is_binary, is_webassembly, load_library, why_foreign};
use abi_stable::type_layout::TypeLayout;
use anyhow::{Result, anyhow, bail, ensure};
use arcade_api::abi::{self, ABI_MAJOR, ABI_MINOR, GameTable, Growable, Header, LibTable, Str};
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
    #[cfg(test)]
    if let Some(table) = super::linked::find(path) {
        return Ok(Table::Game(table));
    }
    let library = open(path)?;
    let table = Exported::find(library)?.read()?;
    compare_layout(library)?;
    Ok(table)
}

/// An entry point returned this, and its magic number has been checked.
pub struct Exported {
    pub is_game: bool,
    table: *const Header,
}

impl Exported {
    pub fn find(library: &libloading::Library) -> Result<Self> {
        // SAFETY: the contract gives these symbols this type; what they return is checked below.
        let found = unsafe { ["getGame", "getLib"].map(|name| library.get::<Entry<Header>>(name)) };
        let (call, entry, magic) = match found {
            [Ok(game), _] => (game, "getGame", abi::GAME_MAGIC),
            [_, Ok(lib)] => (lib, "getLib", abi::LIB_MAGIC),
            _ => bail!(
                "it exports neither getGame nor getLib; a plugin needs one of these entry points, as extern \"C\""
            ),
        };
        // SAFETY: an entry point takes nothing and returns a static table.
        let table = unsafe { call() };
        ensure!(!table.is_null(), "{entry} returned null in place of a table");
        // SAFETY: the first four bytes come first, since a foreign object may have no more than a pointer.
        let found = unsafe { table.cast::<u32>().read_unaligned() };
        ensure!(
            found == magic,
            "{entry} returns no table of this arcade (wrong magic number); Epitech's C++ arcades use the same \
             name, and the adapter \"epitech\" plays the games of one of their interfaces on Linux"
        );
        Ok(Self { is_game: magic == abi::GAME_MAGIC, table })
    }

    pub fn header(&self) -> Header {
        // SAFETY: what starts with the magic number starts with a header.
        unsafe { self.table.read_unaligned() }
    }

    pub fn read(&self) -> Result<Table> {
        let Header { major, minor, size, .. } = self.header();
        ensure!(
            major == ABI_MAJOR,
            "it was built for ABI version {major}.{minor}, and this arcade has {ABI_MAJOR}.{ABI_MINOR}; rebuild it"
        );
        // SAFETY: the table has as many bytes as its header says.
        Ok(unsafe {
            match self.is_game {
                true => Table::Game(Growable::read_prefix(self.table.cast(), size as usize)),
                false => Table::Lib(Growable::read_prefix(self.table.cast(), size as usize)),
            }
        })
    }
}

/// Returns false if the library exports no layout. Only Rust plugins export one.
pub fn compare_layout(library: &libloading::Library) -> Result<bool> {
    // SAFETY: the layout is static, and the symbol's name vouches for its own form.
    let theirs = unsafe {
        library.get::<Entry<TypeLayout>>(abi::LAYOUT_SYMBOL).ok().and_then(|layout| layout().as_ref())
    };
    theirs.map_or(Ok(false), |theirs| layout::compare(abi::layout(), theirs).map(|()| true))
}

pub fn open(path: &Path) -> Result<&'static libloading::Library> {
    std::fs::File::open(path).map_err(|error| anyhow!(Unloadable(error.to_string())))?;
    if let Some(reason) = why_foreign(path) {
        bail!(reason);
    }
    ensure!(!is_webassembly(path), "it is WebAssembly; end its name in .wasm");
    ensure!(is_binary(path), "it is not a shared library");
    // SAFETY: none can be promised, as loading runs foreign code. That is what workers are for.
    let library = unsafe { load_library(path) }.map_err(|reason| anyhow!(Unloadable(reason)))?;
    // A library is never unloaded, since signal handlers and threads that it left behind would then crash.
    Ok(Box::leak(Box::new(library)))
}

/// Copies a plugin's extension table. Its entries are all null if the plugin has none of that name.
pub fn extension<T: Growable>(lookup: Option<unsafe extern "C" fn(Str) -> *const ()>, name: &str) -> T {
    // SAFETY: the contract ties each name to its table, which starts with its size.
    lookup.map_or(T::ZERO, |lookup| unsafe { T::read_sized(lookup(Str::new(name)).cast()) })
}

/// Copies a plugin's description.
pub fn info<T: Growable>(entry: Option<unsafe extern "C" fn() -> *const T>) -> Result<T> {
    // SAFETY: the entry may be called at any time, and returns a static struct that starts with its size.
    Ok(unsafe { T::read_sized(required(entry, "info")?()) })
}
