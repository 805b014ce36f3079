//! Where a frame goes in a window.

use crate::{Event, Frame};

/// The part of a window that shows the frame: centred, and in its aspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The distance from the window's left edge.
    pub x: usize,
    /// The distance from the window's top edge.
    pub y: usize,
    /// The width in the window's pixels.
    pub width: usize,
    /// The height in the window's pixels.
    pub height: usize,
    frame: (usize, usize),
}

impl Viewport {
    /// Places a frame in a window as the user wishes: as large as fits, or else enlarged by a whole number.
    /// [`Scaler`](crate::Scaler) keeps its pixels even at any such size.
    pub fn for_frame(frame: &Frame, window: (usize, usize)) -> Self {
        let step = if frame.whole_scale { f64::floor } else { |most| most };
        Self::scaled((frame.width, frame.height), frame.pixel_aspect, window, step)
    }

    /// Fits a frame in a window, both as width and height.
    ///
    /// The scale is a whole or a half number, at which unfiltered pixels form a regular pattern.
    /// Only a window smaller than the frame gets any other.
    pub fn fit(frame: (usize, usize), window: (usize, usize)) -> Self {
        Self::fit_stretched(frame, 1.0, window)
    }

    /// Fits a frame whose pixels are `pixel_aspect` times wider than high.
    pub fn fit_stretched(frame: (usize, usize), pixel_aspect: f32, window: (usize, usize)) -> Self {
        Self::scaled(frame, pixel_aspect, window, |most| (most * 2.0).floor() / 2.0)
    }

    /// `step` chooses the scale, given the largest that fits.
    fn scaled(
        frame: (usize, usize),
        pixel_aspect: f32,
        window: (usize, usize),
        step: fn(f64) -> f64,
    ) -> Self {
        let frame = (frame.0.max(1), frame.1.max(1));
        let seen = Self::stretched(frame, pixel_aspect);
        let most = (window.0 as f64 / seen.0 as f64).min(window.1 as f64 / seen.1 as f64);
        let scale = if most < 1.0 { most } else { step(most) };
        // The side that fills the window must not lose a pixel to the error in the division.
        let scaled = |side: usize| ((side as f64 * scale + 1e-6) as usize).max(1);
        let (width, height) = (scaled(seen.0), scaled(seen.1));
        let (x, y) = (window.0.saturating_sub(width) / 2, window.1.saturating_sub(height) / 2);
        Self { x, y, width, height, frame }
    }

    /// Returns the size in square pixels of a frame whose own are not. One side grows, so that none is lost.
    pub fn stretched((width, height): (usize, usize), pixel_aspect: f32) -> (usize, usize) {
        let times = |side: usize, factor: f32| (side as f32 * factor.max(1.0)).round() as usize;
        match pixel_aspect > 0.0 {
            true => (times(width, pixel_aspect), times(height, pixel_aspect.recip())),
            false => (width, height),
        }
    }

    /// Moves a mouse event from the window's pixels to the frame's; it may land outside the frame.
    /// Any other event stays as it is.
    pub fn to_frame(&self, event: Event) -> Event {
        if !event.is_pointer() {
            return event;
        }
        let back = |at: i32, start: usize, shown: usize, side: usize| {
            // The middle of the window's pixel decides, as it does for the colour there.
            ((2 * (i64::from(at) - start as i64) + 1) * side as i64).div_euclid(2 * shown as i64) as i32
        };
        event.at(
            back(event.x, self.x, self.width, self.frame.0),
            back(event.y, self.y, self.height, self.frame.1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(window: (usize, usize)) -> [usize; 4] {
        let view = Viewport::fit((640, 384), window);
        [view.x, view.y, view.width, view.height]
    }

    #[test]
    fn the_scale_is_a_whole_or_half_number_unless_the_window_is_too_small() {
        assert_eq!(placed((1280, 768)), [0, 0, 1280, 768]);
        assert_eq!(placed((1920, 1080)), [160, 60, 1600, 960]);
        assert_eq!(placed((700, 900)), [30, 258, 640, 384]);
        assert_eq!(placed((320, 400)), [0, 104, 320, 192]);
        assert_eq!(placed((0, 0)), [0, 0, 1, 1]);
    }

    #[test]
    fn pixels_that_are_not_square_are_stretched_along_one_side() {
        let size = |frame, aspect| {
            let view = Viewport::fit_stretched(frame, aspect, (1000, 730));
            (view.width, view.height)
        };
        assert_eq!(size((256, 240), 1.25), (960, 720));
        assert_eq!(size((640, 240), 0.5), (960, 720));
    }

    #[test]
    fn the_mouse_maps_back_through_the_borders() {
        let view = Viewport::fit((640, 384), (1400, 800));
        let mouse = Event::new(crate::EventKind::MOUSE_MOVE, 0);
        assert_eq!(view.to_frame(mouse.at(60, 16)), mouse.at(0, 0));
        assert_eq!(view.to_frame(mouse.at(1339, 783)), mouse.at(639, 383));
        assert_eq!(view.to_frame(mouse.at(59, 15)), mouse.at(-1, -1));
    }
}
