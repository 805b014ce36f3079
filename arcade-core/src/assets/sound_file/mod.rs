//! Sound files as programs really write them, made into parts that symphonia reads whole.

mod mp3;
mod part;
mod split;
mod wav;

pub use part::Part;
pub use split::split;
