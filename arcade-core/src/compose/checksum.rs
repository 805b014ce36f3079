//! The hash of a scene, which replays store. docs/drawing.md defines it.
//!
//! It must not change with the way a scene is kept. Whatever is added to the canvas gets a new tag,
//! and writes nothing where it is not used.

use super::area::Area;
use super::commands::{Command, CommandList, DrawOp};
use super::effect::Effect;
use super::shader_use::ShaderUse;
use super::shape::{Shape, ShapeKind};
use super::tiling::{MapCommand, Selection, TileGrid};
use super::transform::Transform;
use arcade_api::Color;
use xxhash_rust::xxh3::Xxh3;

pub fn checksum(list: &CommandList, focus: Option<(i32, i32)>, score: i64) -> u64 {
    let mut hasher = Hasher { list, hash: Xxh3::new() };
    hasher.record("score", &[score]);
    focus.iter().for_each(|(x, y)| hasher.record("focus", &[*x, *y]));
    list.passes.iter().for_each(|(width, height)| hasher.record("pass", &[*width, *height]));
    list.commands.iter().for_each(|command| hasher.command(command));
    hasher.hash.digest()
}

fn rgba(Color { r, g, b, a }: Color) -> i64 {
    u32::from_be_bytes([r, g, b, a]).into()
}

/// Converts to a fixed point that is coarse enough to hide the last bits of a sine, in which machines differ.
fn fixed(number: f32) -> i64 {
    (f64::from(number) * 256.0).round() as i64
}

struct Hasher<'a> {
    list: &'a CommandList,
    hash: Xxh3,
}

impl Hasher<'_> {
    fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.hash.update(&(bytes.as_ref().len() as i64).to_le_bytes());
        self.hash.update(bytes.as_ref());
    }

    fn record(&mut self, tag: &str, numbers: &[impl Copy + Into<i64>]) {
        self.bytes(tag);
        numbers.iter().for_each(|number| self.hash.update(&(*number).into().to_le_bytes()));
    }

    fn command(&mut self, command: &Command) {
        let Command { pass, hud, layer, x, y, color, op, style: _ } = *command;
        let onto = pass.map_or(-1, i64::from);
        self.record("draw", &[onto, hud.into(), layer.into(), x.into(), y.into(), rgba(color)]);
        self.op(op);
        let (list, style) = (self.list, self.list.style(command));
        if style.transform != Transform::IDENTITY {
            let Transform { xx, xy, yx, yy, dx, dy } = style.transform;
            self.record("transform", &[xx, xy, yx, yy, dx, dy].map(fixed));
        }
        if let Some(Area { x, y, width, height }) = style.clip {
            self.record("clip", &[x, y, width, height]);
        }
        list.effects(style.effects).iter().for_each(|effect| self.effect(*effect));
    }

    fn op(&mut self, op: DrawOp) {
        let (list, ticks) = (self.list, |time: Option<u32>| time.map_or(-1, i64::from));
        match op {
            DrawOp::Sprite { name, state, time } => {
                self.record("sprite", &[ticks(time)]);
                [name, state].into_iter().for_each(|text| self.bytes(list.text(text)));
            }
            DrawOp::Tiles { name, states, time, columns, tiles } => {
                self.record("tiles", &[ticks(time), columns.into(), list.states(states).count() as i64]);
                self.bytes(list.text(name));
                list.states(states).for_each(|state| self.bytes(state));
                self.bytes(list.bytes(tiles));
            }
            DrawOp::TileGrid(TileGrid {
                name,
                states,
                time,
                columns,
                tiles,
                is_wide,
                size: [width, height],
            }) => {
                self.op(DrawOp::Tiles { name, states, time, columns, tiles });
                self.record("grid", &[is_wide.into(), width, height]);
            }
            DrawOp::TileMap(MapCommand { name, layer, selection, time, changes }) => {
                let side = match selection {
                    Selection::Below => -1,
                    Selection::Itself => 0,
                    Selection::Above => 1,
                };
                self.record("map", &[ticks(time), side]);
                [name, layer].into_iter().for_each(|text| self.bytes(list.text(text)));
                self.bytes(list.bytes(changes));
            }
            DrawOp::Text { text, background, is_off_center: _, has_player_names: _ } => {
                self.record("text", &[rgba(background)]);
                self.bytes(list.text(text));
            }
            DrawOp::FontText { font, text, background, halves } => {
                self.record("lettering", &[rgba(background), halves.into()]);
                self.bytes(list.text(font));
                self.bytes(list.text(text));
            }
            DrawOp::SpriteRegion { name, state, time, region } => {
                self.op(DrawOp::Sprite { name, state, time });
                self.record("region", &region.source);
                self.record("stretch", &region.size.map(fixed));
            }
            DrawOp::Rect { width, height } => self.record("fill", &[width, height]),
            DrawOp::Bitmap { width, rgba } => {
                self.record("pixels", &[width]);
                self.bytes(list.bytes(rgba));
            }
            DrawOp::Shape(Shape { kind, width, height, thickness }) => {
                let tag = match kind {
                    ShapeKind::Rect => "rect",
                    ShapeKind::Ellipse => "ellipse",
                    ShapeKind::Line => "line",
                };
                self.record(tag, &[width, height, thickness].map(fixed));
            }
            DrawOp::Target { pass } => self.record("target", &[pass]),
            DrawOp::Clear => self.bytes("clear"),
            DrawOp::Filter => self.bytes("filter"),
        }
    }

    fn effect(&mut self, effect: Effect) {
        match effect {
            Effect::Blur { radius } => self.record("blur", &[radius]),
            Effect::Fade { color, amount } => self.record("fade", &[rgba(color), amount.into()]),
            Effect::Greyscale { amount } => self.record("greyscale", &[amount]),
            Effect::PaletteSwap { pairs } => {
                self.bytes("palette swap");
                self.bytes(self.list.bytes(pairs));
            }
            Effect::Pixelate { side } => self.record("pixelate", &[side]),
            Effect::Scanlines { amount } => self.record("scanlines", &[amount]),
            Effect::Crt => self.bytes("crt"),
            Effect::Shader { call, margin, has_stand_in } => {
                let shader = ShaderUse::read(self.list.bytes(call)).unwrap_or_default();
                self.record("shader", &[margin, has_stand_in.into()]);
                self.bytes(shader.name);
                for (name, numbers) in shader.values() {
                    self.record("value", &numbers.map(fixed));
                    self.bytes(name);
                }
            }
        }
    }
}
