//! These tests play ROMs from `.zip` and `.7z` files, as `zip` and `7z` make them and as nobody should.

use super::interactive::{quit, start, wait_for_square};
use super::{Screenshot, core_started, home_with, install_odd, refusal, run_tool};
use arcade_tests::{Home, files_in, keys, roms, wait_until};
use rustix::process::Signal;

const UNPACKED: &str = ".cache/arcade/archives";

fn unpacked(home: &Home) -> usize {
    home.path(UNPACKED).read_dir().map_or(0, Iterator::count)
}

fn square(home: &Home, content: &str, script: &str) -> (usize, usize) {
    Screenshot::of(home, &format!("--content {content} --ticks 60 --keep"), script).square()
}

/// Runs Python with the `.gb` as `rom` and a new archive as `z`.
fn craft(home: &Home, archive: &str, code: &str) {
    let start = "import zipfile\nrom = open('a.gb', 'rb').read()\n";
    home.write(
        "craft.py",
        format!("{start}with zipfile.ZipFile('{archive}', 'w', zipfile.ZIP_DEFLATED) as z: {code}"),
    );
    run_tool(home, "python3 craft.py");
}

#[test]
fn a_rom_has_the_same_battery_and_replays_in_any_archive_and_nothing_stays_unpacked() {
    let home = home_with("");
    for name in ["README.md", "Jeu é/manual.txt", "__MACOSX/Jeu é/._Game.GB", "Jeu é/._Game.GB"] {
        home.write(&format!("tidy/{name}"), "no program");
    }
    home.write("tidy/Jeu é/Game.GB", roms::gb());
    install_odd(&home, "sixteen", "-DENDINGS=md");
    for line in
        ["zip -r a.zip tidy", "zip -0 STORED.ZIP a.gb", "7z a a.7z tidy", "7z a -mm=Deflate64 large.zip a.gb"]
    {
        run_tool(&home, line);
    }
    std::fs::copy(home.path("a.7z"), home.path("renamed.zip")).unwrap();
    let played = home.json("run retro --content a.gb --ticks 30 --record plain.replay");
    for (presses, content) in (1..).zip(["a.zip", "a.gb", "a.7z", "STORED.ZIP", "large.zip", "renamed.zip"]) {
        assert_eq!(square(&home, content, "30 a"), (0, 8 * presses), "{content}");
        assert_eq!(home.json(&format!("replay plain.replay --content {content}")), played, "{content}");
        assert_eq!(
            home.json(&format!("saves list --content {content}")),
            home.json("saves list"),
            "{content}"
        );
    }
    assert_eq!(unpacked(&home), 0);

    std::fs::remove_file(home.path("a.gb")).unwrap();
    std::fs::remove_dir_all(home.path(".cache")).unwrap();
    assert_eq!(home.json("replay plain.replay"), played, "an archive of that name is beside it");
    let packed = home.json("run retro --content a.7z --ticks 30 --record packed.replay");
    assert_eq!(home.json("replay packed.replay"), packed);
    let (_, found) = crate::check::findings(&home, "retro --content a.zip");
    assert_eq!(found.iter().find(|finding| finding["check"] == "create").unwrap()["status"], "passed");
}

#[test]
fn a_battery_beside_the_archive_is_taken_up_and_one_can_be_imported_for_it() {
    let (first, second) = (home_with(""), home_with(""));
    square(&first, "a.gb", "30 a");
    first.run(&format!("saves export {} out.srm", first.json("saves list")[0]["id"]));
    second.write("games/b.srm", std::fs::read(first.path("out.srm")).unwrap());
    run_tool(&second, "zip games/b.zip a.gb");
    assert_eq!(square(&second, "games/b.zip", "30 a"), (0, 16));
    assert_eq!(second.run("saves import retro games/b.srm --content games/b.zip").status, Some(0));
    assert_eq!(square(&second, "a.gb", ""), (0, 8));
}

