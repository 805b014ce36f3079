//! These tests run `arcade check` on the built-in plugins and on files, and read what it prints.

use arcade_tests::{Home, XServer, workspace};
use serde_json::Value;

/// Returns the exit status, and the findings about all that was checked.
pub fn findings(home: &Home, arguments: &str) -> (Option<i32>, Vec<Value>) {
    let run = home.run(&format!("check {arguments} --json"));
    let subjects: Vec<Value> = serde_json::from_str(&run.stdout).expect(&run.stderr);
    (run.status, subjects.iter().flat_map(|subject| subject["checks"].as_array().unwrap().clone()).collect())
}

pub fn with_status<'a>(findings: &'a [Value], status: &str) -> Vec<&'a str> {
    let chosen = findings.iter().filter(|finding| finding["status"] == status);
    chosen.map(|finding| finding["check"].as_str().unwrap()).collect()
}

/// Each folder in `folder` holds the plugin of that id.
fn assert_all_pass(folder: &str, prepare: impl Fn(Home) -> Home) {
    let names = workspace().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let ids: Vec<_> =
        names.map(|name| name.into_string().unwrap()).filter(|id| !id.ends_with("kit")).collect();
    let run = prepare(Home::with(&ids.join(" "))).run("check --strict lib");
    assert_eq!(run.status, Some(0), "{}", run.stdout);
    assert_eq!(run.stdout.matches("ok  metadata").count(), ids.len());
}

#[test]
fn every_built_in_game_passes() {
    assert_all_pass("games", |home| home);
}

#[test]
fn every_built_in_lib_passes() {
    let server = XServer::start();
    assert_all_pass("gfx-libs", |home| home.on(&server));
}

#[test]
fn a_lib_with_no_display_is_not_checked_and_says_how_to_give_it_one() {
    let home = Home::with("minifb");
    let (status, found) = findings(&home, "minifb");
    let unchecked = "open poll views effects shaders odd-sizes unknown-commands close reopen signals wake";
    assert_eq!((status, &*with_status(&found, "not_checked").join(" ")), (Some(0), unchecked));
    let run = home.run("check --strict minifb");
    assert_eq!(run.status, Some(1));
    for words in ["DISPLAY is not set", "xvfb-run", "8 passed, 11 not checked\n"] {
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
}

#[test]
fn plugins_get_a_terminal_of_their_own_and_the_users_shows_only_the_report() {
    let home = Home::with("flawed_game terminal").wishing("flawed_game", "chatty");
    let mut tty = home.on_a_terminal("./arcade check lib", (100, 60));
    tty.wait_for("33 passed, 1 warning");
    assert!(tty.program.wait().success());
    let received = String::from_utf8(tty.received()).unwrap();
    assert!(!received.contains("scribble") && !received.contains("\x1b[?") && received.contains("\x1b[32m"));
}

#[test]
fn a_failure_is_printed_with_its_rule_and_mend_and_a_plugins_words_stay_text() {
    let run =
        Home::with("flawed_game").wishing("flawed_game", "crash").run("check lib/arcade_flawed_game.so");
    let lines: Vec<_> =
        run.stdout.lines().map(str::trim).skip_while(|line| !line.starts_with("FAILED")).collect();
    assert!(lines[0].starts_with("FAILED  random-input      mode four, seed "), "{}", run.stdout);
    assert!(lines[0].ends_with("\"the fourth player \u{fffd}[2Jfired\""));
    assert!(lines[1].starts_with("rule: Whatever the players do") && lines[2].starts_with("mend: Look for"));
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!((run.status, &*run.stderr), (Some(1), "arcade: 1 check failed\n"));
}

#[test]
fn the_projects_own_resource_files_pass() {
    let home = Home::with("");
    for folder in ["sprites", "sounds", "games"] {
        std::os::unix::fs::symlink(workspace().join(folder), home.path(folder)).unwrap();
    }
    let (status, found) = findings(&home, "sprites sounds games");
    assert_eq!(status, Some(0), "{found:#?}");
    assert_eq!(with_status(&found, "passed")[..3], ["sprite", "font", "sound"]);
}

#[test]
fn each_broken_file_in_a_folder_is_named_with_its_fault() {
    let home = Home::with("");
    let broken = [
        ("sprites/deep/lost.spr", r#"{"image": "lost.png"}"#, "sprite", "the game has no images/lost.png"),
        ("sprites/typo.spr", "{\n  \"txet\": \"o\"}", "sprite", "line 2, column 3"),
        (
            "thin.fnt",
            r##"{"width": 2, "height": 1, "strips": [{"chars": "ab", "rows": ["#. #"]}]}"##,
            "font",
            "4 of its 5",
        ),
        ("sounds/hush.WAV", "RIFF", "sound", "not a WAV"),
        ("images/photo.png", "JFIF", "image", "not a PNG"),
        ("levels.json", "[1, 2", "json", "line 1"),
    ];
    broken.iter().for_each(|(name, content, ..)| home.write(&format!("game/{name}"), content));
    image::RgbaImage::new(3, 2).save(home.path("game/images/dot.png")).unwrap();
    home.write("game/sprites/deep/dot.spr", r#"{"image": "dot.png"}"#);
    for passed_over in ["notes.txt", ".git/bad.json", "target/CACHEDIR.TAG", "target/bad.so"] {
        home.write(&format!("game/{passed_over}"), "?");
    }
    std::os::unix::fs::symlink(".", home.path("game/circle")).unwrap();

    let (status, found) = findings(&home, "game");
    let failures: Vec<_> = found.iter().filter(|finding| finding["status"] == "failed").collect();
    assert_eq!((status, failures.len()), (Some(1), broken.len()), "{found:#?}");
    for (finding, (name, _, kind, fault)) in failures.iter().zip(broken) {
        let detail = finding["detail"].as_str().unwrap();
        assert!(finding["check"] == kind && detail.starts_with(name) && detail.contains(fault), "{finding}");
    }
    assert_eq!(with_status(&found, "passed"), ["sprite", "image"]);

    let (status, found) = findings(&home, "game/sprites/deep/dot.spr game/images/dot.png");
    assert_eq!((status, &found[1]["detail"]), (Some(0), &Value::from("3x2 pixels")));
}

#[test]
fn a_path_with_nothing_to_check_fails_and_the_others_are_still_checked() {
    let home = Home::with("");
    home.write("notes.txt", "hello");
    home.write("fine.json", "[]");
    assert!(home.command("mkfifo pipe.json").status().unwrap().success());
    let (status, found) = findings(&home, "missing.so lib notes.txt pipe.json fine.json");
    assert_eq!((status, with_status(&found, "failed")), (Some(1), vec!["path"; 4]));
    assert_eq!(with_status(&found, "passed"), ["json"]);
    assert_eq!(home.run("check").status, Some(2));
}
