//! glTF and MagicaVoxel files, in the forms that their editors save.

use super::mesh_samples::*;
use super::*;
use arcade_api::Color;
use glam::Vec3;
use proptest::prelude::*;
use serde_json::{Value, json};

const MIDDLE: [f32; 3] = [1.0 / 3.0; 3];

#[track_caller]
fn mesh_of(file: &[u8]) -> Arc<Mesh> {
    first_of(&[("meshes/a.glb", file)]).unwrap().mesh().unwrap()
}

/// Returns the number of triangles, the size, and the way that the first one faces by its winding and its normal.
#[track_caller]
fn shape(gltf: Gltf) -> (usize, [f32; 3], [f32; 3]) {
    let (mesh, rounded) =
        (mesh_of(&gltf.glb()), |vector: Vec3| ((vector * 100.0).round() / 100.0).to_array());
    let fronts = mesh.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.positions.map(Vec3::from);
        assert!((b - a).cross(c - a).dot(triangle.normals[0].into()) > 0.0, "it is inside out");
        rounded(triangle.normals[0].into())
    });
    let fronts = Vec::from_iter(fronts);
    assert!(fronts.iter().all(|front| *front == fronts[0]), "{fronts:?}");
    (mesh.triangles.len(), rounded(mesh.size), fronts[0])
}

#[test]
fn every_way_to_store_a_square_gives_the_square() {
    let corners = [0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.];
    let indexed = |component, bytes: &[u8], count, mode| {
        Gltf::of(&corners)
            .accessor(json!({"type": "SCALAR", "componentType": component, "count": count}), bytes)
            .with("~/indices", json!(1))
            .with("~/mode", json!(mode))
    };
    let strided: Vec<f32> = SQUARE.chunks(3).flat_map(|at| [9.0, at[0], at[1], at[2]]).collect();
    let quantised = Vec::from_iter(SQUARE.map(|part| (part - 1.0) as i16 * i16::MAX));
    let sparse =
        json!({"count": 2, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}});
    let squares = [
        Gltf::of(&SQUARE),
        indexed(5121, &[0, 1, 2, 0, 2, 3], 6, 4),
        indexed(5123, &[0, 0, 1, 0, 3, 0, 2, 0], 4, 5),
        indexed(5125, &words(&[0, 1, 2, 3]), 4, 6),
        Gltf::of(&strided)
            .with("/bufferViews/0/byteStride", json!(16))
            .with("/accessors/0/byteOffset", json!(4))
            .with("/accessors/0/count", json!(6)),
        Gltf::of(&SQUARE)
            .accessor(
                json!({"type": "VEC3", "componentType": 5122, "count": 6, "normalized": true}),
                bytemuck::cast_slice(&quantised),
            )
            .with("~/attributes/POSITION", json!(1))
            .with("/extensionsRequired", json!(["KHR_mesh_quantization"])),
        Gltf::of(&[0., 0., 0., 7., 7., 7., 1., 1., 0., 7., 7., 7.])
            .accessor(json!({"type": "SCALAR", "componentType": 5121, "count": 2}), &[1, 3])
            .floats("VEC3", &[1., 0., 0., 0., 1., 0.])
            .with("/accessors/0/sparse", sparse)
            .with("~/mode", json!(6)),
        Gltf::of(&SQUARE).with("/scenes", json!([])).with("/extensionsUsed", json!(["EXT_unheard_of"])),
        Gltf::of(&SQUARE).with("/nodes", json!([{"mesh": 0}, {"mesh": 0, "scale": [9, 9, 9]}])),
    ];
    for (number, square) in squares.into_iter().enumerate() {
        assert_eq!(shape(square), (2, [1., 1., 0.], [0., 0., 1.]), "square {number}");
    }
}

