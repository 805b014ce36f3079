//! Plays the core's part against a worker that serves a lib built from C or C++.

use super::serve;
use crate::compose::Frame;
use crate::platform::socket_pair;
use crate::plugin::channel::{Channel, Deadline};
use crate::plugin::display_protocol::{FromDisplay, ToDisplay, WindowOptions};
use crate::plugin::info::Info;
use crate::plugin::native::describe;
use std::net::Shutdown;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(60);

struct Fixture(TempDir);

impl Fixture {
    fn build(compiler: &str, source: &str, flags: &[&str]) -> Self {
        let (fixture, root) =
            (Self(tempfile::tempdir().unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let mut command = Command::new(compiler);
        command.args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-o"]).arg(fixture.path("lib.so"));
        command.args(flags);
        command.arg("-I").arg(root.join("arcade-api/include")).arg(root.join("tests/fixtures").join(source));
        assert!(command.status().unwrap().success());
        fixture
    }

    fn in_both_languages() -> [Self; 2] {
        [Self::build("cc", "hosted.c", &[]), Self::build("c++", "hosted.cpp", &[])]
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn start(&self) -> Core {
        let ((ours, theirs), library) = (socket_pair().unwrap(), self.path("lib.so"));
        std::thread::spawn(move || serve(&library, &mut Channel::new(theirs)));
        Core(Channel::new(ours))
    }

    /// Returns once the lib's `prepare` has begun, for a frame that is 640 pixels wide.
    fn start_prepared(&self, fail: &str) -> Core {
        let [begun, discarded] = ["begun", "discarded"].map(|name| self.path(name).display().to_string());
        let (mut core, start) = (self.start(), Instant::now());
        core.send(ToDisplay::Prepare(options(
            640,
            &[("on-prepare", &begun), ("on-discard", &discarded), ("fail", fail)],
        )));
        while std::fs::remove_file(&begun).is_err() {
            assert!(start.elapsed() < TIMEOUT, "the lib was never prepared");
            std::thread::sleep(Duration::from_millis(1));
        }
        core
    }
}

struct Core(Channel);

impl Core {
    fn send(&mut self, message: ToDisplay) {
        self.0.send(&message).unwrap();
    }

    fn receive(&mut self) -> FromDisplay {
        self.0.receive_within(&mut Deadline::new(TIMEOUT)).unwrap()
    }

    fn show(&mut self) {
        let (new_cels, unused_cels) = Default::default();
        self.send(ToDisplay::Show {
            frame: Frame::new(320, 192),
            flags: Default::default(),
            new_cels,
            unused_cels,
        });
    }

    /// Opens the lib with a frame right behind, closes it, and returns its notices.
    fn play(mut self, lib_options: &[(&str, &str)]) -> Vec<String> {
        self.send(ToDisplay::Open(options(320, lib_options)));
        self.show();
        assert!(matches!(self.receive(), FromDisplay::Opened(..)), "nothing may come before `Opened`");
        let mut notices = Vec::new();
        loop {
            match self.receive() {
                FromDisplay::Notice(text) => notices.push(text),
                FromDisplay::FirstFrameShown => self.0.socket().shutdown(Shutdown::Write).unwrap(),
                FromDisplay::Closed => return notices,
                _ => panic!("the worker sent something else"),
            }
        }
    }
}

fn options(width: u32, pairs: &[(&str, &str)]) -> WindowOptions {
    let lib_options = pairs.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
    WindowOptions { width, height: 192, lib_options, ..WindowOptions::default() }
}

#[test]
fn a_prepared_lib_opens_with_the_later_request_and_is_opened_afresh_if_either_step_fails() {
    for lib in Fixture::in_both_languages() {
        assert_eq!(
            lib.start_prepared("").play(&[("say", "hello")]),
            ["prepared for 640, opened for 320", "hello"]
        );
        assert_eq!(lib.start_prepared("prepare").play(&[]), ["opened afresh"]);
        assert_eq!(lib.start_prepared("").play(&[("fail", "finish")]), ["opened afresh"]);
    }
}

#[test]
fn a_lib_that_is_never_opened_discards_what_it_prepared_and_says_nothing() {
    for lib in Fixture::in_both_languages() {
        let mut core = lib.start_prepared("");
        core.send(ToDisplay::Ping);
        assert!(matches!(core.receive(), FromDisplay::Pong));
        assert!(!lib.path("discarded").exists());
        core.0.socket().shutdown(Shutdown::Write).unwrap();
        assert!(matches!(core.receive(), FromDisplay::Closed));
        assert!(lib.path("discarded").exists());
    }
}

#[test]
fn a_lib_that_cannot_open_gives_the_reason_of_its_last_attempt_and_frames_are_still_taken() {
    let lib = Fixture::build("cc", "hosted.c", &[]);
    let mut core = lib.start_prepared("prepare");
    core.send(ToDisplay::Open(options(320, &[("fail", "open")])));
    assert!(matches!(core.receive(), FromDisplay::Failed(reason) if reason == "it will not open"));
    (0..2000).for_each(|_| core.show());
}

#[test]
fn the_last_value_of_an_option_wins_and_notices_are_bounded_and_printable() {
    let (lib, long) = (Fixture::build("cc", "hosted.c", &[]), format!("\x1b{}", "x".repeat(900)));
    let notices = lib.start().play(&[("say", "first"), ("say", &long), ("flood", "")]);
    assert_eq!(notices, ["opened afresh", &format!("\u{fffd}{}", "x".repeat(199)), "notice 0"]);
}

#[test]
fn only_a_lib_that_declares_it_is_known_to_leave_the_terminal_alone() {
    let may_use_terminal = |lib: Fixture| match describe(&lib.path("lib.so")) {
        Ok(Info::Lib(info)) => info.may_use_terminal,
        other => panic!("{other:?}"),
    };
    assert_eq!(Fixture::in_both_languages().map(may_use_terminal), [false, true]);
    assert!(!may_use_terminal(Fixture::build("c++", "hosted.cpp", &["-DNO_TERMINAL"])));
}
