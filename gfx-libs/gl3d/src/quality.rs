//! Decides how much work a frame may take.

use arcade_api::{LibHost, Result};

const VARIABLE: &str = "ARCADE_GL3D_QUALITY";
/// These words mark the names of drivers that render on the CPU.
const SOFTWARE: [&str; 4] = ["llvmpipe", "softpipe", "swiftshader", "software"];
/// Such a driver draws a world with at most this many pixels.
const FAST_PIXELS: i32 = 1600 * 1000;
/// All of a frame's pieces and effects may fill this many pixels, on such a driver and on a graphics card.
const FAST_FILL: f32 = 64e6;
const SMOOTH_FILL: f32 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Fast,
    Smooth,
}

impl Quality {
    /// Returns the quality that the `quality` option asks for, or else the one that the variable does.
    pub fn forced(host: &LibHost) -> Result<Option<Self>> {
        let (source, value) = match host.option("quality") {
            Some(value) => ("the option quality", value.into()),
            None => (VARIABLE, std::env::var_os(VARIABLE).unwrap_or_default()),
        };
        match value.to_string_lossy().trim().to_lowercase().as_str() {
            "" => Ok(None),
            "smooth" => Ok(Some(Self::Smooth)),
            "fast" => Ok(Some(Self::Fast)),
            _ => Err(format!("{source} is {value:?}; make it fast or smooth").into()),
        }
    }

    pub fn for_driver(name: &str) -> Self {
        if SOFTWARE.iter().any(|word| name.to_lowercase().contains(word)) { Self::Fast } else { Self::Smooth }
    }

    /// Returns how many times narrower than the window to draw a frame that would fill so many of its pixels.
    pub fn shrink_for(self, fill: f32) -> i32 {
        (fill / if self == Self::Fast { FAST_FILL } else { SMOOTH_FILL }).sqrt().ceil().max(1.0) as i32
    }

    /// Returns the size at which to draw the world for a view of this size, and the samples for each pixel.
    pub fn for_view(self, (width, height): (i32, i32)) -> ((i32, i32), i32) {
        let shrink = (1..).find(|by| (width / by) * (height / by) <= FAST_PIXELS).unwrap_or(1);
        match self {
            Self::Fast => (((width / shrink).max(1), (height / shrink).max(1)), 0),
            Self::Smooth => ((width, height), 4),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_frame_with_very_much_to_fill_is_drawn_smaller() {
        let window = 1920.0 * 1080.0;
        assert_eq!(
            [0.0, 20.0, 100.0, 240.0].map(|times| Quality::Fast.shrink_for(times * window)),
            [1, 1, 2, 3]
        );
        assert_eq!(Quality::Smooth.shrink_for(240.0 * window), 1);
    }
}
