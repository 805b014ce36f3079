//! The scene's pictures as textures. Those that last are packed into pages and sent once.

use crate::gpu::{Format, Gpu, Instance, Region, Target, Texture};
use crate::sheet::WHITE;
use arcade_api::scene::{Image, Piece, Scene};
use arcade_api::{Color, Result};
use std::collections::HashMap;
use std::rc::Rc;

const PAGE: i32 = 1024;
/// Anything larger has a page to itself.
const LARGEST_PACKED: i32 = 320;
/// All pages are thrown away once there are this many more than one frame has needed.
const SPARE_PAGES: usize = 8;

/// Which texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Page(usize),
    /// One that is painted anew in each frame.
    Passing(usize),
}

#[derive(Clone, Copy)]
struct Spot {
    source: Source,
    texels: [f32; 4],
}

/// The middle of the white texel that the first page starts with.
const PLAIN: Spot = Spot { source: Source::Page(0), texels: [1.5, 1.5, 0.0, 0.0] };

pub struct Pictures {
    gpu: Rc<Gpu>,
    pages: Vec<Texture>,
    most_pages: usize,
    /// The page that is being filled, where its next picture goes, and where the next row will start.
    shelf: (usize, (i32, i32), i32),
    packed: HashMap<u64, Spot>,
    passing: Vec<Option<Target>>,
    /// For each of this frame's image numbers.
    spots: Vec<Spot>,
    pixels: Vec<Color>,
}

impl Pictures {
    pub fn new(gpu: &Rc<Gpu>) -> Self {
        let (pages, shelf, packed, passing, spots, pixels) = Default::default();
        Self { gpu: gpu.clone(), pages, most_pages: 0, shelf, packed, passing, spots, pixels }
    }

    pub fn load(&mut self, scene: &Scene) -> Result<()> {
        let afresh = self.pages.is_empty() || self.pages.len() > self.most_pages;
        if afresh {
            self.pages.clear();
            self.packed.clear();
            self.shelf = (0, (PAGE, PAGE), PAGE);
            self.pack(Image { id: None, width: 1, height: 1, pixels: &[WHITE] })?;
        }
        self.spots.clear();
        self.spots.push(PLAIN);
        let off_screen = &scene.passes()[..scene.passes().partition_point(|pass| pass.target != 0)];
        let mut passing = 0;
        for (number, image) in (1..).zip(scene.images()) {
            let is_target = off_screen.iter().any(|pass| pass.target == number);
            let spot = match image.id.filter(|_| !is_target) {
                Some(id) => {
                    let spot = self.packed.get(&id).copied().map_or_else(|| self.pack(image), Ok)?;
                    *self.packed.entry(id).or_insert(spot)
                }
                None => {
                    passing += 1;
                    self.pass(passing - 1, image, is_target)?
                }
            };
            self.spots.push(spot);
        }
        self.passing.truncate(passing);
        if afresh {
            self.most_pages = self.pages.len() + SPARE_PAGES;
        }
        Ok(())
    }

    /// A piece as it lies flat, and the texture to draw it with.
    pub fn lying(&self, piece: &Piece) -> (Source, Instance) {
        let Spot { source, texels } = self.spots[piece.image as usize];
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(|[x, y]| [x, y, 0.0, 0.0]);
        (source, Instance { corner, across, down, up: [0.0; 4], texels, color: piece.color })
    }

    pub fn bind(&self, source: Source) {
        match source {
            Source::Page(index) => self.pages[index].bind(),
            Source::Passing(index) => self.passing[index].iter().for_each(|target| target.texture.bind()),
        }
    }

    pub fn target(&self, number: u32) -> Option<&Target> {
        let Source::Passing(index) = self.spots.get(number as usize)?.source else { return None };
        self.passing[index].as_ref()
    }

    /// With a transparent border, so that a blend at its edge takes in no neighbour.
    fn pack(&mut self, image: Image) -> Result<Spot> {
        let (width, height) = (image.width as i32 + 2, image.height as i32 + 2);
        let (page, (x, y)) = self.find_room(width, height)?;
        self.pixels.clear();
        self.pixels.resize(width as usize + 1, Color::NONE);
        for row in image.pixels.chunks(image.width) {
            self.pixels.extend(row.iter().map(premultiplied).chain([Color::NONE; 2]));
        }
        self.pixels.resize(width as usize * height as usize, Color::NONE);
        self.pages[page].write(Region { x, y, width, height }, &self.pixels);
        let texels = [x + 1, y + 1, width - 2, height - 2].map(|number| number as f32);
        Ok(Spot { source: Source::Page(page), texels })
    }

    fn find_room(&mut self, width: i32, height: i32) -> Result<(usize, (i32, i32))> {
        if width.max(height) > LARGEST_PACKED {
            self.pages.push(Texture::new(&self.gpu, Format::Colors, (width, height))?);
            return Ok((self.pages.len() - 1, (0, 0)));
        }
        let (mut page, (mut x, mut y), mut next_row) = self.shelf;
        if x + width > PAGE {
            (x, y) = (0, next_row);
        }
        if y + height > PAGE {
            self.pages.push(Texture::new(&self.gpu, Format::Colors, (PAGE, PAGE))?);
            (page, x, y, next_row) = (self.pages.len() - 1, 0, 0, 0);
        }
        self.shelf = (page, (x + width, y), next_row.max(y + height));
        Ok((page, (x, y)))
    }

    fn pass(&mut self, index: usize, image: Image, is_target: bool) -> Result<Spot> {
        let size = (image.width as i32, image.height as i32);
        self.passing.resize_with(self.passing.len().max(index + 1), || None);
        let make = || Target::new(&self.gpu, Format::Colors, size);
        let target = Target::reuse(&mut self.passing[index], size, make)?;
        if is_target || image.pixels.is_empty() {
            self.gpu.aim(Some(target), Region::whole(size));
            self.gpu.clear(Color::NONE);
        } else {
            self.pixels.clear();
            self.pixels.extend(image.pixels.iter().map(premultiplied));
            target.texture.write(Region::whole(size), &self.pixels);
        }
        Ok(Spot { source: Source::Passing(index), texels: [0.0, 0.0, size.0 as f32, size.1 as f32] })
    }
}

fn premultiplied(color: &Color) -> Color {
    color.tinted(Color { r: color.a, g: color.a, b: color.a, a: 255 })
}
