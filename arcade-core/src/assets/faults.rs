//! What has gone wrong with a game's files. Each fault is told once.

use std::collections::HashSet;

/// A game that makes up a new wrong name in every frame must not fill the memory.
const MAX_FAULTS: usize = 1000;

#[derive(Default)]
pub struct Faults {
    known: HashSet<String>,
    untold: Vec<String>,
}

impl Faults {
    pub fn add(&mut self, fault: String) {
        if !self.is_full() && self.known.insert(fault.clone()) {
            self.untold.push(fault);
        }
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= MAX_FAULTS
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.untold)
    }
}
