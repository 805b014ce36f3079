//! Draws one pass of a scene flat, or a run of them as a diorama.

use crate::diorama::{Diorama, Pose, World};
use crate::effects::Effects;
use crate::gpu::{Format, Gpu, Region, RenderTarget, bind_target};
use crate::quad_renderer::QuadRenderer;
use crate::quality::Quality;
use crate::rect::Rect;
use crate::safe_area::SafeArea;
use crate::surface::{Surface, WHITE, to_vec2};
use arcade_api::scene::{Edges, EffectKind, Pass, PassFlags, Piece, PieceForm, PieceKind, Scene};
use arcade_api::{Color, Result};
use glam::Vec2;
use std::rc::Rc;

pub struct PassRenderer {
    pub renderer: QuadRenderer,
    pub effects: Effects,
    pub diorama: Diorama,
    pub quality: Quality,
    /// A world is drawn here if it needs fewer pixels or more samples than the window has.
    world_target: Option<RenderTarget>,
    /// These are the frame, and the part of it that has been drawn as a diorama.
    frame: Rect,
    world: Option<Rect>,
    /// Flat pieces cover the diorama in these places.
    covered: Vec<Rect>,
}

impl PassRenderer {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let renderer = QuadRenderer::new(gpu)?;
        let (effects, diorama) = (Effects::new(gpu)?, Diorama::new(&renderer)?);
        let (quality, (world_target, frame, world, covered)) =
            (Quality::for_driver(&gpu.name()), Default::default());
        Ok(Self { renderer, effects, diorama, quality, world_target, frame, world, covered })
    }

    /// Draws one of everything, as for a frame of `frame` pixels in a window of `size`. A software driver
    /// compiles a shader for each state in which it is first used, and `present` has no time for that.
    pub fn warm_up(&mut self, frame: Vec2, size: (i32, i32)) -> Result<()> {
        let (scene, area) = (Scene::default(), Edges { right: frame.x, bottom: frame.y, ..Edges::default() });
        self.begin_frame(&scene, frame)?;
        let (origin, scale) = (Vec2::Y * size.1 as f32, to_vec2((size.0, -size.1)) / frame);
        let window = Surface { target: None, size, origin, scale };
        let pass = Pass { area, focus: [8.0; 2], ..Pass::default() };
        self.draw_world(&scene, &[pass], &sample_pieces(area), &window, Pose::TABLE, 0.0)?;
        self.diorama.reset_camera();
        self.world = None;
        let small = RenderTarget::new(&self.renderer.gpu, Format::Colors, (16, 16))?;
        for surface in [window, Surface::of(&small)] {
            self.renderer.fill(&surface, &Piece { color: WHITE, ..Piece::default() });
            for effect in [EffectKind::BLUR, EffectKind::FADE, EffectKind::PALETTE_SWAP] {
                let pass = Pass { effect, ..Pass::default() };
                self.effects.apply(&self.renderer, &surface, Region::whole(surface.size), &pass, &[])?;
            }
        }
        Ok(())
    }

    pub fn begin_frame(&mut self, scene: &Scene, size: Vec2) -> Result<()> {
        (self.frame, self.world) = (Rect::new(Vec2::ZERO, size), None);
        self.covered.clear();
        self.effects.game_shaders.begin_frame(scene);
        self.diorama.release(scene);
        self.renderer.begin_frame(scene)
    }

    pub fn has_drawn_a_world(&self) -> bool {
        self.world.is_some()
    }

    /// Returns whether the diorama shows at this pixel of the frame, with nothing flat over it.
    pub fn shows_world_at(&self, point: Vec2) -> bool {
        let point = point.clamp(Vec2::ZERO, (self.frame.max - 1.0).max(Vec2::ZERO));
        self.world_fills() && !self.covered.iter().any(|rect| rect.contains(point))
    }

    fn world_fills(&self) -> bool {
        self.world.is_some_and(|area| area.covers(self.frame))
    }

    pub fn draw_off_screen(&mut self, scene: &Scene, pass: &Pass) -> Result<()> {
        let Some(surface) = self.renderer.textures.target(pass.target).map(Surface::of) else {
            return Ok(());
        };
        let region = surface.region(pass.area.into());
        if pass.flags.has(PassFlags::ERASE) {
            bind_target(&self.renderer.gpu, surface.target, region);
            self.renderer.gpu.clear(Color::NONE);
        }
        self.renderer.paint(&surface, pass.area.into(), scene.pieces_of(pass));
        self.effects.apply(&self.renderer, &surface, region, pass, scene.swaps_of(pass))
    }

    pub fn draw_on_screen(&mut self, scene: &Scene, pass: &Pass, surface: &Surface) -> Result<()> {
        let (area, mut pieces) = (Rect::from(pass.area), scene.pieces_of(pass));
        if self.world_fills() {
            self.covered
                .extend(pieces.iter().map(|piece| Rect::bounding(piece).intersection(piece.clip.into())));
            // What dims the whole frame dims the whole diorama.
            if let [overlay, rest @ ..] = pieces
                && overlay.image == 0
                && Rect::bounding(overlay).intersection(overlay.clip.into()).covers(self.frame)
            {
                self.renderer.fill(surface, overlay);
                pieces = rest;
            }
        }
        self.renderer.paint(surface, area, pieces);
        let area = if pass.flags.has(PassFlags::WORLD) { self.world.unwrap_or(area) } else { area };
        self.effects.game_shaders.keeps_detail = self.has_drawn_a_world();
        self.effects.apply(&self.renderer, surface, self.region(surface, area), pass, scene.swaps_of(pass))
    }

    /// Returns how many of the passes it has drawn. The effects on all of it are left to do.
    pub fn draw_world(
        &mut self,
        scene: &Scene,
        passes: &[Pass],
        extra_pieces: &[Piece],
        surface: &Surface,
        pose: Pose,
        seconds: f32,
    ) -> Result<usize> {
        let area = Rect::from(passes[0].area);
        let fills = area.covers(self.frame);
        self.world = Some(area);
        let region = self.region(surface, area);
        let size = (region.width, region.height);
        let is_overall = |pass: &Pass| pass.count == 0 && Rect::from(pass.area).area() * 2.0 >= area.area();
        let drawn = passes.iter().rposition(|pass| !is_overall(pass)).map_or(1, |last| last + 1);
        if size.0.min(size.1) == 0 {
            return Ok(drawn);
        }
        let hud = scene.passes().iter().filter(|pass| pass.target == 0 && !pass.flags.has(PassFlags::WORLD));
        let (pose, safe_area) = match fills {
            true => (pose, SafeArea::under(hud.flat_map(|pass| scene.pieces_of(pass)), self.frame, surface)),
            false => (Pose::TABLE, SafeArea::boxed(area)),
        };
        // Once it is lit, no colour would match.
        let swap = passes[drawn..].iter().find(|pass| pass.effect == EffectKind::PALETTE_SWAP);
        let world = World { scene, passes: &passes[..drawn], swap, extra_pieces, pose, seconds, safe_area };

        let (gpu, (small, samples)) = (&self.renderer.gpu, self.quality.for_view(size));
        if (small, samples) == (size, 0) {
            self.diorama.draw(&self.renderer, &mut self.effects, &world, surface.target, region)?;
        } else {
            // Samples can only be copied to the same place.
            let (whole, part) =
                if samples > 0 { (surface.size, region) } else { (small, Region::whole(small)) };
            let target = RenderTarget::reuse(&mut self.world_target, whole, || {
                RenderTarget::with_depth(gpu, whole, samples)
            })?;
            self.diorama.draw(&self.renderer, &mut self.effects, &world, Some(target), part)?;
            bind_target(gpu, surface.target, region);
            target.blit(part, region);
        }
        Ok(drawn)
    }

    /// A diorama that has the whole frame also has the window's margins.
    fn region(&self, surface: &Surface, area: Rect) -> Region {
        match self.world_fills() && area.covers(self.frame) {
            true => Region::whole(surface.size),
            false => surface.region(area),
        }
    }
}

/// Returns a piece for each way in which a diorama draws one.
fn sample_pieces(clip: Edges) -> [Piece; 6] {
    let flat = Piece { color: WHITE, across: [16.0, 0.0], down: [0.0, 16.0], clip, ..Piece::default() };
    let player = Piece { form: PieceForm::BLOCK, height: 8.0, ..flat };
    let translucent = Piece { color: WHITE.alpha(128), corner: [32.0, 0.0], ..player };
    let label = Piece { kind: PieceKind::GLYPH, ..flat };
    // The second flat piece lies on the player, and so becomes a decal.
    [flat, player, flat, translucent, Piece { corner: [64.0, 0.0], ..player }, label]
}
