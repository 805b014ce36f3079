//! The lib `web` serves its page and its guests on Windows' sockets.

use crate::computer::Computer;
use arcade_tests::{Link, PageClient, Received};

#[test]
fn a_guest_watches_and_hears_a_game() {
    let computer = Computer::new();
    let _arcade =
        computer.play("minifb --game muncher --demo --sound off --gamepads off --share 127.0.0.1:0");
    let link = Link::of(&computer.wait_for_entry("web_listening", 1));
    assert!(link.http("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").ends_with("</html>\n"));
    let mut guest = PageClient::join(&link, "Zoé");
    (0..100).for_each(|_| guest.wait_for_picture());
    guest.receive_until(|received| matches!(received, Received::Sound(_)));
    drop(guest);
    assert_eq!(computer.wait_for_entry("guest_left", 1)["name"], "Zoé");
}
