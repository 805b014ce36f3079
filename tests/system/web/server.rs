//! These tests cover whom the server answers, and its limits.

use super::{home, share};
use crate::witness::wait_for_ticks;
use arcade_tests::{Link, PageClient, Received, wait_until};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;

const WRONG_SECRET: Received = Received::Closed(4001);
const FULL: u16 = 4004;
const UNRULY: u16 = 4005;

fn status_of(link: &Link, path: &str, fields: &str) -> String {
    link.http(&format!("GET {path} HTTP/1.1\r\n{fields}\r\n\r\n"))[9..12].to_owned()
}

#[test]
fn nothing_is_sent_without_the_secret_and_each_link_has_its_own() {
    let home = home("witness");
    let _tty = home.play("web --game witness --share 127.0.0.1:0");
    let [one, other] = [1, 2].map(|number| Link::logged(&home, number));
    assert!(one.secret != other.secret && one.address != other.address);
    for (link, foreign) in [(&one, &other.secret), (&other, &one.secret)] {
        assert!(link.secret.len() == 32 && u128::from_str_radix(&link.secret, 16).is_ok());
        for secret in [foreign, "", &link.secret[..31], &format!("{}0", link.secret)] {
            assert_eq!(
                PageClient::join(&Link { secret: secret.into(), ..link.clone() }, "Eve").receive(),
                WRONG_SECRET
            );
        }
        let mut unannounced = PageClient::open(link, Some(&format!("http://{}", link.address))).unwrap();
        unannounced.send(json!({"wantsPad": true}));
        assert_eq!(unannounced.receive(), Received::Closed(UNRULY));
    }
    assert_eq!(home.logged("guest_joined").len(), 0);
    [one, other].iter().for_each(|link| PageClient::join(link, "Ann").wait_for_picture());
}

#[test]
fn a_foreign_origin_or_host_is_refused_and_the_page_has_a_strict_policy() {
    let home = home("witness terminal");
    let (_tty, link) = share(&home, "");
    let port = link.address.port();
    for origin in [None, Some("null"), Some("http://other.example"), Some("http://127.0.0.1:1")] {
        assert_eq!(PageClient::open(&link, origin).err(), Some(403), "{origin:?}");
    }
    assert_eq!(status_of(&link, "/", &format!("Host: other.example:{port}")), "403");
    assert_eq!(status_of(&link, "/", "Accept: */*"), "403");
    // A tunnel has a port of its own.
    assert_eq!(status_of(&link, "/main.js", "Host: localhost:2222"), "200");
    assert_eq!(status_of(&link, "/../Cargo.toml", "Host: localhost"), "404");
    assert_eq!(status_of(&link, "/", &format!("Host: localhost\r\nCookie: {}", "x".repeat(17_000))), "431");
    let page = link.http("GET / HTTP/1.0\r\nHost: localhost\r\n\r\n");
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{page}");
    assert!(!page.contains("unsafe-") && !page.contains("://") && !page.contains(&link.secret));
}

#[test]
fn behind_a_proxy_its_url_is_the_link_the_host_and_the_origin() {
    let home = home("witness terminal");
    let free = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let _tty =
        home.play(&format!("terminal --share {free} --lib-option share-url=https://play.example/arcade"));
    let url = home.wait_for_entry("web_listening", 1)["url"].as_str().unwrap().to_owned();
    let secret = url.strip_prefix("https://play.example/arcade/#").unwrap().to_owned();
    let link = Link { url, address: free, secret };
    assert_eq!(status_of(&link, "/arcade/", "Host: play.example"), "200");
    assert_eq!(PageClient::open(&link, Some("http://play.example")).err(), Some(403));
    let mut guest = PageClient::open(&link, Some("https://play.example")).unwrap();
    guest.send(json!({"secret": link.secret}));
    guest.wait_for_picture();
}

#[test]
fn a_page_that_sends_too_much_is_dropped_and_the_others_go_on() {
    let home = home("witness terminal");
    let (_tty, link) = share(&home, "--game witness");
    let mut calm = PageClient::join(&link, "Calm");
    let floods: [fn(&mut PageClient); 3] = [
        |client| client.send(json!({"text": "x".repeat(5000)})),
        |client| (0..20_000).for_each(|_| client.send(json!({"ack": 0}))),
        // These are the start of a message, and empty parts of it that never end.
        |client| {
            drop(
                client
                    .socket
                    .get_mut()
                    .write_all(&[vec![1, 128, 0, 0, 0, 0], [0, 128, 0, 0, 0, 0].repeat(200_000)].concat()),
            )
        },
    ];
    for (count, flood) in (1..).zip(floods) {
        let mut loud = PageClient::join(&link, "Loud");
        loud.wait_for_picture();
        flood(&mut loud);
        // Bytes that were never read may reset the connection before its reason arrives.
        assert!([UNRULY, 0].contains(&loud.wait_for_goodbye()));
        assert_eq!(home.wait_for_entry("guest_left", count)["name"], "Loud");
        calm.wait_for_picture();
    }
    wait_for_ticks(&home, 5);
}

#[test]
fn idle_connections_keep_nobody_out_and_the_guests_have_a_limit() {
    let home = home("witness terminal");
    let (_tty, link) = share(&home, "");
    let mut idle: Vec<_> = (0..140).map(|_| TcpStream::connect(link.address).unwrap()).collect();
    let join = || {
        let mut guest = PageClient::join(&link, "Guest");
        (guest.receive(), guest)
    };
    let mut guests: Vec<_> = (0..33).map(|_| join()).collect();
    assert_eq!(guests.pop().unwrap().0, Received::Closed(FULL));
    assert!(guests.iter().all(|(first, _)| *first == Received::Other));
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    guests.pop();
    wait_until("room for one more", || join().0 == Received::Other);
}

#[test]
fn an_address_that_cannot_be_used_is_named() {
    let (home, taken) = (home("witness"), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap();
    for (arguments, status, cause) in [
        (format!("web --share {address}"), 1, format!("--share: cannot listen on {address}")),
        (format!("web --lib-option port={}", address.port()), 1, format!("cannot listen on {address}")),
        ("web --lib-option url=example.org".to_owned(), 1, "must be like https://".to_owned()),
        ("web --share 8080".to_owned(), 2, "127.0.0.1:8080 is this computer".to_owned()),
    ] {
        let run = home.run(&arguments);
        assert!(run.status == Some(status) && run.stderr.contains(&cause), "{arguments}: {}", run.stderr);
    }
}
