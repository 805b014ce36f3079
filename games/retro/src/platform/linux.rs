//! On Linux, cores come from RetroArch or from the distribution's packages.

use super::access::access;
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

pub const INFO_FOLDERS: &[&str] = &["/usr/local/share/libretro/info", "/usr/share/libretro/info"];

/// RetroArch keeps its files in one of three places, as a package, a Flatpak or a snap.
pub const ACCESS: &[arcade_api::Access] = access!(
    [INFO_FOLDERS[0], INFO_FOLDERS[1]],
    "$XDG_CONFIG_HOME/retroarch",
    "~/.var/app/org.libretro.RetroArch/config/retroarch",
    "~/snap/retroarch/current/.config/retroarch",
);

pub fn core_folders() -> Vec<PathBuf> {
    let libs = ["/usr/local/lib", &format!("/usr/lib/{ARCH}-linux-gnu"), "/usr/lib64", "/usr/lib"];
    libs.map(|lib| Path::new(lib).join("libretro")).into()
}
