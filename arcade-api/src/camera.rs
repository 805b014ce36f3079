//! A view onto a world that is larger than the screen.

use crate::Canvas;
use crate::abi::{SCREEN_HEIGHT, SCREEN_WIDTH};
use serde::{Deserialize, Serialize};

/// What the camera follows may stray from its middle by one part in so many of the view.
const DEAD_ZONE: f64 = 16.0;
/// In a tick the camera goes one part in so many of the way that remains.
const LAG: f64 = 8.0;

/// The part of a world that is on the screen. Keep it in the game's state, move it in `tick`, and draw the world
/// on its [`view`](Self::view).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The view's left edge, in pixels of the world.
    pub x: f64,
    /// The view's top edge.
    pub y: f64,
    /// The view's width.
    pub width: f64,
    /// The view's height.
    pub height: f64,
}

/// The default has the size of the standard screen.
impl Default for Camera {
    fn default() -> Self {
        Self::new(SCREEN_WIDTH, SCREEN_HEIGHT)
    }
}

impl Camera {
    /// Returns a view of this size, at the world's origin.
    pub fn new(width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self { x: 0.0, y: 0.0, width: width.into(), height: height.into() }
    }

    /// Puts a point in the middle at once, as at the start of a level.
    pub fn center_on(&mut self, (x, y): (f64, f64)) -> &mut Self {
        (self.x, self.y) = (x - self.width / 2.0, y - self.height / 2.0);
        self
    }

    /// Glides towards a point, unless that is near the middle. Call it in each tick.
    pub fn follow(&mut self, (x, y): (f64, f64)) -> &mut Self {
        let step = |start: f64, length: f64, goal: f64| {
            let (gap, slack) = (goal - start - length / 2.0, length / DEAD_ZONE);
            (gap - gap.min(slack).max(-slack)) / LAG
        };
        self.x += step(self.x, self.width, x);
        self.y += step(self.y, self.height, y);
        self
    }

    /// Moves back inside a rectangle, such as a map. One that is smaller than the view goes in its middle.
    pub fn keep_within(
        &mut self,
        x: impl Into<f64>,
        y: impl Into<f64>,
        width: impl Into<f64>,
        height: impl Into<f64>,
    ) -> &mut Self {
        let confine = |start: f64, least: f64, room: f64| match room < 0.0 {
            true => least + room / 2.0,
            false => start.min(least + room).max(least),
        };
        self.x = confine(self.x, x.into(), width.into() - self.width);
        self.y = confine(self.y, y.into(), height.into() - self.height);
        self
    }

    /// Returns a canvas whose positions are the world's. It moves by whole pixels, so tiles show no seams.
    #[must_use]
    pub fn view<'a>(&self, canvas: &Canvas<'a>) -> Canvas<'a> {
        let (x, y) = self.to_world(0, 0);
        canvas.offset(-x, -y)
    }

    /// Returns the point of the world that a pixel of the screen shows, such as the one under the mouse.
    pub fn to_world(&self, x: impl Into<f64>, y: impl Into<f64>) -> (f64, f64) {
        ((self.x + 0.5).floor() + x.into(), (self.y + 0.5).floor() + y.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rests_while_its_subject_is_near_the_middle_and_then_catches_up() {
        let mut camera = Camera::default();
        camera.center_on((1000.0, 500.0)).follow((1040.0, 476.0));
        assert_eq!(camera.to_world(320, 192), (1000.0, 500.0));
        assert_eq!(camera.follow((1120.0, 500.0)).to_world(320, 192), (1010.0, 500.0));
        (0..100).for_each(|_| _ = camera.follow((1120.0, 0.0)));
        assert_eq!(camera.to_world(320, 192), (1080.0, 24.0));
    }

    #[test]
    fn it_stops_at_the_edges_of_a_large_world_and_centres_a_small_one() {
        let mut camera = Camera::default();
        assert_eq!(
            camera.center_on((-900.0, 9e9)).keep_within(-32, 0, 2000, 400).to_world(0, 0),
            (-32.0, 16.0)
        );
        assert_eq!(camera.keep_within(0, 0, 320, 384).to_world(0, 0), (-160.0, 0.0));
    }
}
