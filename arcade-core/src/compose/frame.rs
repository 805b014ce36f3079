//! A whole screen, with every name and time resolved, so that equal frames look the same.

use super::area::Area;
use super::display_list::{Cels, DisplayList, Item};
use super::effect::Effect;
use super::placement::Placement;
use super::scene::Scene;
use super::stacking;
use crate::assets::{Assets, Shader};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub width: i32,
    pub height: i32,
    /// Its pixels are to be seen this many times wider than high. Zero means 1.
    pub pixel_aspect: f32,
    pub(super) list: DisplayList,
}

impl Frame {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// Returns the shaders that it uses. They are not part of what is sent.
    pub fn shaders(&self) -> &[Arc<Shader>] {
        &self.list.shaders
    }

    /// Lays `scene` over what is there, and adds the cels that it needs to `cels`.
    pub fn add(&mut self, scene: &Scene, placement: Placement, assets: &Assets, cels: &mut Cels) {
        let screen = self.area();
        stacking::stack(&mut self.list, screen, scene, placement, assets, cels);
    }

    /// Puts all that is there through `effect`, which must not be a palette swap.
    pub fn filter(&mut self, effect: Effect) {
        let area = self.area();
        self.list.items.extend([Item::Clip(area), Item::Effect(effect)]);
    }
}
