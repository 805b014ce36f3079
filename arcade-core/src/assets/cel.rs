//! One frame of a sprite, ready for any view.

use super::text_form::Mark;
use super::{Picture, TextForm};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, Triangle};
use arcade_formats::{Flip, Look, Model, Rows};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// An id is never given out twice, so a lib's worker can cache a cel by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CelId(pub u32);

#[derive(Debug, Serialize, Deserialize)]
pub struct Cel {
    pub id: CelId,
    pub picture: Picture,
    pub opaque: bool,
    pub text: TextForm,
    pub ascii: TextForm,
    pub model: Option<Model>,
    pub mesh: Option<MeshForm>,
    /// Only the cel of a [`MeshForm`] has any.
    pub triangles: Vec<Triangle>,
}

/// The mesh that a cel has as its 3D form.
///
/// The mesh is a cel of its own, whose picture has its colours. So it is sent to a lib's worker once, however
/// many frames share it, and is released as any picture is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeshForm {
    pub id: CelId,
    /// This is the height in pixels.
    pub height: f32,
    pub picture_size: (usize, usize),
    /// A worker has `None` here, and finds the cel by its id.
    #[serde(skip)]
    pub cel: Option<Arc<Cel>>,
}

impl CelId {
    fn next() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl MeshForm {
    pub(super) fn new(triangles: Vec<Triangle>, picture: Picture, height: f32) -> Self {
        let (id, picture_size) = (CelId::next(), (picture.width, picture.height));
        let [text, ascii] = [(); 2].map(|()| TextForm { columns: 0, rows: 0, marks: Vec::new() });
        let cel = Cel { id, picture, opaque: false, text, ascii, model: None, mesh: None, triangles };
        Self { id, height, picture_size, cel: Some(cel.into()) }
    }
}

impl Cel {
    /// `image` is the picture that the look names, if it needs one.
    pub fn new(look: &Look, image: Option<&Picture>) -> Result<Self> {
        look.model.as_ref().map_or(Ok(()), Model::check).map_err(anyhow::Error::msg)?;
        let picture = drawn_picture(look, image)?;
        let dominant = || picture.as_ref().and_then(dominant_color).unwrap_or(Color::WHITE);
        let color = LazyCell::new(|| look.color.map_or_else(dominant, |color| color.0));
        let written =
            |rows: &Option<Rows>| rows.as_ref().map(|rows| text_form(rows, look, *color)).transpose();
        let ascii = written(&look.ascii)?;
        let text = written(&look.text)?.or_else(|| ascii.clone());
        let Some(text) = text.or_else(|| picture.as_ref().map(TextForm::from_picture)) else {
            bail!("there is nothing to draw; give it `text`, `pixels` or `image`");
        };
        let picture = picture.unwrap_or_else(|| text.to_picture());
        Ok(Self {
            id: CelId::next(),
            opaque: picture.pixels.iter().all(|pixel| pixel.a == 255),
            picture,
            ascii: ascii.as_ref().unwrap_or(&text).to_ascii(),
            text,
            model: look.model.clone(),
            mesh: None,
            triangles: Vec::new(),
        })
    }

    /// Makes a cel whose forms are all given.
    pub(super) fn with_forms(picture: Picture, text: TextForm, model: Model) -> Self {
        Self {
            id: CelId::next(),
            opaque: picture.pixels.iter().all(|pixel| pixel.a == 255),
            picture,
            ascii: text.to_ascii(),
            text,
            model: Some(model),
            mesh: None,
            triangles: Vec::new(),
        }
    }

    /// Returns the cel of its mesh, unless this is a worker's copy.
    pub fn mesh_cel(&self) -> Option<&Arc<Cel>> {
        self.mesh.as_ref()?.cel.as_ref()
    }

