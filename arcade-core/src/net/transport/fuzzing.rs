//! Feeds bytes to the handshake and the framing, with no socket.

use super::handshake::{self, GREETING, HELLO_BYTES, Sender};
use super::session::{Claim, Session, Side};
pub use super::wire::WireFrame;
use super::wire::{FrameReader, FrameWriter};
use crate::net::{Address, Code};
use std::io::{self, Read, Write};

/// Reads the bytes as all that a guest sends to a host, and as all that a host sends to a guest.
pub fn shake_hands(bytes: &[u8]) {
    let code: Code = "fuzz".parse().unwrap();
    if let (Sender::Compatible, Some((hello, proof))) =
        (handshake::identify(bytes), bytes.split_at_checked(HELLO_BYTES))
        && let Some((session, _)) = handshake::answer(&code, hello)
    {
        assert!(!session.verify(Claim::GuestKnowsCode, proof));
    }
    assert!(handshake::as_guest(&mut Recording(bytes), &Address::any_interface(), &code).is_err());
}

/// Returns a stranger's hello and a stranger's answer, which each go as far as the proof.
pub fn handshakes() -> [Vec<u8>; 2] {
    let code = "other".parse().unwrap();
    let hello = [&GREETING[..], &super::session::KeyExchange::start(Side::Guest, &code).1].concat();
    let answer = handshake::answer(&code, &hello).unwrap().1;
    [[hello, vec![0; 32]].concat(), [&GREETING[..], &answer].concat()]
}

/// Reads the bytes as they are, which must give nothing, and then as a frame that a peer has sealed.
pub fn read_frame(bytes: &[u8]) -> Option<WireFrame> {
    let session = Session::new(b"fuzz", &GREETING);
    let reader = || FrameReader::new(&session, Side::Guest);
    assert!(!matches!(reader().read_from_stream(bytes), Ok(Some(_))));
    assert!(reader().read_datagram(bytes).is_none());

    let (mut writer, mut reader) = (FrameWriter::new(&session, Side::Guest), reader());
    let frame = reader.read_from_stream(&writer.write_to_stream(bytes)).ok().flatten();
    if let Some(datagram) = writer.write_datagram(bytes) {
        assert_eq!(reader.read_datagram(&datagram).is_some(), frame.is_some());
        assert!(reader.read_datagram(&datagram).is_none());
    }
    Some(frame?.0)
}

/// This peer says the same whatever it is told.
struct Recording<'a>(&'a [u8]);

impl Read for Recording<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Recording<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
