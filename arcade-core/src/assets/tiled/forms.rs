//! Makes the cel of a tile or of a piece of an image layer, with its text form and its 3D form.

use super::look::TileLook;
use super::roles::Role;
use super::shade::Shade;
use crate::assets::{Cel, Form, Mark, Picture, TextForm, mirrored};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_FLIP_DIAGONAL, CELL_FLIP_X, CELL_FLIP_Y, CELL_HEIGHT, CELL_WIDTH, TILE};
use arcade_formats::Model;

/// Ground is only a background, so that walls and figures stand out with no colour too.
pub const GROUND: char = ' ';
pub const WALL: char = '▓';
const CELL: (usize, usize) = (CELL_WIDTH as usize, CELL_HEIGHT as usize);

pub struct TileForms<'a> {
    pub role: Role,
    pub look: TileLook<'a>,
    /// These are the bits of a cell, which the picture has been through already.
    pub flips: u32,
    /// The shorter side of the map's tiles, in pixels.
    pub grid_side: i32,
}

impl TileForms<'_> {
    pub fn cel(&self, picture: Picture) -> Cel {
        let (text, model) = (self.text_form(&picture), self.model());
        Cel::with_forms(picture, text, model)
    }

    fn text_form(&self, picture: &Picture) -> TextForm {
        let TileLook { color, background, .. } = self.look;
        match (self.look.text, self.role) {
            (Some(text), _) => self.written(text, picture),
            (None, Role::Wall | Role::Patch) => cell_by_cell(picture, |shade| {
                Some((WALL, color.unwrap_or(shade.lit()), background.unwrap_or(shade.dimmed())))
            }),
            (None, Role::Ground) => cell_by_cell(picture, |shade| {
                Some((GROUND, Color::NONE, background.unwrap_or(shade.dimmed())))
            }),
            (None, Role::Thing) => {
                let mut form = TextForm::from_picture(picture);
                form.marks.iter_mut().for_each(|mark| mark.color = color.unwrap_or(mark.color));
                form
            }
        }
    }

    /// The text is repeated over a full tile, and stands in the middle of a thing.
    fn written(&self, text: &str, picture: &Picture) -> TextForm {
        let color = self.look.color.unwrap_or_else(|| Shade::of(picture.pixels.iter().copied()).lit());
        let background = self.look.background.unwrap_or(Color::NONE);
        let own =
            [text.lines().map(text::columns).max().unwrap_or(0), text.lines().count()].map(|it| it.max(1));
        let size = [picture.width.div_ceil(CELL.0), picture.height.div_ceil(CELL.1)];
        let starts = |axis: usize| match self.role {
            Role::Thing => (size[axis].saturating_sub(own[axis]) / 2..size[axis]).step_by(usize::MAX),
            _ => (0..size[axis]).step_by(own[axis]),
        };
        let has = |flip: u32| self.flips & (flip | CELL_FLIP_DIAGONAL) == flip;
        let flips = (has(CELL_FLIP_X), has(CELL_FLIP_Y));
        let mut marks = Vec::new();
        for (left, top) in starts(1).flat_map(|top| starts(0).map(move |left| (left, top))) {
            for (line, row) in text.lines().zip(top..size[1]) {
                let (row, mut end) = (if flips.1 { size[1] - 1 - row } else { row }, left);
                for (glyph, width) in line.chars().filter_map(text::glyph) {
                    end += width;
                    if end <= size[0] && (glyph != ' ' || background.a > 0) {
                        let column = if flips.0 { size[0] - end } else { end - width };
                        marks.push(Mark { column, row, glyph: mirrored(glyph, flips), color, background });
                    }
                }
            }
        }
        TextForm { columns: size[0], rows: size[1], marks }
    }

    fn model(&self) -> Model {
        let form = self.look.form.or(match self.role {
            Role::Wall => Some(Form::Block),
            Role::Patch | Role::Ground if self.look.height > Some(0.0) => Some(Form::Block),
            Role::Patch | Role::Ground => Some(Form::Flat),
            Role::Thing => None,
        });
        let height = self.look.height.or((form == Some(Form::Block)).then_some(0.75));
        let height = height.map(|tiles| tiles * self.grid_side as f32 / TILE as f32);
        Model { form, height, ..Model::default() }
    }
}

pub fn backdrop_cel(picture: Picture) -> Cel {
    let text = cell_by_cell(&picture, |shade| {
        (shade.mean.a > 0).then(|| (GROUND, Color::NONE, shade.dimmed().alpha(shade.mean.a)))
    });
    Cel::with_forms(picture, text, Model { form: Some(Form::Flat), ..Model::default() })
}

/// `mark` gives the glyph, the colour and the background for the shade of each cell's pixels.
fn cell_by_cell(picture: &Picture, mark: impl Fn(Shade) -> Option<(char, Color, Color)>) -> TextForm {
    let (columns, rows) = (picture.width.div_ceil(CELL.0), picture.height.div_ceil(CELL.1));
    let in_cell = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        let lines = picture.pixels.chunks(picture.width).skip(row * CELL.1).take(CELL.1);
        let pixels = lines.flat_map(|line| line[column * CELL.0..].iter().take(CELL.0).copied());
        mark(Shade::of(pixels)).map(|(glyph, color, background)| Mark {
            column,
            row,
            glyph,
            color,
            background,
        })
    };
    TextForm { columns, rows, marks: (0..columns * rows).filter_map(in_cell).collect() }
}
