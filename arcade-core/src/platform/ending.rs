//! How a worker's process ended.

pub struct Ending {
    /// The rest of a sentence about the process.
    pub description: String,
    /// This is set if the process had ended before it was told to.
    pub was_over: bool,
    /// This is set if it was killed, which may not happen another time.
    pub was_killed: bool,
}
