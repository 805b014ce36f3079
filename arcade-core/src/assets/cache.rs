//! The loaded resources and the queue, shared with the thread that works through it.

use super::asset::{Asset, Loaded, check_kind, reference_bytes};
use super::budget::Charge;
use super::counters::{CounterSet, Counters};
use super::registry::{Claim, Owner, Registry};
use super::replacement::bare_name;
use super::unknown_fields::UnknownFields;
use super::warnings::WarningLog;
use super::{Tree, loader};
use arcade_formats::{Kind, ResourceRef, is_plain_json};
use std::borrow::Cow;
use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(super) struct AssetCache {
    /// This lock is never held while a file is read, so that the background thread cannot hold up a frame.
    state: Mutex<State>,
    progressed: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    pub tree: Arc<Tree>,
    pub registry: Registry,
    pub counters: Counters,
    pub warnings: WarningLog,
    pub unknown_fields: UnknownFields,
    queue: VecDeque<(Job, Charge)>,
    has_thread: bool,
}

struct Job {
    reference: ResourceRef,
    claim: Claim,
    counted_by: CounterSet,
}

impl State {
    /// Adds a claim on what has been loaded. A map that an edit has broken stays as it last was.
    pub fn keep(&mut self, key: &str, claim: &Claim, loaded: Loaded) -> Loaded {
        let loaded = loaded.or_else(|fault| {
            let last = self.registry.last_good(key).ok_or_else(|| fault.clone())?;
            self.warnings.add(fault.to_string());
            Ok(last)
        });
        self.registry.insert(key, claim, loaded)
    }
}

