//! Writes small glTF and MagicaVoxel files for the tests.

use super::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// A unit square that faces the viewer, as two triangles.
pub const SQUARE: [f32; 18] = [0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 0., 0., 1., 1., 0., 0., 1., 0.];

pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// Makes a file with one node and one primitive, whose positions are accessor 0.
    pub fn of(positions: &[f32]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}, {"name": "Empty"}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [], "bufferViews": [],
            "buffers": [{"byteLength": 0}],
        });
        Self { json, buffer: Vec::new() }.floats("VEC3", positions)
    }

    /// Adds a buffer view and an accessor with the same number.
    pub fn accessor(mut self, mut accessor: Value, bytes: &[u8]) -> Self {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        accessor["bufferView"] = self.json["bufferViews"].as_array().unwrap().len().into();
        self.json["bufferViews"].as_array_mut().unwrap().push(view);
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        self
    }

    pub fn floats(self, kind: &str, numbers: &[f32]) -> Self {
        let count = numbers.len() / kind.strip_prefix("VEC").map_or(16, |digit| digit.parse().unwrap());
        self.accessor(
            json!({"type": kind, "componentType": 5126, "count": count}),
            bytemuck::cast_slice(numbers),
        )
    }

    /// Sets the value at a JSON pointer, in which `~` stands for the first primitive.
    pub fn with(mut self, pointer: &str, value: Value) -> Self {
        let pointer = pointer.replace('~', "/meshes/0/primitives/0");
        *pointer.split('/').skip(1).fold(&mut self.json, |place, step| match step.parse::<usize>() {
            Ok(index) => &mut place[index],
            Err(_) => &mut place[step],
        }) = value;
        self
    }

    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0] = json!({"byteLength": self.buffer.len(), "uri": uri});
        json.to_string().into_bytes()
    }

    pub fn embedded(&self) -> Vec<u8> {
        self.text(&data_uri(&self.buffer))
    }

    pub fn glb(&self) -> Vec<u8> {
        let json = format!("{}   ", self.json).into_bytes();
        let json = &json[..json.len() / 4 * 4];
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let (whole, own) = (length(28 + json.len() + self.buffer.len()), length(self.buffer.len()));
        [b"glTF\x02\0\0\0", &whole[..], &length(json.len()), b"JSON", json, &own, b"BIN\0", &self.buffer]
            .concat()
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|word| (*word as u32).to_le_bytes()).collect()
}

pub fn chunk(name: &str, content: &[&[u8]]) -> Vec<u8> {
    [name.as_bytes(), &words(&[content.concat().len(), 0]), &content.concat()].concat()
}

pub fn dict(pairs: &[(&str, &str)]) -> Vec<u8> {
    let texts = pairs.iter().flat_map(|(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [words(&[text.len()]), text.as_bytes().to_vec()].concat());
    words(&[pairs.len()]).into_iter().chain(texts).collect()
}

pub fn model(size: [usize; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [chunk("SIZE", &[&words(&size)]), chunk("XYZI", &[&words(&[voxels.len()]), voxels.as_flattened()])]
        .concat()
}

pub fn vox(chunks: &[Vec<u8>]) -> Vec<u8> {
    [b"VOX \xc8\0\0\0MAIN", &words(&[0, chunks.concat().len()])[..], &chunks.concat()].concat()
}

/// Makes a bar that is 4 wide, 2 high and 1 deep. Its left half is white, and its right half red.
pub fn bar() -> Vec<u8> {
    let voxels = (0..8).map(|index| [index % 4, 0, index / 4, if index % 4 < 2 { 1 } else { 36 }]);
    vox(&[model([4, 1, 2], &Vec::from_iter(voxels))])
}

/// Returns the colour that a triangle has at these shares of its corners.
pub fn color_at(picture: &Picture, triangle: &arcade_api::abi::Triangle, shares: [f32; 3]) -> [u8; 4] {
    let [u, v] =
        [0, 1].map(|axis| (0..3).map(|corner| triangle.uvs[corner][axis] * shares[corner]).sum::<f32>());
    let color = picture.get((u * picture.width as f32) as usize, (v * picture.height as f32) as usize);
    [color.r, color.g, color.b, color.a]
}
