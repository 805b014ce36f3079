//! Deals with X11's window manager and screen saver, by the freedesktop window manager hints.

use arcade_api::{PlaceReporter, Result};
use std::sync::Arc;
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ScreenSaver, Window,
};
use x11rb::rust_connection::RustConnection;

const AWAKE_INTERVAL: Duration = Duration::from_millis(500);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_FRAME_EXTENTS,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WM_STATE_MAXIMIZED_VERT,
    }
}

pub struct Desktop {
    connection: Arc<RustConnection>,
    root: Window,
    window: Window,
    atoms: Atoms,
    last_activity: Option<Instant>,
}

impl Desktop {
    pub fn new(connection: Arc<RustConnection>, window: Window) -> Result<Self> {
        let (root, atoms) =
            (connection.get_geometry(window)?.reply()?.root, Atoms::new(&connection)?.reply()?);
        Ok(Self { connection, root, window, atoms, last_activity: None })
    }

    pub fn set_fullscreen(&self, fullscreen: bool) -> Result<()> {
        self.set_states(fullscreen, [self.atoms._NET_WM_STATE_FULLSCREEN, 0])
    }

    pub fn maximize(&self) -> Result<()> {
        self.set_states(true, self.maximized())
    }

    pub fn has_focus(&self) -> Result<bool> {
        Ok(self.connection.get_input_focus()?.reply()?.focus == self.window)
    }

    /// With no window manager, the keys go to the window under the pointer and nothing gets the focus.
    pub fn has_window_manager(&self) -> Result<bool> {
        Ok(!self.property(self.root, self.atoms._NET_SUPPORTING_WM_CHECK)?.is_empty())
    }

    pub fn report_place(&self, reporter: &mut PlaceReporter) -> Result<()> {
        let size = self.connection.get_geometry(self.window)?.reply()?;
        let corner = self.connection.translate_coordinates(self.window, self.root, 0, 0)?.reply()?;
        let border = self.property(self.window, self.atoms._NET_FRAME_EXTENTS)?;
        // The state is read last, so that a size is never newer than the state that explains it.
        let states = self.property(self.window, self.atoms._NET_WM_STATE)?;
        if !states.contains(&self.atoms._NET_WM_STATE_FULLSCREEN) {
            let (left, top) =
                if let [left, _, top, _] = border[..] { (left as i32, top as i32) } else { (0, 0) };
            reporter.update(
                Some((i32::from(corner.dst_x) - left, i32::from(corner.dst_y) - top)),
                (size.width.into(), size.height.into()),
                self.maximized().iter().all(|state| states.contains(state)),
            );
        }
        Ok(())
    }

    /// Starts the screen saver's wait afresh, as a key press would. It may be called as often as is convenient.
    pub fn note_activity(&mut self) -> Result<()> {
        if self.last_activity.is_none_or(|last| last.elapsed() >= AWAKE_INTERVAL) {
            self.last_activity = Some(Instant::now());
            self.connection.force_screen_saver(ScreenSaver::RESET)?;
            self.connection.flush()?;
        }
        Ok(())
    }

    fn maximized(&self) -> [Atom; 2] {
        [self.atoms._NET_WM_STATE_MAXIMIZED_HORZ, self.atoms._NET_WM_STATE_MAXIMIZED_VERT]
    }

    fn set_states(&self, is_on: bool, [first, second]: [Atom; 2]) -> Result<()> {
        let data = [is_on.into(), first, second, 1, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, listeners, message)?.check()?)
    }

    fn property(&self, window: Window, name: Atom) -> Result<Vec<u32>> {
        let reply = self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 32)?.reply()?;
        Ok(reply.value32().into_iter().flatten().collect())
    }
}
