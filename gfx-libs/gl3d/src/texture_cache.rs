//! Keeps the scene's images as textures. Those that last are packed into atlas pages and uploaded once.

use crate::gpu::{Format, Gpu, Instance, Region, RenderTarget, Texture, bind_target};
use crate::surface::WHITE;
use arcade_api::scene::{Image, Piece, Scene};
use arcade_api::{Color, Result};
use std::collections::HashMap;
use std::rc::Rc;

const PAGE_SIZE: i32 = 1024;
/// Anything larger has a texture to itself.
const MAX_PACKED_SIDE: i32 = 320;
/// The pages are packed afresh once their released texels outnumber both this and those in use.
const MIN_RELEASED_TEXELS: usize = (PAGE_SIZE * PAGE_SIZE) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextureId {
    Page(usize),
    /// This one holds only the large image with this id.
    Large(u64),
    /// This one is painted anew in each frame.
    Transient(usize),
}

#[derive(Clone, Copy)]
struct AtlasEntry {
    source: TextureId,
    texels: [f32; 4],
}

impl AtlasEntry {
    /// Returns how much of a page it takes, with its border.
    fn texels_in_page(self) -> usize {
        let [.., width, height] = self.texels.map(|side| side as usize + 2);
        if let TextureId::Page(_) = self.source { width * height } else { 0 }
    }
}

/// Plain colours sample the centre of the white texel that the first page starts with.
const PLAIN: AtlasEntry = AtlasEntry { source: TextureId::Page(0), texels: [1.5, 1.5, 0.0, 0.0] };

pub struct TextureCache {
    gpu: Rc<Gpu>,
    pages: Vec<Texture>,
    large: HashMap<u64, Texture>,
    /// The pages have this many texels of images that last, and of images that have been released.
    used_texels: usize,
    released_texels: usize,
    /// This holds the page that is being filled, where its next picture goes, and where the next row will
    /// start.
    shelf: (usize, (i32, i32), i32),
    packed: HashMap<u64, AtlasEntry>,
    transient: Vec<Option<RenderTarget>>,
    /// There is one for each of this frame's image numbers.
    entries: Vec<AtlasEntry>,
    /// This says for each of those numbers whether a pass draws onto the image.
    is_target: Vec<bool>,
    pixels: Vec<Color>,
}

impl TextureCache {
    pub fn new(gpu: &Rc<Gpu>) -> Self {
        let (pages, shelf, packed, transient, entries, is_target, pixels) = Default::default();
        let (gpu, (large, used_texels, released_texels)) = (gpu.clone(), Default::default());
        Self {
            gpu,
            pages,
            large,
            used_texels,
            released_texels,
            shelf,
            packed,
            transient,
            entries,
            is_target,
            pixels,
        }
    }

    pub fn load(&mut self, scene: &Scene) -> Result<()> {
        scene.released().for_each(|id| self.release(id));
        if self.pages.is_empty() || self.released_texels > self.used_texels.max(MIN_RELEASED_TEXELS) {
            self.pages.clear();
            self.packed.retain(|id, _| self.large.contains_key(id));
            (self.used_texels, self.released_texels) = (0, 0);
            self.shelf = (0, (PAGE_SIZE, PAGE_SIZE), PAGE_SIZE);
            self.pack(0, Image { id: None, width: 1, height: 1, pixels: &[WHITE] })?;
        }
        self.entries.clear();
        self.entries.push(PLAIN);
        self.is_target.clear();
        self.is_target.resize(scene.images().count() + 1, false);
        scene.passes().iter().for_each(|pass| self.is_target[pass.target as usize] = true);
        let mut transient = 0;
        for (number, image) in (1_usize..).zip(scene.images()) {
            let is_target = self.is_target[number];
            let entry = match image.id.filter(|_| !is_target) {
                Some(id) => {
                    let entry = self.packed.get(&id).copied().map_or_else(|| self.pack(id, image), Ok)?;
                    *self.packed.entry(id).or_insert(entry)
                }
                None => {
                    transient += 1;
                    self.upload_transient(transient - 1, image, is_target)?
                }
            };
            self.entries.push(entry);
        }
        self.transient.truncate(transient);
        Ok(())
    }

