//! The safe face of a lib that shows the arcade on other devices.

use crate::Result;
use crate::abi::GuestStatus;

/// A lib that is opened for [`Roles::GUESTS`](crate::Roles::GUESTS) is told where to listen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Share {
    /// The IP address and the port, as in `192.0.2.7:7448` or `[::]:0`.
    pub address: String,
    /// The link calls this machine by this name or address, as a URL has it.
    pub host: String,
}

/// A lib that listens for viewers gives this from [`GfxLib::remote`](crate::GfxLib::remote).
///
/// It reports each viewer's coming and going with [`Event::viewer`](crate::Event::viewer).
pub trait Remote {
    /// Returns the URL that leads a viewer here, in printable ASCII.
    fn link(&self) -> String;

    /// Takes samples for the viewers (left, right, left, ...) at [`SAMPLE_RATE`](crate::abi::SAMPLE_RATE), without
    /// waiting. They come as time passes, and not during silence.
    fn send_sound(&mut self, _samples: &[f32]) -> Result<()> {
        Ok(())
    }

    /// Returns the name of a guest who has come in the last `poll`, and may have gone again.
    fn guest_name(&self, _guest: u32) -> Option<String> {
        None
    }

    /// Passes a status on to a guest, who may have gone.
    fn tell_guest(&mut self, _guest: u32, _status: GuestStatus) {}
}
