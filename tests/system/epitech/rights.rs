//! Which files a game can reach.

use super::{GAME, add_assets, home, library, run};
use crate::trust::answer;
use crate::witness::printed;
use arcade_tests::{Home, keys, wait_until};

#[test]
fn it_reads_its_project_and_nothing_else_and_writes_nothing() {
    let home = home("", "");
    ["project/notes.txt", "diary.txt"].into_iter().for_each(|name| home.write(name, "x"));
    std::os::unix::fs::symlink(home.path("diary.txt"), home.path("project/assets/link.txt")).unwrap();
    for options in ["", "--in-process"] {
        run(&home, "3 key f", &format!("--ticks 9 {options}"));
        assert_eq!(printed(&home, "read"), ["assets/plan.txt", "notes.txt"]);
        assert_eq!(printed(&home, "wrote"), ["no"]);
    }
    home.run(&format!("trust {GAME}"));
    run(&home, "3 key f", "--ticks 9");
    assert_eq!(home.read("project/scores.txt"), "");
}

#[test]
fn a_project_is_the_folder_above_games_unless_the_assets_lie_beside_the_file() {
    let home = Home::with("epitech");
    home.write("b/games/assets/plan.txt", "");
    for (folder, project, asks) in [
        ("a/games", "a", false),
        ("a/lib", "a", false),
        ("a/build", "a/build", false),
        ("b/games", "b/games", false),
        ("games", "", true),
        ("lib", "", true),
        (".local/lib", ".local", true),
        (".config", ".config", true),
    ] {
        let file = format!("{folder}/lib_arcade_x.so");
        home.write(&file, library());
        let game = &home.json(&format!("list --plugins {folder}"))["games"][0];
        assert_eq!(std::path::Path::new(game["project"].as_str().unwrap()), home.path(project), "{folder}");
        assert_eq!(game["unapproved_paths"][0].is_string(), asks, "{folder}");
        std::fs::remove_file(home.path(&file)).unwrap();
    }
}

fn home_as_the_project(plugins: &str) -> Home {
    let home = Home::with(&format!("epitech {plugins}"));
    home.write("games/lib_arcade_x.so", library());
    home.write("notes.txt", "x");
    add_assets(&home, ".", "");
    home
}

#[test]
fn with_no_display_it_reads_the_home_folder_only_after_arcade_trust() {
    let home = home_as_the_project("");
    home.write("script", "3 key f");
    let line = "run games/lib_arcade_x.so --ticks 9 --input script --log log";
    let warnings = home.run(line).stderr;
    assert!(warnings.contains("to allow that: arcade trust --paths"), "{warnings}");
    assert!(warnings.contains("assets/gem.png: the game may not read it"), "{warnings}");
    assert_eq!((printed(&home, "read"), printed(&home, "wrote")), (vec![], vec!["no".into()]));
    home.run("trust --paths games/lib_arcade_x.so");
    assert_eq!(home.run(line).stderr, "");
    assert_eq!(printed(&home, "read"), ["assets/plan.txt", "notes.txt"]);
}

#[test]
fn it_asks_before_it_reads_the_home_folder() {
    let home = home_as_the_project("terminal");
    for (choice, files) in [(Some("Not now"), 0), (Some("Always let it read these"), 2), (None, 2)] {
        let mut tty = home.play("terminal games/lib_arcade_x.so");
        if let Some(choice) = choice {
            tty.wait_for("looks for its art");
            answer(&tty, choice);
        }
        tty.wait_for("Start now");
        tty.send(keys::ENTER);
        tty.wait_until_gone("Start now");
        tty.send("f");
        wait_until("its attempts", || !printed(&home, "wrote").is_empty());
        assert_eq!(printed(&home, "read").len(), files, "{choice:?}");
        tty.send(keys::CTRL_C);
        tty.wait_for_exit();
    }
}