    /// Returns how many textures hold the images that last.
    pub fn count(&self) -> usize {
        self.pages.len() + self.large.len()
    }

    /// Returns a piece as it lies flat, and the texture to draw it with.
    pub fn flat_instance(&self, piece: &Piece) -> (TextureId, Instance) {
        let AtlasEntry { source, texels } = self.entries[piece.image as usize];
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(|[x, y]| [x, y, 0.0, 0.0]);
        (source, Instance { corner, across, down, up: [0.0; 4], texels, color: piece.color })
    }

    pub fn bind(&self, source: TextureId) {
        match source {
            TextureId::Page(index) => self.pages[index].bind(),
            TextureId::Large(id) => self.large[&id].bind(),
            TextureId::Transient(index) => {
                self.transient[index].iter().for_each(|target| target.texture.bind())
            }
        }
    }

    pub fn target(&self, number: u32) -> Option<&RenderTarget> {
        let TextureId::Transient(index) = self.entries.get(number as usize)?.source else { return None };
        self.transient[index].as_ref()
    }

    fn release(&mut self, id: u64) {
        self.large.remove(&id);
        let texels = self.packed.remove(&id).map_or(0, AtlasEntry::texels_in_page);
        self.used_texels -= texels;
        self.released_texels += texels;
    }

    /// Adds the image with a transparent border, so that filtering at its edge takes in no neighbour.
    fn pack(&mut self, id: u64, image: Image) -> Result<AtlasEntry> {
        let (width, height) = (image.width as i32 + 2, image.height as i32 + 2);
        let (source, texture, (x, y)) = if width.max(height) > MAX_PACKED_SIDE {
            let texture = Texture::new(&self.gpu, Format::Colors, (width, height))?;
            (TextureId::Large(id), &*self.large.entry(id).or_insert(texture), (0, 0))
        } else {
            let (page, corner) = self.allocate(width, height)?;
            (TextureId::Page(page), &self.pages[page], corner)
        };
        self.pixels.clear();
        self.pixels.resize(width as usize + 1, Color::NONE);
        for row in image.pixels.chunks(image.width) {
            self.pixels.extend(row.iter().map(premultiplied).chain([Color::NONE; 2]));
        }
        self.pixels.resize(width as usize * height as usize, Color::NONE);
        texture.write(Region { x, y, width, height }, &self.pixels);
        let texels = [x + 1, y + 1, width - 2, height - 2].map(|number| number as f32);
        let entry = AtlasEntry { source, texels };
        self.used_texels += entry.texels_in_page();
        Ok(entry)
    }

    fn allocate(&mut self, width: i32, height: i32) -> Result<(usize, (i32, i32))> {
        let (mut page, (mut x, mut y), mut next_row) = self.shelf;
        if x + width > PAGE_SIZE {
            (x, y) = (0, next_row);
        }
        if y + height > PAGE_SIZE {
            self.pages.push(Texture::new(&self.gpu, Format::Colors, (PAGE_SIZE, PAGE_SIZE))?);
            (page, x, y, next_row) = (self.pages.len() - 1, 0, 0, 0);
        }
        self.shelf = (page, (x + width, y), next_row.max(y + height));
        Ok((page, (x, y)))
    }

    fn upload_transient(&mut self, index: usize, image: Image, is_target: bool) -> Result<AtlasEntry> {
        let size = (image.width as i32, image.height as i32);
        self.transient.resize_with(self.transient.len().max(index + 1), || None);
        let make = || RenderTarget::new(&self.gpu, Format::Colors, size);
        let target = RenderTarget::reuse(&mut self.transient[index], size, make)?;
        if is_target || image.pixels.is_empty() {
            bind_target(&self.gpu, Some(target), Region::whole(size));
            self.gpu.clear(Color::NONE);
        } else {
            self.pixels.clear();
            self.pixels.extend(image.pixels.iter().map(premultiplied));
            target.texture.write(Region::whole(size), &self.pixels);
        }
        Ok(AtlasEntry {
            source: TextureId::Transient(index),
            texels: [0.0, 0.0, size.0 as f32, size.1 as f32],
        })
    }
}

fn premultiplied(color: &Color) -> Color {
    color.tinted(Color { r: color.a, g: color.a, b: color.a, a: 255 })
}
