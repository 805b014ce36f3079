//! This sandbox resembles a player's machine: it has no checkout, Cargo or root, and only a home is writable.

use crate::{ADAPTER, built, ids_in, ids_listed, output_of};
use arcade_tests::{Tty, XServer, keys, wait_for, workspace};
use serde_json::Value;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const NOBODY: u32 = 65534;

pub struct Machine {
    folder: TempDir,
    pub has_sdl2: bool,
    /// The player may write to these folders, out of `home` and `tmp`.
    pub writable: &'static [&'static str],
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl Machine {
    pub fn new() -> Self {
        let folder = TempDir::with_prefix("salle d'arcade é ").unwrap();
        std::fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        let machine = Self { folder, has_sdl2: true, writable: &["home"] };
        for name in ["home", "tmp"] {
            std::fs::create_dir(machine.path(name)).unwrap();
            std::os::unix::fs::chown(machine.path(name), is_root().then_some(NOBODY), None).unwrap();
        }
        std::fs::write(machine.path("unreadable"), "").unwrap();
        std::fs::set_permissions(machine.path("unreadable"), Permissions::from_mode(0o000)).unwrap();
        machine
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Prepares `program` to start in `/`, with `arguments` split at spaces.
    pub fn command(&self, program: &Path, arguments: &str) -> Command {
        self.command_in_session(&[], program, arguments)
    }

    fn command_in_session(&self, session: &[&str], program: &Path, arguments: &str) -> Command {
        let mut command = Command::new("setsid");
        command.args(session).args("bwrap --ro-bind / / --dev-bind /dev /dev --chdir /".split(' '));
        for hidden in [Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap(), workspace()] {
            command.arg("--tmpfs").arg(hidden);
        }
        for name in self.writable {
            command.arg("--bind").args([self.path(name), self.path(name)]);
        }
        if !self.has_sdl2 {
            // The loader passes over a library that it may not read, as over one that is not there.
            let folder = output_of(Command::new("pkg-config").args(["--variable=libdir", "sdl2"]));
            let library = Path::new(folder.trim()).join("libSDL2-2.0.so.0").canonicalize().unwrap();
            command.arg("--ro-bind").args([self.path("unreadable"), library]);
        }
        command.args(["--die-with-parent", "setpriv", "--pdeathsig=TERM"]);
        if is_root() {
            command.args([format!("--reuid={NOBODY}"), format!("--regid={NOBODY}")]).arg("--clear-groups");
        }
        command.arg(program).args(arguments.split_whitespace()).stdin(Stdio::null()).env_clear();
        command.env("HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        command.envs([("PATH", "/usr/bin:/bin"), ("LANG", "C.UTF-8"), ("TERM", "xterm-256color")]);
        command.env("SDL_AUDIODRIVER", "dummy");
        command
    }

    pub fn json(&self, program: &Path, arguments: &str) -> Value {
        serde_json::from_str(&output_of(self.command(program, arguments).arg("--json"))).unwrap()
    }

    pub fn ids(&self, program: &Path, kind: &str) -> Vec<String> {
        ids_listed(&self.json(program, "list"), kind)
    }

    /// Asserts that every game gives the same run as in the checkout.
    pub fn assert_every_game_runs(&self, program: &Path) {
        let checkout = built();
        assert_eq!(self.ids(program, "games"), ids_in("games"));
        assert_eq!(self.ids(program, "adapters"), [ADAPTER]);
        for game in ids_in("games") {
            let line = format!("run {game} --demo --seed 7 --ticks 120 --text");
            let run = self.command(program, &line).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{game}");
            assert_eq!(String::from_utf8_lossy(&run.stdout), checkout.run(&line).stdout, "{game}");
            assert!(run.status.success());
        }
    }

    fn assert_libs_show_a_game(&self, program: &Path, libs: &[&str]) {
        let server = XServer::start();
        for lib in libs {
            let log = self.path(&format!("home/{lib}.log"));
            let _ = std::fs::remove_file(&log);
            let mut command = self.command_in_session(&["--ctty"], program, &format!("{lib} --game snake"));
            command.arg("--log").arg(&log).env("DISPLAY", &server.display);
            let mut tty = Tty::start(command, (80, 24));
            let logged = || std::fs::read_to_string(&log).unwrap_or_default();
            let has_started = || ["lib_opened", "game_started"].iter().all(|event| logged().contains(event));
            wait_for(|| format!("{lib}:\n{}\n{}", logged(), tty.text()), || has_started().then_some(()));
            if *lib == "terminal" {
                tty.wait_for("SCORE");
                tty.send(keys::CTRL_C);
            } else {
                server.window();
                server.press("ctrl+c");
            }
            assert_eq!(tty.wait_for_exit(), Some(0), "{lib}");
        }
    }

    /// Asserts what every way of installing promises.
    pub fn assert_plays(&mut self, program: &Path) {
        assert_eq!(self.ids(program, "libs"), ids_in("gfx-libs"));
        self.assert_every_game_runs(program);
        std::fs::write(self.path("tiny.lua"), "function tick() arcade.set_score(7) end").unwrap();
        assert!(output_of(self.command(program, "run").arg(self.path("tiny.lua"))).contains("score 7,"));
        self.assert_libs_show_a_game(program, &["sdl2"]);

        self.has_sdl2 = false;
        let refusal = crate::stderr_of_failure(&mut self.command(program, "sdl2"));
        assert!(refusal.contains("libSDL2-2.0.so.0: cannot open"), "{refusal}");
        self.assert_libs_show_a_game(program, &["terminal", "minifb"]);
        self.has_sdl2 = true;
    }
}

#[test]
fn the_player_is_not_root_sees_no_checkout_and_writes_only_at_home() {
    let machine = Machine::new();
    assert_ne!(output_of(&mut machine.command("id".as_ref(), "-u")), "0\n");
    let can = |program: &str, path| {
        machine.command(program.as_ref(), "").arg(path).output().unwrap().status.success()
    };
    assert!(!can("cat", workspace().join("Cargo.toml")));
    assert!(!can("touch", machine.path("tmp/file")));
    assert!(can("touch", machine.path("home/file")));
}
