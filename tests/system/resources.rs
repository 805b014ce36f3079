//! The resource manager, as games in Rust and C use it.

use crate::project::compile_plugin;
use arcade_tests::Home;

pub const MODS: &str = ".local/share/arcade/mods/quarry";

/// The home has the files of `quarry` in the folder `game`.
pub fn quarry(plugins: &str) -> Home {
    let home = Home::with(&format!("quarry {plugins}"));
    for (path, content) in [
        ("levels/1.lvl", r#"{"name": "First", "map": "Cave", "rules": {"finds": "twice"}}"#),
        ("levels/2.json", r#"{"$schema": "../level.schema.json", "name": "Second", "map": "Pit"}"#),
        ("levels/notes.json", "[]"),
        ("maps/Cave/main.map", r#"{"name": "Cave", "scenery": [{"sprite": ":wall", "at": [0, 16]}]}"#),
        ("maps/Cave/sprites/wall.spr", r#"{"text": "cave wall"}"#),
        ("maps/Pit/main.map.json", r#"{"name": "Pit", "scenery": [{"sprite": ":wall", "at": [0, 16]}]}"#),
        ("maps/Pit/sprites/wall.spr", r#"{"text": "pit wall"}"#),
        ("generators/twice.gen", r#"{"repeat": {"times": 2, "from": "gem"}}"#),
        ("generators/gem.gen", r#"{"fixed": "ruby"}"#),
        ("gems/ruby.json", "{\"sprite\": \"ruby\", \"sparks\": \"glint\",\n \"points\": 5}"),
        ("sprites/ruby.spr", r#"{"text": "<>"}"#),
        ("particles/glint.par", r#"{"emitters": [{"sprite": "spark", "life": 600, "speed": 0}]}"#),
        ("sprites/spark.spr", r#"{"text": "**"}"#),
    ] {
        home.write(&format!("game/{path}"), content);
    }
    home
}

/// The last frame, and all that was said on stderr.
#[track_caller]
pub fn play(home: &Home, script: &str, options: &str) -> (String, String) {
    home.write("script", script);
    let run = home.run(&format!("run quarry --assets game --input script --ticks 20 --text {options}"));
    (run.stdout, run.stderr)
}

#[test]
fn a_game_reads_its_own_kinds_and_the_built_in_ones_with_their_references_followed() {
    let home = quarry("");
    for options in ["", "--in-process"] {
        let (text, complaints) = play(&home, "3 x", options);
        assert!(text.starts_with("First on Cave, visit 0 .\ncave wall\n<><>\n"), "{text}{complaints}");
        assert!(text.contains("**") && complaints.is_empty(), "{text}{complaints}");
    }
    assert!(play(&home, "3 a", "").0.starts_with("Second on Pit, visit 1 .\npit wall\n"));
    assert!(play(&home, "3 a\n6 a", "").0.starts_with("First on Cave, visit 2 .\ncave wall\n"));
}

#[test]
fn a_level_dropped_into_the_mods_folder_is_listed_in_order_and_a_replay_notices_it() {
    let home = quarry("");
    play(&home, "3 a", "--record before.replay");
    home.write(&format!("{MODS}/maps/Cave/sprites/extra.spr"), r#"{"text": "mod wall"}"#);
    assert_eq!(home.run("replay before.replay --assets game").status, Some(0));

    home.write(&format!("{MODS}/levels/1b.LVL"), r#"{"name": "Mine", "map": "Pit"}"#);
    assert!(play(&home, "3 a", "").0.starts_with("Mine on Pit, visit 1"));
    let complaint = home.run("replay before.replay --assets game").stderr;
    assert!(complaint.contains("recorded with another levels/*.level"), "{complaint}");
}

#[test]
fn a_fault_in_a_games_own_kind_has_its_line_and_the_nearest_match() {
    let home = quarry("");
    let complaint = |gem: &str| {
        home.write("game/gems/ruby.json", gem);
        home.reset_log();
        play(&home, "3 x\n5 x", "--log log").1
    };
    let wrong = complaint("{\"sprite\": \"ruby\",\n  \"points\": \"many\"}");
    assert!(wrong.contains("gems/ruby.json: line 2, column 3: points: invalid type: string"), "{wrong}");
    assert_eq!(
        complaint("{\"sprite\": \"rubby\", \"points\": 1,\n \"sund\": \"pop\"}")
            .lines()
            .collect::<std::collections::BTreeSet<_>>(),
        ["arcade: warning: rubby: the game has no sprites/rubby.spr; did you mean \"sprites/ruby.spr\"?",]
            .into()
    );
    assert_eq!(
        home.logged_text("unknown_field", "text"),
        ["gems/ruby.json: line 2, column 2: sund: unknown field `sund`; did you mean \"sound\"?"]
    );
}

#[test]
fn a_game_in_c_has_every_operation_as_a_library_and_as_a_module() {
    for compile in [compile_plugin, crate::project::compile_module] {
        let home = quarry("");
        compile(&home, "tests/fixtures/loader.c", "");
        let run = home.run("run loader --assets game --ticks 1 --text");
        let expected = "maps/Cave/sprites/wall.spr is a sprite\n@levels/2.json\n\
                    {\"repeat\":{\"times\":2,\"from\":{\"fixed\":\"ruby\"}}}\n\
                    gems/ruby.json: line 2, column 2: points: too few\n100%\n";
        assert!(run.stdout.starts_with(expected), "{}{}", run.stdout, run.stderr);
    }
}
