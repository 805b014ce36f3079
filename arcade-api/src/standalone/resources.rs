//! `Standalone`'s resource manager, which serves the files that are embedded in a game.

use super::maps::load_map;
use crate::abi::{CounterAction, MAX_RAW_BYTES};
use arcade_formats::tiled::{LentMaps, MapData, MapProvider};
use arcade_formats::{
    JsonError, Kind, ReplyBuffer, ResolvedFile, ResourceProvider, ResourceRef, SHARED, StrictJson, raw_path,
    reference_to, upgrade,
};
use serde_json::Value;

pub(super) struct EmbeddedResources {
    files: Vec<(&'static str, &'static [u8])>,
    /// The warnings that have not been taken yet, each once.
    pub warnings: Vec<String>,
    buffer: ReplyBuffer,
    maps: LentMaps,
}

impl EmbeddedResources {
    pub fn new(files: Vec<(&'static str, &'static [u8])>) -> Self {
        Self { files, warnings: Vec::new(), buffer: ReplyBuffer::default(), maps: LentMaps::default() }
    }

    fn add_warning(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

impl ResourceProvider for EmbeddedResources {
    fn resolve(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String> {
        self.get(reference).map(|file| ResolvedFile { json: String::new(), ..file })
    }

    fn get(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String> {
        let paths = reference.paths().map_err(|fault| format!("{}: {fault}", reference.name))?;
        let found = paths.iter().find_map(|wanted| self.files.iter().find(|(path, _)| path == wanted));
        let (path, bytes) = found.ok_or_else(|| format!("{}: no such file in the game", reference.name))?;
        let (mut kind, mut json) = (Kind::of_file(path), String::new());
        if kind.is_none_or(|kind| kind.is_data()) {
            let strict = str::from_utf8(bytes)
                .ok()
                .and_then(|text| StrictJson::from_rooms_file(text.trim_start_matches('\u{feff}')));
            let bytes = strict.as_ref().map_or(*bytes, |strict| strict.text.as_bytes());
            let mut content: Value =
                serde_json::from_slice(bytes).map_err(|error| format!("{path}: {error}"))?;
            kind = kind.or_else(|| Kind::of_json(&content));
            upgrade(kind.unwrap_or(Kind::JSON), &mut content);
            json = content.to_string();
        }
        let kind = kind.or(reference.kind()).unwrap_or(Kind::JSON).name.into();
        Ok(ResolvedFile { path: (*path).into(), kind, json })
    }

    fn list(&mut self, reference: ResourceRef) -> Result<Vec<String>, String> {
        let folder = reference.folder_path()?;
        let is_inside = |path: &str| folder.is_empty() || path.starts_with(&format!("{folder}/"));
        let is_listed =
            |path: &&str| is_inside(path) && reference.kind().is_none_or(|kind| kind.may_be(path));
        let mut names: Vec<_> =
            self.files.iter().map(|(path, _)| *path).filter(is_listed).map(reference_to).collect();
        names.sort();
        Ok(names)
    }

    fn queue(&mut self, reference: ResourceRef) {
        // The shared set is inside the core, so its names cannot be checked here.
        if !reference.name.starts_with(SHARED)
            && let Err(missing) = self.resolve(reference)
        {
            self.add_warning(missing);
        }
    }

    // Embedded files are always loaded, so there is nothing to unload or to count.
    fn release(&mut self, _batch: String) {}

    fn count(&mut self, _action: CounterAction, _counter: String) {}

    fn blame(&mut self, path: String, field: String, message: String) -> String {
        format!("{path}: {}", JsonError::at(field, message))
    }

    fn warn(&mut self, path: String, field: String, message: String) {
        let warning = self.blame(path, field, message);
        self.add_warning(warning);
    }

    fn bytes(&mut self, name: &str) -> Result<&[u8], String> {
        let wanted = raw_path(name).map_err(|fault| format!("{name}: {fault}"))?.to_lowercase();
        match self.files.iter().find(|(path, _)| path.to_lowercase() == wanted) {
            Some((_, bytes)) if bytes.len() <= MAX_RAW_BYTES => Ok(bytes),
            Some((path, _)) => Err(format!("{path}: it is over the limit of {} MiB", MAX_RAW_BYTES >> 20)),
            None => Err(format!("{name}: no such file in the game")),
        }
    }

    // Nothing is shown or heard here, so there is nothing to keep.
    fn add(&mut self, _path: String, _data: &[u8]) -> Result<(), String> {
        Ok(())
    }

    fn reply_buffer(&mut self) -> &mut ReplyBuffer {
        &mut self.buffer
    }
}

impl MapProvider for EmbeddedResources {
    fn load_map(&mut self, name: &str) -> Result<MapData, String> {
        load_map(&self.files, name)
    }

    fn lent_maps(&mut self) -> &mut LentMaps {
        &mut self.maps
    }
}
