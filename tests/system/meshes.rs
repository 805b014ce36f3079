//! Meshes through the built program: the commands, a scene lib in C, and what `gl3d` shows.

use crate::gl3d::{THING, easel, extent, start, when_still};
use crate::project::compile_plugin;
use crate::witness::printed;
use arcade_tests::{Home, Picture, XServer, wait_for, wait_until};
use serde_json::json;

const RED: [bool; 3] = [true, false, false];
const BLUE: [bool; 3] = [false, false, true];

/// Makes a `.vox` file. In the default palette, colour 31 is magenta, 36 red and 211 blue.
fn vox(voxels: &[[u8; 4]]) -> Vec<u8> {
    let words = |words: &[usize]| Vec::from_iter(words.iter().flat_map(|word| (*word as u32).to_le_bytes()));
    let (count, bytes) = (voxels.len(), 4 * voxels.len());
    let (main, size, list) =
        (words(&[0, 40 + bytes]), words(&[12, 0, 9, 9, 9]), words(&[4 + bytes, 0, count]));
    [b"VOX \x96\0\0\0MAIN", &main[..], b"SIZE", &size, b"XYZI", &list, voxels.as_flattened()].concat()
}

#[test]
fn the_commands_count_its_triangles_draw_it_and_name_its_faults() {
    let home = Home::with("");
    home.write("game/meshes/cube.vox", vox(&[[0, 0, 0, 36]]));
    let facts = home.json("assets show game/meshes/cube.vox --png cube.png");
    assert_eq!([&facts["kind"], &facts["triangles"]], [&json!("mesh"), &json!(12)]);
    let preview = image::open(home.path("cube.png")).unwrap().to_rgba8();
    assert!(matches!([(0, 0), (50, 64)].map(|(x, y)| preview[(x, y)].0), [[.., 0], [128..=255, 0, 0, 255]]));
    assert_eq!(home.run("check game").status, Some(0));

    home.write("game/sprites/a.spr", r#"{"text": "a", "model": {"mesh": "cubes.vox"}}"#);
    home.write("game/meshes/cut.vox", &vox(&[[0, 0, 0, 36]])[..50]);
    let run = home.run("check game");
    assert_eq!(run.status, Some(1));
    for line in ["cut.vox: it is cut short", "line 1, column 33: cubes.vox: the game has no"] {
        assert!(run.stdout.contains(line), "{}", run.stdout);
    }
}

#[test]
fn a_c_lib_reads_a_mesh_and_is_told_when_a_changed_file_releases_it() {
    let home = Home::with("easel");
    compile_plugin(&home, "tests/fixtures/mesh_reader.c", "");
    home.write("art/sprites/thing.spr", r#"{"text": "ab", "model": {"mesh": "thing", "form": "billboard"}}"#);
    home.write("art/meshes/thing.vox", vox(&[[0, 0, 0, 36]]));
    let _tty = home.play("mesh-reader --game easel --assets art --watch --sound off");
    let id_of = |wanted: &str| {
        let find =
            || printed(&home, "mesh").iter().find_map(|line| line.strip_suffix(wanted).map(str::to_owned));
        wait_for(|| format!("{wanted} in {:?}", printed(&home, "mesh")), find)
    };
    let first = id_of(": 12 triangles, 16 high, ff0000, or form 2");
    home.write("art/meshes/thing.vox", vox(&[[0, 0, 0, 211], [3, 0, 0, 211]]));
    assert_ne!(id_of(": 24 triangles, 4 high, 0000ff, or form 2"), first);
    wait_until("the release", || printed(&home, "released").contains(&first));
}

#[test]
fn gl3d_shows_it_mirrored_with_a_shadow_and_a_click_goes_through_its_gap() {
    let server = XServer::start();
    let home = easel(&server, r#"{"mesh": "gate", "height": 4}, "flip": "x""#);
    let posts = (0..6).flat_map(|z| [[0, 0, z, 36], [5, 0, z, 211]]);
    home.write("art/meshes/gate.vox", vox(&Vec::from_iter(posts)));
    let (_tty, window) = start(&home, &server, "");
    let ([left, top, width, height], red) = when_still(window, "two posts", |picture| {
        let (blue @ [left, top, width, height], red) = (extent(picture, BLUE)?, extent(picture, RED)?);
        let green = |x: usize| picture.pixels[(top + height + 4) * 640 + x] >> 8 & 0xff;
        assert!(green(left + width + 3) < green(left - 6) / 4 * 3, "it has no shadow");
        extent(picture, THING).is_none().then_some((blue, red))
    });
    assert!(left + 2 * width < red[0] && height > 3 * width, "{left} {width} {height} {red:?}");
    window.click(left + width / 2, top + height / 4);
    window.click(left.midpoint(red[0] + width), top + height / 4);
    wait_until("two clicks", || printed(&home, "pointer").len() == 2);
    let y_of = |click: &String| click.split_once(' ').unwrap().1.parse::<i32>().unwrap();
    let clicks = Vec::from_iter(printed(&home, "pointer").iter().map(y_of));
    assert!((184..200).contains(&clicks[0]) && clicks[1] < 176, "{clicks:?}");
}

#[test]
fn gl3d_recolours_it_through_an_effect_and_cuts_its_holes() {
    let server = XServer::start();
    let home = easel(&server, r#"{"mesh": "card", "height": 4, "turn": 180}"#);
    // The card is seen from behind. Its texture has a magenta half and a transparent one.
    let corners: [f32; 20] = [0., 0., 0., 0., 0., 1., 0., 0., 1., 0., 1., 1., 0., 1., 1., 0., 1., 0., 0., 1.];
    home.write("art/meshes/card.bin", corners.map(f32::to_le_bytes).as_flattened());
    let texture = image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255, 0, 255, 255 * x as u8]));
    texture.save(home.path("art/meshes/card.png")).unwrap();
    let accessor = |kind, offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": kind});
    let card = json!({
        "asset": {"version": "2.0"}, "buffers": [{"uri": "card.bin"}], "images": [{"uri": "card.png"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}], "textures": [{"source": 0}],
        "accessors": [accessor("VEC3", 0), accessor("VEC2", 12)],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "MASK", "doubleSided": true}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
    });
    home.write("art/meshes/card.gltf", card.to_string());
    let (_tty, window) = start(&home, &server, "--option thing=swap");
    let red = |picture: &Picture| extent(picture, RED).filter(|_| extent(picture, THING).is_none());
    let [left, _, width, height] = when_still(window, "a red card", red);
    assert!(
        (20..40).contains(&width) && height > 20 && (left + width).abs_diff(320) < 4,
        "{left} {width} {height}"
    );
}
