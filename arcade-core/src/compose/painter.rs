//! The walk through a frame that the views share.

use super::area::Area;
use super::coord::clamp_coord;
use super::display_list::{Cels, DisplayList, Item, TargetPass, World};
use super::effect::{Effect, color_pairs};
use super::frame::Frame;
use super::shape::Shape;
use super::span::Span;
use super::transform::Transform;
use crate::assets::Cel;
use arcade_api::Color;
use arcade_api::abi::{CELL_WIDTH, TILE};

/// An item lands here.
#[derive(Clone, Copy)]
pub enum Position {
    /// The item is not transformed, and this is its top left corner.
    At(i32, i32),
    Transformed(Transform),
}

impl Position {
    pub fn transform(self) -> Transform {
        match self {
            Self::At(x, y) => Transform::IDENTITY.translated(x, y),
            Self::Transformed(transform) => transform,
        }
    }

    /// Returns the position of a part that starts so many pixels into the item.
    pub fn offset(self, right: i32, down: i32) -> Self {
        match self {
            Self::At(x, y) => Self::At(x + clamp_coord(right), y + clamp_coord(down)),
            Self::Transformed(transform) => {
                Self::Transformed(transform.with_origin(right as f32, down as f32))
            }
        }
    }
}

/// Pixels that a game has drawn as they are.
#[derive(Clone, Copy)]
pub struct Bitmap<'a> {
    pub width: usize,
    pub pixels: &'a [Color],
    /// The span of the frame's bytes that holds the pixels.
    pub rgba: Span,
}

impl Bitmap<'_> {
    pub fn height(self) -> usize {
        self.pixels.len().checked_div(self.width).unwrap_or(0)
    }
}

/// Each view paints a frame's items in its own way. Positions and clips are in pixels.
pub trait Painter {
    /// Starts on the screen, or on a transparent texture for a pass.
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize);
    fn end_pass(&mut self, pass: usize);
    fn begin_world(&mut self, _world: &World) {}
    fn end_world(&mut self, _screen: Area) {}
    fn begin_group(&mut self, area: Area);
    fn end_group(&mut self);
    fn clip(&mut self, area: Area);
    fn erase(&mut self);
    /// `pairs` holds the colours of a palette swap, and is empty for other effects.
    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]);
    fn cel(&mut self, position: Position, cel: &Cel, tint: Color);
    /// `is_gapless` says that the tile's grid has no empty tile.
    fn tile(&mut self, position: Position, cel: &Cel, tint: Color, _paves: bool) {
        self.cel(position, cel, tint);
    }
    /// Paints a tile of any size, which must meet its neighbours.
    fn fitted_tile(&mut self, position: Position, cel: &Cel, tint: Color, is_gapless: bool) {
        self.tile(position, cel, tint, is_gapless);
    }
    /// Returns whether this view's letters can stand only in cells.
    fn has_text_in_cells(&self) -> bool {
        false
    }
    fn text(&mut self, position: Position, text: &str, color: Color, background: Color);
    fn fill(&mut self, area: Area, color: Color);
    fn shape(&mut self, position: Position, shape: Shape, color: Color);
    fn bitmap(&mut self, position: Position, bitmap: Bitmap, tint: Color);
    fn target(&mut self, position: Position, pass: usize, tint: Color);
}

/// Gives each shader its stand-in.
pub fn paint_frame(frame: &Frame, cels: &Cels, painter: &mut impl Painter) {
    paint_shaded(frame, cels, painter, &mut |_, _| false);
}

/// It is given the index of a shader's call where that is due, and returns false to have the stand-in used.
type Shade<'a, P> = &'a mut dyn FnMut(&mut P, u32) -> bool;

pub fn paint_shaded<P: Painter>(frame: &Frame, cels: &Cels, painter: &mut P, shade: Shade<P>) {
    let list = &frame.list;
    for (index, TargetPass { width, height, items }) in list.passes.iter().enumerate() {
        painter.begin(Some(index), usize::from(*width), usize::from(*height));
        paint_items(list, &list.pass_items[items.range()], cels, painter, shade);
        painter.end_pass(index);
    }
    painter.begin(None, frame.width as usize, frame.height as usize);
    let Some(world) = &list.world else { return paint_items(list, &list.items, cels, painter, shade) };
    let span = world.items.range();
    paint_items(list, &list.items[..span.start], cels, painter, shade);
    painter.begin_world(world);
    paint_items(list, &list.items[span.clone()], cels, painter, shade);
    painter.end_world(frame.area());
    paint_items(list, &list.items[span.end..], cels, painter, shade);
}

fn paint_items<P: Painter>(
    list: &DisplayList,
    items: &[Item],
    cels: &Cels,
    painter: &mut P,
    shade: Shade<P>,
) {
    let mut transform: Option<Transform> = None;
    let mut items = items.iter();
    while let Some(item) = items.next() {
        let position =
            move |x, y| transform.map_or(Position::At(x, y), |it| Position::Transformed(it.translated(x, y)));
        match *item {
            Item::Clip(area) => painter.clip(area),
            Item::Transform(new) => transform = (new != Transform::IDENTITY).then_some(new),
            Item::Cel { x, y, cel, tint } => painter.cel(position(x, y), &cels[&cel], tint),
            Item::Tiles { x, y, columns, tiles, cels: used, tint } => {
                let (used, position) = (&list.tile_cels[used.range()], position(x, y));
                let is_gapless = !list.bytes[tiles.range()].contains(&0);
                for (row, tiles) in (0..).zip(list.bytes[tiles.range()].chunks(columns.max(1).into())) {
                    for (column, tile) in (0..).zip(tiles) {
                        if let Some(cel) = used.get(usize::from(*tile).wrapping_sub(1)) {
                            painter.tile(
                                position.offset(column * TILE, row * TILE),
                                &cels[cel],
                                tint,
                                is_gapless,
                            );
                        }
                    }
                }
            }
            Item::Tile { x, y, cel, tint, is_gapless } => {
                painter.fitted_tile(position(x, y), &cels[&cel], tint, is_gapless);
            }
            Item::Text { x, y, text, color, background, is_off_center } => {
                let position = match is_off_center && !painter.has_text_in_cells() {
                    true => position(x, y).offset(-CELL_WIDTH / 2, 0),
                    false => position(x, y),
                };
                painter.text(position, &list.text[text.range()], color, background);
            }
            Item::Fill(area, color) => painter.fill(area, color),
            Item::Bitmap { x, y, width, rgba, tint } => {
                let pixels = Color::from_bytes(&list.bytes[rgba.range()]);
                painter.bitmap(position(x, y), Bitmap { width: width.into(), pixels, rgba }, tint);
            }
            Item::Shape { x, y, shape, color } => painter.shape(position(x, y), shape, color),
            Item::Target { x, y, pass, tint } => painter.target(position(x, y), pass.into(), tint),
            Item::Erase => painter.erase(),
            Item::Group(area) => painter.begin_group(area),
            Item::EndGroup => painter.end_group(),
            Item::Effect(effect @ Effect::PaletteSwap { pairs }) => {
                painter.effect(effect, color_pairs(&list.bytes[pairs.range()]));
            }
            Item::Effect(effect) => painter.effect(effect, &[]),
            Item::Shader { call, has_stand_in } => {
                if shade(painter, call) && has_stand_in {
                    items.next();
                }
            }
        }
    }
}
