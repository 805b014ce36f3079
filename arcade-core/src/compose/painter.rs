//! The walk through a frame that the views share.

use super::effect::color_pairs;
use super::frame::{Item, Pass, World, tame};
use super::{Area, Cels, Effect, Frame, Shape, Transform};
use crate::assets::Cel;
use arcade_api::Color;
use arcade_api::abi::TILE;

/// Where a thing lands.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// Its top left corner.
    At(i32, i32),
    Transformed(Transform),
}

impl Spot {
    pub fn transform(self) -> Transform {
        match self {
            Self::At(x, y) => Transform::NONE.moved(x, y),
            Self::Transformed(transform) => transform,
        }
    }

    /// The spot of a part that starts so many pixels into the thing.
    pub fn part(self, right: i32, down: i32) -> Self {
        match self {
            Self::At(x, y) => Self::At(x + tame(right), y + tame(down)),
            Self::Transformed(transform) => {
                Self::Transformed(transform.starting_at(right as f32, down as f32))
            }
        }
    }
}

/// What each view does with a frame's items. Positions and clips are in pixels.
pub(super) trait Painter {
    /// Starts on the screen, or on a transparent texture for a pass.
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize);
    fn end_pass(&mut self, pass: usize);
    fn begin_world(&mut self, _world: &World) {}
    fn end_world(&mut self, _screen: Area) {}
    fn begin_group(&mut self, area: Area);
    fn end_group(&mut self);
    fn clip(&mut self, area: Area);
    fn erase(&mut self);
    /// `pairs` are those of a palette swap.
    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]);
    fn cel(&mut self, spot: Spot, cel: &Cel, tint: Color);
    /// `paves`: its grid has no gaps.
    fn tile(&mut self, spot: Spot, cel: &Cel, tint: Color, _paves: bool) {
        self.cel(spot, cel, tint);
    }
    fn text(&mut self, spot: Spot, text: &str, color: Color, background: Color);
    fn fill(&mut self, area: Area, color: Color);
    fn shape(&mut self, spot: Spot, shape: Shape, color: Color);
    fn pixels(&mut self, spot: Spot, width: usize, pixels: &[Color], tint: Color);
    fn target(&mut self, spot: Spot, pass: usize, tint: Color);
}

impl Frame {
    pub(super) fn paint(&self, cels: &Cels, painter: &mut impl Painter) {
        for (index, Pass { width, height, items }) in self.passes.iter().enumerate() {
            painter.begin(Some(index), usize::from(*width), usize::from(*height));
            self.paint_items(&self.pass_items[items.range()], cels, painter);
            painter.end_pass(index);
        }
        painter.begin(None, self.width as usize, self.height as usize);
        let Some(world) = &self.world else { return self.paint_items(&self.items, cels, painter) };
        let span = world.items.range();
        self.paint_items(&self.items[..span.start], cels, painter);
        painter.begin_world(world);
        self.paint_items(&self.items[span.clone()], cels, painter);
        painter.end_world(self.area());
        self.paint_items(&self.items[span.end..], cels, painter);
    }

    fn paint_items(&self, items: &[Item], cels: &Cels, painter: &mut impl Painter) {
        let mut transform: Option<Transform> = None;
        for item in items {
            let spot = move |x, y| transform.map_or(Spot::At(x, y), |it| Spot::Transformed(it.moved(x, y)));
            match *item {
                Item::Clip(area) => painter.clip(area),
                Item::Transform(new) => transform = (new != Transform::NONE).then_some(new),
                Item::Cel { x, y, cel, tint } => painter.cel(spot(x, y), &cels[&cel], tint),
                Item::Tiles { x, y, columns, tiles, cels: used, tint } => {
                    let (used, spot) = (&self.tile_cels[used.range()], spot(x, y));
                    let paves = !self.bytes[tiles.range()].contains(&0);
                    for (row, tiles) in (0..).zip(self.bytes[tiles.range()].chunks(columns.max(1).into())) {
                        for (column, tile) in (0..).zip(tiles) {
                            if let Some(cel) = used.get(usize::from(*tile).wrapping_sub(1)) {
                                painter.tile(spot.part(column * TILE, row * TILE), &cels[cel], tint, paves);
                            }
                        }
                    }
                }
                Item::Text { x, y, text, color, background } => {
                    painter.text(spot(x, y), &self.text[text.range()], color, background);
                }
                Item::Fill(area, color) => painter.fill(area, color),
                Item::Pixels { x, y, width, rgba, tint } => painter.pixels(
                    spot(x, y),
                    width.into(),
                    Color::from_bytes(&self.bytes[rgba.range()]),
                    tint,
                ),
                Item::Shape { x, y, shape, color } => painter.shape(spot(x, y), shape, color),
                Item::Target { x, y, pass, tint } => painter.target(spot(x, y), pass.into(), tint),
                Item::Erase => painter.erase(),
                Item::Group(area) => painter.begin_group(area),
                Item::EndGroup => painter.end_group(),
                Item::Effect(effect @ Effect::PaletteSwap { pairs }) => {
                    painter.effect(effect, color_pairs(&self.bytes[pairs.range()]));
                }
                Item::Effect(effect) => painter.effect(effect, &[]),
            }
        }
    }
}
