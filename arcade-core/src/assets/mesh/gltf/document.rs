//! Parses a glTF file's JSON, and refuses what it needs and the arcade lacks.

use crate::text::excerpt;
use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_formats::{decode_text, read_value};
use gltf::json::validation::Checked;
use gltf::json::{Index, Root};
use serde_json::{Value, json};
use std::borrow::Cow;

/// A value takes many times the memory of its text. Embedded buffers are only one each.
const MAX_VALUES: usize = 1 << 20;
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
/// These are read, or else change only the light, which is the lib's own.
const SUPPORTED: [&str; 7] = [
    INSTANCING,
    SPECULAR_GLOSSINESS,
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub struct Document<'a> {
    pub root: Root,
    /// A `.glb` has its first buffer here.
    pub blob: Option<Cow<'a, [u8]>>,
    json: Value,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let (text, blob) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
        // Some exporters pad the JSON with zeroes, where it should be spaces.
        let padding = text.iter().rev().take_while(|byte| **byte == 0 && blob.is_some()).count();
        let text =
            decode_text(&text[..text.len() - padding]).ok().filter(|text| text.trim_start().starts_with('{'));
        let text = text.context("it is no glTF or MagicaVoxel file")?;
        let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        ensure!(values <= MAX_VALUES, "its JSON is over the limit of {MAX_VALUES} values");
        let mut json: Value = serde_json::from_str(&text).context("it is damaged")?;

        let version =
            json["asset"]["version"].as_str().context("it is no glTF file: it has no `asset.version`")?;
        ensure!(version.starts_with("2."), "it is glTF {}; export it as glTF 2.0", excerpt(version));
        let mut required =
            json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| !SUPPORTED.contains(name)) {
            bail!("it needs the extension {}, which is not supported; {}", excerpt(name), remedy(name));
        }
        // The crate is stricter than the format about these.
        json["animations"] = json!([]);
        json["cameras"] = json!([]);
        let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
        scenes
            .filter_map(Value::as_object_mut)
            .for_each(|scene| _ = scene.entry("nodes").or_insert(json!([])));
        let materials = json.get_mut("materials").and_then(Value::as_array_mut).into_iter().flatten();
        materials.for_each(take_diffuse_as_base);
        Ok(Self { root: read_value(&json).context("it is damaged")?, blob, json })
    }

    /// Returns the accessor that gives each copy of a node's mesh its `TRANSLATION`, `ROTATION` or `SCALE`.
    pub fn instance_accessor<T>(&self, node: usize, attribute: &str) -> Option<Index<T>> {
        let index = self.json["nodes"][node]["extensions"][INSTANCING]["attributes"][attribute].as_u64()?;
        Some(Index::new(index.try_into().unwrap_or(u32::MAX)))
    }
}

/// Returns the entry of `list` that `index` names. `what` says what the list holds.
pub fn entry<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    list.get(index.value()).with_context(|| format!("it is damaged: there is no {what} {index}"))
}

pub fn known<T: Copy>(value: &Checked<T>, field: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => bail!("it is damaged: a `{field}` has a value that glTF does not know"),
    }
}

/// Older exports have their colours only in this extension, and would otherwise be white.
fn take_diffuse_as_base(material: &mut Value) {
    if let Some(old) = material["extensions"][SPECULAR_GLOSSINESS].as_object() {
        let names = [("diffuseFactor", "baseColorFactor"), ("diffuseTexture", "baseColorTexture")];
        let base = names.into_iter().filter_map(|(from, to)| Some((to, old.get(from)?.clone())));
        material["pbrMetallicRoughness"] = base.collect();
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>> {
    let word =
        |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
    let (version, length) = word(4).zip(word(8)).context("it is cut short")?;
    ensure!(version == 2, "it is glTF {version}; export it as glTF 2.0");
    ensure!(length >= 12, "it is damaged: its header has a length of {length}");
    let glb = gltf::Glb::from_slice(bytes.get(..length as usize).context("it is cut short")?);
    glb.map(|glb| (glb.json, glb.bin)).map_err(|_| anyhow!("it is damaged: its chunks do not fit its length"))
}

fn remedy(extension: &str) -> &'static str {
    match extension {
        "KHR_draco_mesh_compression" => "export it without Draco compression",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => "export it without meshopt compression",
        "KHR_texture_basisu" | "EXT_texture_webp" | "EXT_texture_avif" => {
            "export its textures as PNG or JPEG"
        }
        _ => "export it without that",
    }
}
