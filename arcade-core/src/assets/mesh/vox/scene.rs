//! Walks a `.vox` file's scene graph, and places each model that is not hidden.

use super::chunks::VoxFile;
use super::faces::{Rectangle, VoxelGrid};
use crate::assets::mesh::surface::{Corner, Face, MAX_PARTS, MAX_TRIANGLES, Material, Surface, to_linear};
use anyhow::{Context, Result, ensure};
use arcade_api::Color;
use dot_vox::{Dict, Frame, Rotation, SceneNode};
use glam::{Affine3A, Mat3, Vec3};
use std::collections::HashMap;

/// In MagicaVoxel, z runs up and y away from the viewer.
const UPRIGHT: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);

pub fn read(bytes: &[u8]) -> Result<Surface> {
    let file = VoxFile::read(bytes)?;
    let mut surface = Surface { materials: vec![Material::default()], ..Surface::default() };
    let (mut grid, mut meshed) = (VoxelGrid::new(), HashMap::new());
    for (number, transform) in placements(&file)? {
        let model = file.data.models.get(number as usize);
        let model = model.with_context(|| format!("it is damaged: there is no model {number}"))?;
        let rectangles =
            meshed.entry(number).or_insert_with(|| grid.rectangles(&model.voxels, MAX_TRIANGLES));
        surface.check_room(2 * rectangles.len())?;
        let pivot =
            Vec3::from([model.size.x, model.size.y, model.size.z].map(|side| (side.min(256) / 2) as f32));
        let transform = transform * Affine3A::from_translation(-pivot);
        for Rectangle { corners, color } in rectangles {
            let dot_vox::Color { r, g, b, .. } = file.data.palette[usize::from(*color)];
            let corners = corners.map(|corner| Corner {
                position: transform.transform_point3(corner.map(|part| part as f32).into()),
                color: to_linear(Color { r, g, b, a: 255 }),
                ..Corner::default()
            });
            let face = |order: [usize; 3]| Face { corners: order.map(|corner| corners[corner]), material: 0 };
            surface.faces.extend([[0, 1, 2], [0, 2, 3]].map(|order| face(order).wound_for(&transform)));
        }
    }
    Ok(surface)
}

/// Returns each model's number, and where its middle goes. Of an animation, only the first frame counts.
fn placements(file: &VoxFile) -> Result<Vec<(u32, Affine3A)>> {
    let upright = Affine3A::from_mat3(UPRIGHT);
    // With no scene graph, the models are the frames of an animation.
    if file.nodes.is_empty() {
        return Ok(Vec::from_iter(file.data.models.first().map(|_| (0, upright))));
    }
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|value| value == "1");
    let (mut open, mut placed, mut visits) = (vec![(0, upright, 0)], Vec::new(), 0);
    while let Some((id, outer, depth)) = open.pop() {
        let node = file.nodes.get(&id).with_context(|| format!("it is damaged: there is no node {id}"))?;
        ensure!(depth < file.nodes.len(), "it is damaged: its nodes contain each other in a circle");
        visits += 1;
        ensure!(visits + open.len() <= MAX_PARTS, "it is over the limit of {MAX_PARTS} nodes");
        match &file.data.scenes[*node] {
            SceneNode::Transform { attributes, layer_id, .. }
                if is_hidden(attributes) || file.hidden_layers.contains(layer_id) => {}
            SceneNode::Transform { frames, child, .. } => {
                let own = frames.first().map_or(Some(Affine3A::IDENTITY), transform_of);
                let own = own.with_context(|| format!("it is damaged: node {id} has no valid place"))?;
                open.push((*child, outer * own, depth + 1));
            }
            SceneNode::Group { children, .. } => {
                open.extend(children.iter().rev().map(|child| (*child, outer, depth + 1)));
            }
            SceneNode::Shape { models, .. } => {
                placed.extend(models.first().map(|model| (model.model_id, outer)))
            }
        }
    }
    Ok(placed)
}

fn transform_of(frame: &Frame) -> Option<Affine3A> {
    // No valid value is longer, and a node may be read many times.
    let value = |key: &str| frame.attributes.get(key).map(|text| if text.len() > 64 { "" } else { text });
    let rotation = match value("_r") {
        Some(text) => {
            // The lowest bits give the columns of two rows' entries, and `dot_vox` panics unless they differ.
            let is_valid = |bits: &u8| [1, 2, 4, 6, 8, 9].contains(&(bits & 15));
            Rotation::from_byte(text.parse().ok().filter(is_valid)?)
        }
        None => Rotation::IDENTITY,
    };
    let parts = value("_t").unwrap_or("0 0 0").split_whitespace().map(|part| part.parse().ok());
    let translation: [f32; 3] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let rotation = Mat3::from_cols_array_2d(&rotation.to_cols_array_2d());
    Some(Affine3A::from_mat3_translation(rotation, translation.into()))
}
