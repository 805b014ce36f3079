//! These tests cover panned sound, by the samples that `--wav` and SDL's disk driver record.

use crate::project::compile_plugin;
use crate::witness;
use arcade_tests::{Home, Tty, keys, wait_until};

const TICK: usize = 800;

/// It does what the fixture does with `--option pan=-0.5 --option loop=yes`, and plays the stereo file too.
const IN_C: &str = r#"
#include "arcade.h"

static void start(char *game, ArcadeContext *cx) { (void)game, (void)cx; }

static void tick(char *game, ArcadeContext *cx) {
    if (!*game) arcade_cue_panned(cx, ARCADE_CUE_ACTION_LOOP, "tone", 0, 0, -0.5f);
    if (arcade_was_pressed(cx->pad, ARCADE_BUTTONS_A)) arcade_play_panned(cx, "stereo", 1);
    *game = 1;
}

static void draw(const char *game, const ArcadeCanvas *canvas) { (void)game, (void)canvas; }

ARCADE_EXPORT_GAME(char, start, tick, draw, .info.id = ARCADE_STR("panner"));
"#;

/// Each sound is a steady level in each channel. The long ones are streamed.
fn home_with_sounds(plugins: &str) -> Home {
    let home = Home::with(plugins);
    home.write("assets/sound_events/both.sfx", r#"{"sounds": ["tone", "stereo"], "play": "all"}"#);
    for (name, seconds, levels) in [
        ("tone", 1, &[8000_i16][..]),
        ("stereo", 1, &[8000, 4000]),
        ("loud", 1, &[32_000]),
        ("long", 11, &[8000]),
        ("long-stereo", 11, &[8000, 4000]),
    ] {
        let (channels, sample_format) = (levels.len() as u16, hound::SampleFormat::Int);
        let spec = hound::WavSpec { channels, sample_rate: 1000, bits_per_sample: 16, sample_format };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut wav = hound::WavWriter::new(&mut file, spec).unwrap();
        levels.repeat(seconds * 1000).into_iter().for_each(|sample| wav.write_sample(sample).unwrap());
        wav.finalize().unwrap();
        home.write(&format!("assets/sounds/{name}.wav"), file.into_inner());
    }
    home
}

/// Returns the samples of 20 ticks, with A pressed in the tenth.
fn recorded(home: &Home, options: &str) -> Vec<[i16; 2]> {
    home.write("script", "10 a\n");
    home.json(&format!("run panner --assets assets --input script --ticks 20 --wav sound.wav {options}"));
    let mut wav = hound::WavReader::open(home.path("sound.wav")).unwrap();
    wav.samples().map(Result::unwrap).collect::<Vec<i16>>().as_chunks().0.to_vec()
}

fn hundreds(frame: [i16; 2]) -> [i32; 2] {
    frame.map(|sample| (i32::from(sample) + 50) / 100)
}

#[test]
fn every_kind_of_sound_is_panned_and_keeps_both_its_channels() {
    let home = home_with_sounds("panner");
    for (sound, pan, expected) in [
        ("tone", "0", [80, 80]),
        ("tone", "NaN", [80, 80]),
        ("tone", "-1", [80, 0]),
        ("tone", "0.25", [60, 80]),
        ("loud", "7", [0, 320]),
        ("stereo", "0", [80, 40]),
        ("stereo", "1", [0, 60]),
        ("stereo", "-0.5", [70, 20]),
        ("long", "1", [0, 80]),
        ("long-stereo", "0", [80, 40]),
        ("long-stereo", "-0.5", [70, 20]),
        ("both", "1", [0, 140]),
    ] {
        let frames = recorded(&home, &format!("--option sound={sound} --option pan={pan}"));
        assert_eq!(hundreds(frames[5 * TICK]), expected, "{sound} at {pan}");
        let is_silent = |side: usize| frames[..9 * TICK].iter().all(|frame| frame[side] == 0);
        assert_eq!([0, 1].map(is_silent), expected.map(|level| level == 0), "{sound} at {pan}");
    }
}

#[test]
fn a_loop_glides_to_its_new_side() {
    let home = home_with_sounds("panner");
    for sound in ["tone", "long"] {
        let frames =
            &recorded(&home, &format!("--option sound={sound} --option loop=yes"))[5 * TICK..19 * TICK];
        assert_eq!([frames[0], frames[frames.len() - 1]].map(hundreds), [[80, 0], [0, 80]], "{sound}");
        let steps =
            frames.windows(2).flat_map(|pair| [0, 1].map(|side| pair[0][side].abs_diff(pair[1][side])));
        assert!(steps.max() < Some(20), "{sound} clicks");
    }
}

#[test]
fn c_pans_as_rust_does() {
    let home = home_with_sounds("");
    home.write("panner.c", IN_C);
    compile_plugin(&home, home.path("panner.c").to_str().unwrap(), "");
    let frames = recorded(&home, "");
    assert_eq!([frames[5 * TICK], frames[15 * TICK]].map(hundreds), [[80, 40], [80, 100]]);
}

#[test]
fn a_loop_keeps_its_side_through_a_load_a_rewind_and_continue() {
    let home = home_with_sounds("panner terminal sdl2");
    let home = home.set("SDL_AUDIODRIVER", "disk").set("SDL_DISKAUDIOFILE", "sound.raw");
    // The key is sent again and again, since a countdown or a rewind may swallow it.
    let wait_for_side = |side: usize, tty: &Tty, key: &str| {
        let read = || std::fs::read(home.path("sound.raw")).unwrap_or_default();
        let start = read().len();
        wait_until(["the left", "the right"][side], || {
            tty.send(key);
            let bytes = read();
            let is_heard = |sample: &[u8]| sample != [0; 4];
            let is_on_side =
                |frame: &[u8; 8]| [&frame[..4], &frame[4..]].map(is_heard) == [side == 0, side == 1];
            bytes.len() > start + 48_000 && bytes.as_chunks().0.iter().rev().take(4800).all(is_on_side)
        });
    };
    let play = || home.play("terminal --game panner --assets assets --option loop=yes");
    let mut tty = play();
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    wait_for_side(0, &tty, "");
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    wait_for_side(1, &tty, " ");
    tty.send(keys::F7);
    wait_for_side(0, &tty, "");

    let loaded = witness::shown_tick(&tty).unwrap();
    wait_until("some play on the left", || witness::shown_tick(&tty) > Some(loaded + 30));
    wait_for_side(1, &tty, " ");
    wait_until("a tick before the turn", || {
        tty.send(keys::BACKSPACE);
        witness::shown_tick(&tty).is_some_and(|tick| tick < loaded + 30)
    });
    wait_for_side(0, &tty, "");

    wait_for_side(1, &tty, " ");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    std::fs::remove_file(home.path("sound.raw")).unwrap();
    let tty = play();
    tty.wait_for("Start now");
    tty.send(keys::ESCAPE);
    tty.click_on("Continue the last run");
    wait_for_side(1, &tty, "");
}
