//! The smallest game. `cargo build --example stroll` makes `target/debug/examples/libstroll.so`.

use arcade_api::prelude::*;

struct Stroll {
    column: i32,
}

impl Game for Stroll {
    const INFO: GameInfo = GameInfo::new("stroll", "A short stroll");

    fn new(_setup: &Setup) -> Result<Self> {
        Ok(Stroll { column: 20 })
    }

    fn tick(&mut self, input: &Input, _cx: &mut Context) {
        self.column = (self.column + input.axis_x()).clamp(0, 39);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(Sprite::new("arcade:hero.spr").at_tile(self.column, 12));
    }
}

export_game!(Stroll);
