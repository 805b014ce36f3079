//! Retro plays `fixtures/odd_core.c` as a DLL, and shares its replays and saves with Linux.

use crate::computer::Computer;
use crate::stored::{copy_database_to_linux, copy_database_to_windows, released};
use arcade_tests::{Home, workspace};
use std::path::Path;
use std::process::Command;

const CORE: &str = "tests/fixtures/odd_core.c";
const RETROARCH: &str = "../RetroArch-Win64";

/// Returns two computers that have the odd core, which on Windows is among RetroArch's.
fn computers() -> (Home, Computer) {
    let (linux, windows) = (Home::with("retro").set("ARCADE_RETRO_CORES", "lib/cores"), Computer::new());
    std::fs::create_dir(linux.path("lib/cores")).unwrap();
    let mut compiler = Command::new("cc");
    compiler.args([CORE, "-shared", "-fPIC", "-lm", "-o"]).arg(linux.path("lib/cores/odd_libretro.so"));
    assert!(compiler.current_dir(workspace()).status().unwrap().success());
    std::fs::create_dir_all(windows.path(&format!("{RETROARCH}/cores"))).unwrap();
    windows.compile(CORE, &format!("{RETROARCH}/cores/odd_libretro.dll"), &[]);
    (linux, windows)
}

/// Returns how often the core shows that it has been started before.
fn starts(screenshot: &Path) -> u32 {
    let picture = image::open(screenshot).unwrap().to_rgb8();
    (0..6).find(|x| picture.get_pixel(*x, 2).0 == [255; 3]).unwrap()
}

#[test]
fn a_core_is_found_and_logs_and_its_replays_verify_on_both_systems() {
    let (linux, windows) = computers();
    windows.write("Pokémon.ODD", "a\n");
    linux.write("Pokémon.ODD", "a\n");
    // The battery that RetroArch has is taken up.
    windows.write(&format!("{RETROARCH}/saves/odd/Pokémon.srm"), [3]);
    let run = "run retro --content Pokémon.ODD --ticks 60 --record run.replay --screenshot shot.png";
    for option in ["", r"--option core=..\RetroArch-Win64\cores\ODD_libretro.dll", "--option core=Odd"] {
        let end = windows.json(&format!("{run} {option} --log log"));
        assert_eq!(starts(&windows.path("shot.png")), 3);
        assert!(windows.read("log").contains("odd number 7, 2.5"), "{}", windows.read("log"));
        linux.write("run.replay", std::fs::read(windows.path("run.replay")).unwrap());
        assert_eq!(linux.json("replay run.replay"), end);
    }
    assert!(windows.unix_command("zip").args(["-q", "pack.zip", "Pokémon.ODD"]).status().unwrap().success());
    windows.json("run retro --content pack.zip --ticks 9");
    assert_eq!(windows.profile("AppData/Local/arcade/archives").read_dir().unwrap().count(), 0);

    windows.write("a.odd", "a\n");
    for name in ["1/odd.replay", "2/odd.replay"] {
        windows.write("old.replay", released(name));
        assert_eq!(windows.json("replay old.replay")["checksum"], "a02e1ac6c7f1387e", "{name}");
    }

    windows.write("linux_libretro.so", std::fs::read(linux.path("lib/cores/odd_libretro.so")).unwrap());
    let refusal = windows.run("run retro --option core=./linux_libretro.so").stderr;
    assert!(refusal.contains("it is for another system or processor"), "{refusal}");
}

#[test]
fn a_cores_own_files_follow_a_game_through_names_that_windows_forbids() {
    let (linux, windows) = computers();
    let run = |name: &str| {
        format!("run retro --content {name} --option odd_habit=writes --ticks 5 --screenshot shot.png --keep")
    };
    let on_linux = |name: &str| {
        linux.write(name, "a");
        linux.json(&format!("{} --record run.replay", run(name)));
        starts(&linux.path("shot.png"))
    };
    let on_windows = |name: &str| {
        windows.write(name, "a");
        windows.json(&run(name));
        starts(&windows.path("shot.png"))
    };
    // On Windows this would climb out of the save folder, and name a hidden stream.
    let forbidden = r"..\..\..\Why?:.odd";
    assert_eq!([on_linux(forbidden), on_linux(forbidden)], [0, 1]);
    copy_database_to_windows(&linux, &windows);
    assert_eq!([on_windows("Bros..odd"), on_windows("Bros..odd")], [2, 3]);
    windows.write("run.replay", std::fs::read(linux.path("run.replay")).unwrap());
    assert_eq!(windows.json("replay run.replay"), linux.json("replay run.replay"));
    copy_database_to_linux(&windows, &linux);
    assert_eq!(on_linux("Bros..odd"), 4);
    assert_eq!(windows.profile("AppData/Roaming/arcade/running").read_dir().unwrap().count(), 0);
}
