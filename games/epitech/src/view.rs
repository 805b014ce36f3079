//! What a game showed after its last step.

use crate::bridge::{Component, Frame, GameObject, Map};
use crate::ground::ground_of;
use crate::layout::Layout;
use crate::scene::Scene;
use crate::sprites::Sprites;
use crate::{gui_view, map_view};
use arcade_api::{Color, Measure, Resources, Result};

pub struct View {
    pub map: Map,
    pub layout: Layout,
    pub scene: Scene,
    components: Vec<Component>,
    ground: Option<Color>,
    sprites: Sprites,
}

impl View {
    pub fn new() -> Self {
        let (map, scene, sprites) = Default::default();
        Self { layout: Layout::new(&map, &[]), map, scene, components: Vec::new(), ground: None, sprites }
    }

    pub fn load_sprites(&mut self, frames: Vec<Frame>) {
        self.sprites.load(frames);
    }

    /// Takes the game's map and components as they are now, and returns the map from before.
    pub fn follow(&mut self, game: &mut GameObject) -> Result<Map> {
        let before = std::mem::replace(&mut self.map, game.map()?);
        self.components = game.components()?;
        // The map stays where it is when components come and go.
        if !self.layout.is_for(&self.map) {
            self.layout = Layout::new(&self.map, &self.components);
        }
        Ok(before)
    }

    pub fn compose(&mut self, resources: Resources, measure: Measure) -> Result<()> {
        self.ground = ground_of(&self.map, self.ground);
        self.scene = Scene {
            map: map_view::items(&self.map, self.ground, &self.layout, &mut self.sprites, resources)?,
            gui: gui_view::items(&self.components, &self.layout, &mut self.sprites, (resources, measure)),
        };
        Ok(())
    }

    /// Returns the numbers of the components at a pixel.
    pub fn components_at(&self, [x, y]: [f64; 2]) -> impl Iterator<Item = usize> {
        (0..self.components.len())
            .filter(move |index| self.layout.area_of(&self.components[*index]).contains(x, y))
    }
}
