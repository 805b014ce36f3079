//! Applies the effects with shaders. Each reads a part of a target into a scratch one, and writes it back.

use crate::game_shaders::GameShaders;
use crate::gpu::{Blend, Depth, Format, Gpu, Instance, Program, Region, RenderTarget, bind_target};
use crate::quad_renderer::{QuadRenderer, flat_program};
use crate::rect::Rect;
use crate::surface::{Surface, quad, to_vec2};
use arcade_api::Result;
use arcade_api::scene::{EffectKind, Pass, Swap};
use glam::Vec2;
use std::rc::Rc;

/// A wider blur is made on a smaller copy, so its time does not grow with its radius.
const MAX_BLUR_RADIUS: f32 = 3.0;
/// A scratch target grows to fit each surface, unless a wide one and a tall one would take it past this size.
const MAX_SCRATCH_PIXELS: i32 = 4096 * 4096;

pub struct Effects {
    gather: Program,
    recolor: Program,
    swap: Program,
    crt: Program,
    scratch: [Option<RenderTarget>; 2],
    pub game_shaders: GameShaders,
}

/// This is a part of a target.
#[derive(Clone, Copy)]
struct SubTexture<'a>(&'a RenderTarget, Rect);

impl Effects {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            gather: flat_program(gpu, include_str!("shaders/gather.frag"))?,
            recolor: flat_program(gpu, include_str!("shaders/recolor.frag"))?,
            swap: flat_program(gpu, include_str!("shaders/swap.frag"))?,
            crt: flat_program(gpu, include_str!("shaders/crt.frag"))?,
            scratch: [None, None],
            game_shaders: GameShaders::default(),
        })
    }

    /// Puts `region` of the surface, which is not the window, through the effect of `pass`.
    pub fn apply(
        &mut self,
        renderer: &QuadRenderer,
        surface: &Surface,
        region: Region,
        pass: &Pass,
        swaps: &[Swap],
    ) -> Result<()> {
        let area = Rect::new(to_vec2((region.x, region.y)), to_vec2((region.width, region.height)));
        let Some(target) = surface.target.filter(|_| pass.effect.0 != 0 && area.area() > 0.0) else {
            return Ok(());
        };
        if pass.effect == EffectKind::SHADER {
            self.game_shaders.apply(&renderer.gpu, surface, region, pass);
            return Ok(());
        }
        for slot in &mut self.scratch {
            let (width, height) = slot.as_ref().map_or((0, 0), |scratch| scratch.texture.size);
            let size = (width.max(surface.size.0), height.max(surface.size.1));
            let size = if size.0 * size.1 > MAX_SCRATCH_PIXELS { surface.size } else { size };
            RenderTarget::reuse(slot, size, || RenderTarget::new(&renderer.gpu, Format::Colors, size))?;
        }
        let [Some(first), Some(second)] = &self.scratch else { return Ok(()) };
        renderer.gpu.set(Blend::Replace, Depth::Ignore);
        let (whole, scale) = (SubTexture(target, area), surface.scale.x);
        let each_pixel = |program: &Program, detail| {
            bind_target(&renderer.gpu, Some(first), region);
            target.blit(region, region);
            let position = Instance { color: pass.color, ..quad(area, area, detail) };
            bind_program(renderer, program, SubTexture(first, area), whole)
                .set("rows", &[1.0 / surface.scale.y, -surface.origin.y / surface.scale.y, 0.0, 0.0])
                .set_swaps(swaps);
            renderer.draw([position], 1);
        };
        match pass.effect {
            EffectKind::FADE => each_pixel(&self.recolor, [pass.amount, 0.0, 0.0, 0.0]),
            EffectKind::GREYSCALE => each_pixel(&self.recolor, [0.0, pass.amount, 0.0, 0.0]),
            EffectKind::SCANLINES => each_pixel(&self.recolor, [0.0, 0.0, pass.amount, 0.0]),
            EffectKind::PALETTE_SWAP => each_pixel(&self.swap, [0.0; 4]),
            EffectKind::CRT => each_pixel(&self.crt, [scale, 0.0, 0.0, 0.0]),
            EffectKind::PIXELATE => {
                let side = (pass.amount * scale).round().max(1.0);
                // Squares are counted from the picture's top, which on the screen is the last row.
                let spare = if surface.scale.y < 0.0 { (-area.size().y).rem_euclid(side) } else { 0.0 };
                let small = self.shrink(renderer, whole, [first, second], side, spare);
                let texels = Rect::new(Vec2::Y * spare / side, area.size() / side);
                bind_program(renderer, &renderer.crisp, small, whole);
                renderer.draw([quad(area, texels, [0.0; 4])], 1);
            }
            EffectKind::BLUR => {
                let radius = pass.amount * scale + 1.0;
                let factor = (radius / MAX_BLUR_RADIUS).floor().max(1.0);
                let small = self.shrink(renderer, whole, [first, second], factor, 0.0);
                let (other, reach) = (SubTexture(first, small.1), radius / factor);
                let taps = reach.ceil() * 2.0 - 1.0;
                self.gather(renderer, small, small.1, other, [1.0, 0.0, taps, 1.0 / reach]);
                self.gather(renderer, other, small.1, small, [0.0, 1.0, taps, 1.0 / reach]);
                self.gather(
                    renderer,
                    small,
                    Rect::new(Vec2::ZERO, area.size() / factor),
                    whole,
                    [0.0, 0.0, 1.0, 0.0],
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes the mean of each square of `side` texels to the second scratch target. The squares start
    /// `spare` rows before the part.
    fn shrink<'a>(
        &self,
        renderer: &QuadRenderer,
        whole: SubTexture,
        [first, second]: [&'a RenderTarget; 2],
        side: f32,
        spare: f32,
    ) -> SubTexture<'a> {
        let (size, squares) = (whole.1.size(), (whole.1.size() / side).ceil());
        let narrow = SubTexture(first, Rect::new(Vec2::ZERO, Vec2::new(squares.x, size.y)));
        let small = SubTexture(second, Rect::new(Vec2::ZERO, squares));
        let columns = Rect::new(whole.1.min, Vec2::new(squares.x * side, size.y));
        self.gather(renderer, whole, columns, narrow, [1.0, 0.0, side, 0.0]);
        let rows = Rect::new(Vec2::NEG_Y * spare, Vec2::new(squares.x, squares.y * side));
        self.gather(renderer, narrow, rows, small, [0.0, 1.0, side, 0.0]);
        small
    }

    fn gather(
        &self,
        renderer: &QuadRenderer,
        from: SubTexture,
        texels: Rect,
        to: SubTexture,
        line: [f32; 4],
    ) {
        bind_program(renderer, &self.gather, from, to);
        renderer.draw([quad(to.1, texels, line)], 1);
    }
}

fn bind_program<'a>(
    renderer: &QuadRenderer,
    program: &'a Program,
    from: SubTexture,
    to: SubTexture,
) -> &'a Program {
    let Rect { min, max } = from.1.grown(Vec2::splat(-0.5));
    from.0.texture.bind();
    program.bind(Surface::of(to.0).bind(&renderer.gpu)).set("limits", &[min.x, min.y, max.x, max.y])
}
