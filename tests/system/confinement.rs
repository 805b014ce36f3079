//! A game that tries each forbidden thing gets an error and plays on.

use crate::check::{findings, with_status};
use crate::intruder::{PLUGINS, Targets, attempts};
use arcade_tests::{Home, compile_fixture, keys, wait_until};

const MOMENTS: [&str; 3] = ["loading", "create", "tick"];
const HARMLESS: [&str; 4] = ["ok-chance", "ok-reserve", "ok-system-library", "ok-thread"];
const FORBIDDEN: usize = 30;

/// Runs the arcade on a terminal, with the secret left open for it as descriptor 9.
fn run(home: &Home, prefix: &str, arguments: &str) {
    home.write("start", "exec \"$@\" 9<secret");
    let mut tty = home.on_a_terminal(&format!("{prefix} sh start ./arcade {arguments}"), (100, 24));
    assert_eq!(tty.program.wait().code(), Some(0), "{}", tty.text());
}

#[track_caller]
fn assert_all_denied(home: &Home) {
    for moment in MOMENTS {
        assert_eq!(attempts(home, moment, "allowed"), HARMLESS, "{moment}");
        assert_eq!(attempts(home, moment, "denied").len(), FORBIDDEN, "{moment}");
    }
}

/// The same attempts all work once the game is trusted, which shows that it is the confinement that stops them.
fn assert_confined_until_trusted(home: &Home, targets: &Targets, prefix: &str) {
    run(home, prefix, "run intruder --ticks 5 --log log");
    assert_all_denied(home);
    targets.assert_untouched(home);

    run(home, prefix, "trust intruder");
    run(home, prefix, "run intruder --ticks 5 --log log");
    for moment in MOMENTS {
        assert_eq!(attempts(home, moment, "denied"), [""; 0], "{moment}");
        assert_eq!(attempts(home, moment, "allowed").len(), FORBIDDEN + HARMLESS.len());
    }
    assert_eq!(targets.traces(home), ["scores", "planted", "tcp", "udp", "unix"]);
}

#[test]
fn every_forbidden_thing_is_denied_at_every_moment_even_to_a_built_in_game() {
    let home = Home::with("");
    let targets = Targets::set_up(&home, "lib/arcade_intruder.so", "");
    assert_confined_until_trusted(&home, &targets, "");
}

/// Under root, as in CI, the test above is root's and this one is another user's.
#[test]
fn every_forbidden_thing_is_denied_to_an_ordinary_users_game() {
    let home = Home::in_the_open();
    let targets = Targets::set_up(&home, &format!("{PLUGINS}/intruder.so"), "");
    let is_root = rustix::process::geteuid().is_root();
    if is_root {
        assert!(home.command("chown -R 65534:65534 .").status().unwrap().success());
    }
    let prefix = if is_root { "setpriv --reuid=65534 --regid=65534 --clear-groups" } else { "" };
    assert_confined_until_trusted(&home, &targets, prefix);
}

#[test]
fn a_file_that_is_dropped_in_can_do_nothing_when_it_is_listed_checked_or_previewed() {
    let home = Home::with("snake terminal");
    let targets = Targets::set_up(&home, "intruder.so", "");
    let tty = home.play("terminal --sound off");
    tty.wait_for("confined");
    std::fs::rename(home.path("intruder.so"), home.path(&format!("{PLUGINS}/intruder.so"))).unwrap();
    tty.click_on("intruder");
    tty.wait_for("I have tried");
    wait_until("its last attempt", || attempts(&home, "tick", "allowed").len() == HARMLESS.len());
    assert_all_denied(&home);

    std::fs::remove_file(home.path(".cache/arcade/plugins.json")).unwrap();
    assert_eq!(home.json("list")["games"][0]["runs"], "confined");
    assert_eq!(home.run("check intruder").status, Some(0));
    targets.assert_untouched(&home);
}

#[test]
fn check_names_each_denied_call_and_what_to_use_instead() {
    let home = Home::with("");
    let targets = Targets::set_up(&home, "intruder.so", "");
    let (status, found) = findings(&home, "intruder.so");
    assert_eq!((status, with_status(&found, "warning")), (Some(0), vec!["confinement"]));
    let detail = found.last().unwrap()["detail"].as_str().unwrap();
    for line in [
        "denied open secret: embed the file",
        "denied open planted: declare REMEMBERS",
        "denied unlink scores: declare REMEMBERS",
        "denied open /dev/tty: draw on the canvas",
        "denied socket: declare USES_NETWORK",
        "denied fork: use a thread",
        "denied kill: ",
        "denied ptrace: ",
    ] {
        assert!(detail.lines().any(|found| found.starts_with(line)), "{line} in {detail}");
    }
    assert!(!detail.contains("libm"), "{detail}");
    targets.assert_untouched(&home);
}

#[test]
fn in_process_unconfines_only_the_game_that_is_named() {
    let home = Home::with("snake terminal");
    let targets = Targets::set_up(&home, &format!("{PLUGINS}/intruder.so"), "");
    for game in ["", "--game snake"] {
        let mut tty = home.play(&format!("terminal --sound off --in-process {game}"));
        tty.wait_for("Snake");
        tty.send(keys::F9);
        tty.click_on("intruder");
        tty.wait_for(" confined ");
        tty.send(keys::ENTER);
        home.wait_for_entry("game_started", if game.is_empty() { 1 } else { 2 });
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0));
        targets.assert_untouched(&home);
    }
    assert_eq!(home.run("run intruder --in-process").status, Some(0));
    assert!(home.path("planted").exists());
}

#[test]
fn a_game_finds_the_libraries_that_it_links_beside_itself() {
    let home = Home::with("");
    home.write(
        "mine/libs/helper.c",
        "int deepest(void); int from_its_own_library(void) { return deepest(); }",
    );
    home.write("mine/libs/deep.c", "int deepest(void) { return 42; }");
    for line in [
        "cc -shared -fPIC -o mine/libs/libdeep.so mine/libs/deep.c",
        "cc -shared -fPIC -o mine/libs/libhelper.so mine/libs/helper.c -Lmine/libs -ldeep -Wl,-rpath,$ORIGIN",
    ] {
        assert!(home.command(line).status().unwrap().success());
    }
    compile_fixture(
        &home,
        "unruly.c",
        "mine/game.so",
        "-DLINKED -Lmine/libs -lhelper -Wl,-rpath,$ORIGIN/libs",
    );
    assert_eq!(home.json("run mine/game.so")["score"], 42);

    let refused = home.run("install mine/game.so");
    assert!(refused.status == Some(1) && refused.stderr.contains("libhelper.so"), "{}", refused.stderr);
    assert_eq!(home.path(PLUGINS).read_dir().unwrap().count(), 0);
}

#[test]
fn what_a_game_writes_in_its_workers_place_is_held_to_the_same_limits() {
    let home = Home::with("");
    compile_fixture(&home, "unruly.c", "forger.so", "-DFORGES_ITS_ID");
    let run = home.run("run forger.so");
    assert!(run.status == Some(1) && run.stderr.contains("its id \"../../x\" is not"), "{}", run.stderr);

    compile_fixture(&home, "unruly.c", "game.so", "");
    let run = home.run("run game.so --option do=forge");
    assert!(run.status == Some(1) && run.stderr.contains("it must be from 1 to 1000"), "{}", run.stderr);
}
