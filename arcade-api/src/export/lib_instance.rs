//! What the instance pointer of a graphics lib points to.

use super::guard::guard;
use crate::Waker;
use crate::abi::{Cell, Event, Status, Str};
use crate::lib_host::HostLease;
use crate::scene::Scene;

/// `wake` runs beside the other calls, so no call borrows the whole of this.
pub struct Instance<L> {
    pub waker: Option<Waker>,
    pub main: Main<L>,
    /// These come last, so that the lib can use its host while it is dropped.
    pub _leases: (HostLease, Option<HostLease>),
}

pub struct Main<L> {
    pub lib: L,
    pub events: Vec<Event>,
    pub cells: Vec<Cell>,
    /// The core may read this until the next call.
    pub text: String,
    pub scene: Scene,
}

/// # Safety
/// `instance` must be from `open`, and this must be the thread of the main calls.
pub unsafe fn main_part<'a, L>(instance: *mut ()) -> &'a mut Main<L> {
    // SAFETY: the caller promises what the Safety section asks.
    unsafe { &mut (*instance.cast::<Instance<L>>()).main }
}

/// Points `slot` at the text that `make` returns.
///
/// # Safety
/// `instance` must be as for [`main_part`], and `slot` must be writable.
pub unsafe fn give_text<L>(
    instance: *mut (),
    slot: *mut Str,
    make: impl FnOnce(&mut L) -> crate::Result<String>,
) -> Status {
    guard(|| {
        // SAFETY: the caller promises what the Safety section asks.
        let (main, slot) = unsafe { (main_part::<L>(instance), &mut *slot) };
        main.text = make(&mut main.lib)?;
        *slot = Str::new(&main.text);
        Ok(())
    })
}
