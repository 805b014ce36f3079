//! The same source gives the same game as a library and as a module.

use crate::project::{Project, compile_module, compile_plugin};
use arcade_tests::{Home, Peer, WASM_GAMES, XServer, erratic_script, wait_until, wasm_game};

#[test]
fn each_built_in_game_as_wasm_verifies_the_replays_of_its_native_build() {
    let home = Home::with(&WASM_GAMES.join(" "));
    let fire = (0..1300).step_by(23).map(|tick| format!("{tick} a\n"));
    home.write("script", erratic_script(1300) + &fire.collect::<String>());
    for id in WASM_GAMES {
        home.write("game.wasm", std::fs::read(wasm_game(id)).unwrap());
        let modes = home.json("list")["games"]
            .as_array()
            .unwrap()
            .iter()
            .find(|game| game["id"] == id)
            .unwrap()
            .clone();
        let last_mode = format!(
            "--mode {} --input script",
            modes["modes"].as_array().unwrap().last().unwrap().as_str().unwrap()
        );
        for how in ["--demo", &last_mode] {
            let native = home.json(&format!("run {id} {how} --seed 7 --ticks 1300 --record {id}.replay"));
            let portable = home.json(&format!("replay {id}.replay --game game.wasm"));
            for field in ["ticks", "score", "checksum"] {
                assert_eq!(native[field], portable[field], "{id} {how}");
            }
        }
        let picture = |game: &str| {
            home.json(&format!("run {game} --demo --seed 3 --ticks 90 --screenshot last.png --wav last.wav"));
            ["last.png", "last.wav"].map(|name| std::fs::read(home.path(name)).unwrap())
        };
        assert!(picture(id) == picture("game.wasm"), "{id}");
    }
}

#[test]
fn make_wasm_gives_one_file_with_the_assets_in_each_language() {
    for language in ["c", "cpp", "rust"] {
        let home = Home::with("");
        let project = Project::from_template(&home, "platformer", "fox", language);
        project.make("");
        project.make("wasm");
        let native = home.json("run fox/arcade_fox.so --demo --ticks 700 --record run.replay");
        std::fs::rename(home.path("fox/arcade_fox.wasm"), home.path("shared.wasm")).unwrap();
        std::fs::remove_dir_all(home.path("fox")).unwrap();
        assert_eq!(
            home.json("replay run.replay --game shared.wasm")["checksum"],
            native["checksum"],
            "{language}"
        );
        let run = home.run("run shared.wasm --demo --ticks 60 --text");
        assert!(
            run.stdout.contains("Meadow") && run.stdout.contains("@>") && run.stderr.is_empty(),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn the_fixtures_that_use_the_whole_contract_give_the_same_frames_and_sound() {
    for (source, options) in [("gallery.cpp", ""), ("conveniences.c", ""), ("pilgrim.c", "")] {
        let [native, portable] = [compile_plugin, compile_module].map(|compile| {
            let home = Home::with("");
            home.write("assets/levels/first é.json", "[1,2]");
            home.write(
                "assets/sprites/mark.spr",
                r#"{"states": {"x": {"text": "><"}, "o": {"text": "()"}}}"#,
            );
            compile(&home, &format!("tests/fixtures/{source}"), options);
            home.write("script", "1 down\n3 down\n5 x\n7 up\n9 a\n");
            let id = source.split('.').next().unwrap();
            let outputs = "--text --screenshot last.png --wav last.wav";
            let run = home.run(&format!("run {id} --seed 1 --ticks 30 --input script {outputs}"));
            assert_eq!(run.status, Some(0), "{source}: {}", run.stderr);
            (run.stdout, ["last.png", "last.wav"].map(|name| std::fs::read(home.path(name)).unwrap()))
        });
        assert_eq!(native.0, portable.0, "{source}");
        assert!(native.1 == portable.1, "{source}");
    }
}

#[test]
fn a_native_and_a_portable_build_share_a_match() {
    let homes = [Home::with("paddles"), Home::with("")];
    homes[1].write("lib/arcade_paddles.wasm", std::fs::read(wasm_game("paddles")).unwrap());
    homes.iter().for_each(|home| home.write("script", erratic_script(200)));
    let (host, address) = Peer::host(&homes[0], "paddles --seed 1 --ticks 200 --input script");
    let guest = Peer::join(&homes[1], address, "--input script").summary();
    assert_eq!((&guest["ticks"], &guest), (&200.into(), &host.summary()));
}

#[test]
fn a_module_shows_on_every_screen() {
    let server = XServer::start();
    for lib in ["terminal", "terminal-pixels", "minifb", "sdl2", "gl3d"] {
        let home = Home::with(lib).on(&server);
        compile_module(&home, "arcade-api/examples/stroll.c", "");
        home.write("script", "0-99 left\n");
        let mut tty =
            home.play(&format!("{lib} lib/compiled.wasm --input script --ticks 30 --scale 1 --sound off"));
        wait_until("the game's last tick", || !home.logged("quit").is_empty());
        assert_eq!(
            (tty.wait_for_exit(), home.logged_text("lib_opened", "lib")),
            (Some(0), vec![lib.to_owned()])
        );
        let headless = home.json("run stroll --input script --ticks 30");
        assert_eq!(home.logged("quit")[0]["checksum"], headless["checksum"]);
    }
}
