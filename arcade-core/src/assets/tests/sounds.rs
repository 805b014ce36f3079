use super::*;
use crate::assets::sound::Body;
use crate::assets::sound::MAX_SOUND_BYTES;
use arcade_api::abi::CueAction;

/// Makes a mono WAV in eight bits at 8,000 Hz, with a header that claims so many frames.
fn wav(claimed: u32, frames: usize) -> Vec<u8> {
    let format = [16, 0x0001_0001, 8000, 8000, 0x0008_0001].map(u32::to_le_bytes).concat();
    let (whole, data) = (claimed.saturating_add(36).to_le_bytes(), claimed.to_le_bytes());
    [&b"RIFF"[..], &whole, b"WAVEfmt ", &format, b"data", &data, &vec![192; frames]].concat()
}

#[test]
fn each_encoding_gives_the_same_tone() {
    for name in ["tone.flac", "tone.ogg", "tone.mp3"] {
        let clip = Clip::decode(&sample(name)).unwrap();
        let Body::Decoded(sound) = clip.body() else { panic!("{name} streams") };
        // An MP3 is padded.
        assert!((0.5..0.6).contains(&clip.seconds()), "{name}: {}", clip.seconds());
        let part = &sound.frames[4000..9000];
        let rises = part.windows(2).filter(|pair| pair[0].left < 0.2 && pair[1].left >= 0.2).count();
        let peak = part.iter().map(|frame| frame.right).fold(0.0, f32::max);
        assert!((99..=101).contains(&rises) && (0.4..0.6).contains(&peak), "{name}: {rises}, {peak}");
    }
}

#[test]
fn a_wav_from_a_pipe_plays_and_one_that_is_cut_short_or_too_long_is_refused() {
    for claimed in [u32::MAX, 0x7fff_f000] {
        assert!((0.8..=1.0).contains(&Clip::decode(&wav(claimed, 8000)).unwrap().seconds()));
    }
    assert_eq!(fault_of(&[("a.wav", &wav(16_000, 8000))]), "a.wav: it is cut short");
    let frames = (MAX_SOUND_BYTES / 8) + 2;
    assert!(fault_of(&[("a.wav", &wav(frames as u32, frames))]).contains("limit of 256 MiB decoded"));
}

#[test]
fn an_event_plays_one_of_its_sounds_within_its_ranges_and_opensmces_form_is_understood() {
    let event = br#"{"sounds": ["a", {"sound": "b", "volume": 0.5}], "play": "one", "pitch": [1, 2], "instances": 1}"#;
    let foreign =
        br#"{"$schema": "../sound_event.json", "path": "sounds/a.wav", "loop": true, "flat": true}"#;
    let sound = wav(80, 80);
    let mut assets = Assets::new(source(&[
        ("sound_events/pop.sfx", event),
        ("sound_events/hum.json", foreign),
        ("sounds/a.wav", &sound),
        ("sounds/b.wav", &sound),
    ]));
    let notes: Vec<_> = (0..20).flat_map(|_| assets.notes("pop", CueAction::PLAY)).collect();
    assert!(notes.len() == 20 && notes.iter().all(|note| (1.0..=2.0).contains(&note.pitch)));
    assert!([0.5, 1.0].iter().all(|volume| notes.iter().any(|note| note.volume == *volume)));
    assert!(notes[0].pitch != notes[1].pitch && notes.iter().all(|note| note.limit == notes[0].limit));
    assert!(assets.loops("hum") && !assets.loops("pop"));
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn a_sound_that_plays_only_in_part_says_so() {
    let warnings = |file: &[u8]| {
        let (loaded, report) = load(&Tree::new(source(&[("a.ogg", file)])).into(), "a.ogg");
        assert!(loaded.is_ok());
        report.warnings.iter().map(ToString::to_string).collect::<String>()
    };
    let (ogg, mp3) = (sample("pages.ogg"), sample("counted.mp3"));
    for whole in [ogg.clone(), mp3.clone(), ogg.repeat(2), mp3.repeat(2)] {
        assert_eq!(warnings(&whole), "");
    }
    for cut in [&ogg[..ogg.len() - 50], &mp3[..mp3.len() / 2]] {
        assert!(warnings(cut).contains("cut short"));
    }
    for mixed in [[&ogg[..], &mp3].concat(), [&mp3.repeat(9)[..], &ogg].concat()] {
        assert!(warnings(&mixed).contains("another format"));
    }
}
