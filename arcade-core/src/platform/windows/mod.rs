//! The platform's interface on Windows.

mod child;
mod console;
mod files;
mod handle;
mod hidden_console;
mod job;
mod loader;
mod logoff;
mod names;
mod process;
mod session;
mod signals;
mod socket;
mod stopwatch;
#[cfg(test)]
pub mod testing;

pub use super::unconfined::{Denials, can_confine, confine};
pub use child::ChildProcess;
pub use console::{Terminal, keep_error_in_view};
pub use files::{NULL_DEVICE, file_identity, is_same_file, make_link, names_a_descriptor};
pub use hidden_console::{Pty, terminal_text};
pub use loader::{LOCKS_LOADED_LIBRARIES, is_shared_library, load_library, look_for_libraries_in};
pub use names::{comparable, is_remote, other_roots, path_from_bytes, plain_name};
pub use process::{
    adopt_socket, end_with_peer, expect_children, extend_grace, finish_worker, flush_each_line,
    prepare_process,
};
pub use session::{GET_THE_INTERPRETER, GET_THE_PLUGINS, detach, detect_screens, quoted, user_name};
pub use signals::{CAN_SUSPEND, Signals, handled_signals, outlast_logout};
pub use socket::{Socket, send_without_waiting, socket_pair};
pub use stopwatch::measure;
