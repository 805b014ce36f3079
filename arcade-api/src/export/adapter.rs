//! The table of the adapter extension, over the [`Game`] trait.

use super::guard::guard;
use crate::abi::{self, AdapterExtension, Bytes, Growable, Status, Str};
use crate::platform::path_from_bytes;
use crate::{Game, Offer};
use std::cell::RefCell;

thread_local! {
    /// The core borrows the texts of an offer until the next call.
    static LAST: RefCell<Option<Offer>> = const { RefCell::new(None) };
}

pub(super) fn table<G: Game>() -> &'static AdapterExtension {
    &const { AdapterExtension { size: AdapterExtension::SIZE, offer: Some(offer::<G>) } }
}

unsafe extern "C" fn offer<G: Game>(library: Bytes, out: *mut abi::Offer) -> Status {
    guard(|| {
        // SAFETY: the path lasts for the call.
        let Some((look_at, library)) = G::ADAPTER.zip(path_from_bytes(unsafe { library.read() })) else {
            return Ok(());
        };
        LAST.set(look_at(library)?);
        LAST.with_borrow(|last| {
            if let Some(Offer { id, name, description }) = last {
                let texts = [id, name, description].map(|text| Str::new(text));
                // SAFETY: every version of the struct has these fields.
                unsafe { [(*out).id, (*out).name, (*out).description] = texts };
            }
        });
        Ok(())
    })
}
