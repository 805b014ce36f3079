//! Two facts about this system.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// An ELF file has this number if it is for this processor.
pub const MACHINE: u16 = cfg_select! {
    target_arch = "aarch64" => elf::abi::EM_AARCH64,
    target_arch = "riscv64" => elf::abi::EM_RISCV,
    _ => elf::abi::EM_X86_64,
};

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}
