//! A graphics lib reads options, posts notices and reports its place through its host.

use crate::abi::{self, Growable, Str, WindowPlace};
use std::sync::{Arc, Mutex};

/// The arcade offers these services to a lib. A clone may be kept, and used on any thread; it does nothing
/// once the lib has closed.
#[derive(Clone, Debug)]
pub struct LibHost(Arc<Mutex<Option<RawHost>>>);

#[derive(Debug)]
struct RawHost(*const abi::LibHost);

// SAFETY: the contract lets any thread call the host.
unsafe impl Send for RawHost {}

impl LibHost {
    /// Returns the value that the user gave with `--lib-option KEY=VALUE`. All libs see the same options.
    pub fn option(&self, key: &str) -> Option<String> {
        self.with_extension(abi::OPTIONS_EXTENSION, |options: abi::OptionsExtension, context| {
            // SAFETY: the key lasts for the call, and the value for as long as the host.
            unsafe {
                let value = options.get?(context, Str::new(key));
                (!value.ptr.is_null()).then(|| value.read().into_owned())
            }
        })
    }

    /// Shows the player a sentence for a few seconds, if this lib is the display. A text is cut after 200
    /// characters, and any past three in ten seconds are dropped.
    pub fn notify(&self, text: &str) {
        self.with_extension(abi::NOTICES_EXTENSION, |notices: abi::NoticesExtension, context| {
            // SAFETY: the text lasts for the call.
            notices.post.map(|post| unsafe { post(context, Str::new(text)) })
        });
    }

    /// Says where the window is, so that the next lib can open its own there. Call it once the window is open,
    /// and after each change.
    pub fn report_place(&self, place: WindowPlace) {
        let place = WindowPlace { size: WindowPlace::SIZE, ..place };
        self.with_extension(abi::PLACE_EXTENSION, |places: abi::PlaceExtension, context| {
            // SAFETY: the place lasts for the call.
            places.report.map(|report| unsafe { report(context, &place) })
        });
    }

    /// The lock is held during `call`, so the host cannot expire meanwhile.
    fn with_extension<T: Growable, R>(
        &self,
        name: &str,
        call: impl FnOnce(T, *mut ()) -> Option<R>,
    ) -> Option<R> {
        let raw = self.0.lock().ok()?;
        // SAFETY: the lease has not ended, and the contract ties each name to its table.
        let (table, context) = unsafe {
            let host = abi::LibHost::read_sized(raw.as_ref()?.0);
            (T::read_sized(host.extension?(host.context, Str::new(name)).cast()), host.context)
        };
        call(table, context)
    }
}

/// Dropping the lease cuts every clone of its host off from the core.
pub(crate) struct HostLease(LibHost);

impl HostLease {
    /// # Safety
    /// `raw` must be null, or a host that lasts until the lease is dropped.
    pub(crate) unsafe fn new(raw: *const abi::LibHost) -> Self {
        Self(LibHost(Arc::new(Mutex::new(Some(RawHost(raw))))))
    }

    pub(crate) fn host(&self) -> LibHost {
        self.0.clone()
    }
}

impl Drop for HostLease {
    fn drop(&mut self) {
        if let Ok(mut raw) = self.0.0.lock() {
            *raw = None;
        }
    }
}
