//! Hashes of all that a game has read, by which a replay or a peer notices other data, and a mod is told from a skin.

use super::asset::Content;
use super::cache::AssetCache;
use super::replacement::bare_name;
use super::{Tree, data, loader};
use arcade_formats::{Kind, ResourceRef, reference_to};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of each data resource by its path, and of each listing by its folder and kind: `levels/*.level`.
pub type Digests = BTreeMap<String, u64>;

/// The digest of a file that is missing or wrong, which a game may notice too.
const UNREADABLE: u64 = 0;
/// A game that makes up a new wrong name in every tick must not fill its replay.
const MAX_DIGESTS: usize = 100_000;
const MAX_NAME_BYTES: usize = 16 << 20;
/// In the name of a listing, this stands between the folder and the kind.
const LISTING_MARK: &str = "/*.";

/// Records what a game reads, since that could change what its ticks compute.
pub(super) struct ReadLog {
    digests: RefCell<Digests>,
    /// The names of the digests have this many bytes in all.
    name_bytes: Cell<usize>,
    /// The game's files without overrides. It is `None` if nothing can override them.
    originals: Option<AssetCache>,
    is_modded: Cell<bool>,
}

impl ReadLog {
    pub fn new(originals: Option<Tree>) -> Self {
        Self {
            digests: RefCell::default(),
            name_bytes: Cell::new(0),
            originals: originals.map(AssetCache::new),
            is_modded: Cell::new(false),
        }
    }

    pub fn record_file(&self, cache: &AssetCache, path: String) {
        self.record(cache, path);
    }

    pub fn record_listing(&self, cache: &AssetCache, folder: &str, kind: &str) {
        self.record(cache, format!("{folder}{LISTING_MARK}{kind}"));
    }

    /// Returns whether the game has read one of these files, or one that they may replace.
    pub fn contains_any(&self, paths: &[String]) -> bool {
        let names: BTreeSet<_> =
            paths.iter().filter(|path| may_be_data(path)).map(|path| bare_name(path)).collect();
        self.digests.borrow().keys().any(|read| paths.contains(read) || names.contains(&bare_name(read)))
    }

    /// Returns the files in the listings that the game has asked for.
    pub fn listed(&self, tree: &Tree) -> Vec<String> {
        let digests = self.digests.borrow();
        let listings = digests.keys().filter_map(|name| name.rsplit_once(LISTING_MARK));
        listings.flat_map(|(folder, kind)| data::files_of_kind(tree, folder, kind)).collect()
    }

    pub fn digests(&self) -> Digests {
        self.digests.borrow().clone()
    }

    pub fn is_modded(&self) -> bool {
        self.is_modded.get()
    }

    /// Looks for mods again after files have changed. One file may take in another, so all are compared.
    pub fn recheck_mods(&self, cache: &AssetCache) {
        self.digests.borrow().keys().for_each(|name| self.check_for_mod(cache, name));
    }

    fn record(&self, cache: &AssetCache, name: String) {
        let mut digests = self.digests.borrow_mut();
        if digests.len() < MAX_DIGESTS && self.name_bytes.get() < MAX_NAME_BYTES {
            digests.entry(name).or_insert_with_key(|name| {
                self.name_bytes.update(|bytes| bytes + name.len());
                self.check_for_mod(cache, name);
                digest(cache, name)
            });
        }
    }

    fn check_for_mod(&self, cache: &AssetCache, name: &str) {
        let differs = |originals| changes_play(name, cache, originals);
        self.is_modded.set(self.is_modded() || self.originals.as_ref().is_some_and(differs));
    }
}

/// Returns the current digest of a file or a listing, and keeps nothing loaded.
pub(super) fn digest(cache: &AssetCache, name: &str) -> u64 {
    let tree = cache.tree();
    if let Some((folder, kind)) = name.rsplit_once(LISTING_MARK) {
        return xxh3_64(data::references_of_kind(&tree, folder, kind).join("\n").as_bytes());
    }
    let loaded = tree.find(&ResourceRef::new(Kind::JSON, &reference_to(name))).map(|path| {
        let cached = cache.lock().registry.get(&path);
        cached.unwrap_or_else(|| loader::load(&tree, &path).0)
    });
    match loaded.and_then(Result::ok).as_ref().map(|asset| &asset.content) {
        Some(Content::Data(json)) => xxh3_64(json.as_bytes()),
        _ => UNREADABLE,
    }
}

pub(super) fn digests_of_all_data(cache: &AssetCache) -> Digests {
    let paths = cache.tree().list("").into_iter();
    let paths = paths.filter(|path| may_be_data(path));
    paths.map(|path| (path.clone(), digest(cache, &path))).filter(|(_, sum)| *sum != UNREADABLE).collect()
}

/// Returns whether `tree` holds the data that a recording was made with.
pub(super) fn agrees_with(tree: Tree, recorded: &Digests) -> bool {
    let cache = AssetCache::new(tree);
    recorded.iter().all(|(name, sum)| digest(&cache, name) == *sum)
}

fn may_be_data(path: &str) -> bool {
    Kind::of_file(path).is_none_or(|kind| kind.is_data())
}

/// Returns whether the file or the listing `name` gives the game other data than its own files would.
fn changes_play(name: &str, cache: &AssetCache, originals: &AssetCache) -> bool {
    let (tree, original_tree) = (cache.tree(), originals.tree());
    let Some((folder, kind)) = name.rsplit_once(LISTING_MARK) else {
        return digest(cache, name) != digest(originals, name) && !is_art(&tree, name);
    };
    let listing = |tree: &Tree| {
        let paths = data::files_of_kind(tree, folder, kind).into_iter();
        paths.filter(|path| !is_art(tree, path)).collect::<Vec<_>>()
    };
    listing(&tree) != listing(&original_tree)
}

/// Palettes and particle effects reach the game as data, but they are art all the same.
fn is_art(tree: &Tree, path: &str) -> bool {
    let kind = Kind::of_file(path).or_else(|| data::kind_of(path, &tree.read(path).ok()?).ok());
    kind.is_some_and(|kind| !kind.is_data() || [Kind::PALETTE, Kind::PARTICLE_EFFECT].contains(&kind))
}
