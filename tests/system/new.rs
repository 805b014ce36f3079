//! These tests run `arcade new`, and play what it makes.

use crate::project::{Project, succeed};
use arcade_tests::{Home, keys, workspace};

#[test]
fn a_new_game_builds_passes_its_test_and_plays_in_each_language() {
    for language in ["c", "cpp", "rust"] {
        let home = Home::with("terminal");
        let project = Project::new(&home, "game", "2-stars", language);
        assert!(project.make("all test install").contains("test result: ok"));
        assert!(home.path("2-stars/arcade_2-stars.so").is_file());
        // One file is the whole game.
        std::fs::remove_dir_all(home.path("2-stars")).unwrap();

        let demo = home.run("run 2-stars --demo --seed 1 --ticks 1000 --text --wav sound.wav");
        assert_eq!((demo.status, &*demo.stderr), (Some(0), ""), "{language}");
        assert!(demo.stdout.contains("SCORE 6") && demo.stdout.contains("╲▄▄▄▄╱"), "{}", demo.stdout);
        let mut sound = hound::WavReader::open(home.path("sound.wav")).unwrap();
        assert!(sound.samples::<i16>().any(|sample| sample.unwrap() != 0));
        assert_eq!(home.json("run 2-stars --seed 1 --ticks 9000")["over"], true);
        assert_eq!(home.json("run 2-stars --seed 1"), home.json("run 2-stars --seed 1 --in-process"));

        let tty = home.play("terminal --game 2-stars");
        tty.wait_for("2 Stars");
        tty.send(keys::ENTER);
        tty.wait_until_gone("Start now");
        let (column, _) = tty.wait_for("╲▄▄▄▄╱");
        arcade_tests::wait_until("the basket to move", || {
            tty.send(keys::LEFT);
            tty.wait_for("╲▄▄▄▄╱").0 < column
        });
    }
}

#[test]
fn the_platformer_is_short_passes_its_checks_and_keeps_its_levels_open_in_each_language() {
    let scores = [("c", "game.c"), ("cpp", "game.cpp"), ("rust", "src/lib.rs")].map(|(language, source)| {
        let home = Home::with("terminal");
        let project = Project::from_template(&home, "platformer", "fox", language);
        assert!(home.read(&format!("fox/{source}")).lines().count() < 200, "{language}");
        assert!(project.make("all test install").contains("test result: ok"));
        if language != "rust" {
            let warnings =
                || String::from_utf8(home.command("make -B -C fox").output().unwrap().stderr).unwrap();
            assert_eq!(warnings(), "");
            home.write("fox/assets/maps/cave.tmx", "");
            assert!(warnings().contains("add ARCADE_EMBED(\"maps/cave.tmx\");"), "{}", warnings());
        }
        std::fs::remove_dir_all(home.path("fox")).unwrap();

        let demo = home.run("run fox --demo --ticks 3000 --text --json");
        assert!(
            demo.stdout.contains("Keep") && demo.stdout.contains("♥ ♥ ♥"),
            "{}{}",
            demo.stdout,
            demo.stderr
        );
        let end: serde_json::Value = serde_json::from_str(demo.stdout.lines().last().unwrap()).unwrap();
        assert_eq!(end["over"], true, "{language}");

        assert!(home.run("run fox --ticks 60 --text --wav title.wav").stdout.contains("1 of 3 levels open"));
        let mut music = hound::WavReader::open(home.path("title.wav")).unwrap();
        assert!(music.samples::<i16>().any(|sample| sample.unwrap() != 0));

        // A mod puts the flag where the fox starts.
        let meadow = workspace().join("arcade-core/templates/platformer/assets/maps/meadow.tmx");
        home.write(
            "mod/maps/meadow.tmx",
            std::fs::read_to_string(meadow).unwrap().replace("x=\"1472\"", "x=\"48\""),
        );
        let mut tty = home.play("terminal --game fox --assets mod --sound off");
        tty.wait_for("< Meadow >");
        tty.send(" ");
        tty.wait_for("Ridge   SCORE 100");
        tty.send(keys::CTRL_C);
        tty.wait_for_exit();
        assert!(
            home.run("run fox --ticks 1 --text --keep").stdout.contains("2 of 3 levels open"),
            "{language}"
        );
        (end["ticks"].clone(), end["score"].clone())
    });
    assert!(scores[0] == scores[1] && scores[0] == scores[2], "{scores:?}");
}

