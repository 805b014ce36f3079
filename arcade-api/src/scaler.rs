//! Sharp scaling in software, for libs that put pixels in a window.
//!
//! The frame's pixels stay flat squares. Where the seam of two falls inside one of the window's pixels, that one
//! is a blend of both, so that all look equally wide.

use crate::{Color, Frame, Request, Viewport};
use std::ops::Range;

/// Changes are gathered in strips of so many of the frame's rows.
const STRIP: usize = 16;
/// A blend is measured in so many parts.
const PARTS: u32 = 256;

/// A rectangle of a window's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The columns count from the left.
    pub columns: Range<usize>,
    /// The rows count from the top.
    pub rows: Range<usize>,
}

/// A window's worth of pixels that shows a frame in its [`Viewport`]. Only what changed is redrawn.
pub struct Scaler {
    /// The pixels are `0x00RRGGBB`, row by row from the top.
    pub pixels: Vec<u32>,
    window: (usize, usize),
    frame: (usize, usize),
    viewport: Viewport,
    shown: Vec<Color>,
    /// Each of the viewport's columns and rows shows this part of the frame.
    columns: Vec<Sample>,
    rows: Vec<Sample>,
    /// These hold two rows of the frame at the viewport's width.
    lines: [Vec<u32>; 2],
}

impl Default for Scaler {
    fn default() -> Self {
        let (pixels, window, frame, shown, columns, rows, lines) = Default::default();
        Self { pixels, window, frame, viewport: Viewport::fit(frame, window), shown, columns, rows, lines }
    }
}

/// A sample is the frame's pixel `first`, blended with `share` parts of the next.
#[derive(Clone, Copy)]
struct Sample {
    first: u32,
    share: u32,
}

impl Sample {
    /// Returns a sample for each of `shown` pixels, which together show `side` of the frame's.
    fn along(side: usize, shown: usize) -> Vec<Self> {
        let (side, shown, parts) = (side as i64, shown as i64, i64::from(PARTS));
        // In these units, a pixel of the frame is `2 * shown` long and one of the window `2 * side`.
        let sample = |index: i64| {
            let (middle, reach) = ((2 * index + 1) * side, side.min(shown));
            let seam = (middle + shown) / (2 * shown);
            let beyond = (middle + reach - seam * 2 * shown).clamp(0, 2 * reach);
            let at =
                ((seam - 1) * parts + (beyond * parts + reach) / (2 * reach)).clamp(0, (side - 1) * parts);
            Self { first: (at / parts) as u32, share: (at % parts) as u32 }
        };
        (0..shown).map(sample).collect()
    }

    fn last(self) -> usize {
        self.first as usize + usize::from(self.share > 0)
    }

    /// Returns which of `samples` show any of these pixels of the frame.
    fn showing(samples: &[Self], pixels: Range<usize>) -> Range<usize> {
        samples.partition_point(|sample| sample.last() < pixels.start)
            ..samples.partition_point(|sample| (sample.first as usize) < pixels.end)
    }
}

impl Scaler {
    /// Returns a good size for a new window on a monitor of this size: that of the last window, or the user's
    /// scale, or else the largest whole one that leaves room for the window's frame and the desktop's panels.
    pub fn window_size(request: &Request, monitor: (usize, usize)) -> (usize, usize) {
        if let Some(place) = request.place {
            return (place.width as usize, place.height as usize);
        }
        let (width, height) = (request.width.max(1), request.height.max(1));
        let roomy = (monitor.0 / width).min(monitor.1 * 9 / 10 / height).max(1);
        let scale = request.scale.unwrap_or(roomy);
        (width * scale, height * scale)
    }

    /// Allocates for the first frame in a window of this size, and writes to the memory, so that the first
    /// [`Scaler::draw`] causes no page faults. It is meant for [`GfxLib::prepare`](crate::GfxLib::prepare).
    pub fn reserve(&mut self, request: &Request, window: (usize, usize)) {
        self.pixels.resize(window.0 * window.1, packed(Color::NIGHT));
        self.shown.resize(request.width * request.height, Color::NIGHT);
        self.forget();
    }

