//! Follows a window's place for the lib that comes next.

use crate::{LibHost, Request, WindowPlace};

/// This reports a window's place to the host when it changes. It remembers the size that a maximised window
/// will return to.
pub struct PlaceReporter {
    host: LibHost,
    place: Option<WindowPlace>,
}

impl PlaceReporter {
    /// Starts from the place that the request names, if any.
    pub fn new(request: &Request) -> Self {
        Self { host: request.host.clone(), place: request.place }
    }

    /// Takes the window's place as it is now. Do not call it while the window is fullscreen or minimised.
    /// With no position, the last one that was known is kept.
    pub fn update(&mut self, position: Option<(i32, i32)>, size: (u32, u32), is_maximized: bool) {
        let now = WindowPlace::new(position.or(self.place.and_then(|place| place.position())), size);
        let place = if is_maximized { self.place.unwrap_or(now).maximized() } else { now };
        if self.place.replace(place) != Some(place) {
            self.host.report_place(place);
        }
    }
}
