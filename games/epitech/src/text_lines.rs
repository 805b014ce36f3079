//! Places the text of a game's components, a line at a time.

use crate::bridge::Component;
use crate::layout::{Area, Layout};
use arcade_api::Measure;
use arcade_api::abi::CELL_HEIGHT;

/// A line makes way for only so many of those above it.
const LINES_AVOIDED: usize = 64;

pub struct Line {
    /// The number of its component.
    pub component: usize,
    pub text: String,
    pub area: Area,
}

/// Returns the lines in the order of their components.
pub fn place(components: &[Component], layout: &Layout, measure: Measure) -> Vec<Line> {
    let wanted = components.iter().enumerate().flat_map(|(index, it)| lines_of(index, it, layout, measure));
    let mut lines = Vec::from_iter(wanted);
    lines.sort_by_key(|line| line.area.y);
    for index in 0..lines.len() {
        lines[index].area =
            free_area(&lines[index], &lines[index.saturating_sub(LINES_AVOIDED)..index], layout);
    }
    lines.sort_by_key(|line| line.component);
    lines
}

/// The text starts at the component's corner, and is moved as far as keeps it on the screen.
fn lines_of(index: usize, component: &Component, layout: &Layout, measure: Measure) -> Vec<Line> {
    let (area, (screen_width, screen_height)) = (layout.area_of(component), layout.screen);
    let text = component.text.replace('\t', " ").replace('\r', "");
    let lines = if text.trim().is_empty() { Vec::new() } else { measure.wrap(text.trim_end(), screen_width) };
    let top = area.y.min(screen_height - lines.len() as i32 * CELL_HEIGHT).max(0);
    let line = |(row, text): (i32, &str)| {
        let width = measure.text(text).0;
        let (x, y) = (area.x.min(screen_width - width).max(0), top + row * CELL_HEIGHT);
        Line { component: index, text: text.to_owned(), area: Area { x, y, width, height: CELL_HEIGHT } }
    };
    (0..).zip(lines).map(line).collect()
}

/// Games had taller windows, so a line moves down from under another, which a terminal would lose. The same text
/// twice is a shadow, and stays.
fn free_area(line: &Line, above: &[Line], layout: &Layout) -> Area {
    let mut area = line.area;
    while let Some(other) = above.iter().find(|other| other.text != line.text && other.area.overlap(area) > 0)
    {
        area.y = other.area.y + other.area.height;
    }
    if area.y + area.height <= layout.screen.1 { area } else { line.area }
}
