//! Reads the chunks of an Aseprite file, which `docs/ase-file-specs.md` in Aseprite's source describes.

use super::blend::{Blend, Mode};
use super::document::{Cel, Depth, Document, Frame, Grid, Image, Layer, Palette, Tilemap, Tileset};
use super::fields::Fields;
use super::tags::{Direction, Tag};
use crate::assets::Sprite;
use crate::assets::sprite::{DEFAULT_FRAME_MS, MAX_SPRITE_PIXELS};
use anyhow::{Context, Result, bail, ensure};
use arcade_api::Color;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

const MAGIC: usize = 0xa5e0;
const FRAME_MAGIC: usize = 0xf1fa;
const HEADER_BYTES: usize = 128;
const MAX_LAYERS: usize = 1024;
/// Drawing a group takes a call for each group around it.
const MAX_GROUP_LEVELS: usize = 64;

const OLD_PALETTE: usize = 0x0004;
const SIX_BIT_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const TILESET: usize = 0x2023;

struct Parser {
    document: Document,
    tags: Vec<Tag>,
    has_layer_opacity: bool,
    palette: Palette,
    /// Once a file has a palette of the new form, those of the old forms are only copies.
    has_new_palette: bool,
    tilesets: HashMap<u32, Rc<Tileset>>,
    /// The cels of the frame that is being read.
    cels: BTreeMap<usize, Cel>,
    /// The pixels that have been unpacked.
    pixels: usize,
}

pub fn parse(bytes: &[u8]) -> Result<(Document, Vec<Tag>)> {
    let (mut header, mut file) = (Fields(bytes), Fields(bytes));
    ensure!(header.skip(4).and_then(Fields::word).ok() == Some(MAGIC), "it is not an Aseprite file");
    let (frames, width, height, bits) = (header.word()?, header.word()?, header.word()?, header.word()?);
    Sprite::check_size(frames, width, height)?;
    let (flags, usual_ms, transparent) = (header.dword()?, header.word()?, header.skip(8)?.byte()?);
    let depth = match bits {
        32 => Depth::Rgba,
        16 => Depth::Grey,
        8 => Depth::Indexed { transparent },
        _ => bail!("it is damaged: it has {bits} bits in a pixel"),
    };
    let mut parser = Parser {
        document: Document {
            width,
            height,
            depth,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            palette_changes: false,
        },
        tags: Vec::new(),
        has_layer_opacity: flags & 1 != 0,
        palette: [None; 256],
        has_new_palette: false,
        tilesets: HashMap::new(),
        cels: BTreeMap::new(),
        pixels: 0,
    };
    file.skip(HEADER_BYTES)?;
    (0..frames).try_for_each(|_| parser.frame(file.block()?, usual_ms))?;
    Ok((parser.document, parser.tags))
}

impl Parser {
    fn frame(&mut self, mut frame: Fields, usual_ms: usize) -> Result<()> {
        ensure!(frame.word()? == FRAME_MAGIC, "it is damaged: a frame does not start where it should");
        let ms = [frame.skip(2)?.word()?, usual_ms].into_iter().find(|ms| *ms > 0);
        frame.skip(6)?;
        while !frame.0.is_empty() {
            let mut chunk = frame.block()?;
            match chunk.word()? {
                OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                SIX_BIT_PALETTE if !self.has_new_palette => {
                    self.old_palette(chunk, |level| level << 2 | level >> 4)?;
                }
                PALETTE => self.palette(chunk)?,
                LAYER => self.layer(chunk)?,
                TILESET => self.tileset(chunk)?,
                CEL => self.cel(chunk)?,
                TAGS => self.tags(chunk)?,
                _ => {}
            }
        }
        let Document { frames, palette_changes, .. } = &mut self.document;
        *palette_changes |= frames.first().is_some_and(|first| first.palette != self.palette);
        let ms = ms.map_or(DEFAULT_FRAME_MS, |ms| ms as u32);
        frames.push(Frame { ms, palette: self.palette, cels: std::mem::take(&mut self.cels) });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Fields, widen: fn(u8) -> u8) -> Result<()> {
        let mut first = 0;
        for _ in 0..chunk.word()? {
            // Aseprite counts from the start of the packet before, and not from its end.
            first += usize::from(chunk.byte()?);
            let count = Some(usize::from(chunk.byte()?)).filter(|count| *count > 0).unwrap_or(256);
            for index in first..first + count {
                let [r, g, b] = chunk.array()?.map(widen);
                self.set_color(index, Color { r, g, b, a: 255 });
            }
        }
        Ok(())
    }

