//! `CoreInfo` holds what is known of a core without starting it.

use crate::config::{self, Config};
use crate::folders::Folders;
use crate::libretro::CoreMetadata;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct CoreInfo {
    /// This names the machine and the core.
    pub title: Option<String>,
    /// This is `None` where there is no `.info` file to tell.
    pub needs_no_content: Option<bool>,
    pub extensions: Vec<String>,
    pub needs_hardware: bool,
    pub firmware: Vec<Firmware>,
}

pub struct Firmware {
    /// The path starts at the system folder.
    pub path: String,
    pub is_needed: bool,
}

impl CoreInfo {
    /// Reads the core's `.info` file, as libretro publishes them.
    pub fn from_info_file(core: &Path) -> Option<Self> {
        let name = PathBuf::from(core.file_name()?).with_extension("info");
        Folders::info_folders(core.parent()?)
            .find_map(|folder| config::read(&folder.join(&name)))
            .map(Self::parse)
    }

    /// Asks the library where no `.info` file is published. A core that cannot be loaded opens nothing.
    pub fn of(core: &Path) -> Self {
        let asked = || Self {
            extensions: CoreMetadata::of(core).map(|about| about.extensions).unwrap_or_default(),
            ..Self::default()
        };
        Self::from_info_file(core).unwrap_or_else(asked)
    }

    fn parse(values: Config) -> Self {
        let value = |key: &str| values.get(key).map(String::as_str);
        let firmware = |number: usize| {
            let is_needed = value(&format!("firmware{number}_opt")) != Some("true");
            Some(Firmware { path: value(&format!("firmware{number}_path"))?.to_owned(), is_needed })
        };
        Self {
            title: value("display_name").filter(|title| !title.is_empty()).map(str::to_owned),
            needs_no_content: Some(value("supports_no_game") == Some("true")),
            extensions: CoreMetadata::parse_extensions(value("supported_extensions").unwrap_or_default()),
            needs_hardware: value("hw_render") == Some("true"),
            firmware: (0..).map_while(firmware).collect(),
        }
    }
}
