//! The scene view, in which everything becomes a piece: a picture or a colour on a parallelogram.

mod baking;
mod batcher;
mod forms;
mod groups;
mod images;
mod primitives;

use super::area::Area;
use super::display_list::{Cels, World};
use super::effect::Effect;
use super::frame::Frame;
use super::painter::{Bitmap, Painter, Position, paint_shaded};
use super::shading::Shading;
use super::shape::Shape;
use crate::assets::{Cel, CelId};
use arcade_api::Color;
use arcade_api::abi::{EffectKind, Pass, PassFlags, Piece, PieceKind, Release, SceneMesh, ShaderCall, Swap};
use baking::Baker;
use batcher::Batcher;
use images::{ImageEntry, Images};

/// A frame in the scene view.
pub struct PieceList<'a> {
    pub size: (usize, usize),
    pub passes: &'a [Pass],
    pub pieces: &'a [Piece],
    pub swaps: &'a [Swap],
    pub released: &'a [Release],
    images: &'a Images,
    frame: &'a Frame,
    cels: &'a Cels,
}

impl<'a> PieceList<'a> {
    pub fn shader_calls(&self) -> &'a [ShaderCall] {
        &self.frame.list.shader_calls
    }

    /// Returns the images in the order of their numbers, each with its pixels. A target may have none.
    pub fn images(&self) -> impl Iterator<Item = (ImageEntry, Option<&'a [Color]>)> + use<'a> {
        let Self { images, frame, cels, .. } = *self;
        images.entries().iter().map(move |entry| (*entry, images.pixels(entry, &frame.list, cels)))
    }

    /// Returns the meshes in the order of their numbers. They point into the frame's cels.
    pub fn meshes(&self) -> impl Iterator<Item = SceneMesh> + use<'a> {
        self.images.meshes(self.cels)
    }
}

/// Paints frames as pieces, and keeps its buffers from one frame to the next.
#[derive(Default)]
pub struct PiecePainter {
    batcher: Batcher,
    /// The image of each of the frame's own passes.
    targets: Vec<u32>,
    /// The area of the open group, and the index of its first pending piece.
    group: Option<(Area, usize)>,
    group_effects: Vec<Pass>,
    /// It is there if the lib leaves the effects to the core.
    baker: Option<Baker>,
}

impl PiecePainter {
    /// Makes a painter whose frames have no effect and no target, but only pieces on the screen.
    pub fn applying_effects() -> Self {
        Self { baker: Some(Baker::default()), ..Self::default() }
    }

    #[cfg(any(test, fuzzing))]
    pub fn paint<'a>(&'a mut self, frame: &'a Frame, cels: &'a Cels) -> PieceList<'a> {
        self.paint_shaded(frame, cels, &mut super::StandIns)
    }

    pub fn paint_shaded<'a>(
        &'a mut self,
        frame: &'a Frame,
        cels: &'a Cels,
        shading: &mut dyn Shading,
    ) -> PieceList<'a> {
        self.batcher.begin_frame();
        self.targets.clear();
        paint_shaded(frame, cels, self, &mut |this, shader_call| {
            let runs = shading.accepts(frame.list.shader_calls[shader_call as usize].id);
            if runs {
                this.add_effect(Pass { effect: EffectKind::SHADER, shader_call, ..Pass::default() });
            }
            runs
        });
        self.batcher.end_frame();
        if let Some(baker) = &mut self.baker {
            baker.bake(&mut self.batcher, frame, cels);
        }
        self.batcher.images.end_frame();
        let Batcher { passes, pieces, swaps, images, .. } = &self.batcher;
        let (size, released) = (frame.area().size(), images.released());
        PieceList { size, passes, pieces, swaps, released, images, frame, cels }
    }

    /// Has the next frame tell the lib that the core no longer has this cel.
    pub fn release(&mut self, cel: CelId) {
        self.batcher.images.release(images::id_of(cel));
    }

    fn add_effect(&mut self, pass: Pass) {
        match self.group {
            Some(_) => self.group_effects.push(pass),
            None => self.batcher.filter(pass, self.batcher.clip),
        }
    }
}

impl Painter for PiecePainter {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        let target = pass.map_or(0, |_| self.batcher.images.add_target((width.max(1), height.max(1))));
        self.targets.extend(pass.map(|_| target));
        self.batcher.begin_pass(target, Area::new(0, 0, width as i32, height as i32), PassFlags::default());
    }

    fn end_pass(&mut self, _pass: usize) {
        self.batcher.flush();
    }

    fn begin_world(&mut self, world: &World) {
        self.batcher.begin_pass(0, world.area, PassFlags::WORLD | PassFlags::FIRST);
        if let Some((x, y)) = world.focus {
            self.batcher.pass.focus = [x as f32, y as f32];
        }
    }

    fn end_world(&mut self, screen: Area) {
        self.batcher.begin_pass(0, screen, PassFlags::default());
    }

    fn begin_group(&mut self, area: Area) {
        self.group = Some((area, self.batcher.pending.len()));
        self.group_effects.clear();
    }

    fn end_group(&mut self) {
        if let Some((area, start)) = self.group.take() {
            // The baker takes a flat group apart again, and is more exact about when it may.
            let apply = if self.baker.is_some() { groups::flatten } else { groups::apply_effects };
            apply(&mut self.batcher, &self.group_effects, area, start);
        }
    }

    fn clip(&mut self, area: Area) {
        self.batcher.clip = area;
    }

    fn erase(&mut self) {
        self.batcher.filter(Pass { flags: PassFlags::ERASE, ..Pass::default() }, self.batcher.clip);
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let pass = self.batcher.effect_pass(effect, pairs);
        self.add_effect(pass);
    }

    fn cel(&mut self, position: Position, cel: &Cel, tint: Color) {
        primitives::add_sprite(&mut self.batcher, PieceKind::SPRITE, position, cel, tint, false);
    }

    fn tile(&mut self, position: Position, cel: &Cel, tint: Color, is_gapless: bool) {
        primitives::add_sprite(&mut self.batcher, PieceKind::TILE, position, cel, tint, is_gapless);
    }

    fn text(&mut self, position: Position, line: &str, color: Color, background: Color) {
        primitives::add_text(&mut self.batcher, position, line, color, background);
    }

    fn fill(&mut self, area: Area, color: Color) {
        primitives::add_fill(&mut self.batcher, area, color);
    }

    fn shape(&mut self, position: Position, shape: Shape, color: Color) {
        primitives::add_shape(&mut self.batcher, position, shape, color);
    }

    fn bitmap(&mut self, position: Position, bitmap: Bitmap, tint: Color) {
        primitives::add_bitmap(&mut self.batcher, position, bitmap, tint);
    }

    fn target(&mut self, position: Position, pass: usize, tint: Color) {
        if let Some(&image) = self.targets.get(pass).filter(|image| **image != self.batcher.pass.target) {
            groups::add_target(&mut self.batcher, position, image, tint);
        }
    }
}
