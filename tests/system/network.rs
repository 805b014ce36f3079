//! These tests play matches with no display, between real processes on loopback.

use arcade_tests::{Home, LinkConditions, Peer, Relay, erratic_script};
use rustix::process::Signal;
use serde_json::Value;
use std::time::Duration;

pub const ENDLESS: &str = "--ticks 1000000";
pub const GREETING: &[u8; 25] = b"ARCADNET\x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

fn homes<const N: usize>(game: &str, script: &str) -> [Home; N] {
    let homes = [(); N].map(|()| Home::with(game));
    homes.iter().for_each(|home| home.write("script", script));
    homes
}

/// Plays `script` on both sides, and returns what they and an offline run all end with.
#[track_caller]
fn play_on_both_sides([ann, bob]: &[Home; 2], game: &str, conditions: LinkConditions) -> (Value, Relay) {
    let both = "--input script --record match.replay --wav match.wav --fast";
    let (host, address) = Peer::host(ann, &format!("{game} {both}"));
    let relay = Relay::to(address, conditions);
    let guest = Peer::join(bob, relay.address, both);
    let offline = ann.json(&format!("run {game} --input script --wav offline.wav"));
    assert_eq!([guest.summary(), host.summary()], [offline.clone(), offline.clone()]);
    for home in [ann, bob] {
        assert_eq!(home.json("replay match.replay"), offline);
    }
    (offline, relay)
}

fn slow() -> LinkConditions {
    LinkConditions { round_trip: Duration::from_millis(60), ..LinkConditions::default() }
}

#[test]
fn at_150_ms_and_10_percent_loss_3600_ticks_end_as_they_do_offline() {
    let homes = homes("paddles", &erratic_script(3600));
    let (end, relay) =
        play_on_both_sides(&homes, "paddles --mode versus --seed 1 --ticks 3600", LinkConditions::lossy());
    assert_eq!(end["ticks"], 3600);
    assert!(relay.traffic().lost > 100, "the inputs went by the stream");
    assert!(homes.iter().all(|home| home.logged("rolled_back").len() > 50));
}

#[test]
fn a_duel_of_snakes_is_played_to_its_end_even_where_udp_is_blocked() {
    let conditions = LinkConditions { loss: 100, ..slow() };
    let (end, _) = play_on_both_sides(
        &homes("snake", &erratic_script(200)),
        "snake --mode duel --seed 3 --ticks 9000",
        conditions,
    );
    assert_eq!(end["over"], true);
}

#[test]
fn an_end_that_was_only_guessed_is_taken_back() {
    // Ten ticks of B would end the game, and each of these holds stops just short.
    let nearly: String =
        (0..8).map(|turn| format!("p{} {}-{} b\n", 1 + turn % 2, turn * 21, turn * 21 + 8)).collect();
    let homes = homes("rivals", &(nearly + "p2 200-300 b\n"));
    let (end, _) = play_on_both_sides(&homes, "rivals --mode pair --seed 1", slow());
    assert_eq!((&end["ticks"], &end["over"]), (&210.into(), &true.into()));
}

#[test]
fn a_rollback_repeats_no_sound_and_loses_none() {
    let homes = homes("rivals", &(erratic_script(600) + "60 a\np2 180 a\n300 a\np2 420 a\n"));
    play_on_both_sides(&homes, "rivals --mode pair --seed 1 --ticks 590", slow());
    let energy = |home: &Home, file| -> f64 {
        let samples = hound::WavReader::open(home.path(file)).unwrap().into_samples::<i16>();
        samples.map(|sample| f64::from(sample.unwrap()).powi(2)).sum()
    };
    let offline = energy(&homes[0], "offline.wav");
    for home in &homes {
        // There are eight sounds, so one more or less is 12%.
        assert!((energy(home, "match.wav") / offline - 1.0).abs() < 0.03);
        assert!(home.logged("rolled_back").len() > 10);
    }
}

#[test]
fn four_play_through_the_host_and_a_guest_may_script_its_pad_as_player_one() {
    let [ann, guests @ ..] = homes::<4>("rivals", "5 a\n20-40 left\n");
    let (host, address) = Peer::host(&ann, "rivals --mode four --seed 7 --ticks 200 --input script --fast");
    let guests = guests.each_ref().map(|home| Peer::join(home, address, "--input script --fast"));
    ann.write(
        "all",
        (1..=4).map(|player| format!("p{player} 5 a\np{player} 20-40 left\n")).collect::<String>(),
    );
    let offline = ann.json("run rivals --mode four --seed 7 --ticks 200 --input all");
    assert_eq!(offline["score"], 4);
    guests.into_iter().chain([host]).for_each(|peer| assert_eq!(peer.summary(), offline));
}

#[test]
fn a_desync_is_told_with_its_very_tick_and_each_side_keeps_both_replays() {
    let (ann, bob) = (Home::with("rivals"), Home::with("rivals").wishing("rivals", "drift 77"));
    let (host, address) = Peer::host(&ann, "rivals --fast");
    let guest = Peer::join(&bob, address, "--fast");
    for (peer, home, other) in [(guest, &bob, "Ann"), (host, &ann, "Bob")] {
        let failure = peer.failure();
        assert!(
            failure.contains(&format!("desync at tick 77: rivals went another way for {other};")),
            "{failure}"
        );
        let verdicts = ["p1", "p2"].map(|side| {
            let path = format!(".local/share/arcade/desyncs/rivals-{side}-001.replay");
            assert!(failure.contains(&path));
            home.run(&format!("replay {path}")).stderr.contains("plays differently by tick 77")
        });
        assert_eq!(verdicts, [other == "Ann", other == "Bob"]);
    }
}

#[test]
fn a_silence_pauses_the_match_with_a_countdown_and_a_long_one_ends_it() {
    let [ann, bob] = homes("rivals", &erratic_script(3000));
    let (host, address) = Peer::host(&ann, &format!("rivals {ENDLESS} --input script --record match.replay"));
    // On a quicker link, a host that has fallen a tick behind has nothing left to predict.
    let relay = Relay::to(
        address,
        LinkConditions { round_trip: Duration::from_millis(200), ..LinkConditions::default() },
    );
    let guest = Peer::join(&bob, relay.address, "--input script");
    ann.wait_for_entry("rolled_back", 1);
    relay.cut(true);
    host.wait_for_stderr("waiting for Bob: ");
    guest.wait_for_stderr("waiting for Ann: ");
    let before = ann.logged("rolled_back").len();
    relay.cut(false);
    ann.wait_for_entry("rolled_back", before + 3);

    guest.program.process().signal(Signal::KILL);
    assert_eq!(host.failure(), "arcade: the match has ended: the connection to Bob is lost");
    assert!(ann.read("stderr").matches("waiting for Bob").count() > 3);
    // The replay holds no predicted input.
    let (replay, seed) = (ann.json("replay match.replay"), &ann.logged("game_started")[0]["seed"]);
    assert_eq!(
        replay,
        ann.json(&format!("run rivals --mode pair --seed {seed} --input script --ticks {}", replay["ticks"]))
    );
}

#[test]
fn a_game_that_fails_on_one_side_ends_the_match_on_both_with_the_reason() {
    let (ann, bob) = (Home::with("rivals"), Home::with("rivals").wishing("rivals", "crash 50"));
    let (host, address) = Peer::host(&ann, "rivals --fast");
    let own = Peer::join(&bob, address, "--fast").failure();
    assert!(own.contains("rivals failed at tick 49: ") && own.contains("as asked"), "{own}");
    let other = host.failure();
    assert!(other.contains("Bob had to stop at tick 49: ") && other.contains("as asked"), "{other}");
}
