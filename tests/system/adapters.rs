//! These tests cover what the core does for any adapter, with one in C that runs text files.

use crate::project::compile;
use arcade_tests::{Home, keys};
use serde_json::{Value, json};

const PLUGINS: &str = ".local/share/arcade/plugins";

fn add_adapter(home: &Home, folder: &str) {
    home.write(&format!("{folder}/.keep"), "");
    compile(home, "tests/fixtures/note_adapter.c", &format!("-shared -fPIC -o {folder}/notes.so"));
}

fn texts<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn an_adapter_offers_declines_or_refuses_and_the_cache_follows_its_coming_and_going() {
    let home = Home::with("");
    for (name, text) in [("a", "note: hello"), ("b", "note: torn"), ("c", "a list"), ("d", "note: NO/ID")] {
        home.write(&format!("{PLUGINS}/{name}.so"), text);
    }
    let not_a_library = "it is not a shared library";
    assert_eq!(texts(&home.json("list")["rejected"], "reason"), [not_a_library; 4]);

    add_adapter(&home, PLUGINS);
    // The second list comes from the cache.
    for _ in 0..2 {
        let list = home.json("list");
        assert_eq!(
            (texts(&list["games"], "id"), texts(&list["adapters"], "id")),
            (vec!["hello"], vec!["notes"])
        );
        assert_eq!(
            (&list["games"][0]["adapter"], &list["games"][0]["runs"]),
            (&json!("notes"), &json!("confined"))
        );
        let reasons = texts(&list["rejected"], "reason");
        assert_eq!(reasons[..2], ["this note is torn", not_a_library]);
        assert!(reasons[2].starts_with("the adapter notes offers to run it, but its id"), "{reasons:?}");
    }
    assert!(home.run("run notes").stderr.contains("notes is an adapter, not a game"));
    assert!(home.run(&format!("check {PLUGINS}/notes.so --strict")).stdout.contains("the adapter \"notes\""));

    assert_eq!(home.run("uninstall notes").status, Some(0));
    assert_eq!(texts(&home.json("list")["rejected"], "reason"), [not_a_library; 4]);
}

#[test]
fn a_named_file_finds_an_adapter_that_has_never_been_probed() {
    let home = Home::with("terminal");
    add_adapter(&home, "more");
    home.write("own/a.so", "note: hello");
    let tty = home.play("own/a.so --plugins more");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_for("<hello>");
}

#[test]
fn trust_in_a_library_does_not_free_an_adapter_that_has_none() {
    let home = Home::with("");
    add_adapter(&home, PLUGINS);
    compile(&home, "tests/fixtures/not_a_plugin.c", "-DNO_ENTRY -shared -fPIC -o real.so");
    std::fs::rename(home.path("real.so"), home.path(&format!("{PLUGINS}/a.so"))).unwrap();
    assert_eq!(home.run(&format!("trust {PLUGINS}/a.so")).status, Some(0));
    home.write(&format!("{PLUGINS}/a.so"), "note: hello");
    assert_eq!(home.json("list")["games"][0]["runs"], "confined");
    assert_eq!(home.run("trust notes").status, Some(0));
    assert_eq!(home.json("list")["games"][0]["runs"], "unconfined");
}

/// A built-in game's further paths need no approval, and it may write into the folder of any id.
#[test]
fn a_refused_file_among_the_built_in_ones_does_not_make_a_strangers_adapter_built_in() {
    for (folder, is_built_in) in [(PLUGINS, false), ("lib", true)] {
        let home = Home::with("");
        add_adapter(&home, folder);
        home.write("lib/a.so", "note: hello");
        assert_eq!(home.json("list")["games"][0]["built_in"], is_built_in, "{folder}");
    }
}

#[test]
fn an_added_sprite_is_drawn_and_measured_and_its_replay_verifies() {
    let home = Home::with("");
    add_adapter(&home, "lib");
    home.write(&format!("{PLUGINS}/a.so"), "note: hello");
    let run = home.run("run hello --ticks 3 --text --json --record a.replay");
    assert!(run.stdout.starts_with("<hello>") && run.stdout.contains(r#""score":56,"#), "{}", run.stdout);
    assert_eq!(run.stderr, "");
    let verified = home.run("replay a.replay");
    assert_eq!((verified.status, &*verified.stderr), (Some(0), ""));

    for (note, reason) in
        [("data", "levels/1.json: only a sprite, an image or a sound"), ("out", "cannot lead out")]
    {
        home.write("own/b.so", format!("note: {note}"));
        let refused = home.run("run own/b.so").stderr;
        assert!(refused.contains(reason), "{refused}");
    }
}
