//! From the key press to the game's picture in the next lib.

use crate::retroarch;
use crate::table::{Row, median};
use crate::timing::{FRAME_MS, milliseconds, wait_for_picture};
use arcade_tests::{Built, Home, XServer, keys, wait_until};
use rustix::process::Signal;

const ROUNDS: usize = 15;
const F2: u8 = 68;
const F3: u8 = 69;

pub fn measure(built: &Built) {
    let server = XServer::start();
    let home = Home::of(built, "muncher terminal minifb sdl2").on(&server);
    let peer = ("RetroArch, restart", retroarch::launch_milliseconds(&home, &server));
    let tty = home.play("terminal --game muncher --demo");
    tty.wait_for("SCORE");

    let to_a_window = |key| {
        milliseconds(|| {
            tty.send(key);
            wait_for_picture(&server, "arcade", (128, 32));
        })
    };
    let to_the_terminal = |key| {
        server.window();
        milliseconds(|| {
            server.tap(key);
            tty.wait_for("SCORE");
        })
    };
    let round = |_| [to_a_window(keys::F3), to_the_terminal(F2), to_a_window(keys::F2), to_the_terminal(F3)];
    let rounds: Vec<[f64; 4]> = (0..ROUNDS).map(round).collect();
    let to_minifb = median(rounds.iter().map(|round| round[0]).collect());
    drop(tty);
    let swaps = ["terminal to minifb", "minifb to terminal", "terminal to sdl2", "sdl2 to terminal"];
    for (index, swap) in swaps.into_iter().enumerate() {
        let ours = median(rounds.iter().map(|round| round[index]).collect());
        let target = (!swap.ends_with("sdl2")).then_some(2.0 * FRAME_MS);
        Row { measure: &format!("Swap, {swap}"), unit: "ms", ours, peer, target }.print();
    }
    Row {
        measure: "Recovery, terminal killed to minifb",
        unit: "ms",
        ours: recovery(built, &server),
        peer: ("the same swap", to_minifb),
        target: Some(to_minifb + FRAME_MS),
    }
    .print();
}

fn recovery(built: &Built, server: &XServer) -> f64 {
    let home = Home::of(built, "muncher terminal minifb").on(server);
    let recover_once = |_| {
        wait_until("the last window to go", || server.windows("arcade").is_empty());
        let tty = home.play("terminal --game muncher --demo");
        tty.wait_for("SCORE");
        let worker = tty.process().worker("display");
        milliseconds(|| {
            worker.signal(Signal::KILL);
            wait_for_picture(server, "arcade", (128, 32));
        })
    };
    median((0..ROUNDS).map(recover_once).collect())
}
