//! What needs the user's word: libs, games that run unconfined, and anything on a system that cannot confine.

use crate::check::{findings, with_status};
use crate::intruder::{PLUGINS, Targets};
use crate::witness;
use arcade_tests::{Artifacts, Home, Tty, compile_fixture, keys, wait_until};

/// Clicks until the question is gone, since it does not listen at first.
pub fn answer(tty: &Tty, choice: &str) {
    let (column, row) = tty.wait_for(choice);
    wait_until("the question to be answered", || {
        let is_asked = tty.text().contains(choice);
        if is_asked {
            tty.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        !is_asked
    });
}

fn copy_in(home: &Home, id: &str, path: &str) {
    home.write(path, std::fs::read(&Artifacts::debug().plugins[id]).unwrap());
}

fn runs(home: &Home, kind: &str, id: &str) -> String {
    let list = home.json("list");
    let plugin = list[kind].as_array().unwrap().iter().find(|plugin| plugin["id"] == id).unwrap();
    plugin["runs"].as_str().unwrap().to_owned()
}

#[test]
fn a_lib_that_is_dropped_in_opens_for_no_role_whatever_its_rank_or_id() {
    for id in ["intruder", "terminal"] {
        let home = Home::with("witness terminal");
        let targets = Targets::set_up(&home, &format!("{PLUGINS}/new.so"), &format!("-DLIB={id}"));
        home.write(".config/arcade/settings.json", format!(r#"{{"lib": "{id}"}}"#));
        for lib in ["", "terminal"] {
            let mut tty = home.play(&format!("{lib} --game witness"));
            witness::skip_countdown(&home, &tty);
            // The arcade then looks for another lib to go on in.
            tty.process().worker("display").signal(rustix::process::Signal::KILL);
            assert_eq!(tty.wait_for_exit(), Some(1));
        }
        assert_eq!(home.run("trust").stdout, "You trust no plugin beside those that came with the arcade.\n");
        targets.assert_untouched(&home);
    }
}

#[test]
fn a_lib_in_a_folder_that_is_checked_is_not_opened() {
    let home = Home::with("");
    copy_in(&home, "flaky", "downloads/flaky.so");
    assert_eq!(with_status(&findings(&home, "downloads").1, "not_checked"), ["open"]);
    assert!(with_status(&findings(&home, "downloads/flaky.so").1, "passed").contains(&"open"));
    assert_eq!(home.run("trust").stdout, "You trust no plugin beside those that came with the arcade.\n");
}

#[test]
fn naming_a_lib_allows_it_for_good_also_when_it_is_rebuilt_until_that_is_revoked() {
    let (home, path) = (Home::with("witness"), &format!("{PLUGINS}/mine.so"));
    copy_in(&home, "terminal", path);
    assert_eq!(runs(&home, "libs", "terminal"), "not allowed");
    assert!(home.run("").stderr.contains("no graphics lib that may run"));
    home.play("terminal --sound off").wait_for("GAMES");

    std::fs::remove_file(home.path(path)).unwrap();
    copy_in(&home, "terminal", path);
    assert_eq!(runs(&home, "libs", "terminal"), "unconfined");
    assert!(home.run("trust").stdout.contains("mine.so  run unconfined\n"));
    home.play("--sound off").wait_for("GAMES");

    assert_eq!(home.run(&format!("trust {path} --revoke")).status, Some(0));
    assert_eq!(runs(&home, "libs", "terminal"), "not allowed");
    assert_eq!(home.run(&format!("trust {path} --revoke")).status, Some(1));
}

#[test]
fn a_game_that_is_named_as_a_lib_is_not_trusted_by_that() {
    let home = Home::with("terminal");
    copy_in(&home, "witness", &format!("{PLUGINS}/game.so"));
    assert!(home.run(&format!("--sound {PLUGINS}/game.so")).stderr.contains("is a game, not a graphics lib"));
    assert_eq!(runs(&home, "games", "witness"), "confined");
}

#[test]
fn an_id_that_two_files_claim_is_not_enough_to_trust_either() {
    let home = Home::with("snake");
    compile_fixture(&home, "counter.c", "impostor.so", "-DID=snake -DRATE=60");
    let run = home.run("trust snake --plugins .");
    assert!(run.status == Some(1) && run.stderr.contains("name one by its path"), "{}", run.stderr);
    assert!(home.run("trust").stdout.starts_with("You trust no plugin"));
}

#[test]
fn f3_asks_once_and_the_game_goes_on_whatever_the_answer() {
    let home = Home::with("witness terminal");
    copy_in(&home, "flaky", &format!("{PLUGINS}/flaky.so"));
    let opened = || home.logged_text("lib_opened", "lib");
    for choice in ["Not now", "Always allow this file"] {
        let tty = witness::start(&home, "--sound off");
        witness::score(&tty, 0, 10);
        tty.send(keys::F3);
        tty.wait_for("Flaky did not come with the arcade");
        assert_eq!(opened(), ["terminal"]);
        answer(&tty, choice);
        if choice == "Not now" {
            tty.wait_for("There is no other graphics lib");
        } else {
            // This lib presses F3 by itself.
            wait_until("a round trip", || opened() == ["terminal", "flaky", "terminal"]);
            tty.send(keys::FOCUS_IN);
        }
        witness::wait_until_running(&tty);
        witness::score(&tty, 10, 20);
    }
    let tty = witness::start(&home, "--sound off");
    tty.send(keys::F3);
    assert_eq!(home.wait_for_entry("lib_opened", 2)["lib"], "flaky");
}

#[test]
fn the_menu_marks_a_lib_that_must_be_allowed_and_asks() {
    let home = Home::with("snake terminal");
    copy_in(&home, "flaky", &format!("{PLUGINS}/flaky.so"));
    let tty = home.play("terminal --sound off");
    tty.wait_for(" ask ");
    tty.click_on("Flaky");
    answer(&tty, "Always allow this file");
    assert_eq!(home.wait_for_entry("lib_opened", 2)["lib"], "flaky");
    tty.wait_for(" trusted ");
}

#[test]
fn where_the_kernel_cannot_confine_only_built_in_plugins_run_until_the_user_agrees() {
    let home = Home::with("snake terminal");
    let path = &format!("{PLUGINS}/arcade_intruder.so");
    let targets = Targets::set_up(&home, path, "");
    assert_eq!(runs(&home, "games", "intruder"), "confined");
    compile_fixture(&home, "no_landlock.c", "no_landlock.so", "");
    let home = home.set("LD_PRELOAD", "./no_landlock.so");

    let list = home.json("list");
    assert_eq!(
        (list["games"].as_array().unwrap().len(), &list["games"][0]["runs"]),
        (1, &"unconfined".into())
    );
    assert!(list["not_loaded"][0]["path"].as_str().unwrap().ends_with(path));
    assert!(home.run("list").stdout.contains("cannot confine"));
    assert_eq!(home.run("run snake").status, Some(0));
    for line in ["run intruder", &format!("run {path} --in-process"), &format!("install {path}"), path] {
        let run = home.run(line);
        assert!(
            run.status == Some(1) && run.stderr.contains("to allow that: arcade trust"),
            "{}",
            run.stderr
        );
    }
    let (status, named) = findings(&home, path);
    assert_eq!((status, with_status(&named, "failed")), (Some(1), vec!["trust"]));
    let folder = path.rsplit_once('/').unwrap().0;
    assert!(with_status(&findings(&home, folder).1, "not_checked").contains(&"library"));

    let tty = home.play("terminal --sound off");
    tty.wait_for(" unconfined ");
    tty.click_on("arcade_intruder.so");
    answer(&tty, "Not now");
    targets.assert_untouched(&home);
    tty.click_on("arcade_intruder.so");
    answer(&tty, "Always allow this file");
    tty.wait_until_gone("arcade_intruder.so");
    tty.wait_for("intruder");
    assert_eq!(runs(&home, "games", "intruder"), "unconfined");
}

#[test]
fn a_game_is_installed_confined_and_a_lib_allowed_and_uninstalling_keeps_the_scores() {
    let home = Home::with("");
    compile_fixture(&home, "counter.c", "download.so", "-DID=counter -DRATE=60");
    copy_in(&home, "terminal", "screen.so");
    copy_in(&home, "witness", &format!("{PLUGINS}/by-hand.so"));
    for (verb, file) in [
        ("Installed the game", "download.so"),
        ("Replaced the game", "download.so"),
        ("Installed the graphics lib", "screen.so"),
    ] {
        let run = home.run(&format!("install {file}"));
        assert!(run.status == Some(0) && run.stdout.contains(verb), "{}{}", run.stdout, run.stderr);
    }
    assert_eq!(
        [runs(&home, "games", "counter"), runs(&home, "libs", "terminal")],
        ["confined", "unconfined"]
    );
    let mut tty = witness::start(&home, "--sound off");
    witness::score(&tty, 0, 10);
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();

    for id in ["counter", "terminal", "witness"] {
        assert_eq!(home.run(&format!("uninstall {id}")).status, Some(0));
        assert!(home.run(&format!("uninstall {id}")).stderr.contains("there is no plugin"));
    }
    assert_eq!(
        (home.path(PLUGINS).read_dir().unwrap().count(), witness::scores(&home)),
        (0, vec![(10, false)])
    );
    assert!(home.run("trust").stdout.starts_with("You trust no plugin"));
}

#[test]
fn nothing_is_installed_that_fails_its_check_or_takes_another_kinds_place_and_nothing_built_in_is_removed() {
    let home = Home::with("snake flawed_game").wishing("flawed_game", "clock");
    let failed = home.run("install lib/arcade_flawed_game.so");
    assert!(failed.stdout.contains("FAILED  determinism") && failed.stderr.contains("nothing was installed"));
    home.write("notes.so", "text");
    assert!(home.run("install notes.so").stderr.contains("not a whole shared library"));
    assert!(!home.path(PLUGINS).exists());

    copy_in(&home, "flaky", &format!("{PLUGINS}/arcade_flaky.so"));
    compile_fixture(&home, "counter.c", "game.so", "-DID=flaky -DRATE=60");
    assert!(home.run("install game.so").stderr.contains("holds another plugin"));
    copy_in(&home, "witness", &format!("{PLUGINS}/arcade_other.so"));
    assert!(home.run("uninstall other").stderr.contains("there is no plugin"));
    assert!(home.run("uninstall snake").stderr.contains("is not among your own plugins"));
    assert!(home.run("uninstall ../../x").stderr.contains("no plugin's id"));
    assert_eq!([runs(&home, "games", "snake"), runs(&home, "libs", "flaky")], ["confined", "not allowed"]);
}
