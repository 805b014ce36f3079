//! Decides when the player is told that the sound has gone or come back.

use super::sound_thread::SoundEvent;
use crate::store::Folders;
use std::path::PathBuf;

/// A machine with no sound says so once, and again only after it has had some.
pub struct SoundNotices {
    marker: PathBuf,
    /// A player who names the lib wants to know why it is silent.
    is_lib_named: bool,
    /// This launch has said that there is no sound, and there has been none since.
    has_told: bool,
}

impl SoundNotices {
    pub fn new(folders: &Folders, is_lib_named: bool) -> Self {
        Self { marker: folders.no_sound_marker(), is_lib_named, has_told: false }
    }

    /// Without a cache folder that can be written, each launch tells the player once.
    pub fn for_event(&mut self, event: SoundEvent) -> Option<String> {
        match event {
            SoundEvent::Playing => {
                let _ = std::fs::remove_file(&self.marker);
                std::mem::take(&mut self.has_told).then(|| "The sound is back.".to_owned())
            }
            SoundEvent::Failed(_) if self.has_told || !self.is_lib_named && self.marker.exists() => None,
            SoundEvent::Failed(reason) => {
                self.has_told = true;
                let _ = self.marker.parent().map(std::fs::create_dir_all);
                let _ = std::fs::write(&self.marker, "");
                Some(format!("Playing without sound: {reason}"))
            }
        }
    }
}
