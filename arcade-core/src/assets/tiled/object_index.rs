//! Finds the tile objects near a rectangle, without looking at the others.

use arcade_formats::tiled::{Layer, MapData, Object};

/// Objects are sorted into bands of this height, and by their x within each.
const BAND: i32 = 256;

#[derive(Default)]
pub struct ObjectIndex {
    /// The indices of the layer's tile objects, in the order of drawing.
    order: Vec<u32>,
    /// The band and the x of each that reaches no further than a band is high, and its place in `order`.
    small: Vec<((i32, i32), u32)>,
    large: Vec<u32>,
}

impl ObjectIndex {
    pub fn new(map: &MapData, layer: &Layer) -> Self {
        let drawn = (0..).zip(&layer.objects).filter(|(_, object)| object.cell != 0 && !object.is_hidden);
        let mut drawn: Vec<(u32, &Object)> = drawn.collect();
        if layer.look.sorts_by_y {
            drawn.sort_by(|(_, a), (_, b)| a.position[1].total_cmp(&b.position[1]));
        }
        let mut index = Self { order: drawn.iter().map(|(index, _)| *index).collect(), ..Self::default() };
        for (rank, (_, object)) in (0..).zip(drawn) {
            let ([x, y], [_, _, width, height]) = (object.position.map(|at| at as i32), object.bounds);
            // A tileset's offset is stretched with the tile, so it may reach anywhere.
            let is_moved = map.tileset_of(object.cell).is_some_and(|tileset| {
                let stretch = width.abs().max(height.abs())
                    / tileset.look.tile_size[0].min(tileset.look.tile_size[1]).max(1) as f32;
                tileset.offset[0].hypot(tileset.offset[1]) * stretch.max(1.0) > BAND as f32 / 4.0
            });
            match !is_moved && width.hypot(height) <= BAND as f32 * 0.75 {
                true => index.small.push(((y.div_euclid(BAND), x), rank)),
                false => index.large.push(rank),
            }
        }
        index.small.sort_unstable();
        index
    }

    /// Returns the ranks of those that may touch the rectangle with these edges, in no order.
    pub fn near(&self, [left, top, right, bottom]: [i32; 4]) -> impl Iterator<Item = u32> {
        let from = |start: (i32, i32)| &self.small[self.small.partition_point(|(at, _)| *at < start)..];
        let band_from = move |band: i32| Some(from((band, i32::MIN)).first()?.0.0);
        let bands =
            std::iter::successors(band_from(top.div_euclid(BAND) - 1), move |band| band_from(band + 1));
        let in_band = move |band| {
            from((band, left - BAND)).iter().take_while(move |(at, _)| *at <= (band, right + BAND))
        };
        let small = bands.take_while(move |band| *band <= bottom.div_euclid(BAND) + 1).flat_map(in_band);
        small.map(|(_, rank)| *rank).chain(self.large.iter().copied())
    }

    /// Returns the index in its layer of the object that is drawn at this rank.
    pub fn object_at(&self, rank: u32) -> usize {
        self.order[rank as usize] as usize
    }

    /// Returns about the work of a search in which nothing is found.
    pub fn band_count(&self, top: i32, bottom: i32) -> usize {
        self.small.len().min(((bottom - top) / BAND + 3) as usize)
    }
}
