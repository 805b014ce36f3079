//! Everything that reads foreign bytes, as functions that must never panic. The tests here and the targets
//! in `fuzz/` feed them.

mod drawing;
mod guest;
mod painting;
mod seeds;
mod stored;
#[cfg(test)]
mod tests;
mod worker;

use crate::input::Script;
use crate::net::{network_message, network_seeds};
use std::path::Path;

/// One fuzz target.
pub struct Reader {
    pub name: &'static str,
    pub read: fn(&[u8]),
    /// Returns sound inputs, for a fuzzer to begin with.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const REPLAY: Reader = Reader { name: "replay", read: stored::replay, seeds: seeds::replays };
pub const SAVE: Reader = Reader { name: "save", read: stored::save, seeds: seeds::saves };
pub const SCRIPT: Reader = Reader { name: "script", read: script, seeds: seeds::scripts };
pub const WORKER_MESSAGE: Reader =
    Reader { name: "worker_message", read: worker::message, seeds: seeds::worker_messages };
pub const SCENE: Reader = Reader { name: "scene", read: painting::scene, seeds: seeds::scenes };
pub const NETWORK_MESSAGE: Reader =
    Reader { name: "network_message", read: network_message, seeds: network_seeds };

pub const GUEST: Reader = Reader { name: "guest", read: guest::calls, seeds: guest::call_seeds };
pub const MODULE: Reader = Reader { name: "module", read: guest::module, seeds: guest::module_seeds };

impl Reader {
    /// Puts the seeds where `cargo fuzz run` keeps this target's inputs.
    pub fn write_seeds(&self) -> std::io::Result<()> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/corpus").join(self.name);
        std::fs::create_dir_all(&folder)?;
        let write = |(number, seed)| std::fs::write(folder.join(format!("seed-{number}")), seed);
        (self.seeds)().into_iter().enumerate().try_for_each(write)
    }
}

/// Jumping to a tick must give what playing up to it does.
fn script(bytes: &[u8]) {
    let text = crate::assets::decode_text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes));
    if let Ok(mut script) = Script::parse(&text) {
        let in_order: Vec<_> = (0..=50).map(|tick| script.input(tick).clone()).collect();
        script.input(u64::from(u32::MAX));
        for input in in_order.iter().rev().step_by(5) {
            assert_eq!(script.input(input.tick), input);
        }
    }
}
