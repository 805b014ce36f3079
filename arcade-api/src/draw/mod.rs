//! Drawing: a canvas, and the things that go on it.

mod angle;
mod canvas;
mod effect;
mod map;
mod place;
mod region;
mod shader;
mod shape;
mod sprite;
mod target;
mod text;

pub use canvas::{Canvas, Drawable};
pub use effect::Effect;
pub use place::Place;
pub use shader::{Shader, Uniform};
pub use shape::{Circle, Line, Pixels, Rect};
pub use sprite::Tiles;
pub use target::Target;
pub use text::Text;
