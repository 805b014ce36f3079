//! Meshes from glTF and MagicaVoxel files, and how one becomes a sprite's 3D form.
//!
//! A reader makes a `Surface`, whose colours `bake` puts into one picture. `fit` places the result on a cel.

mod bake;
mod baked;
mod fit;
mod gltf;
mod read;
mod surface;
mod vox;

pub use baked::Mesh;
pub use fit::MeshFitter;
pub use read::read_mesh;
