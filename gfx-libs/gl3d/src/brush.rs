//! Drawing pieces flat, as the pixel view would.

use crate::gpu::{Blend, Depth, Gpu, Instance, Program, Quads};
use crate::pictures::Pictures;
use crate::rect::Rect;
use crate::sheet::{Sheet, pair};
use arcade_api::Result;
use arcade_api::scene::{Edges, Piece};
use glam::Vec2;
use std::cell::RefCell;
use std::rc::Rc;

/// What all drawing needs.
pub struct Brush {
    pub gpu: Rc<Gpu>,
    pub quads: Quads,
    pub pictures: Pictures,
    pub crisp: Program,
    batch: RefCell<Vec<Instance>>,
}

/// A program for parallelograms.
pub fn flat_program(gpu: &Rc<Gpu>, fragment: &str) -> Result<Program> {
    Program::new(gpu, include_str!("shaders/flat.vert"), fragment)
}

impl Brush {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let crisp = flat_program(gpu, include_str!("shaders/crisp.frag"))?;
        let (quads, pictures) = (Quads::new(gpu)?, Pictures::new(gpu));
        Ok(Self { gpu: gpu.clone(), quads, pictures, crisp, batch: RefCell::default() })
    }

    /// It takes one call for each change of texture or clip.
    pub fn paint(&self, sheet: &Sheet, area: Rect, pieces: &[Piece]) {
        self.crisp.start(sheet.aim(&self.gpu));
        self.gpu.set(Blend::Over, Depth::Ignore);
        let source = |piece: &Piece| self.pictures.lying(piece).0;
        for run in pieces.chunk_by(|a, b| a.clip == b.clip && source(a) == source(b)) {
            self.gpu.clip(sheet.region(area.within(run[0].clip.into())));
            self.pictures.bind(source(&run[0]));
            self.draw(
                run.iter().filter(|piece| piece.color.a > 0).map(|piece| self.pictures.lying(piece).1),
                1,
            );
        }
    }

    /// Lays a plain piece's colour over the whole sheet.
    pub fn veil(&self, sheet: &Sheet, piece: &Piece) {
        let [width, height] = pair(sheet.size).to_array();
        let clip = Edges { left: 0.0, top: 0.0, right: width, bottom: height };
        let whole = Piece { corner: [0.0; 2], across: [width, 0.0], down: [0.0, height], clip, ..*piece };
        self.paint(&Sheet { origin: Vec2::ZERO, scale: Vec2::ONE, ..*sheet }, clip.into(), &[whole]);
    }

    /// One call, with the program and the texture that are in use.
    pub fn draw(&self, instances: impl IntoIterator<Item = Instance>, quads_each: usize) {
        let batch = &mut *self.batch.borrow_mut();
        batch.clear();
        batch.extend(instances);
        self.quads.draw(batch, quads_each);
    }
}
