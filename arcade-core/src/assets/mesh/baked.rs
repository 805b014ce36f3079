//! A loaded mesh.

use crate::assets::Picture;
use arcade_api::abi::Triangle;
use glam::Vec3;

/// As in glTF, x runs right, y up and z towards the viewer. The longest side is 1, around the origin.
pub struct Mesh {
    /// There is at least one.
    pub triangles: Vec<Triangle>,
    /// This holds all its colours.
    pub picture: Picture,
    /// The width, height and depth in the file's own units.
    pub size: Vec3,
}

impl Mesh {
    pub fn bytes(&self) -> usize {
        size_of_val(self.triangles.as_slice()) + size_of_val(self.picture.pixels.as_slice())
    }

    /// Returns the lowest and the highest corner of the box around it, once each position is `moved`.
    pub fn bounds(&self, moved: impl Fn(Vec3) -> Vec3) -> (Vec3, Vec3) {
        let positions = self.triangles.iter().flat_map(|triangle| triangle.positions);
        let positions = positions.map(|position| moved(position.into()));
        positions
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), position| (low.min(position), high.max(position)))
    }
}
