//! The orders for sounds. The game's digit keys give them, by their numbers.

use super::{home, run};

const RATE: usize = 48_000;

/// Returns how loud each tenth of a second is in its middle, from 0 to 9. Both sounds last for three of those.
fn loudness(script: &str) -> String {
    let home = home("", "");
    for name in ["tune", "blip"] {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav =
            hound::WavWriter::create(home.path(&format!("project/assets/{name}.wav")), spec).unwrap();
        (0..RATE * 3 / 10).for_each(|_| wav.write_sample(4000_i16).unwrap());
    }
    assert_eq!(run(&home, script, "--ticks 60 --wav out.wav").stderr, "");
    let samples: Vec<i16> =
        hound::WavReader::open(home.path("out.wav")).unwrap().samples().map(Result::unwrap).collect();
    let tenths = samples.chunks(RATE / 5).take(10);
    tenths.map(|tenth| ((tenth[tenth.len() / 2] + 500) / 1000).to_string()).collect()
}

#[test]
fn music_plays_once_or_repeats_and_is_held_resumed_stopped_and_turned_down() {
    assert_eq!(loudness("6 key 3"), "0444000000");
    assert_eq!(loudness("0 key 3, 0 key 1, 48 key 6"), "4444444400");
    assert_eq!(loudness("0 key 3, 6 key 4, 30 key 5"), "4000044000");
    assert_eq!(loudness("0 key 1, 0 key 3, 24 key 2"), "4444222222");
}

#[test]
fn a_mode_starts_a_sound_only_in_a_game_that_never_says_play() {
    assert_eq!(loudness("6 key 0"), "0444000000");
    assert_eq!(loudness("6 key 1"), "0444444444");
    assert_eq!(loudness("0 key 7, 30 key 1"), "4440000000");
}

#[test]
fn an_effect_sounds_over_itself_and_music_starts_again() {
    assert_eq!(loudness("0 key 7, 6 key 7"), "4884000000");
    assert_eq!(loudness("0 key 3, 6 key 3"), "4444000000");
}

#[test]
fn a_missing_sound_is_one_warning() {
    let stderr = run(&home("", ""), "3 key 7, 9 key 7", "--ticks 20").stderr;
    assert!(
        stderr.lines().count() == 1 && stderr.contains("./assets/blip.wav: there is no such file"),
        "{stderr}"
    );
}
