//! The tiles and objects that a game has changed in a map, as a scene keeps them.

use crate::compose::area::Area;
use crate::compose::span::Span;
use anyhow::{Result, ensure};
use arcade_api::abi::MapChange;

pub const CHANGE_BYTES: usize = size_of::<MapChange>();

type Record = [u8; CHANGE_BYTES];

/// Appends a command's changes in an order that can be searched, whatever order the game has them in.
pub fn push_changes(bytes: &mut Vec<u8>, given: &[u8]) -> Result<Span> {
    let length = given.len();
    ensure!(
        length.is_multiple_of(CHANGE_BYTES),
        "a map's {length} bytes are not whole changes of {CHANGE_BYTES}"
    );
    let span = Span::push_bytes(bytes, given);
    bytes[span.range()]
        .as_chunks_mut()
        .0
        .sort_unstable_by_key(|record| (place(read(record)), read(record).cell));
    Ok(span)
}

#[derive(Clone, Copy)]
pub(super) struct Changes<'a>(&'a [Record]);

impl<'a> Changes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn in_layer(self, layer: u32) -> Self {
        let rest = self.from((layer, 0, i32::MIN, i32::MIN));
        Self(&rest[..rest.partition_point(|record| (read(record).layer, read(record).object) == (layer, 0))])
    }

    pub fn of_tile(self, layer: u32, column: i32, row: i32) -> Option<u32> {
        self.at((layer, 0, row, column))
    }

    pub fn of_object(self, id: u32) -> Option<u32> {
        self.at((0, id, 0, 0))
    }

    /// Returns the columns and rows that hold them. A game may put tiles outside its map.
    pub fn bounds(self) -> Area {
        let near = |index: i32| index.clamp(-(1 << 24), 1 << 24);
        let places =
            self.0.iter().map(read).map(|change| Area::new(near(change.column), near(change.row), 1, 1));
        places.fold(Area::default(), Area::union)
    }

    fn at(self, wanted: (u32, u32, i32, i32)) -> Option<u32> {
        self.from(wanted)
            .first()
            .map(read)
            .filter(|change| place(*change) == wanted)
            .map(|change| change.cell)
    }

    fn from(self, start: (u32, u32, i32, i32)) -> &'a [Record] {
        &self.0[self.0.partition_point(|record| place(read(record)) < start)..]
    }
}

fn read(record: &Record) -> MapChange {
    let [layer, object, row, column, cell] = bytemuck::pod_read_unaligned::<[u32; 5]>(record);
    MapChange { layer, object, row: row as i32, column: column as i32, cell }
}

fn place(change: MapChange) -> (u32, u32, i32, i32) {
    (change.layer, change.object, change.row, change.column)
}
