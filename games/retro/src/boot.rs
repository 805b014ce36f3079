//! This module starts a core on a file, or says why that cannot be done.

use crate::core_info::{CoreInfo, Firmware};
use crate::core_search;
use crate::folders::Folders;
use crate::libretro::{Core, Frontend, StartOptions};
use crate::options::Options;
use arcade_api::{Result, Setup};
use std::path::{Path, PathBuf};

pub const CORE_OPTION: &str = "core";
/// This limit applies to a core that wants the whole file in memory.
const MAX_CONTENT_BYTES: u64 = 1 << 30;
/// This version refused to rotate frames, and the checksums in its replays are of what cores drew then.
const VERSION_WITHOUT_ROTATION: &str = "1.0.0";
const FIRMWARE_KEYWORDS: [&str; 3] = ["bios", "firmware", "boot rom"];

pub fn core_for(setup: &Setup, folders: &Folders) -> Result<PathBuf> {
    match (setup.option(CORE_OPTION), setup.content) {
        (Some(name), _) => core_search::named(name, setup.foreign, folders),
        (None, Some(file)) => core_search::for_file(file, folders),
        (None, None) => Err("it needs a file to play; give one with --content FILE".into()),
    }
}

/// Starts the core at `path`, which writes its own files into `saves`.
pub fn boot(path: &Path, saves: &Path, setup: &Setup, folders: &Folders) -> Result<Core> {
    let firmware = CoreInfo::from_info_file(path).unwrap_or_default().firmware;
    let system = folders.system(firmware.iter().map(|file| &*file.path));
    // Most cores never use the folder, so a home that cannot be written to is no reason to stop.
    let _ = std::fs::create_dir_all(&system);

    let options = Options::new(setup.options().filter(|(key, _)| *key != CORE_OPTION))?;
    let offers_rotation = setup.recorded_version.as_deref() != Some(VERSION_WITHOUT_ROTATION);
    let options = StartOptions { system_folder: &system, save_folder: saves, options, offers_rotation };
    let mut core =
        Core::start(path, options).map_err(|error| format!("the core {}: {error}", path.display()))?;
    let name = core_search::name_of(path);
    let bytes = match setup.content {
        Some(file) => read(file, !core.metadata.needs_path)
            .map_err(|error| format!("cannot play {}: {error}", file.display()))?,
        None if Frontend::lock().needs_no_content => Vec::new(),
        None => {
            return Err(format!("the core {name} needs a file to play; give one with --content FILE").into());
        }
    };
    if !core.load(setup.content, bytes)? {
        return Err(format!("the core {name} {}", explain_refusal(setup.content, &firmware, &system)).into());
    }
    let mut frontend = Frontend::lock();
    let lines: Vec<_> = frontend.options.describe().collect();
    frontend.log(&format!("{} {} from {}", core.metadata.name, core.metadata.version, path.display()), false);
    lines.iter().for_each(|line| frontend.log(line, false));
    let checked = frontend.options.check();
    drop(frontend);
    checked.map_err(|error| format!("the core {name} {error}"))?;
    Ok(core)
}

fn read(file: &Path, whole: bool) -> Result<Vec<u8>> {
    match file.metadata()?.len() {
        0 => Err("it is empty".into()),
        _ if !whole => Ok(Vec::new()),
        1..=MAX_CONTENT_BYTES => Ok(std::fs::read(file)?),
        _ => Err(format!("it is over the limit of {} GiB", MAX_CONTENT_BYTES >> 30).into()),
    }
}

/// Works out why a core refused, since it gives no reason. Returns the end of a sentence about the core.
fn explain_refusal(content: Option<&Path>, firmware: &[Firmware], system: &Path) -> String {
    let frontend = Frontend::lock();
    if frontend.wants_hardware {
        return "needs hardware rendering (OpenGL or Vulkan); only cores that draw in software work here"
            .into();
    }
    let latest_first = || frontend.recent_log.iter().rev();
    let is_of_firmware = |line: &str| FIRMWARE_KEYWORDS.iter().any(|sign| line.to_lowercase().contains(sign));
    let folder = system.display();
    let is_named = |file: &Firmware| latest_first().any(|(line, _)| line.contains(&file.path));
    let missing = |is_wanted: &dyn Fn(&Firmware) -> bool| {
        let absent = firmware.iter().filter(|file| is_wanted(file) && !system.join(&file.path).exists());
        Some(absent.map(|file| &*file.path).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    let warning = latest_first().find(|(_, is_warning)| *is_warning).map(|(line, _)| line);
    let last_of_firmware =
        latest_first().take(1).map(|(line, _)| line).chain(warning).find(|line| is_of_firmware(line));

    match (missing(&|file| file.is_needed), last_of_firmware) {
        (needed, Some(line)) => match missing(&is_named).or(needed) {
            Some(files) => format!("is missing a BIOS: put {files} in {folder}"),
            None => format!("is missing a BIOS, which belongs in {folder}; it said \"{line}\""),
        },
        (Some(files), None) => format!("is missing a BIOS: put {files} in {folder}"),
        (None, None) => {
            let said = warning.map(|line| format!("; it said \"{line}\"")).unwrap_or_default();
            match content.and_then(Path::file_name) {
                Some(file) => format!(
                    "cannot load {}: the file is damaged, or not for this machine{said}",
                    file.display()
                ),
                None => format!("cannot start{said}"),
            }
        }
    }
}
