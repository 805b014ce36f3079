//! Builds the program and its plugins as `make` does, and lists them for `main.rs` to embed.

use std::env::{self, consts::DLL_SUFFIX};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let project = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    // Linting this package should not build the project.
    let files = if cfg!(clippy) { Vec::new() } else { build(&project, &out.join("target"))? };
    let entries = files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),"));
    std::fs::write(out.join("files.rs"), format!("&[{}]", entries.collect::<String>()))?;
    // A file that never exists: the inner Cargo is the one that knows what has changed.
    println!("cargo::rerun-if-changed={}", out.join("always").display());
    Ok(())
}

/// Each file's name once it is unpacked, and where it has been built.
fn build(project: &Path, target_folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let (plugins, target, profile) = (plugins(project)?, env::var("TARGET")?, env::var("PROFILE")?);
    let cargo = |arguments: &[&str]| -> Result<()> {
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.current_dir(project).args(arguments).args(["--locked", "--target", &target]);
        cargo.args((profile == "release").then_some("--release"));
        // The outer Cargo holds the lock on whichever folders the user has configured.
        cargo.env("CARGO_TARGET_DIR", target_folder).env("CARGO_BUILD_BUILD_DIR", target_folder);
        Ok(cargo.status()?.success().then_some(()).ok_or("the arcade did not build; the reason is above")?)
    };
    // Cargo takes files in its own clones never to change. In a target folder that the user keeps, it
    // would therefore pass off another revision's build as this one's.
    let origin = target_folder.with_file_name("origin");
    let revision = project.as_os_str().as_encoded_bytes();
    if target_folder.exists() && !std::fs::read(&origin).is_ok_and(|last| last == revision) {
        cargo(&["clean", "--workspace"])?;
    }
    std::fs::write(origin, revision)?;
    let packages: Vec<_> = plugins.iter().map(|id| format!("--package=arcade-{id}")).collect();
    let packages: Vec<_> = packages.iter().map(String::as_str).collect();
    cargo(&[&["build", "--package=arcade-core"], &packages[..]].concat())?;
    let built = target_folder.join(target).join(profile);
    let libraries = plugins.iter().map(|id| {
        (
            format!("lib/arcade_{id}{DLL_SUFFIX}"),
            built.join(format!("libarcade_{}{DLL_SUFFIX}", id.replace('-', "_"))),
        )
    });
    let lua =
        build_lua(project, &built.join("lua.wasm")).map(|it| ("lib/interpreters/lua.wasm".to_owned(), it));
    Ok(libraries.chain(lua).chain([("arcade".to_owned(), built.join("arcade"))]).collect())
}

/// Nobody is made to install clang, so without it the arcade does without Lua.
fn build_lua(project: &Path, module: &Path) -> Option<PathBuf> {
    let mut make = Command::new("make");
    make.arg("--always-make").arg("-C").arg(project.join("interpreters/lua")).env("OUT", module);
    let is_built = make.status().is_ok_and(|end| end.success());
    if !is_built {
        println!("cargo::warning=the Lua interpreter is left out: it needs make, clang, lld and wasi-libc");
    }
    is_built.then(|| module.to_owned())
}

/// The ids of the games and libs that can be built here.
fn plugins(project: &Path) -> Result<Vec<String>> {
    let has_sdl2 =
        Command::new("pkg-config").args(["--exists", "sdl2"]).status().is_ok_and(|end| end.success());
    let compiler = env::var("CXX").unwrap_or("c++".into());
    let compiler =
        Command::new(compiler.split_whitespace().next().unwrap_or_default()).arg("--version").output();
    let can_build_the_adapter = compiler.is_ok() && env::var("CARGO_CFG_TARGET_OS")? == "linux";
    let mut ids = Vec::new();
    for folder in project.join("games").read_dir()?.chain(project.join("gfx-libs").read_dir()?) {
        let folder = folder?;
        let id = folder.file_name().to_string_lossy().into_owned();
        let manifest = std::fs::read_to_string(folder.path().join("Cargo.toml")).unwrap_or_default();
        if !manifest.contains("\"cdylib\"") {
            continue;
        }
        if !has_sdl2 && manifest.lines().any(|line| line.starts_with("sdl2")) {
            println!("cargo::warning=SDL2 is missing, so the lib {id} is left out");
        } else if id == "epitech" && !can_build_the_adapter {
            println!(
                "cargo::warning=the adapter for Epitech's C++ games is left out: it needs Linux and a C++ compiler"
            );
        } else {
            ids.push(id);
        }
    }
    ids.sort();
    Ok(ids)
}
