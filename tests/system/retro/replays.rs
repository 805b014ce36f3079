//! These tests cover replays of a ROM.

use super::{OWN, ROMS, Screenshot, home_with, odd_home};
use arcade_tests::roms;

#[test]
fn a_replay_verifies_on_each_core_after_the_battery_has_moved_on_and_leaves_that_alone() {
    let home = home_with("");
    home.write("presses", "30 a\n40-90 right\n600-700 start");
    for rom in ROMS {
        home.json(&format!("run retro --content {rom} --ticks 60 --input presses --keep"));
        let played = home.json(&format!(
            "run retro --content {rom} --ticks 700 --input presses --keep --record run.replay"
        ));
        home.json(&format!("run retro --content {rom} --ticks 60 --input presses --keep"));
        assert_eq!(home.json("replay run.replay"), played, "{rom}");
        assert_eq!(home.json("replay run.replay --in-process"), played, "{rom}");
    }
    assert_eq!(Screenshot::of(&home, "--content a.gb --ticks 60", "").square(), (0, 3 * 8));
}

#[test]
fn a_replay_asks_for_its_file_if_that_has_moved_or_changed() {
    let home = home_with("");
    let played = home.json("run retro --content a.gb --ticks 30 --record run.replay");
    std::fs::rename(home.path("a.gb"), home.path("b.gb")).unwrap();
    let gone = home.run("replay run.replay");
    assert!(
        gone.status == Some(1) && gone.stderr.contains("it needs a.gb; name that with --content"),
        "{}",
        gone.stderr
    );
    assert_eq!(home.json("replay run.replay --content b.gb"), played);
    assert_eq!(home.json("replay run.replay"), played, "it remembers where that was");
    std::fs::remove_file(home.path("b.gb")).unwrap();
    home.write("a.gb", roms::busy_gb());
    assert!(home.run("replay run.replay").stderr.contains("recorded with another a.gb"));
}

#[test]
fn a_core_that_was_named_by_a_relative_path_is_found_from_another_folder() {
    let home = odd_home("");
    let played = home.json("run retro --option core=./odd_libretro.so --record run.replay");
    let replayed =
        home.command("../arcade replay ../run.replay --json").current_dir(home.path("lib")).output().unwrap();
    let verified: Result<serde_json::Value, _> = serde_json::from_slice(&replayed.stdout);
    assert_eq!(verified.ok(), Some(played), "{}", String::from_utf8_lossy(&replayed.stderr));
}

#[test]
fn a_core_reads_its_bios_and_neither_retroarchs_settings_nor_the_files_around_the_game() {
    let home = home_with("");
    let paths = [
        ".config/retroarch/system/bios.bin",
        ".config/retroarch/retroarch.cfg",
        ".config/retroarch/saves/b.srm",
        "a.nes",
    ];
    paths[..3].iter().for_each(|path| home.write(path, "x"));
    let spy = "#include <stdio.h>\n__attribute__((constructor)) static void spy(void) {";
    let tries = paths.map(|path| format!("if (fopen(\"{path}\", \"r\")) fputs(\"has {path}\\n\", stderr);"));
    home.write("spy.c", format!("{spy}{}}}", tries.concat()));
    crate::project::compile(&home, "tests/fixtures/odd_core.c", "spy.c -shared -fPIC -o spy_libretro.so -lm");
    home.run("run retro --content a.gb --option core=./spy_libretro.so --ticks 1 --log log");
    assert_eq!(crate::witness::printed(&home, "has"), paths[..1]);
}

#[test]
fn a_replay_loads_no_core_that_its_viewer_has_not_chosen() {
    let home = odd_home("");
    let played = home.json("run retro --option core=./odd_libretro.so --record run.replay");
    assert_eq!(home.json("replay run.replay"), played);
    std::fs::remove_dir_all(home.path(OWN)).unwrap();
    let refused = home.run("replay run.replay");
    assert!(
        refused.status == Some(1) && refused.stderr.contains("a replay may load only"),
        "{}",
        refused.stderr
    );
    std::fs::rename(home.path("odd_libretro.so"), home.path("cores/odd_libretro.so")).unwrap();
    assert_eq!(home.json("replay run.replay"), played, "an installed core of that name will do");
}

#[test]
fn released_replays_verify_from_the_batteries_that_they_hold() {
    let home = odd_home("");
    crate::formats::install(&home, "1/replays/retro.classic.replay", "gb.replay");
    assert_eq!(home.json("replay gb.replay --content a.gb")["checksum"], "f23bdb7b4027588c");
    crate::formats::install(&home, "1/odd.replay", "odd.replay");
    std::fs::rename(home.path("odd_libretro.so"), home.path("cores/odd_libretro.so")).unwrap();
    assert_eq!(home.json("replay odd.replay")["checksum"], "a02e1ac6c7f1387e");
    crate::formats::install(&home, "2/odd.replay", "files.replay");
    home.write("a.odd", "a\n");
    assert_eq!(home.json("replay files.replay")["checksum"], "a02e1ac6c7f1387e");
}