    /// Returns where the last frame lies in the window.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Has the next [`Scaler::draw`] redraw everything, for when the window has lost its picture.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Brings [`Scaler::pixels`] up to date for a window of this size, and tells what changed.
    pub fn draw(&mut self, frame: &Frame, window: (usize, usize)) -> Vec<Patch> {
        let (size, window) = ((frame.width, frame.height), (window.0.max(1), window.1.max(1)));
        let shape = (size, Viewport::for_frame(frame, window), window);
        if shape != (self.frame, self.viewport, self.window) || frame.pixels.len() != self.shown.len() {
            (self.frame, self.viewport, self.window) = shape;
            return vec![self.draw_afresh(frame)];
        }
        let strips = (0..frame.height).step_by(STRIP).map(|top| top..(top + STRIP).min(frame.height));
        let redraw = |rows: Range<usize>| {
            let columns = self.take_changes(frame, rows.clone())?;
            Some(self.scale(Patch { columns, rows }))
        };
        strips.filter_map(redraw).collect()
    }

    fn draw_afresh(&mut self, frame: &Frame) -> Patch {
        self.columns = Sample::along(frame.width, self.viewport.width);
        self.rows = Sample::along(frame.height, self.viewport.height);
        frame.pixels.clone_into(&mut self.shown);
        self.pixels.clear();
        self.pixels.resize(self.window.0 * self.window.1, packed(Color::NIGHT));
        // `reserve` may have been told of a larger window.
        self.pixels.shrink_to_fit();
        self.scale(Patch { columns: 0..frame.width, rows: 0..frame.height });
        Patch { columns: 0..self.window.0, rows: 0..self.window.1 }
    }

    /// Copies these rows of the frame, and gives the columns in which they differ from before.
    fn take_changes(&mut self, frame: &Frame, rows: Range<usize>) -> Option<Range<usize>> {
        let mut changed: Option<Range<usize>> = None;
        for row in rows.map(|row| row * frame.width..(row + 1) * frame.width) {
            let (new, old) = (&frame.pixels[row.clone()], &mut self.shown[row]);
            if Color::bytes_of(new) == Color::bytes_of(old) {
                continue;
            }
            let differs = || new.iter().zip(old.iter()).map(|(new, old)| new != old);
            let (first, last) = (differs().position(|yes| yes)?, differs().rposition(|yes| yes)? + 1);
            changed =
                Some(changed.map_or(first..last, |so_far| so_far.start.min(first)..so_far.end.max(last)));
            old.copy_from_slice(new);
        }
        changed
    }

    /// Scales a patch of the frame, and gives the patch of the window that shows it.
    fn scale(&mut self, source: Patch) -> Patch {
        let (view, stride) = (self.viewport, self.window.0);
        let (columns, rows) =
            (Sample::showing(&self.columns, source.columns), Sample::showing(&self.rows, source.rows));
        // Neighbouring rows of the frame go to different lines, so each is widened only once.
        let mut held = [None; 2];
        for row in rows.clone() {
            let sample = self.rows[row];
            let needed = [sample.first as usize, sample.last()];
            for source in needed {
                if held[source % 2].replace(source) != Some(source) {
                    let line = &self.shown[source * self.frame.0..][..self.frame.0];
                    widen(line, &self.columns[columns.clone()], &mut self.lines[source % 2]);
                }
            }
            let [upper, lower] = needed.map(|source| &self.lines[source % 2]);
            let target = &mut self.pixels[(view.y + row) * stride + view.x..][columns.clone()];
            if sample.share == 0 {
                target.copy_from_slice(upper);
                continue;
            }
            for (pixel, (upper, lower)) in target.iter_mut().zip(upper.iter().zip(lower)) {
                *pixel = blend(*upper, *lower, sample.share);
            }
        }
        Patch {
            columns: view.x + columns.start..view.x + columns.end,
            rows: view.y + rows.start..view.y + rows.end,
        }
    }
}

fn widen(line: &[Color], samples: &[Sample], wide: &mut Vec<u32>) {
    wide.clear();
    wide.extend(samples.iter().map(|&Sample { first, share }| {
        let color = packed(line[first as usize]);
        if share == 0 { color } else { blend(color, packed(line[first as usize + 1]), share) }
    }));
}

/// Red and blue lie far enough apart to be multiplied at once. Nothing overflows, and saying so lets the
/// compiler take several pixels at a time.
fn blend(first: u32, second: u32, share: u32) -> u32 {
    let mixed = |mask: u32| {
        let sum =
            (first & mask).wrapping_mul(PARTS - share).wrapping_add((second & mask).wrapping_mul(share));
        (sum / PARTS) & mask
    };
    mixed(0xff_00ff) | mixed(0x00_ff00)
}

