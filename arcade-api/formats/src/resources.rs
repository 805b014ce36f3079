//! A game's access to the resource manager.

use crate::{FileAccess, JsonError, Kind, Name, ResolvedFile, Resource, ResourceRef, intern, read_resource};
use arcade_abi::{self as abi, Array, Bytes, CounterAction, Growable, Status, Str};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::rc::Rc;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Reads data, and loads resources ahead of their use. Sprites and sounds need none of this: they load
/// when they are first drawn or played.
///
/// ```
/// # use arcade_api::{config::Level, prelude::*};
/// fn enter(name: &str, cx: &mut Context) -> Result<Level> {
///     let resources = cx.resources();
///     resources.release("level");
///     resources.start_counter("level");
///     let level = resources.batch("level").get(name)?;
///     resources.wait_for("level");
///     Ok(level)
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    host: &'a abi::Host,
    client: TableClient,
    batch: &'a str,
    within: &'a str,
    ignores_unknown_fields: bool,
}

impl<'a> Resources<'a> {
    /// # Safety
    /// `host` must be as the contract describes it, and stay valid for `'a`.
    #[doc(hidden)]
    pub unsafe fn from_raw(host: &'a abi::Host) -> Self {
        // SAFETY: the caller vouches for the host's table.
        let client = TableClient(unsafe { Growable::read_sized(host.resources) });
        Self { host, client, batch: "", within: "", ignores_unknown_fields: false }
    }

    /// Puts what it gets or queues in a batch, along with all that this refers to.
    #[must_use]
    pub fn batch(self, batch: &'a str) -> Self {
        Self { batch, ..self }
    }

    /// Has a bare `:` mean this map.
    #[must_use]
    pub fn within(self, map: &'a str) -> Self {
        Self { within: map, ..self }
    }

    /// Passes over the fields that your structs lack in silence, as when they take only a part of another
    /// program's file. Otherwise `arcade check` and the log name each.
    #[must_use]
    pub fn ignore_unknown_fields(self) -> Self {
        Self { ignores_unknown_fields: true, ..self }
    }

    /// Reads any file just as it is, by its path from the game's root. It may have up to 128 MiB.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let (read, mut bytes) = (self.client.0.bytes.ok_or("this arcade reads no raw files")?, Bytes::EMPTY);
        // SAFETY: the table is valid, and keeps the bytes until the next call to it.
        unsafe {
            read(self.client.0.context, Str::new(path), &mut bytes).into_result()?;
            Ok(bytes.read().to_vec())
        }
    }

    /// Adds a sprite, an image or a sound that the game has made or read, by its path from the game's root, such as
    /// `sounds/beep.wav`. Add it before anything names it. It lasts for this run and is no part of a saved state.
    pub fn add(&self, path: &str, data: &[u8]) -> Result<()> {
        let add = self.client.0.add.ok_or("this arcade takes no files from a running game")?;
        // SAFETY: the table is valid, and copies its arguments.
        Ok(unsafe { add(self.client.0.context, Str::new(path), Bytes::new(data)).into_result() }?)
    }

    /// Tells the user once of a fault in a file that the game can live with.
    pub fn warn(&self, path: &str, fault: &str) {
        self.client.warn(path, JsonError::new(fault));
    }

    /// Reads a data resource, which is loaded now if need be. What it refers to is queued.
    pub fn get<T: Resource + DeserializeOwned>(&self, name: impl Into<Name<T>>) -> Result<T> {
        self.read(&self.reference(T::KIND, name.into().as_str()), T::check)
    }

    /// Loads a resource and what it refers to in the background, after all that was queued before.
    pub fn queue<T: Resource>(&self, name: impl Into<Name<T>>) {
        self.client.queue(self.reference(T::KIND, name.into().as_str()));
    }

    /// Returns the resources of a kind in a folder and below it, sorted, whether they are the game's own or a
    /// mod's. `""` is the kind's default folder, and `"@"` the game's root.
    pub fn list<T: Resource>(&self, folder: &str) -> Result<Vec<Name<T>>> {
        Ok(self.client.list(&self.reference(T::KIND, folder))?.into_iter().map(Name::new).collect())
    }

    /// Returns the path of a resource from the game's root. Fails if there is no such file.
    pub fn path_of<T: Resource>(&self, name: impl Into<Name<T>>) -> Result<String> {
        Ok(self.client.query(self.client.0.resolve, &self.reference(T::KIND, name.into().as_str()))?.path)
    }

    /// Returns the name of a file's kind, such as `sprite`. Fails if there is no such file.
    pub fn kind_of(&self, name: &str) -> Result<String> {
        Ok(self.client.query(self.client.0.resolve, &self.reference(Kind::JSON, name))?.kind)
    }

    /// Unloads whatever is in this batch and in no other. What was loaded with no batch is permanent.
    pub fn release(&self, batch: &str) {
        if let Some(release) = self.client.0.release {
            // SAFETY: the table is valid, and copies the name.
            unsafe { release(self.client.0.context, Str::new(batch)) };
        }
    }

    /// Begins to count what is queued, for `Canvas::load_progress`.
    pub fn start_counter(&self, counter: &str) {
        self.count(CounterAction::START, counter);
    }

    /// What is queued from now on is not counted.
    pub fn stop_counter(&self, counter: &str) {
        self.count(CounterAction::STOP, counter);
    }

    /// Stops a counter, and has the core hold the next tick until all that it counts is loaded. The game
    /// is drawn meanwhile, so it can show a `ProgressBar`.
    pub fn wait_for(&self, counter: &str) {
        self.count(CounterAction::WAIT, counter);
    }

    /// Reads JSON of any kind or none, by its path from the game's root.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.read(&self.reference(Kind::JSON, name), |_| Ok(()))
    }

    /// Returns a map from Tiled, which is lent for `'a`. It allocates nothing.
    #[doc(hidden)]
    pub fn tile_map(&self, name: &str) -> Result<abi::TileMap> {
        let [name, within, batch] = [name, self.within, self.batch].map(Str::new);
        let reference = abi::Reference { size: abi::Reference::SIZE, name, within, batch, ..Growable::ZERO };
        let mut map = abi::TileMap { size: abi::TileMap::SIZE, ..Growable::ZERO };
        // SAFETY: the host is valid, and so is the table that it gives for this name.
        unsafe {
            let find = self.host.extension;
            let table = find.map(|find| find(self.host.context, Str::new(abi::TILE_MAPS_EXTENSION)));
            let table = abi::TileMapsExtension::read_sized(table.unwrap_or_default().cast());
            table.get.ok_or("this arcade reads no Tiled maps")?(table.context, &reference, &mut map)
                .into_result()?;
        }
        Ok(map)
    }

    /// Gives a way to report faults that show only once several files have been read.
    #[doc(hidden)]
    pub fn file_access(&self) -> &dyn FileAccess {
        &self.client
    }

    fn read<T: DeserializeOwned>(
        &self,
        reference: &ResourceRef,
        check: fn(&T) -> Result<(), String>,
    ) -> Result<T> {
        // Reading warns of nothing but unknown fields.
        let warn = self.client.0.warn.filter(|_| !self.ignores_unknown_fields);
        let files: Rc<dyn FileAccess> = Rc::new(TableClient(abi::ResourceTable { warn, ..self.client.0 }));
        let (path, content) = files.get(reference)?;
        Ok(read_resource(&files, &path, &content, check).map_err(|error| files.blame(&path, error))?)
    }

    fn count(&self, action: CounterAction, counter: &str) {
        if let Some(count) = self.client.0.count {
            // SAFETY: the table is valid, and copies the name.
            unsafe { count(self.client.0.context, action, Str::new(counter)) };
        }
    }

    fn reference(&self, kind: Kind, name: &str) -> ResourceRef {
        ResourceRef { within: self.within.into(), batch: self.batch.into(), ..ResourceRef::new(kind, name) }
    }
}

