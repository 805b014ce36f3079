//! The safe side of the core's services to a game.

use crate::abi::{self, Array, CueAction, Str};
use crate::{Measure, Resources, Sound};
use std::ptr::NonNull;

/// A host table that is known to be valid for `'a`.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a>(&'a abi::Host);

impl<'a> Host<'a> {
    /// # Safety
    /// `table` must be as the contract describes it, and stay valid for `'a`.
    pub unsafe fn from_raw(table: &'a abi::Host) -> Self {
        Self(table)
    }

    pub fn resources(self) -> Resources<'a> {
        // SAFETY: the table is valid for `'a`.
        unsafe { Resources::from_raw(self.0) }
    }

    pub fn measure(self) -> Measure<'a> {
        let table = self.extension(abi::MEASURE_EXTENSION).map_or(std::ptr::null_mut(), NonNull::as_ptr);
        // SAFETY: the table of that name is valid for as long as the host's.
        unsafe { Measure::from_raw(table.cast()) }
    }

    pub fn cue(self, sound: &Sound, action: CueAction) {
        if let Some(cue) = self.0.cue {
            // SAFETY: the table is valid, and the host copies the cue.
            unsafe { cue(self.0.context, Array::new(&[sound.cue(action)])) };
        }
    }

    pub fn context(self) -> *mut () {
        self.0.context
    }

    pub fn extension(self, name: &str) -> Option<NonNull<()>> {
        // SAFETY: the table is valid, and the name lasts for the call.
        NonNull::new(unsafe { self.0.extension?(self.0.context, Str::new(name)) }.cast_mut())
    }
}
