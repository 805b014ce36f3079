//! The meshes of the scene view, which a sprite may have as its 3D form.

use crate::base::Array;
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// Facts about a triangle.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct TriangleFlags(pub u32);

impl TriangleFlags {
    /// It also shows from behind, where its normals point the other way.
    pub const TWO_SIDED: TriangleFlags = TriangleFlags(1);
}

flag_operators!(TriangleFlags);

/// One face of a mesh. Seen from the front its corners go anticlockwise, unless its piece is mirrored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, StableAbi)]
pub struct Triangle {
    /// A corner (x, y, z) is over the point `corner + x * across + y * down` of its piece, and
    /// `z * mesh_height` above the floor. Only z always lies between 0 and 1.
    pub positions: [[f32; 3]; 3],
    /// Each corner's normal has the length 1. Its parts run the ways of `across`, of `down` and up.
    pub normals: [[f32; 3]; 3],
    /// Each corner's place in the piece's `mesh_image`, from 0 at the left and the top to 1.
    pub uvs: [[f32; 2]; 3],
    /// The flags say how it is drawn.
    pub flags: TriangleFlags,
}

/// A shape that pieces show in 3D. All its colours are in one picture, where a transparent pixel is a hole.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct SceneMesh {
    /// The same id means the same triangles, so cache what you make of them by it until it is released. It is
    /// also the id of the mesh's own picture, and never zero.
    pub id: u64,
    /// There are 1 to 65,536.
    pub triangles: Array<Triangle>,
}
