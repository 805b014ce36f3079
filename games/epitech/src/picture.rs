//! A game's image, fitted to the size at which it is drawn.

use crate::asset_file;
use arcade_api::{Color, Result};
use image::{ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

pub struct Picture(RgbaImage);

impl Picture {
    pub fn load(path: &Path, (width, height): (u32, u32)) -> Result<Self> {
        let whole = image::load_from_memory(&asset_file::read(path)?)?.into_rgba8();
        // The crate's filters ignore opacity, and would tint an edge with the colour of what is transparent.
        let span = |at: u32, own: u32, source: u32| {
            let edge = |at: u32| (u64::from(at) * u64::from(source) / u64::from(own)) as u32;
            edge(at)..edge(at + 1).max(edge(at) + 1).min(source)
        };
        let pixel = |x, y| mean(&whole, span(x, width, whole.width()), span(y, height, whole.height()));
        Ok(Self(RgbaImage::from_fn(width, height, pixel)))
    }

    pub fn filled((width, height): (u32, u32), Color { r, g, b, a }: Color) -> Self {
        Self(RgbaImage::from_pixel(width, height, Rgba([r, g, b, a])))
    }

    pub fn mean_color(&self) -> Color {
        let Rgba([r, g, b, a]) = mean(&self.0, 0..self.0.width(), 0..self.0.height());
        Color { r, g, b, a }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.0.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    }
}

/// Each pixel counts as much as it is opaque.
fn mean(image: &RgbaImage, columns: Range<u32>, rows: Range<u32>) -> Rgba<u8> {
    let (mut sums, mut opacity, count) = ([0_u64; 3], 0_u64, (columns.len() * rows.len()) as u64);
    for y in rows {
        for x in columns.clone() {
            let Rgba([r, g, b, a]) = *image.get_pixel(x, y);
            sums.iter_mut()
                .zip([r, g, b])
                .for_each(|(sum, channel)| *sum += u64::from(channel) * u64::from(a));
            opacity += u64::from(a);
        }
    }
    let [r, g, b] = sums.map(|sum| (sum / opacity.max(1)) as u8);
    Rgba([r, g, b, (opacity / count.max(1)) as u8])
}
