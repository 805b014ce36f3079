//! Painting a frame in whichever view a lib has asked for.

use crate::assets::Picture;
use crate::compose::{Cells, Cels, Frame, Lettered, Listing, Pieces, Pixels};
use arcade_api::View;
use arcade_api::abi::{self, Array, Growable};

pub enum Painter {
    Cells(Box<Cells>),
    Pixels(Box<Pixels>),
    Lettered(Box<Lettered>),
    Scene(Box<Pieces>),
}

pub enum Painted<'a> {
    Cells(&'a Cells),
    Pixels(&'a Picture),
    Lettered(&'a Lettered),
    Scene(Listing<'a>),
}

pub fn is_cells(view: View) -> bool {
    [View::CELLS, View::ASCII_CELLS].contains(&view)
}

impl Painter {
    pub fn new(view: View) -> Self {
        match view {
            View::PIXELS => Self::Pixels(Box::default()),
            View::PIXELS_AND_TEXT => Self::Lettered(Box::default()),
            View::SCENE => Self::Scene(Box::default()),
            _ => Self::Cells(Box::new(Cells::new(view == View::ASCII_CELLS))),
        }
    }

    pub fn paint<'a>(&'a mut self, frame: &'a Frame, cels: &'a Cels) -> Painted<'a> {
        match self {
            Self::Cells(cells) => {
                cells.paint(frame, cels);
                Painted::Cells(cells)
            }
            Self::Pixels(pixels) => {
                pixels.paint(frame, cels);
                Painted::Pixels(&pixels.picture)
            }
            Self::Lettered(view) => {
                view.paint(frame, cels);
                Painted::Lettered(view)
            }
            Self::Scene(pieces) => Painted::Scene(pieces.paint(frame, cels)),
        }
    }
}

impl Painted<'_> {
    /// They point into this. The frame has no flags, and is yet to be given the scene.
    pub(super) fn to_raw(&self) -> (abi::Frame, Option<abi::Scene>) {
        let sized = |width: usize, height: usize| abi::Frame {
            size: abi::Frame::SIZE,
            width: width as u32,
            height: height as u32,
            cells: Array::new(&[]),
            ..Growable::ZERO
        };
        match *self {
            Self::Cells(cells) => {
                (abi::Frame { cells: Array::new(&cells.cells), ..sized(cells.columns, cells.rows) }, None)
            }
            Self::Pixels(picture) => {
                (abi::Frame { pixels: picture.pixels.as_ptr(), ..sized(picture.width, picture.height) }, None)
            }
            Self::Lettered(view) => {
                let (frame, _) = Self::Pixels(&view.pixels.picture).to_raw();
                (abi::Frame { cells: Array::new(&view.cells.cells), ..frame }, None)
            }
            Self::Scene(Listing { size, passes, pieces, images, swaps }) => {
                let scene = abi::Scene {
                    size: abi::Scene::SIZE,
                    passes: Array::new(passes),
                    pieces: Array::new(pieces),
                    images: Array::new(images),
                    swaps: Array::new(swaps),
                };
                (sized(size.0, size.1), Some(scene))
            }
        }
    }
}
