//! These tests join a host in a terminal from Chromium.

use super::owner_in_chromium::LISTEN;
use super::{home, share};
use arcade_tests::{Browser, Link, SlowLink, Tab, Tty, keys, wait_for, wait_until};
use serde_json::json;
use std::time::Duration;

fn join(tab: &Tab, link: &Link, name: &str) {
    tab.prepare(LISTEN);
    tab.go_to(&link.url);
    tab.click("#name");
    tab.call("Input.insertText", json!({"text": name}));
    tab.click("#card-button");
    tab.wait_for("Watching");
}

/// Returns the rows that the paddle on one side covers on the host's screen.
fn paddle_rows(tty: &Tty, is_left: bool) -> Vec<u16> {
    let (screen, columns) = (tty.screen(), if is_left { 2..4 } else { 76..78 });
    let ground = screen.cell(12, 20).unwrap().bgcolor();
    (3..22)
        .filter(|row| columns.clone().any(|column| screen.cell(*row, column).unwrap().bgcolor() != ground))
        .collect()
}

#[test]
fn two_guests_play_paddles_under_their_names_and_the_replay_verifies() {
    let (home, browser) = (home("paddles terminal"), Browser::start());
    let (mut tty, link) = share(&home, "--game paddles --mode versus --record run.replay");
    let relay = SlowLink::to(link.address, 1e9, Duration::ZERO);
    let (desk, phone) = (browser.tab((900, 600), false), browser.tab((390, 780), true));
    for (tab, name, wish, player) in [
        (&desk, "<i>Ann", "<i>Ann asks for pad 2.", "Player 2"),
        (&phone, "Zoé", "Zoé asks for your pad.", "Player 1"),
    ] {
        join(tab, &link.at(relay.address), name);
        tab.click("#ask");
        tty.wait_for(wish);
        tty.send("y");
        tab.wait_for(player);
    }
    tty.send(keys::F8);
    tty.wait_for("Player 1  Zoé");
    // The host has no pad, so the game does not wait for them.
    tty.send(&format!("\r{}", keys::FOCUS_OUT));
    tty.wait_until_gone("Start now");
    assert!(tty.wait_for("<I>ANN").0 < 40 && tty.wait_for("ZOÉ").0 > 40);

    phone.click("#pad-only");
    phone.wait_until("document.querySelector('canvas').offsetWidth == 0");
    desk.key(("w", "KeyW"), true);
    phone.touch("Start", &[(1, phone.middle_of("[data-direction=down]"))]);
    let are_at_the_walls = || paddle_rows(&tty, true).contains(&3) && paddle_rows(&tty, false).contains(&21);
    wait_for(|| format!("the paddles to move:\n{}", tty.text()), || are_at_the_walls().then_some(()));
    desk.wait_until("window.loudest > 0.05");

    relay.cut(true);
    desk.wait_for("RECONNECTING");
    let times = |event| home.logged_text(event, "name").iter().filter(|name| *name == "<i>Ann").count();
    wait_until("Ann's pad to be given up", || times("guest_left") == 1);
    relay.cut(false);
    desk.wait_for("Ask for a pad");
    desk.call("Page.reload", json!({}));
    wait_until("Ann to come back, unasked for her name", || times("guest_joined") == 3);
    desk.wait_for("Watching");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    desk.wait_for("THE INVITATION HAS ENDED");
    assert!(home.json("replay run.replay")["ticks"].as_u64().unwrap() > 10);
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn a_wrong_secret_and_another_sites_page_are_refused() {
    let (home, browser) = (home("witness terminal"), Browser::start());
    let (_tty, link) = share(&home, "");
    let tab = browser.tab((900, 600), false);
    tab.go_to(&link.url[..link.url.len() - 1]);
    tab.click("#card-button");
    tab.wait_for("THIS LINK DOES NOT WORK");

    let other_site = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let other_url = format!("http://{}/", other_site.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in other_site.incoming().flatten() {
            let _ = std::io::Read::read(&mut stream, &mut [0; 4096]);
            let _ = std::io::Write::write_all(
                &mut stream,
                b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nelsewhere",
            );
        }
    });
    let connect = format!(
        "new Promise(done => Object.assign(new WebSocket('ws://{}/socket'), {{ onopen: () => done('open'), onerror: () => done('refused') }}))",
        link.address
    );
    assert_eq!(tab.evaluate(&connect), "open");
    tab.go_to(&other_url);
    tab.wait_for("elsewhere");
    assert_eq!(tab.evaluate(&connect), "refused");
    assert_eq!(home.logged("guest_joined").len(), 0);
}
