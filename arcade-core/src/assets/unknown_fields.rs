//! The fields that a file has and its reader lacks. They are for the author, and never shown to a player.

use super::error::MAX_MESSAGE_BYTES;
use super::protocol::DataFault;
use crate::text::shortened;
use std::collections::{HashMap, HashSet};

const MAX_FOR_ONE_FILE: usize = 100;
const MAX_IN_ALL: usize = 1000;

#[derive(Default)]
pub struct UnknownFields {
    /// The fields and messages that each file has had.
    known: HashMap<String, HashSet<(String, String)>>,
    count: usize,
    /// These have no line yet, since finding one takes as long as reading the file.
    unreported: Vec<DataFault>,
}

impl UnknownFields {
    pub fn add(&mut self, DataFault { path, field, message }: DataFault) {
        if self.count >= MAX_IN_ALL {
            return;
        }
        let [path, field, message] =
            [path, field, message].map(|text| shortened(&text, MAX_MESSAGE_BYTES).into_owned());
        let known = self.known.entry(path.clone()).or_default();
        if known.len() < MAX_FOR_ONE_FILE && known.insert((field.clone(), message.clone())) {
            self.count += 1;
            self.unreported.push(DataFault { path, field, message });
        }
    }

    pub fn take(&mut self) -> Vec<DataFault> {
        std::mem::take(&mut self.unreported)
    }
}
