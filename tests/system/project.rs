//! These helpers build plugins as their authors do.

use arcade_tests::{Artifacts, Home, files_in, workspace};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

const STRICT: &str = "-O2 -Wall -Wextra -pedantic -Wshadow -Werror";

/// This maps the relative path of each file of an SDK to its content.
type SdkFiles = BTreeMap<PathBuf, Vec<u8>>;

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}:\n{text}");
    text
}

/// Compiles a file of this workspace as C99 or C++17, in the home. `options` may name other headers.
#[track_caller]
pub fn compile(home: &Home, source: &str, options: &str) {
    let compiler = if source.ends_with(".c") { "cc -std=c99" } else { "c++ -std=c++17" };
    let mut command = home.command(&format!("{compiler} {STRICT} {options}"));
    succeed(command.arg("-I").arg(workspace().join("arcade-api/include")).arg(workspace().join(source)));
}

/// Compiles a plugin to where the home's arcade finds it.
#[track_caller]
pub fn compile_plugin(home: &Home, source: &str, options: &str) {
    compile(home, source, &format!("-shared -fPIC -o lib/compiled.so {options}"));
}

/// Compiles a game as WebAssembly, to where the home's arcade finds it.
#[track_caller]
pub fn compile_module(home: &Home, source: &str, options: &str) {
    let compiler = if source.ends_with(".c") { "clang -std=c99" } else { "clang++ -std=c++17" };
    let target = "--target=wasm32-wasi -mexec-model=reactor -Wl,--stack-first,--strip-debug";
    let mut command = home.command(&format!("{compiler} {target} {STRICT} -o lib/compiled.wasm {options}"));
    succeed(command.arg("-I").arg(workspace().join("arcade-api/include")).arg(workspace().join(source)));
}

/// Gives the home's arcade one of the workspace's Cargo examples.
pub fn add_example(home: &Home, name: &str) {
    let library = Artifacts::debug().program.with_file_name(format!("examples/lib{name}.so"));
    std::fs::copy(library, home.path(&format!("lib/{name}.so"))).unwrap();
}

/// A project is a folder that `arcade new` has made.
pub struct Project<'a> {
    home: &'a Home,
    name: &'a str,
}

impl<'a> Project<'a> {
    #[track_caller]
    pub fn new(home: &'a Home, kind: &str, name: &'a str, language: &str) -> Self {
        succeed(&mut home.command(&format!("./arcade new {kind} {name} --lang {language}")));
        Self { home, name }
    }

    #[track_caller]
    pub fn from_template(home: &'a Home, template: &str, name: &'a str, language: &str) -> Self {
        succeed(
            &mut home.command(&format!("./arcade new game {name} --lang {language} --template {template}")),
        );
        Self { home, name }
    }

    #[track_caller]
    pub fn edit(&self, file: &str, change: impl FnOnce(&str) -> String) {
        let path = format!("{}/{file}", self.name);
        let before = self.home.read(&path);
        let after = change(&before);
        assert_ne!(before, after, "{path} has not changed");
        self.home.write(&path, after);
    }

    /// Runs `make`, asserts that it gives no warning, and returns all that it printed.
    #[track_caller]
    pub fn make(&self, targets: &str) -> String {
        let _turn = self.home.path(self.name).join("Cargo.toml").exists().then(|| self.take_turn());
        let mut make = self.home.command(&format!("make -C {} ARCADE=../arcade {targets}", self.name));
        if targets == "wasm" {
            // Where rustup cannot add the target, this script has a standard library for it.
            let (script, inner) = (workspace().join("scripts/cross-env.sh"), make);
            make = self.home.command("bash");
            make.arg(script).arg("wasm32-unknown-unknown").args(inner.get_args());
        }
        make.envs([("CFLAGS", STRICT), ("CXXFLAGS", STRICT), ("CARGO", env!("CARGO"))]);
        make.arg(concat!("TARGET=", env!("CARGO_TARGET_TMPDIR"), "/projects"));
        // Cargo stays offline, since a project's lock file asks for nothing that the workspace has not fetched.
        make.envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")]);
        for (variable, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = || std::env::home_dir().unwrap().join(usual);
            make.env(variable, std::env::var_os(variable).map_or_else(usual, PathBuf::from));
        }
        // Without this, rustup may update the toolchain of whoever runs the tests.
        make.env("RUSTUP_AUTO_INSTALL", "0");
        make.envs(std::env::var_os("RUSTUP_TOOLCHAIN").map(|name| ("RUSTUP_TOOLCHAIN", name)));
        let printed = succeed(&mut make);
        assert!(!printed.contains("warning"), "{printed}");
        printed
    }

    /// Rust projects share one build folder, and take turns in it. Cargo tells their SDKs apart by age alone,
    /// so a file is dated now if it differs from the one that was built last, and long ago otherwise.
    fn take_turn(&self) -> MutexGuard<'static, SdkFiles> {
        static LAST_BUILT: Mutex<SdkFiles> = Mutex::new(SdkFiles::new());
        let mut last_built = LAST_BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let sdk = self.home.path(self.name).join("sdk");
        for path in files_in(&sdk) {
            let (name, content) =
                (path.strip_prefix(&sdk).unwrap().to_owned(), std::fs::read(&path).unwrap());
            let is_built = last_built.get(&name) == Some(&content);
            let date = if is_built { SystemTime::UNIX_EPOCH } else { SystemTime::now() };
            File::open(&path).unwrap().set_modified(date).unwrap();
            last_built.insert(name, content);
        }
        last_built
    }
}
