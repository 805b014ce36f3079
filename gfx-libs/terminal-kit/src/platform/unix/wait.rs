//! Waits for input with `select`, since the `poll` of macOS refuses terminals.

#![allow(unsafe_code)]

use rustix::event::{FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::io::Errno;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

/// Returns the index of the first file that can be read, or `None` after the timeout or a signal.
pub fn first_readable(files: &[BorrowedFd], timeout: Option<Duration>) -> io::Result<Option<usize>> {
    let timeout = timeout.map(Timespec::try_from).transpose().map_err(io::Error::other)?;
    let bound = files.iter().map(|file| file.as_raw_fd() + 1).max().unwrap_or(0);
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(files.len(), bound)];
    files.iter().for_each(|file| fd_set_insert(&mut set, file.as_raw_fd()));
    // SAFETY: The set holds only files that are borrowed, and therefore open.
    match unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) } {
        Ok(_) => Ok(files.iter().position(|file| FdSetIter::new(&set).any(|ready| ready == file.as_raw_fd()))),
        Err(Errno::INTR) => Ok(None),
        Err(error) => Err(error.into()),
    }
}
