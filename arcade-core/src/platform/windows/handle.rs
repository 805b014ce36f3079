//! Turns the results of Windows' calls into Rust's.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use windows_sys::Win32::Foundation::{DuplicateHandle, HANDLE};
use windows_sys::Win32::System::Threading::GetCurrentProcess;
use windows_sys::core::BOOL;

pub fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives `process` a handle to the same object with these rights, and returns the number that it has there.
pub fn share(handle: HANDLE, process: &OwnedHandle, rights: u32) -> io::Result<u64> {
    let mut theirs = std::ptr::null_mut();
    // SAFETY: the call checks the handles, and only fills in the new one.
    checked(unsafe {
        DuplicateHandle(GetCurrentProcess(), handle, process.as_raw_handle(), &raw mut theirs, rights, 0, 0)
    })?;
    Ok(theirs as u64)
}
