//! Tests pixels in the terminal by decoding them back into the frame.

use crate::witness::{printed, wait_until_printed};
use arcade_tests::{
    Capabilities, ChildGuard, Graphics, Home, Picture, Tty, XServer, keys, wait_for, wait_until,
};
use rustix::process::Signal;

const FORCE: &str = "ARCADE_TERMINAL_GRAPHICS";
const CELL: (usize, usize) = (9, 20);
/// The frame's corner lies here in a terminal of 80x24 such cells. Sixel leaves the last row alone.
const KITTY_CORNER: (usize, usize) = (36, 40);
const SIXEL_CORNER: (usize, usize) = (36, 20);
/// Sixel has its colours in percent.
const SIXEL_ERROR: u8 = 1;
const IMAGES: [(Capabilities, (usize, usize), u8); 2] =
    [(Capabilities::KITTY, KITTY_CORNER, 0), (Capabilities::SIXEL, SIXEL_CORNER, SIXEL_ERROR)];

/// Over SSH it waits long enough for a busy machine's answers.
fn home() -> Home {
    Home::with("mosaic terminal terminal-pixels").set("SSH_CONNECTION", "yes")
}

fn start(home: &Home, capabilities: Capabilities, arguments: &str) -> Tty {
    home.reset_log();
    let line = format!("--ctty ./arcade terminal-pixels --sound off --log log {arguments}");
    Tty::with_graphics(home.command(&line), (80, 24), Graphics::new(capabilities, CELL))
}

fn play(home: &Home, capabilities: Capabilities, options: &str) -> Tty {
    let tty = start(home, capabilities, &format!("--game mosaic {options}"));
    home.wait_for_entry("lib_opened", 1);
    tty.send(keys::ENTER);
    tty
}

/// Returns the mosaic once it stands still, from a run with no display.
fn finished(home: &Home, options: &str) -> Picture {
    assert_eq!(home.run(&format!("run mosaic {options} --screenshot frame.png")).status, Some(0));
    let image = image::open(home.path("frame.png")).unwrap().into_rgb8();
    let pixels = image.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]));
    Picture { size: (image.width() as usize, image.height() as usize), pixels: pixels.collect() }
}

fn difference(a: u32, b: u32) -> u8 {
    let channels = a.to_be_bytes().into_iter().zip(b.to_be_bytes()).map(|(a, b)| a.abs_diff(b));
    if (a | b) >> 24 == 0 { channels.max().unwrap() } else { u8::MAX }
}

/// Returns the largest difference between the frame, at a whole scale, and the screen from `corner` on.
fn error(screen: &Picture, frame: &Picture, corner: (usize, usize), scale: usize) -> u8 {
    let dots = (0..frame.size.1 * scale).flat_map(|y| (0..frame.size.0 * scale).map(move |x| (x, y)));
    let error_at = |(x, y): (usize, usize)| {
        let shown = screen.pixels.get((corner.1 + y) * screen.size.0 + corner.0 + x);
        shown.map_or(u8::MAX, |shown| difference(*shown, frame.pixels[y / scale * frame.size.0 + x / scale]))
    };
    dots.map(error_at).max().unwrap()
}

#[track_caller]
fn wait_until_shown(tty: &Tty, frame: &Picture, corner: (usize, usize), scale: usize, most: u8) {
    let error = || error(&tty.graphics(|graphics| graphics.picture()), frame, corner, scale);
    wait_for(|| format!("the frame; it is off by {}", error()), || (error() <= most).then_some(()));
}

#[track_caller]
fn assert_no_faults(tty: &Tty) {
    assert_eq!(tty.graphics(|graphics| graphics.faults.clone()), [""; 0]);
}

