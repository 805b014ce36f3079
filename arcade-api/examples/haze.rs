//! Draws the hero into a texture, and shows that through a shader of the game's own.

use arcade_api::{Shader, prelude::*};

struct Haze;

impl Game for Haze {
    const INFO: GameInfo = GameInfo::new("haze", "Haze");
    const FILES: Files = embed!("$CARGO_MANIFEST_DIR/examples/assets");

    fn new(_setup: &Setup) -> Result<Self> {
        Ok(Haze)
    }

    fn tick(&mut self, _input: &Input, _cx: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        let texture = canvas.target(160, 160);
        canvas.on(texture).offset(16, 16).scale(8, 8).draw(Sprite::new("arcade:hero.spr"));
        let blur = Shader::new("blur.frag").set("radius", 4).stand_in(Effect::blur(6));
        canvas.shader(blur).draw(texture.at(240, 112));
    }
}

export_game!(Haze);
