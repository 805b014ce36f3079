//! The terminal as something to draw on: its size, its encoding, and the way back from its mouse.

use crate::blocks::Blocks;
use crate::kitty::{DELETE_ALL, Kitty};
use crate::layout::{Layout, Shape, Size};
use crate::picture::Picture;
use crate::probe::{Answers, Encoding};
use crate::sixel::Sixel;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Event, EventKind, Frame, View};
use arcade_terminal_kit::{BEGIN_UPDATE, Depth, END_UPDATE, Screen, speaks_utf8};

/// For a terminal that does not say. The cell is that of the terminals that sixel comes from.
const USUAL_ROOM: Size = (80, 24);
const USUAL_CELL: Size = (10, 20);
/// Beyond these, what a terminal says is not believed.
const LARGEST_ROOM: Size = (2048, 1024);
const LARGEST_CELL: Size = (128, 256);
const MOUSE_IN_PIXELS: &str = "\x1b[?1016h";
const MOUSE_IN_CELLS: &str = "\x1b[?1016l";

enum Brush {
    Kitty(Kitty),
    Sixel(Sixel),
    Blocks(Blocks),
    /// With no colours or no UTF-8 there are no half blocks either.
    Text,
}

pub struct Canvas {
    brush: Brush,
    screen: Screen,
    /// None when the terminal must be wiped first.
    picture: Option<Picture>,
    room: Size,
    cell: Size,
    /// The cell that the window's size implies, which may include a border.
    implied_cell: Option<Size>,
    scale: Option<usize>,
    mouse_in_pixels: bool,
}

impl Canvas {
    pub fn new(forced: Option<Encoding>, answers: &Answers, scale: Option<usize>) -> Self {
        let depth = match Depth::here() {
            Depth::Sixteen if answers.round_trip.is_some() => Depth::Indexed,
            // Whoever insists on an encoding wants colours.
            Depth::None if forced.is_some() => Depth::Indexed,
            depth => depth,
        };
        let brush = match forced.or(answers.images) {
            Some(Encoding::Kitty) => Brush::Kitty(Kitty::new()),
            Some(Encoding::Sixel) => Brush::Sixel(Sixel::new(answers.sixel_colors)),
            None if depth == Depth::None || !speaks_utf8() => Brush::Text,
            Some(Encoding::Blocks) | None => Brush::Blocks(Blocks::default()),
        };
        let (has_images, implied_cell) = (matches!(brush, Brush::Kitty(_) | Brush::Sixel(_)), implied_cell());
        // The border must match the picture, and a terminal with images has every colour.
        let depth = if has_images { Depth::True } else { depth };
        let cell = answers.cell.filter(is_plausible).or(implied_cell);
        Self {
            brush,
            screen: Screen::new(depth),
            picture: None,
            room: USUAL_ROOM,
            cell: cell.unwrap_or(USUAL_CELL),
            implied_cell,
            scale,
            mouse_in_pixels: answers.mouse_in_pixels && has_images && cell.is_some(),
        }
    }

    pub fn view(&self) -> View {
        match self.brush {
            Brush::Kitty(_) | Brush::Sixel(_) => View::PIXELS,
            Brush::Blocks(_) => View::PIXELS_AND_TEXT,
            Brush::Text if speaks_utf8() => View::CELLS,
            Brush::Text => View::ASCII_CELLS,
        }
    }

