//! The pictures that a frame's pieces show, each listed once.

use crate::assets::{Cel, CelId, MeshForm};
use crate::compose::display_list::{Cels, DisplayList};
use crate::compose::span::Span;
use arcade_api::Color;
use arcade_api::abi::{Array, Piece, Release, SceneMesh};
use indexmap::IndexSet;
use std::collections::HashMap;

/// Past this many generated pictures, or this many pixels in them, those that a frame does not use are released.
const MAX_GENERATED: usize = 4096;
const MAX_GENERATED_PIXELS: usize = 1 << 22;
/// This bit sets the ids of generated pictures apart from those of cels.
const GENERATED: u64 = 1 << 63;

#[derive(Clone, Copy)]
pub struct ImageEntry {
    /// The same id always means the same pixels. Zero means that they are for this frame only.
    pub id: u64,
    pub width: u32,
    pub height: u32,
    source: Source,
}

/// An image takes its pixels from here.
#[derive(Clone, Copy)]
enum Source {
    /// The lib paints a target itself.
    Target,
    Cel(CelId),
    /// The pixels are a span of the frame's bytes.
    Bitmap(Span),
    Generated,
    /// The pixels are a span of those that have been painted for this frame.
    Painted(Span),
}

/// Pieces and passes name an image by its number, which counts from 1.
#[derive(Default)]
pub struct Images {
    entries: Vec<ImageEntry>,
    numbers_by_id: HashMap<u64, u32>,
    generated: HashMap<u64, Vec<Color>>,
    generated_pixels: usize,
    painted: Vec<Color>,
    /// These are kept for their memory: the entries before they were last renumbered, each with its new number.
    renumbered: Vec<(ImageEntry, u32)>,
    /// These are the cels of the frame's meshes, in the order of their numbers.
    meshes: IndexSet<CelId>,
    /// The next frame tells the lib of these.
    to_release: Vec<Release>,
    released: Vec<Release>,
}

impl Images {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.numbers_by_id.clear();
        self.painted.clear();
        self.meshes.clear();
    }

    pub fn end_frame(&mut self) {
        if self.generated.len() > MAX_GENERATED || self.generated_pixels > MAX_GENERATED_PIXELS {
            for (id, pixels) in self.generated.extract_if(|id, _| !self.numbers_by_id.contains_key(id)) {
                self.generated_pixels -= pixels.len();
                self.to_release.push(Release { id });
            }
        }
        self.released.clear();
        self.released.append(&mut self.to_release);
    }

    /// Has the next frame tell the lib that this id is gone.
    pub fn release(&mut self, id: u64) {
        self.to_release.push(Release { id });
    }

    pub fn released(&self) -> &[Release] {
        &self.released
    }

    pub fn entries(&self) -> &[ImageEntry] {
        &self.entries
    }

    pub fn get(&self, number: u32) -> ImageEntry {
        self.entries[number as usize - 1]
    }

    /// Returns `None` for a target. `list` and `cels` must be those of the frame that was painted.
    pub fn pixels<'a>(
        &'a self,
        entry: &ImageEntry,
        list: &'a DisplayList,
        cels: &'a Cels,
    ) -> Option<&'a [Color]> {
        match entry.source {
            Source::Target => None,
            Source::Cel(id) => Some(&cels[&id].picture.pixels),
            Source::Bitmap(rgba) => Some(Color::from_bytes(&list.bytes[rgba.range()])),
            Source::Generated => Some(&self.generated[&entry.id]),
            Source::Painted(span) => Some(&self.painted[span.range()]),
        }
    }

    pub fn is_target(&self, number: u32) -> bool {
        matches!(self.get(number).source, Source::Target)
    }

    pub fn has_generated(&self, key: u64) -> bool {
        self.generated.contains_key(&(key | GENERATED))
    }

    /// Drops the images that none of `pieces` shows, and gives those the new numbers. No image may be added after.
    pub fn keep_only_those_of(&mut self, pieces: &mut [Piece]) {
        self.renumbered.clear();
        self.renumbered.extend(self.entries.drain(..).map(|entry| (entry, 0)));
        let shown = pieces.iter_mut().flat_map(|piece| [&mut piece.image, &mut piece.mesh_image]);
        for image in shown.filter(|image| **image > 0) {
            let (entry, number) = &mut self.renumbered[*image as usize - 1];
            if *number == 0 {
                self.entries.push(*entry);
                *number = self.entries.len() as u32;
            }
            *image = *number;
        }
    }

    /// Adds a picture for this frame only, whose pixels `append` adds to the list that it is given.
    pub fn add_painted(&mut self, size: (usize, usize), append: impl FnOnce(&mut Vec<Color>)) -> u32 {
        let start = self.painted.len() as u32;
        append(&mut self.painted);
        self.add(0, size, Source::Painted(Span(start, self.painted.len() as u32)))
    }

    pub fn add_target(&mut self, size: (usize, usize)) -> u32 {
        self.add(0, size, Source::Target)
    }

    pub fn add_bitmap(&mut self, size: (usize, usize), rgba: Span) -> u32 {
        self.add(0, size, Source::Bitmap(rgba))
    }

    /// Lists an image a second time, so that a pass can use the copy as its target.
    pub fn add_copy(&mut self, number: u32) -> u32 {
        self.entries.push(self.get(number));
        self.entries.len() as u32
    }

    pub fn add_cel(&mut self, cel: &Cel) -> u32 {
        self.add_picture_of(cel.id, (cel.picture.width, cel.picture.height))
    }

    /// Returns the numbers of the mesh and of its picture.
    pub fn add_mesh(&mut self, mesh: &MeshForm) -> (u32, u32) {
        (self.meshes.insert_full(mesh.id).0 as u32 + 1, self.add_picture_of(mesh.id, mesh.picture_size))
    }

    /// Returns the meshes in the order of their numbers. They point into `cels`.
    pub fn meshes<'a>(&'a self, cels: &'a Cels) -> impl Iterator<Item = SceneMesh> + 'a {
        self.meshes
            .iter()
            .map(|cel| SceneMesh { id: id_of(*cel), triangles: Array::new(&cels[cel].triangles) })
    }

    fn add_picture_of(&mut self, cel: CelId, size: (usize, usize)) -> u32 {
        let id = id_of(cel);
        if let Some(number) = self.numbers_by_id.get(&id) {
            return *number;
        }
        let number = self.add(id, size, Source::Cel(cel));
        *self.numbers_by_id.entry(id).or_insert(number)
    }

    /// Adds the picture that `key` stands for. If it is not cached, `paint` draws it on transparent pixels.
    pub fn add_generated(&mut self, key: u64, size: (usize, usize), paint: impl FnOnce(&mut [Color])) -> u32 {
        let id = key | GENERATED;
        if let Some(number) = self.numbers_by_id.get(&id) {
            return *number;
        }
        let pixels = self.generated.entry(id).or_insert_with(|| {
            let mut pixels = vec![Color::NONE; size.0 * size.1];
            paint(&mut pixels);
            self.generated_pixels += pixels.len();
            pixels
        });
        assert_eq!(pixels.len(), size.0 * size.1, "two pictures have one key");
        let number = self.add(id, size, Source::Generated);
        *self.numbers_by_id.entry(id).or_insert(number)
    }

    fn add(&mut self, id: u64, (width, height): (usize, usize), source: Source) -> u32 {
        self.entries.push(ImageEntry { id, width: width as u32, height: height as u32, source });
        self.entries.len() as u32
    }
}

/// Returns the id by which a lib knows a cel.
pub fn id_of(cel: CelId) -> u64 {
    u64::from(cel.0) + 1
}
