//! The host's side of the resource table, which the core and `Standalone` share.

use crate::{ResourceRef, addable_path};
use arcade_abi::{self as abi, Array, Bytes, CounterAction, Growable, Status, Str};

/// The file that a reference leads to.
#[derive(Debug, Default)]
pub struct ResolvedFile {
    /// The path from the game's root.
    pub path: String,
    /// The name of the file's kind.
    pub kind: String,
    /// The content as strict JSON. It is empty unless the file is data and was loaded.
    pub json: String,
}

/// The entries of [`abi::ResourceTable`] as safe methods. A `field` is a JSON pointer.
pub trait ResourceProvider {
    /// Finds a file without loading it.
    fn resolve(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String>;
    /// Loads a file now.
    fn get(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String>;
    /// Lists the files in a folder, sorted.
    fn list(&mut self, folder: ResourceRef) -> Result<Vec<String>, String>;
    /// Loads a file in the background.
    fn queue(&mut self, reference: ResourceRef);
    /// Unloads a batch.
    fn release(&mut self, batch: String);
    /// Starts, stops or waits for a load counter.
    fn count(&mut self, action: CounterAction, counter: String);
    /// Returns the message for a fault in a data file.
    fn blame(&mut self, path: String, field: String, message: String) -> String;
    /// Reports a harmless fault in a data file.
    fn warn(&mut self, path: String, field: String, message: String);
    /// Reads a file as it is, and keeps the bytes until the next call.
    fn bytes(&mut self, path: &str) -> Result<&[u8], String>;
    /// Adds a sprite, an image or a sound to the game's files.
    fn add(&mut self, path: String, data: &[u8]) -> Result<(), String>;
    /// Gives the storage for replies.
    fn reply_buffer(&mut self) -> &mut ReplyBuffer;
}

/// Holds the last reply, which the game borrows until its next call to the table.
#[derive(Default)]
pub struct ReplyBuffer {
    file: ResolvedFile,
    names: Vec<String>,
    raw_names: Vec<Str>,
    error: String,
}

// SAFETY: `raw_names` points only into the strings of `names`, which move with it.
unsafe impl Send for ReplyBuffer {}

impl ReplyBuffer {
    pub(crate) fn fail(&mut self, error: String) -> Status {
        self.error = error;
        Status::failure(&self.error)
    }

    /// # Safety
    /// `out` must be null, or as large as its `size` says.
    unsafe fn write_file(&mut self, reply: Result<ResolvedFile, String>, out: *mut abi::Resolved) -> Status {
        self.file = match reply {
            Ok(file) => file,
            Err(error) => return self.fail(error),
        };
        let ResolvedFile { path, kind, json } = &self.file;
        let (path, kind, json) = (Str::new(path), Str::new(kind), Bytes::new(json.as_bytes()));
        // SAFETY: the caller vouches for `out`, and only the fields that both sides know are written.
        unsafe {
            let size = abi::Resolved::read_sized(out).size;
            let whole = abi::Resolved { size, path, kind, json };
            out.cast::<u8>().copy_from((&raw const whole).cast(), size.min(abi::Resolved::SIZE) as usize);
        }
        Status::OK
    }

    fn write_names(&mut self, reply: Result<Vec<String>, String>, out: &mut Array<Str>) -> Status {
        self.names = match reply {
            Ok(names) => names,
            Err(error) => return self.fail(error),
        };
        self.raw_names = self.names.iter().map(|name| Str::new(name)).collect();
        *out = Array::new(&self.raw_names);
        Status::OK
    }
}

/// Returns a table that calls `provider`. It is valid until the provider is moved or used in another way.
pub fn resource_table<P: ResourceProvider>(provider: &mut P) -> abi::ResourceTable {
    abi::ResourceTable {
        size: abi::ResourceTable::SIZE,
        context: std::ptr::from_mut(provider).cast(),
        resolve: Some(resolve::<P>),
        get: Some(get::<P>),
        list: Some(list::<P>),
        queue: Some(queue::<P>),
        release: Some(release::<P>),
        count: Some(count::<P>),
        blame: Some(blame::<P>),
        warn: Some(warn::<P>),
        bytes: Some(bytes::<P>),
        add: Some(add::<P>),
    }
}

/// # Safety
/// `reference` must be as the contract describes it.
pub(crate) unsafe fn read_reference(reference: *const abi::Reference) -> ResourceRef {
    // SAFETY: the caller vouches for the struct and its strings.
    let [name, kind, folder, within, from, batch] = unsafe {
        let abi::Reference { name, kind, folder, within, from, batch, .. } = Growable::read_sized(reference);
        [name, kind, folder, within, from, batch].map(|text| text.read().into_owned())
    };
    ResourceRef { name, kind, folder, within, from, batch }
}

unsafe extern "C" fn resolve<P: ResourceProvider>(
    context: *mut (),
    reference: *const abi::Reference,
    out: *mut abi::Resolved,
) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    unsafe {
        let provider = &mut *context.cast::<P>();
        let reply = provider.resolve(read_reference(reference));
        provider.reply_buffer().write_file(reply, out)
    }
}

unsafe extern "C" fn get<P: ResourceProvider>(
    context: *mut (),
    reference: *const abi::Reference,
    out: *mut abi::Resolved,
) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    unsafe {
        let provider = &mut *context.cast::<P>();
        let reply = provider.get(read_reference(reference));
        provider.reply_buffer().write_file(reply, out)
    }
}

