//! Maps from Tiled, and grids of tiles. Tiled 1.8 itself has written `export.tmj` and `as-tiled-draws-it.png`.

use crate::gl3d::{extent, when_still};
use crate::project::{compile_plugin, succeed};
use arcade_tests::{Home, Tty, XServer, keys, wait_until, workspace};
use image::RgbaImage;

const CAVE: &str = "game/maps/cave.tmx";
const FACTS: &str = "solid 1 exit 1 Café & bar";
const YELLOW: [u8; 3] = [240, 200, 40];

fn cave(plugins: &str) -> Home {
    let home = Home::with(plugins);
    succeed(home.command("cp -r").arg(workspace().join("tests/fixtures/tiled")).arg("game"));
    home.write("game/sprites/sheet.spr", r#"{"image": "sheet.png", "grid": [1, 1]}"#);
    let sheet = image::RgbImage::from_fn(300, 1, |x, _| [(x >> 8) as u8, x as u8, 255].into());
    sheet.save(home.path("game/images/sheet.png")).unwrap();
    home.write("script", "3 a\n5 a\n");
    home
}

fn picture_of(home: &Home, map: &str) -> RgbaImage {
    let run = home.run(&format!("assets show {map} --root game --png map.png"));
    assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{map}");
    image::open(home.path("map.png")).unwrap().to_rgba8()
}

fn with_ground(map: &str, data: &str) -> String {
    let (start, end) = (map.find("<data").unwrap(), map.find("</data>").unwrap());
    [&map[..start], data, &map[end..]].concat()
}

fn start(home: &Home, options: &str) -> Tty {
    let tty = home.play(&format!("terminal --game explorer --assets game --sound off {options}"));
    tty.wait_for(FACTS);
    tty
}

#[test]
fn a_map_looks_as_tiled_draws_it_in_xml_and_in_json() {
    let home = cave("");
    let expected = image::open(home.path("game/as-tiled-draws-it.png")).unwrap().to_rgba8();
    home.write("game/maps/plain.json", home.read("game/maps/export.tmj"));
    for map in [CAVE, "game/maps/export.tmj", "game/maps/plain.json"] {
        let picture = picture_of(&home, map);
        assert_eq!(picture.dimensions(), expected.dimensions());
        let error = picture.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(error <= Some(2), "{map} is {error:?} levels off");
    }
}

#[test]
fn every_encoding_of_a_layer_gives_the_same_map() {
    let home = cave("");
    let (original, expected) = (home.read(CAVE), picture_of(&home, CAVE));
    let base64 = |how: &str, text: &str| format!("<data encoding=\"base64\" {how}>\n   {text}\n  ");
    let csv = original.split("\"csv\">").nth(1).unwrap().split('<').next().unwrap();
    let plain = "A".repeat(48) + "AgAAAAAAAAADAAAAAAAAAAAAAAAF" + &"A".repeat(52);
    for data in [
        csv.split(',').fold("<data>".to_owned(), |all, cell| all + "<tile gid=\"" + cell.trim() + "\"/>"),
        base64("", &(plain + "AQAAAAEAAIABAABAAQAAwAEAACAAAAAAAQAAoAAAAAA=")),
        base64("compression=\"zlib\"", "eJxjYCAMmKA0M5IYKxH6QIARghuA2AGIDwCxAlR8AYgGACdcAlE="),
        base64(
            "compression=\"gzip\"",
            "H4sIAAAAAAACA2NgIAyYoDQzkhgrA3GAEYIbgNgBiA8AsQJUfAGIBgBNe5p8gAAAAA==",
        ),
        base64(
            "compression=\"zstd\"",
            "KLUv/SSAdQEA8AAAAgADAAUAAYABAABAAQAAwAEAACABAACgAAAAAAYAXIXfDSx4DewGhuaANtnmO5U=",
        ),
    ] {
        home.write(CAVE, with_ground(&original, &data));
        assert!(picture_of(&home, CAVE) == expected, "{data}");
    }
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_chunks_and_takes_objects_from_templates() {
    let home = cave("");
    let template = r#"<template><tileset firstgid="7" source="rock.tsx"/><object gid="8"/></template>"#;
    home.write("game/maps/coin.tx", template);
    let map = r#"{"orientation": "orthogonal", "infinite": true, "width": 1, "height": 1, "tilewidth": 8,
        "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "rock.tsx"}], "layers": [
        {"type": "tilelayer", "chunks": [{"x": -2, "y": -1, "width": 4, "height": 1, "data": [1, 0, 0, 4]}]},
        {"type": "objectgroup", "objects": [{"template": "coin.tx", "x": 0, "y": -32}]}]}"#;
    home.write("game/maps/far.tmj", map);
    let picture = picture_of(&home, "game/maps/far.tmj");
    assert_eq!(picture.dimensions(), (256, 256));
    assert_eq!(
        [(116, 250), (140, 250), (132, 220), (124, 250)].map(|at| picture[at].0),
        [[200, 40, 40, 255], [40, 200, 220, 255], [240, 200, 40, 255], [0; 4]]
    );
}

