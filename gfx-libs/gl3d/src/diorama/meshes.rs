//! Caches the mesh of each image, which is built when it is first seen.

use super::extrude::extrude;
use crate::gpu::{MAX_MESH_QUADS, Quads, Vertex};
use crate::rect::Rect;
use crate::surface::WHITE;
use arcade_api::scene::{Image, PieceForm};
use glam::Vec3;
use std::collections::HashMap;

/// A picture with more pixels than this lies flat.
const MAX_IMAGE_PIXELS: usize = 256 * 256;
/// One frame makes meshes of this many pixels. The other pictures lie flat until a later one.
const MAX_PIXELS_PER_FRAME: usize = 1 << 20;
/// Once there are this many, all are thrown away. They take 32 bytes each.
const MAX_VERTICES: usize = 1 << 19;
const PLAIN: Image = Image { id: Some(0), width: 1, height: 1, pixels: &[WHITE] };

#[derive(Clone, Copy)]
pub struct Mesh {
    pub first: usize,
    pub quads: usize,
    /// The mesh stands on this part of the unit square.
    pub footprint: Rect,
    /// This is the mean of its colours, in which the bright ones count for more.
    pub glow: Vec3,
}

pub struct MeshCache {
    built: HashMap<(u64, bool), Option<Mesh>>,
    vertices: Vec<Vertex>,
    /// This many of the vertices belong to images that have been released.
    released_vertices: usize,
    capacity: usize,
    pixels_this_frame: usize,
    is_full: bool,
    is_uploaded: bool,
}

impl MeshCache {
    pub fn new(quads: &Quads) -> Self {
        let capacity = quads.capacity().min(MAX_VERTICES);
        Self {
            built: HashMap::new(),
            vertices: Vec::new(),
            released_vertices: 0,
            capacity,
            pixels_this_frame: 0,
            is_full: false,
            is_uploaded: false,
        }
    }

    pub fn begin_frame(&mut self) {
        self.pixels_this_frame = 0;
        if std::mem::take(&mut self.is_full) || self.released_vertices * 2 > self.vertices.len() {
            self.built.clear();
            self.vertices.clear();
            self.released_vertices = 0;
        }
    }

    pub fn release(&mut self, id: u64) {
        let meshes = [false, true].into_iter().filter_map(|is_block| self.built.remove(&(id, is_block))?);
        self.released_vertices += meshes.map(|mesh| mesh.quads * 4).sum::<usize>();
    }

    /// Returns `None` if the piece must lie flat. A piece with no image gets a cube.
    pub fn get(&mut self, image: Option<Image>, form: PieceForm) -> Option<Mesh> {
        let (image, form) = image.map_or((PLAIN, PieceForm::BLOCK), |image| (image, form));
        let key = (image.id?, form == PieceForm::BLOCK);
        if let Some(known) = self.built.get(&key) {
            return *known;
        }
        if self.is_full
            || self.pixels_this_frame >= MAX_PIXELS_PER_FRAME
            || !(1..=MAX_IMAGE_PIXELS).contains(&image.pixels.len())
        {
            return None;
        }
        self.pixels_this_frame += image.pixels.len();
        let start = self.vertices.len();
        let footprint = extrude(image, form, &mut self.vertices);
        let quads = (self.vertices.len() - start) / 4;
        let usable = (1..=MAX_MESH_QUADS).contains(&quads);
        self.is_full = usable && self.vertices.len() > self.capacity;
        let mesh =
            (usable && !self.is_full).then(|| Mesh { first: start / 4, quads, footprint, glow: glow(image) });
        match mesh {
            Some(_) => self.is_uploaded = false,
            None => self.vertices.truncate(start),
        }
        *self.built.entry(key).or_insert(mesh)
    }

    pub fn upload(&mut self, quads: &Quads) {
        if !std::mem::replace(&mut self.is_uploaded, true) {
            quads.load_meshes(&self.vertices);
        }
    }
}

fn glow(image: Image) -> Vec3 {
    let (mut sum, mut weight) = (Vec3::ZERO, f32::EPSILON);
    for pixel in image.pixels {
        let color = Vec3::new(pixel.r.into(), pixel.g.into(), pixel.b.into()) / 255.0;
        let share = f32::from(pixel.a) * color.max_element().powi(2);
        (sum, weight) = (sum + color * share, weight + share);
    }
    sum / weight
}
