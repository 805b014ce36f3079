//! @TITLE@: run and jump to the flag.
//!
//! The levels are Tiled maps in `assets/maps`. Under `make run`, save one and it changes as you play.

use arcade_api::prelude::*;
use arcade_api::{Body, Camera, Solidity, TileMap};
use serde::{Deserialize, Serialize};

const LEVELS: [&str; 3] = ["Meadow", "Ridge", "Keep"];
// Speeds are in pixels a tick.
const RUN: f64 = 2.5;
const JUMP: f64 = 6.5;
const GRAVITY: f64 = 0.35;

/// The whole state, which rewinding and loading roll back. What must last goes in the profile.
#[derive(Default, Serialize, Deserialize)]
struct Platformer {
    on_title: bool,
    unlocked: usize,
    level: usize,
    map: TileMap,
    camera: Camera,
    fox: Body,
    faces_left: bool,
    /// The fox can jump for this many more ticks, which forgives a late jump from an edge.
    footing: u8,
    beetles: Vec<Body>,
    flag: Body,
    score: u32,
    lives: i32,
    /// In the menu's preview the game plays itself.
    demo: bool,
}

impl Game for Platformer {
    const INFO: GameInfo = GameInfo::new("@ID@", "@TITLE@")
        .description("Run and jump to the flag.")
        .controls(&[
            Control::new(Buttons::LEFT.with(Buttons::RIGHT), "Run"),
            Control::new(Buttons::A, "Jump"),
        ])
        .own_opening()
        .with_profile();
    const FILES: Files = embed!("$CARGO_MANIFEST_DIR/assets");
    // Raise the number when the struct changes.
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(setup: &Setup) -> Result<Self> {
        let mut game = Self { on_title: !setup.demo, lives: 3, demo: setup.demo, ..Self::default() };
        game.unlocked = setup.profile::<usize>("unlocked").min(LEVELS.len() - 1);
        game.enter(0, setup.resources()).map(|()| game)
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        cx.play_loop(Sound::new("tune"));
        let done = if self.on_title { self.choose(input, cx) } else { self.play(input, cx) };
        done.unwrap_or_else(|error| panic!("{error}"));
        cx.set_score(self.score);
    }

    fn files_changed(&mut self, _files: &[&str], resources: Resources) -> Result<()> {
        let (fox, camera) = (self.fox, self.camera);
        self.enter(self.level, resources).map(|()| (self.fox, self.camera) = (fox, camera))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut world = self.camera.view(canvas);
        world.draw(&self.map).draw(Sprite::new("flag").at(self.flag.x, self.flag.y));
        let figure = |sprite: Sprite, body: &Body, faces_left: bool| {
            let feet = world.offset(body.center().0.round(), (body.y + body.height).round());
            feet.scale(if faces_left { -1 } else { 1 }, 1).draw(sprite.at(-8, -16));
        };
        self.beetles.iter().for_each(|beetle| figure(Sprite::new("beetle"), beetle, beetle.speed_x < 0.0));
        let gait = if self.fox.speed_x == 0.0 { "stand" } else { "run" };
        figure(
            Sprite::new("fox").state(if self.fox.speed_y == 0.0 { gait } else { "jump" }),
            &self.fox,
            self.faces_left,
        );
        world.focus(self.fox.x, self.fox.y);

        let (mut hud, name) = (canvas.hud(), self.map.name());
        if self.on_title {
            let open = format!("{} of {} levels open", self.unlocked + 1, LEVELS.len());
            hud.offset(320, 64).scale(3, 3).draw(Text::new("@TITLE@").color(Color::ORANGE).centered());
            hud.draw(Text::new(format!("< {name} >")).color(Color::YELLOW).centered().at_tile(20, 9));
            hud.draw(Text::new(open + ". Jump to start.").color(Color::SILVER).centered().at_tile(20, 11));
        } else {
            hud.draw(Text::new(format!("{name}   SCORE {}", self.score)).color(Color::YELLOW).at_tile(1, 0));
            (0..self.lives).for_each(|life| _ = hud.draw(Sprite::new("arcade:heart").at_tile(38 - life, 0)));
        }
    }
}

impl Platformer {
    fn choose(&mut self, input: &Input, cx: &mut Context) -> Result<()> {
        self.unlocked = cx.profile::<usize>("unlocked").min(LEVELS.len() - 1);
        self.on_title = !input.was_pressed(Buttons::A | Buttons::START);
        let step = input.was_pressed(Buttons::RIGHT) as isize - input.was_pressed(Buttons::LEFT) as isize;
        self.enter(self.level.saturating_add_signed(step).min(self.unlocked), cx.resources())
    }

