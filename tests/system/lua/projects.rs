//! Making, naming, packing and installing a game in Lua.

use super::script::{home, printed};
use crate::project::{Project, succeed};
use arcade_tests::{Home, LinkConditions, Peer, Relay, workspace};

/// Returns each block of a page that names its file, with that name.
fn files_in_page(page: &str) -> Vec<(String, String)> {
    let page = std::fs::read_to_string(workspace().join("docs").join(page)).unwrap();
    let blocks = page.split("\n```").skip(1).step_by(2).filter(|block| !block.starts_with("sh\n"));
    let file = |block: &str| {
        let (label, code) = block.split_once('\n').unwrap();
        (label.split_once(" file=").unwrap().1.to_owned(), format!("{code}\n"))
    };
    blocks.map(file).collect()
}

#[test]
fn the_smallest_game_has_at_most_ten_lines_and_its_id_is_its_name() {
    let (home, files) = (home(), files_in_page("lua.md"));
    let [(name, source)] = &files[..] else { panic!("{files:?}") };
    assert!(source.lines().count() <= 10);
    home.write(name, source);
    home.write("script", "0-147 left\n");
    let run = home.run("run stroll.lua --input script --text --json");
    assert_eq!(run.stdout.lines().nth(12), Some("  @▼"), "{}", run.stderr);
    assert!(run.stdout.contains("\"game\":\"stroll\""));
    home.write("Grand_Été.v2.LUA", source);
    assert_eq!(home.json("run Grand_Été.v2.LUA")["game"], "grand-ete-v2");
}

#[test]
fn the_tutorial_plays_at_each_step_and_ends_with_one_file_for_two() {
    let home = home();
    Project::new(&home, "game", "dodge", "lua");
    for (name, source) in files_in_page("lua-tutorial.md") {
        home.write(&format!("dodge/{name}"), source);
        assert_eq!(printed(&home, "dodge --seed 1 --ticks 60"), [""; 0], "{name}");
    }
    for line in ["../arcade check . --strict", "../arcade pack ."] {
        succeed(home.command(line).current_dir(home.path("dodge")));
    }
    let friend = Home::with("");
    friend.write("dodge.wasm", std::fs::read(home.path("dodge/arcade_dodge.wasm")).unwrap());
    let run = friend.run("run dodge.wasm --seed 1 --ticks 100 --text");
    assert!(
        run.stdout.contains("SCORE") && run.stdout.contains("()") && run.stderr.is_empty(),
        "{}",
        run.stderr
    );
    for mode in ["solo", "duel"] {
        let end = friend.json(&format!("run dodge.wasm --seed 1 --ticks 9000 --mode {mode}"));
        assert_eq!(
            (&end["over"], &end),
            (&true.into(), &home.json(&format!("run dodge --seed 1 --ticks 9000 --mode {mode}")))
        );
    }
}

#[test]
fn both_templates_run_at_once_pass_their_checks_and_play_themselves() {
    let home = home();
    Project::new(&home, "game", "stars", "lua");
    Project::from_template(&home, "platformer", "fox", "lua");
    assert!(home.json("run stars --demo --seed 1 --ticks 1000")["score"].as_i64() >= Some(5));
    let demo = home.run("run fox/main.lua --demo --ticks 3000 --text --json");
    assert!(
        demo.stdout.contains("Keep") && demo.stdout.contains("\"over\":true"),
        "{}{}",
        demo.stdout,
        demo.stderr
    );
    let check = home.run("check stars fox --strict");
    assert!(check.status == Some(0) && check.stdout.contains("tiled_map"), "{}", check.stdout);
    assert!(home.run("new lib screen --lang lua").stderr.contains("cannot be in Lua"));
}

#[test]
fn two_play_the_platformer_over_a_slow_link_one_from_the_folder_and_one_from_the_packed_file() {
    let homes = [home(), Home::with("")];
    Project::from_template(&homes[0], "platformer", "fox", "lua");
    succeed(&mut homes[0].command("./arcade pack fox -o shared.wasm"));
    homes[1].write("lib/fox.wasm", std::fs::read(homes[0].path("shared.wasm")).unwrap());
    let jumps = |player, period| {
        (5..360).step_by(period).map(move |tick| format!("p{player} {tick}-{} a\n", tick + 3))
    };
    let script = "p1 10-360 right\np2 40-300 right\n".to_owned()
        + &jumps(1, 37).chain(jumps(2, 41)).collect::<String>();
    homes.iter().for_each(|home| home.write("script", &script));
    let (host, address) =
        Peer::host(&homes[0], "fox --seed 1 --ticks 360 --input script --record match.replay");
    let relay = Relay::to(address, LinkConditions::lossy());
    let (guest, host) = (Peer::join(&homes[1], relay.address, "--input script").summary(), host.summary());
    assert_eq!((&guest, homes[1].logged("match_started")[0]["player"].as_u64() > Some(0)), (&host, true));
    assert!(guest["score"].as_i64() > Some(0) && !homes[0].logged("rolled_back").is_empty(), "{guest}");
    assert_eq!(homes[0].json("replay match.replay --game fox")["checksum"], guest["checksum"]);
}

