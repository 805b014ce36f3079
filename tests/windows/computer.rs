//! Each test gets a Windows of its own: a Wine prefix with the package unpacked in it.

use arcade_tests::{ChildGuard, RunOutput, XServer, wait_for, workspace};
use serde_json::Value;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::{NamedTempFile, TempDir};

/// The package lies in this folder of drive C, and every command starts there.
pub const FOLDER: &str = "Jeux vidéo Привет";

pub struct Computer {
    pub screen: XServer,
    root: TempDir,
}

/// Returns a part of what `make test-windows` has prepared: `prefix`, `package` or `fixtures`.
pub fn prepared(part: &str) -> PathBuf {
    let folder = std::env::var_os("WINDOWS_TEST_DIR").expect("run these tests with `make test-windows`");
    Path::new(&folder).join(part)
}

impl Computer {
    pub fn new() -> Self {
        // The folder is beside the prefix, since a hard link cannot leave its file system.
        let root = TempDir::with_prefix_in(".computer", prepared("")).unwrap();
        let computer = Self { screen: XServer::start().with_a_window_manager(), root };
        copy("-al", &prepared("prefix/."), &computer.prefix());
        // Wine writes to a registry file in place if it has several links.
        for name in ["system.reg", "user.reg", "userdef.reg"] {
            copy("--remove-destination", &prepared("prefix").join(name), &computer.prefix());
        }
        copy("-rL", &prepared("package"), &computer.path(""));
        // Wine's own processes would otherwise start with the first command, and keep its pipes open.
        let mut boot = computer.command(&["cmd", "/c", "exit"]);
        computer.unix_command("wineserver").arg("--persistent").status().unwrap();
        assert!(boot.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
        computer
    }

    /// Returns the place of a file in the package's folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.prefix().join("drive_c").join(FOLDER).join(name)
    }

    /// Returns the place of a file in the user's profile, such as `AppData/Roaming`.
    pub fn profile(&self, name: &str) -> PathBuf {
        let users = self.prefix().join("drive_c/users").read_dir().unwrap().map(|user| user.unwrap().path());
        users.into_iter().find(|user| !user.ends_with("Public")).unwrap().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// Copies a Rust fixture, such as `witness`, to `name` in the package's folder.
    pub fn add_fixture(&self, id: &str, name: &str) {
        self.write(name, std::fs::read(prepared("fixtures").join(format!("arcade_{id}.dll"))).unwrap());
    }

    /// Compiles a C or C++ file, named from the top of the workspace, to the DLL `name` in the package's folder.
    pub fn compile(&self, source: &str, name: &str, flags: &[&str]) {
        let language = if source.ends_with(".c") { "gcc" } else { "g++" };
        let mut compiler = Command::new(format!("x86_64-w64-mingw32-{language}"));
        compiler.args(["-shared", "-static", "-Wall", "-Werror", "-Iarcade-api/include", source, "-o"]);
        assert!(
            compiler.arg(self.path(name)).args(flags).current_dir(workspace()).status().unwrap().success()
        );
    }

    /// Prepares a Windows program and its arguments.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = self.unix_command("setsid");
        command.arg("wine").args(words);
        command
    }

    /// Prepares a program of the host's, with the environment that Wine needs and no other.
    pub fn unix_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.path("")).stdin(Stdio::null());
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.root.path());
        command.env("WINEPREFIX", self.prefix()).env("DISPLAY", &self.screen.display).envs([
            ("WINEDEBUG", "-all"),
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="),
            ("LANG", "C.UTF-8"),
            ("TERM", "xterm-256color"),
            ("SDL_AUDIODRIVER", "dummy"),
        ]);
        command
    }

    /// Prepares the arcade with these arguments, split at spaces.
    pub fn arcade(&self, arguments: &str) -> Command {
        let mut command = self.command(&["./arcade.exe"]);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs the arcade to its end, with no console.
    pub fn run(&self, arguments: &str) -> RunOutput {
        // The first window starts Wine's desktop, which would keep a pipe open for good.
        let files = [(); 2].map(|()| NamedTempFile::new_in(self.root.path()).unwrap());
        let [stdout, stderr] = files.each_ref().map(|file| file.reopen().unwrap());
        let status = self.arcade(arguments).stdout(stdout).stderr(stderr).status().unwrap();
        let [stdout, stderr] = files.map(|file| std::fs::read_to_string(file).unwrap());
        RunOutput { status: status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// Starts the arcade with a fresh log. What it prints goes to the files `stdout` and `stderr`.
    pub fn play(&self, arguments: &str) -> ChildGuard {
        self.start(self.arcade(arguments))
    }

    /// Does as [`Computer::play`], for a command that the test has changed.
    pub fn start(&self, mut arcade: Command) -> ChildGuard {
        let _ = std::fs::remove_file(self.path("log"));
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| File::create(self.path(name)).unwrap());
        ChildGuard::start(arcade.args(["--log", "log"]).stdout(stdout).stderr(stderr))
    }

    /// Returns the log's entries of one kind.
    pub fn logged(&self, event: &str) -> Vec<Value> {
        let (log, mark) = (self.read("log"), format!("\"event\":\"{event}\""));
        let lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n') && line.contains(&mark));
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Waits for the `number`th entry of a kind, counting from 1.
    #[track_caller]
    pub fn wait_for_entry(&self, event: &str, number: usize) -> Value {
        let awaited = || format!("{event} number {number} in:\n{}{}", self.read("log"), self.read("stderr"));
        wait_for(awaited, || self.logged(event).into_iter().nth(number - 1))
    }

    fn prefix(&self) -> PathBuf {
        self.root.path().join("prefix")
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        // This ends the processes of this prefix alone.
        for action in ["--kill", "--wait"] {
            let _ = self.unix_command("wineserver").arg(action).status();
        }
    }
}

fn copy(flags: &str, from: &Path, to: &Path) {
    assert!(Command::new("cp").arg(flags).args([from, to]).status().unwrap().success());
}
