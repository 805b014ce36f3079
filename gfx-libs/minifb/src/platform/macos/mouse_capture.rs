//! Hides the pointer and parts it from the mouse, whose events still tell how far it moves.

use arcade_api::{Event, EventKind};
use objc2_app_kit::NSEvent;
use objc2_foundation::NSPoint;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGAssociateMouseAndMouseCursorPosition(is_connected: u32) -> i32;
    safe fn CGWarpMouseCursorPosition(position: NSPoint) -> i32;
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayHideCursor(display: u32) -> i32;
    safe fn CGDisplayShowCursor(display: u32) -> i32;
}

/// Dropping it frees the pointer.
pub struct MouseCapture {
    /// Parts of a point add up here. It is `None` before the first motion, which includes the jump to the middle.
    rest: Option<(f64, f64)>,
}

impl MouseCapture {
    /// The pointer waits at `middle`, from the primary monitor's top left, so that clicks go to the window.
    pub fn new(middle: NSPoint) -> Self {
        CGWarpMouseCursorPosition(middle);
        CGAssociateMouseAndMouseCursorPosition(0);
        CGDisplayHideCursor(CGMainDisplayID());
        Self { rest: None }
    }

    pub fn translate(&mut self, motion: &NSEvent) -> Option<Event> {
        let (x, y) = self.rest.map_or((0.0, 0.0), |(x, y)| (x + motion.deltaX(), y + motion.deltaY()));
        self.rest = Some((x.fract(), y.fract()));
        let (x, y) = (x as i32, y as i32);
        ((x, y) != (0, 0)).then(|| Event::new(EventKind::MOUSE_DELTA, 0).at(x, y))
    }
}

impl Drop for MouseCapture {
    fn drop(&mut self) {
        CGAssociateMouseAndMouseCursorPosition(1);
        CGDisplayShowCursor(CGMainDisplayID());
    }
}
