//! The core's side of a canvas: the C table through which a game's commands reach a [`SceneBuilder`].

use crate::compose::{CommandData, RawCommand, RawEffect, RawShader, RawStyle, Scene, SceneBuilder};
use anyhow::Result;
use arcade_api::Canvas;
use arcade_api::abi::{self, Array, Growable, Swap, TargetId};
use std::borrow::Cow;

/// Records what the core itself draws.
pub fn record(draw: impl FnOnce(&mut Canvas)) -> Result<Scene> {
    record_raw(0, |table| {
        // SAFETY: the table works until this closure returns.
        draw(&mut unsafe { Canvas::from_raw(table) });
        Ok(())
    })
}

/// Records what `draw` queues through the table, which works until `draw` returns.
pub fn record_raw(best_score: i64, draw: impl FnOnce(&abi::Canvas) -> Result<()>) -> Result<Scene> {
    let mut builder = SceneBuilder::default();
    draw(&abi::Canvas {
        size: abi::Canvas::SIZE,
        best_score,
        context: (&raw mut builder).cast(),
        queue: Some(queue),
        make_target: Some(make_target),
        counters: Array::new(&[]),
        measure: std::ptr::null(),
    })?;
    builder.finish()
}

unsafe extern "C" fn queue(builder: *mut (), commands: Array<abi::Command>) {
    // SAFETY: the context is from `record_raw`, and the commands last for the call.
    let (builder, mut commands) = unsafe { (&mut *builder.cast::<SceneBuilder>(), commands.read()) };
    while !builder.has_failed()
        && let Some(command) = commands.next()
    {
        // SAFETY: a command's style is null, or lasts for the call.
        let style = unsafe { abi::Style::read_sized(command.style) };
        let native = NativeCommand { command: &command, style: &style };
        builder.push(&native.to_raw(), &native);
    }
}

unsafe extern "C" fn make_target(builder: *mut (), width: i32, height: i32) -> TargetId {
    // SAFETY: the context is from `record_raw`.
    unsafe { &mut *builder.cast::<SceneBuilder>() }.make_target(width, height)
}

/// A command during the call of `queue` that brought it.
///
/// The game keeps readable whatever the command's kind uses, and the builder asks for nothing else. So this
/// type must go nowhere but to the builder.
struct NativeCommand<'a> {
    command: &'a abi::Command,
    style: &'a abi::Style,
}

impl NativeCommand<'_> {
    fn to_raw(&self) -> RawCommand {
        let Self { command, style } = self;
        RawCommand {
            kind: command.kind,
            flags: command.flags,
            layer: command.layer,
            time: command.time,
            x: command.x,
            y: command.y,
            width: command.width,
            height: command.height,
            color: command.color,
            background: command.background,
            thickness: command.thickness,
            source: command.source,
            region: command.region,
            name_len: command.name.len,
            text_len: command.text.len,
            data_len: command.data.len,
            style: RawStyle {
                flags: style.flags,
                target: style.target,
                transform: style.transform,
                clip: style.clip,
                tint: style.tint,
                effect_count: style.effect_count as usize,
            },
        }
    }
}

impl CommandData for NativeCommand<'_> {
    fn name(&self) -> Cow<'_, str> {
        // SAFETY: the builder asks only if the command's kind has a name.
        unsafe { self.command.name.read() }
    }

    fn text(&self) -> Cow<'_, str> {
        // SAFETY: the builder asks only if the command's kind has a text.
        unsafe { self.command.text.read() }
    }

    fn states(&self) -> impl Iterator<Item = Cow<'_, str>> {
        // SAFETY: the builder asks only if the command is a grid of tiles.
        unsafe { self.command.states.read().map(|state| state.read()) }
    }

    fn data(&self) -> &[u8] {
        // SAFETY: the builder asks only if the command has tiles or pixels.
        unsafe { self.command.data.read() }
    }

    fn effect(&self, index: usize) -> RawEffect {
        let abi::Effect { kind, amount, color, swaps } = self.style.effects[index];
        RawEffect { kind, amount, color, swap_count: swaps.len }
    }

    fn swaps(&self, index: usize) -> impl Iterator<Item = Swap> {
        // SAFETY: the builder asks only if the effect is a palette swap.
        unsafe { self.style.effects[index].swaps.read() }
    }

    fn shader(&self, index: usize) -> RawShader {
        let abi::Shader { name, values, margin } = self.style.shaders[index];
        RawShader { name_len: name.len, value_count: values.len, margin }
    }

    fn shader_name(&self, index: usize) -> Cow<'_, str> {
        // SAFETY: the builder asks only if the shader has a name.
        unsafe { self.style.shaders[index].name.read() }
    }

    fn shader_values(&self, index: usize) -> impl Iterator<Item = (Cow<'_, str>, [f32; 4])> {
        // SAFETY: the builder asks only if the shader has a name, and not too many values.
        unsafe { self.style.shaders[index].values.read().map(|value| (value.name.read(), value.numbers)) }
    }
}

#[cfg(test)]
mod tests;
