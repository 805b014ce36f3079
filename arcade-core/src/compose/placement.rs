//! Where and when a scene appears in a frame.

use super::area::Area;

#[derive(Clone, Copy)]
pub struct Placement {
    /// The part of the frame that the scene may paint.
    pub area: Area,
    /// The scene's pixel that lands on the area's top left corner.
    pub scroll: (i32, i32),
    pub with_hud: bool,
    /// Only a game's scene holds the frame's one world.
    pub has_world: bool,
    /// Animations show the moment after this many ticks, of which `tick_rate` make a second.
    pub tick: u64,
    pub tick_rate: f32,
}

impl Placement {
    /// Places a whole scene, with its animations standing still.
    pub fn still(area: Area) -> Self {
        Self { area, scroll: (0, 0), with_hud: true, has_world: false, tick: 0, tick_rate: 60.0 }
    }

    /// Returns the game's time.
    pub(super) fn seconds(&self) -> f32 {
        (self.tick as f64 / f64::from(self.tick_rate)) as f32
    }

    /// Returns how far a sprite is into its animation, given the ticks of its own if it has any.
    pub(super) fn milliseconds(&self, own_time: Option<u32>) -> u64 {
        (own_time.map_or(self.tick, u64::from) as f64 * 1000.0 / f64::from(self.tick_rate)) as u64
    }
}
