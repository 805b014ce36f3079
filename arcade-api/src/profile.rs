//! The safe side of the host's profile, whose values the SDK keeps as JSON.

use crate::abi::{self, Bytes, Growable, Str};
use crate::host::Host;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::Cell;
use std::marker::PhantomData;

thread_local! {
    /// A game may set a value in every tick, so the buffer for its JSON is used again.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Under a host that has no profile, every value is missing and none is kept.
pub(crate) struct Profile<'a> {
    table: abi::ProfileExtension,
    context: *mut (),
    host: PhantomData<Host<'a>>,
}

impl<'a> Profile<'a> {
    pub fn of(host: Host<'a>) -> Self {
        let table =
            host.extension(abi::PROFILE_EXTENSION).map_or(std::ptr::null_mut(), |table| table.as_ptr());
        // SAFETY: the host gives null, or this extension's table.
        let table = unsafe { Growable::read_sized(table.cast_const().cast()) };
        Self { table, context: host.context(), host: PhantomData }
    }

    pub fn get<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        // SAFETY: the host is valid, and the bytes last until the next call to it.
        let json = self.table.get.map(|get| unsafe { get(self.context, Str::new(name)).read() });
        let Some(json) = json.filter(|json| !json.is_empty()) else { return T::default() };
        serde_json::from_slice(json).unwrap_or_else(|reason| {
            if let Some(unreadable) = self.table.unreadable {
                // SAFETY: the host is valid, and copies both texts.
                unsafe { unreadable(self.context, Str::new(name), Str::new(&reason.to_string())) };
            }
            T::default()
        })
    }

    pub fn set(&self, name: &str, value: &(impl Serialize + ?Sized)) {
        let mut json = BUFFER.take();
        json.clear();
        write_json(name, value, &mut json);
        if let Some(set) = self.table.set {
            // SAFETY: the host is valid, and copies the name and the value.
            unsafe { set(self.context, Str::new(name), Bytes::new(&json)) };
        }
        BUFFER.set(json);
    }
}

pub(crate) fn write_json(name: &str, value: &(impl Serialize + ?Sized), json: &mut Vec<u8>) {
    if let Err(reason) = serde_json::to_writer(json, value) {
        panic!("the profile's \"{name}\" cannot be written as JSON: {reason}");
    }
}
