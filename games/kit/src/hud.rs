//! The top line that every game shows, and messages over the playfield.

use arcade_api::prelude::*;

/// Score, best, level and lives, on the screen's first row.
pub struct Hud {
    pub score: i64,
    pub level: u32,
    pub lives: u32,
    /// One is drawn for each life.
    pub life: Sprite,
}

impl Drawable for Hud {
    fn draw_on(&self, canvas: &mut Canvas) {
        let best = canvas.best_score().max(self.score);
        let best_color = if self.score > canvas.best_score() { Color::YELLOW } else { Color::WHITE };
        let mut hud = canvas.hud();
        let figures = [
            (2, "SCORE", self.score.to_string(), Color::WHITE),
            (24, "BEST", best.to_string(), best_color),
            (45, "LEVEL", self.level.to_string(), Color::WHITE),
            (62, "LIVES", String::new(), Color::WHITE),
        ];
        for (column, label, value, color) in figures {
            hud.draw(Text::new(label).color(Color::SILVER).at_cell(column, 0));
            hud.draw(Text::new(value).color(color).at_cell(column + label.len() as i32 + 1, 0));
        }
        for life in 0..self.lives.min(6) {
            hud.draw(self.life.clone().at_tile(34 + life, 0));
        }
    }
}

/// A few words in the middle of a row, such as "LEVEL 2".
pub struct Banner<'a> {
    pub text: &'a str,
    pub color: Color,
    pub row: i32,
}

impl Drawable for Banner<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let text = Text::new(format!(" {} ", self.text)).color(self.color).background(Color::NIGHT);
        canvas.hud().draw(text.centered().at_cell(40, self.row));
    }
}
