//! The effects, as shaders. Each reads a part of a target into a scratch one, and writes it back.

use crate::brush::{Brush, flat_program};
use crate::gpu::{Blend, Depth, Format, Gpu, Instance, Program, Region, Target};
use crate::rect::Rect;
use crate::sheet::{Sheet, pair, patch};
use arcade_api::Result;
use arcade_api::scene::{EffectKind, Pass, Swap};
use glam::Vec2;
use std::rc::Rc;

/// A wider blur is made on a smaller copy, so its time does not grow with its radius.
const WIDEST_BLUR: f32 = 3.0;

pub struct Effects {
    gather: Program,
    recolor: Program,
    swap: Program,
    tube: Program,
    scratch: [Option<Target>; 2],
}

/// A part of a target.
#[derive(Clone, Copy)]
struct Part<'a>(&'a Target, Rect);

impl Effects {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            gather: flat_program(gpu, include_str!("shaders/gather.frag"))?,
            recolor: flat_program(gpu, include_str!("shaders/recolor.frag"))?,
            swap: flat_program(gpu, include_str!("shaders/swap.frag"))?,
            tube: flat_program(gpu, include_str!("shaders/tube.frag"))?,
            scratch: [None, None],
        })
    }

    /// Puts `region` of the sheet, which is not the window, through the effect of `pass`.
    pub fn apply(
        &mut self,
        brush: &Brush,
        sheet: &Sheet,
        region: Region,
        pass: &Pass,
        swaps: &[Swap],
    ) -> Result<()> {
        let area = Rect::new(pair((region.x, region.y)), pair((region.width, region.height)));
        let Some(target) = sheet.target.filter(|_| pass.effect.0 != 0 && area.area() > 0.0) else {
            return Ok(());
        };
        for slot in &mut self.scratch {
            let (width, height) = slot.as_ref().map_or((0, 0), |scratch| scratch.texture.size);
            let size = (width.max(sheet.size.0), height.max(sheet.size.1));
            Target::reuse(slot, size, || Target::new(&brush.gpu, Format::Colors, size))?;
        }
        let [Some(first), Some(second)] = &self.scratch else { return Ok(()) };
        brush.gpu.set(Blend::Replace, Depth::Ignore);
        let (whole, scale) = (Part(target, area), sheet.scale.x);
        let each_pixel = |program: &Program, detail| {
            brush.gpu.aim(Some(first), region);
            brush.gpu.copy(target, region, region);
            let place = Instance { color: pass.color, ..patch(area, area, detail) };
            start(brush, program, Part(first, area), whole)
                .set("rows", &[1.0 / sheet.scale.y, -sheet.origin.y / sheet.scale.y, 0.0, 0.0])
                .set_swaps(swaps);
            brush.draw([place], 1);
        };
        match pass.effect {
            EffectKind::FADE => each_pixel(&self.recolor, [pass.amount, 0.0, 0.0, 0.0]),
            EffectKind::GREYSCALE => each_pixel(&self.recolor, [0.0, pass.amount, 0.0, 0.0]),
            EffectKind::SCANLINES => each_pixel(&self.recolor, [0.0, 0.0, pass.amount, 0.0]),
            EffectKind::PALETTE_SWAP => each_pixel(&self.swap, [0.0; 4]),
            EffectKind::CRT => each_pixel(&self.tube, [scale, 0.0, 0.0, 0.0]),
            EffectKind::PIXELATE => {
                let side = (pass.amount * scale).round().max(1.0);
                // Squares are counted from the picture's top, which on the screen is the last row.
                let spare = if sheet.scale.y < 0.0 { (-area.size().y).rem_euclid(side) } else { 0.0 };
                let small = self.shrink(brush, whole, [first, second], side, spare);
                let texels = Rect::new(Vec2::Y * spare / side, area.size() / side);
                start(brush, &brush.crisp, small, whole);
                brush.draw([patch(area, texels, [0.0; 4])], 1);
            }
            EffectKind::BLUR => {
                let radius = pass.amount * scale + 1.0;
                let factor = (radius / WIDEST_BLUR).floor().max(1.0);
                let small = self.shrink(brush, whole, [first, second], factor, 0.0);
                let (other, reach) = (Part(first, small.1), radius / factor);
                let taps = reach.ceil() * 2.0 - 1.0;
                self.gather(brush, small, small.1, other, [1.0, 0.0, taps, 1.0 / reach]);
                self.gather(brush, other, small.1, small, [0.0, 1.0, taps, 1.0 / reach]);
                self.gather(
                    brush,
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

    /// The mean of each square of `side` texels, in the second scratch target. The squares start
    /// `spare` rows before the part.
    fn shrink<'a>(
        &self,
        brush: &Brush,
        whole: Part,
        [first, second]: [&'a Target; 2],
        side: f32,
        spare: f32,
    ) -> Part<'a> {
        let (size, squares) = (whole.1.size(), (whole.1.size() / side).ceil());
        let narrow = Part(first, Rect::new(Vec2::ZERO, Vec2::new(squares.x, size.y)));
        let small = Part(second, Rect::new(Vec2::ZERO, squares));
        let columns = Rect::new(whole.1.min, Vec2::new(squares.x * side, size.y));
        self.gather(brush, whole, columns, narrow, [1.0, 0.0, side, 0.0]);
        let rows = Rect::new(Vec2::NEG_Y * spare, Vec2::new(squares.x, squares.y * side));
        self.gather(brush, narrow, rows, small, [0.0, 1.0, side, 0.0]);
        small
    }

    fn gather(&self, brush: &Brush, from: Part, texels: Rect, to: Part, line: [f32; 4]) {
        start(brush, &self.gather, from, to);
        brush.draw([patch(to.1, texels, line)], 1);
    }
}

fn start<'a>(brush: &Brush, program: &'a Program, from: Part, to: Part) -> &'a Program {
    let Rect { min, max } = from.1.grown(Vec2::splat(-0.5));
    from.0.texture.bind();
    program.start(Sheet::of(to.0).aim(&brush.gpu)).set("limits", &[min.x, min.y, max.x, max.y])
}
