//! Frames as bytes, each encrypted and authenticated with ChaCha20-Poly1305.
//!
//! A frame's number is its nonce. Each key has one writer, which counts its frames, so no nonce is used twice.

use super::replay_window::{Arrival, ReplayWindow};
use super::session::{Channel, Session, Side};
use crate::net::Seat;
use crate::net::message::{DisconnectReason, Message};
use ring::aead::{Aad, LessSafeKey, NONCE_LEN, Nonce};
use serde::{Deserialize, Serialize};

/// A frame has room for the config of a game with ten thousand data files.
pub const MAX_FRAME: usize = 1 << 20;
/// It crosses any IPv6 path in one piece.
pub const MAX_DATAGRAM: usize = 1200;
const TAG: usize = 16;

#[derive(Serialize, Deserialize)]
pub enum WireFrame {
    /// With no `to`, it is for everybody.
    Message {
        from: Seat,
        to: Option<Seat>,
        message: Message,
    },
    /// `sent` is by the sender's clock, in µs. The host adds its quietest guest, and for how many ms.
    Ping {
        sent: u64,
        quietest: Option<(Seat, u32)>,
    },
    Pong {
        sent: u64,
    },
    /// The sender is leaving, or the host reports that another guest has left.
    Left {
        seat: Seat,
        disconnect_reason: DisconnectReason,
    },
}

/// The stream holds something that the other side did not send.
#[derive(Debug, PartialEq)]
pub struct Garbled;

/// This seals all that one side sends. A second one for the same session and side would repeat its nonces.
pub struct FrameWriter {
    stream_key: LessSafeKey,
    datagram_key: LessSafeKey,
    stream_frames: u64,
    datagrams: u64,
}

impl FrameWriter {
    pub fn new(session: &Session, sender: Side) -> Self {
        Self {
            stream_key: session.frame_key(sender, Channel::Stream),
            datagram_key: session.frame_key(sender, Channel::Datagram),
            stream_frames: 0,
            datagrams: 0,
        }
    }

    /// Returns the length, the encrypted frame and the tag.
    pub fn write_to_stream(&mut self, frame: &[u8]) -> Vec<u8> {
        self.stream_frames += 1;
        seal(&self.stream_key, self.stream_frames, &(frame.len() as u32).to_le_bytes(), frame)
    }

    /// Returns its number, the encrypted frame and the tag, or `None` if that would be too long.
    pub fn write_datagram(&mut self, frame: &[u8]) -> Option<Vec<u8>> {
        self.datagrams += 1;
        let header = postcard::to_stdvec(&self.datagrams).ok()?;
        (header.len() + frame.len() + TAG <= MAX_DATAGRAM)
            .then(|| seal(&self.datagram_key, self.datagrams, &header, frame))
    }
}

/// This opens all that one side sends.
pub struct FrameReader {
    stream_key: LessSafeKey,
    datagram_key: LessSafeKey,
    stream_frames: u64,
    datagrams: ReplayWindow,
}

impl FrameReader {
    pub fn new(session: &Session, sender: Side) -> Self {
        Self {
            stream_key: session.frame_key(sender, Channel::Stream),
            datagram_key: session.frame_key(sender, Channel::Datagram),
            stream_frames: 0,
            datagrams: ReplayWindow::default(),
        }
    }

    /// Returns the first frame and how many bytes it took, if all of it has come.
    pub fn read_from_stream(&mut self, bytes: &[u8]) -> Result<Option<(WireFrame, usize)>, Garbled> {
        let Some((header, rest)) = bytes.split_first_chunk() else { return Ok(None) };
        let length = Some(u32::from_le_bytes(*header) as usize).filter(|length| *length <= MAX_FRAME);
        let Some(sealed) = rest.get(..length.ok_or(Garbled)? + TAG) else { return Ok(None) };
        self.stream_frames += 1;
        let frame = open(&self.stream_key, self.stream_frames, header, sealed).ok_or(Garbled)?;
        Ok(Some((frame, header.len() + sealed.len())))
    }

    /// Returns `None` for a datagram that is forged, changed or a copy.
    pub fn read_datagram(&mut self, bytes: &[u8]) -> Option<(WireFrame, Arrival)> {
        let (number, sealed) = postcard::take_from_bytes(bytes).ok()?;
        // It is opened first, or a forged number could move the window past the true ones.
        let frame = open(&self.datagram_key, number, &bytes[..bytes.len() - sealed.len()], sealed)?;
        Some((frame, self.datagrams.admit(number)?))
    }
}

