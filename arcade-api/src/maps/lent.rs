//! The arrays and texts that the host has lent, as safe values.

use crate::abi::{Array, Bytes, Growable, Str};
use std::marker::PhantomData;

/// An array that stays readable for `'a`, as does all that its elements point to.
#[derive(Clone, Copy)]
pub(super) struct Lent<'a, T>(Array<T>, PhantomData<&'a ()>);

impl<'a, T: Growable> Lent<'a, T> {
    /// # Safety
    /// `array` must be part of a map that the host has lent for `'a`.
    pub unsafe fn new(array: Array<T>) -> Self {
        Self(array, PhantomData)
    }

    pub fn iter(self) -> impl Iterator<Item = T> + Clone + use<'a, T> {
        (0..self.0.len).map(move |index| self.get(index))
    }

    /// Returns the last element of those at the start that `is_early` holds for.
    pub fn last_where(self, is_early: impl Fn(&T) -> bool) -> Option<T> {
        let (mut low, mut high, mut found) = (0, self.0.len, None);
        while low < high {
            let middle = low.midpoint(high);
            match self.get(middle) {
                item if is_early(&item) => (low, found) = (middle + 1, Some(item)),
                _ => high = middle,
            }
        }
        found
    }

    fn get(self, index: usize) -> T {
        // SAFETY: both callers stay below the length, and the array is readable.
        unsafe { T::read_prefix(self.0.ptr.byte_add(index * self.0.stride), self.0.stride) }
    }
}

/// # Safety
/// `raw` must be part of a map that the host has lent for `'a`.
pub(super) unsafe fn lent_text<'a>(raw: Str) -> &'a str {
    // SAFETY: the caller vouches for the bytes.
    str::from_utf8(unsafe { Bytes { ptr: raw.ptr.cast(), len: raw.len }.read() }).unwrap_or_default()
}