/// Each half block holds the mean light of its 8x8 pixels.
#[track_caller]
fn wait_until_shown_in_blocks(tty: &Tty, frame: &Picture) {
    let mean = |x: usize, y: usize| {
        let pixels = (0..64).map(|index| frame.pixels[(y * 8 + index / 8) * 640 + x * 8 + index % 8]);
        let light = |channel: usize| {
            pixels.clone().map(|it| f64::from(it.to_be_bytes()[channel]).powi(2)).sum::<f64>()
        };
        u32::from_be_bytes([0, 1, 2, 3].map(|channel| (light(channel) / 64.0).sqrt().round() as u8))
    };
    let expected =
        Picture { size: (80, 48), pixels: (0..80 * 48).map(|dot| mean(dot % 80, dot / 80)).collect() };
    wait_until("the frame in half blocks", || error(&half_blocks(tty), &expected, (0, 0), 1) <= 1);
}

fn half_blocks(tty: &Tty) -> Picture {
    let screen = tty.screen();
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let dot = |(x, y): (u16, u16)| {
        let cell = screen.cell(y / 2, x).unwrap();
        let is_ink = ["█", ["▀", "▄"][usize::from(y % 2)]].contains(&cell.contents());
        match if is_ink { cell.fgcolor() } else { cell.bgcolor() } {
            vt100::Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
            _ => u32::MAX,
        }
    };
    let dots = (0..rows * 2).flat_map(|y| (0..columns).map(move |x| (x, y)));
    Picture { size: (columns.into(), usize::from(rows) * 2), pixels: dots.map(dot).collect() }
}

#[test]
fn the_changes_add_up_to_the_frame_at_each_size_and_a_still_one_is_silent() {
    let home = home();
    let frame = finished(&home, "");
    for (capabilities, corner, most) in IMAGES {
        let tty = play(&home, capabilities, "");
        wait_until_shown(&tty, &frame, corner, 1, most);
        assert_no_faults(&tty);
        tty.resize((160, 42));
        wait_until_shown(&tty, &frame, (72, 20), 2, most);
        wait_until("silence", || {
            let before = tty.bytes_received();
            std::thread::sleep(std::time::Duration::from_millis(500));
            tty.bytes_received() == before
        });
        assert_no_faults(&tty);
    }
}

#[test]
fn a_terminal_that_has_no_images_or_does_not_answer_gets_half_blocks() {
    for (home, capabilities) in
        [(home(), Capabilities::PLAIN), (Home::with("mosaic terminal-pixels"), Capabilities::SILENT)]
    {
        wait_until_shown_in_blocks(&play(&home, capabilities, ""), &finished(&home, ""));
    }
}

#[test]
fn the_variable_forces_an_encoding_and_a_wrong_one_is_named() {
    let both = Capabilities { sixel: Some(256), ..Capabilities::KITTY };
    let frame = finished(&home(), "");
    let forced = |value| home().set(FORCE, value);
    let mute = Capabilities { answers: false, ..both };
    wait_until_shown(&play(&forced("kitty"), mute, ""), &frame, KITTY_CORNER, 1, 0);
    wait_until_shown(&play(&forced(" Sixel"), both, ""), &frame, SIXEL_CORNER, 1, SIXEL_ERROR);
    wait_until_shown_in_blocks(&play(&forced("blocks"), both, ""), &frame);

    let home = forced("sixels");
    let mut tty = start(&home, both, "");
    assert_eq!(tty.wait_for_exit(), Some(1));
    tty.wait_for("ARCADE_TERMINAL_GRAPHICS is \"sixels\"");
    let mut tty = start(&home, both, "--lib-option graphics=pictures");
    assert_eq!(tty.wait_for_exit(), Some(1));
    tty.wait_for("the option graphics is \"pictures\"");
}

#[test]
fn a_picture_of_many_colours_is_exact_in_kitty_and_stays_within_sixels_palette() {
    let (home, options) = (home(), "--option noise=on --option stones=3");
    let frame = finished(&home, options);
    let sixteen = Capabilities { sixel: Some(16), ..Capabilities::SIXEL };
    for (capabilities, corner, most) in [
        (Capabilities::KITTY, KITTY_CORNER, 0),
        (Capabilities::SIXEL, SIXEL_CORNER, 80),
        (sixteen, SIXEL_CORNER, 190),
    ] {
        let tty = play(&home, capabilities, options);
        wait_until_shown(&tty, &frame, corner, 1, most);
        assert_no_faults(&tty);
    }
}

