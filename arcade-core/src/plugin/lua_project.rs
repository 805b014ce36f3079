//! A game in Lua as it lies on the disk, and the module that the interpreter makes of it.

use super::built_in;
use super::info::nearest_id;
use crate::assets::{Folder, decode_text};
use crate::platform::{FileIdentity, GET_THE_INTERPRETER, file_identity};
use crate::read_limit::{open_ordinary, read_up_to};
use anyhow::{Context, Result, anyhow, ensure};
use arcade_api::abi::{WASM_FILES_SECTION, WASM_SCRIPTS_SECTION};
use arcade_wasm::{File, MAX_MODULE_BYTES, append_files};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

pub const MAIN_SCRIPT: &str = "main.lua";
const ASSETS: &str = "assets";
/// This folder has the annotations for editors, which are no part of the game.
const SDK: &str = "sdk/";
const MAX_SCRIPT_BYTES: usize = 4 << 20;

pub enum LuaProject<'a> {
    Script(&'a Path),
    Folder(&'a Path),
}

impl<'a> LuaProject<'a> {
    /// A `main.lua` stands for its folder.
    pub fn at(path: &'a Path) -> Option<Self> {
        match path.parent() {
            _ if path.is_dir() => Some(Self::Folder(path)),
            Some(folder) if path.ends_with(MAIN_SCRIPT) => Some(Self::Folder(folder)),
            _ => path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("lua"))
                .then_some(Self::Script(path)),
        }
    }

    /// Returns the file or the folder that holds all of it.
    pub fn root(&self) -> &'a Path {
        let (Self::Script(root) | Self::Folder(root)) = self;
        root
    }

    /// Returns a value that changes whenever one of its files does.
    pub fn identity(&self) -> Option<FileIdentity> {
        let Self::Folder(root) = self else { return file_identity(self.root()).ok() };
        let with_identity =
            |path: String| file_identity(&root.join(&path)).ok().map(|identity| (path, identity));
        let paths =
            if root.join(MAIN_SCRIPT).is_file() { paths_in(&Folder::new(root.into())) } else { Vec::new() };
        root.is_dir()
            .then(|| FileIdentity::of_several(&Vec::from_iter(paths.into_iter().filter_map(with_identity))))
    }

    /// Returns the interpreter, with the scripts and the assets in its custom sections.
    pub fn pack(&self) -> Result<Vec<u8>> {
        let (main, mut scripts, assets) = self.read()?;
        let interpreter = interpreter()?;
        let mut module = std::fs::read(&interpreter).map_err(|error| {
            anyhow!("Lua needs its interpreter, {}: {error}; {GET_THE_INTERPRETER}", interpreter.display())
        })?;
        let mut version = Xxh3::new();
        scripts.iter().for_each(|script| version.update(&script.data));
        let name = self.name();
        // These are the defaults for what a game does not declare. No script's path starts with a dot.
        let facts = [
            (".main", main),
            (".id", nearest_id(&name).unwrap_or("game".into())),
            (".name", name),
            (".version", format!("{:08x}", version.digest() >> 32)),
        ];
        scripts.extend(facts.map(|(path, text)| File { path: path.into(), data: text.into() }));
        append_files(&mut module, WASM_SCRIPTS_SECTION, &scripts);
        append_files(&mut module, WASM_FILES_SECTION, &assets);
        ensure!(module.len() <= MAX_MODULE_BYTES, too_large());
        Ok(module)
    }

    fn name(&self) -> String {
        let name = match self {
            Self::Script(file) => file.file_stem(),
            Self::Folder(folder) => folder.file_name(),
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the path of the script to start with, all the scripts, and the assets.
    fn read(&self) -> Result<(String, Vec<File>, Vec<File>)> {
        let root = self.root();
        if let Self::Script(_) = self {
            let path =
                root.file_name().unwrap_or_default().to_string_lossy().trim_start_matches('.').to_owned();
            let script = script(&path, open_ordinary(root).and_then(|it| read_up_to(&it, MAX_SCRIPT_BYTES)))?;
            return Ok((path, vec![script], Vec::new()));
        }
        ensure!(
            root.join(MAIN_SCRIPT).is_file(),
            "it is a folder with no {MAIN_SCRIPT}, so it is no game in Lua"
        );
        let (folder, mut scripts, mut assets, mut bytes) =
            (Folder::new(root.into()), Vec::new(), Vec::new(), 0);
        for path in paths_in(&folder) {
            bytes += root.join(&path).metadata().map_or(0, |about| about.len());
            ensure!(bytes <= MAX_MODULE_BYTES as u64, too_large());
            match path.strip_prefix(ASSETS).and_then(|rest| rest.strip_prefix('/')) {
                Some(name) => {
                    let data = folder.read(&path, MAX_MODULE_BYTES).with_context(|| path.clone())?;
                    assets.push(File { path: name.to_owned(), data });
                }
                None => scripts.push(script(&path, folder.read(&path, MAX_SCRIPT_BYTES))?),
            }
        }
        Ok((MAIN_SCRIPT.to_owned(), scripts, assets))
    }
}

/// It is not among the plugins, since it is no game by itself.
pub fn interpreter() -> Result<PathBuf> {
    let program = std::env::current_exe().context("cannot tell where the program is")?;
    Ok(built_in::folder(&program).join("interpreters").join("lua.wasm"))
}

fn too_large() -> String {
    format!("its files are over the limit of {} MiB together", MAX_MODULE_BYTES >> 20)
}

/// Returns the scripts and the assets, sorted, so that packing twice gives the same module.
fn paths_in(folder: &Folder) -> Vec<String> {
    let mut paths = folder.files_in("");
    paths.retain(|path| {
        path.split_once('/').is_some_and(|(first, _)| first == ASSETS)
            || path.ends_with(".lua") && !path.starts_with(SDK)
    });
    paths.sort();
    paths
}

/// The same text gives the same build, however an editor or git has saved it.
fn script(path: &str, bytes: Result<Vec<u8>>) -> Result<File> {
    let text = bytes
        .and_then(|bytes| Ok(decode_text(&bytes)?.replace("\r\n", "\n")))
        .with_context(|| path.to_owned())?;
    Ok(File { path: path.to_owned(), data: text.into() })
}
