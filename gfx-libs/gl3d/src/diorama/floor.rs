//! The floor's picture: what lies flat, with glows and shadows on it.
//!
//! It is painted at the game's own size and then laid in perspective, which is far less work than
//! lighting each of the window's pixels.

use super::Lighting;
use super::layout::Layout;
use crate::brush::{Brush, flat_program};
use crate::effects::Effects;
use crate::gpu::{Blend, Depth, Format, Gpu, Instance, Program, Target};
use crate::rect::Rect;
use crate::sheet::{Sheet, pair, patch};
use arcade_api::scene::{Pass, Scene};
use arcade_api::{Color, Result};
use glam::Vec2;
use std::rc::Rc;

/// A little lighter than a screen's background, or no shadow would show on it.
const BARE: Color = Color::hex(0x20_1b3f);
const LARGEST: f32 = 2048.0;
/// Sizes go up in such steps, so that a moving camera does not ask for a new texture each frame.
const STEP: f32 = 128.0;

pub struct Floor {
    pub halo: Program,
    light: Program,
    target: Option<Target>,
}

/// A texture's size for `board`, and the part of the world that all of it would cover.
pub fn texture_for(board: Rect) -> ((i32, i32), Rect) {
    let scale = (LARGEST / board.size().max_element()).min(1.0);
    let size = (board.size() * scale / STEP).ceil().max(Vec2::ONE) * STEP;
    ((size.x as i32, size.y as i32), Rect::new(board.min, size / scale))
}

impl Floor {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let halo = flat_program(gpu, include_str!("../shaders/halo.frag"))?;
        Ok(Self { halo, light: flat_program(gpu, include_str!("../shaders/light.frag"))?, target: None })
    }

    pub fn bind(&self) {
        self.target.iter().for_each(|target| target.texture.bind());
    }

    /// `filters` are passes whose effects come after so many of the floor's pieces. Returns
    /// the instance that lays it on the board.
    pub fn paint(
        &mut self,
        (brush, effects, scene): (&Brush, &mut Effects, &Scene),
        layout: &Layout,
        filters: &[(usize, Pass)],
        lighting: &Lighting,
    ) -> Result<Instance> {
        let (board, (size, covered)) = (lighting.board, texture_for(lighting.board));
        let target = Target::reuse(&mut self.target, size, || Target::new(&brush.gpu, Format::Colors, size))?;
        let scale = pair(size) / covered.size();
        let sheet = Sheet { origin: -board.min * scale, scale, ..Sheet::of(target) };
        sheet.aim(&brush.gpu);
        brush.gpu.clear(BARE);
        let mut painted = 0;
        for (count, pass) in filters {
            brush.paint(&sheet, board, &layout.floor[painted..*count]);
            effects.apply(brush, &sheet, sheet.region(pass.area.into()), pass, scene.swaps_of(pass))?;
            painted = *count;
        }
        brush.paint(&sheet, board, &layout.floor[painted..]);

        let camera = sheet.aim(&brush.gpu);
        self.halo.start(camera);
        brush.quads.draw(&layout.halos, 1);
        brush.gpu.set(Blend::Light, Depth::Ignore);
        self.light.start(camera).set("lamp", &lighting.lamp);
        let shrink = covered.size().recip();
        brush.draw([patch(board, board, [board.min.x, board.min.y, shrink.x, shrink.y])], 1);

        Ok(patch(board, Rect::new(Vec2::ZERO, board.size() * scale), [0.0; 4]))
    }
}
