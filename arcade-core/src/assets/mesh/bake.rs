//! Paints a surface's materials, textures and vertex colours into one picture, with a patch for each face.
//!
//! So a lib needs no materials, and an effect recolours a mesh as it does any other picture.

use super::baked::Mesh;
use super::surface::{Face, Material, Surface, from_linear};
use crate::assets::Picture;
use anyhow::{Result, ensure};
use arcade_api::Color;
use arcade_api::abi::{Triangle, TriangleFlags};
use glam::{Vec2, Vec3, Vec4};
use indexmap::IndexMap;
use std::cmp::Reverse;

/// The picture has up to this many texels along the mesh's longest side.
const DETAIL: f32 = 128.0;
/// The detail is halved until the patches fit this. There is room for the smallest patch on each face.
const MAX_TEXELS: usize = 1 << 20;
/// A blend of vertex colours needs no more steps than this.
const BLEND_STEPS: f32 = 24.0;
/// Exporters round a coordinate that is meant to lie between two texels.
const SLACK: f32 = 0.01;

/// A rectangle of the picture, and what it is painted from.
struct Patch {
    material: usize,
    /// These are for its top left, top right and bottom left corners.
    uvs: [Vec2; 3],
    colors: [Vec4; 3],
    /// This leaves out the border of one texel, which keeps its neighbours from showing.
    size: [usize; 2],
}

/// The patches, each once, and for each face its patch and where in that its corners lie.
struct Plan {
    patches: Vec<Patch>,
    places: Vec<(usize, [Vec2; 3])>,
}

pub fn bake(Surface { mut faces, materials }: Surface) -> Result<Mesh> {
    let size = normalise(&mut faces)?;
    let mut detail = DETAIL;
    let (Plan { patches, places }, texels) = loop {
        let plan = Plan::new(&faces, &materials, detail);
        match plan.patches.iter().map(|patch| (patch.size[0] + 2) * (patch.size[1] + 2)).sum() {
            texels @ ..=MAX_TEXELS => break (plan, texels),
            _ => detail /= 2.0,
        }
    };
    let (mut picture, origins) = pack(&patches, texels);
    for (patch, origin) in patches.iter().zip(&origins) {
        patch.paint(&materials[patch.material], &mut picture, *origin);
    }
    let whole = to_vec2([picture.width, picture.height]);
    let triangle = |(face, (patch, parts)): (&Face, (usize, [Vec2; 3]))| {
        let (origin, size) = (to_vec2(origins[patch]) + 1.0, to_vec2(patches[patch].size));
        Triangle {
            positions: face.corners.map(|corner| corner.position.into()),
            normals: face.corners.map(|corner| corner.normal.into()),
            uvs: parts.map(|part| ((origin + part * size) / whole).into()),
            flags: TriangleFlags::TWO_SIDED.when(materials[face.material].is_two_sided),
        }
    };
    Ok(Mesh { triangles: faces.iter().zip(places).map(triangle).collect(), picture, size })
}

/// Centres the faces in a box whose longest side is 1, drops those with no area and fills in missing normals.
/// Returns the size that the box had.
fn normalise(faces: &mut Vec<Face>) -> Result<Vec3> {
    let corners = || faces.iter().flat_map(|face| &face.corners);
    let (low, high) = corners()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at.position), high.max(at.position)));
    let size = high - low;
    ensure!(
        corners().all(|at| size.is_finite()
            && at.position.is_finite()
            && at.uv.is_finite()
            && at.color.is_finite()),
        "it is damaged: a vertex has a value that is infinite or no number"
    );
    faces.retain_mut(|Face { corners, .. }| {
        for corner in &mut *corners {
            corner.position = (corner.position - low - size / 2.0) / size.max_element();
        }
        let [a, b, c] = corners.map(|corner| corner.position);
        let Some(flat) = (b - a).cross(c - a).try_normalize() else { return false };
        corners.iter_mut().for_each(|corner| corner.normal = corner.normal.normalize_or(flat));
        true
    });
    ensure!(!faces.is_empty(), "it has no faces to show; points, lines and hidden parts do not count");
    Ok(size)
}

impl Plan {
    fn new(faces: &[Face], materials: &[Material], detail: f32) -> Self {
        let mut patches = IndexMap::<_, _, foldhash::fast::RandomState>::default();
        let mut place = |face: &Face| {
            let (patch, parts) = Patch::for_face(face, &materials[face.material], detail);
            let uvs = patch.uvs.map(|uv| uv.to_array().map(f32::to_bits));
            let colors = patch.colors.map(|color| color.to_array().map(f32::to_bits));
            let parts = if patch.size == [1, 1] { [Vec2::splat(0.5); 3] } else { parts };
            (patches.insert_full((patch.material, patch.size, uvs, colors), patch).0, parts)
        };
        let places = faces.iter().map(&mut place).collect();
        Self { patches: patches.into_values().collect(), places }
    }
}

