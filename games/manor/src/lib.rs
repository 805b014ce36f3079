//! Manor: a child sneaks through a generated house at night, does the chores and gets to bed unseen.

#![forbid(unsafe_code)]

mod bot;
mod child;
mod errands;
mod game;
mod ghost;
mod grid;
mod happening;
mod house;
mod level;
mod marble;
mod night;
mod patrol;
mod score;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

use arcade_api::prelude::*;
use game::Manor;
use level::Blueprints;

impl Game for Manor {
    const INFO: GameInfo = GameInfo::new("manor", "Manor")
        .description("You forgot your chores. Do them by candlelight, and be in bed before anyone sees you.")
        .version(env!("CARGO_PKG_VERSION"))
        .color(Color::VIOLET)
        .controls(&[
            Control::new(Buttons::DIRECTIONS, "Sneak, work, hide"),
            Control::new(Buttons::A, "Roll a marble"),
        ]);
    const FILES: Files = embed!("$CARGO_MANIFEST_DIR/assets");
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(setup: &Setup) -> Result<Self> {
        let mut rng = setup.rng();
        Ok(Self::begin(Blueprints::load(setup)?.build(&mut rng)?, rng, setup.demo))
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        self.update(input, cx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::frame(self, canvas);
    }

    fn grid(&self) -> Option<Grid> {
        Some(grid::of(self))
    }
}

export_game!(Manor);
