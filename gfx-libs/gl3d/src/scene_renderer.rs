//! Draws a scene's passes: worlds as dioramas, and the rest flat over them.

use crate::diorama::Pose;
use crate::game_shaders::GameShaders;
use crate::gpu::{Gpu, Region, RenderTarget, bind_target};
use crate::pass_renderer::PassRenderer;
use crate::quality::Quality;
use crate::rect::Rect;
use crate::surface::{Surface, to_vec2};
use arcade_api::scene::{Pass, PassFlags, Piece, PieceForm, PieceKind, Scene};
use arcade_api::{Color, Event, Frame, Result, Viewport};
use glam::Vec2;
use std::rc::Rc;

/// An effect takes as long as filling its area this many times.
const EFFECT_FILLS: f32 = 8.0;

pub struct SceneRenderer {
    pass_renderer: PassRenderer,
    /// This takes the window's place for a coarser picture, and for an effect, which has to read it.
    offscreen_target: Option<RenderTarget>,
    viewport: Viewport,
    window: (i32, i32),
}

impl SceneRenderer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let (pass_renderer, viewport) = (PassRenderer::new(gpu)?, Viewport::fit((1, 1), (1, 1)));
        Ok(Self { pass_renderer, offscreen_target: None, viewport, window: (1, 1) })
    }

    pub fn set_quality(&mut self, quality: Quality) {
        self.pass_renderer.quality = quality;
    }

    /// Compiles the shaders and allocates the buffers for such frames, by drawing in so much of the window.
    pub fn warm_up(&mut self, frame: (usize, usize), window: (i32, i32)) -> Result<()> {
        self.pass_renderer.warm_up(Vec2::new(frame.0 as f32, frame.1 as f32).max(Vec2::ONE), window)
    }

    pub fn texture_count(&self) -> usize {
        self.pass_renderer.renderer.textures.count()
    }

    pub fn game_shaders(&mut self) -> &mut GameShaders {
        &mut self.pass_renderer.effects.game_shaders
    }

    pub fn is_moving(&self) -> bool {
        self.pass_renderer.has_drawn_a_world() && self.pass_renderer.diorama.is_moving()
    }

    /// Returns whether the last frame had a world, and the window is too large to draw one in full detail.
    pub fn is_downscaling(&self) -> bool {
        let passes = &self.pass_renderer;
        passes.has_drawn_a_world() && passes.quality.for_view(self.window).0 != self.window
    }

    /// Returns whether the mouse at this pixel of the window is on a game's world, with nothing in between.
    pub fn is_over_world(&self, pointer: Event) -> bool {
        let flat = self.viewport.to_frame(pointer);
        self.pass_renderer.shows_world_at(to_vec2((flat.x, flat.y)))
    }

    /// Moves a mouse event from the window's pixels to the frame's.
    pub fn to_frame(&self, event: Event) -> Event {
        if !event.is_pointer() || !self.is_over_world(event) {
            return self.viewport.to_frame(event);
        }
        let point = (to_vec2((event.x, event.y)) + 0.5) / to_vec2(self.window) * 2.0 - 1.0;
        let position = self.pass_renderer.diorama.unproject(point * Vec2::new(1.0, -1.0)).floor();
        event.at(position.x as i32, position.y as i32)
    }

    pub fn draw(&mut self, frame: &Frame, window: (i32, i32), pose: Pose, seconds: f32) -> Result<()> {
        let (scene, pass_renderer) = (frame.scene, &mut self.pass_renderer);
        let (gpu, whole) = (pass_renderer.renderer.gpu.clone(), Region::whole(window));
        let window_size = (window.0 as usize, window.1 as usize);
        self.viewport = Viewport::for_frame(frame, window_size);
        self.window = window;
        let frame_size = Vec2::new(frame.width as f32, frame.height as f32);
        pass_renderer.begin_frame(scene, frame_size)?;
        let (off_screen, passes) =
            scene.passes().split_at(scene.passes().partition_point(|pass| pass.target != 0));
        off_screen.iter().try_for_each(|pass| pass_renderer.draw_off_screen(scene, pass))?;

        let Viewport { x, y, width, height, .. } = self.viewport;
        let origin = Vec2::new(x as f32, window.1 as f32 - y as f32);
        let scale = Vec2::new(width as f32, -(height as f32)) / frame_size;
        // The core limits a frame's work at the game's own size, and a large window would multiply it.
        let fill = pixels_filled(scene, passes) * scale.abs().element_product();
        let shrink = pass_renderer.quality.shrink_for(fill);
        let size = ((window.0 / shrink).max(1), (window.1 / shrink).max(1));
        let target = match size != window || passes.iter().any(|pass| pass.effect.0 != 0) {
            true => Some(RenderTarget::reuse(&mut self.offscreen_target, size, || {
                RenderTarget::with_depth(&gpu, size, 0)
            })?),
            false => None,
        };
        let share = to_vec2(size) / to_vec2(window);
        let surface = Surface { target, size, origin: origin * share, scale: scale * share };
        surface.bind(&gpu);
        gpu.clear(Color::NIGHT);
        let continues = |pass: &Pass| pass.flags.has(PassFlags::WORLD) && !pass.flags.has(PassFlags::FIRST);
        for run in passes.chunk_by(|_, next| continues(next)) {
            let drawn = if needs_diorama(scene, run) {
                pass_renderer.draw_world(scene, run, &[], &surface, pose, seconds)?
            } else {
                0
            };
            run[drawn..].iter().try_for_each(|pass| pass_renderer.draw_on_screen(scene, pass, &surface))?;
        }
        if let Some(offscreen_target) = target {
            bind_target(&gpu, None, whole);
            offscreen_target.blit(Region::whole(size), whole);
        }
        Ok(())
    }
}

/// Returns how many of the frame's pixels the passes fill, with each counted as often as it is painted.
fn pixels_filled(scene: &Scene, passes: &[Pass]) -> f32 {
    let of_piece = |piece: &Piece| {
        let own = Vec2::from(piece.across).perp_dot(piece.down.into()).abs();
        Rect::bounding(piece).intersection(piece.clip.into()).area().min(own)
    };
    let of_pass = |pass: &Pass| match pass.effect.0 {
        0 => scene.pieces_of(pass).iter().map(of_piece).sum(),
        _ => Rect::from(pass.area).area() * EFFECT_FILLS,
    };
    passes.iter().map(of_pass).sum()
}

/// A game that paints its own pixels and has nothing that stands would only be a tilted picture.
fn needs_diorama(scene: &Scene, passes: &[Pass]) -> bool {
    let mut pieces = passes.iter().flat_map(|pass| scene.pieces_of(pass));
    let screen = Rect::from(passes[0].area).area();
    let painted: f32 = pieces
        .clone()
        .filter(|piece| piece.kind == PieceKind::PIXELS)
        .map(|piece| Rect::bounding(piece).area())
        .sum();
    let stands = pieces.clone().any(|piece| piece.form != PieceForm::FLAT || piece.mesh != 0);
    passes[0].flags.has(PassFlags::WORLD) && pieces.next().is_some() && (stands || painted < screen / 4.0)
}