fn packed(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn frame(width: usize, pixels: &[Color]) -> Frame<'_> {
        Frame {
            width,
            height: pixels.len() / width,
            fullscreen: false,
            whole_scale: false,
            keep_awake: false,
            capture_mouse: false,
            pass_keys: false,
            cells: &[],
            pixels,
            pixel_aspect: 1.0,
            scene: Box::leak(Box::default()),
        }
    }

    #[test]
    fn pixels_become_even_blocks_between_borders() {
        let mut scaler = Scaler::default();
        scaler.draw(&frame(2, &[Color::hex(1), Color::hex(2)]), (6, 2));
        let night = packed(Color::NIGHT);
        assert_eq!(scaler.pixels, [night, 1, 1, 2, 2, night].repeat(2));
    }

    #[test]
    fn a_frame_fills_the_window_unless_the_scale_is_to_be_whole() {
        let pixels = vec![Color::RED; 640 * 384];
        let placed = |whole_scale, window| {
            let view = Viewport::for_frame(&Frame { whole_scale, ..frame(640, &pixels) }, window);
            [view.x, view.y, view.width, view.height]
        };
        assert_eq!(placed(false, (900, 700)), [0, 80, 900, 540]);
        assert_eq!(placed(true, (900, 700)), [130, 158, 640, 384]);
        assert_eq!(placed(true, (1920, 1080)), [320, 156, 1280, 768]);
        assert_eq!(placed(true, (320, 400)), [0, 104, 320, 192]);
        assert!((1..4000).all(|width| placed(false, (width, 4000))[2] == width));
    }

    #[test]
    fn at_any_scale_each_pixel_gives_the_same_light_with_one_blend_at_most_on_each_side() {
        for (width, lit) in (16..100).flat_map(|width| (0..16).map(move |lit| (width, lit))) {
            let (mut pixels, mut scaler) = ([Color::hex(0); 16 * 16], Scaler::default());
            pixels[lit * 16 + lit] = Color::hex(0xff);
            scaler.draw(&frame(16, &pixels), (width, width));
            let light = scaler.pixels.iter().sum::<u32>() as f32 / 255.0;
            assert!((light.sqrt() - width as f32 / 16.0).abs() < 0.02, "{light} at {width}");
            let brightest = scaler.pixels.chunks(width).max_by_key(|row| row.iter().sum::<u32>()).unwrap();
            let peak = brightest.iter().max().unwrap();
            assert!(brightest.iter().filter(|blue| (1..*peak).contains(blue)).count() <= 2);
        }
    }

    #[test]
    fn the_mouse_points_at_the_pixel_that_shows_most_beneath_it() {
        let stripes: Vec<_> = (0..16).map(|column| Color::hex(column % 2 * 0xff)).collect();
        let mut scaler = Scaler::default();
        scaler.draw(&frame(16, &stripes), (23, 2));
        for x in (0..23).filter(|x| scaler.pixels[*x].abs_diff(128) > 1) {
            let mouse = crate::Event::new(crate::EventKind::MOUSE_MOVE, 0).at(x as i32, 0);
            assert_eq!(scaler.viewport().to_frame(mouse).x % 2 == 1, scaler.pixels[x] > 128);
        }
    }

    #[test]
    fn redrawing_the_patches_equals_drawing_afresh_at_any_size() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let window = (rng.below(150) as usize + 1, rng.below(150) as usize + 1);
            let (mut pixels, mut scaler, mut fresh) =
                (vec![Color::RED; 30 * 40], Scaler::default(), Scaler::default());
            scaler.draw(&frame(30, &pixels), window);
            let mut on_screen = scaler.pixels.clone();
            (0..3).for_each(|_| pixels[rng.below(30 * 40) as usize] = Color::hex(rng.below(1 << 24)));
            for Patch { columns, rows } in scaler.draw(&frame(30, &pixels), window) {
                for index in rows.flat_map(|row| columns.clone().map(move |column| row * window.0 + column)) {
                    on_screen[index] = scaler.pixels[index];
                }
            }
            fresh.draw(&frame(30, &pixels), window);
            assert_eq!(on_screen, fresh.pixels, "{window:?}");
            assert_eq!(scaler.draw(&frame(30, &pixels), window), []);
        }
    }
}
