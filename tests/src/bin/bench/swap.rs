//! Times a swap, from the key press to the game's picture in the next lib.

use crate::retroarch;
use crate::table::{Row, median};
use crate::timing::{FRAME_MS, has_picture, milliseconds, wait_for_picture};
use arcade_tests::{Artifacts, Home, Tty, XServer, keys, wait_until};
use rustix::process::Signal;
use std::time::Duration;

const ROUNDS: usize = 11;
const LAUNCHES: usize = 7;
/// A player looks at one lib for at least this long before trying the next.
const PAUSE: Duration = Duration::from_secs(1);
/// Each key has its code in a terminal, and its code on the X server.
const PREVIOUS_LIB: (&str, u8) = (keys::F2, 68);
const NEXT_LIB: (&str, u8) = (keys::F3, 69);
/// The score is in this corner of a window.
const CORNER: (usize, usize) = (128, 32);

struct Session<'a> {
    home: &'a Home,
    server: &'a XServer,
    tty: Tty,
    lib: &'a str,
    openings: usize,
}

impl<'a> Session<'a> {
    fn start(home: &'a Home, server: &'a XServer) -> Self {
        wait_until("the last window to go", || server.windows("arcade").is_empty());
        let tty = home.play("terminal --game muncher --demo");
        tty.wait_for("SCORE");
        Self { home, server, tty, lib: "terminal", openings: 1 }
    }

    /// Returns the milliseconds until `lib` shows the game.
    fn swap(&mut self, key: (&str, u8), lib: &'a str) -> f64 {
        let Self { home, server, tty, .. } = &*self;
        let from_terminal = self.lib == "terminal";
        // The previous lib outlives a swap for a moment, and its picture must not pass for the next one's.
        let old = if from_terminal {
            wait_until("the last window to go", || server.windows("arcade").is_empty());
            None
        } else {
            tty.wait_until_gone("SCORE");
            Some(server.window())
        };
        // A new window may also start with the pixels of the old one beneath it.
        old.inspect(|window| window.cover_corner(CORNER));
        std::thread::sleep(PAUSE);
        let openings = self.openings + 1;
        let took = milliseconds(|| {
            if from_terminal {
                tty.send(key.0)
            } else {
                server.tap(key.1)
            }
            if lib == "terminal" {
                tty.wait_for("SCORE");
                return;
            }
            wait_until("a picture", || {
                let mut windows = server.windows("arcade").into_iter();
                windows.any(|window| !old.is_some_and(|old| old.is(window)) && has_picture(window, CORNER))
            });
        });
        assert_eq!(home.wait_for_entry("lib_opened", openings)["lib"], lib);
        (self.lib, self.openings) = (lib, openings);
        took
    }
}

pub fn measure(built: &Artifacts) {
    let server = XServer::start();
    let home_with = |libs: &str| Home::of(built, &format!("muncher terminal {libs}")).on(&server);
    let peer = ("RetroArch, restart", retroarch::launch_milliseconds(&home_with(""), &server));

    for (key, route) in [
        (NEXT_LIB, &["terminal", "minifb", "sdl2", "terminal"][..]),
        (PREVIOUS_LIB, &["terminal", "sdl2", "minifb", "terminal"]),
        (NEXT_LIB, &["terminal", "gl3d", "terminal"]),
    ] {
        let home = home_with(&route[1..route.len() - 1].join(" "));
        let mut session = Session::start(&home, &server);
        let round = |_| route[1..].iter().map(|lib| session.swap(key, lib)).collect();
        // The first round holds the launch's first swap, for which nothing is prepared.
        let rounds: Vec<Vec<f64>> = (0..=ROUNDS).map(round).collect();
        for (index, libs) in route.windows(2).enumerate() {
            let ours = median(rounds[1..].iter().map(|round| round[index]).collect());
            let target = Some(target_frames(libs[1]) * FRAME_MS);
            Row { measure: &format!("Swap, {} to {}", libs[0], libs[1]), unit: "ms", ours, peer, target }
                .print();
        }
    }

    let [to_minifb, ..] = ["minifb", "sdl2", "gl3d"].map(|lib| {
        let home = home_with(lib);
        let ours =
            median((0..LAUNCHES).map(|_| Session::start(&home, &server).swap(NEXT_LIB, lib)).collect());
        let measure = &format!("The first swap of a launch, terminal to {lib}");
        Row { measure, unit: "ms", ours, peer, target: None }.print();
        ours
    });
    Row {
        measure: "Recovery, terminal killed to minifb",
        unit: "ms",
        ours: recovery(&home_with("minifb"), &server),
        peer: ("the first swap", to_minifb),
        target: Some(to_minifb + FRAME_MS),
    }
    .print();
}

fn target_frames(lib: &str) -> f64 {
    match lib {
        "sdl2" => 2.0,
        "gl3d" => 4.0,
        _ => 1.0,
    }
}

fn recovery(home: &Home, server: &XServer) -> f64 {
    let recover_once = |_| {
        let session = Session::start(home, server);
        let worker = session.tty.process().worker("display");
        milliseconds(|| {
            worker.signal(Signal::KILL);
            // The notice of the failure may lie over the score, so the maze below it counts too.
            wait_for_picture(server, "arcade", (CORNER.0, 4 * CORNER.1));
        })
    };
    median((0..ROUNDS).map(recover_once).collect())
}
