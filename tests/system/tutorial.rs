//! These tests build the code in the manuals for authors. A block names its file: ```rust file=src/lib.rs

use crate::project::Project;
use arcade_tests::{Home, workspace};

/// Follows a page in a new project, building it after each source file, and installs the result.
fn follow(page: &str, home: &Home, (kind, name, language): (&str, &str, &str)) -> String {
    let project = Project::new(home, kind, name, language);
    let page = std::fs::read_to_string(workspace().join("docs").join(page)).unwrap();
    for block in page.split("\n```").skip(1).step_by(2) {
        let (label, code) = block.split_once('\n').unwrap();
        match label.split(' ').collect::<Vec<_>>()[..] {
            ["sh" | "console"] | [_, "excerpt"] => {}
            [written_in, _] if ["rust", "c", "cpp"].contains(&written_in) && written_in != language => {}
            [written_in, place] => {
                let (verb, file) = place.split_once('=').unwrap();
                let path = format!("{name}/{file}");
                let before = if verb == "append" { home.read(&path) } else { String::new() };
                home.write(&path, format!("{before}{code}\n"));
                if written_in == language {
                    project.make("");
                }
            }
            _ => panic!("a block names no file, so nothing builds it:\n{block}"),
        }
    }
    project.make(if kind == "game" && language == "rust" { "test install" } else { "install" })
}

#[test]
fn the_tutorial_builds_at_each_step_and_ends_with_a_game_that_can_be_lost() {
    let home = Home::with("");
    assert!(follow("tutorial.md", &home, ("game", "dodge", "rust")).contains("2 passed"));
    let run = home.run("run dodge --seed 1 --ticks 120 --text --wav sound.wav");
    assert!(run.stdout.contains("SCORE") && run.stdout.contains("▓▓"), "{}", run.stdout);
    let lost = home.run("run dodge --seed 1 --ticks 9000 --wav sound.wav");
    assert!(lost.stdout.contains("game over"), "{}", lost.stdout);
    assert_eq!(run.stderr + &lost.stderr, "");
}

#[test]
fn the_game_in_the_manual_of_progress_keeps_its_level_and_quits() {
    let home = Home::with("");
    follow("progress.md", &home, ("game", "climb", "rust"));
    home.write("script", "1 a\n3 up\n5 b\n");
    assert!(home.run("run climb --input script --keep").stdout.contains("quit after 6 ticks"));
    assert!(home.run("run climb --text").stdout.contains("1 cleared"));
}

#[test]
fn the_games_in_the_manual_of_c_and_cpp_play() {
    for language in ["c", "cpp"] {
        let home = Home::with("");
        follow("c-and-cpp.md", &home, ("game", "taps", language));
        home.write("script", "1 a\n5 a\n");
        let run = home.run("run taps --input script --text");
        assert!(run.stdout.contains("2 taps") && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn the_lib_in_the_manual_of_libs_saves_the_frames_and_quits() {
    let home = Home::with("witness");
    follow("writing-a-lib.md", &home, ("lib", "film", "rust"));
    let mut tty = home.play("film --game witness");
    assert_eq!(tty.wait_for_exit(), Some(0));
    let last = std::fs::read(home.path("frame-009.ppm")).unwrap();
    assert!(last.starts_with(b"P6 640 384 255\n") && last.len() == 15 + 640 * 384 * 3);
    assert!(last[15..].chunks(3).any(|pixel| pixel == &crate::witness::MARKER.to_be_bytes()[1..]));
}
