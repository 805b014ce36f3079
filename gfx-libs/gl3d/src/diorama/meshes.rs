//! The mesh of each picture, built when it is first seen.

use super::relief::raise;
use crate::gpu::{MAX_MESH_QUADS, Quads, Vertex};
use crate::rect::Rect;
use crate::sheet::WHITE;
use arcade_api::scene::{Image, PieceForm};
use glam::Vec3;
use std::collections::HashMap;

/// A picture with more pixels than this lies flat.
const LARGEST: usize = 256 * 256;
/// Once there are this many, all are thrown away. They take 32 bytes each.
const MOST_VERTICES: usize = 1 << 19;
const PLAIN: Image = Image { id: Some(0), width: 1, height: 1, pixels: &[WHITE] };

#[derive(Clone, Copy)]
pub struct Mesh {
    pub first: usize,
    pub quads: usize,
    /// The part of the unit square that it stands on.
    pub footprint: Rect,
    /// The mean of its colours, in which the bright ones count for more.
    pub glow: Vec3,
}

pub struct Meshes {
    built: HashMap<(u64, bool), Option<Mesh>>,
    vertices: Vec<Vertex>,
    room: usize,
    is_full: bool,
    is_sent: bool,
}

impl Meshes {
    pub fn new(quads: &Quads) -> Self {
        let room = quads.room().min(MOST_VERTICES);
        Self { built: HashMap::new(), vertices: Vec::new(), room, is_full: false, is_sent: false }
    }

    pub fn begin_frame(&mut self) {
        if std::mem::take(&mut self.is_full) {
            self.built.clear();
            self.vertices.clear();
        }
    }

    /// None if it must lie flat. No picture gives a cube.
    pub fn get(&mut self, image: Option<Image>, form: PieceForm) -> Option<Mesh> {
        let (image, form) = image.map_or((PLAIN, PieceForm::BLOCK), |image| (image, form));
        let key = (image.id?, form == PieceForm::BLOCK);
        if let Some(known) = self.built.get(&key) {
            return *known;
        }
        if self.is_full || !(1..=LARGEST).contains(&image.pixels.len()) {
            return None;
        }
        let start = self.vertices.len();
        let footprint = raise(image, form, &mut self.vertices);
        let quads = (self.vertices.len() - start) / 4;
        let usable = (1..=MAX_MESH_QUADS).contains(&quads);
        self.is_full = usable && self.vertices.len() > self.room;
        let mesh =
            (usable && !self.is_full).then(|| Mesh { first: start / 4, quads, footprint, glow: glow(image) });
        match mesh {
            Some(_) => self.is_sent = false,
            None => self.vertices.truncate(start),
        }
        *self.built.entry(key).or_insert(mesh)
    }

    pub fn send(&mut self, quads: &Quads) {
        if !std::mem::replace(&mut self.is_sent, true) {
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
