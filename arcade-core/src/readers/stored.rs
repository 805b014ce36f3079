//! Replays and saves. The first byte is 1 or 2 before the bare content of that format, 3 before packed content,
//! and anything else before a whole file.

use crate::play::{Checksum, Replay, Saved};
use crate::store::format::Envelope;

pub fn replay(bytes: &[u8]) {
    let Ok(replay) = Replay::from_bytes(&file(Envelope::REPLAY, bytes)) else { return };
    for replay in [&replay, &replay.ending_at(replay.end.midpoint(replay.first_tick()), Checksum(1), 1)] {
        let stored = replay.to_stored();
        let stored = postcard::to_stdvec(&(&stored, &stored.appendix)).expect("a replay can be written");
        Replay::from_bytes(&wrapped(Envelope::REPLAY, 2, &stored)).expect("it can be read again");
    }
}

pub fn save(bytes: &[u8]) {
    let Ok(saved) = Saved::from_bytes(&file(Envelope::SAVE, bytes)) else { return };
    let stored = saved.to_stored();
    let stored = postcard::to_stdvec(&(&stored, &stored.replay.appendix)).expect("a save can be written");
    Saved::from_bytes(&wrapped(Envelope::SAVE, 2, &stored)).expect("it can be read again");
}

fn file(envelope: Envelope, bytes: &[u8]) -> Vec<u8> {
    match bytes {
        [format @ (1 | 2), content @ ..] => wrapped(envelope, (*format).into(), content),
        // A fuzzer would never guess the checksum that lets damaged packing through.
        [3, packed @ ..] => envelope.with_header(2, packed),
        _ => bytes.get(1..).unwrap_or_default().to_vec(),
    }
}

/// Uses a block that is not compressed where one will do, since compressing would take most of the time.
fn wrapped(envelope: Envelope, format: u16, content: &[u8]) -> Vec<u8> {
    let Ok(size) = u16::try_from(content.len()) else { return envelope.wrap(format, content) };
    envelope.with_header(format, &[&[1][..], &size.to_le_bytes(), &(!size).to_le_bytes(), content].concat())
}
