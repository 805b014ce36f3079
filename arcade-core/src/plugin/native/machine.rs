//! The calls into a game's content, screen, stream and memory extensions.

use super::{library, outcome};
use crate::assets::Picture;
use crate::audio::Samples;
use crate::store::Memory;
use anyhow::{Context, Result, ensure};
use arcade_api::Screen;
use arcade_api::abi::{self, Bytes, Growable, Str};
use serde_bytes::ByteBuf;

const MAX_ENDINGS: usize = 4096;

/// Each call takes an instance that must be alive.
pub(super) struct Machine {
    content: abi::ContentExtension,
    screen: abi::ScreenExtension,
    stream: abi::StreamExtension,
    memory: abi::MemoryExtension,
}

impl Machine {
    pub fn of(table: &abi::GameTable) -> Self {
        Self {
            content: library::extension(table.extension, abi::CONTENT_EXTENSION),
            screen: library::extension(table.extension, abi::SCREEN_EXTENSION),
            stream: library::extension(table.extension, abi::STREAM_EXTENSION),
            memory: library::extension(table.extension, abi::MEMORY_EXTENSION),
        }
    }

    pub unsafe fn endings(&self, game: *mut ()) -> Result<Vec<String>> {
        let mut endings = Str::EMPTY;
        // SAFETY: the caller's promise, and the game keeps the text until its next call.
        let endings = unsafe {
            self.content.endings.map(|entry| outcome(entry(game, &mut endings))).transpose()?;
            endings.read()
        };
        Ok(endings.split_whitespace().take(MAX_ENDINGS).map(str::to_lowercase).collect())
    }

    pub unsafe fn screen(&self, game: *mut ()) -> Result<Screen> {
        let mut raw = abi::Screen { size: abi::Screen::SIZE, ..Growable::ZERO };
        // SAFETY: the caller's promise.
        self.screen.screen.map(|entry| unsafe { outcome(entry(game, &mut raw)) }).transpose()?;
        let abi::Screen { width, height, aspect, tick_rate, .. } = raw;
        Picture::check_size(width as usize, height as usize).context("its screen")?;
        ensure!(
            aspect == 0.0 || (1.0 / 16.0..=16.0).contains(&aspect),
            "its aspect is {aspect}; it must be from 1/16 to 16"
        );
        ensure!(
            tick_rate == 0.0 || (1.0..=1000.0).contains(&tick_rate),
            "its tick rate is {tick_rate}; it must be from 1 to 1000"
        );
        Ok(Screen { width, height, aspect, tick_rate })
    }

    pub unsafe fn stream(&self, game: *mut ()) -> Result<Option<Samples>> {
        let mut raw = abi::Stream { size: abi::Stream::SIZE, ..Growable::ZERO };
        // SAFETY: the caller's promise.
        self.stream.stream.map(|entry| unsafe { outcome(entry(game, &mut raw)) }).transpose()?;
        let abi::Stream { frames, samples, rate, .. } = raw;
        if frames == 0 || samples.is_null() {
            return Ok(None);
        }
        let (least, most) = Samples::RATES.into_inner();
        ensure!(
            Samples::RATES.contains(&rate),
            "its sample rate is {rate}; it must be from {least} to {most}"
        );
        ensure!(f64::from(frames) <= 2.0 * rate, "one tick's sound is over the limit of two seconds");
        // SAFETY: the game keeps that many pairs until its next call.
        let frames = unsafe { std::slice::from_raw_parts(samples.cast(), frames as usize) }.to_vec();
        Ok(Some(Samples { rate, frames }))
    }

    pub unsafe fn memory(&self, game: *mut ()) -> Result<ByteBuf> {
        let mut memory = Bytes::EMPTY;
        // SAFETY: the caller's promise.
        self.memory.memory.map(|entry| unsafe { outcome(entry(game, &mut memory)) }).transpose()?;
        // SAFETY: the game keeps the bytes until its next call.
        unsafe { copy_memory(memory) }
    }

    /// This takes no instance, but a setup and a host that must be as the contract describes them.
    pub unsafe fn adopt(&self, setup: &abi::Setup, host: &abi::Host) -> Result<ByteBuf> {
        let mut memory = setup.memory;
        // SAFETY: the caller's promise, and the game keeps the bytes until its next call.
        unsafe {
            self.memory.adopt.map(|entry| outcome(entry(setup, host, &mut memory))).transpose()?;
            copy_memory(memory)
        }
    }
}

/// # Safety
/// The bytes must be readable.
unsafe fn copy_memory(memory: Bytes) -> Result<ByteBuf> {
    ensure!(
        memory.len <= Memory::MAX_BYTES,
        "its memory is over the limit of {} MiB",
        Memory::MAX_BYTES >> 20
    );
    // SAFETY: the caller's promise.
    Ok(unsafe { memory.read() }.to_vec().into())
}
