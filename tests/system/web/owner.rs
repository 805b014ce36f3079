//! These tests cover when the owner's page listens, and how it takes part in swaps.

use super::{home, is_loud};
use crate::sound::wait_for_tone;
use crate::witness::{ticks, wait_for_ticks, wait_until_still};
use arcade_tests::{Home, Link, PageClient, Process, Received, keys, wait_until};
use rustix::process::Signal;
use serde_json::json;

const F3: u32 = 0x11_0103;

fn sockets(arcade: Process) -> usize {
    arcade.family().into_iter().map(Process::network_sockets).sum()
}

/// Sends a press and a release, of a key if `kind` is 1 and of a mouse button if it is 5.
fn press(page: &mut PageClient, kind: u32, code: u32) {
    [kind, kind + 1].into_iter().for_each(|kind| page.send(json!({"event": [kind, code, 0, 0, 0]})));
}

#[track_caller]
fn wait_for_lib(home: &Home, number: usize, id: &str) {
    assert_eq!(home.wait_for_entry("lib_opened", number)["lib"], id);
}

#[test]
fn nothing_listens_until_the_player_asks_and_then_the_link_lasts_through_swaps() {
    for flag in ["", "--in-process"] {
        let home = home("witness terminal");
        let mut tty = home.play(&format!("--sound off {flag}"));
        tty.wait_for("Web browser");
        tty.send(keys::F3);
        tty.wait_for("There is no other graphics lib.");
        assert_eq!(sockets(tty.process()), 0);

        tty.click_on("Web browser");
        let link = Link::logged(&home, 1);
        tty.wait_for(&link.url);
        wait_until("the browser", || home.read("opened") == format!("{}\n", link.url));
        let mut page = PageClient::join(&link, "");
        page.wait_for_picture();
        press(&mut page, 1, F3);
        wait_for_lib(&home, 3, "terminal");
        // A parked page works no key.
        press(&mut page, 1, 13);
        tty.wait_for("HIGH SCORES");
        tty.send(keys::F3);
        wait_for_lib(&home, 4, "web");
        press(&mut page, 1, F3);
        wait_for_lib(&home, 5, "terminal");
        press(&mut page, 5, 0);
        wait_for_lib(&home, 6, "web");
        assert_eq!((home.logged("web_listening").len(), home.logged("game_started").len()), (1, 0));
        assert_eq!(home.read("opened").lines().count(), 1);

        tty.send(keys::CTRL_C);
        assert_eq!((page.wait_for_goodbye(), tty.wait_for_exit()), (4002, Some(0)));
        let next = home.play("--sound off");
        next.wait_for("HIGH SCORES");
        assert_eq!(sockets(next.process()), 0);
    }
}

#[test]
fn it_is_never_opened_in_place_of_a_screen_that_fails() {
    let run = home("witness terminal").run("--ticks 1");
    assert!(run.status == Some(1) && run.stderr.contains("cannot open terminal"), "{}", run.stderr);
}

#[test]
fn the_game_waits_for_a_page_and_pauses_when_that_falls_silent_or_is_replaced() {
    let home = home("witness");
    let _tty = home.play("web --game witness");
    let link = Link::logged(&home, 1);
    wait_until_still(&home);
    let mut first = PageClient::join(&link, "");
    press(&mut first, 1, 13);
    wait_for_ticks(&home, 5);
    // It keeps the connection open, and says no more.
    wait_until_still(&home);
    let mut second = PageClient::join(&link, "");
    assert_eq!(first.wait_for_goodbye(), 4003);
    second.wait_for_picture();
    press(&mut second, 1, 13);
    wait_for_ticks(&home, 5);
}

#[test]
fn the_sound_goes_with_the_player_between_the_page_and_this_machine() {
    let home = home("witness terminal sdl2");
    let tty = home.play("web --game witness --option hum=1 --assets assets --ticks 99999");
    let mut page = PageClient::join(&Link::logged(&home, 1), "");
    let hear = |page: &mut PageClient| {
        page.receive_until(|got| matches!(got, Received::Sound(bytes) if is_loud(bytes)))
    };
    wait_for_ticks(&home, 1);
    hear(&mut page);
    wait_for_tone(&home, false);
    press(&mut page, 1, F3 - 1);
    wait_for_lib(&home, 2, "terminal");
    wait_for_tone(&home, true);
    tty.send(keys::F3);
    wait_for_lib(&home, 3, "web");
    wait_for_tone(&home, false);
    // The page has not been read since, and what it was sent before is less than this.
    (0..100).for_each(|_| drop(hear(&mut page)));
}

#[test]
fn a_parked_page_outlasts_a_suspension() {
    let home = home("witness terminal");
    let tty = home.play("web --sound off");
    let mut page = PageClient::join(&Link::logged(&home, 1), "");
    press(&mut page, 1, F3);
    wait_for_lib(&home, 2, "terminal");
    tty.send(keys::CTRL_Z);
    wait_until("the terminal to open again", || {
        tty.process().signal(Signal::CONT);
        home.logged("lib_opened").len() == 3
    });
    press(&mut page, 5, 0);
    wait_for_lib(&home, 4, "web");
    assert_eq!(home.logged("web_listening").len(), 1);
}

#[test]
fn a_page_that_is_in_use_gives_way_only_when_the_owner_says_so() {
    let home = home("witness");
    let _tty = home.play("web --game witness");
    let link = Link::logged(&home, 1);
    let connect = |page: &str, insists: bool| {
        let mut client = PageClient::open(&link, Some(&format!("http://{}", link.address))).unwrap();
        client.send(json!({"secret": link.secret, "page": page, "insists": insists}));
        client
    };
    let mut first = connect("first", false);
    press(&mut first, 1, 13);
    first.receive_until(|_| !ticks(&home).is_empty());
    press(&mut first, 1, 13);
    assert_eq!(connect("unseen", false).receive(), Received::Closed(4003));
    connect("second", true).wait_for_picture();
    assert_eq!(first.wait_for_goodbye(), 4003);
}
