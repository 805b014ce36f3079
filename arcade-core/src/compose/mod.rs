//! From what a game queues to what a lib shows.
//!
//! A game's commands are recorded as a [`Scene`]. The core stacks scenes into a [`Frame`], with names
//! turned into cels. A lib's worker paints that as [`Cells`], [`Pixels`] or [`Pieces`].

mod area;
mod cells;
mod digest;
mod effect;
mod frame;
mod lettered;
mod mixing;
mod painter;
mod passes;
mod pieces;
mod pixels;
mod record;
mod reused;
mod scene;
mod shape;
mod stacking;
mod styles;
mod transform;

pub use area::Area;
pub use cells::Cells;
pub use effect::Effect;
pub use frame::{Cels, Frame, Placement};
pub use lettered::Lettered;
pub use pieces::{Listing, Pieces};
pub use pixels::Pixels;
pub use record::{record, record_raw};
pub use scene::Scene;
pub use shape::{Form, Shape};
pub use transform::Transform;

#[cfg(test)]
mod tests;
