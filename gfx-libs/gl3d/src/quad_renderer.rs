//! Draws pieces flat, as the pixel view would.

use crate::gpu::{Blend, Depth, Gpu, Instance, Program, Quads};
use crate::rect::Rect;
use crate::surface::{Surface, to_vec2};
use crate::texture_cache::TextureCache;
use arcade_api::Result;
use arcade_api::scene::{Edges, Piece, Scene};
use glam::Vec2;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Past this many changes of texture or clip in a frame, flat pieces are left out. The core cannot count
/// them, since it does not know which pictures share a texture.
const MAX_RUNS: usize = 32_768;

/// All drawing goes through this, which holds the buffers and textures.
pub struct QuadRenderer {
    pub gpu: Rc<Gpu>,
    pub quads: Quads,
    pub textures: TextureCache,
    pub crisp: Program,
    sharp: Program,
    batch: RefCell<Vec<Instance>>,
    runs: Cell<usize>,
}

/// Builds a program that draws parallelograms.
pub fn flat_program(gpu: &Rc<Gpu>, fragment: &str) -> Result<Program> {
    Program::new(gpu, include_str!("shaders/flat.vert"), fragment)
}

impl QuadRenderer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let crisp = flat_program(gpu, include_str!("shaders/crisp.frag"))?;
        let sharp = flat_program(gpu, include_str!("shaders/sharp.frag"))?;
        let (quads, textures) = (Quads::new(gpu)?, TextureCache::new(gpu));
        Ok(Self {
            gpu: gpu.clone(),
            quads,
            textures,
            crisp,
            sharp,
            batch: RefCell::default(),
            runs: Cell::new(0),
        })
    }

    pub fn begin_frame(&mut self, scene: &Scene) -> Result<()> {
        self.runs.set(0);
        self.textures.load(scene)
    }

    /// Returns as many of `runs` as this frame may still draw, with a call for each.
    pub fn allowed<T>(&self, runs: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        runs.take_while(|_| self.runs.replace(self.runs.get() + 1) < MAX_RUNS)
    }

    /// Draws the pieces in order, with one call for each change of texture or clip.
    pub fn paint(&self, surface: &Surface, area: Rect, pieces: &[Piece]) {
        let program = if surface.scale == surface.scale.round() { &self.crisp } else { &self.sharp };
        program.bind(surface.bind(&self.gpu));
        self.gpu.set(Blend::Over, Depth::Ignore);
        let source = |piece: &Piece| self.textures.flat_instance(piece).0;
        for run in self.allowed(pieces.chunk_by(|a, b| a.clip == b.clip && source(a) == source(b))) {
            self.gpu.clip(surface.region(area.intersection(run[0].clip.into())));
            self.textures.bind(source(&run[0]));
            self.draw(
                run.iter()
                    .filter(|piece| piece.color.a > 0)
                    .map(|piece| self.textures.flat_instance(piece).1),
                1,
            );
        }
    }

    /// Blends a plain piece's colour over the whole surface.
    pub fn fill(&self, surface: &Surface, piece: &Piece) {
        let [width, height] = to_vec2(surface.size).to_array();
        let clip = Edges { left: 0.0, top: 0.0, right: width, bottom: height };
        let whole = Piece { corner: [0.0; 2], across: [width, 0.0], down: [0.0, height], clip, ..*piece };
        self.paint(&Surface { origin: Vec2::ZERO, scale: Vec2::ONE, ..*surface }, clip.into(), &[whole]);
    }

    /// Makes one draw call, with the program and the texture that are in use.
    pub fn draw(&self, instances: impl IntoIterator<Item = Instance>, quads_each: usize) {
        let batch = &mut *self.batch.borrow_mut();
        batch.clear();
        batch.extend(instances);
        self.quads.draw(batch, quads_each);
    }
}
