//! Hashes of all that a game has read, by which a replay or a peer notices other data, and a mod is told from a skin.

use super::asset::Content;
use super::cache::AssetCache;
use super::fact::Fact;
use super::folder::folded;
use super::protocol::ResourceReply;
use super::replacement::bare_name;
use super::{Tree, data, learning, loader};
use arcade_formats::{Kind, ResourceRef, reference_to};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A hash of each data resource by its path, of each listing by its folder and kind (`levels/*.level`), and of each
/// fact by its key.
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
    /// The facts that only `draw` has learnt. They count once a frame has stood in for the game's state.
    drawn: RefCell<Digests>,
    counts_drawn: Cell<bool>,
    /// The facts that the other players of a match have not been told yet.
    fresh_facts: RefCell<Vec<(String, u64)>>,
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
            drawn: RefCell::default(),
            counts_drawn: Cell::new(false),
            fresh_facts: RefCell::default(),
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

    pub fn record_fact(&self, fact: Fact<&str>, reply: &Result<ResourceReply, String>, is_for_draw: bool) {
        let (key, mut digests) =
            (fact.key(), if is_for_draw { &self.drawn } else { &self.digests }.borrow_mut());
        if !self.has_room(&digests) || digests.contains_key(&key) {
            return;
        }
        let sum = digest_of_reply(reply);
        self.name_bytes.update(|bytes| bytes + key.len());
        if !is_for_draw {
            let differs = |originals| digest(originals, &key) != sum;
            self.is_modded.set(self.is_modded() || self.originals.as_ref().is_some_and(differs));
            self.fresh_facts.borrow_mut().push((key.clone(), sum));
        }
        digests.insert(key, sum);
    }

    pub fn count_drawn(&self) {
        self.counts_drawn.set(true);
    }

    pub fn take_fresh_facts(&self) -> Vec<(String, u64)> {
        self.fresh_facts.take()
    }

    /// Returns whether the game has read the bytes of this file, or has tried to.
    pub fn has_bytes_of(&self, tree: &Tree, path: &str) -> bool {
        let (digests, path) = (self.digests.borrow(), folded(path));
        let read =
            digests.keys().filter_map(|key| Fact::of_key(key)).filter(|fact| matches!(fact, Fact::Bytes(_)));
        read.filter_map(|fact| learning::path_of(tree, fact)).any(|read| folded(&read) == path)
    }

    /// Takes these as read, since the game's state is from a run that read them.
    pub fn inherit(&self, digests: &Digests) {
        self.digests.borrow_mut().extend(digests.clone());
    }

    pub fn refresh(&self, cache: &AssetCache) -> Option<Vec<String>> {
        refresh(&mut self.digests.borrow_mut(), cache)
    }

    /// Returns whether the game has read one of these files, or one that they may replace.
    pub fn contains_any(&self, paths: &[String]) -> bool {
        let names: BTreeSet<_> =
            paths.iter().filter(|path| may_be_data(path)).map(|path| bare_name(path)).collect();
        let digests = self.digests.borrow();
        let mut data = digests.keys().filter(|name| Fact::of_key(name).is_none());
        data.any(|read| paths.contains(read) || names.contains(&bare_name(read)))
    }

    /// Returns the files in the listings that the game has asked for.
    pub fn listed(&self, tree: &Tree) -> Vec<String> {
        let digests = self.digests.borrow();
        let listings = digests.keys().filter_map(|name| name.rsplit_once(LISTING_MARK));
        listings.flat_map(|(folder, kind)| data::files_of_kind(tree, folder, kind)).collect()
    }

    pub fn digests(&self) -> Digests {
        let mut digests = if self.counts_drawn.get() { self.drawn.borrow().clone() } else { Digests::new() };
        digests.extend(self.digests.borrow().clone());
        digests
    }

    pub fn is_modded(&self) -> bool {
        self.is_modded.get()
    }

    /// Looks for mods again after files have changed. One file may take in another, so all are compared.
    pub fn recheck_mods(&self, cache: &AssetCache) {
        self.digests.borrow().keys().for_each(|name| self.check_for_mod(cache, name));
    }

    fn has_room(&self, digests: &Digests) -> bool {
        digests.len() < MAX_DIGESTS && self.name_bytes.get() < MAX_NAME_BYTES
    }

    fn record(&self, cache: &AssetCache, name: String) {
        let mut digests = self.digests.borrow_mut();
        if self.has_room(&digests) {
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

/// Brings `digests` up to date. Returns the files of those that differed, or `None` if none did.
pub(super) fn refresh(digests: &mut Digests, cache: &AssetCache) -> Option<Vec<String>> {
    let mut files: Option<Vec<_>> = None;
    for (name, known) in digests {
        if std::mem::replace(known, digest(cache, name)) != *known {
            files.get_or_insert_default().extend(match Fact::of_key(name) {
                Some(fact) => learning::path_of(&cache.tree(), fact),
                None => Some(name.clone()).filter(|name| !name.contains(LISTING_MARK)),
            });
        }
    }
    files
}

/// Returns what the digest of this name is of, for a message.
pub fn describe_digest(name: &str) -> String {
    Fact::of_key(name).map_or_else(|| name.to_owned(), |fact| fact.to_string())
}

fn digest_of_reply(reply: &Result<ResourceReply, String>) -> u64 {
    reply.as_ref().map_or(UNREADABLE, |ResourceReply { size: (width, height), bytes, .. }| {
        xxh3_64_with_seed(bytes, (*width as u64) << 32 | *height as u64)
    })
}

/// Returns the current digest of a file, a listing or a fact, and keeps no data loaded.
pub(super) fn digest(cache: &AssetCache, name: &str) -> u64 {
    if let Some(fact) = Fact::of_key(name) {
        return digest_of_reply(&learning::look_up(cache, fact));
    }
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
    if Fact::of_key(name).is_some() {
        return digest(cache, name) != digest(originals, name);
    }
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
