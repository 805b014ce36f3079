//! Hides the pointer and keeps it in the middle of the window, so that it can move any distance.

use arcade_api::{Event, EventKind, Result};
use std::sync::Arc;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, Cursor, EventMask, GrabMode, GrabStatus, Rectangle, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

type Position = (i16, i16);

pub struct MouseCapture {
    pub is_wanted: bool,
    pub has_focus: bool,
    connection: Arc<RustConnection>,
    window: Window,
    blank: Cursor,
    is_grabbed: bool,
    /// The captured pointer was last seen here.
    last: Option<Position>,
    /// The request with this sequence number moves the pointer there, and no event has come since.
    warp: Option<(u16, Position)>,
}

impl MouseCapture {
    pub fn new(connection: Arc<RustConnection>, window: Window) -> Result<Self> {
        let (mask, pen, blank) =
            (connection.generate_id()?, connection.generate_id()?, connection.generate_id()?);
        connection.create_pixmap(1, mask, window, 1, 1)?;
        connection.create_gc(pen, mask, &CreateGCAux::new().foreground(0))?;
        connection.poly_fill_rectangle(mask, pen, &[Rectangle { x: 0, y: 0, width: 1, height: 1 }])?;
        connection.create_cursor(blank, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)?;
        connection.free_gc(pen)?;
        connection.free_pixmap(mask)?;
        Ok(Self {
            is_wanted: false,
            has_focus: true,
            connection,
            window,
            blank,
            is_grabbed: false,
            last: None,
            warp: None,
        })
    }

    /// Returns the event of a motion, unless that was our own doing.
    pub fn translate(&mut self, to: Position, sequence: u16) -> Option<Event> {
        if !self.is_grabbed {
            return Some(Event::new(EventKind::MOUSE_MOVE, 0).at(to.0.into(), to.1.into()));
        }
        // Sequence numbers wrap around.
        if let Some((_, middle)) = self.warp.take_if(|(warp, _)| sequence.wrapping_sub(*warp) as i16 >= 0) {
            self.last = Some(middle);
        }
        let from = self.last.replace(to).filter(|from| *from != to)?;
        let step = |from: i16, to: i16| i32::from(to) - i32::from(from);
        Some(Event::new(EventKind::MOUSE_DELTA, 0).at(step(from.0, to.0), step(from.1, to.1)))
    }

    /// Grabs, centres or frees the pointer. A grab that another program is in the way of is tried again next time.
    pub fn update(&mut self, (width, height): (usize, usize)) -> Result<()> {
        let should_grab = self.is_wanted && self.has_focus;
        if should_grab && !self.is_grabbed {
            let events = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
            let (window, mode) = (self.window, GrabMode::ASYNC);
            let grab = self.connection.grab_pointer(
                false,
                window,
                events,
                mode,
                mode,
                window,
                self.blank,
                CURRENT_TIME,
            )?;
            // It fails for a window that has just been closed, which the poll reports.
            self.is_grabbed = grab.reply().is_ok_and(|reply| reply.status == GrabStatus::SUCCESS);
        } else if !should_grab && self.is_grabbed {
            (self.is_grabbed, self.last, self.warp) = (false, None, None);
            self.connection.ungrab_pointer(CURRENT_TIME)?;
            self.connection.flush()?;
        }
        let middle = ((width / 2) as i16, (height / 2) as i16);
        if self.is_grabbed && self.warp.is_none() && self.last != Some(middle) {
            let warp = self.connection.warp_pointer(NONE, self.window, 0, 0, 0, 0, middle.0, middle.1)?;
            self.warp = Some((warp.sequence_number() as u16, middle));
            self.connection.flush()?;
        }
        Ok(())
    }
}
