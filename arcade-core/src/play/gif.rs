//! A run as an animated GIF, written as it plays.

use super::Run;
use crate::assets::Picture;
use crate::compose::{Cels, Frame, PixelPainter};
use crate::output::OutputFile;
use anyhow::Result;
use arcade_api::Color;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

/// In the format's hundredths of a second, this makes 20 frames a second.
const FRAME_TIME: u16 = 5;
/// This is the speed of the quantiser, which only a frame with over 256 colours needs.
const SPEED: i32 = 10;

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    output: OutputFile,
    pixels: PixelPainter,
    shown: Vec<Color>,
    /// This is the last frame, which lasts until one differs from it.
    pending: Option<gif::Frame<'static>>,
    /// This is the size of the first frame; a screen that changes its size is scaled to it.
    size: (i32, i32),
    /// This is the tick that it has followed the run to, and the time until then.
    reached: (u64, f64),
    frames: u64,
}

impl Gif {
    pub fn create(path: &Path, run: &Run) -> Result<Self> {
        let (width, height) = (run.info.width as u16, run.info.height as u16);
        let output = OutputFile::create(path)?;
        let mut encoder = gif::Encoder::new(BufWriter::new(output.file().try_clone()?), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            output,
            pixels: PixelPainter::default(),
            shown: Vec::new(),
            pending: None,
            size: (run.info.width, run.info.height),
            reached: (run.ticks, 0.0),
            frames: 0,
        })
    }

    /// Call after every tick.
    pub fn follow(&mut self, run: &mut Run) -> Result<()> {
        let (tick, so_far) = self.reached;
        self.reached =
            (run.ticks, so_far + (run.ticks - tick) as f64 * 100.0 / f64::from(run.info.tick_rate));
        // A sum of thirds may fall a hair short.
        let hundredths = self.reached.1 + 1e-6;
        while (self.frames * u64::from(FRAME_TIME)) as f64 <= hundredths {
            self.frames += 1;
            run.draw()?;
            let (mut frame, mut cels) = (Frame::new(self.size.0, self.size.1), Cels::new());
            let area = frame.area();
            super::scaling::add_scaled(run, &Default::default(), &mut frame, area, &mut cels)?;
            self.pixels.paint(&frame, &cels);
            match (changed_part(&self.shown, &self.pixels.picture), &mut self.pending) {
                (None, Some(pending)) => pending.delay = pending.delay.saturating_add(FRAME_TIME),
                (None, None) => {}
                (Some((columns, rows)), _) => self.add(columns, rows)?,
            }
        }
        Ok(())
    }

    /// The animation of a replay that `has_failed` replaces no older file.
    pub fn finish(mut self, has_failed: bool) -> Result<()> {
        self.write_pending()?;
        self.encoder.into_inner()?.flush()?;
        Ok(if has_failed { self.output.commit_if_new() } else { self.output.commit() }?)
    }

    /// What has not changed is left clear, which packs far better.
    fn add(&mut self, columns: Range<usize>, rows: Range<usize>) -> Result<()> {
        self.write_pending()?;
        let Picture { width, pixels, .. } = &self.pixels.picture;
        let places = rows.clone().flat_map(|row| columns.clone().map(move |column| row * width + column));
        let part: Vec<Color> = places
            .map(|at| if self.shown.get(at) == Some(&pixels[at]) { Color::NONE } else { pixels[at] })
            .collect();
        let frame = gif::Frame::from_rgba_speed(
            columns.len() as u16,
            rows.len() as u16,
            &mut Color::bytes_of(&part).to_vec(),
            SPEED,
        );
        let (left, top) = (columns.start as u16, rows.start as u16);
        self.pending =
            Some(gif::Frame { left, top, delay: FRAME_TIME, dispose: gif::DisposalMethod::Keep, ..frame });
        self.shown.clone_from(pixels);
        Ok(())
    }

    fn write_pending(&mut self) -> Result<()> {
        Ok(self.pending.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame))?)
    }
}

/// Returns the columns and rows in which `picture` differs from `shown`.
fn changed_part(shown: &[Color], picture: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let changed = (0..picture.pixels.len()).filter(|at| shown.get(*at) != Some(&picture.pixels[*at]));
    let cells = changed.map(|at| (at % picture.width, at / picture.width)).map(|(x, y)| (x..x + 1, y..y + 1));
    cells.reduce(|(columns, rows), (x, y)| {
        (columns.start.min(x.start)..columns.end.max(x.end), rows.start..y.end)
    })
}
