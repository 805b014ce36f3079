//! These tests play a ROM interactively: in the terminal, in a window, and from the menu.

use super::{Screenshot, cycles, home_with, is_dark, odd_home};
use arcade_tests::{Home, Tty, XServer, keys, roms, wait_for, wait_until};

/// Starts the arcade on a terminal that has a half block for each of the `.gb`'s pixels.
pub fn start(home: &Home, arguments: &str) -> Tty {
    home.reset_log();
    home.on_a_terminal(&format!("./arcade terminal --sound off --log log {arguments}"), (160, 72))
}

fn is_dark_at(screen: &vt100::Screen, row: u16, column: u16) -> bool {
    let cell = screen.cell(row, column).unwrap();
    let color = if cell.contents().trim().is_empty() { cell.bgcolor() } else { cell.fgcolor() };
    matches!(color, vt100::Color::Rgb(r, g, b) if is_dark(u32::from_be_bytes([0, r, g, b])))
}

/// Waits until only the square is dark, `y` pixels from the top.
#[track_caller]
pub fn wait_for_square(tty: &Tty, y: u16) {
    let is_there = || {
        let screen = tty.screen();
        let is_dark = |row, column| is_dark_at(&screen, row, column);
        let is_right = |row| {
            (0..16).all(|column| is_dark(row, column) == (column < 8 && (y / 2..y / 2 + 4).contains(&row)))
        };
        (0..30).all(is_right) && !tty.text().contains('╭')
    };
    wait_for(|| format!("the square at {y}:\n{}", tty.text()), || is_there().then_some(()));
}

pub fn quit(mut tty: Tty) {
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn saving_loading_restarting_and_rewinding_work_and_the_replay_verifies() {
    for flag in ["", "--in-process"] {
        let home = home_with("terminal");
        let tty = start(&home, &format!("--game retro --content a.gb --record run.replay {flag}"));
        wait_for_square(&tty, 0);
        tty.send(keys::F6);
        tty.wait_for("Saved.");
        tty.send(" ");
        wait_for_square(&tty, 8);
        tty.send(keys::F8);
        home.wait_for_entry("game_started", 2);
        wait_for_square(&tty, 8);
        tty.send(keys::F7);
        tty.wait_for("Loaded.");
        wait_for_square(&tty, 0);
        tty.send(" ");
        wait_for_square(&tty, 8);
        tty.send(keys::ESCAPE);
        tty.click_on("Rewind");
        quit(tty);
        assert_eq!(home.json("replay run.replay")["checksum"], home.logged("quit")[0]["checksum"], "{flag}");
        assert_eq!(home.logged("game_failed").len(), 0);
    }
}

#[test]
fn holding_rewind_takes_a_press_back() {
    let home = home_with("terminal");
    let tty = start(&home, "--content a.gb");
    wait_for_square(&tty, 0);
    tty.send(" ");
    wait_for_square(&tty, 8);
    wait_until("the first row to be dark again", || {
        tty.send(keys::BACKSPACE);
        is_dark_at(&tty.screen(), 0, 0)
    });
    wait_for_square(&tty, 0);
}

#[test]
fn the_menu_browses_to_a_file_and_each_file_has_its_own_saves_and_run_to_continue() {
    let home = home_with("terminal");
    home.write("games/one.gb", roms::gb());
    home.write("games/two.gb", [&roms::gb()[..0x7fff], &[1]].concat());
    home.write("games/notes.txt", "");
    home.write("games/\x1b[2Jsly.gb", "");
    let tty = start(&home, "");
    tty.wait_for("INSERT A CARTRIDGE");
    tty.send(keys::ENTER);
    tty.wait_for("a.nes");
    tty.send("ga\r");
    tty.wait_for("[2J");
    assert!(!tty.text().contains("notes.txt"));
    tty.click_on("one.gb");
    wait_for_square(&tty, 0);
    tty.send(" ");
    wait_for_square(&tty, 8);
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    quit(tty);

    let tty = start(&home, "");
    tty.wait_for("You left off at");
    tty.wait_for("one.gb");
    tty.click_on("Back");
    tty.wait_until_gone("You left off at");
    tty.send(keys::ENTER);
    tty.click_on("two.gb");
    wait_for_square(&tty, 0);
    tty.send(keys::F7);
    tty.wait_for("Nothing is saved");
    tty.send(keys::F9);
    tty.wait_for("INSERT A CARTRIDGE");
    tty.send(keys::ENTER);
    tty.click_on("one.gb");
    tty.click_on("Continue");
    wait_for_square(&tty, 8);
}

#[test]
fn with_no_file_it_asks_for_one_and_the_next_game_is_one_that_can_start() {
    let home = home_with("muncher snake terminal");
    home.write("bad.gb", "no program");
    let tty = home.play("terminal --game retro");
    tty.click_on("bad.gb");
    tty.wait_for("the file is damaged");
    quit(tty);
    let tty = home.play("terminal --game muncher");
    tty.wait_for("Start now");
    tty.send(keys::F5);
    assert_eq!(home.wait_for_entry("game_started", 2)["game"], "snake");
}

#[test]
fn a_battery_survives_a_kill() {
    let home = home_with("terminal");
    let mut tty = start(&home, "--content a.gb");
    wait_for_square(&tty, 0);
    tty.send(" ");
    wait_until("the battery to be stored", || {
        Screenshot::of(&home, "--content a.gb --ticks 30", "").square() == (0, 8)
    });
    tty.process().signal(rustix::process::Signal::KILL);
    tty.program.wait();
    assert_eq!(Screenshot::of(&home, "--content a.gb --ticks 30", "").square(), (0, 8));
}

#[test]
fn a_swap_carries_it_to_a_window_that_shows_the_cores_aspect() {
    let server = XServer::start();
    for lib in ["minifb", "sdl2"] {
        let home = odd_home(&format!("terminal {lib}")).on(&server);
        let tty = home.play(
            "terminal --game retro --option core=./odd_libretro.so --option odd_habit=changes --sound off",
        );
        home.wait_for_entry("lib_opened", 1);
        tty.send(keys::F3);
        home.wait_for_entry("lib_opened", 2);
        let window = server.window();
        window.resize((480, 400));
        // The picture has 12x8 pixels, and must show three times as wide as high.
        let red = || window.picture().extent_of(0xff_0000);
        wait_for(
            || format!("{lib}: a wide pixel, not {:?}", red()),
            || (red() == Some([0, 120, 40, 20])).then_some(()),
        );
        assert_eq!(home.logged("game_started").len(), 1);
    }
}

#[test]
fn its_sound_reaches_the_device() {
    let home =
        home_with("terminal sdl2").set("SDL_AUDIODRIVER", "disk").set("SDL_DISKAUDIOFILE", "sound.raw");
    let _tty = home.play("terminal --content a.gba");
    // The disk driver keeps time only roughly, and the tone follows its clock.
    wait_until("a tenth of a second of the tone", || {
        let bytes = std::fs::read(home.path("sound.raw")).unwrap_or_default();
        let left: Vec<_> =
            bytes.as_chunks().0.iter().step_by(2).map(|sample| f32::from_le_bytes(*sample)).collect();
        let is_tone =
            |sound: &[f32]| cycles(sound).iter().filter(|cycle| (84..106).contains(*cycle)).count() >= 44;
        left.chunks_exact(4800)
            .any(|sound| sound.iter().any(|at| (at - sound[0]).abs() > 0.02) && is_tone(sound))
    });
}
