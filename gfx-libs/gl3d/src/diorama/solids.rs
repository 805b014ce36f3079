//! Drawing what stands, and its shadows.

use super::Lighting;
use super::floor::texture_for;
use super::layout::{Role, Solid, TALLEST};
use crate::brush::Brush;
use crate::gpu::{Blend, Depth, Format, Gpu, Program, Region, Target};
use arcade_api::Result;
use glam::{Mat4, Vec2, Vec3};
use std::cmp::Reverse;
use std::rc::Rc;

/// How far a thing's shadow falls for each pixel of its height.
const SLANT: Vec2 = Vec2::new(0.5, 0.42);

pub struct Solids {
    lit: Program,
    hidden: Program,
    depth: Program,
    shadows: Option<Target>,
}

/// Puts solids in the order that the rest of this module needs.
pub fn sort(solids: &mut [Solid]) {
    // Nearest first, so that what they hide is never painted.
    let key = |solid: &Solid| (solid.role, solid.source, class(solid), Reverse(solid.rect.max.y as i32));
    solids.sort_unstable_by(|a, b| key(a).cmp(&key(b)).then(a.rect.min.x.total_cmp(&b.rect.min.x)));
}

/// Meshes of about one size share a call, in which the smaller ones waste the difference.
fn class(solid: &Solid) -> u32 {
    solid.mesh.quads.pow(2).ilog2()
}

fn before(solids: &[Solid], role: Role) -> usize {
    solids.partition_point(|solid| solid.role < role)
}

impl Solids {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let program = |fragment| Program::new(gpu, include_str!("../shaders/solid.vert"), fragment);
        Ok(Self {
            lit: program(include_str!("../shaders/solid.frag"))?,
            hidden: program(include_str!("../shaders/hidden.frag"))?,
            depth: program(include_str!("../shaders/depth.frag"))?,
            shadows: None,
        })
    }

    /// Notes for each pixel of the floor the highest thing between it and the light, and binds that.
    pub fn cast_shadows(&mut self, brush: &Brush, solids: &[Solid], lighting: &Lighting) -> Result<()> {
        let (size, _) = texture_for(lighting.board);
        let shadows =
            Target::reuse(&mut self.shadows, size, || Target::new(&brush.gpu, Format::Shadows, size))?;
        brush.gpu.aim(Some(shadows), Region::whole(size));
        brush.gpu.clear_depth();
        brush.gpu.set(Blend::Replace, Depth::TestAndWrite);
        self.depth.start(sun(lighting));
        calls(brush, &solids[..before(solids, Role::Clear)]);
        shadows.texture.bind();
        Ok(())
    }

    /// Those of one role.
    pub fn draw(&self, brush: &Brush, solids: &[Solid], role: Role, camera: Mat4, lighting: &Lighting) {
        let own = &solids[before(solids, role)..solids.partition_point(|solid| solid.role <= role)];
        brush.gpu.skip_back_faces(true);
        if role == Role::Player {
            brush.gpu.set(Blend::Over, Depth::Behind);
            // A hair nearer, so that what only touches it does not count.
            self.hidden.start(Mat4::from_translation(Vec3::Z * -0.001) * camera);
            calls(brush, own);
        }
        brush.gpu.set(if role == Role::Clear { Blend::Over } else { Blend::Replace }, Depth::TestAndWrite);
        self.lit
            .start(camera)
            .set("lamp", &lighting.lamp)
            .set("sun", &sun(lighting).to_cols_array())
            .set_swaps(lighting.swaps);
        calls(brush, own);
        brush.gpu.skip_back_faces(false);
    }
}

fn calls(brush: &Brush, solids: &[Solid]) {
    for run in solids.chunk_by(|a, b| (a.source, class(a)) == (b.source, class(b))) {
        brush.pictures.bind(run[0].source);
        brush.draw(
            run.iter().map(|solid| solid.instance),
            run.iter().map(|solid| solid.mesh.quads).max().unwrap_or(0),
        );
    }
}

/// Takes a place to where its shadow falls, with higher places nearer.
fn sun(lighting: &Lighting) -> Mat4 {
    let (_, covered) = texture_for(lighting.board);
    let scale = 2.0 / covered.size();
    let start = (-covered.min * scale - 1.0).extend(1.0);
    let columns = [Vec3::X * scale.x, Vec3::Y * scale.y, (SLANT * scale).extend(-1.0 / TALLEST)];
    Mat4::from_cols(columns[0].extend(0.0), columns[1].extend(0.0), columns[2].extend(0.0), start.extend(1.0))
}
