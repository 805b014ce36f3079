//! The tiles and objects that a game has changed.

use crate::abi::{Bytes, MapChange};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// The list is sorted. Views share it, so that they need not borrow from the game's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Changes(Option<Arc<Vec<MapChange>>>);

impl Changes {
    pub fn of_tile(&self, layer: u32, column: i32, row: i32) -> Option<u32> {
        self.find(&MapChange { layer, object: 0, row, column, cell: 0 }).ok().map(|at| self.list()[at].cell)
    }

    pub fn of_object(&self, object: u32) -> Option<u32> {
        self.find(&MapChange { layer: 0, object, row: 0, column: 0, cell: 0 })
            .ok()
            .map(|at| self.list()[at].cell)
    }

    pub fn set(&mut self, change: MapChange) {
        match self.find(&change) {
            Ok(index) if self.list()[index] == change => {}
            Ok(index) => Arc::make_mut(self.0.get_or_insert_default())[index] = change,
            Err(index) => Arc::make_mut(self.0.get_or_insert_default()).insert(index, change),
        }
    }

    /// The result borrows from the list.
    pub fn to_raw(&self) -> Bytes {
        Bytes { ptr: self.list().as_ptr().cast(), len: size_of_val(self.list()) }
    }

    fn list(&self) -> &[MapChange] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn find(&self, change: &MapChange) -> Result<usize, usize> {
        let place = |change: &MapChange| (change.layer, change.object, change.row, change.column);
        self.list().binary_search_by_key(&place(change), place)
    }
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(|list| Self((!list.is_empty()).then(|| Arc::new(list))))
    }
}
