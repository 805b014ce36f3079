//! Everything that is particular to the operating system.

mod child;
mod confinement;
mod descendants;
mod files;
mod network;
mod process;
mod pty;
mod screens;
mod signals;
mod stopwatch;
mod terminal;
mod usage;
mod wait;

pub use child::ChildProcess;
pub use confinement::{Confinement, Denial, DenialKind, Denials, can_confine, confine, is_shared_library};
pub use files::{file_identity, is_same_file, names_a_descriptor, path_from_bytes};
pub use network::own_addresses;
pub use process::{
    Socket, adopt_socket, end_children, end_with_peer, expect_children, extend_grace, flush_each_line,
};
pub use pty::Pty;
pub use screens::Screens;
pub use signals::{Signal, Signals, handled_signals, outlast_logout};
pub use stopwatch::{Cost, measure};
pub use terminal::Terminal;
pub use wait::{Interest, Readiness, Watched, send_without_waiting, wait_for_any, wait_readable};
