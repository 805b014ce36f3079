//! Makes draw commands of any bytes. Most come out sound, so a fuzzer spends its time in the painters.

use crate::compose::{CommandData, RawCommand, RawEffect, RawShader, RawStyle, Scene, SceneBuilder};
use anyhow::Result;
use arcade_api::Color;
use arcade_api::abi::{
    CommandKind, DrawFlags, Edges, EffectKind, MAX_EFFECTS, StyleFlags, Swap, TargetId, Transform,
};
use std::borrow::Cow;

const SPRITES: [&str; 6] =
    ["arcade:hero.spr", "arcade:wall.spr", "arcade:logo.spr", "wide", "@dot.png", "missing"];
const FONTS: [&str; 4] = ["", "", "tiny", "blocks"];
const STATES: [&str; 3] = ["", "left", "missing"];
const EXTREMES: [f32; 8] = [0.0, 1e-30, 1e-4, 0.5, 4096.0, 32768.0, 16_777_216.0, f32::MAX];

pub fn record(bytes: &[u8]) -> Result<Scene> {
    let (mut builder, mut source) = (SceneBuilder::default(), Source(bytes));
    let mut targets = vec![TargetId::default()];
    while !source.0.is_empty() && !builder.has_failed() {
        match u32::from(source.byte() % 13) {
            0 => targets.push(builder.make_target(source.side(), source.side())),
            kind => {
                let (command, data) = source.command(CommandKind(kind), &targets);
                builder.push(&command, &data);
            }
        }
    }
    builder.finish()
}

/// The bytes that are left. Past their end, all are zero.
struct Source<'a>(&'a [u8]);

impl<'a> Source<'a> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn bytes(&mut self) -> &'a [u8] {
        let count = usize::from(self.byte() % 32).min(self.0.len());
        self.0.split_off(..count).unwrap_or_default()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    fn side(&mut self) -> i32 {
        i32::from(self.byte()) % 96 + 1
    }

    /// Returns mostly a number near the screen, and at times an extreme or any number at all.
    fn number(&mut self) -> f32 {
        match self.byte() {
            near @ 0..=191 => f32::from(near % 96) - f32::from(near / 96) * 47.75,
            extreme @ 192..=207 => {
                EXTREMES[usize::from(extreme % 8)] * if extreme < 200 { 1.0 } else { -1.0 }
            }
            208..=211 => f32::from_le_bytes([(); 4].map(|()| self.byte())),
            small => (f32::from(small) - 234.0) / 8.0,
        }
    }

    fn color(&mut self) -> Color {
        let color = self.pick(&[Color::WHITE, Color::RED, Color::SKY, Color::NIGHT, Color::hex(0)]);
        color.alpha(self.pick(&[255, 0, 1, 127, 128, 254]))
    }

    fn command(&mut self, kind: CommandKind, targets: &[TargetId]) -> (RawCommand, Data) {
        let mut data = Data::default();
        let [x, y, mut width, height, thickness] = [(); 5].map(|()| self.number());
        match kind {
            CommandKind::SPRITE | CommandKind::SPRITE_REGION => {
                (data.name, data.text) = (self.pick(&SPRITES), self.pick(&STATES).into())
            }
            CommandKind::TEXT => {
                (data.name, data.text) = (self.pick(&FONTS), String::from_utf8_lossy(self.bytes()).into())
            }
            CommandKind::TILES | CommandKind::PIXELS => {
                let (columns, rows) = (self.side() as usize, usize::from(self.byte() % 24));
                let size = columns * rows * if kind == CommandKind::PIXELS { 4 } else { 1 };
                data.bytes = self.bytes().iter().copied().chain([1]).cycle().take(size).collect();
                (data.name, width) = (self.pick(&SPRITES), columns as f32);
            }
            _ => {}
        }
        let command = RawCommand {
            kind,
            flags: DrawFlags(self.byte().into()),
            layer: self.pick(&[0, 1, -1, i32::MIN, i32::MAX]),
            time: self.pick(&[0, 9, u32::MAX]),
            x,
            y,
            width,
            height,
            color: self.color(),
            background: self.color(),
            thickness,
            source: targets[targets.len() - 1 - usize::from(self.byte()) % (targets.len() - 1).max(1)],
            region: match kind {
                CommandKind::SPRITE_REGION => [(); 4].map(|()| self.pick(&[0, 1, 8, 16, u16::MAX])),
                _ => [0; 4],
            },
            name_len: data.name.len(),
            text_len: data.text.len(),
            data_len: data.bytes.len(),
            style: self.style(targets, &mut data),
        };
        (command, data)
    }

    fn style(&mut self, targets: &[TargetId], data: &mut Data) -> RawStyle {
        let (flags, target) = (StyleFlags(self.byte().into()), self.pick(targets));
        let [xx, xy, yx, yy, dx, dy] =
            [(); 6].map(|()| if flags.has(StyleFlags::TRANSFORMED) { self.number() } else { 0.0 });
        let [left, top, right, bottom] =
            [(); 4].map(|()| if flags.has(StyleFlags::CLIPPED) { self.number() } else { 0.0 });
        let effect_count = usize::from(self.byte() % 8).saturating_sub(7 - MAX_EFFECTS);
        data.effects = (0..effect_count)
            .map(|_| (EffectKind((self.byte() % 9).into()), self.number(), self.color(), self.color()))
            .collect();
        let (transform, clip) = (Transform { xx, xy, yx, yy, dx, dy }, Edges { left, top, right, bottom });
        RawStyle { flags, target, transform, clip, tint: self.color(), effect_count }
    }
}

#[derive(Default)]
struct Data {
    name: &'static str,
    text: String,
    bytes: Vec<u8>,
    /// Each has its kind, its amount, its colour, and the colour that a palette swap puts in that one's place.
    effects: Vec<(EffectKind, f32, Color, Color)>,
}

impl CommandData for Data {
    fn name(&self) -> Cow<'_, str> {
        self.name.into()
    }

    fn text(&self) -> Cow<'_, str> {
        self.text.as_str().into()
    }

    fn states(&self) -> impl Iterator<Item = Cow<'_, str>> {
        STATES.into_iter().map(Cow::Borrowed)
    }

    fn data(&self) -> &[u8] {
        &self.bytes
    }

    fn effect(&self, index: usize) -> RawEffect {
        let (kind, amount, color, _) = self.effects[index];
        RawEffect { kind, amount, color, swap_count: 2 }
    }

    fn swaps(&self, index: usize) -> impl Iterator<Item = Swap> {
        let (_, _, from, to) = self.effects[index];
        [Swap { from, to }, Swap { from: to, to: from }].into_iter()
    }

    /// An effect with a faint colour is the stand-in of a shader.
    fn shader(&self, index: usize) -> RawShader {
        let (_, margin, color, _) = self.effects[index];
        RawShader { name_len: usize::from(color.a == 1), value_count: 1, margin }
    }

    fn shader_name(&self, _index: usize) -> Cow<'_, str> {
        "missing".into()
    }

    fn shader_values(&self, index: usize) -> impl Iterator<Item = (Cow<'_, str>, [f32; 4])> {
        std::iter::once(("amount".into(), [self.effects[index].1; 4]))
    }
}