impl AssetCache {
    pub fn new(tree: Tree) -> Self {
        let registry = Registry::new(tree.budget.clone());
        Self {
            state: Mutex::new(State { tree: tree.into(), registry, ..State::default() }),
            progressed: Condvar::new(),
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tree(&self) -> Arc<Tree> {
        self.lock().tree.clone()
    }

    pub fn warn(&self, warning: String) {
        self.lock().warnings.add(warning);
    }

    /// Loads a resource now, if need be, and returns it with its path.
    pub fn get(self: &Arc<Self>, reference: &ResourceRef) -> Result<(String, Arc<Asset>), String> {
        let path = self.tree().resolve(reference).map_err(|error| format!("{error:#}"))?;
        let (claim, counted_by) = {
            let mut state = self.lock();
            (state.registry.claim(owner(reference, Owner::Use)), state.counters.open_set())
        };
        self.fetch(&path, reference, &claim, &counted_by, false).map(|asset| (path, asset))
    }

    pub fn queue(self: &Arc<Self>, reference: ResourceRef) {
        let mut state = self.lock();
        let owner = owner(&reference, Owner::Permanent);
        if !matches!(&owner, Owner::File(from) if !state.registry.first_request(from, &reference.kind, &reference.name))
        {
            let job =
                Job { reference, claim: state.registry.claim(owner), counted_by: state.counters.open_set() };
            self.add(&mut state, job, false);
        }
    }

    pub fn release(&self, batch: &str) {
        let mut state = self.lock();
        state.registry.release(batch);
        if !state.has_thread {
            state.registry.forget_releases();
        }
    }

    /// Unloads all that the changed files could be part of. Returns those among them that are resources.
    pub fn invalidate(&self, mut changes: BTreeSet<String>) -> Vec<String> {
        let mut state = self.lock();
        changes
            .extend(Vec::from_iter(changes.iter().flat_map(|path| state.tree.neighbours.readers_of(path))));
        state.tree = state.tree.rescanned().into();
        let is_loaded =
            |path: &String| state.registry.has(path) || state.registry.has(&format!("{path}.json"));
        let is_resource = |path: &String| {
            Kind::BUILT_IN.iter().any(|kind| kind.is_named_in(path)) || is_plain_json(path) || is_loaded(path)
        };
        let paths: Vec<_> = changes.into_iter().filter(is_resource).collect();
        if !paths.is_empty() {
            // A binary file takes in no other and is slow to load, so it stays unless it has changed itself,
            // or one that may replace it has.
            let names: BTreeSet<_> = paths.iter().map(|path| bare_name(path)).collect();
            state.registry.invalidate(|path, kind| kind.is_json() || names.contains(&bare_name(path)));
            (state.warnings, state.unknown_fields) = Default::default();
        }
        paths
    }

    /// Blocks while `condition` says so and there is something in the queue.
    pub fn wait_while(&self, condition: impl Fn(&State) -> bool) {
        drop(self.progressed.wait_while(self.lock(), |state| state.has_thread && condition(state)));
    }

    /// Has the background thread end after its current file.
    pub fn cancel_queue(&self) {
        self.lock().queue.clear();
    }

    /// Loads a file and queues what it refers to. With `urgent`, those go to the front of the queue.
    fn fetch(
        self: &Arc<Self>,
        path: &str,
        reference: &ResourceRef,
        claim: &Claim,
        counted_by: &CounterSet,
        urgent: bool,
    ) -> Result<Arc<Asset>, String> {
        let (tree, wanted) = (self.tree(), tiled_kind_of(reference));
        let key = &*registry_key(path, wanted);
        let known = self.lock().registry.get(key);
        let (loaded, report) = known.map(|known| (known, Default::default())).unwrap_or_else(|| {
            let cache = self.clone();
            loader::load_with_cache(
                &tree,
                path,
                wanted,
                Box::new(move |part| cache.lock().registry.get(part)),
            )
        });

        let mut state = self.lock();
        if !Arc::ptr_eq(&tree, &state.tree) {
            // The files have changed during the load, so it starts again.
            drop(state);
            return self.fetch(path, reference, claim, counted_by, urgent);
        }
        report.warnings.into_iter().for_each(|warning| state.warnings.add(warning.to_string()));
        report.unknown_fields.into_iter().for_each(|field| state.unknown_fields.add(field.into()));
        let asset = state.keep(key, claim, loaded).map_err(|error| error.to_string())?;
        let claim = state.registry.claim(Owner::File(key.to_owned()));
        report
            .parts
            .into_iter()
            .for_each(|(path, part)| drop(state.registry.insert(&path, &claim, Ok(part))));
        let first_request =
            |named: &&ResourceRef| state.registry.first_request(path, &named.kind, &named.name);
        let mut references: Vec<_> = asset.references.iter().filter(first_request).cloned().collect();
        if urgent {
            references.reverse();
        }
        for reference in references {
            self.add(
                &mut state,
                Job { reference, claim: claim.clone(), counted_by: counted_by.clone() },
                urgent,
            );
        }
        check_kind(asset.kind, reference).map(|()| asset).map_err(|error| format!("{path}: {error}"))
    }

    fn add(self: &Arc<Self>, state: &mut State, job: Job, urgent: bool) {
        // The claim holds one of the reference's names again.
        let charge = match state.tree.budget.charge(2 * reference_bytes(&job.reference)) {
            Ok(charge) => charge,
            Err(fault) => return state.warnings.add(fault.to_string()),
        };
        state.counters.add_job(&job.counted_by);
        if urgent {
            state.queue.push_front((job, charge))
        } else {
            state.queue.push_back((job, charge))
        }
        if !std::mem::replace(&mut state.has_thread, true) {
            let cache = self.clone();
            std::thread::spawn(move || cache.work());
        }
    }

    fn work(self: &Arc<Self>) {
        while let Some(Job { reference, claim, counted_by }) = self.next_job() {
            let (is_live, explains) = {
                let state = self.lock();
                // A guessed reference that leads nowhere was only text, and is no fault.
                let is_a_guess = reference.kind.is_empty() && !reference.from.is_empty();
                (state.registry.is_live(&claim), !is_a_guess && !state.warnings.is_full())
            };
            let fault = match is_live.then(|| self.tree().find(&reference)) {
                Some(Some(path)) => self.fetch(&path, &reference, &claim, &counted_by, true).err(),
                Some(None) if explains => {
                    self.tree().resolve(&reference).err().map(|error| format!("{error:#}"))
                }
                _ => None,
            };
            let mut state = self.lock();
            fault.into_iter().for_each(|fault| state.warnings.add(fault));
            state.counters.finish_job(&counted_by);
            self.progressed.notify_all();
        }
    }

    fn next_job(&self) -> Option<Job> {
        let mut state = self.lock();
        let job = state.queue.pop_front().map(|(job, _)| job);
        if job.is_none() {
            (state.has_thread, state.queue) = (false, VecDeque::new());
            state.registry.forget_releases();
            self.progressed.notify_all();
        }
        job
    }
}

fn owner(reference: &ResourceRef, otherwise: Owner) -> Owner {
    match (&*reference.batch, &*reference.from) {
        ("", "") => otherwise,
        ("", from) => Owner::File(from.to_owned()),
        (batch, _) => Owner::Batch(batch.to_owned()),
    }
}

pub(super) fn tiled_kind_of(reference: &ResourceRef) -> Option<Kind<'static>> {
    Kind::named(&reference.kind).filter(Kind::is_tiled)
}

/// A game may read Tiled's JSON both as a map and as data, so the two are kept apart.
pub(super) fn registry_key<'a>(path: &'a str, wanted: Option<Kind>) -> Cow<'a, str> {
    match wanted.filter(|_| Kind::of_file(path).is_none()) {
        Some(kind) => format!("{path}\n{}", kind.name).into(),
        None => path.into(),
    }
}
