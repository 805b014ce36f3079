//! From each of a frame's items to its pieces.

use super::{Pieces, forms};
use crate::assets::{Cel, Font};
use crate::compose::frame::{NO_TINT, World};
use crate::compose::painter::{Painter, Spot};
use crate::compose::{Area, Effect, Form, Shape, Transform};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, Pass, PassFlags, Piece, PieceForm, PieceKind};
use xxhash_rust::xxh3::xxh3_64;

const GLYPH: (usize, usize) = (CELL_WIDTH as usize, CELL_HEIGHT as usize);
/// An ellipse or an outline up to this size is one picture, and a larger one a piece for each row.
const LARGEST_MASK: i32 = 64;

fn sides((width, height): (usize, usize)) -> (f32, f32) {
    (width as f32, height as f32)
}

impl Pieces {
    fn sprite(&mut self, kind: PieceKind, spot: Spot, cel: &Cel, tint: Color, paves: bool) {
        let (place, size) = (spot.transform(), (cel.picture.width, cel.picture.height));
        if let Some(piece) = self.piece(kind, place, sides(size), tint).filter(|_| size.0 * size.1 > 0) {
            let ((form, height), (across, down)) = (forms::of_cel(cel, paves), place.stretch());
            let height = height * if form == PieceForm::BILLBOARD { down } else { across.min(down) };
            self.pending.push(Piece { image: self.images.of_cel(cel), form, height, ..piece });
        }
    }

    fn plain(&self, area: Area, color: Color) -> Option<Piece> {
        let place = Transform::NONE.moved(area.x, area.y);
        self.piece(PieceKind::SHAPE, place, sides(area.size()), color).filter(|_| !area.is_empty())
    }

    fn mask(&mut self, shape: Shape, place: Transform, bounds: Area, color: Color) {
        let Some(piece) = self.plain(bounds, color) else { return };
        let place @ Transform { xx, xy, yx, yy, dx, dy } = place.moved(-bounds.x, -bounds.y);
        let (size, Shape { form, width, height, thickness }) = (bounds.size(), shape);
        let (across, down) = sides(size);
        let numbers = [xx, xy, yx, yy, dx, dy, width, height, thickness, across, down, f32::from(form as u8)];
        let key = xxh3_64(numbers.map(f32::to_le_bytes).as_flattened());
        let image = self.images.made(key, size, |pixels| {
            shape.cover(place, Area { x: 0, y: 0, ..bounds }, |row, columns| {
                pixels[row as usize * size.0..][columns.start as usize..columns.end as usize].fill(NO_TINT);
            });
        });
        let piece = Piece { image, ..piece };
        self.pending.push(if thickness == 0.0 {
            forms::raised(piece, PieceForm::VOXELS, self.area)
        } else {
            piece
        });
    }
}

impl Painter for Pieces {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        let target = pass.map_or(0, |_| self.images.add(0, (width.max(1), height.max(1)), None));
        self.targets.extend(pass.map(|_| target));
        self.start(target, Area::new(0, 0, width as i32, height as i32), PassFlags::default());
    }

    fn end_pass(&mut self, _pass: usize) {
        self.flush();
    }

    fn begin_world(&mut self, world: &World) {
        self.start(0, world.area, PassFlags::WORLD | PassFlags::FIRST);
        self.pass.focus = world.focus.map_or(self.pass.focus, |(x, y)| [x as f32, y as f32]);
    }

    fn end_world(&mut self, screen: Area) {
        self.start(0, screen, PassFlags::default());
    }

    fn begin_group(&mut self, area: Area) {
        self.group = Some((area, self.pending.len()));
        self.group_effects.clear();
    }

    fn end_group(&mut self) {
        if let Some((area, start)) = self.group.take() {
            self.settle_group(area, start);
        }
    }

    fn clip(&mut self, area: Area) {
        self.clip = area;
    }

    fn erase(&mut self) {
        self.filter(Pass { flags: PassFlags::ERASE, ..Pass::default() }, self.clip);
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let step = self.step_for(effect, pairs);
        if self.group.is_some() { self.group_effects.push(step) } else { self.filter(step, self.clip) }
    }

    fn cel(&mut self, spot: Spot, cel: &Cel, tint: Color) {
        self.sprite(PieceKind::SPRITE, spot, cel, tint, false);
    }

    fn tile(&mut self, spot: Spot, cel: &Cel, tint: Color, paves: bool) {
        self.sprite(PieceKind::TILE, spot, cel, tint, paves);
    }

    fn text(&mut self, spot: Spot, words: &str, color: Color, background: Color) {
        let size = (text::columns(words) * GLYPH.0, GLYPH.1);
        let Some(line) = self.piece(PieceKind::LINE, spot.transform(), sides(size), background) else {
            return;
        };
        self.pending.push(line);
        let mut column = 0;
        for (character, cells) in words.chars().filter_map(text::glyph) {
            let place = spot.part(column * CELL_WIDTH, 0).transform();
            column += cells as i32;
            if let Some(piece) =
                self.piece(PieceKind::GLYPH, place, sides(GLYPH), color).filter(|_| character != ' ')
            {
                let image = self.images.made(character.into(), GLYPH, |pixels| {
                    let rows = Font::shared().glyph(character);
                    let inked =
                        rows.iter().flat_map(|bits| (0..GLYPH.0).map(move |x| bits & (0x80 >> x) != 0));
                    pixels
                        .iter_mut()
                        .zip(inked)
                        .filter(|(_, ink)| *ink)
                        .for_each(|(pixel, _)| *pixel = NO_TINT);
                });
                self.pending.push(Piece { code: character.into(), image, ..piece });
            }
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        let piece = self.plain(area, color).map(|piece| forms::raised(piece, PieceForm::BLOCK, self.area));
        self.pending.extend(piece);
    }

    fn shape(&mut self, spot: Spot, shape: Shape, color: Color) {
        let (strip, place) = shape.without_line(spot.transform());
        let bounds = place.bounds(strip.width, strip.height);
        if strip.width <= 0.0 || strip.height <= 0.0 {
        } else if strip.form == Form::Rect && strip.thickness == 0.0 {
            let piece = self.piece(PieceKind::SHAPE, place, (strip.width, strip.height), color);
            self.pending.extend(piece.map(|piece| forms::raised(piece, PieceForm::BLOCK, self.area)));
        } else if bounds.width.max(bounds.height) <= LARGEST_MASK {
            self.mask(strip, place, bounds, color);
        } else {
            strip.cover(place, self.reach(), |row, columns| {
                self.pending
                    .extend(self.plain(Area::new(columns.start, row, columns.len() as i32, 1), color));
            });
        }
    }

    fn pixels(&mut self, spot: Spot, width: usize, pixels: &[Color], tint: Color) {
        let size = (width, pixels.len().checked_div(width).unwrap_or(0));
        if let Some(piece) =
            self.piece(PieceKind::PIXELS, spot.transform(), sides(size), tint).filter(|_| size.1 > 0)
        {
            self.pending.push(Piece { image: self.images.add(0, size, Some(pixels)), ..piece });
        }
    }

    fn target(&mut self, spot: Spot, pass: usize, tint: Color) {
        let Some(&image) = self.targets.get(pass).filter(|image| **image != self.pass.target) else { return };
        let source = self.images.list[image as usize - 1];
        let size = (source.width as f32, source.height as f32);
        if let Some(piece) = self.piece(PieceKind::PIXELS, spot.transform(), size, tint) {
            self.show_target(Piece { image, ..piece }, spot);
        }
    }
}
