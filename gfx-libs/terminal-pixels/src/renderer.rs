//! Draws frames on the terminal in the chosen encoding, and maps its mouse back to the frame.

use crate::blocks::Blocks;
use crate::framebuffer::Framebuffer;
use crate::kitty::{DELETE_ALL, Kitty};
use crate::layout::{FrameSize, Layout, Size};
use crate::probe::{Capabilities, Encoding};
use crate::sixel::Sixel;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Event, EventKind, Frame, View};
use arcade_terminal_kit::{BEGIN_UPDATE, CellRenderer, ColorDepth, END_UPDATE, Glyphs, cell_size, glyphs};

/// These apply to a terminal that reports no size. The cell is that of the terminals that sixel comes from.
const DEFAULT_GRID: Size = (80, 24);
const DEFAULT_CELL: Size = (10, 20);
/// A reported size beyond these is not believed.
const MAX_GRID: Size = (2048, 1024);
const MAX_CELL: Size = (128, 256);
const MOUSE_IN_PIXELS: &str = "\x1b[?1016h";
const MOUSE_IN_CELLS: &str = "\x1b[?1016l";

enum Encoder {
    Kitty(Kitty),
    Sixel(Sixel),
    Blocks(Blocks),
    /// With no colours or only ASCII there are no half blocks either.
    Text,
}

pub struct Renderer {
    encoder: Encoder,
    glyphs: Glyphs,
    cells: CellRenderer,
    /// This is `None` when the terminal must be cleared first.
    framebuffer: Option<Framebuffer>,
    grid: Size,
    cell: Size,
    /// The window's size implies this cell size, which may include a border.
    implied_cell: Option<Size>,
    scale: Option<usize>,
    mouse_in_pixels: bool,
}

impl Renderer {
    pub fn new(
        forced: Option<Encoding>,
        colors: Option<ColorDepth>,
        capabilities: &Capabilities,
        scale: Option<usize>,
    ) -> Self {
        let depth = colors.unwrap_or_else(|| match ColorDepth::from_env() {
            ColorDepth::Sixteen if capabilities.round_trip.is_some() => ColorDepth::Indexed,
            // Whoever insists on an encoding wants colours.
            ColorDepth::None if forced.is_some() => ColorDepth::Indexed,
            depth => depth,
        });
        let glyphs = glyphs();
        let encoder = match forced.or(capabilities.images) {
            Some(Encoding::Kitty) => Encoder::Kitty(Kitty::new()),
            Some(Encoding::Sixel) => Encoder::Sixel(Sixel::new(capabilities.sixel_colors)),
            None if depth == ColorDepth::None || glyphs == Glyphs::Ascii => Encoder::Text,
            Some(Encoding::Blocks) | None => Encoder::Blocks(Blocks::default()),
        };
        let (has_images, implied_cell) =
            (matches!(encoder, Encoder::Kitty(_) | Encoder::Sixel(_)), implied_cell());
        // The border must match the picture, and a terminal with images has every colour.
        let depth = if has_images { ColorDepth::True } else { depth };
        let cell = capabilities.cell.filter(is_plausible).or(implied_cell);
        Self {
            encoder,
            glyphs,
            cells: CellRenderer::new(depth, glyphs),
            framebuffer: None,
            grid: DEFAULT_GRID,
            cell: cell.unwrap_or(DEFAULT_CELL),
            implied_cell,
            scale,
            mouse_in_pixels: capabilities.mouse_in_pixels && has_images && cell.is_some(),
        }
    }

    pub fn view(&self) -> View {
        match self.encoder {
            Encoder::Kitty(_) | Encoder::Sixel(_) => View::PIXELS,
            Encoder::Blocks(_) => View::PIXELS_AND_TEXT,
            Encoder::Text => self.glyphs.view(),
        }
    }

