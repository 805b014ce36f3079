//! This module describes the cores to the arcade, which lets the player choose among them.

use crate::boot::CORE_OPTION;
use crate::core_info::CoreInfo;
use crate::core_search::name_of;
use arcade_api::Opener;
use std::path::PathBuf;

/// Files for different machines share these extensions.
const AMBIGUOUS: &str = "7z bas bin cart cas ccd chd cmd com crt cso cue d88 dat dsk elf exe fdi hdf img ipf iso m3u \
    mds pbp prg rom sna tap toc tzx wad wav zip";

/// The cores come folder by folder. The openers are in the order in which `core_search::for_file` prefers them.
pub fn of(cores: &[(PathBuf, CoreInfo)]) -> Vec<Opener> {
    let folders = cores.chunk_by(|(one, _), (other, _)| one.parent() == other.parent()).enumerate();
    let mut ranked: Vec<_> =
        folders.flat_map(|(folder, cores)| cores.iter().map(move |core| (folder, core))).collect();
    ranked.sort_by_key(|(folder, (_, info))| (info.needs_hardware, *folder, info.extensions.len()));
    let opener = |(_, (core, info)): (usize, &(PathBuf, CoreInfo))| {
        let is_listed = |extension: &&str| info.extensions.iter().any(|own| own == extension);
        let ambiguous: Vec<_> = AMBIGUOUS.split(' ').filter(is_listed).collect();
        let name = name_of(core);
        Opener::new(info.title.as_ref().unwrap_or(&name), CORE_OPTION, &name)
            .endings(&info.extensions.join(" "))
            .ambiguous_endings(&ambiguous.join(" "))
            .needs_no_file(info.needs_no_content == Some(true) && !info.needs_hardware)
    };
    ranked.into_iter().map(opener).collect()
}
