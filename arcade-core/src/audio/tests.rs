//! Streams of joined files, as they are heard.

use super::command::{Bus, Cue, MixerCommand};
use super::mixer::Mixer;
use crate::assets::{Body, Clip, Note};
use arcade_api::abi::{CueAction, SAMPLE_RATE};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Returns, for the middle of each half second, the cycles on the left and on the right in a tenth of a second.
fn heard(file: &[u8], action: CueAction, start: f64, halves: usize) -> Vec<[usize; 2]> {
    let (mut mixer, clip) = (Mixer::new(), Clip::decode(file).unwrap());
    assert!(matches!(clip.body(), Body::Streamed(_)));
    let note = Note { clip, volume: 1.0, pitch: 1.0, limit: None };
    mixer.apply(MixerCommand::Cue(Bus::Game, Cue::new(note, action, 1.0, 1.0, start)));
    let mut samples = vec![0.0; SAMPLE_RATE as usize];
    let half = |_| {
        mixer.render(&mut samples);
        let frames = &samples.as_chunks::<2>().0[9600..14_400];
        let rises =
            |side: usize| frames.windows(2).filter(|at| at[0][side] < 0.2 && at[1][side] >= 0.2).count();
        // A tenth of a second holds 44.1 cycles.
        [0, 1].map(|side| if rises(side) == 45 { 44 } else { rises(side) })
    };
    (0..halves).map(half).collect()
}

#[test]
fn a_stream_keeps_its_pitch_from_link_to_link_and_loops_as_a_whole() {
    let (both, right, none) = ([44, 44], [0, 44], [0, 0]);
    let chain = [sample("tone.ogg"), sample("right.ogg")].concat();
    assert_eq!(heard(&chain, CueAction::PLAY, 0.0, 4), [both, right, right, none]);
    assert_eq!(heard(&chain, CueAction::LOOP, 0.0, 7), [both, right, right, both, right, right, both]);
    assert_eq!(heard(&chain, CueAction::LOOP, 2.5, 3), [right, both, right]);
    let long = [sample("right.ogg").repeat(11), sample("tone.ogg")].concat();
    assert_eq!(heard(&long, CueAction::LOOP, 10.5, 3), [right, both, right]);
}
