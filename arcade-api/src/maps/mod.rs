//! Maps from [Tiled](https://www.mapeditor.org), as a game reads them. A [`TileMap`] names one and draws it.
//!
//! ```
//! use arcade_api::{TileMap, prelude::*};
//!
//! /// Takes the coin at a point, if there is one.
//! fn collect(level: &mut TileMap, x: f32, y: f32, cx: &Context) -> Result<bool> {
//!     let items = level.read(cx.resources())?.layer("Items")?;
//!     let coin = items.tile_at(x, y).filter(|tile| tile.class() == "coin");
//!     Ok(coin.map(|coin| level.remove_tile(&coin)).is_some())
//! }
//! ```

mod changes;
mod layer;
mod lent;
mod object;
mod properties;
mod tile;
mod tile_map;
mod view;

pub use layer::Layer;
pub use object::{Object, Shape};
pub use properties::Properties;
pub use tile::Tile;
pub use tile_map::{MapPart, TileMap};
pub use view::MapView;
