//! These tests cover games with a network protocol of their own.

use crate::project::{add_example, compile_module, compile_plugin};
use arcade_tests::{Home, LinkConditions, Peer, Relay, keys};

/// The third has the game as WebAssembly.
fn couriers() -> [Home; 3] {
    let homes = [(); 3].map(|()| Home::with(""));
    compile_plugin(&homes[0], "tests/fixtures/courier.cpp", "");
    let library = homes[0].path("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    homes[1].write("lib/courier.so", std::fs::read(&library).unwrap());
    compile_module(&homes[2], "tests/fixtures/courier.cpp", "");
    homes
}

fn showdown(plugins: &str) -> Home {
    let home = Home::with(plugins);
    add_example(&home, "showdown");
    home
}

#[test]
fn packets_arrive_whole_and_in_order_and_a_replay_holds_them() {
    let homes = couriers();
    let (host, address) = Peer::host(&homes[0], "courier --ticks 100000 --record match.replay");
    let relay = Relay::to(address, LinkConditions::lossy());
    let near = Peer::join(&homes[1], address, "--record match.replay");
    let far = Peer::join(&homes[2], relay.address, "--record match.replay");
    for (peer, home) in [host, near, far].into_iter().zip(&homes) {
        let end = peer.summary();
        assert_eq!((&end["score"], &end["over"]), (&1202.into(), &true.into()));
        assert_eq!(home.json("replay match.replay"), end);
    }
}

#[test]
fn a_released_replay_holds_its_packets() {
    let [home, ..] = couriers();
    crate::formats::install(&home, "1/courier.replay", "match.replay");
    assert_eq!(home.json("replay match.replay")["score"], 1202);
}

#[test]
fn a_packet_against_the_rules_ends_the_match_and_all_are_told_which() {
    let homes = couriers();
    for (flaw, message) in [
        ("huge", "it sent a packet of 65537 bytes; the limit is 64 KiB"),
        ("many", "it sent 257 packets in a tick; the limit is 256"),
        ("self", "it sent a packet to 0, which is no other player"),
    ] {
        let (host, address) = Peer::host(&homes[0], &format!("courier --option send={flaw}"));
        for peer in [Peer::join(&homes[1], address, ""), Peer::join(&homes[2], address, ""), host] {
            let failure = peer.failure();
            assert!(failure.ends_with(message), "{failure}");
        }
    }
}

#[test]
fn in_the_example_paper_beats_rock_on_both_sides() {
    let [ann, bob] = ["up", "left"].map(|hand| {
        let home = showdown("");
        home.write("script", (0..9000).step_by(5).map(|tick| format!("{tick} {hand}\n")).collect::<String>());
        home
    });
    let (host, address) = Peer::host(&ann, "showdown --input script --ticks 9000");
    let (guest, host) = (Peer::join(&bob, address, "--input script").summary(), host.summary());
    assert_eq!([&host["score"], &guest["score"]], [3, 0]);
    assert_eq!([&host["over"], &guest["over"]], [true, true]);
}

#[test]
fn the_example_passes_the_check_and_plays_offline_with_no_rewind() {
    let home = showdown("terminal");
    let check = home.run("check lib/showdown.so");
    assert!(check.status == Some(0) && check.stdout.contains("arcade.packets/1"), "{}", check.stdout);
    let tty = home.play("terminal --game showdown --sound off");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_until_gone("Start now");
    tty.send(keys::UP);
    tty.send("a");
    tty.wait_for("Your paper met rock.");
    tty.send(keys::BACKSPACE);
    tty.wait_for("Showdown uses the network, so save, load and rewind do nothing");
}
