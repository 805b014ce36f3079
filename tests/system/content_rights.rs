//! What a game that opens content may read and write.

use crate::intruder::PLUGINS;
use crate::witness::printed;
use arcade_tests::{Home, compile_fixture, keys, wait_until};
use std::os::unix::fs::symlink;

fn with_a_reader(plugins: &str, id: &str) -> Home {
    let home = Home::with(plugins);
    ["game.gb", "bios/boot.rom", &format!("{PLUGINS}/.keep")].iter().for_each(|name| home.write(name, "x"));
    build(&home, id, "~/bios");
    home
}

fn build(home: &Home, id: &str, wants: &str) {
    compile_fixture(home, "reader.c", &format!("{PLUGINS}/reader.so"), &format!("-DID={id} -DWANTS={wants}"));
}

/// Returns those of `paths` that the game can read or write, as `verb` says.
fn reachable(home: &Home, game: &str, verb: &str, paths: &str) -> String {
    let options: String = paths.split(' ').map(|path| format!(" --option {verb}={path}")).collect();
    let run = home.run(&format!("run {game} --ticks 1 --log log {options}"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let lines = printed(home, verb);
    assert_eq!(lines.len(), paths.split(' ').count());
    lines.iter().filter_map(|line| line.strip_suffix(" yes")).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_reads_the_file_and_its_companions_and_nothing_else_in_that_folder() {
    let home = with_a_reader("", "reader");
    let companions = "all.m3u .discs/one.cue .discs/one.bin .discs/one.sbi all.srm";
    let others = "diary.txt all.txt other.bin other.srm .ssh/key .discs/link.bin .discs .";
    [companions, "diary.txt all.txt other.bin other.srm .ssh/key"]
        .join(" ")
        .split(' ')
        .for_each(|name| home.write(name, "x"));
    symlink(home.path(".ssh/key"), home.path(".discs/link.bin")).unwrap();
    home.write("all.m3u", ".discs/one.cue\r\ndiary.txt\r\n.ssh/key\r\n");
    home.write(
        ".discs/one.cue",
        "FILE \"one.bin\" BINARY\nFILE \"link.bin\" BINARY\nFILE \"../.ssh/key\" BINARY\n",
    );
    let game = "reader --content all.m3u";
    assert_eq!(reachable(&home, game, "read", &format!("{companions} {others}")), companions);
    assert_eq!(reachable(&home, game, "write", "all.m3u all.srm new OWN/new OWN/../new"), "OWN/new");
}

#[test]
fn further_paths_are_approved_once_are_read_only_and_need_approval_again_when_they_change() {
    let (home, game) = (with_a_reader("", "reader"), "reader --content game.gb");
    let unapproved = home.run(&format!("run {game}"));
    assert!(unapproved.stderr.contains("reader may not read ~/bios; to allow that: arcade trust --paths"));
    assert_eq!(reachable(&home, game, "read", "bios/boot.rom"), "");
    assert!(home.run("list").stdout.contains("`arcade trust --paths reader` allows:\n  ~/bios\n"));

    assert!(home.run("trust --paths reader").stdout.ends_with("may now read:\n  ~/bios\n"));
    home.write("elsewhere/linked.rom", "x");
    symlink("../elsewhere/linked.rom", home.path("bios/linked.rom")).unwrap();
    let paths = "bios/boot.rom bios/linked.rom";
    assert_eq!(reachable(&home, game, "read", &format!("{paths} elsewhere arcade")), paths);
    assert_eq!(printed(&home, "granted"), [home.path("bios").display().to_string()]);
    assert_eq!(reachable(&home, game, "write", "bios/boot.rom bios/new"), "");
    assert_eq!(home.json("list")["games"][0]["runs"], "confined");

    build(&home, "reader", "~");
    assert_eq!(reachable(&home, game, "read", "bios/boot.rom arcade"), "");
}

#[test]
fn the_menu_asks_about_further_paths_before_the_first_play() {
    let home = with_a_reader("terminal", "reader");
    let play =
        || home.play("terminal --sound off --game reader --content game.gb --option read=bios/boot.rom");
    for (answer, result) in [("Not now", "no"), ("Always let it read these", "yes")] {
        let tty = play();
        tty.wait_for("~/bios");
        crate::trust::answer(&tty, answer);
        home.wait_for_entry("game_started", 1);
        wait_until("its attempt", || {
            printed(&home, "read").last() == Some(&format!("bios/boot.rom {result}"))
        });
        tty.send(keys::CTRL_C);
    }
    play().wait_for("Start now");
}

#[test]
fn a_game_that_takes_a_built_in_games_id_cannot_change_that_games_folder() {
    let home = with_a_reader("retro", "retro");
    home.write(".local/share/arcade/games/retro/system/bios.bin", "x");
    assert_eq!(reachable(&home, "retro --content game.gb", "write", "OWN/system/bios.bin OWN/new"), "");
    home.run(&format!("check {PLUGINS}/reader.so --option write=OWN/new"));
    assert!(!home.path(".local/share/arcade/games/retro/new").exists());
}