#[test]
fn nodes_instances_joints_and_morphs_put_it_in_its_place() {
    let square =
        || Gltf::of(&SQUARE).floats("VEC3", &[0., 0., 1.].repeat(6)).with("~/attributes/NORMAL", json!(1));
    let placed = |nodes: Value| shape(square().with("/nodes", nodes));
    let quarter = json!([0, 0.5_f32.sqrt(), 0, 0.5_f32.sqrt()]);
    let turned = json!([{"rotation": quarter, "children": [1]}, {"mesh": 0, "scale": [2, 3, 1]}]);
    assert_eq!(placed(turned), (2, [0., 3., 2.], [1., 0., 0.]));
    let matrix = json!([{"mesh": 0, "matrix": [0, 0, -2, 0, 0, 3, 0, 0, 1, 0, 0, 0, 5, 5, 5, 1]}]);
    assert_eq!(placed(matrix), (2, [0., 3., 2.], [1., 0., 0.]));
    assert_eq!(placed(json!([{"mesh": 0, "scale": [1, 1, -1]}])), (2, [1., 1., 0.], [0., 0., -1.]));
    let mirrored_copy =
        json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1], "translation": [-1, 0, 0]}]);
    assert_eq!(placed(mirrored_copy), (4, [3., 1., 0.], [0., 0., 1.]));

    let copies = square().floats("VEC3", &[0., 0., 0., 0., 4., 0., 0., 8., 0.]);
    let copies = copies.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", json!(2));
    assert_eq!(shape(copies), (6, [1., 9., 0.], [0., 0., 1.]));
    let morphed =
        square().with("~/targets", json!([{"POSITION": 0}])).with("/meshes/0/weights", json!([0.5]));
    assert_eq!(shape(morphed).1, [1.5, 1.5, 0.]);
    // The transform of a skinned mesh's own node does not count.
    let skinned = square()
        .accessor(json!({"type": "VEC4", "componentType": 5121, "count": 6}), &[0; 24])
        .floats("VEC4", &[1., 0., 0., 0.].repeat(6))
        .floats("MAT4", &glam::Mat4::from_scale(Vec3::new(1.0, 0.5, 1.0)).to_cols_array())
        .with("~/attributes", json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}))
        .with("/skins", json!([{"joints": [1], "inverseBindMatrices": 4}]))
        .with("/scenes/0/nodes", json!([0, 1]))
        .with("/nodes", json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"scale": [4, 4, 4]}]));
    assert_eq!(shape(skinned).1, [4., 2., 0.]);
}

#[test]
fn factors_and_vertex_colours_are_linear_and_textures_wrap() {
    let colors = |gltf: Gltf, shares| {
        let mesh = mesh_of(&gltf.embedded());
        Vec::from_iter(mesh.triangles.iter().map(|triangle| color_at(&mesh.picture, triangle, shares)))
    };
    let factor = |color: Value| json!({"pbrMetallicRoughness": {"baseColorFactor": color}});
    let part = |material| json!({"attributes": {"POSITION": 0}, "material": material});
    let two = Gltf::of(&SQUARE[..9])
        .with("/materials", json!([factor(json!([0.5, 0, 1, 0])), {"emissiveFactor": [0, 0, 0]}]))
        .with("/meshes/0/primitives", json!([part(0), part(1)]));
    assert_eq!(colors(two, MIDDLE), [[188, 0, 255, 255], [255; 4]]);
    let diffuse =
        json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1]}}});
    let older = Gltf::of(&SQUARE[..9]).with("/materials", json!([diffuse])).with("~/material", json!(0));
    assert_eq!(colors(older, MIDDLE), [[0, 255, 0, 255]]);
    let painted = || {
        let accessor = json!({"type": "VEC4", "componentType": 5121, "count": 3, "normalized": true});
        let corners = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255];
        Gltf::of(&SQUARE[..9]).accessor(accessor, &corners).with("~/attributes/COLOR_0", json!(1))
    };
    assert!(colors(painted(), MIDDLE)[0][..3].iter().all(|part| part.abs_diff(156) < 12));
    assert!(matches!(colors(painted(), [0.0, 0.99, 0.01])[0], [0..60, 240..=255, 0..60, 255]));

    let sheet = [Color::RED, Color::BLUE.alpha(0)];
    let sheet = data_uri(&Picture::from_fn(2, 1, |x, _| sheet[x]).encode_png().unwrap());
    let textured = |wrap: u32, pointer: &str, value: Value| {
        let gltf = Gltf::of(&SQUARE[..9])
            .floats("VEC2", &[0., 0., 2., 0., 2., 1.])
            .with("~/attributes/TEXCOORD_1", json!(1))
            .with("~/material", json!(0))
            .with(
                "/materials",
                json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}]),
            )
            .with("/textures", json!([{"source": 0, "sampler": 0}]))
            .with("/samplers", json!([{"wrapS": wrap}]))
            .with("/images", json!([{"uri": sheet}]))
            .with(&format!("/materials/0{pointer}"), value);
        let mesh = mesh_of(&gltf.embedded());
        [0.1, 0.4, 0.6, 0.9].map(|u| {
            match color_at(&mesh.picture, &mesh.triangles[0], [1.0 - u, u / 2.0, u / 2.0]) {
                [0xf0, 0x38, 0x4d, 255] => 'r',
                [0x35, 0x63, 0xf0, 255] => 'b',
                [.., 0] => '.',
                other => panic!("{other:?}"),
            }
        })
    };
    let plain = |wrap| String::from_iter(textured(wrap, "/name", json!("")));
    assert_eq!([10497, 33071, 33648].map(plain), ["rbrb", "rbbb", "rbbr"]);
    assert_eq!(textured(10497, "/alphaMode", json!("MASK")), ['r', '.', 'r', '.']);
    let moved = "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform";
    assert_eq!(textured(10497, moved, json!({"offset": [0.5, 0], "scale": [0.5, 1]})), ['b', 'b', 'r', 'r']);
}

