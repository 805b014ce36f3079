//! Plugins that take too much, leave children behind, or never finish loading.

use crate::intruder::PLUGINS;
use crate::witness::printed;
use arcade_tests::{Home, Process, compile_fixture, keys, wait_until};
use rustix::process::Signal;

fn with_the_game(plugins: &str) -> Home {
    let home = Home::with(plugins);
    compile_fixture(&home, "unruly.c", "lib/unruly.so", "");
    home
}

#[test]
fn memory_counts_when_it_is_used_whether_shared_or_not_and_the_message_names_the_limit() {
    let (home, memory) = (with_the_game(""), "it used more than the limit of 2 GiB of memory");
    for (wish, reason) in [("private", memory), ("shared", memory), ("threads", "the limit of 1024 threads")]
    {
        let run = home.run(&format!("run unruly --option do={wish}"));
        assert!(run.status == Some(1) && run.stderr.contains(reason), "{wish}: {}", run.stderr);
    }
}

#[test]
fn a_fault_quotes_the_last_line_of_stderr_and_the_log_has_stdout_too() {
    let home = with_the_game("");
    let run = home.run("run unruly --option do=print --log log");
    assert!(run.stderr.ends_with("crashed (SIGABRT), after printing \"the reason\"\n"), "{}", run.stderr);
    assert_eq!(printed(&home, "some"), ["chatter"]);
}

#[test]
fn a_trusted_games_children_hide_no_crash_and_outlive_no_arcade() {
    let home = with_the_game("terminal");
    assert_eq!(home.run("trust unruly").status, Some(0));
    let assert_children_end = || {
        let children: Vec<_> =
            printed(&home, "child").iter().map(|id| Process(id.parse().unwrap())).collect();
        assert_eq!(children.len(), 2);
        wait_until("the children to end", || children.iter().all(|child| child.has_ended()));
    };
    let run = home.run("run unruly --option do=fork-and-crash --log log");
    assert!(run.stderr.contains("it crashed (SIGABRT)"), "{}", run.stderr);
    assert_children_end();

    assert_eq!(home.run("run unruly --option do=fork --log log").status, Some(0));
    assert_children_end();

    let tty = home.play("terminal --game unruly --option do=fork --sound off");
    tty.wait_for("Start now");
    tty.process().signal(Signal::KILL);
    assert_children_end();
}

#[test]
fn a_plugin_that_hangs_as_it_loads_holds_up_neither_the_menu_nor_another_plugin_and_is_tried_again() {
    let home = Home::with("terminal");
    ["slow", &format!("{PLUGINS}/.keep")].iter().for_each(|name| home.write(name, ""));
    compile_fixture(&home, "unruly.c", &format!("{PLUGINS}/a.so"), "-DSLOW");
    compile_fixture(&home, "counter.c", &format!("{PLUGINS}/b.so"), "-DID=counter -DRATE=60");
    let tty = home.play("terminal --sound off");
    tty.wait_for("counter");
    // The menu shows while the file is still being probed.
    assert!(!tty.process().worker("probe").has_ended());
    tty.send(keys::ENTER);
    home.wait_for_entry("game_started", 1);
    assert!(
        home.wait_for_entry("notice", 1)["text"].as_str().unwrap().contains("did not answer within 10 s")
    );

    std::fs::remove_file(home.path("slow")).unwrap();
    assert_eq!(home.json("list")["games"][1]["id"], "unruly");
}
