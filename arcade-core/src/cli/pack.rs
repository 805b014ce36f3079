//! `arcade pack`.

use crate::output::{OutputKind, write_whole};
use crate::platform::RealPath;
use crate::plugin::{Catalog, LuaProject, WASM_ENDING};
use crate::text::printable;
use anyhow::{Context, Result, ensure};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Pack {
    /// A Lua project's folder, or a single .lua file
    folder: PathBuf,
    /// The file to make [default: arcade_ID.wasm]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Returns what to print.
pub fn run(Pack { folder, output }: Pack, discover: impl Fn(&[&str]) -> Result<Catalog>) -> Result<String> {
    let source = folder.real_path().with_context(|| format!("cannot open {}", folder.display()))?;
    let project = LuaProject::at(&source).with_context(|| {
        format!("{} is no game in Lua; in a Rust, C or C++ project, run `make wasm`", folder.display())
    })?;
    // Loading it finds its id, and a game that cannot load is not worth sharing.
    let name = source.to_str().context("its path is not UTF-8")?;
    let catalog = discover(&[name])?;
    let id = &catalog.games[catalog.game(name)?].info.id;
    let output = output.unwrap_or_else(|| format!("arcade_{id}.{WASM_ENDING}").into());
    ensure!(
        output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(WASM_ENDING)),
        "the arcade knows a portable game by its ending, so the name {} must end in .{WASM_ENDING}",
        output.display()
    );
    OutputKind::Wasm.check(&output)?;
    let module = project.pack().with_context(|| format!("cannot pack {}", folder.display()))?;
    write_whole(&output, &module).with_context(|| format!("cannot write {}", output.display()))?;
    let (shown, size) = (printable(&output.to_string_lossy()), module.len().div_ceil(1024));
    Ok(format!("Packed {id} as {shown} ({size} KiB). That one file plays in any arcade.\n"))
}
