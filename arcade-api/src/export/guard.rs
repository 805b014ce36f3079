//! Turns errors and panics into a status, since nothing may unwind across the border.

use crate::Result;
use crate::abi::Status;
use crate::platform::end_call_after_panic;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    /// A status borrows its message until the next call.
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

pub(super) fn guard(call: impl FnOnce() -> Result<()>) -> Status {
    let mut call = Some(call);
    guard_dyn(&mut || call.take().map_or(Ok(()), |call| call()))
}

/// This holds all the work and is not generic, so that a plugin does not compile it again for each entry.
fn guard_dyn(call: &mut dyn FnMut() -> Result<()>) -> Status {
    // Each library has its own copy of std, so only a hook set from inside it sees its panics.
    static HOOK: Once = Once::new();
    HOOK.call_once(catch_panic_messages);

    GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    GUARDED.set(false);
    match outcome {
        Ok(Ok(())) => return Status::OK,
        Ok(Err(error)) => MESSAGE.set(error.to_string()),
        Err(_the_hook_kept_its_message) => {}
    }
    MESSAGE.with_borrow(|message| Status::failure(message))
}

fn catch_panic_messages() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !GUARDED.get() {
            return usual(panic);
        }
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let message = format!("panicked{place}: {}", panic.payload_as_str().unwrap_or("no message"));
        end_call_after_panic(&message);
        MESSAGE.set(message);
    }));
}