#[test]
fn a_disc_is_known_by_its_sheet_and_comes_with_its_tracks() {
    let home = home_with("");
    install_odd(&home, "disc", "-DENDINGS=cue|bin");
    home.write("cd/game.cue", "FILE \"one.bin\" BINARY\r\nFILE \"two.bin\" BINARY\r\n");
    ["cd/one.bin", "cd/two.bin"].iter().for_each(|track| home.write(track, track));
    let played = home.json("run retro --content cd/game.cue --ticks 5 --record run.replay");
    ["zip -r cd.zip cd", "7z a cd.7z cd", "rm -r cd"].iter().for_each(|line| run_tool(&home, line));
    for archive in ["cd.zip", "cd.7z"] {
        assert_eq!(home.json(&format!("replay run.replay --content {archive}")), played);
        home.json(&format!("run retro --content {archive} --ticks 5 --keep"));
        assert_eq!(home.json(&format!("saves list --content {archive}"))[0]["content"], "game.cue");
    }
}

#[test]
fn a_core_that_takes_archives_gets_them_whole_unless_they_plainly_hold_anothers_game() {
    let home = home_with("");
    install_odd(&home, "cabinet", "-DENDINGS=zip");
    install_odd(&home, "sixteen", "-DENDINGS=bin");
    ["chip.bin", "chip.6e"].iter().for_each(|chip| home.write(chip, chip));
    home.write("odd.zip", "only the core knows");
    for line in ["zip set.zip chip.bin chip.6e a.gb", "zip clone.zip chip.bin", "zip a.zip a.gb"] {
        run_tool(&home, line);
    }
    for (arguments, core) in [
        ("set.zip", "cabinet"),
        ("clone.zip", "cabinet"),
        ("odd.zip", "cabinet"),
        ("a.zip", "gambatte"),
        ("clone.zip/chip.bin", "sixteen"),
        ("clone.zip --option core=sixteen", "sixteen"),
    ] {
        home.json(&format!("run retro --content {arguments} --ticks 1 --keep --log log"));
        assert_eq!(core_started(&home, 1), core, "{arguments}");
    }
    assert_eq!(home.json("saves list --content set.zip")[0]["content"], "set.zip");
}

#[test]
fn names_and_links_in_an_archive_lead_nowhere() {
    let home = home_with("");
    let outside = home.path("escaped.gb");
    for name in ["../../../../../escaped.gb", r"..\\..\\escaped.gb", outside.to_str().unwrap()] {
        craft(&home, "sly.zip", &format!("z.writestr('{name}', rom)"));
        assert_eq!(square(&home, "sly.zip", ""), (0, 0), "{name}");
        assert!(!files_in(&home.path("")).iter().any(|file| file.ends_with("escaped.gb")), "{name}");
    }
    std::os::unix::fs::symlink(home.path("a.gb"), home.path("link.gb")).unwrap();
    for (line, archive) in [("zip -y", "link.zip"), ("7z a -snl", "link.7z")] {
        run_tool(&home, &format!("{line} {archive} link.gb"));
        assert!(refusal(&home, &format!("run retro --content {archive}")).contains("holds no files"));
    }
}

