//! The pictures that a frame's pieces show, each listed once.

use crate::assets::Cel;
use arcade_api::Color;
use arcade_api::abi::SceneImage;
use std::collections::HashMap;

/// The pictures that are made here are forgotten once there are this many.
const MAX_MADE: usize = 4096;
/// Sets their ids apart from those of cels.
const MADE: u64 = 1 << 63;

#[derive(Default)]
pub struct Images {
    pub list: Vec<SceneImage>,
    /// By id.
    numbers: HashMap<u64, u32>,
    made: HashMap<u64, Vec<Color>>,
}

impl Images {
    pub fn clear(&mut self) {
        self.list.clear();
        self.numbers.clear();
        if self.made.len() > MAX_MADE {
            self.made.clear();
        }
    }

    /// Returns its number. With no pixels, it is a target.
    pub fn add(&mut self, id: u64, (width, height): (usize, usize), pixels: Option<&[Color]>) -> u32 {
        let pixels = pixels.map_or(std::ptr::null(), <[Color]>::as_ptr);
        self.list.push(SceneImage { id, width: width as u32, height: height as u32, pixels });
        self.list.len() as u32
    }

    pub fn of_cel(&mut self, cel: &Cel) -> u32 {
        let (id, picture) = (u64::from(cel.id.0) + 1, &cel.picture);
        if let Some(number) = self.numbers.get(&id) {
            return *number;
        }
        let number = self.add(id, (picture.width, picture.height), Some(&picture.pixels));
        *self.numbers.entry(id).or_insert(number)
    }

    /// The picture that `key` stands for. The first time, `paint` is given it, transparent.
    pub fn made(&mut self, key: u64, size: (usize, usize), paint: impl FnOnce(&mut [Color])) -> u32 {
        let id = key | MADE;
        *self.numbers.entry(id).or_insert_with(|| {
            let pixels = self.made.entry(id).or_insert_with(|| {
                let mut pixels = vec![Color::NONE; size.0 * size.1];
                paint(&mut pixels);
                pixels
            });
            assert_eq!(pixels.len(), size.0 * size.1, "two pictures have one key");
            self.list.push(SceneImage {
                id,
                width: size.0 as u32,
                height: size.1 as u32,
                pixels: pixels.as_ptr(),
            });
            self.list.len() as u32
        })
    }
}
