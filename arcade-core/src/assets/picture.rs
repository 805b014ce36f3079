//! RGBA pictures.

use anyhow::{Context, Result, ensure};
use arcade_api::Color;
use arcade_formats::Flip;
use png::{BitDepth, ColorType, Transformations};
use serde::{Deserialize, Serialize};
use std::io::Cursor;
use std::path::Path;

pub const MAX_IMAGE_SIDE: usize = 8192;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Color>,
}

/// Lays `over` on `under`, which is opaque or premultiplied.
#[inline]
pub fn blend(under: Color, over: Color) -> Color {
    let alpha = u16::from(over.a);
    let mix = |under: u8, over: u8| {
        let sum = u16::from(over) * alpha + u16::from(under) * (255 - alpha) + 128;
        // This divides by 255 with exact rounding.
        ((sum + (sum >> 8)) >> 8) as u8
    };
    Color { r: mix(under.r, over.r), g: mix(under.g, over.g), b: mix(under.b, over.b), a: mix(under.a, 255) }
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Color) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    pub fn decode_png(bytes: &[u8]) -> Result<Self> {
        let (width, height) = Self::size_of_png(bytes)?;
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        // With these, every PNG arrives as grey or RGB with alpha, in 8 or 16 bits.
        decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().context("it is not a PNG")?;
        // The samples are turned into pixels where they are, so that the picture is in memory only once.
        let sample_bytes = reader.output_buffer_size().context("it is damaged")?;
        let mut pixels = vec![Color::NONE; (width * height).max(sample_bytes.div_ceil(size_of::<Color>()))];
        let samples = Color::bytes_of_mut(&mut pixels);
        let frame = reader.next_frame(samples).context("it is damaged")?;
        if frame.bit_depth == BitDepth::Sixteen {
            for index in 0..sample_bytes / 2 {
                let sample = u16::from_be_bytes([samples[2 * index], samples[2 * index + 1]]);
                samples[index] = ((u32::from(sample) + 128) / 257) as u8;
            }
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            for index in (0..width * height).rev() {
                let (grey, alpha) = (samples[2 * index], samples[2 * index + 1]);
                samples[4 * index..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
            }
        }
        pixels.truncate(width * height);
        pixels.shrink_to_fit();
        Ok(Self { width, height, pixels })
    }

    /// Reads only the header, and fails if the picture is over the limit.
    pub fn size_of_png(bytes: &[u8]) -> Result<(usize, usize)> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        let (width, height) = decoder.read_header_info().context("it is not a PNG")?.size();
        let (width, height) = (width as usize, height as usize);
        Self::check_size(width, height).map(|()| (width, height))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.pixels.as_slice())
    }

    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(Color::bytes_of(&self.pixels))?;
        writer.finish()?;
        Ok(file)
    }

    pub fn check_size(width: usize, height: usize) -> Result<()> {
        ensure!(
            width.max(height) <= MAX_IMAGE_SIDE,
            "{width}x{height} pixels is over the limit of {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
        );
        Ok(())
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let save = || anyhow::Ok(crate::output::write_whole(path, &self.encode_png()?)?);
        save().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Returns a transparent pixel outside the picture.
    pub fn get(&self, x: usize, y: usize) -> Color {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { Color::NONE }
    }

    pub fn check_region(&self, region: [u32; 4]) -> Result<()> {
        let [left, top, width, height] = region.map(|side| side as usize);
        ensure!(
            left + width <= self.width && top + height <= self.height,
            "the region {region:?} leaves the image, which is {}x{}",
            self.width,
            self.height
        );
        Ok(())
    }

    pub fn region(&self, region: [u32; 4]) -> Result<Self> {
        self.check_region(region)?;
        let [left, top, width, height] = region.map(|side| side as usize);
        Ok(Self::from_fn(width, height, |x, y| self.get(left + x, top + y)))
    }

    pub fn turned_clockwise(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.get(y, self.height - 1 - x))
    }

    pub fn flipped(self, flip: Flip) -> Self {
        match flip {
            Flip::None => self,
            Flip::X => Self::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y)),
            Flip::Y => Self::from_fn(self.width, self.height, |x, y| self.get(x, self.height - 1 - y)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Decodes a PNG of one pixel. `transparency` is the content of its tRNS chunk, if it has one.
    fn pixel(color_type: ColorType, depth: BitDepth, samples: &[u8], transparency: &[u8]) -> [u8; 4] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(color_type);
        encoder.set_depth(depth);
        if color_type == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 1, 2, 3][..]);
        }
        if !transparency.is_empty() {
            encoder.set_trns(transparency);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        Color::bytes_of(&Picture::decode_png(&file).unwrap().pixels).try_into().unwrap()
    }

    #[test]
    fn every_colour_type_and_depth_becomes_rgba() {
        use {BitDepth::*, ColorType::*};
        assert_eq!(pixel(Grayscale, One, &[0x80], &[]), [255; 4]);
        assert_eq!(pixel(Grayscale, Four, &[0x10], &[0, 1]), [17, 17, 17, 0]);
        assert_eq!(pixel(Grayscale, Eight, &[7], &[]), [7, 7, 7, 255]);
        assert_eq!(pixel(Grayscale, Sixteen, &[0, 200], &[]), [1, 1, 1, 255]);
        assert_eq!(pixel(GrayscaleAlpha, Eight, &[7, 8], &[]), [7, 7, 7, 8]);
        assert_eq!(pixel(Indexed, Two, &[0x40], &[]), [1, 2, 3, 255]);
        assert_eq!(pixel(Indexed, Eight, &[1], &[255, 9]), [1, 2, 3, 9]);
        assert_eq!(pixel(Rgb, Eight, &[1, 2, 3], &[]), [1, 2, 3, 255]);
        assert_eq!(pixel(Rgb, Sixteen, &[1, 1, 2, 2, 255, 255], &[]), [1, 2, 255, 255]);
        assert_eq!(pixel(Rgba, Eight, &[1, 2, 3, 4], &[]), [1, 2, 3, 4]);
    }
}
