//! On macOS, RetroArch keeps its cores apart from what the player has made.

use super::access::access;
use std::path::PathBuf;

pub const INFO_FOLDERS: &[&str] = &[];

pub const ACCESS: &[arcade_api::Access] = access!(
    [],
    (
        "~/Library/Application Support/RetroArch",
        "~/Documents/RetroArch",
        "~/Library/Application Support/RetroArch/config"
    ),
);

pub fn core_folders() -> Vec<PathBuf> {
    Vec::new()
}
