//! What a call costs.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cost {
    /// This is the whole process's, so work that is handed to other threads counts.
    pub cpu: Duration,
    /// This is the rest of the time, if the call went to sleep of its own accord. Else zero.
    pub asleep: Duration,
}
