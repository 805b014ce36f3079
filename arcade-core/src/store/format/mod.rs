//! Replays and saves as they are stored. docs/stored-data.md describes the formats.

mod appendix;
mod current;
mod envelope;
pub mod lists;
mod packets;
pub(super) mod v1;

pub use appendix::{Appendix, SnapshotAppendix};
pub use current::{StoredContent, StoredLoop, StoredOption, StoredReplay, StoredSave, StoredSnapshot};
pub use envelope::Envelope;
pub use packets::StoredPackets;

use anyhow::Result;

/// Reads a replay of any format.
pub fn read_replay(bytes: &[u8]) -> Result<StoredReplay> {
    let opened = Envelope::REPLAY.open(bytes)?;
    let replay = if opened.format == 1 {
        v1::replay(&opened)?
    } else {
        opened.read_with_rest().map(|(replay, appendix)| StoredReplay { appendix, ..replay })?
    };
    replay.check().map(|()| replay)
}

/// Reads a save of any format.
pub fn read_save(bytes: &[u8]) -> Result<StoredSave> {
    let opened = Envelope::SAVE.open(bytes)?;
    let save = if opened.format == 1 {
        v1::save(&opened)?
    } else {
        let (save, appendix): (StoredSave, _) = opened.read_with_rest()?;
        StoredSave { replay: StoredReplay { appendix, ..save.replay }, ..save }
    };
    save.check().map(|()| save)
}
