//! What a browser shows in place of the arcade's own screens and dialogs.

use super::drawing::{SCREEN, Ui, wrap};
use super::menu_view::draw_marquee;
use crate::compose::Area;
use arcade_api::Color;

const MAX_NAME_ROWS: usize = 6;

/// Guests see this while the host is in the menu or a lobby.
pub fn draw_waiting_room(ui: &mut Ui, news: &str, game: Option<(&str, Color)>, guests: &[String]) {
    draw_marquee(ui, 3, false);
    let stage = Area::new(17, 8, 46, 6);
    let (name, color) = game.unwrap_or(("", Color::SLATE));
    ui.panel(stage, "", color, color);
    ui.centered(stage.inset(2), stage.y + 2, news, Color::WHITE);
    ui.centered(stage.inset(2), stage.y + 3, &name.to_uppercase(), color);
    ui.centered(SCREEN, 15, "GUESTS", Color::SLATE);
    for (row, line) in (16..).zip(wrap(&guests.join(" · "), 64, MAX_NAME_ROWS)) {
        ui.centered(SCREEN, row, &line, Color::SILVER);
    }
}

/// The owner's page shows this while the arcade is in another lib.
pub fn draw_elsewhere(ui: &mut Ui) {
    draw_marquee(ui, 6, false);
    ui.centered(SCREEN, 12, "The arcade is on another screen.", Color::WHITE);
    ui.centered(SCREEN, 14, "Click or tap here to bring it back.", Color::CYAN);
}
