//! A second connection to the X server reports what minifb cannot.
//!
//! minifb can only be polled, forgets a click that ends within one poll, and does not say when its
//! window has lost its picture, moved or been minimised. This reports all that, and the keys.

use super::keyboard::Keyboard;
use arcade_api::{Event, EventKind, Result};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::Event as Native;
use x11rb::protocol::xinerama;
use x11rb::protocol::xproto::{
    ButtonPressEvent, ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, MapState,
    NotifyDetail, Screen, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;

/// A window manager may take this long to show the window. One that keeps it hidden is not waited for.
const MAP_TIMEOUT: Duration = Duration::from_millis(500);

pub enum Message {
    Event(Event),
    /// The pointer has moved here, after the server had taken the request with this sequence number.
    Motion((i16, i16), u16),
    /// The window's position, size, border or state may have changed.
    Moved,
    /// This only ends a wait.
    Wake,
}

pub struct EventListener {
    connection: Arc<RustConnection>,
    screen: Screen,
}

impl EventListener {
    pub fn connect() -> Result<Self> {
        let display = std::env::var("DISPLAY").ok().filter(|display| !display.is_empty());
        let display = display.ok_or("there is no display: DISPLAY is not set")?;
        let (connection, screen) = x11rb::connect(Some(&display))
            .map_err(|error| format!("cannot reach the display {display}: {error}"))?;
        let screen = connection.setup().roots[screen].clone();
        Ok(Self { connection: Arc::new(connection), screen })
    }

    pub fn connection(&self) -> Arc<RustConnection> {
        self.connection.clone()
    }

    pub fn monitor(&self) -> (usize, usize) {
        (self.screen.width_in_pixels.into(), self.screen.height_in_pixels.into())
    }

    /// Returns where a window of this size lies in the middle of the first monitor, if the server lists any.
    pub fn centered(&self, (width, height): (usize, usize)) -> Option<(isize, isize)> {
        let monitors = xinerama::query_screens(&self.connection).ok()?.reply().ok()?.screen_info;
        let monitor = monitors.first()?;
        let start = |origin: i16, room: u16, side: usize| {
            isize::from(origin) + (usize::from(room).saturating_sub(side) / 2) as isize
        };
        Some((start(monitor.x_org, monitor.width, width), start(monitor.y_org, monitor.height, height)))
    }

    /// Reports on `window` until it is destroyed. Returns once it can be seen.
    pub fn listen(&self, window: Window, messages: Sender<Message>) -> Result<()> {
        let connection = self.connection.clone();
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let shared = ChangeWindowAttributesAux::new().event_mask(
            keys | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE,
        );
        connection.change_window_attributes(window, &shared)?;
        // Only one client may have a window's clicks, so ours go to an invisible one that covers it.
        let (cover, side) = (connection.generate_id()?, i16::MAX as u16);
        let mouse = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let mouse = CreateWindowAux::new().event_mask(mouse);
        connection.create_window(
            0,
            cover,
            window,
            0,
            0,
            side,
            side,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &mouse,
        )?;
        connection.map_window(cover)?;
        let is_visible = connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE;

        let mut keyboard = Keyboard::new(&connection, cover)?;
        keyboard.labels().into_iter().for_each(|label| _ = messages.send(Message::Event(label)));

        let (exposed, first_exposure) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            while let Ok(native) = connection.wait_for_event() {
                match native {
                    Native::Expose(_) => _ = exposed.try_send(()),
                    Native::DestroyNotify(gone) if gone.window == window => break,
                    _ => {}
                }
                // It fails only with the connection, which ends this loop.
                let keys = keyboard.translate(&connection, &native).unwrap_or_default();
                keys.into_iter().for_each(|event| _ = messages.send(Message::Event(event)));
                let _ = messages.send(match native {
                    Native::ConfigureNotify(_) | Native::PropertyNotify(_) => Message::Moved,
                    Native::MotionNotify(to) => Message::Motion((to.event_x, to.event_y), to.sequence),
                    _ => translate(&native).map_or(Message::Wake, Message::Event),
                });
            }
            let _ = messages.send(Message::Wake);
        });
        if !is_visible {
            let _ = first_exposure.recv_timeout(MAP_TIMEOUT);
        }
        Ok(())
    }
}

fn translate(native: &Native) -> Option<Event> {
    let button = |kind, button: &ButtonPressEvent| match button.detail {
        1..=3 => {
            let code = [0, 2, 1][usize::from(button.detail) - 1];
            Some(Event::new(kind, code).at(button.event_x.into(), button.event_y.into()))
        }
        4 if kind == EventKind::MOUSE_DOWN => Some(Event::new(EventKind::WHEEL, 0).at(0, -1)),
        5 if kind == EventKind::MOUSE_DOWN => Some(Event::new(EventKind::WHEEL, 0).at(0, 1)),
        _ => None,
    };
    match native {
        Native::ButtonPress(press) => button(EventKind::MOUSE_DOWN, press),
        Native::ButtonRelease(release) => button(EventKind::MOUSE_UP, release),
        Native::Expose(part) if part.count == 0 => Some(Event::new(EventKind::REDRAW, 0)),
        Native::UnmapNotify(_) => Some(Event::new(EventKind::HIDDEN, 1)),
        Native::MapNotify(_) => Some(Event::new(EventKind::HIDDEN, 0)),
        Native::FocusIn(_) => Some(Event::new(EventKind::FOCUS, 1)),
        // With no window manager, a window under the pointer is told this just as it gains the focus.
        Native::FocusOut(out) if out.detail == NotifyDetail::POINTER => None,
        Native::FocusOut(_) => Some(Event::new(EventKind::FOCUS, 0)),
        _ => None,
    }
}