unsafe extern "C" fn list<P: ResourceProvider>(
    context: *mut (),
    folder: *const abi::Reference,
    names: *mut Array<Str>,
) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    unsafe {
        let provider = &mut *context.cast::<P>();
        let reply = provider.list(read_reference(folder));
        provider.reply_buffer().write_names(reply, &mut *names)
    }
}

unsafe extern "C" fn bytes<P: ResourceProvider>(context: *mut (), path: Str, out: *mut Bytes) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    let (provider, path, out) = unsafe { (&mut *context.cast::<P>(), path.read(), &mut *out) };
    match provider.bytes(&path).map(|bytes| *out = Bytes::new(bytes)) {
        Ok(()) => Status::OK,
        Err(error) => provider.reply_buffer().fail(error),
    }
}

unsafe extern "C" fn add<P: ResourceProvider>(context: *mut (), path: Str, data: Bytes) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    let (provider, path, data) = unsafe { (&mut *context.cast::<P>(), path.read(), data.read()) };
    match addable_path(&path).and_then(|path| provider.add(path, data)) {
        Ok(()) => Status::OK,
        Err(error) => provider.reply_buffer().fail(format!("{path}: {error}")),
    }
}

unsafe extern "C" fn queue<P: ResourceProvider>(context: *mut (), reference: *const abi::Reference) {
    // SAFETY: the context is the table's, and the reference lasts for the call.
    unsafe { (*context.cast::<P>()).queue(read_reference(reference)) }
}

unsafe extern "C" fn release<P: ResourceProvider>(context: *mut (), batch: Str) {
    // SAFETY: the context is the table's, and the name lasts for the call.
    unsafe { (*context.cast::<P>()).release(batch.read().into()) }
}

unsafe extern "C" fn count<P: ResourceProvider>(context: *mut (), action: CounterAction, name: Str) {
    // SAFETY: the context is the table's, and the name lasts for the call.
    unsafe { (*context.cast::<P>()).count(action, name.read().into()) }
}

unsafe extern "C" fn blame<P: ResourceProvider>(
    context: *mut (),
    path: Str,
    field: Str,
    fault: Str,
) -> Status {
    // SAFETY: the context is the table's, and the arguments last for the call.
    unsafe {
        let provider = &mut *context.cast::<P>();
        let message = provider.blame(path.read().into(), field.read().into(), fault.read().into());
        provider.reply_buffer().fail(message)
    }
}

unsafe extern "C" fn warn<P: ResourceProvider>(context: *mut (), path: Str, field: Str, fault: Str) {
    // SAFETY: the context is the table's, and the arguments last for the call.
    unsafe { (*context.cast::<P>()).warn(path.read().into(), field.read().into(), fault.read().into()) }
}
