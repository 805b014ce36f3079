//! Encodes the tiles that have changed since the picture that a viewer has.
//!
//! A message has the flags, the width, the height and the pixels' aspect, and then a zlib stream. That holds runs
//! of tiles, each as a left edge, a top edge, a width, a height and its pixels. A pixel is the number of a colour
//! that has come before, or else 255 and the colour itself, which gets the next number if one is left.

use crate::protocol::Kind;
use arcade_api::{Color, Frame};
use foldhash::HashMap;
use tungstenite::Bytes;

const TILE: usize = 16;
const NEW_COLOR: u8 = 255;
/// A viewer who has missed pictures is on a slow link, where a quarter fewer bytes are worth twice the time.
const QUICK_COMPRESSION: u8 = 3;
const TIGHT_COMPRESSION: u8 = 7;

/// A message makes this many rows of coarse tiles exact again.
const ROWS_SHARPENED: usize = 2;

/// Each picture has a higher version than the one before it. Zero is no picture.
type Version = u64;

/// This says what a viewer's canvas holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Canvas {
    version: Version,
    /// So many rows of tiles at the bottom may be coarse.
    coarse_rows: usize,
}

#[derive(Default)]
pub struct PictureEncoder {
    version: Version,
    header: Vec<u8>,
    width: usize,
    pixels: Vec<Color>,
    /// This has the version in which each tile last changed.
    changes: Vec<Version>,
    /// These messages lead from a canvas to the present version. The flag is set for a coarse one.
    encoded: Vec<((Canvas, bool), Bytes)>,
}

impl PictureEncoder {
    pub fn update(&mut self, frame: &Frame) {
        let flags =
            [frame.fullscreen, frame.whole_scale, frame.keep_awake, frame.capture_mouse, frame.pass_keys];
        let flags = flags.iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(*flag));
        let size = [frame.width, frame.height].map(|side| (side as u16).to_le_bytes()).concat();
        let header = [&[Kind::Picture as u8, flags], &size[..], &frame.pixel_aspect.to_le_bytes()].concat();
        self.update_from(header, frame.width, frame.pixels);
    }

    /// Returns the message that brings `canvas` up to date, unless it is. One of over `max_bytes` is made at half the
    /// resolution instead, and the next few then make the canvas exact again.
    pub fn next_message(&mut self, canvas: &mut Canvas, max_bytes: usize) -> Option<Bytes> {
        if *canvas == (Canvas { version: self.version, coarse_rows: 0 }) {
            return None;
        }
        let exact = self.message(*canvas, false);
        let (message, coarse_rows) = match exact.len() > max_bytes && canvas.version != self.version {
            true => (self.message(*canvas, true), self.rows()),
            false => (exact, canvas.coarse_rows.min(self.rows()).saturating_sub(ROWS_SHARPENED)),
        };
        *canvas = Canvas { version: self.version, coarse_rows };
        Some(message)
    }

    fn rows(&self) -> usize {
        self.changes.len() / self.width.div_ceil(TILE)
    }

    fn message(&mut self, canvas: Canvas, is_coarse: bool) -> Bytes {
        if let Some((_, message)) = self.encoded.iter().find(|(key, _)| *key == (canvas, is_coarse)) {
            return message.clone();
        }
        let level = if canvas.version + 1 == self.version { QUICK_COMPRESSION } else { TIGHT_COMPRESSION };
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&self.runs(canvas, is_coarse), level);
        let message = Bytes::from([&self.header[..], &packed].concat());
        self.encoded.push(((canvas, is_coarse), message.clone()));
        message
    }

    fn update_from(&mut self, header: Vec<u8>, width: usize, pixels: &[Color]) {
        let (next, columns) = (self.version + 1, width.div_ceil(TILE));
        let mut has_changed = header != self.header;
        if (width, pixels.len()) != (self.width, self.pixels.len()) {
            (self.width, self.pixels, has_changed) = (width, pixels.to_vec(), true);
            self.changes = vec![next; columns * (pixels.len() / width).div_ceil(TILE)];
        }
        let rows = self.pixels.chunks_mut(width).zip(pixels.chunks(width)).enumerate();
        for (y, (old, new)) in rows.filter(|(_, (old, new))| Color::bytes_of(old) != Color::bytes_of(new)) {
            let tiles = old.chunks(TILE).zip(new.chunks(TILE)).zip(&mut self.changes[y / TILE * columns..]);
            tiles
                .filter(|((old, new), _)| Color::bytes_of(old) != Color::bytes_of(new))
                .for_each(|(_, changed)| *changed = next);
            old.copy_from_slice(new);
            has_changed = true;
        }
        if has_changed {
            (self.version, self.header) = (next, header);
            self.encoded.clear();
        }
    }

    fn runs(&self, canvas: Canvas, is_coarse: bool) -> Vec<u8> {
        let (mut bytes, mut colors, mut doubled) = (Vec::new(), HashMap::default(), Vec::new());
        let first_coarse = self.rows().saturating_sub(canvas.coarse_rows);
        let rows = self.changes.chunks(self.width.div_ceil(TILE)).zip(self.pixels.chunks(self.width * TILE));
        for (row, (changes, pixels)) in rows.enumerate() {
            let is_sharpened = !is_coarse && (first_coarse..first_coarse + ROWS_SHARPENED).contains(&row);
            let (is_due, height) =
                (|changed: &Version| is_sharpened || *changed > canvas.version, pixels.len() / self.width);
            let mut right = 0;
            for run in changes.chunk_by(|one, next| is_due(one) == is_due(next)) {
                let left = right;
                right = (left + run.len() * TILE).min(self.width);
                if !is_due(&run[0]) {
                    continue;
                }
                let edges = [left, row * TILE, right - left, height];
                bytes.extend(edges.iter().flat_map(|number| (*number as u16).to_le_bytes()));
                let line = |y: usize| &pixels[y * self.width..][left..right];
                for y in 0..height {
                    doubled.clear();
                    doubled.extend((0..right - left).take_while(|_| is_coarse).map(|x| line(y & !1)[x & !1]));
                    write_pixels(if is_coarse { &doubled } else { line(y) }, &mut colors, &mut bytes);
                }
            }
        }
        bytes
    }
}

