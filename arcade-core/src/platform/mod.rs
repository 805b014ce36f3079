//! Everything that is particular to the operating system.

mod process;
mod signals;
mod terminal;
mod wait;

pub use process::{
    Socket, adopt_socket, describe_exit, end_with_peer, file_identity, limit_memory, start_self,
};
pub use signals::{Signal, Signals, leave_signals_to_the_core};
pub use terminal::Terminal;
pub use wait::wait_readable;
