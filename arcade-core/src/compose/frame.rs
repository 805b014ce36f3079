//! A whole screen, with every name and time resolved, so that equal frames look the same.

use super::Area;
use super::scene::{Scene, Span, Thing};
use crate::assets::{Assets, Cel, CelId};
use arcade_api::Color;
use arcade_api::abi::TILE;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const NO_TINT: Color = Color::hex(0xff_ffff);

/// Keeps a position or size far enough from overflow that sums of them need no checks.
pub(super) fn tame(number: i32) -> i32 {
    number.clamp(-(1 << 24), 1 << 24)
}

pub(super) fn tinted(color: Color, tint: Color) -> Color {
    let times = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
    Color {
        r: times(color.r, tint.r),
        g: times(color.g, tint.g),
        b: times(color.b, tint.b),
        a: times(color.a, tint.a),
    }
}

/// The cels that a frame refers to.
pub type Cels = HashMap<CelId, Arc<Cel>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub width: i32,
    pub height: i32,
    pub(super) items: Vec<Item>,
    pub(super) text: String,
    #[serde(with = "serde_bytes")]
    pub(super) bytes: Vec<u8>,
    pub(super) tile_cels: Vec<CelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Item {
    /// Bounds the items that follow.
    Clip(Area),
    Cel {
        x: i32,
        y: i32,
        cel: CelId,
        tint: Color,
    },
    Tiles {
        x: i32,
        y: i32,
        columns: u16,
        tiles: Span,
        cels: Span,
        tint: Color,
    },
    Text {
        x: i32,
        y: i32,
        text: Span,
        color: Color,
        background: Color,
    },
    Fill(Area, Color),
    Pixels {
        x: i32,
        y: i32,
        width: u16,
        rgba: Span,
    },
}

/// Where and when a scene appears in a frame.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The part of the frame that it may paint.
    pub area: Area,
    /// The scene's pixel that lands on the area's top left corner.
    pub scroll: (i32, i32),
    pub with_hud: bool,
    /// For animations: the ticks so far, and how many make a second.
    pub tick: u64,
    pub tick_rate: f32,
}

impl Placement {
    /// A whole scene whose animations stand still.
    pub fn still(area: Area) -> Self {
        Self { area, scroll: (0, 0), with_hud: true, tick: 0, tick_rate: 60.0 }
    }
}

/// What each view does with a frame's items. Positions and clips are in pixels.
pub(super) trait Painter {
    fn clip(&mut self, area: Area);
    fn cel(&mut self, x: i32, y: i32, cel: &Cel, tint: Color);
    fn text(&mut self, x: i32, y: i32, text: &str, color: Color, background: Color);
    fn fill(&mut self, area: Area, color: Color);
    fn pixels(&mut self, x: i32, y: i32, width: usize, rgba: &[u8]);
}

impl Frame {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// Lays `scene` over what is there, and adds the cels that it needs to `cels`.
    pub fn add(&mut self, scene: &Scene, place: Placement, assets: &mut Assets, cels: &mut Cels) {
        let mut cel = |name: Span, state: &str, time: Option<u32>| {
            let ms = time.map_or(place.tick, u64::from) as f64 * 1000.0 / f64::from(place.tick_rate);
            let cel = assets.cel(scene.text(name), state, ms as u64);
            cels.entry(cel.id).or_insert(cel).id
        };
        self.items.push(Item::Clip(place.area.within(self.area())));
        for command in scene.commands.iter().filter(|command| place.with_hud || !command.hud) {
            let x = tame(command.x) + place.area.x - place.scroll.0;
            let y = tame(command.y) + place.area.y - place.scroll.1;
            let color = command.color;
            let mut copy = |span| Span::of(&mut self.bytes, scene.bytes(span).iter().copied());
            self.items.push(match command.thing {
                Thing::Sprite { name, state, time } => {
                    Item::Cel { x, y, cel: cel(name, scene.text(state), time), tint: color }
                }
                Thing::Tiles { name, states, time, columns, tiles } => {
                    let cels = Span::of(
                        &mut self.tile_cels,
                        scene.states(states).map(|state| cel(name, state, time)),
                    );
                    Item::Tiles { x, y, columns, tiles: copy(tiles), cels, tint: color }
                }
                Thing::Text { text, background } => Item::Text {
                    x,
                    y,
                    text: Span::of_text(&mut self.text, scene.text(text)),
                    color,
                    background,
                },
                Thing::Rect { width, height } => {
                    Item::Fill(Area::new(x, y, tame(width), tame(height)), color)
                }
                Thing::Pixels { width, rgba } => Item::Pixels { x, y, width, rgba: copy(rgba) },
            });
        }
    }

    pub(super) fn paint(&self, cels: &Cels, painter: &mut impl Painter) {
        for item in &self.items {
            match *item {
                Item::Clip(area) => painter.clip(area),
                Item::Cel { x, y, cel, tint } => painter.cel(x, y, &cels[&cel], tint),
                Item::Tiles { x, y, columns, tiles, cels: used, tint } => {
                    let used = &self.tile_cels[used.range()];
                    for (row, tiles) in (0..).zip(self.bytes[tiles.range()].chunks(columns.max(1).into())) {
                        for (column, tile) in (0..).zip(tiles) {
                            if let Some(cel) = used.get(usize::from(*tile).wrapping_sub(1)) {
                                painter.cel(x + column * TILE, y + row * TILE, &cels[cel], tint);
                            }
                        }
                    }
                }
                Item::Text { x, y, text, color, background } => {
                    painter.text(x, y, &self.text[text.range()], color, background);
                }
                Item::Fill(area, color) => painter.fill(area, color),
                Item::Pixels { x, y, width, rgba } => {
                    painter.pixels(x, y, width.into(), &self.bytes[rgba.range()])
                }
            }
        }
    }
}
