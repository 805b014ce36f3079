//! What lies over a game that waits for its player to come back.

use super::drawing::Ui;
use crate::compose::Area;
use arcade_api::Color;

pub fn draw_away_panel(ui: &mut Ui) {
    let (screen, width) = (ui.area, ui.area.width.min(36));
    let area = Area::new((screen.width - width) / 2, ((screen.height - 5) / 2).max(0), width, 5);
    ui.panel(area, "PAUSED", Color::YELLOW, Color::YELLOW);
    ui.centered(area.inset(1), area.y + 2, "Click here or press a key", Color::WHITE);
}