    fn enter(&mut self, level: usize, resources: Resources) -> Result<()> {
        // A save may be of a level that you have since taken off the list.
        (self.level, self.map) = (level, TileMap::new(LEVELS[level.min(LEVELS.len() - 1)]));
        let map = self.map.read(resources)?;
        let body = |[x, y, width, height]: [f32; 4]| Body::new(x, y, width, height);
        (self.fox, self.flag) = (body(map.object("fox")?.bounds()), body(map.object("flag")?.bounds()));
        self.beetles.clear();
        for beetle in map.objects().filter(|object| object.class == "beetle") {
            let speed_x = beetle.properties.number("speed").unwrap_or(0.5);
            self.beetles.push(Body { speed_x, ..body(beetle.bounds()) });
        }
        let [x, y, width, height] = map.bounds();
        self.camera.center_on(self.fox.center()).keep_within(x, y, width, height);
        Ok(())
    }

    fn play(&mut self, input: &Input, cx: &mut Context) -> Result<()> {
        let map = self.map.read(cx.resources())?;
        let (ground, [left, top, width, height]) = (map.layer("Ground")?, map.bounds());
        let class_at = |x: f64, y: f64| ground.tile_at(x, y).map_or("", |tile| tile.class());
        let solidity = |column, row| match ground.tile(column, row).map_or("", |tile| tile.class()) {
            "solid" => Solidity::Solid,
            "ledge" => Solidity::OneWay,
            _ => Solidity::Empty,
        };
        let is_clear_ahead = |body: &Body, reach: f64| {
            let (x, feet) = (body.center().0 + reach, body.y + body.height);
            !["solid", "spikes"].contains(&class_at(x, feet - 1.0)) && !class_at(x, feet + 1.0).is_empty()
        };

        let (fox, direction) = (&mut self.fox, if self.demo { 1 } else { input.axis_x() });
        let sees_beetle = self.beetles.iter().any(|it| it.overlaps(&Body { width: 48.0, ..*fox }));
        let jumps =
            if self.demo { sees_beetle || !is_clear_ahead(fox, 14.0) } else { input.is_down(Buttons::A) };
        self.faces_left = direction < 0 || (direction == 0 && self.faces_left);
        (fox.speed_x, fox.speed_y) = (RUN * f64::from(direction), (fox.speed_y + GRAVITY).min(8.0));
        if jumps && self.footing > 0 {
            (fox.speed_y, self.footing) = (-JUMP, 0);
            cx.play(Sound::new("arcade:jump"));
        }
        let has_landed = fox.move_and_slide(map.tile_size(), solidity).bottom;
        self.footing = if has_landed { 6 } else { self.footing.saturating_sub(1) };
        fox.x = fox.x.min(f64::from(left + width) - fox.width).max(left.into());
        self.camera.follow(fox.center()).keep_within(left, top, width, height);

        for beetle in &mut self.beetles {
            beetle.speed_x *= if is_clear_ahead(beetle, beetle.speed_x.signum() * 8.0) { 1.0 } else { -1.0 };
            beetle.x += beetle.speed_x;
        }
        if let Some(hit) = self.beetles.iter().position(|it| it.overlaps(fox)).filter(|_| fox.speed_y > 0.0) {
            self.beetles.remove(hit);
            (fox.speed_y, self.score) = (-JUMP * 0.7, self.score + 50);
            cx.play(Sound::new("arcade:hit"));
        }
        let touched = fox.tiles(map.tile_size()).filter_map(|(column, row)| ground.tile(column, row));
        for coin in touched.filter(|tile| tile.class() == "coin") {
            self.map.remove_tile(&coin);
            self.score += 10;
            cx.play(Sound::new("arcade:coin"));
        }

        let is_hurt = self.beetles.iter().any(|it| it.overlaps(fox))
            || class_at(fox.center().0, fox.center().1) == "spikes";
        if is_hurt || fox.y > f64::from(top + height) {
            cx.play(Sound::new("arcade:explosion"));
            self.lives -= 1;
            if self.lives == 0 { cx.game_over() } else { self.enter(self.level, cx.resources())? }
        } else if fox.overlaps(&self.flag) {
            let next = self.level + 1;
            self.score += 100;
            cx.play(Sound::new("arcade:go"));
            cx.update_profile("unlocked", |unlocked: &mut usize| *unlocked = next.max(*unlocked));
            if next >= LEVELS.len() { cx.win() } else { self.enter(next, cx.resources())? }
        }
        Ok(())
    }
}

export_game!(Platformer);

#[cfg(test)]
mod tests;
