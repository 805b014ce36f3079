//! A fast way from a name, as a game spells it in each frame, to its asset.

use super::asset::Asset;
use super::cache::AssetCache;
use arcade_formats::{Kind, MAX_REFERENCE_BYTES, ResourceRef};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// A file has any number of spellings, so the index starts afresh when it has this many.
const MAX_NAMES: usize = 50_000;

pub(super) struct NameIndex {
    kind: Kind<'static>,
    /// A name that leads nowhere has `None`, so that it is looked for only once.
    assets: RefCell<HashMap<String, Option<Weak<Asset>>>>,
}

impl NameIndex {
    pub fn new(kind: Kind<'static>) -> Self {
        Self { kind, assets: RefCell::default() }
    }

    /// Loads the asset if need be. A failure becomes a warning.
    pub fn get(&self, cache: &Arc<AssetCache>, name: &str) -> Option<Arc<Asset>> {
        let mut assets = self.assets.borrow_mut();
        match assets.get(name).map(|asset| asset.as_ref().map(Weak::upgrade)) {
            Some(None) => return None,
            Some(Some(Some(asset))) => return Some(asset),
            // The asset has been released since it was last used.
            Some(Some(None)) => {}
            None if cache.lock().warnings.is_full() => return None,
            None => {}
        }
        let asset = cache.get(&ResourceRef::new(self.kind, name)).map_err(|fault| cache.warn(fault));
        let asset = asset.ok().map(|(_, asset)| asset);
        if name.len() > MAX_REFERENCE_BYTES {
            return asset;
        } else if assets.len() >= MAX_NAMES {
            assets.clear();
        } else if assets.len() == assets.capacity() {
            assets.retain(|_, asset| asset.as_ref().is_none_or(|asset| asset.strong_count() > 0));
            // This leaves room for as many names again before the next sweep.
            let live = assets.len();
            assets.reserve(live);
        }
        assets.insert(name.to_owned(), asset.as_ref().map(Arc::downgrade));
        asset
    }

    pub fn clear(&mut self) {
        self.assets.take();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{EmbeddedFile, Source, Tree};

    #[test]
    fn the_names_of_released_sprites_are_forgotten() {
        let file =
            |number| EmbeddedFile { path: format!("sprites/{number}.spr"), data: br#"{"text": "o"}"#.into() };
        let tree = Tree::new(Source { embedded: (0..200).map(file).collect(), ..Source::default() });
        let (cache, index) = (Arc::new(AssetCache::new(tree)), NameIndex::new(Kind::SPRITE));
        for name in (0..200).map(|number| number.to_string()) {
            cache.get(&ResourceRef { batch: "map".into(), ..ResourceRef::new(Kind::SPRITE, &name) }).unwrap();
            assert!(index.get(&cache, &name).is_some());
            cache.lock().registry.release("map");
        }
        let known = index.assets.borrow().len();
        assert!(known < 10, "{known} are known");
    }
}
