//! These tests join a match of a ROM, which each player must have a copy of.

use super::{home_with, run_tool};
use arcade_tests::{Peer, keys, roms};

#[test]
fn the_menu_names_the_hosts_rom_and_offers_the_browser() {
    let (ann, bob) = (home_with(""), home_with("paddles terminal"));
    ann.write("Duel.gb", roms::busy_gb());
    bob.write("mine.gb", roms::busy_gb());
    ["zip mine.zip a.gb mine.gb", "rm mine.gb"].iter().for_each(|line| run_tool(&bob, line));
    let (host, address) = Peer::host(&ann, "retro --content Duel.gb --ticks 30");
    let guest = bob.play("--sound off --player Bob");
    guest.wait_for("V join a match");
    guest.send("v");
    guest.wait_for("Address    _");
    guest.send(&format!("{address}\rsecret\r"));
    guest.wait_for("The host plays");
    guest.wait_for("Duel.gb");
    host.wait_for_stderr("Bob cannot join: they have yet to choose their copy of Duel.gb");
    guest.send(keys::ENTER);
    guest.wait_for("FIND Duel.gb");
    guest.click_on("a.nes");
    guest.wait_for("That is not the host's Duel.gb");
    guest.click_on("mine.zip");
    assert_eq!(host.summary()["ticks"], 30);
    guest.wait_for("TIME IS UP");
}

#[test]
fn a_guest_finds_a_rom_that_it_has_played_and_is_otherwise_told_its_name() {
    let (ann, bob) = (home_with(""), home_with(""));
    run_tool(&ann, "7z a a.7z a.gb");
    run_tool(&bob, "zip all.zip a.gb a.nes");
    let host = || Peer::host(&ann, "retro --content a.7z --ticks 30");
    let (first, address) = host();
    assert_eq!(
        Peer::join(&bob, address, "").failure(),
        "arcade: cannot join: the host plays a.gb; name your copy of it with --content"
    );
    assert_eq!(
        Peer::join(&bob, address, "--content a.nes").failure(),
        "arcade: cannot join: the file is a.nes here and a.gb at the host"
    );
    let checksum = |peer: Peer| peer.summary()["checksum"].clone();
    assert_eq!(checksum(Peer::join(&bob, address, "--content all.zip")), checksum(first));
    let (second, address) = host();
    assert_eq!(checksum(Peer::join(&bob, address, "")), checksum(second));
}

#[test]
fn hosting_from_the_menu_asks_for_the_file_first() {
    let home = home_with("terminal");
    let tty = home.play("--sound off");
    tty.wait_for("INSERT A CARTRIDGE");
    tty.click_on("host online");
    tty.click_on("a.nes");
    tty.wait_for("*:7447");
    tty.send("\x1b[3~127.0.0.1:0\r");
    tty.wait_for("Retro · Classic");
}
