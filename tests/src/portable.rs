//! This module builds the portable games that the tests play.

use crate::workspace;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

/// The built-in games that are also built as WebAssembly.
pub const WASM_GAMES: [&str; 8] =
    ["crawler", "invaders", "manor", "muncher", "paddles", "snake", "solar", "spheres"];

fn make(target: &str) {
    let output =
        Command::new("make").arg(target).current_dir(workspace()).env_remove("MAKEFLAGS").output().unwrap();
    assert!(output.status.success(), "make {target}:\n{}", String::from_utf8_lossy(&output.stderr));
}

pub fn lua_interpreter() -> PathBuf {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| make("lua"));
    workspace().join("lib/interpreters/lua.wasm")
}

pub fn wasm_game(id: &str) -> PathBuf {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| make("wasm"));
    workspace().join(format!("dist/wasm/arcade_{id}.wasm"))
}
