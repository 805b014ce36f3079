//! These tests meet arcades of other network protocols, by sending and reading exactly what those do.

use crate::network::GREETING;
use crate::network_joining::{SHORT, assert_joins};
use arcade_tests::{Home, Peer};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

/// Protocols 1 and 2 follow the number with 16 random bytes.
fn greeting_of(protocol: u8) -> Vec<u8> {
    [&b"ARCADNET"[..], &[protocol], &[0xa7; 16]].concat()
}

#[test]
fn a_guest_names_both_protocols_and_sends_the_other_host_only_its_greeting() {
    let (home, listener) = (Home::with("rivals"), TcpListener::bind("127.0.0.1:0").unwrap());
    for protocol in [1, 2, 5] {
        let guest = Peer::join(&home, listener.local_addr().unwrap(), "");
        let (mut stream, mut heard) = (listener.accept().unwrap().0, Vec::new());
        stream.write_all(&greeting_of(protocol)).unwrap();
        stream.read_to_end(&mut heard).unwrap();
        // An older host drops this at the number, so its player is not told of a wrong code.
        assert_eq!(heard, GREETING);
        assert_eq!(
            guest.failure(),
            format!(
                "arcade: the network protocol is 4 here and {protocol} at the host; upgrade the older arcade"
            )
        );
    }
}

#[test]
fn an_older_guest_gets_the_greeting_that_it_needs_to_name_the_protocols_and_the_host_is_told() {
    let ann = Home::with("rivals");
    let (host, address) = Peer::host(&ann, &format!("rivals {SHORT}"));
    // An older guest reads this much, names both numbers, and hangs up.
    let mut greeting = [0; 25];
    TcpStream::connect(address).unwrap().read_exact(&mut greeting).unwrap();
    assert_eq!(&greeting, GREETING);
    host.wait_for_stderr("somebody at 127.0.0.1 seems to have an older version of the arcade");
    assert_joins(host, address, "rivals");
    assert!(!ann.read("stderr").contains("wrong code"));
}

#[test]
fn a_host_names_the_protocol_of_a_guest_that_gives_it_and_sends_only_its_greeting() {
    let ann = Home::with("rivals");
    let (host, address) = Peer::host(&ann, "rivals");
    let (mut stream, mut heard) = (TcpStream::connect(address).unwrap(), Vec::new());
    stream.write_all(&greeting_of(5)).unwrap();
    stream.read_to_end(&mut heard).unwrap();
    assert_eq!(heard, GREETING);
    host.wait_for_stderr("cannot join: the network protocol is 4 here and 5 there; upgrade the older arcade");
}
