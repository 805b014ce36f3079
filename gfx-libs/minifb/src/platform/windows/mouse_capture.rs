//! Hides the pointer and keeps it in the middle of the window, so that it can move any distance.

use arcade_api::{Event, EventKind};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{ClipCursor, GetCursorPos, SetCursorPos, ShowCursor};

#[derive(Default)]
pub struct MouseCapture {
    pub is_wanted: bool,
    /// The captured pointer was last left here, on the desktop.
    last: Option<(i32, i32)>,
}

impl MouseCapture {
    pub fn is_active(&self) -> bool {
        self.last.is_some()
    }

    /// Captures, centres or frees the pointer, and returns how far it has moved.
    pub fn update(
        &mut self,
        window: HWND,
        (width, height): (usize, usize),
        has_focus: bool,
    ) -> Option<Event> {
        if !self.is_wanted || !has_focus {
            self.free();
            return None;
        }
        let (mut corner, at) = (POINT::default(), position()?);
        // SAFETY: the point outlives the call.
        unsafe { ClientToScreen(window, &mut corner) };
        let area = RECT {
            left: corner.x,
            top: corner.y,
            right: corner.x + width as i32,
            bottom: corner.y + height as i32,
        };
        let middle = (area.left.midpoint(area.right), area.top.midpoint(area.bottom));
        // SAFETY: the rectangle outlives the call. It is set each time, since the window may have moved.
        unsafe {
            ClipCursor(&area);
            if self.last.is_none() {
                ShowCursor(0);
            }
            // Moving the pointer posts a message, which would end every wait.
            if at != middle && self.last != Some(at) {
                SetCursorPos(middle.0, middle.1);
            }
        }
        // The middle of a window may lie off the desktop, where the pointer cannot go.
        let from = self.last.replace(position().unwrap_or(middle)).filter(|from| *from != at)?;
        Some(Event::new(EventKind::MOUSE_DELTA, 0).at(at.0 - from.0, at.1 - from.1))
    }

    fn free(&mut self) {
        if self.last.take().is_some() {
            // SAFETY: a null rectangle stands for the whole desktop.
            unsafe {
                ClipCursor(std::ptr::null());
                ShowCursor(1);
            }
        }
    }
}

impl Drop for MouseCapture {
    fn drop(&mut self) {
        self.free();
    }
}

fn position() -> Option<(i32, i32)> {
    let mut point = POINT::default();
    // SAFETY: the point outlives the call.
    (unsafe { GetCursorPos(&mut point) } != 0).then_some((point.x, point.y))
}
