//! Records which resources are loaded, and what keeps each of them so.
//!
//! A resource stays for as long as it is permanent, is in a batch, or is referred to by one that stays.
//! Claims are numbered as they are made, so the outcome is the same however late the background gets to one.

use super::asset::{Asset, Loaded};
use super::budget::{Budget, Charge, ENTRY_BYTES};
use arcade_formats::Kind;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// The resource was drawn, played or read. That makes it permanent, unless something had claimed it before.
    Use,
    Permanent,
    Batch(String),
    /// The file at this path refers to the resource.
    File(String),
}

#[derive(Clone, Debug)]
pub struct Claim {
    owner: Owner,
    number: u64,
}

#[derive(Default)]
struct Entry {
    /// This is `None` once the file may have changed.
    loaded: Option<Loaded>,
    /// A map is kept here while `loaded` is `None`, in case it no longer loads.
    last_good: Option<Arc<Asset>>,
    /// The number of the earliest claim.
    first: u64,
    first_was_use: bool,
    permanent: bool,
    batches: HashMap<String, Charge>,
    refers_to: HashMap<String, Charge>,
    /// The kinds and names that have been queued for this file.
    asked_for: HashMap<(String, String), Charge>,
}

#[derive(Default)]
pub struct Registry {
    entries: HashMap<String, Entry>,
    claims: u64,
    /// There had been this many claims when each batch was last released.
    released: HashMap<String, (u64, Charge)>,
    /// A game chooses the names in the tables here, so each counts against its budget.
    budget: Budget,
}

impl Registry {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    pub fn claim(&mut self, owner: Owner) -> Claim {
        self.claims += 1;
        Claim { owner, number: self.claims }
    }

    /// Returns false once the claim's owner has been released.
    pub fn is_live(&self, claim: &Claim) -> bool {
        match &claim.owner {
            Owner::Batch(batch) => self.released.get(batch).is_none_or(|(then, _)| claim.number > *then),
            Owner::File(path) => self.entries.contains_key(path),
            Owner::Use | Owner::Permanent => true,
        }
    }

    pub fn get(&self, path: &str) -> Option<Loaded> {
        self.entries.get(path)?.loaded.clone()
    }

    pub fn last_good(&self, path: &str) -> Option<Arc<Asset>> {
        self.entries.get(path)?.last_good.clone()
    }

    pub fn has(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    /// Drops the content of the files that failed or are chosen, and keeps the claims on them.
    pub fn invalidate(&mut self, is_chosen: impl Fn(&str, Kind) -> bool) {
        for (path, entry) in &mut self.entries {
            if !matches!(&entry.loaded, Some(Ok(asset)) if !is_chosen(path, asset.kind)) {
                let map =
                    entry.loaded.take().and_then(Result::ok).filter(|asset| asset.kind == Kind::TILED_MAP);
                entry.last_good = map.or(entry.last_good.take());
                entry.asked_for.clear();
            }
        }
    }

    /// Adds a claim on `path`. Returns the content that is kept there, which is the first that was inserted.
    pub fn insert(&mut self, path: &str, claim: &Claim, loaded: Loaded) -> Loaded {
        if !self.is_live(claim) {
            return loaded;
        }
        let (mut number, mut is_unrecorded) = (claim.number, false);
        if let Owner::File(owner) = &claim.owner
            && let Some(owner) = self.entries.get_mut(owner)
        {
            is_unrecorded = !add_name(&mut owner.refers_to, path, &self.budget);
            number = owner.first;
        }
        let new = || Entry { first: number, first_was_use: claim.owner == Owner::Use, ..Entry::default() };
        let entry = self.entries.entry(path.to_owned()).or_insert_with(new);
        match &claim.owner {
            Owner::Permanent => entry.permanent = true,
            Owner::Batch(batch) => is_unrecorded = !add_name(&mut entry.batches, batch, &self.budget),
            _ => {}
        }
        // With no record of who holds it, it could be unloaded too soon.
        entry.permanent |= is_unrecorded;
        entry.last_good = None;
        let kept = entry.loaded.get_or_insert(loaded).clone();
        self.backdate(path, number);
        kept
    }

    /// Returns true the first time that the file at `owner` asks for this resource.
    pub fn first_request(&mut self, owner: &str, kind: &str, name: &str) -> bool {
        let (Some(entry), key) = (self.entries.get_mut(owner), (kind.to_owned(), name.to_owned())) else {
            return false;
        };
        !entry.asked_for.contains_key(&key)
            && (self.budget.charge(ENTRY_BYTES + kind.len() + name.len()))
                .is_ok_and(|charge| entry.asked_for.insert(key, charge).is_none())
    }

    pub fn release(&mut self, batch: &str) {
        self.entries.values_mut().for_each(|entry| drop(entry.batches.remove(batch)));
        let is_held = |entry: &Entry| entry.permanent || entry.first_was_use || !entry.batches.is_empty();
        let mut open: Vec<&String> =
            self.entries.iter().filter(|(_, entry)| is_held(entry)).map(|(path, _)| path).collect();
        let mut staying = HashSet::new();
        while let Some(path) = open.pop() {
            if staying.insert(path) {
                open.extend(self.entries.get(path).into_iter().flat_map(|entry| entry.refers_to.keys()));
            }
        }
        let going: Vec<String> =
            self.entries.keys().filter(|path| !staying.contains(path)).cloned().collect();
        going.iter().for_each(|path| drop(self.entries.remove(path)));
        if let Ok(charge) = self.budget.charge(ENTRY_BYTES + batch.len()) {
            self.released.insert(batch.to_owned(), (self.claims, charge));
        }
    }

    /// Call this only when no claim is waiting to be inserted.
    pub fn forget_releases(&mut self) {
        self.released.clear();
    }

    /// A use that came after the claim `number` was made has not made anything permanent.
    fn backdate(&mut self, path: &str, number: u64) {
        let mut open = vec![path.to_owned()];
        while let Some(path) = open.pop() {
            if let Some(entry) = self.entries.get_mut(&path).filter(|entry| entry.first > number) {
                (entry.first, entry.first_was_use) = (number, false);
                open.extend(entry.refers_to.keys().cloned());
            }
        }
    }
}

/// Returns false if the budget has no room for the name.
fn add_name(names: &mut HashMap<String, Charge>, name: &str, budget: &Budget) -> bool {
    names.contains_key(name)
        || budget
            .charge(ENTRY_BYTES + name.len())
            .is_ok_and(|charge| names.insert(name.to_owned(), charge).is_none())
}
