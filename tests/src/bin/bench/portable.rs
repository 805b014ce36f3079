//! This part measures games as WebAssembly beside their native builds, and games in Lua.

use crate::network::{far_link, rollback_time};
use crate::table::{Row, median};
use crate::timing::{FRAME_MS, milliseconds};
use arcade_tests::{Artifacts, Home, Peer, Relay, Stopwatch, WASM_GAMES, wasm_game, workspace};
use std::time::Instant;

const STARTS: usize = 11;
const FRAMES: usize = 600;
const MATCH_TICKS: usize = 720;

pub fn measure(built: &Artifacts) {
    built_in_games(built);
    native_start(built);
    lua_start(built);
    swarm(built);
    rollback(built);
    reload(built);
}

fn row(measure: &str, ours: f64, peer: (&str, f64), target: Option<f64>) {
    Row { measure, unit: "ms", ours, peer, target }.print();
}

fn succeed(home: &Home, arguments: &str) {
    let output = home.run(arguments);
    assert_eq!(output.status, Some(0), "{arguments}: {}", output.stderr);
}

fn start_time(home: &Home, game: &str) -> f64 {
    let once = |_| milliseconds(|| succeed(home, &format!("run {game} --ticks 1")));
    median((0..STARTS).map(once).collect())
}

/// Returns the CPU time of a typical tick and its frame, as `arcade check` finds it.
fn tick_time(home: &Home, file: &str) -> f64 {
    let report = home.json(&format!("check {file}"));
    let checks = report[0]["checks"].as_array().unwrap();
    let detail = checks.iter().find(|check| check["check"] == "tick-time").unwrap()["detail"].as_str();
    detail.unwrap().strip_prefix("typically ").unwrap().split(' ').next().unwrap().parse().unwrap()
}

fn built_in_games(built: &Artifacts) {
    let home = Home::of(built, &WASM_GAMES.join(" "));
    let files = |id: &str| (format!("{id}.wasm"), format!("lib/arcade_{id}.so"));
    for id in WASM_GAMES {
        let (portable, native) = files(id);
        home.write(&portable, std::fs::read(wasm_game(id)).unwrap());
        let (ours, peer) = (tick_time(&home, &portable), ("native", tick_time(&home, &native)));
        row(&format!("A tick and its frame, {id}"), ours, peer, Some(FRAME_MS / 4.0));
    }
    for id in WASM_GAMES {
        let (portable, native) = files(id);
        let (ours, theirs) = (start_time(&home, &portable), start_time(&home, &native));
        row(&format!("Start, {id}"), ours, ("native", theirs), Some(theirs + 50.0));
    }
}

fn native_start(built: &Artifacts) {
    let (plain, mixed) = (Home::of(built, "snake"), Home::of(built, "snake").with_lua());
    succeed(&mixed, "new game fox --lang lua --template platformer");
    std::fs::rename(mixed.path("fox"), mixed.path("lib/fox")).unwrap();
    for id in WASM_GAMES.into_iter().filter(|id| *id != "snake") {
        mixed.write(&format!("lib/{id}.wasm"), std::fs::read(wasm_game(id)).unwrap());
    }
    let (ours, peer) = (start_time(&mixed, "snake"), ("with none", start_time(&plain, "snake")));
    row("Start of the native snake, with 8 portable games installed", ours, peer, None);
}

fn lua_start(built: &Artifacts) {
    let home = Home::of(built, "snake").with_lua();
    let native = start_time(&home, "lib/arcade_snake.so");
    for template in ["catch", "platformer"] {
        succeed(&home, &format!("new game my_{template} --lang lua --template {template}"));
        let (measure, ours) =
            (format!("Start, {template} in Lua"), start_time(&home, &format!("my_{template}")));
        row(&measure, ours, ("the native snake", native), Some(native + 50.0));
    }
}

fn swarm(built: &Artifacts) {
    let home = Home::of(built, "").with_lua();
    home.write("swarm.lua", std::fs::read(workspace().join("tests/fixtures/swarm.lua")).unwrap());
    let stopwatch = Stopwatch::start(&home, "-DVIEW=ARCADE_VIEW_PIXELS", "swarm.lua");
    let [game, core, _] = stopwatch.processes();
    let (before, start) = (game.cpu_time() + core.cpu_time(), Instant::now());
    let frames = stopwatch.frames(FRAMES).len() as f64;
    let [between, cpu] = [start.elapsed(), game.cpu_time() + core.cpu_time() - before]
        .map(|time| time.as_secs_f64() * 1000.0 / frames);
    row("2,000 sprites in Lua, from frame to frame", between, ("one tick", FRAME_MS), Some(1.01 * FRAME_MS));
    row("The same, CPU of the game and the core", cpu, ("one tick", FRAME_MS), None);
}

fn rollback(built: &Artifacts) {
    let homes = [(); 2].map(|()| Home::of(built, "").with_lua());
    let presses = |player, button, period, length| {
        (5..MATCH_TICKS)
            .step_by(period)
            .map(move |tick| format!("p{player} {tick}-{} {button}\n", tick + length))
    };
    let script: String = [(1, "right", 47, 30), (2, "right", 53, 30), (1, "a", 37, 3), (2, "a", 41, 3)]
        .into_iter()
        .flat_map(|(player, button, period, length)| presses(player, button, period, length))
        .collect();
    for home in &homes {
        succeed(home, "new game fox --lang lua --template platformer");
        home.write("script", &script);
    }
    let (host, address) =
        Peer::host(&homes[0], &format!("fox --seed 1 --ticks {MATCH_TICKS} --input script"));
    let relay = Relay::to(address, far_link());
    assert_eq!(Peer::join(&homes[1], relay.address, "--input script --game fox").summary(), host.summary());
    let measure = "A rollback of eight ticks of the platformer in Lua";
    row(measure, rollback_time(&homes[0]), ("one tick", FRAME_MS), Some(FRAME_MS / 2.0));
}

fn reload(built: &Artifacts) {
    let home = Home::of(built, "terminal").with_lua();
    succeed(&home, "new game fox --lang lua --template platformer");
    let source = home.read("fox/main.lua");
    let save = |edit: usize| {
        let caption =
            format!("local own = draw function draw() own() arcade.text('edit {edit}.', 0, 48) end");
        home.write("fox/main.lua", format!("{source}\n{caption}"));
    };
    save(0);
    let tty = home.play("terminal fox --watch --demo --sound off");
    tty.wait_for("edit 0.");
    let once = |edit| {
        milliseconds(|| {
            save(edit);
            tty.wait_for(&format!("edit {edit}."));
        })
    };
    let slowest = (1..=STARTS).map(once).fold(0.0, f64::max);
    row("From saving a script to seeing it, the slowest of 11", slowest, ("one tick", FRAME_MS), Some(500.0));
}