impl Patch {
    /// Also returns where in the patch the face's corners lie, from 0 to 1.
    fn for_face(face: &Face, material: &Material, detail: f32) -> (Self, [Vec2; 3]) {
        let wanted = longest_side(face.corners.map(|corner| corner.position)) * detail;
        let (uvs, colors) = (face.corners.map(|corner| corner.uv), face.corners.map(|corner| corner.color));
        let is_blend = colors != [colors[0]; 3];
        let patch = |uvs, size: Vec2| {
            let size = size.to_array().map(|side| (side.round() as usize).clamp(1, 2 * DETAIL as usize));
            Self { material: face.material, uvs, colors, size }
        };
        let half = [Vec2::ZERO, Vec2::X, Vec2::Y];
        match &material.texture {
            // The patch follows the texture's own grid, so that pixel art stays sharp.
            Some(texture) if !is_blend => {
                let texels @ [a, b, c] = uvs.map(|uv| uv * texture.size());
                let low = (a.min(b).min(c) + SLACK).floor();
                let span = ((a.max(b).max(c) - SLACK).ceil() - low).max(Vec2::ONE);
                let share = (wanted / longest_side(texels.map(|texel| texel.extend(0.0)))).min(1.0);
                let uvs = half.map(|corner| (low + corner * span) / texture.size());
                let within = |texel: Vec2| ((texel - low) / span).max(Vec2::ZERO).min(Vec2::ONE);
                (patch(uvs, span * share), texels.map(within))
            }
            Some(_) => (patch(uvs, Vec2::splat(wanted)), half),
            None => {
                let side = if is_blend { wanted.min(BLEND_STEPS) } else { 1.0 };
                (patch([Vec2::ZERO; 3], Vec2::splat(side)), half)
            }
        }
    }

    fn paint(&self, material: &Material, picture: &mut Picture, [left, top]: [usize; 2]) {
        let ([width, height], size) = (self.size, to_vec2(self.size));
        let ([uv, uv_across, uv_down], [color, across, down]) = (self.uvs, self.colors);
        let sample = |part: Vec2| {
            let uv = uv + (uv_across - uv) * part.x + (uv_down - uv) * part.y;
            let texel = material.texture.as_ref().map_or(Vec4::ONE, |texture| texture.sample(uv));
            // The half of the patch that is beyond the face repeats its edge.
            let part = part / part.element_sum().max(1.0);
            texel * (color + (across - color) * part.x + (down - color) * part.y)
        };
        let reach = ((uv_across - uv) / size.x).abs() + ((uv_down - uv) / size.y).abs();
        let covered = material.texture.as_ref().map_or(0.0, |texture| (reach * texture.size()).max_element());
        let steps = if covered > 1.0 + SLACK { 3 } else { 1 };
        for (x, y) in (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y))) {
            let texel = to_vec2([x.clamp(1, width) - 1, y.clamp(1, height) - 1]);
            let offsets =
                (0..steps * steps).map(|step| (to_vec2([step % steps, step / steps]) + 0.5) / steps as f32);
            let solid =
                offsets.map(|offset| sample((texel + offset) / size)).filter(|at| at.w >= material.cutoff);
            let (sum, count) = solid.fold((Vec4::ZERO, 0), |(sum, count), color| (sum + color, count + 1));
            picture.pixels[(top + y) * picture.width + left + x] = match 2 * count > steps * steps {
                true => from_linear(sum.truncate() / count as f32 + material.emission),
                false => Color::NONE,
            };
        }
    }
}

/// Lays the patches in rows, the tallest first. Returns a black picture, and where each border starts in it.
fn pack(patches: &[Patch], texels: usize) -> (Picture, Vec<[usize; 2]>) {
    let width = patches.iter().map(|patch| patch.size[0] + 2).fold(texels.isqrt(), usize::max);
    let mut order: Vec<_> = (0..patches.len()).collect();
    order.sort_by_key(|index| Reverse(patches[*index].size[1]));
    let (mut origins, mut x, mut y, mut height) = (vec![[0; 2]; patches.len()], 0, 0, 0);
    for index in order {
        let [across, down] = patches[index].size.map(|side| side + 2);
        if x + across > width {
            (x, y) = (0, height);
        }
        origins[index] = [x, y];
        (x, height) = (x + across, height.max(y + down));
    }
    (Picture { width, height, pixels: vec![Color::hex(0); width * height] }, origins)
}

fn longest_side([a, b, c]: [Vec3; 3]) -> f32 {
    a.distance(b).max(b.distance(c)).max(c.distance(a))
}

fn to_vec2([x, y]: [usize; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
