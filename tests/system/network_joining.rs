//! These tests cover who may join a match, and what everybody else is told.

use crate::network::{ENDLESS, GREETING};
use arcade_tests::{Artifacts, Home, Peer, keys, wait_until};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::time::{Duration, Instant};

pub const SHORT: &str = "--ticks 30 --fast";

#[track_caller]
pub fn assert_joins(host: Peer, address: SocketAddr, game: &str) {
    let home = Home::with(game);
    assert_eq!(Peer::join(&home, address, "--fast").summary(), host.summary());
}

/// Sends a hello whose share is the curve's base point, and a proof that is wrong.
fn connect_with_wrong_code(address: SocketAddr) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(&[&GREETING[..], b"A\x58", &[0x66; 31], &[7; 32]].concat()).unwrap();
    stream
}

#[test]
fn the_printed_command_joins_over_ipv4_ipv6_and_a_name() {
    let (ann, bob, mut codes) = (Home::with("rivals"), Home::with("rivals"), Vec::new());
    for (listen, name) in [("127.0.0.1", "127.0.0.1"), ("[::1]", "[::1]"), ("localhost", "localhost")] {
        let host = Peer::start(&ann, &format!("host rivals --listen {listen}:0 {SHORT}"));
        let (address, code) = (ann.hosted_at(), ann.logged_text("hosting", "code").remove(0));
        host.wait_for_stderr(&format!(" --code {code}\n"));
        assert!(ann.read("stderr").replace('\'', "").contains(&format!("arcade join {address} --code")));
        let typed = code.to_lowercase().replace('-', "");
        let guest = Peer::start(&bob, &format!("join {name}:{} --code {typed} --fast", address.port()));
        assert_eq!(guest.summary(), host.summary());
        assert!(!codes.contains(&code));
        codes.push(code);
    }
}

#[test]
fn a_port_in_use_a_refusal_a_stranger_and_a_game_for_one_each_have_their_message() {
    let home = Home::with("rivals tally");
    let failure = |line: String| Peer::start(&home, &line).failure();
    let (stream, datagrams) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for taken in [stream.local_addr().unwrap(), datagrams.local_addr().unwrap()] {
        assert!(
            failure(format!("host rivals --listen {taken}"))
                .contains(&format!("port {} is in use", taken.port()))
        );
    }
    let address = stream.local_addr().unwrap();
    let guest = Peer::join(&home, address, "");
    stream.accept().unwrap().0.write_all(b"SSH-2.0-other\r\n").unwrap();
    assert!(guest.failure().contains("is no arcade"));
    // Nothing listens on this port, and no other test's host can take it while this socket holds it.
    let connected = TcpStream::connect(address).unwrap();
    assert!(
        Peer::join(&home, connected.local_addr().unwrap(), "").failure().contains("refused the connection")
    );

    assert!(
        failure("host tally --listen 127.0.0.1:0".into())
            .ends_with("tally has no mode for two or more players")
    );
    assert!(
        failure("host rivals --mode solo --listen 127.0.0.1:0".into())
            .ends_with("is for one player; try pair")
    );
}

#[test]
fn wrong_codes_are_judged_a_second_apart_and_the_right_one_still_gets_in() {
    let (ann, bob) = (Home::with("rivals"), Home::with("rivals"));
    let (host, address) = Peer::host(&ann, &format!("rivals {SHORT}"));
    let start = Instant::now();
    assert!(Peer::start(&bob, &format!("join {address} --code other")).failure().contains("wrong code"));
    for mut stream in [(); 2].map(|()| connect_with_wrong_code(address)) {
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        assert_eq!(answer.len(), 25 + 66, "a greeting, one answer and no verdict");
    }
    assert!(start.elapsed() >= Duration::from_secs(2));
    host.wait_for_stderr("somebody at 127.0.0.1 tried a wrong code");
    assert_joins(host, address, "rivals");
}

#[test]
fn a_caller_who_takes_the_answer_and_stays_silent_has_used_a_guess_and_a_crowd_is_sent_away() {
    let ann = Home::with("rivals");
    let (host, address) = Peer::host(&ann, &format!("rivals {SHORT}"));
    let callers = [(); 20].map(|()| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(&[&GREETING[..], b"A\x58", &[0x66; 31]].concat()).unwrap();
        stream
    });
    let heard = callers.map(|stream| std::io::BufReader::new(stream).bytes().count() - GREETING.len());
    let [answered, sent_away] = [66, 1].map(|size| heard.iter().filter(|heard| **heard == size).count());
    assert!((1..=8).contains(&answered) && answered + sent_away == 20, "{heard:?}");
    host.wait_for_stderr("somebody at 127.0.0.1 tried a wrong code");
    assert_joins(host, address, "rivals");
}

