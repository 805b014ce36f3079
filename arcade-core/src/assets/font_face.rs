//! A game's own font, which makes a cel of each line of text.

use super::budget::{Budget, Charge, ENTRY_BYTES};
use super::{Cel, MAX_IMAGE_SIDE, Picture, nearest_ascii};
use crate::text::{self, counted};
use ab_glyph::{Font, FontArc, ScaleFont, point};
use anyhow::{Context, Result, ensure};
use arcade_api::Color;
use arcade_api::abi::CELL_WIDTH;
use arcade_formats::{FontFile, Look, NamedColor, Rows};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

const MAX_GLYPH_SIDE: usize = 512;
const DEFAULT_SIZE: u32 = 16;
/// The cache of rendered lines is emptied when it holds this many bytes.
const MAX_CACHED_BYTES: usize = 20 << 20;
const MAX_CACHED_LINES: usize = 1024;
const INK: Color = Color::hex(0xff_ffff);

#[derive(Clone, Copy, Hash)]
pub struct Line<'a> {
    pub text: &'a str,
    pub color: Color,
    pub background: Color,
    /// The alignment: 0 is left, 1 is centred and 2 is right.
    pub halves: u8,
}

pub struct FontFace {
    pub height: usize,
    glyphs: Glyphs,
    /// The rendered lines by their hashes, and the bytes of all of them.
    line_cache: Mutex<(HashMap<u64, Arc<Cel>>, Charge)>,
}

enum Glyphs {
    Bitmap { width: usize, pictures: HashMap<char, Picture> },
    Outlines { font: FontArc, smooth: bool },
}

pub fn read_font_file(bytes: &[u8]) -> Result<FontArc> {
    FontArc::try_from_vec(bytes.to_vec()).ok().context("it is not a TrueType or OpenType font")
}

impl FontFace {
    /// `outlines` and `sheet` are what the file names.
    pub fn new(file: &FontFile, outlines: Option<&FontArc>, sheet: Option<&Picture>) -> Result<Self> {
        let is_a_bitmap = sheet.is_some() || !file.strips.is_empty();
        ensure!(outlines.is_some() != is_a_bitmap, "give it either a `file`, or `strips` or an `image`");
        if let Some(font) = outlines {
            let size = file.size.unwrap_or(DEFAULT_SIZE) as usize;
            ensure!((1..=MAX_GLYPH_SIDE).contains(&size), "`size` is {size}, not from 1 to {MAX_GLYPH_SIDE}");
            return Ok(Self::from_outlines(font, size, file.smooth.unwrap_or(true)));
        }
        let FontFile { width, height, .. } = *file;
        ensure!(
            width.min(height) > 0 && width.max(height) <= MAX_GLYPH_SIDE,
            "`width` and `height` are {width} and {height}, not from 1 to {MAX_GLYPH_SIDE}"
        );
        let mut pictures = sheet.map(|sheet| cut_sheet(file, sheet)).transpose()?.unwrap_or_default();
        add_strips(file, &mut pictures)?;
        Ok(Self { height, glyphs: Glyphs::Bitmap { width, pictures }, line_cache: Mutex::default() })
    }

    pub fn from_outlines(font: &FontArc, height: usize, smooth: bool) -> Self {
        Self { height, glyphs: Glyphs::Outlines { font: font.clone(), smooth }, line_cache: Mutex::default() }
    }

    /// Has the lines that it keeps count against `budget`.
    pub(super) fn charged_to(self, budget: &Budget) -> Self {
        Self { line_cache: Mutex::new((HashMap::new(), budget.empty_charge())), ..self }
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.glyphs {
            Glyphs::Bitmap { pictures, .. } => {
                pictures.values().map(|glyph| ENTRY_BYTES + glyph.bytes()).sum()
            }
            Glyphs::Outlines { .. } => 0,
        }
    }

    /// Returns the size of a glyph, and the file of its outlines if it has any. Measuring needs no more.
    pub(super) fn metrics(&self) -> ((i32, i32), &[u8]) {
        match &self.glyphs {
            Glyphs::Bitmap { width, .. } => ((*width as i32, self.height as i32), &[]),
            Glyphs::Outlines { font, .. } => ((0, self.height as i32), font.font_data()),
        }
    }

    pub fn glyph_count(&self) -> usize {
        match &self.glyphs {
            Glyphs::Bitmap { pictures, .. } => pictures.len(),
            Glyphs::Outlines { font, .. } => font.glyph_count(),
        }
    }

    /// Returns some text that the font has the glyphs for.
    pub fn sample(&self) -> String {
        match &self.glyphs {
            Glyphs::Bitmap { pictures, .. } if !pictures.contains_key(&'A') => {
                let mut known: Vec<_> = pictures.keys().collect();
                known.sort();
                known.into_iter().take(10).collect()
            }
            _ => "Arcade 19".to_owned(),
        }
    }

