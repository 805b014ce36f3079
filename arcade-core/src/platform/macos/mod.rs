//! What macOS does differently from Linux. This is type-checked, and has never been run.

mod descendants;
mod io;
mod process;

pub use super::unconfined::{Denials, can_confine, confine};
pub use descendants::{adopt_orphans, end_marked, end_marked as end_descendants};
pub use io::{has_display, is_shared_library, open_pty, send_without_waiting, socket_pair};
pub use process::{
    C_STDOUT, RUSAGE_OF_THE_CALLER, become_worker, own_program, usage_of, wait_for_the_core_to_end,
};