const NO_MANAGER: &str = "this host loads no resources";

/// Calls the host's table. A client never outlives the [`Resources`] that it is from, so the table is valid.
#[derive(Clone, Copy)]
struct TableClient(abi::ResourceTable);

type QueryEntry = unsafe extern "C" fn(*mut (), *const abi::Reference, *mut abi::Resolved) -> Status;

impl TableClient {
    fn list(&self, folder: &ResourceRef) -> Result<Vec<&'static str>, String> {
        let (list, mut names) = (self.0.list.ok_or(NO_MANAGER)?, Array::new(&[]));
        // SAFETY: the table is valid, and keeps the names until the next call to it.
        unsafe {
            list(self.0.context, &to_raw(folder), &mut names).into_result()?;
            Ok(names.read().map(|name| intern(&name.read())).collect())
        }
    }

    fn query(&self, entry: Option<QueryEntry>, reference: &ResourceRef) -> Result<ResolvedFile, String> {
        let mut out = abi::Resolved { size: abi::Resolved::SIZE, ..Growable::ZERO };
        // SAFETY: the table is valid, and keeps its answer until the next call to it.
        unsafe {
            entry.ok_or(NO_MANAGER)?(self.0.context, &to_raw(reference), &mut out).into_result()?;
            Ok(ResolvedFile {
                path: out.path.read().into(),
                kind: out.kind.read().into(),
                json: String::from_utf8_lossy(out.json.read()).into(),
            })
        }
    }
}

impl FileAccess for TableClient {
    fn get(&self, reference: &ResourceRef) -> Result<(String, Value), String> {
        let ResolvedFile { path, kind, json } = self.query(self.0.get, reference)?;
        if json.is_empty() {
            return Err(format!("{path}: it is {}, which is no data", Kind::new(&kind, "").in_words()));
        }
        let content = serde_json::from_str(&json).map_err(|error| format!("{path}: {error}"))?;
        Ok((path, content))
    }

    fn find(&self, reference: &ResourceRef) -> Option<String> {
        self.query(self.0.resolve, reference).ok().map(|found| found.path)
    }

    fn queue(&self, reference: ResourceRef) {
        if let Some(queue) = self.0.queue {
            // SAFETY: the table is valid, and copies the reference.
            unsafe { queue(self.0.context, &to_raw(&reference)) };
        }
    }

    fn blame(&self, path: &str, error: JsonError) -> String {
        let located = self.0.blame.zip(error.path.as_deref()).and_then(|(blame, field)| {
            let [path, field, message] = [path, field, &error.message].map(Str::new);
            // SAFETY: the table is valid, and keeps the message until the next call to it.
            unsafe { blame(self.0.context, path, field, message).into_result() }.err()
        });
        located.unwrap_or_else(|| format!("{path}: {}", error.message))
    }

    fn warn(&self, path: &str, warning: JsonError) {
        if let Some(warn) = self.0.warn {
            let field = warning.path.unwrap_or_default();
            // SAFETY: the table is valid, and copies its arguments.
            unsafe { warn(self.0.context, Str::new(path), Str::new(&field), Str::new(&warning.message)) };
        }
    }
}

/// The result borrows from `reference`.
fn to_raw(reference: &ResourceRef) -> abi::Reference {
    let ResourceRef { name, kind, folder, within, from, batch } = reference;
    let [name, kind, folder, within, from, batch] =
        [name, kind, folder, within, from, batch].map(|text| Str::new(text));
    abi::Reference { size: abi::Reference::SIZE, name, kind, folder, within, from, batch }
}
