//! Asks the clipboard's owner for its text, without waiting for the answer.

use arcade_api::keyboard::{MAX_PASTE, paste};
use arcade_api::{Event, Result};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Timestamp, Window};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, UTF8_STRING, }
}

pub struct Clipboard {
    /// The owner puts the text in a property of this window.
    window: Window,
    atoms: Atoms,
}

impl Clipboard {
    pub fn new(connection: &RustConnection, window: Window) -> Result<Self> {
        Ok(Self { window, atoms: Atoms::new(connection)?.reply()? })
    }

    pub fn request(&self, connection: &RustConnection, time: Timestamp) -> Result<()> {
        let Atoms { CLIPBOARD: clipboard, UTF8_STRING: text } = self.atoms;
        connection.convert_selection(self.window, clipboard, text, clipboard, time)?;
        Ok(connection.flush()?)
    }

    /// Call this when the answer has come. It is empty for a picture, and for a text so long that it comes in parts.
    pub fn take(&self, connection: &RustConnection) -> Result<Vec<Event>> {
        let Atoms { CLIPBOARD: clipboard, UTF8_STRING: text } = self.atoms;
        // The length is in units of four bytes, which hold any character.
        let reply =
            connection.get_property(false, self.window, clipboard, text, 0, MAX_PASTE as u32)?.reply()?;
        if reply.type_ == text {
            connection.delete_property(self.window, clipboard)?.check()?;
        }
        Ok(paste(&String::from_utf8_lossy(&reply.value)).collect())
    }
}
