//! All that the SDK does differently on Unix, on Windows and in WebAssembly.

use std::path::Path;

cfg_select! {
    target_family = "wasm" => {
        mod wasm;
        pub use wasm::end_call_after_panic;
    }
    _ => {
        mod native;
        pub use native::end_call_after_panic;
    }
}

/// Reads a path as the contract gives it: the system's own bytes on Unix, and UTF-8 on Windows.
///
/// Returns `None` for bytes that name no file on this system.
pub fn path_from_bytes(bytes: &[u8]) -> Option<&Path> {
    cfg_select! {
        unix => Some(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes))),
        _ => str::from_utf8(bytes).ok().map(Path::new),
    }
}

/// Windows forbids some characters and some names in every folder.
pub const FOLLOWS_WINDOWS_NAMING: bool = cfg!(windows);
/// Windows and macOS refuse a name that is not Unicode.
pub const NAMES_ARE_UNICODE: bool = cfg!(any(windows, target_os = "macos"));
