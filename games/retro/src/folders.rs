//! `Folders` knows where cores, their `.info` files and their system files are.

use arcade_api::{Access, Result, Setup};
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

const CORES: &str = "cores";
/// These folders take the place of the usual ones.
const CHOSEN_CORES: &str = "chosen-cores";
const SYSTEM: &str = "system";
const BATTERIES: &str = "batteries";
/// The game finds these by itself, and only needs the right to read them.
const OTHER: &str = "other";

macro_rules! access {
    ($($retroarch:literal),*) => {
        &[
            Access::new(OTHER, "{core}"),
            Access::new(OTHER, "{core}/../../info"),
            Access::new(CHOSEN_CORES, "$ARCADE_RETRO_CORES"),
            Access::new(OTHER, "$ARCADE_RETRO_CORES/../info"),
            Access::new(OTHER, "/usr/local/share/libretro/info"),
            Access::new(OTHER, "/usr/share/libretro/info"),
            $(
                Access::new(CORES, concat!($retroarch, "/cores")),
                Access::new(OTHER, concat!($retroarch, "/info")),
                Access::new(SYSTEM, concat!($retroarch, "/system")),
                Access::new(BATTERIES, concat!($retroarch, "/saves")).companions_only(),
                // The settings hold the user's passwords too, so no core may read them.
                Access::new(BATTERIES, concat!($retroarch, "/retroarch.cfg")).key("savefile_directory").companions_only(),
            )*
        ]
    };
}

/// RetroArch keeps its files in one of three places, as a package, a Flatpak or a snap.
pub const ACCESS: &[Access] = access!(
    "$XDG_CONFIG_HOME/retroarch",
    "~/.var/app/org.libretro.RetroArch/config/retroarch",
    "~/snap/retroarch/current/.config/retroarch"
);

pub struct Folders<'a> {
    /// This game's own folder among the user's data.
    own: &'a Path,
    setup: &'a Setup<'a>,
}

impl<'a> Folders<'a> {
    pub fn of(setup: &'a Setup) -> Result<Self> {
        Ok(Self { own: setup.folder.ok_or("it plays files, which only the arcade can give it")?, setup })
    }

    pub fn own_cores(&self) -> PathBuf {
        self.own.join("cores")
    }

    /// Returns the folders of cores. The first that has a core for a file is used.
    pub fn cores(&self) -> Vec<PathBuf> {
        let granted = |name| self.setup.paths(name).map(Path::to_owned);
        if granted(CHOSEN_CORES).next().is_some() {
            return [self.own_cores()].into_iter().chain(granted(CHOSEN_CORES)).collect();
        }
        let libs = ["/usr/local/lib", &format!("/usr/lib/{ARCH}-linux-gnu"), "/usr/lib64", "/usr/lib"];
        let users = [self.own_cores()].into_iter().chain(granted(CORES));
        users.chain(libs.map(|lib| Path::new(lib).join("libretro"))).collect()
    }

    /// Returns where the `.info` file of a core in `folder` may be.
    pub fn info_folders(folder: &Path) -> [PathBuf; 4] {
        let [local, system] =
            ["/usr/local/share", "/usr/share"].map(|share| Path::new(share).join("libretro/info"));
        [folder.to_owned(), folder.with_file_name("info"), local, system]
    }

    /// Returns our system folder, unless RetroArch's has more of `wanted`.
    pub fn system<'f>(&self, wanted: impl Iterator<Item = &'f str> + Clone) -> PathBuf {
        let folders =
            [self.own.join("system")].into_iter().chain(self.setup.paths(SYSTEM).map(Path::to_owned));
        let missing = |folder: &PathBuf| wanted.clone().filter(|file| !folder.join(file).exists()).count();
        folders.min_by_key(missing).unwrap_or_default()
    }

    /// This folder holds files that cores have written elsewhere, or in an arcade that gave them all this one
    /// folder.
    pub fn shared_saves(&self) -> PathBuf {
        self.own.join("saves")
    }

    /// Returns the files in RetroArch's save folders that are named after the content.
    pub fn retroarch_saves(&self) -> impl Iterator<Item = PathBuf> {
        self.setup.paths(BATTERIES).map(Path::to_owned)
    }

    /// This file lists the cores elsewhere that the user has named, and that a replay may therefore load.
    pub fn named_cores(&self) -> PathBuf {
        self.own.join("named-cores.txt")
    }
}
