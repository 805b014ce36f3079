//! These tests install the arcade in each way, into a temporary folder, and play it as on another machine.

mod cargo_install;
mod dist;
mod machine;
mod make_install;
mod make_run;
mod manifests;
mod packages;

use arcade_tests::{Home, workspace};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

/// This lies among the games, and is listed apart.
const ADAPTER: &str = "epitech";

/// Returns the ids of the project's games in `games`, or of its libs in `gfx-libs`.
fn ids_in(folder: &str) -> Vec<String> {
    let names = workspace().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut ids: Vec<_> = names
        .map(|name| name.into_string().unwrap())
        .filter(|id| !id.ends_with("kit") && id != ADAPTER)
        .collect();
    ids.sort();
    ids
}

/// Returns the ids of the `games` or `libs` that `arcade list --json` has printed.
fn ids_listed(list: &Value, kind: &str) -> Vec<String> {
    list[kind].as_array().unwrap().iter().map(|plugin| plugin["id"].as_str().unwrap().into()).collect()
}

/// Returns `arcade` and `lib/` as `make` leaves them, but from the debug build.
fn built() -> Home {
    Home::with(&[ids_in("games"), ids_in("gfx-libs"), vec![ADAPTER.into()]].concat().join(" ")).with_lua()
}

/// Runs `make` with a umask that would keep everyone else out, and with no settings from an outer `make`.
fn make(target: &str, variables: &[(&str, &Path)]) -> Command {
    let mut make = Command::new("sh");
    make.args(["-c", "umask 077 && exec make --silent \"$@\"", "sh", target]).current_dir(workspace());
    make.args(variables.iter().map(|(name, path)| format!("{name}={}", path.display())));
    make.env_remove("MAKEFLAGS").env_remove("DESTDIR");
    make
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn stderr_of_failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success(), "{command:?} succeeded");
    String::from_utf8(output.stderr).unwrap()
}
