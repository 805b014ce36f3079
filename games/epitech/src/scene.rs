//! A frame as a list. It is made in the tick, since a game's getters may change it and `draw` must not.

use arcade_api::{Canvas, Rect, Sprite, Text};

pub enum Item {
    Rect(Rect),
    Sprite(Sprite),
    Stretched(Sprite, (i32, i32)),
    Text(Text<'static>),
}

#[derive(Default)]
pub struct Scene {
    pub map: Vec<Item>,
    pub gui: Vec<Item>,
}

impl Scene {
    pub fn draw(&self, canvas: &mut Canvas) {
        draw_all(&self.map, canvas);
        draw_all(&self.gui, &mut canvas.hud());
    }
}

fn draw_all(items: &[Item], canvas: &mut Canvas) {
    for item in items {
        match item {
            Item::Rect(rect) => canvas.draw(*rect),
            Item::Sprite(sprite) => canvas.draw(sprite.clone()),
            Item::Stretched(sprite, (width, height)) => {
                canvas.draw(sprite.clone().stretched(*width, *height))
            }
            Item::Text(text) => canvas.draw(text.clone()),
        };
    }
}
