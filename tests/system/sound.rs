//! These tests cover what reaches the sound device, as SDL's disk driver records it.

use crate::witness;
use arcade_tests::{ChildGuard, Home, XServer, keys, wait_until};
use rustix::process::Signal;

const TONE_FRAMES: usize = 2400;

/// The witness's tone is opposite in left and right, which tells it from the cabinet's mono sounds.
pub fn recording_home(plugins: &str) -> Home {
    let home = Home::with(plugins).set("SDL_AUDIODRIVER", "disk").set("SDL_DISKAUDIOFILE", "sound.raw");
    home.write("assets/sounds/tone.wav", "");
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(home.path("assets/sounds/tone.wav"), spec).unwrap();
    [4000_i16, -4000].repeat(TONE_FRAMES).into_iter().for_each(|sample| wav.write_sample(sample).unwrap());
    wav.finalize().unwrap();
    home
}

fn recorded(home: &Home) -> Vec<[f32; 2]> {
    let bytes = std::fs::read(home.path("sound.raw")).unwrap_or_default();
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|sample| f32::from_le_bytes(*sample)).collect();
    samples.as_chunks().0.to_vec()
}

fn tone_in(frames: &[[f32; 2]]) -> usize {
    frames.iter().filter(|[left, right]| left - right > 0.1).count()
}

/// Waits for a quarter of a second of new sound that has the tone in it, or has none.
#[track_caller]
pub fn wait_for_tone(home: &Home, wanted: bool) {
    let start = recorded(home).len();
    wait_until(if wanted { "the tone" } else { "the tone to stop" }, || {
        recorded(home)[start..].last_chunk::<12_000>().is_some_and(|latest| (tone_in(latest) > 0) == wanted)
    });
}

#[test]
fn swaps_lose_no_sound() {
    let server = XServer::start();
    let home = recording_home("witness terminal minifb sdl2").on(&server);
    let tty = witness::start(&home, "--assets assets --option beep_every=30");
    tty.send(keys::F3);
    for opened in [2, 3] {
        home.wait_for_entry("lib_opened", opened);
        server.window();
        witness::wait_for_ticks(&home, 31);
        server.press("F3");
    }
    home.wait_for_entry("lib_opened", 4);
    tty.send(keys::FOCUS_IN);
    witness::wait_for_ticks(&home, 31);
    tty.send("x");
    let ticks = home.wait_for_entry("game_ended", 1)["tick"].as_u64().unwrap() as usize;
    wait_for_tone(&home, false);

    let (heard, expected) = (tone_in(&recorded(&home)), ticks.div_ceil(30) * TONE_FRAMES);
    assert!(heard.abs_diff(expected) < TONE_FRAMES / 10, "{heard} frames of tone, not {expected}");
}

#[test]
fn a_loop_goes_on_through_a_swap_is_held_by_a_pause_and_ends_with_the_run() {
    let server = XServer::start();
    let home = recording_home("witness terminal minifb sdl2").on(&server);
    let tty = witness::start(&home, "--assets assets --option hum=1");
    wait_for_tone(&home, true);
    let speaker = tty.process().worker("sound");
    tty.send(keys::F3);
    home.wait_for_entry("lib_opened", 2);
    server.window();
    wait_for_tone(&home, true);
    assert_eq!(tty.process().worker("sound"), speaker);
    for (key, audible) in [("Escape", false), ("Escape", true), ("F9", false)] {
        server.press(key);
        wait_for_tone(&home, audible);
    }
}

#[test]
fn loops_are_right_after_a_load_and_a_rewind() {
    let home = recording_home("witness terminal sdl2");
    let tty = witness::start(&home, "--assets assets");
    tty.send("v");
    wait_for_tone(&home, true);
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.send("v");
    wait_for_tone(&home, false);
    tty.send(keys::F7);
    wait_for_tone(&home, true);
    witness::wait_until_running(&tty);
    let humming = witness::shown_tick(&tty);
    tty.send("v");
    wait_for_tone(&home, false);
    wait_until("a tick before the hum ended", || {
        tty.send(keys::BACKSPACE);
        witness::shown_tick(&tty) < humming
    });
    wait_for_tone(&home, true);
}

#[test]
fn the_menu_has_a_tune_in_the_terminal_and_none_with_sound_off() {
    let home = recording_home("witness terminal sdl2");
    assert_eq!(home.play("terminal --sound off --ticks 30").wait_for_exit(), Some(0));
    assert!(!home.path("sound.raw").exists() && home.logged("notice").is_empty());
    let _tty = home.play("terminal");
    wait_until("a second of music", || {
        recorded(&home).iter().filter(|[left, _]| left.abs() > 0.01).count() > 48_000
    });
}

#[test]
fn with_no_sound_device_or_lib_it_plays_silently_and_says_so_once() {
    for (plugins, reason) in [("sdl2", "no sound device"), ("", "no lib that plays it")] {
        let home = Home::with(&format!("witness terminal {plugins}")).set("SDL_AUDIODRIVER", "missing");
        let tty = witness::start(&home, "");
        tty.wait_for("Playing without sound");
        tty.send(keys::F8);
        home.wait_for_entry("game_started", 2);
        witness::skip_countdown(&home, &tty);
        let notices = home.logged_text("notice", "text");
        assert!(notices.len() == 1 && notices[0].contains(reason), "{notices:?}");
    }
}

