//! The small panels that say why a game stands still.

use super::drawing::{Ui, centered_in};
use crate::compose::Area;
use arcade_api::Color;

/// This lies over a game that waits for its player to come back.
pub fn draw_away_panel(ui: &mut Ui) {
    draw_panel(ui, 36, "PAUSED", "Click here or press a key", Color::YELLOW);
}

/// Guests see this over a game that is paused or over.
pub fn draw_guest_panel(ui: &mut Ui, title: &str, text: &str, color: Color) {
    draw_panel(ui, 38, title, text, color);
}

fn draw_panel(ui: &mut Ui, width: i32, title: &str, text: &str, color: Color) {
    let area = centered_in(ui.area, ui.area.width.min(width), 5);
    let area = Area { y: area.y.max(0), ..area };
    ui.panel(area, title, color, color);
    ui.centered(area.inset(1), area.y + 2, text, Color::WHITE);
}
