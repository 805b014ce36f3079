//! Aseprite's own files, written here chunk by chunk, and its exports of a single tag.

use super::*;
use arcade_api::Color;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

const HIDDEN: u16 = 0;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 1 | 8;
const REFERENCE: u16 = 1 | 64;

#[derive(Clone, Copy)]
struct Header {
    width: u16,
    height: u16,
    bits: u16,
    flags: u16,
    transparent: u16,
}

const DOT: Header = Header { width: 1, height: 1, bits: 32, flags: 1, transparent: 0 };
const COMPOSED: Header = Header { flags: 3, ..DOT };

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat()
}

fn file(Header { width, height, bits, flags, transparent }: Header, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header =
        words(&[0xa5e0, frames.len() as u16, width, height, bits, flags, 0, 70, 0, 0, 0, 0, transparent]);
    header.resize(124, 0);
    let frame =
        |chunks: &&[Vec<u8>]| sized(&[words(&[0xf1fa, chunks.len() as u16, 0, 0, 0, 0]), chunks.concat()]);
    sized(&[header, frames.iter().flat_map(frame).collect()])
}

fn layer_of(kind: u16, flags: u16, level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, flags, kind, level, 0, 0, mode, opacity, 0, 0, 0, 0])])
}

fn layer(flags: u16, level: u16) -> Vec<u8> {
    layer_of(0, flags, level, 0, 255)
}

fn group(level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    layer_of(1, VISIBLE, level, mode, opacity)
}

fn cel_of(kind: u16, layer: u16, x: i16, z_index: i16, rest: &[Vec<u8>]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[place, vec![255], words(&[kind, z_index as u16]), vec![0; 5], rest.concat()])
}

fn dot(layer: u16, z_index: i16, color: [u8; 4]) -> Vec<u8> {
    cel_of(2, layer, 0, z_index, &[words(&[1, 1]), compress_to_vec_zlib(&color, 1)])
}

fn indexes(layer: u16, row: &[u8]) -> Vec<u8> {
    cel_of(0, layer, 0, 0, &[words(&[row.len() as u16, 1]), row.to_vec()])
}

fn link(layer: u16, z_index: i16) -> Vec<u8> {
    cel_of(1, layer, 0, z_index, &[words(&[0])])
}

fn palette(size: u16, first: u16, colors: &[[u8; 4]]) -> Vec<u8> {
    let range = words(&[0x2019, size, 0, first, 0, first + colors.len() as u16 - 1, 0, 0, 0, 0, 0]);
    sized(&[range, colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect()])
}

fn frames(header: Header, frames: &[&[Vec<u8>]]) -> Vec<Vec<[u8; 4]>> {
    let asset = first_of(&[("a.aseprite", &file(header, frames))]).unwrap();
    let cels = asset.sprite().unwrap().states[0].cels();
    cels.map(|cel| Color::bytes_of(&cel.picture.pixels).as_chunks().0.to_vec()).collect()
}

fn pixels(header: Header, chunks: &[Vec<u8>]) -> Vec<[u8; 4]> {
    frames(header, &[chunks]).remove(0)
}

#[test]
fn a_z_index_moves_a_cel_past_layers_that_are_hidden_or_groups_too() {
    let top = |z_index| {
        let layers = [layer(VISIBLE, 0), layer(HIDDEN, 0), group(0, 0, 0), layer(VISIBLE, 1)].concat();
        pixels(DOT, &[layers, dot(0, z_index, RED), dot(1, 9, GREEN), dot(3, 0, BLUE)])[0]
    };
    assert_eq!([0, 2, 3].map(top), [BLUE, BLUE, RED]);
    let over_background = [layer(BACKGROUND, 0), layer(VISIBLE, 0), dot(0, 5, RED), dot(1, -5, BLUE)];
    assert_eq!(pixels(DOT, &over_background), [BLUE]);
}

#[test]
fn a_linked_cel_has_a_z_index_of_its_own() {
    let first = [layer(VISIBLE, 0), layer(VISIBLE, 0), dot(0, 0, RED), dot(1, 0, BLUE)];
    assert_eq!(frames(DOT, &[&first, &[link(0, 0), link(1, -1)]]), [[BLUE], [RED]]);
}

