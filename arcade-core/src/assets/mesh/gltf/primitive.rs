//! Makes faces of one glTF primitive, in the pose that its file gives it.

use super::accessor::Accessor;
use super::document::{entry, known};
use super::files::Files;
use super::material::Paint;
use crate::assets::mesh::surface::{Corner, Face, Surface};
use anyhow::{Context, Result};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Skin};

/// Only so many of a mesh's first morph targets are looked at, and so many of those applied.
const MAX_TARGETS: usize = 256;
const MAX_APPLIED_TARGETS: usize = 8;

/// Where a mesh goes, and how it is bent.
pub struct Pose<'a> {
    pub transform: Affine3A,
    /// These are the weights of its morph targets.
    pub weights: &'a [f32],
    pub skin: Option<Index<Skin>>,
    /// These are the transforms of all the file's nodes, among which a skin has its joints.
    pub nodes: &'a [Option<Affine3A>],
}

struct Vertices<'a> {
    positions: Accessor<'a>,
    normals: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    colors: Option<Accessor<'a>>,
    targets: Vec<(f32, Option<Accessor<'a>>, Option<Accessor<'a>>)>,
    skeleton: Option<Skeleton<'a>>,
}

struct Skeleton<'a> {
    skin: &'a Skin,
    inverse_binds: Option<Accessor<'a>>,
    joints: Accessor<'a>,
    weights: Accessor<'a>,
}

pub fn add(
    files: &Files,
    primitive: &Primitive,
    paint: Paint,
    pose: &Pose,
    surface: &mut Surface,
) -> Result<()> {
    let Some(vertices) = Vertices::new(files, primitive, paint, pose)? else { return Ok(()) };
    let indices = Accessor::optional(files, primitive.indices, 1)?;
    let count = indices.as_ref().unwrap_or(&vertices.positions).count;
    let (triangles, corners_of): (_, fn(usize) -> [usize; 3]) = match known(&primitive.mode, "mode")? {
        Mode::Triangles => (count / 3, |nth| [3 * nth, 3 * nth + 1, 3 * nth + 2]),
        Mode::TriangleStrip => (count.saturating_sub(2), |nth| [nth, nth + 1 + nth % 2, nth + 2 - nth % 2]),
        Mode::TriangleFan => (count.saturating_sub(2), |nth| [nth + 1, nth + 2, 0]),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return Ok(()),
    };
    surface.check_room(triangles)?;
    for nth in 0..triangles {
        let (mut corners, mut transform) = ([Corner::default(); 3], pose.transform);
        for (corner, at) in corners.iter_mut().zip(corners_of(nth)) {
            let vertex = indices.as_ref().map_or(Ok(at), |indices| indices.index(at))?;
            if let Some(skeleton) = &vertices.skeleton {
                transform = skeleton.transform(vertex, pose)?;
            }
            *corner = vertices.corner(vertex, paint)?.moved(&transform);
        }
        surface.faces.push(Face { corners, material: paint.material }.wound_for(&transform));
    }
    Ok(())
}

impl<'a> Vertices<'a> {
    /// Returns `None` for a primitive with no positions, which the format says to skip.
    fn new(files: &'a Files, primitive: &Primitive, paint: Paint, pose: &Pose) -> Result<Option<Self>> {
        let attribute = |semantic, components| {
            Accessor::optional(files, primitive.attributes.get(&Valid(semantic)).copied(), components)
        };
        let Some(positions) = attribute(Semantic::Positions, 3)? else { return Ok(None) };
        let weighted = pose.weights.iter().zip(primitive.targets.iter().flatten()).take(MAX_TARGETS);
        let targets =
            weighted.filter(|(weight, _)| **weight != 0.0).take(MAX_APPLIED_TARGETS).map(|(weight, own)| {
                Ok((
                    *weight,
                    Accessor::optional(files, own.positions, 3)?,
                    Accessor::optional(files, own.normals, 3)?,
                ))
            });
        let skeleton =
            match (pose.skin, attribute(Semantic::Joints(0), 4)?, attribute(Semantic::Weights(0), 4)?) {
                (Some(skin), Some(joints), Some(weights)) => {
                    let skin = entry(&files.document.root.skins, skin, "skin")?;
                    let inverse_binds = Accessor::optional(files, skin.inverse_bind_matrices, 16)?;
                    Some(Skeleton { skin, inverse_binds, joints, weights })
                }
                _ => None,
            };
        Ok(Some(Self {
            positions,
            normals: attribute(Semantic::Normals, 3)?,
            uvs: paint.uv_set.map(|set| attribute(Semantic::TexCoords(set), 2)).transpose()?.flatten(),
            colors: attribute(Semantic::Colors(0), 3)?,
            targets: targets.collect::<Result<_>>()?,
            skeleton,
        }))
    }

    fn corner(&self, vertex: usize, paint: Paint) -> Result<Corner> {
        let vector = |from: &Option<Accessor>| from.as_ref().map_or(Ok([0.0; 3]), |from| from.get(vertex));
        let (mut position, mut normal) =
            (Vec3::from(self.positions.get(vertex)?), Vec3::from(vector(&self.normals)?));
        for (weight, positions, normals) in &self.targets {
            position += Vec3::from(vector(positions)?) * weight;
            normal += Vec3::from(vector(normals)?) * weight;
        }
        let uv = self.uvs.as_ref().map_or(Ok([0.0; 2]), |uvs| uvs.get(vertex))?;
        let color = Vec4::from(self.colors.as_ref().map_or(Ok([1.0; 4]), |colors| colors.get(vertex))?)
            * paint.factor;
        let color = if paint.takes_opacity { color } else { color.with_w(1.0) };
        Ok(Corner { position, normal, uv: paint.uv_transform.transform_point2(uv.into()), color })
    }
}

impl Skeleton<'_> {
    fn transform(&self, vertex: usize, pose: &Pose) -> Result<Affine3A> {
        let (joints, weights) = (self.joints.get::<4>(vertex)?, self.weights.get::<4>(vertex)?);
        let (mut sum, mut total) = (Mat4::ZERO, 0.0);
        for (joint, weight) in joints.map(|joint| joint as usize).into_iter().zip(weights) {
            if weight > 0.0 {
                let place = self.skin.joints.get(joint).and_then(|node| *pose.nodes.get(node.value())?);
                let place =
                    place.with_context(|| format!("it is damaged: joint {joint} is not in the scene"))?;
                let bind = self.inverse_binds.as_ref().map(|binds| binds.get(joint)).transpose()?;
                sum += place * bind.as_ref().map_or(Mat4::IDENTITY, Mat4::from_cols_array) * weight;
                total += weight;
            }
        }
        Ok(if total > 0.0 { Affine3A::from_mat4(sum / total) } else { pose.transform })
    }
}
