//! These tests cover matches with a display: the menu, the lobby, swaps and rematches.

use crate::network::ENDLESS;
use arcade_tests::{
    Home, LinkConditions, Peer, Relay, Tty, XServer, erratic_script, keys, wait_for, wait_until,
};
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

const DELETE: &str = "\x1b[3~";

fn host(home: &Home, arguments: &str) -> (Tty, SocketAddr) {
    let tty =
        home.play(&format!("host {arguments} --listen 127.0.0.1:0 --code secret --player Ann --sound off"));
    (tty, home.hosted_at())
}

fn join(home: &Home, address: SocketAddr, arguments: &str) -> Tty {
    home.play(&format!("join {address} --code secret --player Bob --sound off {arguments}"))
}

/// Returns the number before `unit` on the screen.
fn number_before(tty: &Tty, unit: &str) -> Option<u64> {
    tty.text().split_once(unit)?.0.rsplit(' ').next()?.parse().ok()
}

fn wait_for_tick(tty: &Tty, tick: u64) -> u64 {
    wait_for(
        || format!("tick {tick} in:\n{}", tty.text()),
        || number_before(tty, " scores").filter(|now| *now >= tick),
    )
}

/// Repeats `key` until `text` shows, since the game-over screen ignores presses at first.
fn press_until(tty: &Tty, key: &str, text: &str) {
    wait_until(text, || {
        tty.send(key);
        std::thread::sleep(Duration::from_millis(100));
        tty.text().contains(text)
    });
}

#[test]
fn two_meet_from_their_menus_and_a_wrong_code_can_be_put_right() {
    let (ann, bob) = (Home::with("rivals terminal"), Home::with("paddles rivals terminal"));
    let [host, guest] =
        [(&ann, "Ann"), (&bob, "Bob")].map(|(home, name)| home.play(&format!("--player {name} --sound off")));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    host.click_on("host online");
    host.wait_for("*:7447");
    host.send(&format!("{DELETE}{}\r", taken.local_addr().unwrap()));
    host.wait_for("is in use");
    host.send(&format!("{DELETE}127.0.0.1:0\r"));
    let (address, code) = (ann.hosted_at(), ann.logged_text("hosting", "code").remove(0));
    host.wait_for(&format!("arcade join {address} --code {code}"));
    host.wait_for("Rivals · Pair");

    guest.wait_for("V join a match");
    guest.send("v");
    // The key that opens the form is not typed into it.
    guest.wait_for("Address    _");
    guest.send(keys::DOWN);
    guest.wait_for("Code       _");
    assert!(!guest.text().contains("Address    v"));
    guest.send(keys::UP);
    guest.send(&format!("{address}\rwasd\r"));
    guest.wait_for("wrong code");
    host.wait_for("tried a wrong code");
    guest.send(&format!("{DELETE}{}\r", code.to_lowercase()));
    host.wait_for("You are player 1, with Bob");
    guest.wait_for("You are player 2, with Ann");

    wait_for_tick(&guest, 1);
    guest.send(" ");
    host.wait_for("scores 0:1");
    // Player two's keys also control the local player.
    host.send("f");
    guest.wait_for("scores 1:1");
    guest.send(keys::ESCAPE);
    guest.click_on("Leave the match");
    guest.wait_for("GAMES");
    host.wait_for("Bob has left");
    wait_until("the sockets to close", || {
        [&host, &guest].iter().all(|tty| tty.process().network_sockets() == 0)
    });
}

#[test]
fn a_rematch_begins_with_a_new_seed_once_both_have_asked_and_the_last_match_is_recorded() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals terminal"));
    bob.write("script", "3 a\n20-40 b\n");
    let (mut host, address) = host(&ann, "rivals --record match.replay");
    let guest = join(&bob, address, "--input script");
    host.wait_for("MATCH OVER");
    guest.wait_for("MATCH OVER");
    guest.send(keys::F8);
    guest.wait_for("Waiting for Ann");
    host.wait_for("Bob wants a rematch!");
    press_until(&host, keys::ENTER, "You are player 1");
    [&ann, &bob].iter().for_each(|home| drop(home.wait_for_entry("game_ended", 2)));
    let [seeds, theirs] = [&ann, &bob].map(|home| home.logged("game_started"));
    assert!(seeds == theirs && seeds[0] != seeds[1]);

    guest.send(keys::CTRL_C);
    host.wait_for("Bob has left");
    assert!(host.text().contains("MATCH OVER") && !host.text().contains("Rematch"));
    host.send(keys::CTRL_C);
    assert_eq!(host.wait_for_exit(), Some(0));
    ann.write("script", "p2 3 a\np2 20-40 b\n");
    let offline = ann.json(&format!("run rivals --mode pair --seed {} --input script", seeds[1]["seed"]));
    assert_eq!((ann.json("replay match.replay"), &offline["ticks"]), (offline.clone(), &30.into()));
}