fn seal(key: &LessSafeKey, number: u64, header: &[u8], frame: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(header.len() + frame.len() + TAG);
    bytes.extend_from_slice(header);
    bytes.extend_from_slice(frame);
    let tag = key.seal_in_place_separate_tag(nonce(number), Aad::from(header), &mut bytes[header.len()..]);
    bytes.extend_from_slice(tag.expect("only a frame of 256 GiB is too long to seal").as_ref());
    bytes
}

fn open(key: &LessSafeKey, number: u64, header: &[u8], sealed: &[u8]) -> Option<WireFrame> {
    // A failure wipes the buffer, and the host tries a datagram with each guest's key.
    let mut buffer = sealed.to_vec();
    postcard::from_bytes(key.open_in_place(nonce(number), Aad::from(header), &mut buffer).ok()?).ok()
}

fn nonce(number: u64) -> Nonce {
    let mut nonce = [0; NONCE_LEN];
    nonce[..size_of::<u64>()].copy_from_slice(&number.to_le_bytes());
    Nonce::assume_unique_for_key(nonce)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn session() -> Session {
        Session::new(b"secret", b"transcript")
    }

    fn guests_ends() -> (FrameWriter, FrameReader) {
        (FrameWriter::new(&session(), Side::Guest), FrameReader::new(&session(), Side::Guest))
    }

    fn pong() -> Vec<u8> {
        postcard::to_stdvec(&WireFrame::Pong { sent: u64::MAX }).unwrap()
    }

    #[test]
    fn a_datagram_that_is_changed_cut_reflected_of_another_session_or_a_copy_is_dropped() {
        let (mut writer, mut reader) = guests_ends();
        let [first, second] = [(); 2].map(|()| writer.write_datagram(&pong()).unwrap());
        for index in 0..first.len() {
            let mut changed = first.clone();
            changed[index] ^= 0x40;
            assert!(
                reader.read_datagram(&changed).is_none() && reader.read_datagram(&first[..index]).is_none()
            );
        }
        let with_padded_number = [&[0x81, 0], &first[1..]].concat();
        assert!(reader.read_datagram(&with_padded_number).is_none());
        assert!(FrameReader::new(&session(), Side::Host).read_datagram(&first).is_none());
        assert!(
            FrameReader::new(&Session::new(b"secret", b"other"), Side::Guest).read_datagram(&first).is_none()
        );

        assert!(matches!(
            reader.read_datagram(&second),
            Some((WireFrame::Pong { sent: u64::MAX }, Arrival::Newest))
        ));
        assert!(matches!(reader.read_datagram(&first), Some((_, Arrival::Overtaken))));
        assert!(reader.read_datagram(&first).is_none() && reader.read_datagram(&second).is_none());
    }

    #[test]
    fn a_stream_waits_for_a_whole_frame_and_refuses_a_copy_or_a_huge_one() {
        let (mut writer, mut reader) = guests_ends();
        let bytes = writer.write_to_stream(&pong());
        let mut taken = |bytes: &[u8]| reader.read_from_stream(bytes).map(|frame| Some(frame?.1));
        (0..bytes.len()).for_each(|length| assert_eq!(taken(&bytes[..length]), Ok(None)));
        assert_eq!(taken(&bytes), Ok(Some(bytes.len())));
        assert_eq!(taken(&bytes), Err(Garbled));
        assert_eq!(taken(&[0xff; 4]), Err(Garbled));
    }

    #[test]
    fn no_side_channel_or_number_shares_its_keystream_with_another() {
        let (frame, mut encrypted) = (pong(), BTreeSet::from([pong()]));
        for side in [Side::Guest, Side::Host] {
            let mut writer = FrameWriter::new(&session(), side);
            for _ in 0..3 {
                for bytes in [writer.write_to_stream(&frame), writer.write_datagram(&frame).unwrap()] {
                    assert!(
                        encrypted.insert(bytes[bytes.len() - TAG - frame.len()..][..frame.len()].to_vec())
                    );
                }
            }
        }
    }
}
