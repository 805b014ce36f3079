//! Draws the solids and their shadows.

use super::floor::texture_for;
use super::layout::{Layer, MAX_HEIGHT, Solid};
use super::lighting::Lighting;
use crate::gpu::{Blend, Depth, Format, Gpu, Program, Region, RenderTarget, bind_target};
use crate::quad_renderer::QuadRenderer;
use arcade_api::Result;
use glam::{Mat4, Vec2, Vec3};
use std::cmp::Reverse;
use std::rc::Rc;

/// A solid's shadow falls this far for each pixel of its height.
const SHADOW_SLANT: Vec2 = Vec2::new(0.5, 0.42);

pub struct SolidRenderer {
    whole: Programs,
    /// A shader that may skip a pixel is slower, so these are only for meshes with holes, and wait for the first.
    holed: Option<Programs>,
    shadows: Option<RenderTarget>,
}

struct Programs {
    lit: Program,
    hidden: Program,
    depth: Program,
}

/// Puts solids in the order that the rest of this module needs.
pub fn sort(solids: &mut [Solid]) {
    // The nearest come first, so that what they hide is never painted.
    let key = |solid: &Solid| {
        (solid.layer, has_holes(solid), solid.source, size_class(solid), Reverse(solid.rect.max.y as i32))
    };
    solids.sort_unstable_by(|a, b| key(a).cmp(&key(b)).then(a.rect.min.x.total_cmp(&b.rect.min.x)));
}

/// Meshes of about one size share a call, in which the smaller ones waste the difference.
fn size_class(solid: &Solid) -> u32 {
    solid.mesh.quads.pow(2).ilog2()
}

fn has_holes(solid: &Solid) -> bool {
    solid.mesh.own.is_some_and(|own| own.has_holes)
}

fn before(solids: &[Solid], layer: Layer) -> usize {
    solids.partition_point(|solid| solid.layer < layer)
}

impl Programs {
    fn new(gpu: &Rc<Gpu>, defines: &str) -> Result<Self> {
        let program = |fragment| {
            Program::new(gpu, include_str!("../shaders/solid.vert"), &[defines, fragment].concat())
        };
        Ok(Self {
            lit: program(include_str!("../shaders/solid.frag"))?,
            hidden: program(include_str!("../shaders/hidden.frag"))?,
            depth: program(include_str!("../shaders/depth.frag"))?,
        })
    }
}

impl SolidRenderer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { whole: Programs::new(gpu, "")?, holed: None, shadows: None })
    }

    /// Notes for each pixel of the floor the highest thing between it and the light, and binds that.
    pub fn cast_shadows(
        &mut self,
        renderer: &QuadRenderer,
        solids: &[Solid],
        lighting: &Lighting,
    ) -> Result<()> {
        if self.holed.is_none() && solids.iter().any(has_holes) {
            self.holed = Some(Programs::new(&renderer.gpu, "#define HOLES\n")?);
        }
        let (size, _) = texture_for(lighting.board);
        let shadows = RenderTarget::reuse(&mut self.shadows, size, || {
            RenderTarget::new(&renderer.gpu, Format::Shadows, size)
        })?;
        bind_target(&renderer.gpu, Some(shadows), Region::whole(size));
        renderer.gpu.clear_depth();
        renderer.gpu.set(Blend::Replace, Depth::TestAndWrite);
        for (programs, run) in runs(&self.whole, &self.holed, &solids[..before(solids, Layer::Translucent)]) {
            programs.depth.bind(sun(lighting));
            draw_batches(renderer, run);
        }
        shadows.texture.bind();
        Ok(())
    }

    /// Draws the solids of one layer.
    pub fn draw(
        &self,
        renderer: &QuadRenderer,
        solids: &[Solid],
        layer: Layer,
        camera: Mat4,
        lighting: &Lighting,
    ) {
        let own = &solids[before(solids, layer)..solids.partition_point(|solid| solid.layer <= layer)];
        renderer.gpu.cull_back_faces(true);
        if layer == Layer::Player {
            renderer.gpu.set(Blend::Over, Depth::Behind);
            // The player is drawn slightly nearer, so that what only touches it does not count.
            for (programs, run) in runs(&self.whole, &self.holed, own) {
                programs.hidden.bind(Mat4::from_translation(Vec3::Z * -0.001) * camera);
                draw_batches(renderer, run);
            }
        }
        renderer
            .gpu
            .set(if layer == Layer::Translucent { Blend::Over } else { Blend::Replace }, Depth::TestAndWrite);
        for (programs, run) in runs(&self.whole, &self.holed, own) {
            programs
                .lit
                .bind(camera)
                .set("lamp", &lighting.lamp)
                .set("sun", &sun(lighting).to_cols_array())
                .set_swaps(lighting.swaps);
            draw_batches(renderer, run);
        }
        renderer.gpu.cull_back_faces(false);
    }
}

/// Splits the solids by the programs that draw them.
fn runs<'a>(
    whole: &'a Programs,
    holed: &'a Option<Programs>,
    solids: &'a [Solid],
) -> impl Iterator<Item = (&'a Programs, &'a [Solid])> {
    let runs = solids.chunk_by(|a, b| has_holes(a) == has_holes(b));
    runs.map(move |run| (holed.as_ref().filter(|_| has_holes(&run[0])).unwrap_or(whole), run))
}

fn draw_batches(renderer: &QuadRenderer, solids: &[Solid]) {
    for run in solids.chunk_by(|a, b| (a.source, size_class(a)) == (b.source, size_class(b))) {
        renderer.textures.bind(run[0].source);
        renderer.draw(
            run.iter().map(|solid| solid.instance),
            run.iter().map(|solid| solid.mesh.quads).max().unwrap_or(0),
        );
    }
}

/// Returns the matrix that takes a position to where its shadow falls, with higher positions nearer.
fn sun(lighting: &Lighting) -> Mat4 {
    let (_, covered) = texture_for(lighting.board);
    let scale = 2.0 / covered.size();
    let start = (-covered.min * scale - 1.0).extend(1.0);
    let columns = [Vec3::X * scale.x, Vec3::Y * scale.y, (SHADOW_SLANT * scale).extend(-1.0 / MAX_HEIGHT)];
    Mat4::from_cols(columns[0].extend(0.0), columns[1].extend(0.0), columns[2].extend(0.0), start.extend(1.0))
}