#[test]
fn each_archive_that_cannot_be_played_says_why() {
    let home = home_with("");
    home.write("b.sfc", "for another machine");
    home.write("rar.zip", "Rar!\x1a\x07\x00");
    home.write("empty.7z", "");
    for line in [
        "zip two.zip a.gb a.nes",
        "7z a two.7z a.gb a.nes",
        "zip other.zip b.sfc",
        "zip -P secret locked.zip a.gb",
        "7z a -psecret -mem=AES256 aes.zip a.gb",
        "7z a -psecret locked.7z a.gb",
        "7z a -psecret -mhe hidden.7z a.gb",
        "7z a -mm=BZip2 bzip.zip a.gb",
        "7z a -m0=PPMd ppmd.7z a.gb",
        "zip -0 flipped.zip a.gb",
        "7z a -m0=Copy flipped.7z a.gb",
    ] {
        run_tool(&home, line);
    }
    for ending in ["zip", "7z"] {
        let mut bytes = std::fs::read(home.path(&format!("flipped.{ending}"))).unwrap();
        home.write(&format!("cut.{ending}"), &bytes[..20_000]);
        bytes[20_000] ^= 1;
        home.write(&format!("flipped.{ending}"), bytes);
    }
    craft(&home, "bomb.zip", "z.writestr('a.gb', rom); z.filelist[0].file_size = 257 << 20");
    craft(&home, "liar.zip", "z.writestr('a.gb', rom); z.filelist[0].file_size = 100");
    std::fs::File::create(home.path("0.txt")).unwrap().set_len(257 << 20).unwrap();
    run_tool(&home, "7z a -mx1 -ms=4g behind.7z 0.txt a.gb");
    for (archives, expected) in [
        ("two.zip two.7z", "holds several games: a.gb, a.nes; name one, as in"),
        ("two.zip/b.gb", "the archive has no such file"),
        ("other.zip", "holds nothing that retro opens, only b.sfc"),
        ("locked.zip aes.zip locked.7z hidden.7z", "it needs a password"),
        ("bzip.zip ppmd.7z", "which the arcade does not read; unpack it first"),
        ("rar.zip", "it is a RAR archive"),
        ("empty.7z", "it is empty"),
        ("cut.zip cut.7z flipped.zip flipped.7z liar.zip", "damaged"),
        ("bomb.zip behind.7z", "over the limit of 256 MiB"),
    ] {
        for archive in archives.split(' ') {
            let said = refusal(&home, &format!("run retro --content {archive}"));
            assert!(said.contains(expected) && said.contains(archive), "{archive}: {said}");
        }
    }
    assert_eq!(unpacked(&home), 0);
    home.json("run retro --content two.7z/a.nes --ticks 1");
    assert_eq!(square(&home, "two.7z/a.gb", ""), (0, 0));
}

#[test]
fn the_browser_opens_archives_and_a_run_in_one_is_continued() {
    let home = home_with("terminal");
    home.write("games/.keep", "");
    ["zip games/one.zip a.nes", "7z a games/two.7z a.gb a.gba"].iter().for_each(|line| run_tool(&home, line));
    ["a.gb", "a.gba", "a.nes"].iter().for_each(|rom| std::fs::remove_file(home.path(rom)).unwrap());
    let tty = start(&home, "");
    tty.wait_for("INSERT A CARTRIDGE");
    tty.send(keys::ENTER);
    tty.click_on("games/");
    tty.click_on("one.zip");
    assert_eq!(core_started(&home, 1), "nestopia");
    tty.send(keys::F9);
    tty.wait_for("INSERT A CARTRIDGE");
    tty.send(keys::ENTER);
    tty.click_on("two.7z");
    tty.wait_for("a.gba");
    tty.send(keys::ENTER);
    wait_for_square(&tty, 0);
    tty.send(" ");
    wait_for_square(&tty, 8);
    quit(tty);

    let tty = start(&home, "");
    tty.wait_for("You left off at");
    assert_eq!(unpacked(&home), 0, "the menu alone unpacks nothing");
    tty.click_on("Continue");
    wait_for_square(&tty, 8);
}

#[test]
fn two_arcades_play_one_archive_and_what_a_killed_one_has_unpacked_is_cleared_away() {
    let home = home_with("terminal");
    run_tool(&home, "zip a.zip a.gb");
    let mut tty = start(&home, "a.zip");
    wait_for_square(&tty, 0);
    assert_eq!((square(&home, "a.zip", ""), unpacked(&home)), ((0, 0), 1));
    tty.send(keys::F8);
    home.wait_for_entry("game_started", 2);
    tty.process().signal(Signal::KILL);
    tty.program.wait();
    wait_until("the folder to go", || {
        home.json("run retro --content a.nes --ticks 1");
        unpacked(&home) == 0
    });
}

#[test]
fn a_save_named_after_an_archive_of_several_games_goes_to_none_and_a_replay_finds_its_game_in_there() {
    let home = home_with("");
    run_tool(&home, "zip pack.zip a.gb a.gba");
    std::fs::remove_file(home.path("a.gb")).unwrap();
    home.write("pack.srm", [vec![2], vec![0xff; 8191]].concat());
    assert_eq!(square(&home, "pack.zip/a.gb", ""), (0, 0));
    let played = home.json("run retro --content pack.zip/a.gb --ticks 30 --record run.replay");
    std::fs::remove_dir_all(home.path(".cache")).unwrap();
    assert_eq!(home.json("replay run.replay"), played);
}
