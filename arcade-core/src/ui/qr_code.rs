//! A QR code in half blocks, which make square modules in a terminal and in the pixel font alike.

use super::drawing::Ui;
use crate::compose::Area;
use arcade_api::Color;
use qrcode::EcLevel;

/// The standard asks for a light margin of four modules. A screen has room for two, which cameras accept.
const MARGIN: usize = 2;

pub(super) struct QrCode {
    /// The light modules are the ink, so the code is right on a dark terminal with no colour too.
    rows: Vec<String>,
}

impl QrCode {
    /// Returns `None` if the code would take more than `max_rows`.
    pub fn new(text: &str, max_rows: i32) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let (inside, side) = (MARGIN..MARGIN + code.width(), code.width() + 2 * MARGIN);
        let is_light = |x: usize, y: usize| {
            !(inside.contains(&x) && inside.contains(&y))
                || code[(x - MARGIN, y - MARGIN)] == qrcode::Color::Light
        };
        let glyph =
            |x, y| [[' ', '▄'], ['▀', '█']][usize::from(is_light(x, y))][usize::from(is_light(x, y + 1))];
        let rows: Vec<String> =
            (0..side).step_by(2).map(|y| (0..side).map(|x| glyph(x, y)).collect()).collect();
        (rows.len() as i32 <= max_rows).then_some(Self { rows })
    }

    /// Returns the columns and the rows.
    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].chars().count() as i32, self.rows.len() as i32)
    }

    pub fn draw(&self, ui: &mut Ui, area: Area) {
        ui.fill(area, Color::NIGHT);
        (area.y..).zip(&self.rows).for_each(|(y, row)| _ = ui.text(area.x, y, row, Color::WHITE));
    }
}
