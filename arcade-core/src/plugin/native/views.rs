//! Paints a frame in the view that a lib has asked for, and describes the result in C structs.

use crate::assets::{CelId, Picture};
use crate::compose::{
    CellPainter, Cels, Frame, PieceList, PiecePainter, PixelPainter, PixelsAndText, RowFold, Shading,
    StandIns,
};
use arcade_api::View;
use arcade_api::abi::{self, Array, EffectsBy, Growable, SceneImage, SceneMesh};

pub enum ViewPainter {
    Cells(Box<CellPainter>),
    Pixels(Box<PixelPainter>),
    PixelsAndText(Box<PixelsAndText>),
    /// The vectors hold the last images and meshes in their C form, so that their memory is used again.
    Scene(Box<PiecePainter>, Vec<SceneImage>, Vec<SceneMesh>),
}

pub enum PaintedView<'a> {
    Cells(&'a CellPainter),
    Pixels(&'a Picture),
    PixelsAndText(&'a PixelsAndText),
    /// The images and meshes point into what the list borrows.
    Scene(PieceList<'a>, &'a [SceneImage], &'a [SceneMesh]),
}

pub fn is_cells(view: View) -> bool {
    [View::CELLS, View::ASCII_CELLS].contains(&view)
}

impl ViewPainter {
    pub fn new(view: View, effects_by: EffectsBy) -> Self {
        match view {
            View::PIXELS => Self::Pixels(Box::default()),
            View::PIXELS_AND_TEXT => Self::PixelsAndText(Box::default()),
            View::SCENE if effects_by == EffectsBy::CORE => {
                Self::Scene(Box::new(PiecePainter::applying_effects()), Vec::new(), Vec::new())
            }
            View::SCENE => Self::Scene(Box::default(), Vec::new(), Vec::new()),
            _ => Self::Cells(Box::new(CellPainter::new(view == View::ASCII_CELLS))),
        }
    }

    /// Notes that the core no longer has this cel. Only a lib that takes scenes can have kept anything of it.
    pub fn release(&mut self, cel: CelId) {
        if let Self::Scene(painter, ..) = self {
            painter.release(cel);
        }
    }

    pub fn paint<'a>(&'a mut self, frame: &'a Frame, cels: &'a Cels) -> PaintedView<'a> {
        self.paint_folded(frame, cels, None, &mut StandIns)
    }

    /// With a `fold`, a view that has cells comes out one row shorter.
    pub fn paint_folded<'a>(
        &'a mut self,
        frame: &'a Frame,
        cels: &'a Cels,
        fold: Option<&mut RowFold>,
        shading: &mut dyn Shading,
    ) -> PaintedView<'a> {
        match self {
            Self::Cells(cells) => {
                cells.paint(frame, cels);
                fold.into_iter().for_each(|fold| cells.fold(fold));
                PaintedView::Cells(cells)
            }
            Self::Pixels(pixels) => {
                pixels.paint_shaded(frame, cels, shading);
                PaintedView::Pixels(&pixels.picture)
            }
            Self::PixelsAndText(view) => {
                view.paint(frame, cels);
                fold.into_iter().for_each(|fold| view.fold(fold));
                PaintedView::PixelsAndText(view)
            }
            Self::Scene(painter, images, meshes) => {
                let list = painter.paint_shaded(frame, cels, shading);
                images.clear();
                images.extend(list.images().map(|(image, pixels)| SceneImage {
                    id: image.id,
                    width: image.width,
                    height: image.height,
                    pixels: pixels.map_or(std::ptr::null(), <[_]>::as_ptr),
                }));
                meshes.clear();
                meshes.extend(list.meshes());
                PaintedView::Scene(list, images, meshes)
            }
        }
    }
}

impl PaintedView<'_> {
    /// Returns structs that point into `self`. The frame has no flags, and is yet to be given the scene.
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
            Self::PixelsAndText(view) => {
                let (frame, _) = Self::Pixels(&view.pixels.picture).to_raw();
                (abi::Frame { cells: Array::new(&view.cells.cells), ..frame }, None)
            }
            Self::Scene(
                ref list @ PieceList { size, passes, pieces, swaps, released, .. },
                images,
                meshes,
            ) => {
                let scene = abi::Scene {
                    size: abi::Scene::SIZE,
                    passes: Array::new(passes),
                    pieces: Array::new(pieces),
                    images: Array::new(images),
                    swaps: Array::new(swaps),
                    meshes: Array::new(meshes),
                    released: Array::new(released),
                    shader_calls: Array::new(list.shader_calls()),
                };
                (sized(size.0, size.1), Some(scene))
            }
        }
    }
}
