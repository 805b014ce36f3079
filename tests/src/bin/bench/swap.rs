//! From the key press to the game's picture in the next lib.

use crate::table::{Row, median};
use arcade_tests::{Built, Home, Running, XServer, keys, wait_until};
use std::process::Stdio;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const F2: u8 = 68;
const F3: u8 = 69;
const TWO_FRAMES_MS: f64 = 33.3;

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
    let swaps = ["terminal to minifb", "minifb to terminal", "terminal to sdl2", "sdl2 to terminal"];
    for (index, swap) in swaps.into_iter().enumerate() {
        let ours = median(rounds.iter().map(|round| round[index]).collect());
        let target = (!swap.ends_with("sdl2")).then_some(TWO_FRAMES_MS);
        Row { measure: &format!("Swap, {swap}"), unit: "ms", ours, peer, target }.print();
    }
}
