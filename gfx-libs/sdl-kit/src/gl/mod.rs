//! An OpenGL 3.3 context, and games' shaders on it.

mod budget;
mod context;
mod shaders;

pub use context::Gl;
pub use shaders::Shaders;
