//! All that differs between systems: where RetroArch and the system keep their files, and how a core is loaded.
//! stdout.c beside this file catches what a core prints.

mod access;

cfg_select! {
    windows => {
        mod windows;
        use {windows as loader, windows as system};
    }
    target_os = "macos" => {
        mod macos;
        mod unix;
        use {macos as system, unix as loader};
    }
    _ => {
        mod linux;
        mod unix;
        use {linux as system, unix as loader};
    }
}

pub use access::{BATTERIES, CHOSEN_CORES, CORES, SYSTEM};
pub use loader::load_library;
pub use system::{ACCESS, INFO_FOLDERS, core_folders};