#[test]
fn a_game_of_nothing_but_pixels_fills_either_lib() {
    let (home, options) = (home(), "--option noise=alone");
    let frame = finished(&home, options);
    assert_eq!(frame.size, (64, 64));
    for lib in ["terminal", "terminal-pixels"] {
        let tty =
            home.on_a_terminal(&format!("./arcade {lib} --game mosaic {options} --sound off"), (80, 32));
        wait_until(&format!("a half block a pixel in {lib}"), || {
            error(&half_blocks(&tty), &frame, (8, 0), 1) == 0
        });
    }
    let tty = play(&home, Capabilities::KITTY, options);
    tty.resize((80, 32));
    wait_until_shown(&tty, &frame, (36, 0), 10, 0);
}

#[test]
fn only_what_changed_is_sent() {
    let home = Home::with("witness terminal-pixels").set("SSH_CONNECTION", "yes");
    for capabilities in [Capabilities::KITTY, Capabilities::SIXEL, Capabilities::PLAIN] {
        let tty = start(&home, capabilities, "--game witness");
        home.wait_for_entry("lib_opened", 1);
        tty.send(keys::ENTER);
        wait_until("30 frames", || tty.graphics(|graphics| graphics.updates) > 30);
        let written = String::from_utf8_lossy(&tty.received()).into_owned();
        let mut sizes: Vec<_> = written.split("\x1b[?2026h").skip(1).map(str::len).collect();
        let whole = sizes[0];
        sizes.sort_unstable();
        assert!(sizes[sizes.len() / 2] * 10 < whole, "{capabilities:?}: {sizes:?}");
    }
}

#[test]
fn on_a_slow_link_frames_are_dropped_and_the_last_one_follows() {
    let (home, options) = (home(), "--option stones=120 --option noise=on");
    let frame = finished(&home, options);
    // One takes all that is written, as SSH does; the other stops reading.
    let links: [fn(&Tty, bool); 2] =
        [|tty, slow| tty.graphics(|graphics| graphics.holds_answers = slow), |tty, slow| tty.stall(slow)];
    for slow_down in links {
        let tty = start(&home, Capabilities::KITTY, &format!("--game mosaic {options}"));
        home.wait_for_entry("lib_opened", 1);
        slow_down(&tty, true);
        tty.send(keys::ENTER);
        wait_until_printed(&home, "laid", &["all"]);
        slow_down(&tty, false);
        wait_until_shown(&tty, &frame, KITTY_CORNER, 1, 0);
        let updates = tty.graphics(|graphics| graphics.updates);
        assert!(updates < 20, "{updates} frames were sent");
    }
}

#[test]
fn no_image_is_left_after_a_quit_a_swap_or_a_crash() {
    let home = home();
    let ways: [&dyn Fn(&Tty); 4] = [
        &|tty| tty.send(keys::CTRL_C),
        &|tty| tty.process().signal(Signal::TERM),
        &|tty| tty.send(keys::F2),
        &|tty| tty.process().worker("display").signal(Signal::KILL),
    ];
    for (capabilities, ..) in IMAGES {
        for (index, leave) in ways.iter().enumerate() {
            let mut tty =
                play(&home, Capabilities { mouse_in_pixels: true, ..capabilities }, "--option stones=9999");
            wait_until("an image", || tty.unrestored_modes().contains(&"images"));
            leave(&tty);
            if index >= 2 {
                assert_eq!(home.wait_for_entry("lib_opened", 2)["lib"], "terminal");
                wait_until("the images to go", || !tty.unrestored_modes().contains(&"images"));
                assert!(!tty.unrestored_modes().contains(&"the mouse in pixels"));
                tty.send(keys::CTRL_C);
            }
            assert_eq!(tty.wait_for_exit(), Some(0));
        }
    }
}

