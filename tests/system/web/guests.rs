//! These tests cover what guests can do to a host in a terminal, and what they cannot.

use super::{home, is_loud, share};
use crate::witness::{printed, skip_countdown, wait_for_ticks, wait_until_printed};
use arcade_api::GamepadButton;
use arcade_tests::{Home, Link, PageClient, Received, Tty, keys, wait_until};
use rustix::process::Signal;
use serde_json::json;
use std::net::TcpStream;

const UP: u32 = GamepadButton::UP.0;

/// Returns a witness for two that is running, and its second player.
fn playing(home: &Home, options: &str) -> (Tty, Link, PageClient) {
    let (tty, link) = share(home, &format!("--game witness --mode pair {options}"));
    let mut guest = PageClient::join(&link, "Ann");
    assert_eq!(guest.get_pad(|| tty.send("y")), 2);
    skip_countdown(home, &tty);
    (tty, link, guest)
}

/// Returns what the QR code on the screen says, as a camera would read it.
fn scan(home: &Home, tty: &Tty) -> String {
    let rows: Vec<Vec<char>> = tty.text().lines().map(|line| line.chars().collect()).collect();
    let picture = image::GrayImage::from_fn(80 * 4, rows.len() as u32 * 8, |x, y| {
        let glyph = rows[y as usize / 8].get(x as usize / 4).unwrap_or(&' ');
        image::Luma([if ['█', ['▀', '▄'][y as usize / 4 % 2]].contains(glyph) { 255 } else { 0 }])
    });
    picture.save(home.path("screen.png")).unwrap();
    String::from_utf8(home.command("zbarimg --quiet --raw screen.png").output().unwrap().stdout).unwrap()
}

#[test]
fn an_invitation_shows_a_code_that_scans_and_can_be_ended() {
    let home = home("witness terminal").set("NO_COLOR", "1");
    home.reset_log();
    let tty = home.on_a_terminal("./arcade terminal --sound off --log log", (80, 23));
    tty.click_on("invite friends");
    tty.click_on("Only this computer, or");
    let link = Link::logged(&home, 1);
    tty.wait_for(&link.url);
    tty.wait_for("Only this computer, and");
    assert_eq!(scan(&home, &tty).trim(), link.url);

    let mut guest = PageClient::join(&link, "\x1b[2J\u{202e}Ann");
    assert_eq!(home.wait_for_entry("guest_joined", 1)["name"], "\u{fffd}[2J\u{fffd}Ann");
    tty.wait_for("[2J");
    tty.click_on("Open the link");
    wait_until("the browser", || home.read("opened").trim() == link.url);
    tty.click_on("End the invitation");
    assert_eq!(guest.wait_for_goodbye(), 4002);
    assert_eq!(home.wait_for_entry("guest_left", 1)["guest"], 1);
    wait_until("the port to close", || TcpStream::connect(link.address).is_err());
    tty.wait_for("The invitation has ended");
    tty.send(keys::ESCAPE);
    tty.click_on("Invite friends");
    tty.click_on("Only this computer, or");
    assert_ne!(Link::logged(&home, 2).secret, link.secret);
}

#[test]
fn a_guest_works_only_their_own_pad_and_the_replay_verifies() {
    let home = home("witness terminal terminal-pixels");
    let (mut tty, _, mut guest) = playing(&home, "--record run.replay");
    for code in [27, 0x11_0103, 0x11_0109, u32::from('c')] {
        guest.send(json!({"event": [1, code, 2, 0, 0]}));
    }
    guest.send(json!({"event": [10, 0, 0, 0, 0]}));
    guest.send(json!({"text": "hello"}));
    // On a gamepad here, these would pause the game.
    guest.hold(&[GamepadButton::BACK.0, GamepadButton::GUIDE.0, GamepadButton::START.0]);
    guest.hold(&[GamepadButton::A.0]);
    guest.hold(&[]);
    wait_until_printed(&home, "press", &["p2 select", "p2 start", "p2 a"]);
    tty.send("w ");
    wait_until_printed(&home, "press", &["p2 select", "p2 start", "p2 a", "p1 a"]);
    assert_eq!(printed(&home, "key"), ["77", "20"]);
    assert_eq!(printed(&home, "text"), ["w"]);

    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.send(keys::F3);
    home.wait_for_entry("lib_opened", 2);
    tty.send(keys::F7);
    home.wait_for_entry("game_started", 2);
    let ticks = crate::witness::ticks(&home).len();
    guest.receive_until(|_| crate::witness::ticks(&home).len() > ticks + 3);
    guest.hold(&[GamepadButton::A.0]);
    guest.receive_until(|_| printed(&home, "press").len() == 5);
    tty.send(keys::CTRL_C);
    assert_eq!((tty.wait_for_exit(), guest.wait_for_goodbye()), (Some(0), 4002));
    assert_eq!(home.json("replay run.replay --log log")["score"], 10);
    assert_eq!(printed(&home, "press").last().unwrap(), "p2 a");
}

