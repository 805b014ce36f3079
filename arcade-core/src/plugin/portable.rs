//! Tells a portable game by its name, and reads it as one WebAssembly module.
//!
//! What has such a name never reaches the system's loader, so it needs no word from the user.

use super::lua_project::{LuaProject, interpreter};
use crate::platform::{Confinement, FileIdentity, file_identity};
use crate::read_limit::{open_ordinary, read_up_to};
use anyhow::{Context, Result};
use arcade_wasm::MAX_MODULE_BYTES;
use std::path::Path;

pub const WASM_ENDING: &str = "wasm";

/// Returns whether the path is that of a module, a Lua script or a folder.
pub fn is_portable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(WASM_ENDING))
        || LuaProject::at(path).is_some()
}

pub fn read_module(path: &Path) -> Result<Vec<u8>> {
    match LuaProject::at(path) {
        Some(project) => project.pack(),
        None => read_up_to(&open_ordinary(path).context("cannot open it")?, MAX_MODULE_BYTES),
    }
}

/// Returns a value that changes whenever a plugin of any kind does, or `None` while it is missing.
pub fn plugin_identity(path: &Path) -> Option<FileIdentity> {
    LuaProject::at(path).map_or_else(|| file_identity(path).ok(), |project| project.identity())
}

/// Allows nothing but loading these plugins, of any kind.
pub fn rights_to_load<'a>(plugins: impl IntoIterator<Item = &'a Path>) -> Confinement {
    let mut rights = Confinement::default();
    for path in plugins {
        match LuaProject::at(path) {
            Some(project) => rights
                .readable
                .extend(interpreter().into_iter().chain([project.root().into()]).map(Into::into)),
            None if is_portable(path) => rights.readable.push(path.into()),
            None => rights.libraries.push(path.into()),
        }
    }
    rights
}
