//! Reads glTF 2.0, as `.gltf` or `.glb`.
//!
//! The `gltf` crate gives the structs. Its own readers are not used, since they trust a file's counts.

mod accessor;
mod document;
mod files;
mod material;
mod primitive;
mod scene;

pub use scene::read;
