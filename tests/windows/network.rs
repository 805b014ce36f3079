//! A player on Linux and one on Windows finish a match on loopback with equal checksums.

use crate::computer::Computer;
use arcade_tests::{ChildGuard, Home, LinkConditions, Peer, Relay, erratic_script};
use serde_json::Value;
use std::time::Duration;

const BOTH: &str = "--input script --record match.replay --fast";

fn players(game: &str, ticks: u64) -> (Home, Computer) {
    let (linux, windows) = (Home::with(game), Computer::new());
    linux.write("script", erratic_script(ticks));
    windows.write("script", erratic_script(ticks));
    (linux, windows)
}

/// Waits for both sides, and returns the end that they, their replays and a run with no network agree on.
#[track_caller]
fn common_end(
    (linux, peer): (&Home, Peer),
    (windows, mut arcade): (&Computer, ChildGuard),
    game: &str,
) -> Value {
    let end = peer.summary();
    assert!(arcade.0.wait().unwrap().success(), "{}", windows.read("stderr"));
    assert_eq!(serde_json::from_str::<Value>(&windows.read("stdout")).unwrap(), end);
    assert_eq!(linux.json(&format!("run {game} --input script")), end);
    linux.write("theirs.replay", std::fs::read(windows.path("match.replay")).unwrap());
    windows.write("theirs.replay", std::fs::read(linux.path("match.replay")).unwrap());
    assert_eq!(
        [linux.json("replay theirs.replay"), windows.json("replay theirs.replay")],
        [end.clone(), end.clone()]
    );
    end
}

#[test]
fn windows_joins_a_match_on_linux_over_a_link_that_loses_packets() {
    let ((linux, windows), game) = (players("paddles", 900), "paddles --mode versus --seed 1 --ticks 900");
    let (host, address) = Peer::host(&linux, &format!("{game} {BOTH}"));
    let conditions = LinkConditions { round_trip: Duration::from_millis(40), ..LinkConditions::lossy() };
    let relay = Relay::to(address, conditions);
    let guest = windows.play(&format!("join {} --code secret --headless --json {BOTH}", relay.address));
    assert_eq!(common_end((&linux, host), (&windows, guest), game)["ticks"], 900);
    // Whichever side is ahead has to guess.
    let rollbacks = linux.logged("rolled_back").len() + windows.logged("rolled_back").len();
    assert!(relay.traffic().lost > 0 && rollbacks > 0, "{rollbacks} rollbacks");
}

#[test]
fn linux_joins_a_match_on_windows_and_plays_it_to_its_end() {
    let ((linux, windows), game) = (players("snake", 200), "snake --mode duel --seed 3 --ticks 9000");
    let host =
        windows.play(&format!("host {game} --listen 127.0.0.1:0 --code secret --headless --json {BOTH}"));
    let address = windows.wait_for_entry("hosting", 1)["address"].as_str().unwrap().parse().unwrap();
    let guest = Peer::join(&linux, address, BOTH);
    assert_eq!(common_end((&linux, guest), (&windows, host), game)["over"], true);
}
