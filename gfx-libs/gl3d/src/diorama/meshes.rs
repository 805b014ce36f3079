//! Caches the mesh of each image, which is built when it is first seen, and sprites' own meshes.

use super::extrude::extrude;
use crate::gpu::{MAX_MESH_QUADS, Quads, Vertex};
use crate::rect::Rect;
use crate::surface::WHITE;
use arcade_api::scene::{self, Image, PieceForm, TriangleFlags};
use glam::{Vec2, Vec3};
use std::collections::HashMap;

/// A picture with more pixels than this lies flat.
const MAX_IMAGE_PIXELS: usize = 256 * 256;
/// So does one that needs more quads than this.
const MAX_RAISED_QUADS: usize = 1 << 14;
/// One frame makes meshes of this many pixels. The other pictures lie flat until a later one.
const MAX_PIXELS_PER_FRAME: usize = 1 << 20;
/// Once there are this many, all are thrown away. They take 32 bytes each.
const MAX_VERTICES: usize = 1 << 19;
/// Sprites' own meshes may take this many more, which is over what one frame draws.
const MAX_OWN_VERTICES: usize = 1 << 20;
const PLAIN: Image = Image { id: Some(0), width: 1, height: 1, pixels: &[WHITE] };

#[derive(Clone, Copy)]
pub struct Mesh {
    pub first: usize,
    pub quads: usize,
    /// The mesh stands on this part of the unit square.
    pub footprint: Rect,
    /// This is the mean of its colours, in which the bright ones count for more.
    pub glow: Vec3,
    /// This is set if it is a sprite's own.
    pub own: Option<OwnMesh>,
}

#[derive(Clone, Copy)]
pub struct OwnMesh {
    /// This is the area of its faces together, as it fills the unit cube.
    pub area: f32,
    pub has_holes: bool,
}

pub struct MeshCache {
    built: HashMap<(u64, bool), Option<Mesh>>,
    own: HashMap<u64, Mesh>,
    vertices: Vec<Vertex>,
    own_vertices: usize,
    /// This many of the vertices belong to images that have been released.
    released_vertices: usize,
    capacity: usize,
    pixels_this_frame: usize,
    is_full: bool,
    is_uploaded: bool,
}

impl MeshCache {
    pub fn new(quads: &Quads) -> Self {
        let capacity = quads.capacity();
        Self {
            built: HashMap::new(),
            own: HashMap::new(),
            vertices: Vec::new(),
            own_vertices: 0,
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
            self.own.clear();
            self.vertices.clear();
            self.own_vertices = 0;
            self.released_vertices = 0;
        }
    }

    pub fn release(&mut self, id: u64) {
        let meshes = [false, true].into_iter().filter_map(|is_block| self.built.remove(&(id, is_block))?);
        let meshes = meshes.chain(self.own.remove(&id));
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
        let usable = (1..=MAX_RAISED_QUADS).contains(&quads);
        self.is_full = usable && self.vertices.len() > self.capacity.min(MAX_VERTICES + self.own_vertices);
        let mesh = (usable && !self.is_full).then(|| Mesh {
            first: start / 4,
            quads,
            footprint,
            glow: glow(image),
            own: None,
        });
        match mesh {
            Some(_) => self.is_uploaded = false,
            None => self.vertices.truncate(start),
        }
        *self.built.entry(key).or_insert(mesh)
    }

    /// Returns `None` if there is no room for a sprite's own mesh.
    pub fn get_own(&mut self, mesh: scene::Mesh) -> Option<Mesh> {
        if let Some(known) = self.own.get(&mesh.id) {
            return Some(*known);
        }
        let (first, quads) = (self.vertices.len() / 4, mesh.triangles().len());
        if quads > MAX_MESH_QUADS.min(self.capacity / 4) {
            return None;
        }
        self.is_full |=
            (first + quads) * 4 > self.capacity || self.own_vertices + quads * 4 > MAX_OWN_VERTICES;
        if self.is_full || self.pixels_this_frame >= MAX_PIXELS_PER_FRAME {
            return None;
        }
        self.pixels_this_frame += mesh.image.pixels.len() / 4;
        let (mut footprint, mut area) = (Rect::EMPTY, 0.0);
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.positions.map(Vec3::from);
            footprint =
                footprint.union(Rect { min: a.min(b).min(c).truncate(), max: a.max(b).max(c).truncate() });
            area += (b - a).cross(c - a).length() / 2.0;
            // The quad's second half is the triangle's back, or else has no area.
            let last = usize::from(triangle.flags.has(TriangleFlags::TWO_SIDED));
            self.vertices.extend([0, 1, 2, last].map(|corner| {
                let ([x, y, z], [u, v]) = (triangle.positions[corner], triangle.uvs[corner]);
                let [across, down, up] = triangle.normals[corner];
                [[x, y, z, across], [u, v, down, up]]
            }));
        }
        (self.own_vertices, self.is_uploaded) = (self.own_vertices + quads * 4, false);
        let own = Some(OwnMesh { area, has_holes: mesh.image.pixels.iter().any(|pixel| pixel.a == 0) });
        let footprint = footprint.grown(Vec2::splat(1e-3));
        Some(*self.own.entry(mesh.id).or_insert(Mesh {
            first,
            quads,
            footprint,
            glow: glow(mesh.image),
            own,
        }))
    }

    /// Returns the corners of the triangles of a sprite's own mesh, until the next frame begins.
    pub fn triangles(&self, mesh: Mesh) -> impl Iterator<Item = [Vec3; 3]> {
        let quads = &self.vertices.as_chunks::<4>().0[mesh.first..][..mesh.quads];
        quads.iter().map(|[a, b, c, _]| [a, b, c].map(|vertex| Vec3::from_slice(&vertex[0])))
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
