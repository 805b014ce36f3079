//! All that differs between systems: where RetroArch and the system keep their files, and how a core is loaded.
//! stdout.c beside this file catches what a core prints.

mod access;

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    target_os = "macos" => {
        mod macos;
        use macos as system;
    }
    _ => {
        mod linux;
        use linux as system;
    }
}

pub use access::{BATTERIES, CHOSEN_CORES, CORES, SYSTEM};
pub use system::{ACCESS, INFO_FOLDERS, core_folders, load_library};
