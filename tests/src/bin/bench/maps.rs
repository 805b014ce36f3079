//! This part measures a frame of a large map from Tiled, beside one of a small map.

use crate::table::{Row, median};
use arcade_tests::{Artifacts, Home, Stopwatch, compile_fixture, workspace};
use serde_json::{Value, json};

const FRAMES: usize = 120;
const ROUNDS: usize = 5;

/// Its pattern repeats every 10 tiles, so the middles of both maps look the same.
fn map(side: usize) -> Value {
    let layer = |name: &str, cell: fn(usize, usize) -> usize| {
        let data: Vec<_> = (0..side * side).map(|index| cell(index % side % 10, index / side % 10)).collect();
        json!({"type": "tilelayer", "name": name, "width": side, "height": side, "data": data})
    };
    let coin =
        |index: usize| json!({"gid": 6, "x": index % (side / 10) * 160, "y": index / (side / 10) * 160});
    let coins: Vec<_> = (0..side * side / 100).map(coin).collect();
    json!({
        "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
        "layers": [
            layer("Floor", |x, y| 2 + (x * y) % 2),
            layer("Walls", |x, y| usize::from((x + 3 * y) % 5 == 0)),
            {"type": "objectgroup", "name": "Coins", "objects": coins},
        ],
    })
}

/// Returns the milliseconds of CPU that all three processes spend on a frame.
fn cost(built: &Artifacts, map: &str, view: &str) -> f64 {
    let home = Home::of(built, "");
    let art = workspace().join("arcade-core/templates/platformer/assets");
    for file in ["maps/tiles.tsx", "images/tiles.png"] {
        home.write(&format!("assets/{file}"), std::fs::read(art.join(file)).unwrap());
    }
    home.write("assets/maps/world.tmj", map);
    compile_fixture(&home, "scroller.c", "lib/scroller.so", "");
    let stopwatch =
        Stopwatch::start(&home, &format!("-DVIEW=ARCADE_VIEW_{view}"), "--game scroller --assets assets");
    let processes = stopwatch.processes();
    let spent = || processes.iter().map(|process| process.cpu_time().as_secs_f64()).sum::<f64>();
    let before = spent();
    let frames = stopwatch.frames(FRAMES).len();
    (spent() - before) * 1000.0 / frames as f64
}

pub fn measure(built: &Artifacts) {
    let maps = [100, 1000].map(|side| map(side).to_string());
    for (name, view) in [("as pixels", "PIXELS"), ("as text", "CELLS"), ("as a scene", "SCENE")] {
        let rounds: Vec<_> = (0..ROUNDS).map(|_| maps.each_ref().map(|map| cost(built, map, view))).collect();
        let [small, large] = [0, 1].map(|size| median(rounds.iter().map(|round| round[size]).collect()));
        let measure = &format!("A frame of a 1000x1000 map, {name}");
        Row { measure, unit: "ms", ours: large, peer: ("100x100", small), target: Some(1.2 * small) }.print();
    }
}
