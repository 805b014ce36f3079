//! Everything that is particular to the operating system.
//!
//! The files here are shared by all systems. `unix` and `windows` each give the names in the last list below, and
//! `unix` takes from `linux` or `macos` what those two do differently.

mod binary;
mod browser;
mod cost;
mod ending;
mod identity;
mod network;
mod policy;
mod screens;
mod signal;
mod terminal_reset;
mod usage;
mod wait;

cfg_select! {
    target_os = "linux" => {
        mod linux;
        mod unix;
        use unix as system;
    }
    target_os = "macos" => {
        mod macos;
        mod unconfined;
        mod unix;
        use unix as system;
    }
    windows => {
        mod unconfined;
        mod windows;
        use windows as system;
    }
}

pub use binary::{LIBRARY_ENDINGS, is_binary, is_webassembly, why_foreign};
pub use browser::open_in_browser;
pub use cost::Cost;
pub use identity::{FileIdentity, RealPath};
pub use network::{listen, own_addresses};
pub use policy::{Confinement, Denial, DenialKind};
pub use screens::Screens;
pub use signal::Signal;
pub use wait::{Interest, Readiness, Watched, wait_for_any, wait_readable};

#[cfg(test)]
pub use system::testing;
pub use system::{
    CAN_SUSPEND, ChildProcess, Denials, GET_THE_INTERPRETER, GET_THE_PLUGINS, LOCKS_LOADED_LIBRARIES,
    NULL_DEVICE, Pty, Signals, Socket, Terminal, adopt_socket, can_confine, comparable, confine,
    detect_screens, end_with_peer, expect_children, extend_grace, file_identity, finish_worker,
    flush_each_line, handled_signals, is_remote, is_same_file, is_shared_library, keep_error_in_view,
    load_library, look_for_libraries_in, make_link, measure, names_a_descriptor, other_roots, outlast_logout,
    path_from_bytes, plain_name, prepare_process, quoted, send_without_waiting, socket_pair, terminal_text,
    user_name,
};
