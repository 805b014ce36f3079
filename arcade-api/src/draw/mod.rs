//! Drawing: a canvas, and the things that go on it.

mod canvas;
mod place;
mod shape;
mod sprite;
mod text;

pub use canvas::{Canvas, Drawable};
pub use place::Place;
pub use shape::{Pixels, Rect};
pub use sprite::{Sprite, Tiles};
pub use text::Text;
