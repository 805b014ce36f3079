//! Something to draw on, and where the scene's pixels lie on it.

use crate::gpu::{Gpu, Instance, Region, Target};
use crate::rect::Rect;
use arcade_api::Color;
use glam::{Mat4, Vec2};

pub const WHITE: Color = Color::hex(0xff_ffff);

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    /// None is the window.
    pub target: Option<&'a Target>,
    pub size: (i32, i32),
    /// The scene's pixel `p` lies at `origin + p * scale`. On the screen, `y` runs the other way.
    pub origin: Vec2,
    pub scale: Vec2,
}

impl<'a> Sheet<'a> {
    /// With a texel for each pixel.
    pub fn of(target: &'a Target) -> Self {
        Self { target: Some(target), size: target.texture.size, origin: Vec2::ZERO, scale: Vec2::ONE }
    }

    /// Has what comes next drawn on it. Returns the camera that takes the scene's pixels there.
    pub fn aim(&self, gpu: &Gpu) -> Mat4 {
        gpu.aim(self.target, Region::whole(self.size));
        let half = pair(self.size) / 2.0;
        Mat4::from_translation((self.origin / half - 1.0).extend(0.0))
            * Mat4::from_scale((self.scale / half).extend(0.0))
    }

    /// The part of it that shows `area` of the scene.
    pub fn region(&self, area: Rect) -> Region {
        let [a, b] = [area.min, area.min + area.size()]
            .map(|point| (self.origin + point * self.scale).round().clamp(Vec2::ZERO, pair(self.size)));
        let (start, size) = (a.min(b), (a - b).abs());
        Region { x: start.x as i32, y: start.y as i32, width: size.x as i32, height: size.y as i32 }
    }
}

pub fn pair((x, y): (i32, i32)) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// `texels` stretched over `place`, with `detail` for the fragment shader.
pub fn patch(place: Rect, texels: Rect, detail: [f32; 4]) -> Instance {
    let (size, source) = (place.size(), texels.size());
    Instance {
        corner: [place.min.x, place.min.y, 0.0, 0.0],
        across: [size.x, 0.0, 0.0, 0.0],
        down: [0.0, size.y, 0.0, 0.0],
        up: detail,
        texels: [texels.min.x, texels.min.y, source.x, source.y],
        color: WHITE,
    }
}
