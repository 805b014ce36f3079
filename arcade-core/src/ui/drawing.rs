//! Drawing in cells: text, panels and rows to choose from.

use super::action::Action;
use super::event::ClickTargets;
use crate::compose::Area;
use crate::input::Legend;
use crate::text::{columns, cut, printable};
use arcade_api::abi::CELL_WIDTH;
use arcade_api::prelude::*;

/// The menu and the dialogs are laid out for this screen.
pub const SCREEN: Area = Area::new(0, 0, 80, 24);
/// A choice's label starts this far in, clear of the cursor.
pub(super) const LABEL_INDENT: i32 = 4;

pub struct Ui<'a> {
    /// This covers the whole frame.
    pub area: Area,
    /// A dialog lies on top, so no cursor is drawn: with no colour, two would look alike.
    pub is_covered: bool,
    /// The screen has no block characters.
    pub is_ascii: bool,
    pub(super) legend: &'a Legend,
    canvas: Canvas<'a>,
    targets: &'a mut ClickTargets,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: Canvas<'a>, area: Area, legend: &'a Legend, targets: &'a mut ClickTargets) -> Self {
        Self { area, is_covered: false, is_ascii: false, legend, canvas, targets }
    }

    /// Returns the column after the text.
    pub(super) fn text(&mut self, column: i32, row: i32, text: &str, color: Color) -> i32 {
        self.canvas.draw(Text::new(text).color(color).at_cell(column, row));
        column + width_of(text)
    }

    pub(super) fn centered(&mut self, within: Area, row: i32, text: &str, color: Color) {
        let text = fit(text, within.width);
        let spare = within.width - width_of(&text);
        let start = Area::new(within.x + spare / 2, row, 0, 0).to_pixels();
        // A shift of just under half a cell centres the text in pixels, and leaves it in its cell.
        let shift = spare % 2 * (CELL_WIDTH / 2 - 1);
        self.canvas.draw(Text::new(text).color(color).at(start.x + shift, start.y));
    }

    /// Draws text that ends before `column`.
    pub(super) fn right(&mut self, column: i32, row: i32, text: &str, color: Color) {
        self.text(column - width_of(text), row, text, color);
    }

    /// Draws lines in the middle of `area`, as many as it holds.
    pub(super) fn paragraph(&mut self, area: Area, text: &str, color: Color) {
        // The text has a margin, unless that would cut the text short.
        let lines = Some(wrap(text, area.width - 2, area.height as usize + 1))
            .filter(|lines| lines.len() <= area.height as usize);
        let lines = lines.unwrap_or_else(|| wrap(text, area.width, area.height as usize));
        for (row, line) in (area.y + (area.height - lines.len() as i32) / 2..).zip(lines) {
            self.centered(area, row, &line, color);
        }
    }

    pub(super) fn sprite(&mut self, column: i32, row: i32, sprite: Sprite) {
        self.canvas.draw(sprite.at_cell(column, row));
    }

    pub(super) fn fill(&mut self, area: Area, color: Color) {
        let Area { x, y, width, height } = area.to_pixels();
        self.canvas.draw(Rect::new(width, height, color).at(x, y));
    }

    /// Draws a box with a title in its top edge.
    pub(super) fn panel(&mut self, area: Area, title: &str, edge: Color, title_color: Color) {
        self.fill(area, Color::INK);
        let line = "─".repeat((area.width - 2).max(0) as usize);
        self.text(area.x, area.y, &format!("╭{line}╮"), edge);
        self.text(area.x, area.bottom() - 1, &format!("╰{line}╯"), edge);
        for row in area.y + 1..area.bottom() - 1 {
            self.text(area.x, row, "│", edge);
            self.text(area.right() - 1, row, "│", edge);
        }
        if !title.is_empty() {
            let title = Text::new(format!(" {} ", fit(title, area.width - 6))).color(title_color);
            self.canvas.draw(title.background(Color::INK).at_cell(area.x + 2, area.y));
        }
    }

    /// Draws a row of a list. The cursor is a glyph as well as a colour, for terminals that have none.
    pub(super) fn choice(&mut self, row: Area, has_cursor: bool, action: Action) {
        if has_cursor && !self.is_covered {
            self.fill(row, Color::DUSK);
            self.sprite(row.x + 1, row.y, Sprite::new("arcade:cursor.spr"));
        }
        self.target(row, action);
    }

    /// Returns the entries of a list that `panel` shows around `focus`, each with its row, and marks whether there are more.
    pub(super) fn list(
        &mut self,
        panel: Area,
        count: usize,
        focus: usize,
    ) -> impl Iterator<Item = (usize, Area)> + use<> {
        self.list_from(panel, count, focus.saturating_sub(panel.inset(1).height as usize / 2))
    }

    /// Does the same for a list that is scrolled to `first`.
    pub(super) fn list_from(
        &mut self,
        panel: Area,
        count: usize,
        first: usize,
    ) -> impl Iterator<Item = (usize, Area)> + use<> {
        let inside = panel.inset(1);
        let room = inside.height as usize;
        let first = first.min(count.saturating_sub(room));
        let shown = first..count.min(first + room);
        for (more, row, mark) in [(first > 0, panel.y, "▲"), (shown.end < count, inside.bottom(), "▼")] {
            self.text(panel.right() - 4, row, if more { mark } else { "" }, Color::CYAN);
        }
        shown.zip((inside.y..).map(move |y| Area { y, height: 1, ..inside }))
    }

    pub(super) fn target(&mut self, area: Area, action: Action) {
        self.targets.0.push((area, action));
    }
}

pub(super) fn centered_in(room: Area, width: i32, height: i32) -> Area {
    Area::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}

pub(super) fn width_of(text: &str) -> i32 {
    columns(text) as i32
}

pub(super) fn fit(text: &str, width: i32) -> String {
    cut(text, width.max(1) as usize)
}

/// Returns at most `max_lines`. The last ends in a mark if there was more.
pub(super) fn wrap(text: &str, width: i32, max_lines: usize) -> Vec<String> {
    // A plugin's message can be of any length, and this runs for every frame.
    let text = printable(&cut(text, width.max(1) as usize * (max_lines + 1)));
    let mut lines: Vec<String> =
        textwrap::wrap(&text, width.max(1) as usize).into_iter().map(String::from).collect();
    if lines.len() > max_lines && max_lines > 0 {
        lines[max_lines - 1] = fit(&lines[max_lines - 1..].join(" "), width);
    }
    lines.truncate(max_lines);
    lines
}
