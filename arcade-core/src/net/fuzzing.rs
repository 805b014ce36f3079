//! Feeds bytes to everything that decodes what a peer sends. It opens no socket and starts no game.

use super::desync::DesyncDetector;
use super::ggrs_check::input_message;
use super::lobby::fit;
use super::match_config::MatchConfig;
use super::memory_transfer::IncomingMemory;
use super::message::{DisconnectReason, Message, Start};
use super::rollback::Rollback;
use super::transport::fuzzing::{WireFrame, handshakes, read_frame, shake_hands};
use crate::store::Memory;
use crate::store::format::Envelope;

/// Reads the bytes as a stranger's, and as a frame from a peer who knows the code. It must never panic.
pub fn network_message(bytes: &[u8]) {
    shake_hands(bytes);
    match read_frame(bytes) {
        Some(WireFrame::Message { from, message, .. }) => take_message(from, message),
        Some(WireFrame::Left { disconnect_reason: DisconnectReason::Error(reason), .. }) => show(&reason),
        _ => {}
    }
}

fn take_message(from: usize, message: Message) {
    match message {
        Message::Offer { config, .. } => compare(&config),
        Message::Answer { name, config, .. } => {
            show(&name);
            config.map_or_else(|reason| show(&reason), |config| compare(&config));
        }
        Message::Start(start) => start.names.iter().for_each(|name| show(name)),
        Message::Memory(part) => {
            // No fuzzer finds the checksum, so the part is also read as the content of a valid envelope.
            for bytes in [&part[..], &Envelope::MEMORY.wrap(2, &part)] {
                let mut memory = IncomingMemory::default();
                drop(memory.add(bytes).and_then(|()| memory.take()));
            }
        }
        Message::Inputs { number, messages } => roll_back(from, number, messages),
        Message::Digests(digests) => {
            let mut detector = DesyncDetector::new([from].into_iter());
            digests.iter().rev().for_each(|digest| detector.add_ours(*digest));
            detector.add_theirs(from, digests);
            detector.desync();
        }
        Message::Facts(facts) => {
            let assets = crate::assets::Assets::default();
            facts.iter().for_each(|(key, _)| _ = assets.digest(key));
        }
        // A packet and a profile's values are decoded by their game alone.
        Message::Packet(_) | Message::Profile(_) | Message::Done | Message::Rematch => {}
    }
}

fn compare(theirs: &MatchConfig) {
    let ours = MatchConfig::example();
    for difference in [ours.difference(theirs, "there"), theirs.difference(&ours, "there")] {
        show(&difference.unwrap_or_default());
    }
}

fn show(text: &str) {
    assert!(!fit(text, 20).contains(['\x1b', '\n']));
}

fn roll_back(from: usize, number: u32, messages: Vec<ggrs::Message>) {
    let mut rollback = Rollback::new(0, 2, 60.0, number).unwrap();
    rollback.receive(from, number, messages);
    // A failed assertion of `ggrs` is caught and ends only the match, but the fuzzer's hook would abort first.
    let fuzzers_hook = cfg!(fuzzing).then(|| {
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        hook
    });
    drop(rollback.poll(None));
    if let Some(hook) = fuzzers_hook {
        std::panic::set_hook(hook);
    }
}

/// Returns both sides of a handshake, and a sound frame with each kind of message.
pub fn network_seeds() -> Vec<Vec<u8>> {
    handshakes().into_iter().chain(sound_frames()).collect()
}

fn sound_frames() -> impl Iterator<Item = Vec<u8>> {
    let memory = Memory { bytes: vec![1, 2].into(), files: [(vec![b'a'].into(), vec![3].into())].into() };
    let (config, names) = (Box::new(MatchConfig::example()), vec!["Ann".into(), "日本 é".into()]);
    let messages = [
        Message::Offer { seat: 1, seed: 2, demo: false, config: config.clone() },
        Message::Answer { name: "Bob".into(), ticks: Some(9), config: Ok(config) },
        Message::Start(Start { number: 1, seed: 2, is_seed_chosen: true, names, ticks: None }),
        Message::Memory(postcard::to_stdvec(&memory).unwrap().into()),
        Message::Inputs { number: 1, messages: vec![input_message(&[4, 60, 0, 0xf1, 1]); 2] },
        Message::Digests(postcard::from_bytes(&[2, 1, 2, 0, 3, 4, 1]).unwrap()),
        Message::Packet(vec![1, 2, 3].into()),
        Message::Facts(vec![("size\narcade:hero.spr\nleft".into(), 1)]),
    ];
    messages.into_iter().map(frame)
}

fn frame(message: Message) -> Vec<u8> {
    postcard::to_stdvec(&WireFrame::Message { from: 1, to: None, message }).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seeds_are_sound() {
        assert!(sound_frames().all(|frame| read_frame(&frame).is_some()));
    }

    #[test]
    fn pads_that_would_unpack_to_an_exabyte_are_not_allocated() {
        let runs = postcard::to_stdvec(&(1u64 << 62 | 1)).unwrap();
        let frame = frame(Message::Inputs { number: 1, messages: vec![input_message(&runs)] });
        assert!(read_frame(&frame).is_some());
        network_message(&frame);
    }
}
