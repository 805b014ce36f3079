//! The HUD is the top line that every game shows, and banners are messages over the playfield.

use arcade_api::prelude::*;

const MAX_LIVES_SHOWN: u32 = 6;
/// A field always leaves room for this many life icons, which is what a run starts with.
const MIN_LIFE_SLOTS: u32 = 3;

/// The screen's first row has three fields and the best score. [`Flow::hud`](crate::flow::Flow::hud) fills in
/// score, level and lives, and a mode may replace any of the three.
pub struct Hud {
    pub left: HudField,
    /// This score is shown as the best once it beats the record.
    pub score: i64,
    pub stage: HudField,
    pub right: HudField,
}

/// A field is a label followed by life icons, a value, or both.
pub struct HudField {
    label: &'static str,
    label_color: Color,
    lives: Option<(u32, Sprite)>,
    value: String,
    value_color: Color,
}

impl HudField {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self {
            label,
            label_color: Color::SILVER,
            lives: None,
            value: value.to_string(),
            value_color: Color::WHITE,
        }
    }

    /// Adds `count` copies of the `life` icon.
    pub fn lives(self, count: u32, life: Sprite) -> Self {
        Self { lives: Some((count.min(MAX_LIVES_SHOWN), life)), ..self }
    }

    /// Colours the label.
    pub fn color(self, label_color: Color) -> Self {
        Self { label_color, ..self }
    }

    fn draw_at(&self, mut column: i32, hud: &mut Canvas) {
        hud.draw(Text::new(self.label).color(self.label_color).at_cell(column, 0));
        column += self.label.len() as i32 + 1;
        if let Some((count, life)) = &self.lives {
            for index in 0..*count as i32 {
                hud.draw(life.clone().at_cell(column + 2 * index, 0));
            }
            // The value keeps its place as lives are lost.
            column += 2 * MIN_LIFE_SLOTS.max(*count) as i32 + 1;
        }
        hud.draw(Text::new(self.value.as_str()).color(self.value_color).at_cell(column, 0));
    }
}

impl Drawable for Hud {
    fn draw_on(&self, canvas: &mut Canvas) {
        let value_color = if self.score > canvas.best_score() { Color::YELLOW } else { Color::WHITE };
        let best = HudField { value_color, ..HudField::new("BEST", canvas.best_score().max(self.score)) };
        for (column, field) in [(2, &self.left), (24, &best), (45, &self.stage), (62, &self.right)] {
            field.draw_at(column, &mut canvas.hud());
        }
    }
}

/// A banner is a few words in the middle of a row, such as "LEVEL 2".
pub struct Banner<'a> {
    pub text: &'a str,
    pub color: Color,
    pub row: i32,
}

impl Drawable for Banner<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let text = Text::new(format!(" {} ", self.text)).color(self.color).background(Color::NIGHT);
        canvas.hud().draw(text.with_player_names().centered().at_cell(40, self.row));
    }
}
