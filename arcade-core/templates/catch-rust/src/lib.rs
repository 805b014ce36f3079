//! @TITLE@: catch the falling stars.
//!
//! The arcade brings the menu, the countdown, the pause and the scores. The game is one struct, which
//! `tick` changes and `draw` shows. The screen is 640 by 384 pixels.

use arcade_api::prelude::*;
use serde::{Deserialize, Serialize};

const BASKET_WIDTH: i32 = 48;
const BASKET_Y: i32 = 22 * TILE;
const BASKET_SPEED: i32 = 8;

/// The whole state. Saving it is all that rewinding and reloading need.
#[derive(Serialize, Deserialize)]
struct Catch {
    rng: Rng,
    basket_x: i32,
    star_x: i32,
    star_y: i32,
    score: i32,
    lives: i32,
    /// The basket glows for this many more ticks.
    glow: i32,
    /// In the menu's preview the game plays itself.
    demo: bool,
}

impl Game for Catch {
    const INFO: GameInfo = GameInfo::new("@ID@", "@TITLE@")
        .description("Catch the falling stars.")
        .version(env!("CARGO_PKG_VERSION"))
        .controls(&[Control::new(Buttons::LEFT.with(Buttons::RIGHT), "Move")]);
    // Everything in this folder goes into the library.
    const FILES: Files = embed!("$CARGO_MANIFEST_DIR/assets");
    // Raise the number when the struct changes.
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(setup: &Setup) -> Result<Self> {
        let basket_x = (SCREEN_WIDTH - BASKET_WIDTH) / 2;
        let (rng, demo) = (setup.rng(), setup.demo);
        let mut game = Self { rng, basket_x, star_x: 0, star_y: 0, score: 0, lives: 3, glow: 0, demo };
        game.drop_star();
        Ok(game)
    }

    // Sixty times a second. It reads no clock and no file, so a seed and the keys replay a whole run.
    fn tick(&mut self, input: &Input, cx: &mut Context) {
        let direction = if self.demo { (self.gap() / BASKET_SPEED).signum() } else { input.axis_x() };
        self.basket_x = (self.basket_x + direction * BASKET_SPEED).clamp(0, SCREEN_WIDTH - BASKET_WIDTH);
        self.glow = (self.glow - 1).max(0);
        self.star_y += 2 + self.score / 5;
        if self.star_y < BASKET_Y {
            return;
        }
        if self.gap().abs() < (BASKET_WIDTH + TILE) / 2 {
            self.score += 1;
            self.glow = 12;
            cx.play(Sound::new("arcade:coin.wav"));
        } else {
            self.lives -= 1;
            cx.play(Sound::new("arcade:hit.wav"));
        }
        self.drop_star();
        cx.set_score(self.score);
        if self.lives == 0 {
            cx.game_over();
        }
    }

    // Later things cover earlier ones. Names that start with "arcade:" are from the shared set.
    fn draw(&self, canvas: &mut Canvas) {
        let basket = Sprite::new("basket.spr").state(if self.glow > 0 { "glowing" } else { "empty" });
        canvas.draw(Rect::new(SCREEN_WIDTH, TILE, Color::PINE).at(0, BASKET_Y + TILE));
        canvas.draw(Sprite::new("arcade:star.spr").at(self.star_x, self.star_y));
        canvas.draw(basket.at(self.basket_x, BASKET_Y));
        // The menu's preview shows the part of the screen around this point.
        canvas.focus(self.basket_x, BASKET_Y);

        let scores = format!("SCORE {}   BEST {}", self.score, canvas.best_score());
        canvas.hud().draw(Text::new(scores).color(Color::YELLOW).at_tile(1, 0));
        for life in 0..self.lives {
            canvas.hud().draw(Sprite::new("arcade:heart.spr").at_tile(38 - life, 0));
        }
    }
}

impl Catch {
    fn drop_star(&mut self) {
        (self.star_x, self.star_y) = (self.rng.range(1..39) * TILE, TILE);
    }

    /// Returns how far the middle of the star is to the right of the basket's.
    fn gap(&self) -> i32 {
        (self.star_x + TILE / 2) - (self.basket_x + BASKET_WIDTH / 2)
    }
}

export_game!(Catch);

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Standalone;

    #[test]
    fn a_star_in_the_basket_scores_and_one_beside_it_costs_a_life() {
        let mut run = Standalone::<Catch>::new(1, "classic").unwrap();
        (run.game.star_x, run.game.star_y) = (run.game.basket_x, BASKET_Y);
        run.tick();
        assert_eq!((run.score(), run.game.lives), (1, 3));

        (run.game.star_x, run.game.star_y) = (0, BASKET_Y);
        run.tick();
        assert_eq!((run.score(), run.game.lives), (1, 2));
    }
}