#[test]
fn a_reference_layer_and_all_in_a_hidden_group_are_left_out() {
    let layers = [layer(VISIBLE, 0), layer(REFERENCE, 0), layer_of(1, HIDDEN, 0, 0, 255), layer(VISIBLE, 1)];
    assert_eq!(pixels(DOT, &[layers.concat(), dot(0, 0, RED), dot(1, 0, BLUE), dot(3, 0, GREEN)]), [RED]);
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let tiles = compress_to_vec_zlib(&[[0; 8], [1, 255, 2, 255, 3, 255, 4, 255]].concat(), 1);
    let tileset =
        [words(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 2]), vec![0; 18], words(&[tiles.len() as u16, 0]), tiles];
    let flipped = |flips: u32| {
        let masks = words(&[1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
        let map = cel_of(3, 0, 0, 0, &[masks, compress_to_vec_zlib(&(flips << 29 | 1).to_le_bytes(), 1)]);
        let header = Header { width: 2, height: 2, bits: 16, ..DOT };
        let pixels = pixels(header, &[sized(&tileset), layer_of(2, VISIBLE, 0, 0, 255), map]);
        pixels.iter().map(|pixel| pixel[0].to_string()).collect::<String>()
    };
    // The bits are x, y and the diagonal, which is flipped first.
    assert_eq!(
        [0, 4, 2, 6, 1, 5, 3, 7].map(flipped),
        ["1234", "2143", "3412", "4321", "1324", "3142", "2413", "4231"]
    );
}

#[test]
fn a_group_is_laid_on_as_one_picture_if_the_file_says_so() {
    let faded = [group(0, 0, 128), layer(VISIBLE, 1), layer(VISIBLE, 1), dot(1, 0, RED), dot(2, 0, BLUE)];
    assert_eq!(pixels(COMPOSED, &faded), [[0, 0, 255, 128]]);
    assert_eq!(pixels(DOT, &faded), [BLUE]);
    let nested = [group(0, 0, 128), group(1, 0, 128), layer(VISIBLE, 2), dot(2, 0, RED)];
    assert_eq!(pixels(COMPOSED, &nested), [[255, 0, 0, 64]]);

    let added = |group_mode, layer_mode| {
        let layers = [layer(VISIBLE, 0), group(0, group_mode, 255), layer_of(0, VISIBLE, 1, layer_mode, 255)];
        [layers.concat(), dot(0, 0, RED), dot(2, 0, BLUE)]
    };
    assert_eq!(pixels(COMPOSED, &added(16, 0)), [[255, 0, 255, 255]]);
    assert_eq!(pixels(COMPOSED, &added(0, 16)), [BLUE]);
    assert_eq!(pixels(DOT, &added(0, 16)), [[255, 0, 255, 255]]);
}

#[test]
fn a_groups_cels_keep_their_places_and_are_cut_to_the_canvas() {
    let pair = |layer, x, colors: [[u8; 4]; 2]| cel_of(0, layer, x, 0, &[words(&[2, 1]), colors.concat()]);
    let layers = [layer(VISIBLE, 0), group(0, 0, 255), layer(VISIBLE, 1), layer(VISIBLE, 1)].concat();
    let chunks = [layers, pair(0, -1, [BLUE, RED]), pair(2, 2, [GREEN, CLEAR]), pair(3, 4, [BLUE, RED])];
    assert_eq!(pixels(Header { width: 5, ..COMPOSED }, &chunks), [RED, CLEAR, GREEN, CLEAR, BLUE]);
}

#[test]
fn each_blend_mode_mixes_by_its_formula() {
    let mixed = |mode, [r, g, b]: [u8; 3], over: [u8; 3]| {
        let layers = [layer(VISIBLE, 0), layer_of(0, VISIBLE, 0, mode, 255)].concat();
        let cels = [dot(0, 0, [r, g, b, 255]), dot(1, 0, [over[0], over[1], over[2], 255])].concat();
        *pixels(DOT, &[layers, cels])[0].first_chunk::<3>().unwrap()
    };
    let greys =
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17, 18].map(|mode| mixed(mode, [102; 3], [204; 3])[0]);
    assert_eq!(greys, [82, 224, 163, 102, 204, 255, 64, 194, 138, 102, 142, 255, 0, 128]);
    // Colours with two equal channels are the ones that the hue and the saturation most easily get wrong.
    assert_eq!(mixed(12, [200, 50, 50], [0, 255, 0]), [6, 156, 6]);
    assert_eq!(mixed(13, [100, 100, 200], [0, 25, 50]), [105, 105, 155]);
    assert_eq!(mixed(14, [100, 100, 100], [0, 0, 50]), [94, 94, 144]);
    assert_eq!(mixed(15, [0, 0, 50], [100, 100, 100]), [94, 94, 144]);
}

