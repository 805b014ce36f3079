//! One game's resources, loaded on first use and kept until the game ends.

use super::sound::MAX_SOUND_BYTES;
use super::sprite::Sprite;
use super::{Cel, Clip, Source};
use crate::text::suggestion;
use anyhow::{Context, Result};
use arcade_api::config::{MAX_JSON_BYTES, read_json};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// A game that makes up a new wrong name in every frame must not fill the memory.
const MAX_FAULTS: usize = 1000;

#[derive(Default)]
pub struct Assets {
    source: Source,
    sprites: HashMap<String, Option<Sprite>>,
    sounds: HashMap<String, Option<Clip>>,
    placeholder: Option<Sprite>,
    faults: HashSet<String>,
    warnings: Vec<String>,
    data_read: RefCell<Digests>,
}

/// A hash of each data resource, by name. Only these can change what a tick computes.
pub type Digests = BTreeMap<String, u64>;

impl Assets {
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    /// The cel of `state` (empty for the first) `ms` into its animation, or a placeholder.
    pub fn cel(&mut self, name: &str, state: &str, ms: u64) -> Arc<Cel> {
        if !self.sprites.contains_key(name) && self.faults.len() < MAX_FAULTS {
            let bytes = self.source.read("sprites", name, MAX_JSON_BYTES);
            let sprite = bytes.and_then(|bytes| Sprite::load(&bytes, &self.source));
            let sprite = self.or_warn(name, sprite);
            self.sprites.insert(name.to_owned(), sprite);
        }
        if let Some(Some(sprite)) = self.sprites.get(name) {
            if let Some(found) = sprite.states.iter().find(|known| state.is_empty() || known.name == state) {
                return found.cel_at(ms).clone();
            }
            let hint = suggestion(state, sprite.states.iter().map(|known| &*known.name));
            self.warn(format!("{name}: it has no state \"{state}\"{hint}"));
        }
        self.placeholder.get_or_insert_with(Sprite::placeholder).states[0].cel_at(0).clone()
    }

    pub fn sound(&mut self, name: &str) -> Option<Clip> {
        if !self.sounds.contains_key(name) && self.faults.len() < MAX_FAULTS {
            let clip =
                self.source.read("sounds", name, MAX_SOUND_BYTES).and_then(|bytes| Clip::decode(&bytes));
            let clip = self.or_warn(name, clip);
            self.sounds.insert(name.to_owned(), clip);
        }
        self.sounds.get(name)?.clone()
    }

    /// A data resource as strict JSON.
    pub fn data(&self, name: &str) -> Result<Vec<u8>> {
        let normalised = || {
            let value: serde_json::Value = read_json(&self.source.read("", name, MAX_JSON_BYTES)?)?;
            anyhow::Ok(serde_json::to_vec(&value)?)
        };
        let json = normalised().with_context(|| name.to_owned())?;
        self.data_read.borrow_mut().insert(name.to_owned(), xxh3_64(&json));
        Ok(json)
    }

    /// None if it cannot be read.
    pub fn digest(&self, name: &str) -> Option<u64> {
        self.data(name).ok().map(|json| xxh3_64(&json))
    }

    /// Of the data resources read so far.
    pub fn digests(&self) -> Digests {
        self.data_read.borrow().clone()
    }

    /// What has gone wrong since the last call. Each fault is told once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn or_warn<T>(&mut self, name: &str, loaded: Result<T>) -> Option<T> {
        loaded.map_err(|error| self.warn(format!("{name}: {error:#}"))).ok()
    }

    fn warn(&mut self, warning: String) {
        if self.faults.len() < MAX_FAULTS && self.faults.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn a_missing_sprite_or_state_is_a_placeholder_and_one_warning() {
        let mut assets = Assets::default();
        for _ in 0..2 {
            assert_eq!(assets.cel("nothing.spr", "", 0).text.marks[0].glyph, '?');
            assert_eq!(assets.cel("arcade:hero.spr", "lfet", 0).text.marks[0].glyph, '?');
        }
        let expected = [
            "nothing.spr: the game has no sprites/nothing.spr",
            "arcade:hero.spr: it has no state \"lfet\"; did you mean \"left\"?",
        ];
        assert_eq!(assets.take_warnings(), expected);
    }

    #[test]
    fn every_sprite_and_sound_in_the_project_loads() {
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let games = project.join("games").read_dir().unwrap().map(|game| game.unwrap().path().join("assets"));
        let mut loaded = 0;
        for root in games.filter(|root| root.exists()).chain([project.to_owned()]) {
            let mut assets = Assets::new(Source { folders: vec![root.clone()], ..Source::default() });
            for file in
                ["sprites", "sounds"].into_iter().flat_map(|folder| root.join(folder).read_dir().unwrap())
            {
                let name = file.unwrap().file_name().into_string().unwrap();
                match name.rsplit('.').next() {
                    Some("spr") => drop(assets.cel(&name, "", 0)),
                    Some("wav") => drop(assets.sound(&name)),
                    _ => continue,
                }
                loaded += 1;
            }
            assert_eq!(assets.take_warnings(), [""; 0], "in {}", root.display());
        }
        assert!(loaded > 40);
    }
}
