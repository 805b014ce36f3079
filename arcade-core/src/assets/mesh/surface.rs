//! Coloured triangles, as the reader of each format gives them.

use crate::assets::Picture;
use anyhow::{Result, ensure};
use arcade_api::Color;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use gltf::json::texture::WrappingMode;
use std::rc::Rc;
use std::sync::LazyLock;

pub const MAX_TRIANGLES: usize = 1 << 16;
/// A file's scene may have this many nodes and parts, each counted as often as it is used.
pub const MAX_PARTS: usize = 100_000;

/// As in glTF, x runs right, y up and z towards the viewer.
#[derive(Default)]
pub struct Surface {
    pub faces: Vec<Face>,
    pub materials: Vec<Material>,
}

#[derive(Clone, Copy)]
pub struct Face {
    /// They go anticlockwise, seen from outside.
    pub corners: [Corner; 3],
    /// This is an index of the surface's `materials`.
    pub material: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: Vec3,
    /// Zero means that the face is flat.
    pub normal: Vec3,
    pub uv: Vec2,
    /// This is linear, and multiplies the texture.
    pub color: Vec4,
}

#[derive(Default)]
pub struct Material {
    pub texture: Option<Texture>,
    /// This linear colour is added.
    pub emission: Vec3,
    /// Whatever is less opaque than this is a hole.
    pub cutoff: f32,
    pub is_two_sided: bool,
}

pub struct Texture {
    pub picture: Rc<Picture>,
    pub wrapping: [WrappingMode; 2],
}

impl Surface {
    /// Fails unless there is room for so many more triangles.
    pub fn check_room(&self, triangles: usize) -> Result<()> {
        ensure!(
            triangles <= MAX_TRIANGLES - self.faces.len(),
            "it is over the limit of {MAX_TRIANGLES} triangles; simplify it"
        );
        Ok(())
    }
}

impl Corner {
    pub fn moved(self, by: &Affine3A) -> Self {
        let normal = by.matrix3.inverse().transpose() * self.normal;
        Self { position: by.transform_point3(self.position), normal: normal.normalize_or_zero(), ..self }
    }
}

impl Face {
    /// A mirror image lists its corners the other way round, or it would look inwards.
    pub fn wound_for(mut self, transform: &Affine3A) -> Self {
        if transform.matrix3.determinant() < 0.0 {
            self.corners.swap(1, 2);
        }
        self
    }
}

impl Texture {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.picture.width as f32, self.picture.height as f32)
    }

    /// Returns the linear colour of the nearest texel.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        let texel = |axis: usize, side: usize| {
            let part = match self.wrapping[axis] {
                WrappingMode::ClampToEdge => uv[axis],
                WrappingMode::Repeat => uv[axis].rem_euclid(1.0),
                WrappingMode::MirroredRepeat => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            };
            ((part * side as f32) as usize).min(side.saturating_sub(1))
        };
        to_linear(self.picture.get(texel(0, self.picture.width), texel(1, self.picture.height)))
    }
}

pub fn to_linear(Color { r, g, b, a }: Color) -> Vec4 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            part if part <= 0.04045 => part / 12.92,
            part => ((part + 0.055) / 1.055).powf(2.4),
        })
    });
    Vec3::from([r, g, b].map(|part| LINEAR[usize::from(part)])).extend(f32::from(a) / 255.0)
}

pub fn from_linear(color: Vec3) -> Color {
    let encoded =
        |part: f32| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 };
    let [r, g, b] = color.to_array().map(|part| (encoded(part) * 255.0).round() as u8);
    Color { r, g, b, a: 255 }
}
