//! The warnings about a game's files. Each is reported once.

use super::error::MAX_MESSAGE_BYTES;
use crate::text::shortened;
use std::collections::HashSet;

/// A game that makes up a new wrong name in every frame must not fill the memory.
const MAX_WARNINGS: usize = 1000;

#[derive(Default)]
pub struct WarningLog {
    known: HashSet<String>,
    unreported: Vec<String>,
}

impl WarningLog {
    pub fn add(&mut self, fault: String) {
        let fault = shortened(&fault, MAX_MESSAGE_BYTES).into_owned();
        if !self.is_full() && self.known.insert(fault.clone()) {
            self.unreported.push(fault);
        }
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= MAX_WARNINGS
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unreported)
    }
}
