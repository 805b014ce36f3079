//! Reads a mesh file. The content says which format it has, not the name.

use super::bake::bake;
use super::baked::Mesh;
use super::{gltf, vox};
use crate::assets::Tree;
use anyhow::Result;

/// `bytes` is the file at `path`, beside which a glTF file may have its buffers and images.
pub fn read_mesh(tree: &Tree, path: &str, bytes: &[u8]) -> Result<Mesh> {
    bake(if bytes.starts_with(b"VOX ") { vox::read(bytes)? } else { gltf::read(tree, path, bytes)? })
}