#[test]
fn ctrl_z_leaves_the_shell_no_image_and_no_answer_and_fg_brings_the_picture_back() {
    let home = home();
    let shell = home.command("--ctty bash --norc --noediting");
    let tty = Tty::with_graphics(shell, (80, 24), Graphics::new(Capabilities::KITTY, CELL));
    tty.send("./arcade terminal-pixels --game mosaic --sound off --log log\n");
    home.wait_for_entry("lib_opened", 1);
    tty.send(keys::CTRL_Z);
    tty.wait_for("Stopped");
    tty.wait_until_restored();
    tty.send("fg\n");
    home.wait_for_entry("lib_opened", 2);
    tty.send(keys::ENTER);
    wait_until_shown(&tty, &finished(&home, ""), KITTY_CORNER, 1, 0);
}

#[test]
fn the_mouse_lands_on_the_frames_pixel() {
    let home = home();
    let in_pixels = Capabilities { mouse_in_pixels: true, ..Capabilities::KITTY };
    // Reports count from 1. Without pixels, a click is in the middle of its cell.
    for (capabilities, (x, y), expected) in [
        (in_pixels, (36 + 101, 40 + 51), "100 50"),
        (Capabilities::KITTY, (15, 8), "94 110"),
        (Capabilities::SIXEL, (15, 8), "94 130"),
        (Capabilities::PLAIN, (15, 8), "116 120"),
    ] {
        let tty = play(&home, capabilities, "--option stones=1");
        wait_until_printed(&home, "laid", &["all"]);
        tty.send(&format!("\x1b[<35;0;0M\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
        wait_until("the click", || !printed(&home, "pointer").is_empty());
        assert_eq!(printed(&home, "pointer"), [expected], "{capabilities:?}");
    }
}

#[test]
fn in_half_blocks_the_menu_and_dialogs_can_be_read_and_clicked() {
    let home = Home::with("snake witness terminal-pixels");
    let mut tty = start(&home, Capabilities::PLAIN, "");
    tty.wait_for("HIGH SCORES");
    tty.wait_for("A   R   C   A   D   E");
    tty.wait_for("▀");
    tty.click_on("Witness");
    tty.wait_for("WITNESS");
    tty.send(keys::ENTER);
    tty.wait_for("Start now");
    tty.send(keys::ESCAPE);
    tty.wait_for("PAUSED");
    tty.resize((170, 50));
    tty.click_on("Q u i t");
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn where_half_blocks_cannot_be_shown_it_shows_text() {
    let home = Home::with("snake terminal-pixels").set("LC_ALL", "C");
    let tty = start(&home, Capabilities::PLAIN, "");
    tty.wait_for("HIGH SCORES");
    assert!(tty.received().is_ascii());
}

#[test]
fn a_multiplexer_is_asked_nothing() {
    let home = home().set("TERM", "tmux-256color");
    let tty = start(&home, Capabilities::KITTY, "");
    tty.wait_for("HIGH SCORES");
    assert!(!String::from_utf8_lossy(&tty.received()).contains("\x1b_G"));
}

#[test]
fn xterm_and_kitty_show_the_frame_and_f3_swaps_there() {
    let server = XServer::start();
    let kitty = "kitty --config NONE -o remember_window_size=no -o initial_window_width=900 -o initial_window_height=500";
    for (encoding, terminal, most) in
        [("sixel", "xterm -ti vt340 -fn 6x13 -geometry 120x36", 3), ("kitty", kitty, 1)]
    {
        let home = home().on(&server).set(FORCE, encoding);
        let frame = finished(&home, "");
        let line = format!(
            "{terminal} -T {encoding} -e ./arcade terminal-pixels --game mosaic --sound off --log log"
        );
        let _terminal = ChildGuard::start(home.command(&line).stderr(std::process::Stdio::null()));
        let window = wait_for(|| terminal.to_owned(), || server.windows(encoding).pop());
        wait_until(&format!("the frame in {terminal}"), || {
            let screen = window.picture();
            let corner = screen.pixels.iter().position(|pixel| difference(*pixel, frame.pixels[0]) <= most);
            corner
                .is_some_and(|at| error(&screen, &frame, (at % screen.size.0, at / screen.size.0), 1) <= most)
        });
        window.focus();
        for (count, lib) in [(2, "terminal"), (3, "terminal-pixels")] {
            server.press("F3");
            assert_eq!(home.wait_for_entry("lib_opened", count)["lib"], lib);
        }
    }
}
