//! What Linux does differently from macOS.

mod confinement;
mod descendants;
mod io;
mod process;

pub use confinement::{Denials, can_confine, confine, is_shared_library};
pub use descendants::{adopt_orphans, end_descendants, end_marked};
pub use io::{has_display, open_pty, send_without_waiting, socket_pair};
pub use process::{
    C_STDOUT, RUSAGE_OF_THE_CALLER, become_worker, own_program, usage_of, wait_for_the_core_to_end,
};
