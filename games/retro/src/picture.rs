//! This module converts a core's frame to the arcade's pixels.

use serde::{Deserialize, Serialize};

/// The arcade accepts no larger picture.
const MAX_SIDE: usize = 8192;

#[derive(Clone, Copy, Default)]
pub enum PixelFormat {
    /// A core uses this format unless it says otherwise.
    #[default]
    Xrgb1555,
    Xrgb8888,
    Rgb565,
}

impl PixelFormat {
    pub fn bytes(self) -> usize {
        if let Self::Xrgb8888 = self { 4 } else { 2 }
    }
}

/// A core asks for its frames to be turned by this many quarters, anticlockwise.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Rotation {
    #[default]
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Quarter | Self::ThreeQuarters)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn is_valid_size(width: usize, height: usize) -> bool {
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side))
    }

    pub fn black(width: usize, height: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE));
        Self { width, height, rgba: [0, 0, 0, 255].repeat(width * height) }
    }

    pub fn is_valid(&self) -> bool {
        Self::is_valid_size(self.width, self.height) && self.rgba.len() == self.width * self.height * 4
    }

    /// A row may be padded past its `width` pixels.
    pub fn copy_from<'a>(
        &mut self,
        format: PixelFormat,
        width: usize,
        rows: impl ExactSizeIterator<Item = &'a [u8]>,
    ) {
        (self.width, self.height) = (width, rows.len());
        self.rgba.resize(width * self.height * 4, 0);
        for (row, source) in self.rgba.chunks_mut(width * 4).zip(rows) {
            match format {
                PixelFormat::Xrgb8888 => convert(row, source, |bytes| {
                    let [_, red, green, blue] = u32::from_ne_bytes(bytes).to_be_bytes();
                    [red.into(), green.into(), blue.into()]
                }),
                PixelFormat::Rgb565 => convert(row, source, |bytes| unpack(bytes, 6)),
                PixelFormat::Xrgb1555 => convert(row, source, |bytes| unpack(bytes, 5)),
            }
        }
    }

    /// `spare` is a buffer to work in, which is kept so that no frame allocates.
    pub fn rotate(&mut self, rotation: Rotation, spare: &mut Vec<u8>) {
        let (width, height) = (self.width, self.height);
        if rotation.is_sideways() {
            spare.resize(self.rgba.len(), 0);
            let source = self.rgba.as_chunks::<4>().0;
            for (y, row) in spare.as_chunks_mut().0.chunks_mut(height).enumerate() {
                let column = source[width - 1 - y..].iter().step_by(width);
                row.iter_mut().zip(column).for_each(|(pixel, source)| *pixel = *source);
            }
            std::mem::swap(&mut self.rgba, spare);
            (self.width, self.height) = (height, width);
        }
        if matches!(rotation, Rotation::Half | Rotation::ThreeQuarters) {
            self.rgba.as_chunks_mut::<4>().0.reverse();
        }
    }
}

fn convert<const N: usize>(row: &mut [u8], source: &[u8], color: impl Fn([u8; N]) -> [u32; 3]) {
    for (pixel, bytes) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        let [red, green, blue] = color(*bytes);
        *pixel = (red | green << 8 | blue << 16 | 0xff << 24).to_le_bytes();
    }
}

/// Red and blue have five bits each, on either side of green.
fn unpack(bytes: [u8; 2], green_bits: u32) -> [u32; 3] {
    let pixel = u16::from_ne_bytes(bytes);
    [
        expand_channel(pixel, 5 + green_bits, 5),
        expand_channel(pixel, 5, green_bits),
        expand_channel(pixel, 0, 5),
    ]
}

/// A field's top bits are repeated below it, so that its fullest value becomes 255.
fn expand_channel(pixel: u16, shift: u32, bits: u32) -> u32 {
    let value = (u32::from(pixel) >> shift) & ((1 << bits) - 1);
    value << (8 - bits) | value >> (2 * bits - 8)
}
