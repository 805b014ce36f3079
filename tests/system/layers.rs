//! Dependencies and imports run one way.

use arcade_tests::{files_in, workspace};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

#[test]
fn games_libs_and_the_core_depend_only_on_the_contract() {
    let output =
        Command::new(env!("CARGO")).args(["metadata", "--format-version=1", "--no-deps"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut edges = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        let family = manifest.parent().unwrap().parent().unwrap();
        for dependency in
            package["dependencies"].as_array().unwrap().iter().filter(|needed| needed["path"].is_string())
        {
            let is_kit = dependency["name"].as_str().unwrap().ends_with("-kit");
            let is_beside = Path::new(dependency["path"].as_str().unwrap()).parent() == Some(family);
            // The SDK is made of several crates. Only they and the core may name one of those parts.
            let is_core = manifest.starts_with(workspace().join("arcade-core"));
            let sdk = workspace().join("arcade-api");
            let is_sdk_part = Path::new(dependency["path"].as_str().unwrap()).starts_with(&sdk)
                && (manifest.starts_with(&sdk) || is_core);
            let is_core_part = is_core && dependency["name"] == "arcade-wasm";
            let allowed =
                dependency["name"] == "arcade-api" || (is_kit && is_beside) || is_sdk_part || is_core_part;
            assert!(allowed, "{} depends on {}", package["name"], dependency["name"]);
            edges += 1;
        }
    }
    assert!(edges >= 9);
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_of_the_core_imports_only_those_listed_after_it() {
    let root = workspace().join("arcade-core/src");
    let listing = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let modules: Vec<&str> =
        listing.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    assert!(modules.len() > 8);
    for (index, module) in modules.iter().enumerate() {
        for file in sources(root.join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            for above in modules[..index].iter().chain(&["{"]) {
                assert!(
                    !text.contains(&format!("crate::{above}")),
                    "{} imports crate::{above}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn only_the_platform_module_of_a_crate_knows_the_operating_system() {
    let calls = [
        "std::os::",
        "libc::",
        "rustix",
        "signal_hook",
        "windows_sys",
        "x11rb",
        "x11_dl",
        "x11_kit",
        "objc",
        "\"/proc",
        "\"/dev/",
    ];
    let conditions = ["unix", "windows", "target_os", "target_family", "target_vendor"];
    let knows = |line: &str| {
        let code = line.split("//").next().unwrap();
        calls.iter().any(|call| code.contains(call) && !code.contains(&format!("\"{call}\"")))
            || code.contains("cfg_select!")
            || code.contains("cfg") && conditions.iter().any(|condition| code.contains(condition))
    };
    let files =
        ["arcade-api", "arcade-core", "games", "gfx-libs"].map(|folder| files_in(&workspace().join(folder)));
    let (mut inside, mut outside) = (0, Vec::new());
    for file in files.concat().into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs")) {
        let name = file.strip_prefix(workspace()).unwrap().to_owned();
        let lines = std::fs::read_to_string(&file).unwrap().lines().filter(|line| knows(line)).count();
        // All of x11-kit is for one platform, and only other crates' platform modules use it.
        let is_inside = name.with_extension("").iter().any(|part| part == "platform" || part == "x11-kit");
        // One line makes the whole adapter a crate for Linux.
        match is_inside || name.ends_with("epitech/src/lib.rs") && lines == 1 {
            true => inside += lines,
            false => outside.extend((lines > 0).then_some(name)),
        }
    }
    assert!(inside > 50 && outside.is_empty(), "{outside:?}");
}