fn write_pixels(pixels: &[Color], colors: &mut HashMap<[u8; 3], u8>, bytes: &mut Vec<u8>) {
    for run in pixels.chunk_by(|one, next| one == next) {
        let (Color { r, g, b, .. }, mut left) = (run[0], run.len());
        while left > 0 {
            if let Some(number) = colors.get(&[r, g, b]) {
                bytes.resize(bytes.len() + left, *number);
                break;
            }
            bytes.extend([NEW_COLOR, r, g, b]);
            if colors.len() < NEW_COLOR.into() {
                colors.insert([r, g, b], colors.len() as u8);
            }
            left -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;

    /// Does what the page does with a message that has no header.
    fn paint(message: &[u8], width: usize, canvas: &mut [Color]) {
        let mut bytes = miniz_oxide::inflate::decompress_to_vec_zlib(message).unwrap().into_iter();
        let mut colors = Vec::new();
        while bytes.len() > 0 {
            let mut next = || bytes.next().unwrap();
            let [left, top, columns, rows] =
                [(); 4].map(|()| usize::from(u16::from_le_bytes([next(), next()])));
            for place in
                (0..columns * rows).map(|index| (top + index / columns) * width + left + index % columns)
            {
                canvas[place] = match next() {
                    NEW_COLOR => *colors.push_mut(Color { r: next(), g: next(), b: next(), a: 255 }),
                    number => colors[usize::from(number)],
                };
            }
        }
    }

    #[test]
    fn a_viewer_who_skips_pictures_or_gets_coarse_ones_ends_with_the_exact_one() {
        let (mut rng, mut encoder, mut was_coarse) = (Rng::new(22), PictureEncoder::default(), false);
        let mut viewers =
            [usize::MAX, usize::MAX, 300].map(|max_bytes| (max_bytes, Canvas::default(), Vec::new()));
        for (width, height) in [(1, 1), (50, 37), (37, 50), (64, 16)] {
            let mut pixels = vec![Color::NIGHT; width * height];
            for _ in 0..30 {
                for _ in 0..*rng.pick(&[0, 2, 600]).unwrap() {
                    pixels[rng.below((width * height) as u32) as usize] = Color::hex(rng.below(400) * 40_000);
                }
                encoder.update_from(Vec::new(), width, &pixels);
                for (max_bytes, known, canvas) in viewers.iter_mut().filter(|_| rng.below(3) == 0) {
                    canvas.resize(pixels.len(), Color::NONE);
                    for message in std::iter::from_fn(|| encoder.next_message(known, *max_bytes)).take(4) {
                        paint(&message, width, canvas);
                        was_coarse |= *canvas != pixels;
                        assert!(*canvas == pixels || *max_bytes < usize::MAX, "at {width}x{height}");
                    }
                    assert!(*canvas == pixels, "at {width}x{height}");
                }
            }
        }
        assert!(was_coarse);
    }
}