#[test]
fn a_game_played_after_a_match_does_not_replace_its_recording() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals terminal"));
    bob.write("script", "3 a\n9 x\n");
    let (mut host, address) = host(&ann, "rivals --record match.replay");
    let _guest = join(&bob, address, "--input script");
    ann.wait_for_entry("game_ended", 1);
    let recorded = std::fs::read(ann.path("match.replay")).unwrap();
    host.send(keys::F9);
    host.wait_for("GAMES");
    host.send(keys::ENTER);
    ann.wait_for_entry("game_started", 2);
    wait_for_tick(&host, 1);
    host.send(keys::CTRL_C);
    assert_eq!((host.wait_for_exit(), ann.logged("game_ended").len()), (Some(0), 2));
    assert_eq!(std::fs::read(ann.path("match.replay")).unwrap(), recorded);
}

#[test]
fn each_is_told_who_has_won_and_only_the_winner_keeps_the_score() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals terminal"));
    bob.write("script", "3 a\n9 x\n");
    let (host, address) = host(&ann, "rivals");
    let guest = join(&bob, address, "--input script");
    host.wait_for("Bob wins");
    guest.wait_for("YOU WIN");
    assert_eq!(bob.json("scores")[0]["score"], 1);
    assert_eq!(ann.json("scores"), serde_json::json!([]));
}

#[test]
fn both_swap_libs_mid_match_and_end_as_they_would_offline() {
    let servers = [(); 2].map(|()| XServer::start());
    let [ann, bob] = [("minifb", &servers[0]), ("sdl2", &servers[1])].map(|(window, server)| {
        let home = Home::with(&format!("paddles terminal {window}")).on(server);
        home.write("script", erratic_script(420));
        home
    });
    let both = "--lib terminal --scale 1 --input script --ticks 420";
    let (host, address) = host(&ann, &format!("paddles --seed 1 {both}"));
    let relay = Relay::to(address, LinkConditions::lossy());
    let guest = join(&bob, relay.address, both);
    for (tty, home) in [(&host, &ann), (&guest, &bob)] {
        home.wait_for_entry("rolled_back", 1);
        tty.send(keys::F3);
    }
    let offline = ann.json("run paddles --mode versus --seed 1 --ticks 420 --input script");
    for (mut tty, home) in [(host, &ann), (guest, &bob)] {
        assert!((1..420).contains(&home.wait_for_entry("lib_opened", 2)["tick"].as_u64().unwrap()));
        assert_eq!(home.wait_for_entry("quit", 1)["checksum"], offline["checksum"]);
        assert_eq!(tty.wait_for_exit(), Some(0));
    }
}

#[test]
fn the_match_runs_on_under_a_dialog_and_while_a_lib_hangs_in_opening() {
    let (ann, bob) =
        (Home::with("rivals terminal"), Home::with("rivals terminal flaky").set("FLAKY", "hang open"));
    let (host, address) = host(&ann, "rivals");
    let guest = join(&bob, address, "--lib terminal");
    wait_for_tick(&guest, 1);
    guest.send(keys::F6);
    guest.wait_for("does nothing in a network match");
    guest.send(keys::ESCAPE);
    guest.wait_for("THE MATCH GOES ON");
    wait_for_tick(&host, wait_for_tick(&host, 1) + 30);
    guest.send(keys::F3);
    guest.wait_until_restored();
    // Thirty ticks are more than the host would ever predict.
    wait_for_tick(&host, wait_for_tick(&host, 1) + 30);
    assert!(bob.logged("lib_failed").is_empty());
}

#[test]
fn the_round_trip_shows_and_a_lost_player_is_counted_down() {
    let (ann, bob) = (Home::with("rivals terminal"), Home::with("rivals"));
    let (host, address) = host(&ann, "rivals");
    let relay = Relay::to(
        address,
        LinkConditions { round_trip: Duration::from_millis(100), ..LinkConditions::default() },
    );
    let _guest = Peer::join(&bob, relay.address, ENDLESS);
    wait_for_tick(&host, 1);
    assert!(wait_for(|| host.text(), || number_before(&host, " ms")) >= 100);
    relay.cut(true);
    host.wait_for("Waiting for Bob");
    let (tick, seconds) = (wait_for_tick(&host, 1), wait_for(|| host.text(), || number_before(&host, " s ")));
    wait_until("the countdown to go on", || number_before(&host, " s ").is_some_and(|now| now < seconds));
    assert_eq!(wait_for_tick(&host, 1), tick);
    host.wait_for("the connection to Bob is lost");
    host.send(keys::F9);
    host.wait_for("GAMES");
}

#[test]
fn a_join_that_fails_gives_the_terminal_back_with_the_reason() {
    let (ann, bob) = (Home::with("rivals"), Home::with("rivals terminal"));
    let (_host, address) = Peer::host(&ann, "rivals");
    let mut guest = bob.play(&format!("join {address} --code other --sound off"));
    assert_eq!(guest.wait_for_exit(), Some(1));
    guest.wait_for("arcade: wrong code");
    assert_eq!(guest.unrestored_modes(), [""; 0]);
}

#[test]
fn each_side_of_the_court_has_its_players_name() {
    let (ann, bob) = (Home::with("paddles terminal"), Home::with("paddles terminal"));
    let (host, address) = host(&ann, "paddles");
    for tty in [&join(&bob, address, ""), &host] {
        assert!(tty.wait_for("BOB").0 < 40 && tty.wait_for("ANN").0 > 40);
    }
}