    /// Renders a line, or takes it from the cache if it was asked for lately.
    pub fn cel(&self, line: Line) -> Option<Arc<Cel>> {
        let mut hasher = std::hash::DefaultHasher::new();
        line.hash(&mut hasher);
        let (key, (line_cache, charge)) =
            (hasher.finish(), &mut *self.line_cache.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(cel) = line_cache.get(&key) {
            return Some(cel.clone());
        }
        if line_cache.len() >= MAX_CACHED_LINES || charge.bytes() > MAX_CACHED_BYTES {
            line_cache.clear();
            charge.clear();
        }
        let cel = Arc::new(super::guarded(|| self.render(line)).ok()?);
        if charge.add(cel.bytes()).is_ok() {
            line_cache.insert(key, cel.clone());
        }
        Some(cel)
    }

    fn render(&self, Line { text, color, background, halves }: Line) -> Result<Cel> {
        let text = text::cut(&text::printable(text), MAX_IMAGE_SIDE / CELL_WIDTH as usize);
        let mut picture = match &self.glyphs {
            Glyphs::Bitmap { width, pictures } => render_bitmaps(&text, (*width, self.height), pictures),
            Glyphs::Outlines { font, smooth } => render_outlines(&text, font, self.height, *smooth),
        };
        for pixel in &mut picture.pixels {
            let ink = pixel.tinted(color);
            *pixel = if background.a > 0 { super::blend(background, ink) } else { ink };
        }
        let spare = (picture.width / CELL_WIDTH as usize).saturating_sub(text::columns(&text));
        let mut look = Look::default();
        look.text = Some(Rows(vec![" ".repeat(spare * usize::from(halves.min(2)) / 2) + &text]));
        (look.color, look.background) = (Some(NamedColor(color)), Some(NamedColor(background)));
        Cel::new(&look, Some(&picture))
    }
}

fn cut_sheet(file: &FontFile, sheet: &Picture) -> Result<HashMap<char, Picture>> {
    let FontFile { width, height, .. } = *file;
    let (columns, count) = (sheet.width / width, file.chars.chars().count());
    let room = columns * (sheet.height / height);
    ensure!((1..=room).contains(&count), "`chars` has {count} characters, and the image has room for {room}");
    let glyph = |(index, character): (usize, char)| {
        let region = [index % columns * width, index / columns * height, width, height];
        Ok((character, sheet.region(region.map(|side| side as u32))?))
    };
    file.chars.chars().enumerate().map(glyph).collect()
}

fn add_strips(file: &FontFile, pictures: &mut HashMap<char, Picture>) -> Result<()> {
    let FontFile { width, height, .. } = *file;
    for (number, strip) in (1..).zip(&file.strips) {
        let (count, rows) = (strip.chars.chars().count(), strip.rows.len());
        ensure!(rows == height, "strip {number} has {}, not {height}", counted(rows, "row"));
        let needed = (count * (width + 1)).saturating_sub(1);
        for (row, marks) in (1..).zip(&strip.rows) {
            let length = marks.len();
            ensure!(length >= needed, "strip {number}, row {row} has {length} of its {needed} marks");
        }
        for (index, character) in strip.chars.chars().enumerate() {
            let is_ink = |x: usize, y: usize| strip.rows[y].as_bytes()[index * (width + 1) + x] == b'#';
            let pixel = |x, y| if is_ink(x, y) { INK } else { Color::NONE };
            pictures.insert(character, Picture::from_fn(width, height, pixel));
        }
    }
    Ok(())
}

/// A letter that the font lacks is shown without its accent, or as a capital, or not at all.
fn render_bitmaps(text: &str, (width, height): (usize, usize), pictures: &HashMap<char, Picture>) -> Picture {
    let glyph = |character: char| {
        let plain = nearest_ascii(character);
        [character, plain, plain.to_ascii_uppercase()].iter().find_map(|known| pictures.get(known))
    };
    let glyphs: Vec<_> = text.chars().take(MAX_IMAGE_SIDE / width).map(glyph).collect();
    let pixel = |x: usize, y| glyphs[x / width].map_or(Color::NONE, |glyph| glyph.get(x % width, y));
    Picture::from_fn(glyphs.len() * width, height, pixel)
}

fn render_outlines(text: &str, font: &FontArc, height: usize, smooth: bool) -> Picture {
    let font = font.as_scaled(height as f32);
    let (mut glyphs, mut pen, mut previous) = (Vec::new(), 0.0_f32, None);
    for id in text.chars().map(|character| font.glyph_id(character)) {
        pen += previous.replace(id).map_or(0.0, |previous| font.kern(previous, id));
        let place = point(pen.round(), font.ascent().round());
        glyphs.push(id.with_scale_and_position(font.scale(), place));
        pen += font.h_advance(id);
    }
    let width = (pen.ceil() as usize).min(MAX_IMAGE_SIDE);
    let mut picture = Picture::from_fn(width, height, |_, _| Color::NONE);
    for outline in glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)) {
        let bounds = outline.px_bounds();
        // A damaged file can claim a glyph of any size.
        if bounds.min.x >= width as f32 || bounds.width().max(bounds.height()) > 8.0 * height as f32 {
            continue;
        }
        outline.draw(|x, y, cover| {
            let (x, y) = (bounds.min.x + x as f32, bounds.min.y + y as f32);
            if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                let pixel = &mut picture.pixels[y as usize * width + x as usize];
                let cover = if smooth { cover } else { cover.round() };
                *pixel = INK.alpha(pixel.a.max((cover * 255.0).round() as u8));
            }
        });
    }
    picture
}
