//! Each test gets a home folder of its own, which holds an arcade with chosen plugins.

use crate::{Artifacts, Tty, XServer, lua_interpreter, wait_for};
use serde_json::Value;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Home {
    folder: TempDir,
    environment: Vec<(&'static str, OsString)>,
}

pub struct RunOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    /// Creates a home with these plugins, named by id, from the debug build.
    pub fn with(plugins: &str) -> Self {
        Self::of(Artifacts::debug(), plugins)
    }

    pub fn of(built: &Artifacts, plugins: &str) -> Self {
        // The folder is beside the program, since a hard link cannot leave its file system.
        let folder = TempDir::with_prefix_in(".home é ", built.program.parent().unwrap()).unwrap();
        std::fs::hard_link(&built.program, folder.path().join("arcade")).unwrap();
        Self::around_the_program(folder, built, plugins)
    }

    /// Creates a home with no plugins in the temporary folder, where any user can reach it.
    pub fn in_the_open() -> Self {
        let (folder, built) = (TempDir::new().unwrap(), Artifacts::debug());
        // A copy that this process wrote might still be open in another test's child, and would then not run.
        assert!(Command::new("cp").arg(&built.program).arg(folder.path()).status().unwrap().success());
        Self::around_the_program(folder, built, "")
    }

    fn around_the_program(folder: TempDir, built: &Artifacts, plugins: &str) -> Self {
        let home = Self { folder, environment: Vec::new() };
        std::fs::create_dir(home.path("lib")).unwrap();
        for id in plugins.split_whitespace() {
            std::os::unix::fs::symlink(
                &built.plugins[&id.replace('-', "_")],
                home.path(&format!("lib/arcade_{id}.so")),
            )
            .unwrap();
        }
        let path = home.folder.path().to_owned();
        let home =
            home.set("PATH", std::env::var_os("PATH").unwrap()).set("HOME", path).set("USER", "tester");
        home.set("LANG", "C.UTF-8")
            .set("TERM", "xterm-256color")
            .set("COLORTERM", "truecolor")
            .set("SDL_AUDIODRIVER", "dummy")
            // Only virtual gamepads have this vendor, so a real one stays out of the tests.
            .set("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000")
    }

    /// Gives its arcade the interpreter for games in Lua.
    pub fn with_lua(self) -> Self {
        self.write("lib/interpreters/lua.wasm", std::fs::read(lua_interpreter()).unwrap());
        self
    }

    pub fn set(mut self, variable: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((variable, value.as_ref().to_owned()));
        self
    }

    /// Replaces the plugin with a copy in which `fixtures/wish.rs` gives `wish`.
    pub fn wishing(self, id: &str, wish: &str) -> Self {
        let (name, mark) = (format!("lib/arcade_{id}.so"), b"wish:....");
        let mut bytes = std::fs::read(self.path(&name)).unwrap();
        let start = bytes.windows(mark.len()).position(|window| window == mark).unwrap() + "wish:".len();
        bytes[start..start + wish.len()].copy_from_slice(wish.as_bytes());
        std::fs::remove_file(self.path(&name)).unwrap();
        self.write(&name, bytes);
        self
    }

    pub fn on(self, server: &XServer) -> Self {
        self.set("DISPLAY", &server.display)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Prepares a command line, split at spaces, to run in this home and in a session of its own. Nothing that
    /// it does can reach the terminal of whoever runs the tests.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("setsid");
        command.args(line.split_whitespace()).current_dir(self.folder.path());
        command.env_clear().envs(self.environment.clone()).stdin(Stdio::null());
        command
    }

    /// Runs the arcade to its end, with no terminal.
    pub fn run(&self, arguments: &str) -> RunOutput {
        let output = self.command(&format!("./arcade {arguments}")).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        RunOutput { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// Gives the next arcade an empty log of its own.
    pub fn reset_log(&self) {
        // An arcade that still runs keeps the old file. Truncating that would leave it writing past a hole.
        let _ = std::fs::remove_file(self.path("log"));
        self.write("log", "");
    }

    /// Starts the arcade on an 80x24 terminal, with a fresh log.
    pub fn play(&self, arguments: &str) -> Tty {
        self.reset_log();
        self.on_a_terminal(&format!("./arcade {arguments} --log log"), (80, 24))
    }

    pub fn on_a_terminal(&self, line: &str, size: (u16, u16)) -> Tty {
        Tty::start(self.command(&format!("--ctty {line}")), size)
    }

    /// Returns the log's entries of one kind.
    pub fn logged(&self, event: &str) -> Vec<Value> {
        let (log, mark) = (self.log(), format!("\"event\":\"{event}\""));
        let lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n') && line.contains(&mark));
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Returns one text field of each log entry of one kind.
    pub fn logged_text(&self, event: &str, field: &str) -> Vec<String> {
        self.logged(event).iter().map(|entry| entry[field].as_str().unwrap().to_owned()).collect()
    }

    /// Waits for the `number`th entry of a kind, counting from 1.
    #[track_caller]
    pub fn wait_for_entry(&self, event: &str, number: usize) -> Value {
        let awaited = || format!("{event} number {number} in:\n{}", self.log());
        wait_for(awaited, || self.logged(event).into_iter().nth(number - 1))
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path("log")).unwrap_or_default()).into_owned()
    }
}
