//! Calls the remote extension of a lib that is open.

use super::status::{check_status, required};
use super::text::read_text;
use anyhow::Result;
use arcade_api::abi::{Growable, GuestStatus, RemoteExtension, Str};

/// It must not outlive its lib.
pub struct NativeRemote {
    pub(super) table: RemoteExtension,
    pub(super) lib: *mut (),
}

impl NativeRemote {
    pub fn link(&self) -> Result<String> {
        let mut link = Str::EMPTY;
        // SAFETY: the lib is open, the slot outlives the call, and the lib keeps the text until its next call.
        unsafe {
            check_status(required(self.table.link, "link")?(self.lib, &mut link))?;
            Ok(link.read().into())
        }
    }

    pub fn send_sound(&self, samples: &[f32]) -> Result<()> {
        let Some(sound) = self.table.sound else { return Ok(()) };
        // SAFETY: the lib is open, and the samples outlive the call.
        unsafe { check_status(sound(self.lib, samples.as_ptr(), (samples.len() / 2) as u32)) }
    }

    pub fn guest_name(&self, guest: u32) -> Result<String> {
        let mut name = Str::EMPTY;
        // SAFETY: as for `link`.
        unsafe {
            check_status(required(self.table.guest_name, "guest_name")?(self.lib, guest, &mut name))?;
            Ok(read_text(name))
        }
    }

    pub fn tell_guest(&self, guest: u32, status: GuestStatus) -> Result<()> {
        let status = GuestStatus { size: GuestStatus::SIZE, ..status };
        // SAFETY: the lib is open, and the status outlives the call.
        unsafe { check_status(required(self.table.tell_guest, "tell_guest")?(self.lib, guest, &status)) }
    }
}
