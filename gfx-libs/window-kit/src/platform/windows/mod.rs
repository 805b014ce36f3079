//! Windows' side of the kit.

mod desktop;
mod queue;

pub use desktop::{prepare_thread, take_foreground};
pub use queue::Queue;
