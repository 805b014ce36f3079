//! Plays a GIF's frames onto its canvas, as browsers do.

use super::sprite::{Animation, DEFAULT_FRAME_MS, MAX_SPRITE_PIXELS, MAX_STEPS};
use super::{Cel, Picture, Sprite};
use anyhow::{Context, Result, ensure};
use arcade_api::Color;
use arcade_formats::{Look, MAX_FRAMES};
use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod, Frame, MemoryLimit, Repeat};
use std::io::{Chain, Read};
use std::sync::Arc;

const DAMAGED: &str = "it is damaged or cut short";
/// Some programs leave out this last byte.
const TRAILER: &[u8] = b";";

/// A GIF that has been measured and is within the limits.
pub struct GifFile<'a> {
    pub width: usize,
    pub height: usize,
    pub frames: usize,
    repeat: Repeat,
    bytes: &'a [u8],
}

impl<'a> GifFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut decoder = decoder(bytes, true)?;
        let (mut width, mut height) = (usize::from(decoder.width()), usize::from(decoder.height()));
        let (mut frames, mut pixels) = (0, 0);
        while frames <= MAX_FRAMES
            && let Some(frame) = decoder.read_next_frame().context(DAMAGED)?
        {
            let [left, top, across, down] = place_of(frame);
            // The canvas grows to hold the first frame, and later ones are cut to it.
            if frames == 0 {
                (width, height) = (width.max(left + across), height.max(top + down));
            }
            (frames, pixels) = (frames + 1, pixels + across * down);
        }
        Sprite::check_size(frames, width, height)?;
        ensure!(
            pixels <= MAX_SPRITE_PIXELS,
            "its frames together are over the limit of {MAX_SPRITE_PIXELS} pixels"
        );
        Ok(Self { width, height, frames, repeat: decoder.repeat(), bytes })
    }

    pub fn first_frame(&self) -> Result<Picture> {
        let mut first = Picture::default();
        self.play(1, |canvas, _| {
            first = canvas.clone();
            Ok(())
        })?;
        Ok(first)
    }

    pub fn sprite(&self) -> Result<Sprite> {
        let mut cels = Vec::new();
        self.play(self.frames, |canvas, ms| {
            cels.push((Arc::new(Cel::new(&Look::default(), Some(canvas))?), ms));
            Ok(())
        })?;
        // The count is that of the repeats after the first pass. A vast one is meant as "for ever".
        let steps = match self.repeat {
            Repeat::Finite(again) => {
                Some((usize::from(again) + 1) * cels.len()).filter(|steps| *steps <= MAX_STEPS)
            }
            Repeat::Infinite => None,
        };
        let shown = cels.iter().cloned().cycle().take(steps.unwrap_or(cels.len()));
        Ok(Sprite { states: vec![Animation::new(String::new(), shown, steps.is_none())], frames: cels.len() })
    }

    /// Gives `show` the canvas and the milliseconds of each of the first `count` frames.
    fn play(&self, count: usize, mut show: impl FnMut(&Picture, u32) -> Result<()>) -> Result<()> {
        let mut decoder = decoder(self.bytes, false)?;
        let mut canvas = Picture::from_fn(self.width, self.height, |_, _| Color::NONE);
        for _ in 0..count {
            let frame = decoder.read_next_frame().context(DAMAGED)?.context(DAMAGED)?;
            let before = (frame.dispose == DisposalMethod::Previous).then(|| canvas.clone());
            paint(&mut canvas, frame, |pixel| Some(pixel).filter(|pixel| pixel.a > 0));
            // Browsers slow down the shortest delays, and GIFs are made to look right there.
            show(&canvas, if frame.delay < 2 { DEFAULT_FRAME_MS } else { 10 * u32::from(frame.delay) })?;
            if frame.dispose == DisposalMethod::Background {
                paint(&mut canvas, frame, |_| Some(Color::NONE));
            }
            canvas = before.unwrap_or(canvas);
        }
        Ok(())
    }
}

fn decoder(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<Chain<&[u8], &[u8]>>> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.skip_frame_decoding(skips_pixels);
    // The frames are measured before any is decoded.
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.read_info(bytes.chain(TRAILER)).context(DAMAGED)
}

fn place_of(frame: &Frame) -> [usize; 4] {
    [frame.left, frame.top, frame.width, frame.height].map(usize::from)
}

/// Sets each pixel that the frame covers to what `color` makes of the frame's own.
fn paint(canvas: &mut Picture, frame: &Frame, color: impl Fn(Color) -> Option<Color>) {
    let [left, top, width, _] = place_of(frame);
    for (y, row) in (top..canvas.height).zip(frame.buffer.as_chunks().0.chunks(width.max(1))) {
        for (x, &[r, g, b, a]) in (left..canvas.width).zip(row) {
            let pixel = &mut canvas.pixels[y * canvas.width + x];
            *pixel = color(Color { r, g, b, a }).unwrap_or(*pixel);
        }
    }
}