#[test]
fn a_new_lib_builds_passes_its_test_and_shows_a_game_in_each_language() {
    for language in ["c", "cpp", "rust"] {
        let home = Home::with("witness terminal");
        let project = Project::new(&home, "lib", "my_screen", language);
        assert!(project.make("all test").contains("test result: ok"));

        let mut tty = home.play("my_screen/arcade_my_screen.so --game witness");
        crate::witness::skip_countdown(&home, &tty);
        tty.send(" ");
        tty.wait_for("score 10");
        let (column, row) = tty.wait_for("score");
        let ground = tty.screen().cell(row as u16, column as u16).unwrap().bgcolor();
        assert_eq!(ground, vt100::Color::Rgb(0, 0x40, 0));
        tty.resize((60, 20));
        tty.wait_until_gone("score");
        tty.resize((80, 24));
        for opened in [2, 3] {
            tty.send(keys::F3);
            home.wait_for_entry("lib_opened", opened);
        }
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0), "{language}");
        assert_eq!(home.logged_text("lib_opened", "lib"), ["my_screen", "terminal", "my_screen"]);
    }
}

#[test]
fn a_changed_sprite_is_built_into_a_c_game_again() {
    let home = Home::with("");
    let project = Project::new(&home, "game", "stars", "c");
    home.write("stars/assets/sprites/not used yet.spr", "{}");
    project.make("");
    assert!(project.make("").contains("Nothing to be done"));
    project.edit("assets/sprites/basket.spr", |sprite| sprite.replace("╲▄▄▄▄╱", "[BOWL]"));
    project.make("");
    assert!(home.run("run stars/arcade_stars.so --text").stdout.contains("[BOWL]"));
}

#[test]
fn the_first_steps_name_the_programs_that_are_there() {
    let home = Home::with("");
    let steps = |name: &str| {
        let printed = succeed(&mut home.command(&format!("env PATH=bin ./arcade new game {name}")));
        printed.split_once("\n\n").unwrap().1.to_owned()
    };
    let with_cargo = "  cargo build --release\n  ../arcade --game ./target/release/libarcade_game_a_b.so --assets assets --watch\n";
    assert_eq!(steps("a-b"), format!("  cd a-b\n{with_cargo}"));
    home.write("bin/make", "");
    home.write("bin/arcade", "");
    assert_eq!(steps("c"), "  cd c\n  make\n  arcade --game ./arcade_c.so --assets assets --watch\n");
}

#[test]
fn the_sdk_in_a_project_is_the_workspaces_own() {
    let home = Home::with("");
    assert_eq!(home.run("new game rusty").status, Some(0));
    Project::new(&home, "lib", "plussed", "c++");
    for (written, original) in [
        ("rusty/sdk/src", "arcade-api/src"),
        ("rusty/sdk/abi/src", "arcade-api/abi/src"),
        ("rusty/sdk/formats/src", "arcade-api/formats/src"),
        ("rusty/sdk/rooms/src", "arcade-api/rooms/src"),
        ("plussed/sdk", "arcade-api/include"),
    ] {
        let mut diff = home.command(&format!("diff -r -x LICENSE {written}"));
        succeed(diff.arg(workspace().join(original)));
    }
}

#[test]
fn a_bad_name_gets_one_line_and_nothing_is_written_or_lost() {
    let home = Home::with("");
    home.write("taken/game.c", "mine");
    let files = || home.path("").read_dir().unwrap().count();
    let before = files();
    for (name, expected) in [
        ("taken", "exists already"),
        ("Étoile.Filante", "try \"etoile-filante\""),
        ("../out", "1 to 32 of a-z"),
        ("a-name-that-is-far-too-long-for-an-id", "1 to 32 of a-z"),
        ("_", "a letter or a digit"),
        ("\x1b[2J", "\u{fffd}[2J"),
    ] {
        let run = home.run(&format!("new game {name} --lang c"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1), "{name}: {}", run.stderr);
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
    for arguments in ["new", "new game", "new toy x", "new game x --lang go", "new game x --template doom"] {
        assert_eq!(home.run(arguments).status, Some(2), "{arguments}");
    }
    assert_eq!((files(), &*home.read("taken/game.c")), (before, "mine"));
}