    /// Returns the pixels of a look's largest form, without making any. `image` gives the size of its image.
    pub(super) fn pixels_of(look: &Look, image: impl FnOnce(&str) -> Option<(usize, usize)>) -> usize {
        let picture = match (&look.pixels, look.region, &look.image) {
            (Some(Rows(rows)), ..) => Some((rows.first().map_or(0, |row| row.chars().count()), rows.len())),
            (None, Some([_, _, width, height]), _) => Some((width as usize, height as usize)),
            (None, None, name) => name.as_deref().and_then(image),
        };
        let texts = [&look.text, &look.ascii].into_iter().flatten().map(text_size);
        // A form that is too large by itself is left to `Cel::new`, which says more.
        let sizes =
            texts.chain(picture).filter(|(width, height)| Picture::check_size(*width, *height).is_ok());
        sizes.map(|(width, height)| width * height).max().unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        let marks = self.text.marks.capacity() + self.ascii.marks.capacity();
        size_of::<Self>()
            + self.picture.bytes()
            + marks * size_of::<Mark>()
            + size_of_val(self.triangles.as_slice())
    }
}

fn drawn_picture(look: &Look, image: Option<&Picture>) -> Result<Option<Picture>> {
    let mut picture = match (&look.pixels, image, look.region) {
        (Some(rows), ..) => picture_from_rows(&rows.0, look)?,
        (None, Some(image), Some(region)) => image.region(region)?,
        (None, Some(image), None) => image.clone(),
        (None, None, Some(_)) => bail!("it has a `region` but no `image`"),
        (None, None, None) => return Ok(None),
    };
    let turn = look.turn.unwrap_or(0);
    ensure!(turn % 90 == 0, "`turn` is {turn}; it must be 0, 90, 180 or 270");
    for _ in 0..turn.rem_euclid(360) / 90 {
        picture = picture.turned_clockwise();
    }
    Ok(Some(picture.flipped(look.flip.unwrap_or(Flip::None))))
}

fn picture_from_rows(rows: &[String], look: &Look) -> Result<Picture> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    Picture::check_size(width, rows.len())?;
    let mut pixels = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let length = row.chars().count();
        ensure!(length == width, "row {number} of `pixels` is {length} long, and the first is {width}");
        for symbol in row.chars() {
            let color = symbol_color(symbol, look).with_context(|| format!("row {number} of `pixels`"))?;
            pixels.push(color.unwrap_or(Color::NONE));
        }
    }
    Ok(Picture { width, height: rows.len(), pixels })
}

fn symbol_color(symbol: char, look: &Look) -> Result<Option<Color>> {
    match look.palette.get(&symbol) {
        Some(color) => Ok(Some(color.0)),
        None if symbol == '.' || symbol == ' ' => Ok(None),
        None => bail!("'{symbol}' is not in the `palette`"),
    }
}

/// Returns the size in pixels.
fn text_size(Rows(rows): &Rows) -> (usize, usize) {
    let columns = rows.iter().map(|row| text::columns(row)).max().unwrap_or(0);
    (columns * CELL_WIDTH as usize, rows.len() * CELL_HEIGHT as usize)
}

fn text_form(rows: &Rows, look: &Look, color: Color) -> Result<TextForm> {
    let background = look.background.map_or(Color::NONE, |color| color.0);
    let (width, height) = text_size(rows);
    Picture::check_size(width, height)?;
    let mut form = TextForm { columns: width / CELL_WIDTH as usize, rows: rows.0.len(), marks: Vec::new() };
    for (row, line) in rows.0.iter().enumerate() {
        let mut symbols =
            look.colors.as_ref().and_then(|colors| colors.0.get(row)).map_or("", |row| row).chars();
        let mut column = 0;
        for (glyph, width) in line.chars().filter_map(text::glyph) {
            let own = symbol_color(symbols.next().unwrap_or('.'), look).context("in `colors`")?;
            if glyph != ' ' || background.a > 0 {
                form.marks.push(Mark { column, row, glyph, color: own.unwrap_or(color), background });
            }
            column += width;
        }
    }
    Ok(form)
}

fn dominant_color(picture: &Picture) -> Option<Color> {
    let mut counts: HashMap<Color, usize> = HashMap::new();
    for pixel in picture.pixels.iter().filter(|pixel| pixel.a >= 128) {
        *counts.entry(pixel.alpha(255)).or_default() += 1;
    }
    // The colour itself breaks a tie, since a map's order differs between runs.
    counts
        .into_iter()
        .max_by_key(|(color, count)| (*count, color.g, color.r, color.b))
        .map(|(color, _)| color)
}