#[test]
fn both_sides_say_exactly_what_differs_and_the_host_waits_on() {
    let (ann, bob) = (Home::with("paddles"), Home::with("paddles rivals"));
    let (host, address) = Peer::host(&ann, &format!("paddles {SHORT}"));
    let levels =
        std::fs::read_to_string(arcade_tests::workspace().join("games/paddles/assets/levels.json")).unwrap();
    bob.write("changed/levels.json", levels.replacen("\"name\": \"", "\"name\": \"A", 1));
    bob.write("extra/more/levels.json", "[]");
    for (arguments, guests, hosts) in [
        (
            "--game rivals",
            "the game is rivals here and paddles at the host",
            "the game is paddles here and rivals there",
        ),
        (
            "--mode solo",
            "the mode is solo here and versus at the host",
            "the mode is versus here and solo there",
        ),
        (
            "--option level=2",
            "the options are level=2 here and none at the host",
            "the options are none here and level=2 there",
        ),
        (
            "--assets changed",
            "the resource levels.json is another at the host",
            "the resource levels.json is another there",
        ),
        (
            "--assets extra",
            "the resource more/levels.json is missing at the host",
            "the resource more/levels.json is missing here",
        ),
    ] {
        assert_eq!(Peer::join(&bob, address, arguments).failure(), format!("arcade: cannot join: {guests}"));
        host.wait_for_stderr(&format!("Bob cannot join: {hosts}\n"));
    }
    assert!(
        Peer::join(&Home::with(""), address, "")
            .failure()
            .ends_with("the game paddles is not installed, nor named with --game")
    );
    host.wait_for_stderr("Bob cannot join: the game paddles is not installed, nor named with --game\n");
    // This is the same data, as another editor would save it.
    bob.write("same/levels.json", format!("\u{feff}// mine\r\n{}", levels.replace('\n', "\r\n")));
    assert_eq!(Peer::join(&bob, address, "--assets same --fast").summary(), host.summary());
}

#[test]
fn another_version_of_the_game_is_named() {
    let (ann, bob) = (Home::with("rivals"), Home::with(""));
    let mut library = std::fs::read(&Artifacts::debug().plugins["rivals"]).unwrap();
    // The compiler may make several copies of a constant.
    while let Some(place) = library.windows(9).position(|bytes| bytes == b"edition-A") {
        library[place + 8] = b'B';
    }
    bob.write("lib/arcade_rivals.so", library);
    let (host, address) = Peer::host(&ann, "rivals");
    assert!(
        Peer::join(&bob, address, "")
            .failure()
            .ends_with("version is edition-B here and edition-A at the host")
    );
    host.wait_for_stderr("version is edition-A here and edition-B there");
}

#[test]
fn junk_and_silent_callers_keep_nobody_out_and_get_no_datagram_back() {
    let (ann, bob) = (Home::with("rivals"), Home::with("rivals"));
    let (host, address) = Peer::host(&ann, "rivals --seed 1 --ticks 90");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let pester = || {
        let mut callers: Vec<_> = (0..100).map(|_| TcpStream::connect(address).unwrap()).collect();
        for (caller, junk) in callers.iter_mut().rev().zip([
            &b"ARCAD"[..],
            b"ARCADNET\x04cut off",
            b"GET /\r\n",
            &[0xff; 60_000],
        ]) {
            // The host may have hung up already.
            let _ = caller.write_all(junk);
            stranger.send_to(junk, address).unwrap();
        }
        (0..300).for_each(|size| drop(stranger.send_to(&vec![size as u8; size], address)));
        callers
    };
    let _before = pester();
    let guest = Peer::join(&bob, address, "");
    ann.wait_for_entry("match_started", 1);
    let _meanwhile = pester();
    let offline = ann.json("run rivals --mode pair --seed 1 --ticks 90");
    assert_eq!([guest.summary(), host.summary()], [offline.clone(), offline]);
    stranger.set_nonblocking(true).unwrap();
    assert!(stranger.recv(&mut [0; 64]).is_err());
}

#[test]
fn a_late_guest_is_told_that_the_match_is_full() {
    let homes = [(); 3].map(|()| Home::with("rivals"));
    let (_host, address) = Peer::host(&homes[0], &format!("rivals {ENDLESS}"));
    let _guest = Peer::join(&homes[1], address, "");
    homes[0].wait_for_entry("match_started", 1);
    assert!(Peer::join(&homes[2], address, "").failure().ends_with("is full"));
}

#[test]
fn nothing_listens_unless_the_user_hosts_or_joins() {
    let home = Home::with("rivals terminal");
    let tty = home.play("terminal --game rivals --mode pair --sound off");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    wait_until("play", || !tty.text().contains("tick 0 "));
    assert!(tty.process().family().iter().all(|process| process.network_sockets() == 0));
    let (host, _) = Peer::host(&home, "rivals");
    assert_eq!(host.program.process().network_sockets(), 2);
    assert_eq!(host.program.process().worker("game").network_sockets(), 0);
}
