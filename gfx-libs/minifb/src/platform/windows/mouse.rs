//! Translates the mouse's messages into the arcade's events.

use super::messages::Message;
use arcade_api::{Event, EventKind};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    WHEEL_DELTA, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MBUTTONUP, WM_MOUSEMOVE, WM_MOUSEWHEEL,
    WM_RBUTTONDOWN, WM_RBUTTONUP,
};

#[derive(Default)]
pub struct Mouse {
    /// A touchpad scrolls by parts of a notch, which add up here.
    scrolled: i32,
}

impl Mouse {
    /// Takes any message.
    pub fn translate(&mut self, message: &Message) -> Option<Event> {
        let (kind, button) = match message.kind {
            WM_MOUSEMOVE => (EventKind::MOUSE_MOVE, 0),
            WM_LBUTTONDOWN => (EventKind::MOUSE_DOWN, 0),
            WM_RBUTTONDOWN => (EventKind::MOUSE_DOWN, 1),
            WM_MBUTTONDOWN => (EventKind::MOUSE_DOWN, 2),
            WM_LBUTTONUP => (EventKind::MOUSE_UP, 0),
            WM_RBUTTONUP => (EventKind::MOUSE_UP, 1),
            WM_MBUTTONUP => (EventKind::MOUSE_UP, 2),
            WM_MOUSEWHEEL => return self.scroll((message.first >> 16) as i16),
            _ => return None,
        };
        Some(Event::new(kind, button).at((message.second as i16).into(), ((message.second >> 16) as i16).into()))
    }

    fn scroll(&mut self, upwards: i16) -> Option<Event> {
        let sum = self.scrolled - i32::from(upwards);
        let notches = sum / WHEEL_DELTA as i32;
        self.scrolled = sum % WHEEL_DELTA as i32;
        (notches != 0).then(|| Event::new(EventKind::WHEEL, 0).at(0, notches))
    }
}
