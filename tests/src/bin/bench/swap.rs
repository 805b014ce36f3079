//! From the key press to the game's picture in the next lib.

use crate::table::{Row, median};
use arcade_tests::{Built, Home, Running, XServer, keys, wait_until};
use rustix::process::Signal;
use std::process::Stdio;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const F2: u8 = 68;
const F3: u8 = 69;
const FRAME_MS: f64 = 16.67;

fn milliseconds(action: impl FnOnce()) -> f64 {
    std::thread::sleep(Duration::from_millis(200));
    let start = Instant::now();
    action();
    start.elapsed().as_secs_f64() * 1000.0
}

/// Waits for a window that has more than one colour in its top left corner.
fn wait_for_picture(server: &XServer, title: &str, corner: (usize, usize)) {
    let has_picture = |pixels: Vec<u32>| pixels.iter().any(|pixel| *pixel != pixels[0]);
    wait_until("a picture", || {
        server.windows(title).iter().any(|window| has_picture(window.corner(corner).pixels))
    });
}

/// RetroArch has to be started again to change its video driver.
fn retroarch_start(home: &Home, server: &XServer) -> f64 {
    home.write(
        "retroarch.cfg",
        "video_driver = sdl2\nmenu_driver = rgui\naudio_driver = null\nconfig_save_on_exit = false\n",
    );
    let start_once = |_| {
        let mut running = None;
        milliseconds(|| {
            let mut command = home.command("retroarch --menu --config retroarch.cfg");
            running = Some(Running::start(command.stdout(Stdio::null()).stderr(Stdio::null())));
            wait_for_picture(server, "RetroArch", (160, 120));
        })
    };
    median((0..5).map(start_once).collect())
}

pub fn measure(built: &Built) {
    let server = XServer::start();
    let home = Home::of(built, "muncher terminal minifb sdl2").on(&server);
    let peer = ("RetroArch, restart", retroarch_start(&home, &server));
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
