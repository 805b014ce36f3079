//! The commands that build and try a new project, with the programs that this computer has.

use super::options::{Kind, Language};
use crate::platform::{can_confine, quoted};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::Path;

pub fn first_steps(kind: Kind, language: Language, id: &str) -> Vec<String> {
    if language == Language::Lua {
        return vec![format!("cd {id}"), format!("{} . --watch", arcade())];
    }
    let make = ["make", "mingw32-make"].into_iter().find(|name| is_on_path(name));
    let (build, library) = match (make, language) {
        (None, Language::Rust) => {
            ("cargo build --release", format!("target/release/{DLL_PREFIX}{}", kind.crate_name(id)))
        }
        _ => (make.unwrap_or("make"), format!("arcade_{id}")),
    };
    let (arcade, library) = (arcade(), library + DLL_SUFFIX);
    let mut steps = vec![format!("cd {id}"), build.to_owned()];
    steps.extend((!can_confine()).then(|| format!("{arcade} trust ./{library}")));
    steps.push(format!("{arcade} {}", kind.play_arguments(&library)));
    steps
}

/// Returns the command that starts this program from the project's folder.
fn arcade() -> String {
    let program = std::env::current_exe().ok().filter(|_| !is_on_path("arcade"));
    let from_here = program.and_then(|program| {
        Some(Path::new("..").join(program.strip_prefix(std::env::current_dir().ok()?).ok()?))
    });
    // PowerShell takes a quoted program for a mere string, so only a plain path is given.
    let is_plain = |path: &String| quoted(path) == *path;
    from_here.map(|path| path.display().to_string()).filter(is_plain).unwrap_or_else(|| "arcade".to_owned())
}

fn is_on_path(program: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(format!("{program}{EXE_SUFFIX}")).is_file())
}