#[test]
fn a_neighbour_is_found_by_its_encoded_name_and_never_outside_the_game() {
    let square = Gltf::of(&SQUARE);
    let load = |uri: &str, path: &str| {
        first_of(&[("meshes/a.gltf", &square.text(uri)), (path, &square.buffer)])
            .map(|asset| asset.mesh().unwrap().triangles.len())
    };
    assert_eq!(load("Caf%C3%A9%20cup.bin", "meshes/café cup.bin"), Ok(2));
    assert_eq!(load("100%20.bin", "meshes/100%20.bin"), Ok(2));
    assert_eq!(load("..\\data/./a.bin", "data/a.bin"), Ok(2));
    assert_eq!(load("b.bin", "a.bin").unwrap_err(), "meshes/a.gltf: b.bin: the game has no meshes/b.bin");
    for uri in ["../../a.bin", "%2e%2e/%2e%2e/a.bin", "/a.bin", "C:/a.bin", "file:a.bin"] {
        assert!(load(uri, "a.bin").unwrap_err().contains("cannot lead out of the game's folder"), "{uri}");
    }
}

#[test]
fn what_is_damaged_unsupported_or_too_large_says_so() {
    let with = |pointer: &str, value: Value| Gltf::of(&SQUARE).with(pointer, value).glb();
    let whole = Gltf::of(&SQUARE).glb();
    let unbacked = |count: u64| json!({"type": "VEC3", "componentType": 5126, "count": count});
    let copies =
        Gltf::of(&SQUARE).with("/meshes/0/primitives", json!([])).with("/accessors/0", unbacked(1 << 50));
    let checkers = (0..32_u32.pow(3)).map(|at| [at % 32, at / 32 % 32, at / 1024, 1].map(|part| part as u8));
    let checkers = Vec::from_iter(checkers.filter(|[x, y, z, _]| (x + y + z) % 2 == 0));
    let group = |id, children: &[usize]| chunk("nGRP", &[&words(&[id, 0, children.len()]), &words(children)]);
    let cube = model([1; 3], &[[0, 0, 0, 1]]);
    for (file, fault) in [
        (
            with("/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            "KHR_draco_mesh_compression, which",
        ),
        (with("/extensionsRequired", json!(["EXT_meshopt_compression"])), "without meshopt compression"),
        (with("/asset/version", json!("1.0")), "it is glTF 1.0; export it as glTF 2.0"),
        (with("/nodes/0/children", json!([0])), "node 0 has two parents, or contains itself"),
        (with("/nodes/0/mesh", json!(4)), "there is no mesh 4"),
        (with("/nodes/0/scale", json!("big")), "scale: invalid type"),
        (with("/accessors/0/count", json!(u64::MAX)), "do not fit its buffer view"),
        (with("/accessors/0/type", json!("VEC2")), "accessor 0 has the wrong `type`"),
        (with("/accessors/0", unbacked(1 << 50)), "over the limit of 65536 triangles"),
        (
            copies.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", json!(0)).glb(),
            "100000 parts",
        ),
        (with("/bufferViews/0/byteLength", json!(999)), "buffer view 0 goes past the end of buffer 0"),
        (with("~/mode", json!(1)), "it has no faces to show"),
        (Gltf::of(&[9.0; 9]).with("~/indices", json!(0)).glb(), "has 3 elements, and number 9 is used"),
        (Gltf::of(&[f32::NAN; 9]).glb(), "infinite or no number"),
        (whole[..whole.len() - 1].to_vec(), "it is cut short"),
        (b"glTF\x02\0\0\0\0\0\0\0".to_vec(), "its header has a length of 0"),
        (b"Kaydara FBX Binary".to_vec(), "it is an FBX model; export it as glTF 2.0 (.glb)"),
        (b"hello".to_vec(), "it is no glTF or MagicaVoxel file"),
        (bar()[..60].to_vec(), "it is cut short"),
        (vox(&[cube[..24].to_vec(), chunk("XYZI", &[&words(&[1 << 30])])]), "some of its voxels"),
        (vox(&[cube.clone(), group(0, &[1]), group(1, &[0])]), "in a circle"),
        (vox(&[cube.clone(), group(0, &[7])]), "there is no node 7"),
        (
            vox(&Vec::from_iter((0..40).map(|id| group(id, &[id + 1; 2])).chain([group(40, &[])]))),
            "100000 nodes",
        ),
        (vox(&[cube, transform(0, 1, 0, &[("_r", "3")])]), "node 0 has no valid place"),
        (vox(&[model([32; 3], &checkers)]), "over the limit of 65536 triangles"),
    ] {
        let message = fault_of(&[("a.glb", &file)]);
        assert!(message.contains(fault), "{message}\nshould say {fault}");
    }
}

fn transform(id: usize, child: usize, layer: usize, frame: &[(&str, &str)]) -> Vec<u8> {
    chunk("nTRN", &[&words(&[id, 0, child, usize::MAX, layer, 1]), &dict(frame)])
}

#[test]
fn voxels_stand_upright_in_the_default_palette_with_their_faces_joined() {
    let mesh = mesh_of(&bar());
    assert_eq!((mesh.triangles.len(), mesh.size.to_array()), (20, [4., 2., 1.]));
    for triangle in &mesh.triangles {
        let middle: Vec3 = triangle.positions.map(Vec3::from).iter().sum();
        assert!(middle.dot(triangle.normals[0].into()) > 0.0, "it is inside out");
        let expected = if middle.x < 0.0 { [255; 4] } else { [255, 0, 0, 255] };
        assert_eq!(color_at(&mesh.picture, triangle, MIDDLE), expected);
    }
}

#[test]
fn a_voxel_scene_is_moved_turned_and_hidden_by_the_ids_of_its_nodes_and_layers() {
    let shape = |id, model| chunk("nSHP", &[&words(&[id, 0, 1, model, 0])]);
    let layer =
        |id, hidden| chunk("LAYR", &[&words(&[id]), &dict(&[("_hidden", hidden)]), &words(&[usize::MAX])]);
    let palette = Vec::from_iter((1..=256).flat_map(|number| [number as u8, 0, 0, 255]));
    // The rod lies along x, and 17 turns that to y, which runs away from the viewer.
    let mesh = mesh_of(&vox(&[
        model([1; 3], &[[0, 0, 0, 9]]),
        model([3, 1, 1], &[[0, 0, 0, 5], [1, 0, 0, 5], [2, 0, 0, 5]]),
        shape(20, 0),
        shape(21, 1),
        transform(0, 1, usize::MAX, &[]),
        chunk("nGRP", &[&words(&[1, 0, 3, 10, 11, 12])]),
        transform(10, 20, 0, &[]),
        transform(11, 21, 0, &[("_r", "17"), ("_t", "1 4 2")]),
        transform(12, 20, 5, &[("_t", "90 0 0")]),
        layer(5, "1"),
        layer(0, "0"),
        chunk("RGBA", &[&palette]),
    ]));
    assert_eq!((mesh.triangles.len(), mesh.size.to_array()), (24, [1., 3., 6.]));
    for triangle in &mesh.triangles {
        let is_far = triangle.positions[0][2] < 0.1;
        assert_eq!(color_at(&mesh.picture, triangle, MIDDLE)[0], if is_far { 5 } else { 9 });
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_damage_makes_a_reader_panic(is_vox: bool, at: prop::sample::Index, byte in prop::sample::select(&b"\0\x019-\xff"[..])) {
        let mut file = if is_vox { bar() } else { Gltf::of(&SQUARE).glb() };
        *at.get_mut(&mut file) = byte;
        _ = crate::assets::mesh::read_mesh(&Tree::default(), "a.glb", &file);
    }
}