    pub fn setup_codes(&self) -> &'static str {
        if self.mouse_in_pixels { MOUSE_IN_PIXELS } else { "" }
    }

    /// Not every terminal drops the images with the alternate screen.
    pub fn teardown_codes(&self) -> String {
        let mouse = if self.mouse_in_pixels { MOUSE_IN_CELLS } else { "" };
        format!("{mouse}{}\x1b[0m\x1b[2J", self.delete_codes())
    }

    fn delete_codes(&self) -> &'static str {
        if matches!(self.encoder, Encoder::Kitty(_)) { DELETE_ALL } else { "" }
    }

    /// Returns the bytes that turn what the terminal shows into `frame`, which are none if they look the
    /// same.
    pub fn update(&mut self, frame: &Frame) -> Vec<u8> {
        let Some(layout) = self.layout(FrameSize::new((frame.width, frame.height), frame.pixel_aspect))
        else {
            return self.cells.update(frame.width, frame.cells).into();
        };
        let mut out = Vec::from(BEGIN_UPDATE);
        let framebuffer = match self.framebuffer.take().filter(|framebuffer| framebuffer.layout == layout) {
            Some(mut framebuffer) => {
                framebuffer.update(frame.pixels);
                framebuffer
            }
            None => {
                out.extend(self.delete_codes().bytes().chain(self.cells.clear().bytes()));
                if let Encoder::Blocks(blocks) = &mut self.encoder {
                    *blocks = Blocks::default();
                }
                Framebuffer::new(layout, frame.pixels)
            }
        };
        let framebuffer = self.framebuffer.insert(framebuffer);
        match &mut self.encoder {
            Encoder::Kitty(kitty) => kitty.encode(framebuffer, &mut out),
            Encoder::Sixel(sixel) => sixel.encode(framebuffer, &mut out),
            Encoder::Blocks(blocks) => {
                return self.cells.update(self.grid.0, &blocks.cells(framebuffer, frame)).into();
            }
            Encoder::Text => {}
        }
        if out.len() == BEGIN_UPDATE.len() { Vec::new() } else { [&out, END_UPDATE.as_bytes()].concat() }
    }

    fn layout(&self, frame: FrameSize) -> Option<Layout> {
        let images = |grid| Layout::for_images(frame, grid, self.cell, self.scale);
        match self.encoder {
            Encoder::Kitty(_) => Some(images(self.grid)),
            // An image on the last row makes many terminals scroll.
            Encoder::Sixel(_) => Some(images((self.grid.0, (self.grid.1 - 1).max(1)))),
            Encoder::Blocks(_) => Some(Layout::for_blocks(frame, self.grid, self.scale)),
            Encoder::Text => None,
        }
    }

    /// Adds what the core should make of one of the terminal's events.
    pub fn translate(&mut self, event: Event, events: &mut Vec<Event>) {
        match event.kind {
            EventKind::RESIZE => {
                let (width, height) = self.resize((event.x as usize, event.y as usize));
                events.extend([Event::new(EventKind::REDRAW, 0), event.at(width, height)]);
            }
            // xterm keeps only its last few images, so a window that was covered has holes.
            EventKind::FOCUS if event.code == 1 && matches!(self.encoder, Encoder::Sixel(_)) => {
                self.framebuffer = None;
                events.extend([Event::new(EventKind::REDRAW, 0), event]);
            }
            _ if event.is_pointer() => {
                events.extend(self.to_frame(event.x, event.y).map(|(x, y)| event.at(x, y)))
            }
            _ => events.push(event),
        }
    }

    /// Returns the new size in the view's own unit.
    fn resize(&mut self, (columns, rows): Size) -> (i32, i32) {
        self.framebuffer = None;
        let reported = (columns.min(MAX_GRID.0), rows.min(MAX_GRID.1));
        self.grid = if columns * rows == 0 { DEFAULT_GRID } else { reported };
        self.cells.resize(reported.0, reported.1);
        // The font has another size.
        if let Some(cell) = implied_cell().filter(|cell| self.implied_cell != Some(*cell)) {
            (self.cell, self.implied_cell) = (cell, Some(cell));
        }
        match self.encoder {
            Encoder::Text => (columns as i32, rows as i32),
            Encoder::Blocks(_) => (self.grid.0 as i32 * CELL_WIDTH, self.grid.1 as i32 * CELL_HEIGHT),
            _ => ((self.grid.0 * self.cell.0) as i32, (self.grid.1 * self.cell.1) as i32),
        }
    }

    /// Returns the mouse's position in the frame, if one shows.
    fn to_frame(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        match &self.encoder {
            Encoder::Text => {
                let (left, top) = self.cells.origin();
                return Some((x - left as i32, y - top as i32));
            }
            Encoder::Blocks(blocks) if let Some(letter) = blocks.letter_at(x, y) => return Some(letter),
            _ => {}
        }
        let Layout { x: across, y: down } = self.framebuffer.as_ref()?.layout;
        Some(if self.mouse_in_pixels {
            (across.pixel_under(x, 1), down.pixel_under(y, 1))
        } else {
            (across.pixel_under(x, across.cell), down.pixel_under(y, down.cell))
        })
    }
}

fn implied_cell() -> Option<Size> {
    cell_size().filter(is_plausible)
}

fn is_plausible((width, height): &Size) -> bool {
    (1..=MAX_CELL.0).contains(width) && (1..=MAX_CELL.1).contains(height)
}
