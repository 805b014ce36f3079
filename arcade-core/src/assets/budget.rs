//! The memory that the core may spend on one game's resources.

use anyhow::{Result, ensure};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// There is room for the largest image and for the largest sprite, and for nearly as much again.
const MAX_BYTES: usize = 1 << 30;
/// An entry of a table takes about this much, besides its text.
pub const ENTRY_BYTES: usize = 128;

/// A handle to the count of the bytes in use. Its clones share the count.
#[derive(Clone, Default)]
pub struct Budget(Arc<AtomicUsize>);

/// Bytes that count against a budget until this is dropped.
#[derive(Default)]
pub struct Charge {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    pub fn charge(&self, bytes: usize) -> Result<Charge> {
        let mut charge = self.empty_charge();
        charge.add(bytes).map(|()| charge)
    }

    pub fn empty_charge(&self) -> Charge {
        Charge { budget: self.clone(), bytes: 0 }
    }
}

impl Charge {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, bytes: usize) -> Result<()> {
        let with_them = |used: usize| used.checked_add(bytes).filter(|total| *total <= MAX_BYTES);
        ensure!(
            self.budget.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, with_them).is_ok(),
            "the game's resources together are over the limit of {} GiB; release some first",
            MAX_BYTES >> 30
        );
        self.bytes += bytes;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.budget.0.fetch_sub(std::mem::take(&mut self.bytes), Ordering::Relaxed);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.clear();
    }
}
