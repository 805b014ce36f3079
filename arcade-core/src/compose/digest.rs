//! The hash of a scene, which replays store. docs/drawing.md defines it.
//!
//! It must not change with the way a scene is kept. Whatever is added to the canvas gets a new tag,
//! and writes nothing where it is not used.

use super::scene::{Command, Scene, Thing};
use super::{Area, Effect, Form, Shape, Transform};
use arcade_api::Color;
use xxhash_rust::xxh3::Xxh3;

struct Digest<'a> {
    scene: &'a Scene,
    hash: Xxh3,
}

impl Scene {
    pub fn checksum(&self, score: i64) -> u64 {
        let mut digest = Digest { scene: self, hash: Xxh3::new() };
        digest.record("score", &[score]);
        self.focus.iter().for_each(|(x, y)| digest.record("focus", &[*x, *y]));
        self.passes.iter().for_each(|(width, height)| digest.record("pass", &[*width, *height]));
        self.commands.iter().for_each(|command| digest.command(command));
        digest.hash.digest()
    }
}

fn rgba(Color { r, g, b, a }: Color) -> i64 {
    u32::from_be_bytes([r, g, b, a]).into()
}

/// Coarse enough to hide the last bits of a sine, in which machines differ.
fn fixed(number: f32) -> i64 {
    (f64::from(number) * 256.0).round() as i64
}

impl Digest<'_> {
    fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.hash.update(&(bytes.as_ref().len() as i64).to_le_bytes());
        self.hash.update(bytes.as_ref());
    }

    fn record(&mut self, tag: &str, numbers: &[impl Copy + Into<i64>]) {
        self.bytes(tag);
        numbers.iter().for_each(|number| self.hash.update(&(*number).into().to_le_bytes()));
    }

    fn command(&mut self, command: &Command) {
        let Command { pass, hud, layer, x, y, color, thing, style: _ } = *command;
        let onto = pass.map_or(-1, i64::from);
        self.record("draw", &[onto, hud.into(), layer.into(), x.into(), y.into(), rgba(color)]);
        self.thing(thing);
        let (scene, style) = (self.scene, self.scene.style(command));
        if style.transform != Transform::NONE {
            let Transform { xx, xy, yx, yy, dx, dy } = style.transform;
            self.record("transform", &[xx, xy, yx, yy, dx, dy].map(fixed));
        }
        if let Some(Area { x, y, width, height }) = style.clip {
            self.record("clip", &[x, y, width, height]);
        }
        scene.effects(style.effects).iter().for_each(|effect| self.effect(*effect));
    }

    fn thing(&mut self, thing: Thing) {
        let (scene, ticks) = (self.scene, |time: Option<u32>| time.map_or(-1, i64::from));
        match thing {
            Thing::Sprite { name, state, time } => {
                self.record("sprite", &[ticks(time)]);
                [name, state].into_iter().for_each(|text| self.bytes(scene.text(text)));
            }
            Thing::Tiles { name, states, time, columns, tiles } => {
                self.record("tiles", &[ticks(time), columns.into(), scene.states(states).count() as i64]);
                self.bytes(scene.text(name));
                scene.states(states).for_each(|state| self.bytes(state));
                self.bytes(scene.bytes(tiles));
            }
            Thing::Text { text, background } => {
                self.record("text", &[rgba(background)]);
                self.bytes(scene.text(text));
            }
            Thing::Lettering { font, text, background, halves } => {
                self.record("lettering", &[rgba(background), halves.into()]);
                self.bytes(scene.text(font));
                self.bytes(scene.text(text));
            }
            Thing::Rect { width, height } => self.record("fill", &[width, height]),
            Thing::Pixels { width, rgba } => {
                self.record("pixels", &[width]);
                self.bytes(scene.bytes(rgba));
            }
            Thing::Shape(Shape { form, width, height, thickness }) => {
                let tag = match form {
                    Form::Rect => "rect",
                    Form::Ellipse => "ellipse",
                    Form::Line => "line",
                };
                self.record(tag, &[width, height, thickness].map(fixed));
            }
            Thing::Target { pass } => self.record("target", &[pass]),
            Thing::Clear => self.bytes("clear"),
            Thing::Filter => self.bytes("filter"),
        }
    }

    fn effect(&mut self, effect: Effect) {
        match effect {
            Effect::Blur { radius } => self.record("blur", &[radius]),
            Effect::Fade { color, amount } => self.record("fade", &[rgba(color), amount.into()]),
            Effect::Greyscale { amount } => self.record("greyscale", &[amount]),
            Effect::PaletteSwap { pairs } => {
                self.bytes("palette swap");
                self.bytes(self.scene.bytes(pairs));
            }
            Effect::Pixelate { side } => self.record("pixelate", &[side]),
            Effect::Scanlines { amount } => self.record("scanlines", &[amount]),
            Effect::Crt => self.bytes("crt"),
        }
    }
}