#[test]
fn a_stalled_guest_harms_nobody_and_their_keys_are_released() {
    let home = home("witness terminal");
    let (tty, link, mut stalled) = playing(&home, "--option flicker=1");
    stalled.hold(&[UP]);
    let mut other = PageClient::join(&link, "Bob");
    other.receive_until(|_| printed(&home, "release") == ["p2 up"]);
    (0..30).for_each(|_| other.wait_for_picture());
    wait_for_ticks(&home, 30);
    assert!(!tty.text().contains("PAUSED"));

    // What was queued for it is little, so it is soon back in the present and still has its pad.
    stalled.hold(&[UP]);
    wait_until_printed(&home, "press", &["p2 up", "p2 up"]);
    drop(stalled);
    assert_eq!(home.wait_for_entry("guest_left", 1)["name"], "Ann");
    wait_until_printed(&home, "release", &["p2 up", "p2 up"]);
    tty.send("s");
    wait_until_printed(&home, "press", &["p2 up", "p2 up", "p2 down"]);
}

#[test]
fn a_guest_who_comes_late_hears_the_tune_though_the_host_is_muted() {
    let home = home("witness terminal");
    home.write(".config/arcade/settings.json", r#"{"volume": 0}"#);
    let (tty, link) = share(&home, "--game witness --option hum=1 --assets assets");
    tty.send(keys::ENTER);
    skip_countdown(&home, &tty);
    wait_for_ticks(&home, 60);
    let mut guest = PageClient::join(&link, "Ann");
    (0..30).for_each(|_| {
        drop(guest.receive_until(|got| matches!(got, Received::Sound(bytes) if is_loud(bytes))))
    });
}

#[test]
fn when_the_guests_lib_dies_the_host_plays_on() {
    let home = home("witness terminal");
    let (tty, _, mut guest) = playing(&home, "");
    guest.hold(&[UP]);
    wait_until_printed(&home, "press", &["p2 up"]);
    let is_server = |worker: &arcade_tests::Process| worker.network_sockets() > 0;
    tty.process().children().into_iter().find(is_server).unwrap().signal(Signal::KILL);
    tty.wait_for("The invitation has ended, since");
    wait_until_printed(&home, "release", &["p2 up"]);
    wait_for_ticks(&home, 5);
}

#[test]
fn a_page_that_connects_again_keeps_its_pad_with_nothing_held() {
    let home = home("witness terminal");
    let (tty, link) = share(&home, "--game witness --mode pair");
    let connect = || {
        let mut page = PageClient::open(&link, Some(&format!("http://{}", link.address))).unwrap();
        page.send(json!({"secret": link.secret, "name": "Ann", "page": "1,2"}));
        page
    };
    let mut guest = connect();
    guest.get_pad(|| tty.send("y"));
    skip_countdown(&home, &tty);
    // The first connection dies unnoticed, and the second is closed.
    let mut dead = Vec::new();
    for count in 1..=2 {
        guest.hold(&[UP]);
        wait_until_printed(&home, "press", &vec!["p2 up"; count]);
        dead.extend(Some(guest).filter(|_| count == 1));
        guest = connect();
        guest.receive_until(|received| *received == Received::Status { player: 2, flags: 0 });
        wait_until_printed(&home, "release", &vec!["p2 up"; count]);
    }
    assert_eq!((dead[0].wait_for_goodbye(), home.logged("guest_joined").len()), (4003, 1));
}
