//! Reads a PNG, a GIF, a JPEG or a BMP. The content says which it is, not the name.

use super::Picture;
use super::gif_file::GifFile;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use arcade_api::Color;
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use image::codecs::jpeg::JpegDecoder;
use std::io::Cursor;

const DAMAGED: &str = "it is damaged or cut short";

/// A file whose size is known and within the limits, and whose pixels are not decoded yet.
pub struct ImageFile<'a> {
    pub width: usize,
    pub height: usize,
    encoding: Encoding<'a>,
}

enum Encoding<'a> {
    Png(&'a [u8]),
    Gif(GifFile<'a>),
    /// A JPEG or a BMP, with its Exif orientation from 1 to 8.
    Other(Box<dyn ImageDecoder + 'a>, u8),
    /// This has the pixels of a plain 32-bit BMP whose spare byte is in use, and whether its top row comes first.
    Bgra(&'a [[u8; 4]], bool),
}

impl<'a> ImageFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let ((width, height), encoding) = match bytes {
            [0x89, b'P', b'N', b'G', ..] => (Picture::size_of_png(bytes)?, Encoding::Png(bytes)),
            [b'G', b'I', b'F', ..] => {
                let gif = GifFile::open(bytes)?;
                ((gif.width, gif.height), Encoding::Gif(gif))
            }
            [0xff, 0xd8, ..] => {
                ensure!(jpeg_is_whole(bytes), "it is cut short");
                let decoder = JpegDecoder::new(Cursor::new(bytes));
                open_other(Box::new(decoder.map_err(|fault| cannot_decode("JPEG", &fault))?))?
            }
            [b'B', b'M', ..] => {
                let decoder = BmpDecoder::new(Cursor::new(bytes));
                let (size, plain) =
                    open_other(Box::new(decoder.map_err(|fault| cannot_decode("BMP", &fault))?))?;
                (size, bmp_with_alpha(bytes, size.0 * size.1).unwrap_or(plain))
            }
            _ => bail!("it is not a PNG, GIF, JPEG or BMP picture"),
        };
        Ok(Self { width, height, encoding })
    }

    /// Returns the file if it has more than one frame.
    pub fn animation(&self) -> Option<&GifFile<'a>> {
        match &self.encoding {
            Encoding::Gif(gif) if gif.frames > 1 => Some(gif),
            _ => None,
        }
    }

    /// An animation gives its first frame.
    pub fn decode(self) -> Result<Picture> {
        match self.encoding {
            Encoding::Png(bytes) => Picture::decode_png(bytes),
            Encoding::Gif(gif) => gif.first_frame(),
            Encoding::Bgra(pixels, is_top_down) => Ok(Picture::from_fn(self.width, self.height, |x, y| {
                let [b, g, r, a] = pixels[if is_top_down { y } else { self.height - 1 - y } * self.width + x];
                Color { r, g, b, a }
            })),
            Encoding::Other(decoder, orientation) => {
                decode_other(decoder, orientation, self.width, self.height)
            }
        }
    }
}

/// The format leaves a pixel's fourth byte unused, and so does the decoder; but ffmpeg and others keep the alpha there.
fn bmp_with_alpha(file: &[u8], count: usize) -> Option<Encoding<'_>> {
    let word = |at: usize| Some(i32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let (start, header_size, height, planes_and_bits, compression) =
        (word(10)?, word(14)?, word(22)?, word(26)?, word(30)?);
    let pixels = file.get(usize::try_from(start).ok()?..)?.as_chunks::<4>().0.get(..count)?;
    let is_plain = header_size >= 40 && planes_and_bits >> 16 == 32 && compression == 0;
    (is_plain && pixels.iter().any(|[.., alpha]| *alpha != 0)).then_some(Encoding::Bgra(pixels, height < 0))
}

fn cannot_decode(format: &str, fault: &image::ImageError) -> Error {
    anyhow!("it is damaged, or a rare kind of {format} ({}); convert it to PNG", fault.to_string().trim())
}

fn open_other<'a>(mut decoder: Box<dyn ImageDecoder + 'a>) -> Result<((usize, usize), Encoding<'a>)> {
    let orientation = decoder.orientation().context(DAMAGED)?.to_exif();
    let (width, height) = decoder.dimensions();
    let (width, height) = if orientation > 4 { (height, width) } else { (width, height) };
    Picture::check_size(width as usize, height as usize)?;
    Ok(((width as usize, height as usize), Encoding::Other(decoder, orientation)))
}

/// `width` and `height` are those of the picture once it is upright.
fn decode_other(
    decoder: Box<dyn ImageDecoder + '_>,
    orientation: u8,
    width: usize,
    height: usize,
) -> Result<Picture> {
    let (channels, stride) =
        (usize::from(decoder.color_type().channel_count()), decoder.dimensions().0 as usize);
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image_boxed(&mut samples).context(DAMAGED)?;
    Ok(Picture::from_fn(width, height, |x, y| {
        let x = if matches!(orientation, 2 | 3 | 6 | 7) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 7 | 8) { height - 1 - y } else { y };
        let index = if orientation > 4 { x * stride + y } else { y * stride + x };
        match samples[index * channels..][..channels] {
            [r, g, b, a] => Color { r, g, b, a },
            [r, g, b] => Color { r, g, b, a: 255 },
            [grey, ..] => Color { r: grey, g: grey, b: grey, a: 255 },
            [] => Color::NONE,
        }
    }))
}

/// The decoder fills what is missing with grey, so the end marker is looked for. The segments before the
/// picture are passed over, since they may hold a thumbnail with an end of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let &[0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}
