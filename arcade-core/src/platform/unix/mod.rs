//! What Linux and macOS do alike.

mod child;
mod files;
mod kernel;
mod loader;
pub(super) mod names;
mod process;
mod pty;
mod session;
mod signals;
pub(super) mod socket;
mod stopwatch;
mod terminal;
#[cfg(test)]
pub mod testing;

pub use child::ChildProcess;
pub use files::{NULL_DEVICE, file_identity, is_same_file, make_link, names_a_descriptor};
pub use kernel::{Denials, can_confine, confine, is_shared_library, send_without_waiting, socket_pair};
pub use loader::{LOCKS_LOADED_LIBRARIES, load_library, look_for_libraries_in};
pub use names::{comparable, is_remote, other_roots, path_from_bytes, plain_name};
pub use process::{
    adopt_socket, end_with_peer, expect_children, extend_grace, finish_worker, flush_each_line,
    prepare_process,
};
pub use pty::{Pty, terminal_text};
pub use session::{GET_THE_INTERPRETER, GET_THE_PLUGINS, detach, detect_screens, quoted, user_name};
pub use signals::{CAN_SUSPEND, Signals, handled_signals, outlast_logout};
pub use socket::Socket;
pub use stopwatch::measure;
pub use terminal::{Terminal, keep_error_in_view};
