//! A mesh as a sprite's 3D form: how it is fitted, shared, replaced and reloaded.

use super::mesh_samples::*;
use super::*;
use crate::assets::cache::AssetCache;
use arcade_formats::{Kind, ResourceRef};
use glam::Vec3;

/// The sprite's picture is 16 pixels wide and 32 deep.
fn assets(fields: &str, mesh: &[u8]) -> Assets {
    let sprite = format!(r#"{{"text": ["ab", "cd"], {fields}}}"#);
    Assets::new(source(&[("sprites/a.spr", sprite.as_bytes()), ("meshes/bar.vox", mesh)]))
}

/// Returns the bar's size in pixels, and the signs of where its red half is.
fn fitted(fields: &str) -> ([f32; 3], [i32; 3]) {
    let cel = assets(fields, &bar()).cel("a", "", 0);
    let (mesh, scale) = (cel.mesh_cel().unwrap(), Vec3::new(16.0, 32.0, cel.mesh.as_ref().unwrap().height));
    let (mut reach, mut red) = (Vec3::ZERO, Vec3::ZERO);
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.positions.map(|position| (Vec3::from(position) - 0.5) * scale);
        // With y towards the player, the axes are left-handed.
        let (front, normal) = ((c - a).cross(b - a).normalize(), Vec3::from(triangle.normals[0]));
        assert!(front.dot(a) > 0.0 && front.dot(normal) > 0.99, "{fields} turns it inside out");
        reach = reach.max(a.abs());
        if color_at(&mesh.picture, triangle, [1.0, 0.0, 0.0])[1] == 0 {
            red += (a + b + c) / 3.0;
        }
    }
    ((reach * 2.0).round().into(), red.normalize().round().to_array().map(|sign| sign as i32))
}

#[test]
fn a_mesh_fits_the_picture_and_can_be_turned_and_sized() {
    let model = |more: &str| fitted(&format!(r#""model": {{"mesh": "bar"{more}}}"#));
    assert_eq!(model(""), ([16., 4., 8.], [1, 0, 0]));
    assert_eq!(model(r#", "turn": 90"#), ([8., 32., 16.], [0, 1, 0]));
    assert_eq!(model(r#", "tilt": 90"#), ([16., 8., 4.], [1, 0, 0]));
    assert_eq!(model(r#", "height": 2"#).0, [64., 16., 32.]);
    assert_eq!(model(r#", "scale": 0.5"#).0, [8., 2., 4.]);
    assert_eq!(model(r#", "stretch": true, "height": 1"#).0, [16., 32., 16.]);
    assert_eq!(fitted(r#""flip": "x", "model": {"mesh": "bar.vox"}"#), ([16., 4., 8.], [-1, 0, 0]));
    assert_eq!(fitted(r#""turn": 90, "flip": "y", "model": {"mesh": "bar"}"#).1, [0, -1, 0]);
    let no_mesh = fault_of(&[("a.spr", br#"{"text": "a", "model": {"form": "block", "turn": 90}}"#)]);
    assert!(no_mesh.ends_with("this `model` names no `mesh`"), "{no_mesh}");
}

#[test]
fn frames_share_a_mesh_and_a_state_may_have_its_own() {
    let fields = r#""model": {"mesh": "bar"}, "states": {"a": {"frames": [{}, {"color": "red"}]},
        "b": {"like": "a", "turn": 180}, "c": {"model": {"form": "flat"}}}"#;
    let assets = assets(fields, &bar());
    let id = |state, ms| assets.cel("a", state, ms).mesh.as_ref().map(|mesh| mesh.id);
    assert!(id("a", 0).is_some() && id("a", 0) == id("a", 100));
    assert!(id("b", 0).is_some() && id("b", 0) != id("a", 0) && id("c", 0).is_none());
}

#[test]
fn a_mesh_that_cannot_be_had_costs_only_that_form_and_one_warning() {
    for (name, warning) in [
        ("bar", "meshes/bar.vox: it is cut short"),
        (
            "baz.vox",
            "sprites/a.spr: line 1, column 42: baz.vox: the game has no meshes/baz.vox; did you mean \"meshes/bar.vox\"?",
        ),
    ] {
        let fields =
            format!(r#""model": {{"mesh": "{name}"}}, "states": {{"a": {{}}, "b": {{"turn": 90}}}}"#);
        let assets = assets(&fields, &bar()[..50]);
        for cel in ["a", "b"].map(|state| assets.cel("a", state, 0)) {
            assert!(cel.mesh.is_none() && cel.text.marks[0].glyph == 'a');
        }
        assert_eq!(assets.take_warnings(), [warning]);
    }
}

#[test]
fn a_mod_replaces_it_in_another_format_and_a_change_to_its_buffer_reloads_it() {
    let (folder, square) = (tempfile::tempdir().unwrap(), Gltf::of(&SQUARE));
    let write =
        |name: &str, bytes: &[u8]| std::fs::write(folder.path().join("meshes").join(name), bytes).unwrap();
    std::fs::create_dir(folder.path().join("meshes")).unwrap();
    write("bar.gltf", &square.text("data.bin"));
    let own = source(&[
        ("sprites/a.spr", br#"{"text": "a", "model": {"mesh": "bar.vox"}}"#),
        ("meshes/bar.vox", &bar()),
    ]);
    let cache = Arc::new(AssetCache::new(Tree::new(Source { folders: vec![folder.path().into()], ..own })));
    let triangles = || {
        let (_, asset) = cache.get(&ResourceRef::new(Kind::SPRITE, "a")).unwrap();
        asset.sprite().unwrap().states[0].cel_at(0).mesh_cel().map(|mesh| mesh.triangles.len())
    };
    assert_eq!(triangles(), None);
    for (buffer, expected) in [(square.buffer.clone(), 2), ([&square.buffer[..36], &[0; 36]].concat(), 1)] {
        write("data.bin", &buffer);
        assert!(
            cache.invalidate(["meshes/data.bin".to_owned()].into()).contains(&"meshes/bar.gltf".to_owned())
        );
        assert_eq!(triangles(), Some(expected));
    }
}