#[test]
fn when_the_sound_lib_crashes_the_game_goes_on_and_the_sound_comes_back() {
    let home = recording_home("witness terminal sdl2");
    let tty = witness::start(&home, "--assets assets --option hum=1");
    tty.process().worker("sound").signal(Signal::ABORT);
    tty.wait_for("Playing without sound: it crashed");
    witness::wait_for_ticks(&home, 10);
    tty.wait_for("The sound is back.");
    wait_for_tone(&home, true);
}

/// The device is the file `socket/device`, so it cannot be opened while that folder is missing.
fn home_with_a_socket() -> Home {
    recording_home("witness terminal sdl2").set("SDL_DISKAUDIOFILE", "socket/device")
}

fn plug_in(home: &Home) {
    std::fs::create_dir(home.path("plug")).unwrap();
    std::os::unix::fs::symlink(home.path("sound.raw"), home.path("plug/device")).unwrap();
    std::fs::rename(home.path("plug"), home.path("socket")).unwrap();
}

#[test]
fn a_device_that_is_unplugged_is_opened_again_and_plays_the_loop_that_was_going() {
    let home = home_with_a_socket();
    std::fs::create_dir(home.path("socket")).unwrap();
    assert!(home.command("mkfifo socket/device").status().unwrap().success());
    let headphones = ChildGuard::start(&mut home.command("dd if=socket/device of=heard status=none"));
    let tty = witness::start(&home, "--assets assets --option hum=1");
    wait_until("sound", || home.path("heard").metadata().is_ok_and(|heard| heard.len() > 0));
    std::fs::remove_dir_all(home.path("socket")).unwrap();
    drop(headphones);
    tty.wait_for("Playing without sound: the sound device is gone");
    witness::wait_for_ticks(&home, 60);
    plug_in(&home);
    tty.wait_for("The sound is back.");
    wait_for_tone(&home, true);
    assert_eq!(home.logged("notice").len(), 2);
}

#[test]
fn a_device_that_comes_late_plays_none_of_the_sounds_that_it_missed() {
    let home = home_with_a_socket();
    let tty = witness::start(&home, "--assets assets --option beep_every=5");
    tty.wait_for("Playing without sound");
    witness::wait_for_ticks(&home, 30);
    tty.send(keys::F9);
    tty.wait_for("HIGH SCORES");
    plug_in(&home);
    wait_until("the menu's tune", || {
        recorded(&home).iter().filter(|[left, _]| left.abs() > 0.01).count() > 4800
    });
    assert_eq!(tone_in(&recorded(&home)), 0);
}

#[test]
fn no_sound_is_said_again_only_after_there_has_been_some_or_if_the_lib_is_named() {
    let home = home_with_a_socket();
    for options in ["", "--sound sdl2"] {
        home.play(&format!("terminal {options}")).wait_for("Playing without sound");
    }
    assert_eq!(home.play("terminal --ticks 60").wait_for_exit(), Some(0));
    assert_eq!(home.logged("notice").len(), 0);

    plug_in(&home);
    let tty = home.play("terminal");
    wait_until("the sound to be noted", || !home.path(".cache/arcade/no-sound").exists());
    assert_eq!(home.logged("notice").len(), 0);
    drop(tty);
    std::fs::remove_dir_all(home.path("socket")).unwrap();
    home.play("terminal").wait_for("Playing without sound");
}

#[test]
fn a_headless_run_saves_its_sound_for_as_long_as_it_lasts() {
    let home = recording_home("witness");
    home.json("run witness --ticks 120 --assets assets --option beep_every=30 --wav out.wav");
    let samples: Vec<f32> = hound::WavReader::open(home.path("out.wav"))
        .unwrap()
        .samples::<i16>()
        .map(|sample| f32::from(sample.unwrap()) / 32768.0)
        .collect();
    assert_eq!(samples.len(), 2 * 2 * 48_000);
    assert!(tone_in(samples.as_chunks().0).abs_diff(4 * TONE_FRAMES) < 40);
}

#[test]
fn the_volumes_act_at_once_and_last() {
    let home = recording_home("witness terminal sdl2");
    home.write(".config/arcade/settings.json", r#"{"effects_volume": 0}"#);
    let tty = witness::start(&home, "--assets assets --option hum=1");
    wait_for_tone(&home, true);
    tty.send(&[keys::F10, keys::DOWN, &keys::LEFT.repeat(5), keys::F10].concat());
    let wait_for_a_quarter = || {
        let is_a_quarter = |[left, _]: &[f32; 2]| (left * 32768.0 - 1000.0).abs() < 5.0;
        wait_until("the hum at a quarter", || {
            recorded(&home).into_iter().filter(is_a_quarter).count() > 4800
        });
    };
    wait_until("the change to be saved", || home.read(".config/arcade/settings.json").contains("50"));
    wait_for_a_quarter();
    drop(tty);
    std::fs::remove_file(home.path("sound.raw")).unwrap();
    let _tty = witness::start(&home, "--assets assets --option hum=1");
    wait_for_a_quarter();
    assert!(recorded(&home).iter().all(|[left, right]| left + right == 0.0), "the countdown was heard");
}
