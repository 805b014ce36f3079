//! A graphics lib may do the slow part of opening ahead of time.

use crate::base::Status;
use crate::gfx::{Request, Surface};
use crate::platform::derive::StableAbi;

/// Asks a lib for its [`PrepareExtension`].
pub const PREPARE_EXTENSION: &str = "arcade.prepare/1";

/// A lib with this extension can be swapped to sooner. The core may also open it unprepared.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct PrepareExtension {
    /// The size of this struct.
    pub size: u32,
    /// Does the slow work of opening as a display, and stores its result in `prepared`. It must not touch
    /// the terminal, show a window or take the focus, and must leave nothing running. If it leaves
    /// `prepared` null, the core goes on with the lib's usual `open`. Required.
    ///
    /// - Order: at most once before each `open`, which may come much later or never.
    /// - Ownership: the lib owns the result until this table's `open` or `discard`.
    /// - Failure: leave nothing to discard. The core goes on with the usual `open`.
    pub prepare: Option<unsafe extern "C" fn(request: *const Request, prepared: *mut *mut ()) -> Status>,
    /// Takes the place of the lib's usual `open`, and uses `prepared` up even if it fails. The request may
    /// differ from that of `prepare`. Required if `prepare` stores a result.
    ///
    /// - Failure: leave nothing to close. The core then tries the usual `open`.
    pub open: Option<
        unsafe extern "C" fn(
            prepared: *mut (),
            request: *const Request,
            surface: *mut Surface,
            lib: *mut *mut (),
        ) -> Status,
    >,
    /// Frees a result that will not be opened. Required if `prepare` stores a result.
    pub discard: Option<unsafe extern "C" fn(prepared: *mut ())>,
}