#[test]
fn what_cannot_be_loaded_is_refused_with_its_cause() {
    let home = cave("");
    let original = home.read(CAVE);
    let with = |old: &str, new: &str| original.replace(old, new);
    for (map, cause) in [
        (with("orthogonal", "isometric"), "line 2, column 1: orientation: the map is isometric"),
        (with("orthogonal", "hexagonal"), "the map is hexagonal"),
        (with("rock.tsx", "rocks.tsx"), "rocks.tsx"),
        (with("../images/sky.png", "../../../sky.png"), "sky.png"),
        (with("0,2,0,3", "0,2,3"), "8x4 needs 32 tiles, and it has 31"),
        (with("0,2,0,3", "0,x,0,3"), "\"x\" in row 2"),
        (with("0,2,0,3", "0,2,0,99"), "the tile 94 of \"trees\", which that tileset lacks"),
        (with(r#"width="8" height="4">"#, r#"width="90000" height="90000">"#), "over the limit of 128 MiB"),
        (with_ground(&original, r#"<data encoding="base64" compression="zlib">AAAA"#), "cannot be unpacked"),
        (original[..700].to_owned(), "cave.tmx: line "),
    ] {
        home.write(CAVE, map);
        let run = home.run("check game --strict");
        assert!(run.status == Some(1) && run.stdout.contains(cause), "{cause}: {}", run.stdout);
    }
}

#[test]
fn rust_c_and_cpp_read_change_and_draw_a_map_and_a_wide_grid_alike() {
    let compiled = |source| {
        let home = cave("");
        compile_plugin(&home, source, "");
        home
    };
    let portable = cave("");
    crate::project::compile_module(&portable, "tests/fixtures/explorer.cpp", "");
    for home in [
        cave("explorer"),
        compiled("tests/fixtures/explorer.c"),
        compiled("tests/fixtures/explorer.cpp"),
        portable,
    ] {
        let after = |ticks: u32| {
            let options = "--assets game --input script --text --screenshot last.png";
            let run = home.run(&format!("run explorer --ticks {ticks} {options}"));
            assert_eq!((run.status, &*run.stderr), (Some(0), ""));
            (run.stdout, image::open(home.path("last.png")).unwrap().to_rgb8())
        };
        let ((text, first), (later_text, later)) = (after(1), after(40));
        assert!(text.contains(&format!("{FACTS} score 0.")) && text.contains("\n $ ▓"), "{text}");
        assert!(later_text.contains("score 25.") && !later_text.contains('$'), "{later_text}");
        let (coin, prize, water, ground) = ((12, 24), (36, 40), (28, 24), first[(600, 300)].0);
        assert_eq!([coin, prize, water].map(|at| first[at].0), [YELLOW, YELLOW, [40, 80, 220]]);
        assert_eq!([coin, prize, water].map(|at| later[at].0), [ground, ground, [40, 200, 220]]);
        // The sky lags by half of the way to the middle of the view.
        assert_eq!([(30, 2), (190, 2)].map(|at| first[at].0), [ground, [0, 0, 90]]);
        let grid = [(100, 200), (103, 200), (100, 205), (103, 205)].map(|at| first[at].0);
        assert_eq!(grid, [[1, 43, 255], ground, [0, 0, 255], [1, 0, 255]]);
    }
}

#[test]
fn a_load_takes_changes_back_and_a_replay_names_a_map_that_is_different_now() {
    let home = cave("explorer terminal");
    let tty = start(&home, "");
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.send(" ");
    tty.wait_until_gone("$");
    tty.send(keys::F7);
    tty.wait_for("score 0.");
    tty.wait_for("$");

    let played = home.json("run explorer --assets game --input script --record run.replay");
    assert_eq!(home.json("replay run.replay --assets game")["checksum"], played["checksum"]);
    home.write("game/maps/rock.tsx", home.read("game/maps/rock.tsx").replace("25", "26"));
    let run = home.run("replay run.replay --assets game");
    assert!(run.status == Some(1) && run.stderr.contains("cave"), "{}", run.stderr);
}

#[test]
fn under_watch_a_saved_tileset_shows_and_a_broken_map_leaves_the_last_good_one() {
    let home = cave("explorer terminal");
    let (tty, original) = (start(&home, "--watch"), home.read(CAVE));
    home.write("game/maps/rock.tsx", home.read("game/maps/rock.tsx").replace('$', "€"));
    tty.wait_for("€");
    home.write(CAVE, original.replace("orthogonal", "isometric"));
    tty.wait_for("isometric");
    tty.send(" ");
    tty.wait_for("score 25.");
    home.write(CAVE, original.replace("bar", "inn"));
    tty.wait_for("Café & inn");
    assert!(home.logged("game_failed").is_empty());
}

#[test]
fn in_3d_a_tile_is_as_high_as_its_property_says() {
    let server = XServer::start();
    let height_with = |tiles: u32| {
        let home = cave("explorer gl3d").on(&server);
        let green = image::RgbImage::from_pixel(12, 20, [0, 255, 0].into());
        green.save(home.path("game/images/tree.png")).unwrap();
        let properties = format!(
            r#"<tile id="0"><properties><property name="arcade.height" type="float" value="{tiles}"/></properties>"#
        );
        home.write(CAVE, home.read(CAVE).replace("<tile id=\"0\">", &properties));
        // An animated tile would keep the picture from resting.
        home.write(
            "game/maps/rock.tsx",
            home.read("game/maps/rock.tsx").replace("tileid=\"3\"", "tileid=\"2\""),
        );
        let _tty = home.play("gl3d --game explorer --assets game --scale 1 --sound off");
        wait_until("the game", || {
            !home.logged("game_started").is_empty() && !home.logged("lib_opened").is_empty()
        });
        when_still(server.window(), "the tree", |picture| extent(picture, [false, true, false]))[3]
    };
    let (low, high) = (height_with(1), height_with(5));
    assert!(high > low + 10, "{low} {high}");
}