#[test]
fn a_desync_that_only_the_frame_shows_is_found_within_four_ticks() {
    let homes = [home(), home()];
    let game = "arcade.game { modes = { { id = 'duo', players = 2 } } }
        function draw() arcade.text(arcade.ticks() >= 21 and _VERSION or '', 0, 0) end";
    homes.iter().for_each(|home| home.write("game.lua", game));
    let interpreter = "lib/interpreters/lua.wasm";
    let mut bytes = std::fs::read(homes[1].path(interpreter)).unwrap();
    let version = bytes.windows(8).position(|text| text == b"Lua 5.4\0").unwrap();
    bytes[version] = b'l';
    homes[1].write(interpreter, bytes);
    let (host, address) = Peer::host(&homes[0], "game.lua --fast");
    for peer in [Peer::join(&homes[1], address, "--game game.lua --fast"), host] {
        let failure = peer.failure();
        assert!(failure.contains("desync at tick 24"), "{failure}");
    }
    let verify = |side| {
        homes[0].run(&format!("replay .local/share/arcade/desyncs/game-{side}-001.replay --game game.lua"))
    };
    assert_eq!(["p1", "p2"].map(|side| verify(side).status), [Some(0), Some(1)]);
}

#[test]
fn require_loads_the_projects_own_files_once_and_nothing_outside() {
    let home = home();
    home.write("secret.lua", "return 'secret'");
    home.write("game/foes/bat.lua", "print('loading', ...) return { wings = 2 }");
    home.write("game/tools/init.lua", "helper = true");
    home.write("game/loop.lua", "require 'loop'");
    let asks = "print(require('foes.bat') == require('foes.bat'), require('tools'), helper)
        for _, name in ipairs { '../secret', '.id', 'loop' } do print(select(2, pcall(require, name))) end";
    home.write("game/main.lua", format!("{asks} function tick() end"));
    let lines = printed(&home, "game");
    assert_eq!(lines[..2], ["loading foes.bat foes/bat.lua", "true true true"]);
    assert!(
        lines[2].contains("not found")
            && lines[3].contains("not found")
            && lines[4].contains("requires itself")
    );

    std::os::unix::fs::symlink("../secret.lua", home.path("game/link.lua")).unwrap();
    assert!(home.run("pack game").stderr.contains("link.lua: it is behind a link that leads out"));
}

#[test]
fn a_script_is_the_same_build_however_it_is_saved() {
    let home = home();
    let source = "-- é\nfunction tick() arcade.set_score(#[[a\nb]]) end\n";
    let utf_16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let packed = |bytes: &[u8]| {
        home.write("game.lua", bytes);
        succeed(&mut home.command("./arcade pack game.lua"));
        std::fs::read(home.path("arcade_game.wasm")).unwrap()
    };
    let plain = packed(source.as_bytes());
    for variant in
        [format!("\u{feff}{source}").into_bytes(), source.replace('\n', "\r\n").into_bytes(), utf_16]
    {
        assert!(packed(&variant) == plain);
    }
    home.write("game.lua", format!("#!/usr/bin/env arcade\n{source}"));
    assert_eq!(home.json("run game.lua")["score"], 3);
    home.write("game.lua", b"-- \xe9\n");
    assert!(home.run("run game.lua").stderr.contains("game.lua: it is not UTF-8 text"));
}

#[test]
fn pack_and_uninstall_destroy_nothing_of_the_users() {
    let home = home();
    Project::new(&home, "game", "stars", "lua");
    home.write("notes.wasm", "my notes");
    assert!(home.run("pack stars -o notes.wasm").stderr.contains("will not write over"));
    assert!(home.run("pack stars -o stars/main.lua").stderr.contains("must end in .wasm"));
    assert!(home.run("pack lib").stderr.contains("no main.lua"));
    assert_eq!(home.read("notes.wasm"), "my notes");

    let plugins = ".local/share/arcade/plugins";
    assert!(home.run("install stars").stdout.contains("arcade_stars.wasm"));
    home.write(&format!("{plugins}/mine.lua"), "function tick() end");
    std::fs::rename(home.path("stars"), home.path("source")).unwrap();
    assert_eq!(
        (home.json("run stars --ticks 9")["ticks"].clone(), home.json("run mine")["game"].clone()),
        (9.into(), "mine".into())
    );
    assert!(
        home.run("uninstall mine").stderr.contains("only copy")
            && home.path(&format!("{plugins}/mine.lua")).exists()
    );
    assert_eq!(home.run("uninstall stars").status, Some(0));
}
