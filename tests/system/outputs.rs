//! These tests cover the files that flags name: what they may replace, and what a failure leaves.

use arcade_tests::{Home, roms};
use std::os::unix::fs::PermissionsExt;

fn bytes(home: &Home, name: &str) -> Vec<u8> {
    std::fs::read(home.path(name)).unwrap()
}

#[track_caller]
fn assert_refused(home: &Home, command: &str, file: &str, cause: &str) {
    let before = bytes(home, file);
    let run = home.run(command);
    assert!(run.status == Some(1) && run.stderr.contains(cause), "{command}: {}", run.stderr);
    assert!(bytes(home, file) == before, "{command} has changed {file}");
}

#[test]
fn a_flag_replaces_only_a_file_of_its_own_kind() {
    let home = Home::with("witness");
    home.json("run witness --ticks 9 --record run.replay");
    let run = "run witness --ticks 9";
    let commands = [
        (format!("{run} --screenshot"), "a.png"),
        (format!("{run} --wav"), "a.wav"),
        (format!("{run} --log"), "a.log"),
        ("replay run.replay --gif".to_owned(), "a.gif"),
    ];
    home.write("letter", "Dear Ann");
    for (command, own) in commands.iter().chain(&commands) {
        home.json(&format!("{command} {own}"));
    }
    for (command, own) in &commands {
        for other in commands.iter().map(|(_, file)| *file).filter(|file| file != own).chain(["letter"]) {
            assert_refused(&home, &format!("{command} {other}"), other, "it is not a");
        }
        home.json(&format!("{command} /dev/null"));
    }
    assert!(home.run(&format!("{run} --log /dev/stdout")).stdout.contains("game_started"));
    assert_refused(&home, "--log letter", "letter", "it is not a log");
    assert_refused(&home, "host witness --headless --wav letter", "letter", "it is not a WAV");
}

#[test]
fn no_flag_replaces_an_input_by_any_name() {
    let home = Home::with("retro witness");
    home.json("run witness --ticks 9 --record run.replay --screenshot picture.png");
    home.write("a.gb", roms::gb());
    home.write("script", "");
    home.write("mod/images/sheet.png", bytes(&home, "picture.png"));
    home.write("mod/sprites/a.spr", r#"{"image": "sheet.png"}"#);
    std::os::unix::fs::symlink("picture.png", home.path("link.png")).unwrap();
    for (command, file) in [
        ("run retro --content a.gb --screenshot a.gb", "a.gb"),
        ("run retro --content a.gb --log ./a.gb", "a.gb"),
        ("run retro --content picture.png --screenshot link.png", "picture.png"),
        ("run witness --input script --log script", "script"),
        ("replay run.replay --gif run.replay", "run.replay"),
        ("replay run.replay --lib terminal --log run.replay", "run.replay"),
        ("run witness --assets mod --screenshot mod/images/sheet.png", "mod/images/sheet.png"),
        ("assets show picture.png --png link.png", "picture.png"),
        ("assets show mod/sprites/a.spr --png mod/images/sheet.png", "mod/images/sheet.png"),
    ] {
        assert_refused(&home, command, file, "will not write over");
    }
    assert!(home.run("run witness --wav out --screenshot ./out").stderr.contains("named twice"));
}

#[test]
fn a_failed_export_leaves_the_old_file_whole_and_a_full_disk_is_a_failure() {
    let home = Home::with("witness");
    home.json("run witness --ticks 30 --screenshot a.png --wav a.wav --record run.replay");
    home.json("replay run.replay --gif a.gif");
    assert_refused(
        &home,
        "run witness --wav a.wav --option fault=abort --option fault_at=5",
        "a.wav",
        "SIGABRT",
    );
    home.run("run witness --record fault.replay --option fault=abort --option fault_at=5");
    assert_refused(&home, "replay fault.replay --gif a.gif", "a.gif", "SIGABRT");

    home.write("full.sh", "trap '' XFSZ; ulimit -f 0; exec ./arcade \"$@\"");
    assert_eq!(home.run("run witness --log /dev/full").status, Some(1));
    let files = || home.path("").read_dir().unwrap().count();
    for (command, file) in [
        ("run witness --screenshot", "a.png"),
        ("run witness --wav", "a.wav"),
        ("run witness --record", "run.replay"),
        ("replay run.replay --gif", "a.gif"),
    ] {
        let before = (bytes(&home, file), files());
        let status = home.command(&format!("sh full.sh {command} {file}")).output().unwrap().status;
        assert!(status.code() == Some(1) && (bytes(&home, file), files()) == before, "{command}");
        assert_eq!(home.run(&format!("{command} /dev/full")).status, Some(1), "{command}");
    }
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
    let home = Home::with("witness");
    let mode = |name| home.path(name).metadata().unwrap().permissions().mode() & 0o777;
    home.write("usual", "");
    home.json("run witness --ticks 1 --screenshot a.png");
    assert_eq!(mode("a.png"), mode("usual"));
    let first = bytes(&home, "a.png");
    std::fs::set_permissions(home.path("a.png"), PermissionsExt::from_mode(0o640)).unwrap();
    home.json("run witness --ticks 2 --screenshot a.png");
    assert!(mode("a.png") == 0o640 && bytes(&home, "a.png") != first);
}
