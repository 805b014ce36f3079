//! A job holds a worker and all that it starts. They end when the last handle to the job closes.

use super::handle::checked;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::null;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};

pub struct Job(pub OwnedHandle);

impl Job {
    pub fn around(process: &OwnedHandle) -> io::Result<Self> {
        // SAFETY: the call takes no name and no attributes, and returns a new handle or null.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // A crash would otherwise wait for the user to close a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (handle, size) = (job.as_raw_handle(), size_of_val(&limits) as u32);
        // SAFETY: both handles are open, and the struct and its size are those of the class that is named.
        unsafe {
            checked(SetInformationJobObject(
                handle,
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            ))?;
            checked(AssignProcessToJobObject(handle, process.as_raw_handle()))?;
        }
        Ok(Self(job))
    }

    pub fn end(&self, status: u32) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), status) };
    }
}
