//! These tests cover which game and which core open a file, and the cores that need none.

use super::interactive::quit;
use super::{core_started, home_with, install_odd, refusal, run_tool};
use arcade_tests::{Artifacts, Home, compile_fixture, keys, wait_until};

fn started(home: &Home, arguments: &str) -> String {
    let tty = home.play(&format!("{arguments} --sound off"));
    let game = home.wait_for_entry("game_started", 1)["game"].as_str().unwrap().to_owned();
    home.wait_for_entry("lib_opened", 1);
    quit(tty);
    game
}

/// The odd core's screen is too small to read a notice on.
#[track_caller]
fn wait_for_notice(home: &Home, notice: &str) {
    wait_until(notice, || home.logged_text("notice", "text").iter().any(|text| text.starts_with(notice)));
}

#[test]
fn a_name_with_no_flag_is_a_file_to_play_or_a_game_and_a_lib_is_still_that_lib() {
    let home = home_with("terminal");
    std::fs::copy(&Artifacts::debug().plugins["snake"], home.path("mine.so")).unwrap();
    for (arguments, game) in [
        ("a.gb", "retro"),
        ("terminal a.gb", "retro"),
        ("a.gb lib/arcade_terminal.so", "retro"),
        ("mine.so", "snake"),
        ("lib/arcade_terminal.so ./mine.so", "snake"),
    ] {
        assert_eq!(started(&home, arguments), game, "{arguments}");
    }
    home.play("lib/arcade_terminal.so --sound off").wait_for("HIGH SCORES");
    std::fs::copy(home.path("lib/arcade_terminal.so"), home.path("disguised.so.gb")).unwrap();
    for (arguments, expected) in [
        ("disguised.so.gb --option core=nestopia", "nestopia cannot load disguised.so.gb"),
        ("gone.gb", "cannot open gone.gb: No such file"),
        ("a.gb --content a.nes", "name only one file"),
        ("run.replay", "`arcade replay` plays"),
        ("termnal", "did you mean \"terminal\""),
    ] {
        assert!(refusal(&home, arguments).contains(expected), "{arguments}");
    }
}

#[test]
fn among_several_games_the_ending_chooses() {
    let home = home_with("terminal");
    compile_fixture(&home, "reader.c", "lib/reader.so", "-DID=reader -DWANTS=~/bios");
    home.write("notes.txt", "words");
    ["zip a.zip a.gb", "zip notes.zip notes.txt"].iter().for_each(|line| run_tool(&home, line));
    for (arguments, game) in [
        ("--content a.gb", "retro"),
        ("a.zip", "retro"),
        ("notes.txt", "reader"),
        ("notes.zip", "reader"),
        ("a.gb --game reader", "reader"),
    ] {
        assert_eq!(started(&home, arguments), game, "{arguments}");
    }
    compile_fixture(&home, "reader.c", "lib/second.so", "-DID=second -DWANTS=~/bios");
    assert!(
        refusal(&home, "notes.txt").contains("say with --game which of reader, second is to open notes.txt")
    );
}

#[test]
fn an_ambiguous_ending_is_asked_about_once_and_a_replay_keeps_its_own_core() {
    let home = home_with("terminal");
    install_odd(&home, "first", "-DENDINGS=bin");
    install_odd(&home, "second", "-DENDINGS=bin|cue -DROTATION=2");
    ["games/a.bin", "games/b.bin", "more/c.bin"].iter().for_each(|name| home.write(name, name));
    let headless = |arguments: &str| {
        home.json(&format!("{arguments} --log log"));
        core_started(&home, 1)
    };
    assert_eq!(headless("run retro --content games/a.bin --record before.replay"), "first");

    let tty = home.play("games/a.bin --sound off --record after.replay");
    tty.wait_for("What should play your .bin files?");
    tty.send(&[keys::DOWN, keys::ENTER].concat());
    assert_eq!(core_started(&home, 1), "second");
    quit(tty);
    assert_eq!(headless("run retro --content more/c.bin"), "second");
    assert_eq!(headless("run retro --content more/c.bin --option core=first"), "first");
    assert_eq!(headless("replay before.replay"), "first");

    let tty = home.play("games/b.bin --sound off");
    assert_eq!(core_started(&home, 1), "second");
    tty.send(keys::F9);
    tty.wait_for("INSERT A CARTRIDGE");
    tty.send(keys::ENTER);
    tty.wait_for("Tab open with");
    tty.send("\t");
    tty.wait_for("What should play");
    tty.send(&[keys::UP, keys::ENTER].concat());
    assert_eq!(core_started(&home, 2), "first");
    quit(tty);
    assert_eq!(headless("run retro --content games/a.bin"), "first");
    assert_eq!(headless("replay after.replay"), "second");
    std::fs::remove_file(home.path("cores/first_libretro.so")).unwrap();
    assert_eq!(headless("run retro --content games/a.bin"), "second", "a choice goes with its core");
}

#[test]
fn a_core_that_needs_no_file_is_in_the_menu_by_its_own_word_or_its_info_file() {
    let home = home_with("terminal");
    ["asked", "told", "denied"].iter().for_each(|name| install_odd(&home, name, "-DENDINGS="));
    home.write("cores/told_libretro.info", "display_name = \"A Puzzle\"\nsupports_no_game = \"true\"\n");
    home.write("cores/denied_libretro.info", "supports_no_game = \"false\"\n");
    let tty = home.play("--sound off");
    tty.wait_for("needs no file");
    tty.send(keys::ENTER);
    tty.wait_for("asked (needs no file)");
    assert!(!tty.text().contains("denied") && !tty.text().contains("gambatte ("), "{}", tty.text());
    tty.click_on("A Puzzle (needs no file)");
    assert_eq!(core_started(&home, 1), "told");
    tty.send(keys::F6);
    wait_for_notice(&home, "Saved.");
    tty.send(keys::F9);
    tty.wait_for("gambatte");
    tty.send(keys::ENTER);
    tty.click_on("a.gb");
    assert_eq!(core_started(&home, 2), "gambatte");
    quit(tty);

    let tty = home.play("--game retro --option core=told --sound off");
    core_started(&home, 1);
    tty.send(keys::F7);
    wait_for_notice(&home, "Loaded.");
}

#[test]
fn cores_with_no_file_never_take_each_others_battery_back() {
    let home = home_with("terminal");
    ["one", "two"].iter().for_each(|name| install_odd(&home, name, &format!("-DENDINGS= -DNAME={name}")));
    // The core counts its starts in its battery.
    let count = |core: &str, keep: &str| {
        let shot = super::Screenshot::of(&home, &format!("--option core={core} --ticks 5 {keep}"), "");
        shot.row(2).iter().position(|pixel| *pixel == super::WHITE).unwrap()
    };
    assert_eq!(count("two", "--keep"), 0);
    let tty = home.play("--game retro --option core=one --sound off");
    home.wait_for_entry("lib_opened", 1);
    tty.send(keys::ESCAPE);
    tty.wait_for("PAUSED");
    assert_eq!([count("two", "--keep"), count("two", "--keep")], [1, 2]);
    tty.send(keys::F6);
    wait_for_notice(&home, "Saved.");
    quit(tty);
    assert_eq!([count("one", ""), count("two", "")], [1, 3]);
}
