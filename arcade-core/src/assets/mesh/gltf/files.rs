//! Gives a glTF file's buffers and images, from inside it or beside it. Each is read once, when it is needed.

use super::document::{Document, entry};
use crate::assets::file_format::FileFormat;
use crate::assets::image_file::ImageFile;
use crate::assets::{MAX_IMAGE_SIDE, Picture, Tree};
use crate::text::{excerpt, shortened};
use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_formats::MAX_REFERENCE_BYTES;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose::PAD};
use gltf::json::{Image, Index, buffer::View};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// The buffers and images together may have this many bytes, and the images this many pixels.
const MAX_BYTES: usize = 256 << 20;
const MAX_PIXELS: usize = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Files<'a> {
    pub document: &'a Document<'a>,
    tree: &'a Tree,
    path: &'a str,
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    pictures: Vec<OnceCell<Rc<Picture>>>,
    bytes: Cell<usize>,
    pixels: Cell<usize>,
}

impl<'a> Files<'a> {
    pub fn new(document: &'a Document<'a>, tree: &'a Tree, path: &'a str) -> Self {
        let buffers = vec![OnceCell::new(); document.root.buffers.len()];
        let pictures = vec![OnceCell::new(); document.root.images.len()];
        Self { document, tree, path, buffers, pictures, bytes: Cell::new(0), pixels: Cell::new(0) }
    }

    /// Returns a buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let root = &self.document.root;
        let view = entry(&root.buffer_views, index, "buffer view")?;
        let buffer = entry(&root.buffers, view.buffer, "buffer")?;
        let bytes =
            cached(&self.buffers[view.buffer.value()], || match (&buffer.uri, &self.document.blob) {
                (Some(uri), _) => self.read(uri),
                (None, Some(blob)) if view.buffer.value() == 0 => Ok(Cow::Borrowed(blob)),
                (None, _) => bail!("it is damaged: buffer {} has no data", view.buffer),
            })?;
        let (start, length) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let part =
            bytes.get(start as usize..).and_then(|rest| rest.get(..length as usize)).with_context(|| {
                let name = buffer.uri.as_deref().filter(|uri| data_in(uri).is_none()).map(excerpt);
                let name = name.map_or_else(|| format!("buffer {}", view.buffer), Cow::into_owned);
                format!("it is damaged or cut short: buffer view {index} goes past the end of {name}")
            })?;
        Ok((part, view.byte_stride.map(|stride| stride.0).filter(|stride| *stride > 0)))
    }

    pub fn picture(&self, index: Index<Image>) -> Result<Rc<Picture>> {
        let image = entry(&self.document.root.images, index, "image")?;
        let decode = || {
            let bytes = match (&image.uri, image.buffer_view) {
                (Some(uri), _) => self.read(uri)?,
                (None, Some(view)) => self.counted(self.view(view)?.0.into())?,
                (None, None) => bail!("it is damaged: image {index} has no data"),
            };
            self.decode(&bytes).with_context(|| format!("image {index}")).map(Rc::new)
        };
        cached(&self.pictures[index.value()], decode).cloned()
    }

    fn decode(&self, bytes: &[u8]) -> Result<Picture> {
        let file = ImageFile::open(bytes).map_err(|error| match FileFormat::of(bytes) {
            Some(format) if format.is_foreign() => anyhow!("{format}"),
            _ => error,
        })?;
        self.pixels.update(|before| before + file.width * file.height);
        ensure!(
            self.pixels.get() <= MAX_PIXELS,
            "the images together are over the limit of {MAX_PIXELS} pixels"
        );
        file.decode()
    }

    fn counted<'b>(&self, bytes: Cow<'b, [u8]>) -> Result<Cow<'b, [u8]>> {
        self.bytes.update(|before| before + bytes.len());
        ensure!(
            self.bytes.get() <= MAX_BYTES,
            "its buffers and images together are over the limit of {} MiB",
            MAX_BYTES >> 20
        );
        Ok(bytes)
    }

    fn read(&self, uri: &str) -> Result<Cow<'a, [u8]>> {
        self.counted(match data_in(uri) {
            Some((kind, data)) if kind.ends_with(";base64") => {
                let data = Cow::from(percent_decode_str(data));
                BASE64.decode(data).ok().context("it is damaged: its embedded data is not base64")?.into()
            }
            Some((_, data)) => Vec::from_iter(percent_decode_str(data)).into(),
            None => self.read_neighbour(uri).with_context(|| shortened(uri, 200).into_owned())?,
        })
    }

    fn read_neighbour(&self, uri: &str) -> Result<Cow<'a, [u8]>> {
        ensure!(uri.len() <= MAX_REFERENCE_BYTES, "a name is over the limit of {MAX_REFERENCE_BYTES} bytes");
        let path = beside(self.path, &percent_decode_str(uri).decode_utf8_lossy())?;
        // Some exporters encode nothing, so that `%20` may be the name's own.
        let unencoded = || self.tree.spelling_of(&beside(self.path, uri).ok()?);
        let found = self.tree.spelling_of(&path).or_else(unencoded).map(|path| self.tree.file_for(&path));
        self.tree.neighbours.note(&path, self.path);
        let found = found.with_context(|| format!("the game has no {path}"))?;
        self.tree.neighbours.note(&found, self.path);
        self.tree.read(&found)
    }
}

fn cached<T>(slot: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot.get() {
        Some(known) => Ok(known),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

/// Returns the media type and the data of a `data:` URI.
fn data_in(uri: &str) -> Option<(&str, &str)> {
    uri.strip_prefix("data:")?.split_once(',')
}

/// Returns the path from the game's root that `name` means in the file at `from`.
fn beside(from: &str, name: &str) -> Result<String> {
    const OUTSIDE: &str =
        "a name cannot lead out of the game's folder; put the file beside the mesh, or export a .glb";
    ensure!(!name.contains(':') && !name.starts_with(['/', '\\']), OUTSIDE);
    ensure!(!name.contains(char::is_control), "a name cannot hold a control character");
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    for step in name.split(['/', '\\']).filter(|step| !["", "."].contains(step)) {
        match step {
            ".." => _ = steps.pop().context(OUTSIDE)?,
            step => steps.push(step),
        }
    }
    Ok(steps.join("/"))
}
