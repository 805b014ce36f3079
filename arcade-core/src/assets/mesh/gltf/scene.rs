//! Walks a glTF file's scene, and gathers the faces of all its meshes.

use super::accessor::Accessor;
use super::document::{Document, entry};
use super::files::Files;
use super::material;
use super::primitive::{self, Pose};
use crate::assets::Tree;
use crate::assets::mesh::surface::{MAX_PARTS, Surface};
use anyhow::{Result, ensure};
use glam::{Affine3A, Mat4, Quat, Vec4};
use gltf::json::{Index, Node, Root};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

pub fn read(tree: &Tree, path: &str, bytes: &[u8]) -> Result<Surface> {
    let mut document = Document::read(bytes)?;
    // A library of meshes has no nodes.
    if document.root.nodes.is_empty() {
        let node = |mesh| Node { mesh: Some(Index::new(mesh)), ..Node::default() };
        document.root.nodes = (0..document.root.meshes.len() as u32).map(node).collect();
        document.root.scenes.clear();
    }
    let (root, files) = (&document.root, Files::new(&document, tree, path));
    let nodes = transforms(root)?;
    let (mut surface, mut paints, mut parts) = (Surface::default(), HashMap::new(), 0);
    for (number, node) in root.nodes.iter().enumerate() {
        let (Some(outer), Some(mesh)) = (nodes[number], node.mesh) else { continue };
        let mesh = entry(&root.meshes, mesh, "mesh")?;
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        for instance in instances(&files, number)? {
            parts += mesh.primitives.len().max(1);
            ensure!(parts <= MAX_PARTS, "it is over the limit of {MAX_PARTS} parts");
            let pose = Pose { transform: outer * instance?, weights, skin: node.skin, nodes: &nodes };
            for part in &mesh.primitives {
                let paint = match paints.entry(part.material.map(|index| index.value())) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        *new.insert(material::read(&files, part.material, &mut surface.materials)?)
                    }
                };
                primitive::add(&files, part, paint, &pose, &mut surface)?;
            }
        }
    }
    Ok(surface)
}

/// Returns where each node is, if it is in the scene.
fn transforms(root: &Root) -> Result<Vec<Option<Affine3A>>> {
    let tops = match root.scenes.is_empty() {
        false => entry(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone(),
        true => {
            let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
            let children: HashSet<_> = children.map(Index::value).collect();
            let tops = (0..root.nodes.len()).filter(|node| !children.contains(node));
            tops.map(|node| Index::new(node as u32)).collect()
        }
    };
    let mut placed = vec![None; root.nodes.len()];
    let mut open: Vec<_> = tops.into_iter().map(|node| (node, Affine3A::IDENTITY)).collect();
    while let Some((index, outer)) = open.pop() {
        let node = entry(&root.nodes, index, "node")?;
        let own = match &node.matrix {
            Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
            None => composed(node.translation, node.rotation.map(|rotation| rotation.0), node.scale),
        };
        ensure!(
            placed[index.value()].replace(outer * own).is_none(),
            "it is damaged: node {index} has two parents, or contains itself in a circle"
        );
        open.extend(node.children.iter().flatten().map(|child| (*child, outer * own)));
    }
    Ok(placed)
}

/// Returns where each copy of a node's mesh is within the node. There is one, unless an extension says more.
fn instances<'a>(files: &'a Files, node: usize) -> Result<impl Iterator<Item = Result<Affine3A>> + 'a> {
    let accessor = |name, components| {
        Accessor::optional(files, files.document.instance_accessor(node, name), components)
    };
    let parts = [accessor("TRANSLATION", 3)?, accessor("ROTATION", 4)?, accessor("SCALE", 3)?];
    let count = parts.iter().flatten().map(|part| part.count).max().unwrap_or(1);
    Ok((0..count).map(move |nth| {
        let [translations, rotations, scales] = parts.each_ref().map(Option::as_ref);
        Ok(composed(
            translations.map(|all| all.get(nth)).transpose()?,
            rotations.map(|all| all.get(nth)).transpose()?,
            scales.map(|all| all.get(nth)).transpose()?,
        ))
    }))
}

fn composed(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Affine3A {
    let rotation = Vec4::from(rotation.unwrap_or(NO_ROTATION)).normalize_or(NO_ROTATION.into());
    let (translation, scale) = (translation.unwrap_or_default(), scale.unwrap_or([1.0; 3]));
    Affine3A::from_scale_rotation_translation(scale.into(), Quat::from_vec4(rotation), translation.into())
}