#[test]
fn a_palette_changes_from_its_frame_on_and_only_in_the_entries_given() {
    let header = Header { width: 2, bits: 8, ..DOT };
    let old = |first: u8, colors: &[[u8; 4]]| {
        let levels = colors.iter().flat_map(|color| color[..3].to_vec()).collect();
        sized(&[words(&[0x0004, 1]), vec![first, colors.len() as u8], levels])
    };
    let new = (palette(3, 0, &[CLEAR, RED, GREEN]), palette(3, 2, &[BLUE]));
    for (whole, part) in [new, (old(0, &[CLEAR, RED, GREEN]), old(2, &[BLUE]))] {
        let first = [whole, layer(VISIBLE, 0), indexes(0, &[1, 2])];
        let shown = frames(header, &[&first, &[part, link(0, 0)], &[link(0, 0)]]);
        assert_eq!(shown, [[RED, GREEN], [RED, BLUE], [RED, BLUE]]);
    }
}

#[test]
fn the_transparent_index_may_lie_outside_the_palette_and_shows_in_a_background() {
    let shown = |transparent, flags| {
        let chunks = [palette(2, 0, &[BLUE, RED]), layer(flags, 0), indexes(0, &[0, 1, 255, 7])];
        pixels(Header { width: 4, bits: 8, transparent, ..DOT }, &chunks)
    };
    assert_eq!(shown(255, VISIBLE), [BLUE, RED, CLEAR, CLEAR]);
    assert_eq!(shown(0, VISIBLE)[..2], [CLEAR, RED]);
    assert_eq!(shown(0, BACKGROUND)[..2], [BLUE, RED]);
}

#[test]
fn indexed_layers_are_not_blended() {
    let layers = [layer(VISIBLE, 0), layer_of(0, VISIBLE, 0, 1, 128)].concat();
    let chunks = [palette(3, 0, &[CLEAR, RED, BLUE]), layers, indexes(0, &[1, 1]), indexes(1, &[2, 0])];
    assert_eq!(pixels(Header { width: 2, bits: 8, ..DOT }, &chunks), [BLUE, RED]);
}

#[test]
fn groups_within_groups_have_limits() {
    let fault = |header, chunks: &[Vec<u8>]| fault_of(&[("a.ase", &file(header, &[chunks]))]);
    let deep = Vec::from_iter((0..100).map(|level| group(level, 0, 255)));
    assert!(fault(COMPOSED, &deep).contains("limit of 64 groups"));
    let corner =
        sized(&[words(&[0x2005, 3, 8191, 8191]), vec![255], vec![0; 9], words(&[1, 1]), RED.to_vec()]);
    let wide = [deep[..2].concat(), layer(VISIBLE, 2), layer(VISIBLE, 2), dot(2, 0, RED), corner];
    let header = Header { width: 8192, height: 8192, ..COMPOSED };
    assert!(fault(header, &wide).contains("groups within groups are over the limit"));
}

/// Loads two frames of a sprite that has more, in five tags.
/// Returns the names of the states, and the warnings.
fn one_tag(path: &str, names: [&str; 2]) -> (Vec<String>, Vec<String>) {
    let frames = names.map(|name| json!({"filename": name, "frame": {"w": 1, "h": 1}}));
    let tags = [("idle", 0, 1), ("jump", 2, 3), ("high jump", 4, 5), ("peak", 5, 5), ("run", 6, 8)];
    let tags = tags.map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
    let export = json!({"frames": frames, "meta": {"image": "sheet.png", "frameTags": tags}}).to_string();
    let tree = Tree::new(source(&[(path, export.as_bytes()), ("sheet.png", &numbered_png(1, 1))]));
    let (asset, report) = load(&tree.into(), path);
    let asset = asset.unwrap();
    let states = &asset.sprite().unwrap().states;
    assert_eq!(states[0].cels().count(), 2);
    let warnings = report.warnings.iter().map(ToString::to_string);
    (states.iter().map(|state| state.name.clone()).collect(), warnings.collect())
}

#[test]
fn an_export_of_one_tag_is_that_state() {
    assert_eq!(one_tag("a.json", ["hero 2.aseprite", "hero 3.aseprite"]), (vec!["jump".into()], vec![]));
    assert_eq!(one_tag("a.json", ["hero #idle 0.ase", "hero #idle 1.ase"]).0, ["idle"]);
    assert_eq!(one_tag("hero_Jump.json", ["hero 0", "hero 1"]).0, ["jump"]);
    assert_eq!(one_tag("high-jump.json", ["hero 0", "hero 1"]).0, ["high jump", "peak"]);

    let (states, warnings) = one_tag("hero.json", ["hero 0", "hero 1"]);
    assert_eq!(states, [""]);
    assert!(warnings[0].contains(r#"may be "idle" or "jump" or "high jump""#), "{warnings:?}");
}