    /// A chunk has only the entries that differ from the frame before.
    fn palette(&mut self, mut chunk: Fields) -> Result<()> {
        let (size, first, last) = (chunk.dword()? as usize, chunk.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        if size > 0 {
            self.palette.iter_mut().skip(size).for_each(|color| *color = None);
        }
        for index in first..=last {
            let (flags, [r, g, b, a]) = (chunk.word()?, chunk.array()?);
            self.set_color(index as usize, Color { r, g, b, a });
            if flags & 1 != 0 {
                chunk.string()?;
            }
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: Color) {
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = Some(color);
        }
    }

    fn layer(&mut self, mut chunk: Fields) -> Result<()> {
        let Document { layers, composes_groups, .. } = &mut self.document;
        ensure!(layers.len() < MAX_LAYERS, "it is over the limit of {MAX_LAYERS} layers");
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (mode, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        chunk.skip(3)?.string()?;
        let parent = layers.iter().rposition(|above| above.level < level);
        let level = parent.map_or(0, |parent| layers[parent].level + 1);
        ensure!(
            !*composes_groups || level <= MAX_GROUP_LEVELS,
            "it is over the limit of {MAX_GROUP_LEVELS} groups within each other"
        );
        let (is_visible, is_background, is_reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        let blend = match kind {
            0..=2 if is_background || kind == 1 && !*composes_groups => Blend::OPAQUE,
            0..=2 => Blend {
                mode: Mode::numbered(mode).with_context(|| too_new("blend mode"))?,
                opacity: if self.has_layer_opacity { opacity } else { 255 },
            },
            _ => bail!(too_new("type of layer")),
        };
        layers.push(Layer {
            parent,
            level,
            place: layers.iter().filter(|other| other.parent == parent).count(),
            is_shown: is_visible && !is_reference && parent.is_none_or(|parent| layers[parent].is_shown),
            is_background,
            blend,
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        });
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields) -> Result<()> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize);
        let (width, height) = (chunk.word()?, chunk.word()?);
        chunk.skip(16)?.string()?;
        ensure!(flags & 2 != 0, "its tiles are in another file");
        // A link to the file that the tiles came from may stand before their size.
        chunk.skip(if flags & 1 != 0 { 12 } else { 4 })?;
        let bytes =
            self.unpack(chunk.0, count.saturating_mul(width * height), self.document.depth.bytes())?;
        let tileset = Tileset { tiles: Grid { width, height, bytes }, zero_is_empty: flags & 4 != 0 };
        self.tilesets.insert(id, tileset.into());
        Ok(())
    }

    fn cel(&mut self, mut chunk: Fields) -> Result<()> {
        let (number, x, y, opacity) = (chunk.word()?, chunk.short()?, chunk.short()?, chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        let layer = self.document.layers.get(number).context("it is damaged: a cel has no layer")?;
        if !layer.is_shown {
            return Ok(());
        }
        let image = match kind {
            0 | 2 => Image::Pixels(self.pixels(chunk, kind == 2)?).into(),
            1 => {
                let linked =
                    self.document.frames.get(chunk.word()?).and_then(|frame| frame.cels.get(&number));
                linked.context("it is damaged: a cel is linked to none")?.image.clone()
            }
            3 => Image::Tiles(self.tilemap(chunk, layer.tileset)?).into(),
            _ => bail!(too_new("type of cel")),
        };
        self.cels.insert(number, Cel { x, y, opacity, z_index, image });
        Ok(())
    }

    fn pixels(&mut self, mut chunk: Fields, is_packed: bool) -> Result<Grid> {
        let (width, height, depth) = (chunk.word()?, chunk.word()?, self.document.depth.bytes());
        let bytes = match is_packed {
            true => self.unpack(chunk.0, width * height, depth)?,
            false => chunk.take(self.count(width * height)? * depth)?.to_vec(),
        };
        Ok(Grid { width, height, bytes })
    }

    fn tilemap(&mut self, mut chunk: Fields, tileset: Option<u32>) -> Result<Tilemap> {
        let tileset = tileset.and_then(|id| self.tilesets.get(&id).cloned());
        let tileset = tileset.context("it is damaged: a tilemap has no tiles")?;
        let (width, height) = (chunk.word()?, chunk.word()?);
        ensure!(chunk.word()? == 32, too_new("type of tilemap"));
        let (id, x_flip, y_flip, diagonal_flip) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let map = Grid { width, height, bytes: self.unpack(chunk.skip(10)?.0, width * height, 4)? };
        Ok(Tilemap { map, tileset, id, x_flip, y_flip, diagonal_flip })
    }

    /// Counts `pixels` towards the limit, and returns them.
    fn count(&mut self, pixels: usize) -> Result<usize> {
        self.pixels = self.pixels.saturating_add(pixels);
        ensure!(
            self.pixels <= MAX_SPRITE_PIXELS,
            "its layers together are over the limit of {MAX_SPRITE_PIXELS} pixels"
        );
        Ok(pixels)
    }

    fn unpack(&mut self, packed: &[u8], pixels: usize, depth: usize) -> Result<Vec<u8>> {
        let size = self.count(pixels)? * depth;
        if size == 0 {
            return Ok(Vec::new());
        }
        let bytes =
            decompress_to_vec_zlib_with_limit(packed, size + 1).ok().filter(|bytes| bytes.len() == size);
        bytes.context("it is damaged: a picture does not unpack to its size")
    }

    fn tags(&mut self, mut chunk: Fields) -> Result<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.word()?, chunk.word()?);
            let direction = match chunk.byte()? {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let (repeat, name) = (chunk.word()?, String::from_utf8_lossy(chunk.skip(10)?.string()?).into());
            self.tags.push(Tag { name, from, to, direction, repeat });
        }
        Ok(())
    }
}

fn too_new(what: &str) -> String {
    format!("it has an unknown {what}; export it as a sprite sheet")
}
