//! Has the kernel confine a worker: Landlock decides which files it may open, and seccomp which calls it may make.

mod calls;
mod denial;
mod denials;
mod files;
mod linking;
mod listener;

pub use denials::Denials;
pub use linking::is_shared_library;

use crate::platform::policy::Confinement;
use crate::platform::unix::socket::Socket;
use anyhow::{Context, Result};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use std::sync::LazyLock;

/// Returns whether this kernel can confine a worker.
pub fn can_confine() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| files::is_supported() && calls::is_supported());
    *ANSWER
}

/// Confines this process for good. It must have one thread, since any other would stay free.
pub fn confine(confinement: &Confinement, core: &Socket) -> Result<()> {
    close_inherited_descriptors(core)?;
    if confinement.writable.is_empty() {
        // It has nothing to save, so it need not outlive a killed core even for a moment.
        set_parent_process_death_signal(Some(Signal::KILL))?;
    }
    files::restrict(&linking::all_readable(confinement), &confinement.writable)
        .context("cannot restrict its files")?;
    drop_privileges()?;
    match confinement.reports_denials {
        true => listener::hand_over(calls::restrict_and_report()?, core),
        false => calls::restrict(),
    }
    .context("cannot restrict its calls")
}

/// Whoever started the arcade may have left it a file or the terminal, and no rule applies to what is open already.
fn close_inherited_descriptors(core: &Socket) -> std::io::Result<()> {
    let kept = std::os::fd::AsRawFd::as_raw_fd(core) as u32;
    for (first, last) in
        [(3, kept - 1), (kept + 1, u32::MAX)].into_iter().filter(|(first, last)| first <= last)
    {
        // SAFETY: the socket is all that this new process has opened so far.
        if unsafe { libc::syscall(libc::SYS_close_range, first, last, 0) } != 0 {
            return Err(std::io::Error::last_os_error());
        }
    }
    Ok(())
}

/// Root keeps only the power to pass through other users' folders, where its plugins and game files may be.
fn drop_privileges() -> rustix::io::Result<()> {
    let mut sets = capabilities(None)?;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    (sets.permitted, sets.inheritable) = (sets.effective, CapabilitySet::empty());
    set_capabilities(None, sets)
}