    pub fn opening(&self) -> &'static str {
        if self.mouse_in_pixels { MOUSE_IN_PIXELS } else { "" }
    }

    /// Not every terminal drops the images with the alternate screen.
    pub fn closing(&self) -> String {
        let mouse = if self.mouse_in_pixels { MOUSE_IN_CELLS } else { "" };
        format!("{mouse}{}\x1b[0m\x1b[2J", self.deletion())
    }

    fn deletion(&self) -> &'static str {
        if matches!(self.brush, Brush::Kitty(_)) { DELETE_ALL } else { "" }
    }

    /// The bytes that turn what the terminal shows into `frame`; none if they look the same.
    pub fn update(&mut self, frame: &Frame) -> Vec<u8> {
        let Some(layout) = self.layout(Shape::new((frame.width, frame.height), frame.pixel_aspect)) else {
            return self.screen.update(frame.width, frame.cells).into();
        };
        let mut out = Vec::from(BEGIN_UPDATE);
        let picture = match self.picture.take().filter(|picture| picture.layout == layout) {
            Some(mut picture) => {
                picture.update(frame.pixels);
                picture
            }
            None => {
                out.extend(self.deletion().bytes().chain(self.screen.wipe().bytes()));
                if let Brush::Blocks(blocks) = &mut self.brush {
                    *blocks = Blocks::default();
                }
                Picture::new(layout, frame.pixels)
            }
        };
        let picture = self.picture.insert(picture);
        match &mut self.brush {
            Brush::Kitty(kitty) => kitty.encode(picture, &mut out),
            Brush::Sixel(sixel) => sixel.encode(picture, &mut out),
            Brush::Blocks(blocks) => {
                return self.screen.update(self.room.0, &blocks.cells(picture, frame)).into();
            }
            Brush::Text => {}
        }
        if out.len() == BEGIN_UPDATE.len() { Vec::new() } else { [&out, END_UPDATE.as_bytes()].concat() }
    }

    fn layout(&self, frame: Shape) -> Option<Layout> {
        let images = |room| Layout::of_images(frame, room, self.cell, self.scale);
        match self.brush {
            Brush::Kitty(_) => Some(images(self.room)),
            // An image on the last row makes many terminals scroll.
            Brush::Sixel(_) => Some(images((self.room.0, (self.room.1 - 1).max(1)))),
            Brush::Blocks(_) => Some(Layout::of_blocks(frame, self.room, self.scale)),
            Brush::Text => None,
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
            EventKind::FOCUS if event.code == 1 && matches!(self.brush, Brush::Sixel(_)) => {
                self.picture = None;
                events.extend([Event::new(EventKind::REDRAW, 0), event]);
            }
            _ if event.is_pointer() => {
                events.extend(self.point(event.x, event.y).map(|(x, y)| event.at(x, y)))
            }
            _ => events.push(event),
        }
    }

    /// Gives the new room in the view's own measure.
    fn resize(&mut self, (columns, rows): Size) -> (i32, i32) {
        self.picture = None;
        let told = (columns.min(LARGEST_ROOM.0), rows.min(LARGEST_ROOM.1));
        self.room = if columns * rows == 0 { USUAL_ROOM } else { told };
        self.screen.resize(told.0, told.1);
        // The font has another size.
        if let Some(cell) = implied_cell().filter(|cell| self.implied_cell != Some(*cell)) {
            (self.cell, self.implied_cell) = (cell, Some(cell));
        }
        match self.brush {
            Brush::Text => (columns as i32, rows as i32),
            Brush::Blocks(_) => (self.room.0 as i32 * CELL_WIDTH, self.room.1 as i32 * CELL_HEIGHT),
            _ => ((self.room.0 * self.cell.0) as i32, (self.room.1 * self.cell.1) as i32),
        }
    }

    /// Where the mouse is in the frame, if one shows.
    fn point(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        match &self.brush {
            Brush::Text => {
                let (left, top) = self.screen.origin();
                return Some((x - left as i32, y - top as i32));
            }
            Brush::Blocks(blocks) if let Some(letter) = blocks.letter_at(x, y) => return Some(letter),
            _ => {}
        }
        let Layout { x: across, y: down } = self.picture.as_ref()?.layout;
        Some(if self.mouse_in_pixels {
            // crossterm makes 65535 of the 0 from which kitty counts.
            (across.pixel_under((x as i16).into(), 1), down.pixel_under((y as i16).into(), 1))
        } else {
            (across.pixel_under(x, across.cell), down.pixel_under(y, down.cell))
        })
    }
}

fn implied_cell() -> Option<Size> {
    let size = rustix::termios::tcgetwinsize(rustix::stdio::stdout()).ok()?;
    let (width, height) =
        (size.ws_xpixel.checked_div(size.ws_col)?, size.ws_ypixel.checked_div(size.ws_row)?);
    Some((width.into(), height.into())).filter(is_plausible)
}

fn is_plausible((width, height): &Size) -> bool {
    (1..=LARGEST_CELL.0).contains(width) && (1..=LARGEST_CELL.1).contains(height)
}
