//! Aseprite's own file, whose layers `asefile` flattens.
//!
//! That crate trusts the sizes in a file, and refuses a colour profile, oblong pixels and a reversed
//! ping-pong, all of which Aseprite writes. So it is given a copy that is checked and has only the pictures.

use super::tags::{Direction, Tag, assemble, check_size};
use crate::assets::sprite::MAX_SPRITE_PIXELS;
use crate::assets::{Picture, Sprite};
use anyhow::{Context, Result, anyhow, ensure};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use std::collections::HashMap;

const MAGIC: usize = 0xa5e0;
const HEADER_BYTES: usize = 128;
const PIXEL_RATIO_AT: usize = 34;
const MAX_LAYERS: usize = 1024;
/// Flattening goes through a cel's pixels in each frame that shows it.
const MAX_FLATTENED_PIXELS: usize = 16 * MAX_SPRITE_PIXELS;
const CUT_SHORT: &str = "it is cut short";

const PALETTES: [usize; 3] = [0x0004, 0x0011, 0x2019];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const TILESET: usize = 0x2023;
/// A type of chunk that was never used, and that readers pass over.
const UNUSED: u16 = 0x2017;

pub fn load_native(bytes: &[u8]) -> Result<Sprite> {
    ensure!(word(bytes, 4).ok() == Some(MAGIC), "it is not an Aseprite file");
    let (frames, width, height) = (word(bytes, 6)?, word(bytes, 8)?, word(bytes, 10)?);
    check_size(frames, width, height)?;
    let (mut copy, mut scan, mut start) = (bytes.to_vec(), ChunkScan::default(), HEADER_BYTES);
    for frame in 0..frames {
        let (end, mut chunk) = (start + dword(bytes, start)?, start + 16);
        ensure!((chunk..=bytes.len()).contains(&end), CUT_SHORT);
        while chunk < end {
            let (next, kind) = (chunk + dword(bytes, chunk)?, word(bytes, chunk + 4)?);
            if !scan.is_needed(frame, kind, bytes[..end].get(chunk + 6..next).context(CUT_SHORT)?)? {
                copy[chunk + 4..chunk + 6].copy_from_slice(&UNUSED.to_le_bytes());
            }
            chunk = next;
        }
        start = end;
    }
    ensure!(
        scan.flattened_pixels() <= MAX_FLATTENED_PIXELS,
        "the layers of all its frames are over the limit of {MAX_FLATTENED_PIXELS} pixels"
    );
    copy[PIXEL_RATIO_AT..PIXEL_RATIO_AT + 2].fill(1);
    let file =
        asefile::AsepriteFile::read(copy.as_slice()).map_err(|fault| anyhow!("it is damaged: {fault}"))?;
    let frames = (0..file.num_frames()).map(|number| file.frame(number));
    assemble(frames.map(|frame| Ok((Picture::from_rgba(width, &frame.image()), frame.duration()))), scan.tags)
}

#[derive(Default)]
struct ChunkScan {
    tags: Vec<Tag>,
    layers: usize,
    pixels: usize,
    /// The pixels in the largest tile, and in the largest set of tiles.
    tile_pixels: (usize, usize),
    /// The pixels that flattening each cel goes through, by its frame and its layer.
    cels: HashMap<(usize, usize), usize>,
    /// The frame and the layer that each linked cel shows.
    links: Vec<(usize, usize)>,
}

impl ChunkScan {
    fn is_needed(&mut self, frame: usize, kind: usize, chunk: &[u8]) -> Result<bool> {
        match kind {
            LAYER => {
                self.layers += 1;
                ensure!(self.layers <= MAX_LAYERS, "it is over the limit of {MAX_LAYERS} layers");
            }
            CEL => {
                ensure!(word(chunk, 0)? < self.layers, "it is damaged: a cel has no layer");
                let pixels = || Ok::<_, anyhow::Error>(word(chunk, 16)? * word(chunk, 18)?);
                // A cel is raw (0), compressed (2) or tiled (3). A linked cel has no pixels of its own.
                match word(chunk, 7)? {
                    0 => self.count(pixels()?, None)?,
                    2 => self.count(pixels()?, chunk.get(20..))?,
                    3 => self.count(pixels()?, chunk.get(48..))?,
                    _ => {}
                }
                let (layer, (tile, tileset)) = (word(chunk, 0)?, self.tile_pixels);
                match word(chunk, 7)? {
                    1 => self.links.push((word(chunk, 16)?, layer)),
                    3 => _ = self.cels.insert((frame, layer), pixels()?.saturating_mul(tile) + tileset),
                    _ => _ = self.cels.insert((frame, layer), pixels()?),
                }
            }
            TILESET => {
                ensure!(dword(chunk, 4)? & 3 == 2, "its tiles are in another file");
                let pixels = dword(chunk, 8)?.saturating_mul(word(chunk, 12)? * word(chunk, 14)?);
                self.count(pixels, chunk.get(38 + word(chunk, 32)?..))?;
                ensure!(self.cels.is_empty(), "it is damaged: its tiles come after its cels");
                let (tile, tileset) = self.tile_pixels;
                self.tile_pixels = (tile.max(word(chunk, 12)? * word(chunk, 14)?), tileset.max(pixels));
            }
            TAGS => return self.read_tags(chunk).map(|()| false),
            _ => return Ok(PALETTES.contains(&kind)),
        }
        Ok(true)
    }

    fn flattened_pixels(&self) -> usize {
        let linked = self.links.iter().filter_map(|shown| self.cels.get(shown));
        self.cels.values().chain(linked).fold(0, |sum, pixels| sum.saturating_add(*pixels))
    }

    fn count(&mut self, pixels: usize, compressed: Option<&[u8]>) -> Result<()> {
        self.pixels = self.pixels.saturating_add(pixels);
        ensure!(
            self.pixels <= MAX_SPRITE_PIXELS,
            "its layers together are over the limit of {MAX_SPRITE_PIXELS} pixels"
        );
        let fits = |data| decompress_to_vec_zlib_with_limit(data, pixels * 4 + 1).is_ok();
        ensure!(compressed.is_none_or(fits), "it is damaged: a picture does not unpack to its size");
        Ok(())
    }

    fn read_tags(&mut self, chunk: &[u8]) -> Result<()> {
        let mut start = 10;
        for _ in 0..word(chunk, 0)? {
            let end = start + 19 + word(chunk, start + 17)?;
            let name = String::from_utf8_lossy(chunk.get(start + 19..end).context(CUT_SHORT)?).into();
            let direction = match chunk[start + 4] {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let (from, to, repeat) = (word(chunk, start)?, word(chunk, start + 2)?, word(chunk, start + 5)?);
            self.tags.push(Tag { name, from, to, direction, repeat });
            start = end;
        }
        Ok(())
    }
}

fn word(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(u16::from_le_bytes(*bytes.get(at..).and_then(<[u8]>::first_chunk).context(CUT_SHORT)?).into())
}

fn dword(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(word(bytes, at)? | word(bytes, at + 2)? << 16)
}
