//! The limits on what a game hands to the core. They are the same for every backend.

use super::messages::{Packet, Ticked};
use crate::assets::Picture;
use crate::audio::Samples;
use crate::plugin::file_types::MAX_ENDINGS;
use crate::store::Memory;
use anyhow::{Context, Result, ensure};
use arcade_api::Screen;
use arcade_api::abi::{MAX_PACKET_BYTES, MAX_PACKETS};
use std::marker::PhantomData;

pub const MAX_STATE_BYTES: usize = 64 << 20;

/// Items in a game's memory. Only this file reads them, and only after it has checked their number,
/// so a wild length gives a message instead of a crash.
pub struct Unchecked<'a, T> {
    start: *const T,
    len: usize,
    items: PhantomData<&'a [T]>,
}

impl<'a, T> Unchecked<'a, T> {
    /// # Safety
    /// `start` must be null, which stands for no items, or point to `len` items that last for `'a`.
    pub unsafe fn from_raw(start: *const T, len: usize) -> Self {
        Self { start, len, items: PhantomData }
    }

    fn read(&self) -> &'a [T] {
        // SAFETY: whoever called `from_raw` vouches for the items.
        if self.start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(self.start, self.len) } }
    }
}

impl<'a, T> From<&'a [T]> for Unchecked<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self { start: items.as_ptr(), len: items.len(), items: PhantomData }
    }
}

/// The sound that a game has made in one tick.
pub struct UncheckedSamples<'a> {
    pub rate: f64,
    pub frames: Unchecked<'a, [f32; 2]>,
}

/// The packets that a game has sent in one tick.
#[derive(Default)]
pub struct Outbox(Vec<Packet>);

impl Outbox {
    /// Copies packets, each given as a player and its bytes.
    pub fn fill<'a>(
        &mut self,
        packets: impl ExactSizeIterator<Item = (u32, Unchecked<'a, u8>)>,
    ) -> Result<()> {
        let count = packets.len();
        ensure!(count <= MAX_PACKETS, "it sent {count} packets in a tick; the limit is {MAX_PACKETS}");
        let copy = |(player, data): (u32, Unchecked<u8>)| {
            packet_size(data.len)?;
            Ok(Packet { player, data: data.read().to_vec().into() })
        };
        self.0 = packets.map(copy).collect::<Result<_>>()?;
        Ok(())
    }

    pub fn into_packets(self) -> Vec<Packet> {
        self.0
    }
}

pub fn state(state: Unchecked<'_, u8>) -> Result<&[u8]> {
    ensure!(state.len <= MAX_STATE_BYTES, "its state is over the limit of {} MiB", MAX_STATE_BYTES >> 20);
    Ok(state.read())
}

pub fn memory(memory: Unchecked<'_, u8>) -> Result<&[u8]> {
    let limit = Memory::MAX_BYTES >> 20;
    ensure!(memory.len <= Memory::MAX_BYTES, "its memory is over the limit of {limit} MiB");
    Ok(memory.read())
}

pub fn samples(UncheckedSamples { rate, frames }: UncheckedSamples) -> Result<Samples> {
    sound(rate, frames.len)?;
    Ok(Samples { rate, frames: frames.read().to_vec() })
}

pub fn screen(screen: Screen) -> Result<Screen> {
    let Screen { width, height, aspect, tick_rate } = screen;
    Picture::check_size(width as usize, height as usize).context("its screen")?;
    ensure!(
        aspect == 0.0 || (1.0 / 16.0..=16.0).contains(&aspect),
        "its aspect is {aspect}; it must be from 1/16 to 16"
    );
    ensure!(
        tick_rate == 0.0 || (1.0..=1000.0).contains(&tick_rate),
        "its tick rate is {tick_rate}; it must be from 1 to 1000"
    );
    Ok(screen)
}

pub fn endings(list: &str) -> Vec<String> {
    list.split_whitespace().take(MAX_ENDINGS).map(str::to_lowercase).collect()
}

/// The lengths of its lists are checked as they are decoded.
pub fn ticked(Ticked { status, samples, packets, .. }: &Ticked) -> Result<()> {
    samples.iter().try_for_each(|samples| sound(samples.rate, samples.frames.len()))?;
    packets.iter().try_for_each(|packet| packet_size(packet.data.len()))?;
    screen(status.screen).map(drop)
}

fn sound(rate: f64, frames: usize) -> Result<()> {
    let (least, most) = Samples::RATES.into_inner();
    ensure!(Samples::RATES.contains(&rate), "its sample rate is {rate}; it must be from {least} to {most}");
    ensure!(frames as f64 <= 2.0 * rate, "one tick's sound is over the limit of two seconds");
    Ok(())
}

fn packet_size(size: usize) -> Result<()> {
    let limit = MAX_PACKET_BYTES >> 10;
    ensure!(size <= MAX_PACKET_BYTES, "it sent a packet of {size} bytes; the limit is {limit} KiB");
    Ok(())
}
