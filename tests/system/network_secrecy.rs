//! These tests record, change and repeat what passes between a guest and a host.

use crate::network::GREETING;
use crate::network_joining::{SHORT, assert_joins};
use arcade_tests::{Home, LinkConditions, Peer, Relay};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

const TO_HOST: usize = 0;
const TO_GUEST: usize = 1;
/// These are the sizes of a guest's hello, and of the handshake in each direction.
const HELLO: usize = 58;
const HANDSHAKE: [usize; 2] = [HELLO + 32, 25 + 66 + 32];

fn changing(direction: usize, offset: usize) -> LinkConditions {
    let mut conditions = LinkConditions::default();
    conditions.changed_byte[direction] = Some(offset);
    conditions
}

#[test]
fn a_recording_holds_no_name_code_game_or_save() {
    let [ann, bob] = [(); 2].map(|()| Home::with("vault"));
    ann.write("battery", "9876543210");
    ann.run("saves import vault battery");
    let host = Peer::start(
        &ann,
        "host vault --seed 1 --ticks 120 --keep --listen 127.0.0.1:0 --code OPENSESAME --player Annabel",
    );
    let relay = Relay::to(ann.hosted_at(), LinkConditions::default());
    let guest = Peer::start(&bob, &format!("join {} --code OPENSESAME --player Robert", relay.address));
    // The checksum covers the battery, so the guest has had the save.
    let offline = ann.json("run vault --mode pair --seed 1 --ticks 120 --keep");
    assert_ne!(offline, bob.json("run vault --mode pair --seed 1 --ticks 120"));
    assert_eq!([guest.summary(), host.summary()], [offline.clone(), offline]);
    assert!(ann.read("stderr").contains("Robert has joined"));

    let recording = relay.recording();
    assert!(recording.datagrams.iter().all(|datagrams| !datagrams.is_empty()));
    let all = [recording.streams.concat(), recording.datagrams.concat().concat()].concat();
    let holds = |text: &str| all.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(holds("ARCADNET"));
    // A save is packed, and begins with the last of these.
    for secret in ["Annabel", "Robert", "OPENSESAME", "vault", "9876543210", "ARCMEMRY"] {
        assert!(!holds(secret), "{secret}");
    }
}

#[test]
fn a_changed_byte_in_any_part_of_the_handshake_keeps_the_guest_out() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals"));
    let (host, address) = Peer::host(&ann, &format!("rivals {SHORT}"));
    for (part, direction, offset, message) in [
        ("the host's protocol", TO_GUEST, 8, "4 here and 0 at the host"),
        ("the host's greeting", TO_GUEST, 20, "wrong code"),
        ("the guest's greeting", TO_HOST, 20, "wrong code"),
        ("the guest's share", TO_HOST, 25, "hung up"),
        ("the host's share", TO_GUEST, 40, "wrong code"),
        ("the host's proof", TO_GUEST, 70, "wrong code"),
        ("the guest's proof", TO_HOST, 70, "hung up"),
    ] {
        let relay = Relay::to(address, changing(direction, offset));
        let failure = Peer::join(&bob, relay.address, "").failure();
        assert!(failure.contains(message), "{part}: {failure}");
    }
    assert_joins(host, address, "rivals");
}

#[test]
fn a_changed_byte_in_the_verdict_or_the_stream_ends_the_connection() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals"));
    for (direction, offset, message) in [
        (TO_GUEST, HANDSHAKE[TO_GUEST] - 1, "sent something garbled"),
        (TO_GUEST, HANDSHAKE[TO_GUEST] + 5, "the host sent something garbled"),
        (TO_HOST, HANDSHAKE[TO_HOST] + 5, "the connection to the host is lost"),
    ] {
        let (_host, address) = Peer::host(&ann, "rivals");
        let relay = Relay::to(address, changing(direction, offset));
        let failure = Peer::join(&bob, relay.address, "").failure();
        assert!(failure.ends_with(message), "{failure}");
        assert!(ann.logged("match_started").is_empty());
    }
}

#[test]
fn a_recording_passes_for_neither_side_though_the_code_is_the_same() {
    let [ann, bob] = [(); 2].map(|()| Home::with("rivals"));
    let (host, address) = Peer::host(&ann, &format!("rivals {SHORT}"));
    let relay = Relay::to(address, LinkConditions::default());
    assert_joins(host, relay.address, "rivals");
    let streams = relay.recording().streams;
    let repeat = |mut stream: TcpStream, recorded: &[u8]| {
        let mut heard = Vec::new();
        stream.write_all(recorded).unwrap();
        stream.read_to_end(&mut heard).unwrap();
        heard
    };

    let (host, address) = Peer::host(&ann, "rivals");
    let heard = repeat(TcpStream::connect(address).unwrap(), &streams[TO_HOST][..HANDSHAKE[TO_HOST]]);
    assert_eq!(heard.len(), HANDSHAKE[TO_GUEST] - 32, "there is no verdict");
    host.wait_for_stderr("tried a wrong code");

    let false_host = TcpListener::bind("127.0.0.1:0").unwrap();
    let guest = Peer::join(&bob, false_host.local_addr().unwrap(), "");
    let heard = repeat(false_host.accept().unwrap().0, &streams[TO_GUEST][..HANDSHAKE[TO_GUEST] - 32]);
    assert!(heard.starts_with(GREETING) && heard.len() == HELLO, "there is no proof");
    assert_ne!(heard, streams[TO_HOST][..HELLO]);
    assert!(guest.failure().contains("wrong code"));
}
