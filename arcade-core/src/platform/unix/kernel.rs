//! Chooses between Linux and macOS, which give the same names.

cfg_select! {
    target_os = "linux" => { pub use crate::platform::linux::*; }
    target_os = "macos" => { pub use crate::platform::macos::*; }
}
