//! Finds the tiles of a map or a grid that show. The meter and the stacker both follow these walks, so the cost
//! that is checked is that of what is painted.

mod changes;
mod grid;
mod lens;
mod map;
mod step;

pub use changes::{CHANGE_BYTES, push_changes};
pub use grid::TileGrid;
pub use lens::{Lens, Spot};
pub use map::{MapCommand, MapWalk, Selection};
pub use step::{Step, Visit};
