//! What a game that is a machine of its own tells the core as it runs.

/// A game's screen as it is now. Zero leaves a value as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Screen {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The width over the height as it is to be seen. A screen that has one is a picture, which the
    /// core scales to fill a terminal or to lie beneath a dialog.
    pub aspect: f32,
    /// Ticks a second.
    pub tick_rate: f32,
}

/// The sound that a game has made in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stream<'a> {
    /// Left and right, from -1 to 1.
    pub frames: &'a [[f32; 2]],
    /// Frames a second.
    pub rate: f64,
}
