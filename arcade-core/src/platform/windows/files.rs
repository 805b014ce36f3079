//! What the system says of files.

use super::handle::checked;
use crate::platform::identity::FileIdentity;
use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Component, Path, Prefix};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES,
    FileBasicInfo, GetFileInformationByHandle, GetFileInformationByHandleEx,
};

pub const NULL_DEVICE: &str = "NUL";

pub fn file_identity(path: &Path) -> io::Result<FileIdentity> {
    let ((file, about), mut times) = (look_at(path)?, FILE_BASIC_INFO::default());
    let size = size_of_val(&times) as u32;
    // SAFETY: the handle is open, and the struct and its size are those of the class that is named.
    checked(unsafe {
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, (&raw mut times).cast(), size)
    })?;
    Ok(FileIdentity {
        number: joined(about.nFileIndexHigh, about.nFileIndexLow),
        length: joined(about.nFileSizeHigh, about.nFileSizeLow),
        // A copy keeps the time of the last write, and FAT has no other.
        changed: [times.ChangeTime, times.LastWriteTime],
    })
}

/// Returns whether both paths lead to one file that exists, by whatever links.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let (_, about) = look_at(path).ok()?;
        Some((about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow))
    };
    place(one).is_some_and(|known| Some(known) == place(other))
}

/// Returns whether `path` stands for a device or a pipe, as `NUL` and `\\.\pipe\name` do.
pub fn names_a_descriptor(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    matches!(path.components().next(), Some(Component::Prefix(start)) if matches!(start.kind(), Prefix::DeviceNS(_)))
}

/// Asking for the attributes alone gets in the way of no program that is writing the file.
fn look_at(path: &Path) -> io::Result<(File, BY_HANDLE_FILE_INFORMATION)> {
    let file = File::options()
        .access_mode(FILE_READ_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?;
    let mut about = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and the call only fills in the struct.
    checked(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &raw mut about) })?;
    Ok((file, about))
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Makes a symbolic link to a file.
pub fn make_link(target: &Path, link: &Path) -> std::io::Result<()> {
    std::os::windows::fs::symlink_file(target, link)
}
