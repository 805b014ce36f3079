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
const COMPRESSION_LEVEL: u8 = 3;

/// Each picture has a higher version than the one before it. Zero is no picture.
pub type Version = u64;

#[derive(Default)]
pub struct PictureEncoder {
    version: Version,
    header: Vec<u8>,
    width: usize,
    pixels: Vec<Color>,
    /// This has the version in which each tile last changed.
    changes: Vec<Version>,
    /// These messages lead from an earlier version to the present one.
    encoded: Vec<(Version, Bytes)>,
}

impl PictureEncoder {
    pub fn version(&self) -> Version {
        self.version
    }

    pub fn update(&mut self, frame: &Frame) {
        let flags =
            [frame.fullscreen, frame.whole_scale, frame.keep_awake, frame.capture_mouse, frame.pass_keys];
        let flags = flags.iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(*flag));
        let size = [frame.width, frame.height].map(|side| (side as u16).to_le_bytes()).concat();
        let header = [&[Kind::Picture as u8, flags], &size[..], &frame.pixel_aspect.to_le_bytes()].concat();
        self.update_from(header, frame.width, frame.pixels);
    }

    /// Returns the message that brings a viewer from `known` to the present version.
    pub fn message_since(&mut self, known: Version) -> Bytes {
        if let Some((_, message)) = self.encoded.iter().find(|(from, _)| *from == known) {
            return message.clone();
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&self.runs_since(known), COMPRESSION_LEVEL);
        let message = Bytes::from([&self.header[..], &packed].concat());
        self.encoded.push((known, message.clone()));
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

    fn runs_since(&self, known: Version) -> Vec<u8> {
        let (mut bytes, mut colors) = (Vec::new(), HashMap::<[u8; 3], u8>::default());
        let rows = self.changes.chunks(self.width.div_ceil(TILE)).zip(self.pixels.chunks(self.width * TILE));
        for (row, (changes, pixels)) in rows.enumerate() {
            let mut right = 0;
            for run in changes.chunk_by(|one, next| (*one > known) == (*next > known)) {
                let left = right;
                right = (left + run.len() * TILE).min(self.width);
                if run[0] > known {
                    let edges = [left, row * TILE, right - left, pixels.len() / self.width];
                    bytes.extend(edges.iter().flat_map(|number| (*number as u16).to_le_bytes()));
                    pixels
                        .chunks(self.width)
                        .for_each(|line| write_pixels(&line[left..right], &mut colors, &mut bytes));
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
    fn a_viewer_who_skips_any_pictures_ends_with_the_exact_one() {
        let (mut rng, mut encoder) = (Rng::new(22), PictureEncoder::default());
        let mut viewers = [(); 3].map(|()| (0, Vec::new()));
        for (width, height) in [(1, 1), (50, 37), (37, 50), (64, 16)] {
            let mut pixels = vec![Color::NIGHT; width * height];
            for _ in 0..30 {
                for _ in 0..*rng.pick(&[0, 2, 600]).unwrap() {
                    pixels[rng.below((width * height) as u32) as usize] = Color::hex(rng.below(400) * 40_000);
                }
                encoder.update_from(Vec::new(), width, &pixels);
                for (known, canvas) in viewers.iter_mut().filter(|_| rng.below(3) == 0) {
                    canvas.resize(pixels.len(), Color::NONE);
                    paint(&encoder.message_since(*known), width, canvas);
                    *known = encoder.version();
                    assert!(*canvas == pixels, "at {width}x{height}");
                }
            }
        }
    }
}
