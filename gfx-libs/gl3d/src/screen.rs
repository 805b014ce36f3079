//! Draws a scene's passes: worlds as dioramas, and the rest flat over them.

use crate::brush::Brush;
use crate::diorama::{Diorama, Pose, World};
use crate::effects::Effects;
use crate::gpu::{Format, Gpu, Region, Target};
use crate::quality::Quality;
use crate::rect::Rect;
use crate::sheet::{Sheet, WHITE, pair};
use crate::stage::Stage;
use arcade_api::scene::{Edges, EffectKind, Pass, PassFlags, Piece, PieceForm, PieceKind, Scene};
use arcade_api::{Color, Event, Frame, Result, Viewport};
use glam::Vec2;
use std::rc::Rc;

pub struct Screen {
    painter: Painter,
    /// Takes the window's place while there is an effect, which has to read what is there.
    stand_in: Option<Target>,
    viewport: Viewport,
    window: (i32, i32),
}

struct Painter {
    brush: Brush,
    effects: Effects,
    diorama: Diorama,
    quality: Quality,
    /// For a world that is drawn smaller or smoother than the window.
    world_target: Option<Target>,
    /// The frame, and the part of it that has been drawn as a diorama.
    frame: Rect,
    world: Option<Rect>,
    /// What lies flat over the diorama.
    covered: Vec<Rect>,
}

impl Screen {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let brush = Brush::new(gpu)?;
        let (effects, diorama, quality) =
            (Effects::new(gpu)?, Diorama::new(&brush)?, Quality::for_driver(&gpu.name())?);
        let (world_target, frame, world, covered) = Default::default();
        let painter = Painter { brush, effects, diorama, quality, world_target, frame, world, covered };
        Ok(Self { painter, stand_in: None, viewport: Viewport::fit((1, 1), (1, 1)), window: (1, 1) })
    }

    /// Draws a speck of everything. A software driver compiles a shader when it is first used, and `open`
    /// has more time for that than `present`.
    pub fn rehearse(&mut self) -> Result<()> {
        let (scene, painter, size) = (Scene::default(), &mut self.painter, (16, 16));
        let area = Edges { right: 16.0, bottom: 16.0, ..Edges::default() };
        let speck = Target::new(&painter.brush.gpu, Format::Colors, size)?;
        let window = Sheet { target: None, ..Sheet::of(&speck) };
        painter.brush.pictures.load(&scene)?;
        painter.frame = area.into();
        painter.raise(&scene, &[Pass { area, ..Pass::default() }], &window, Pose::TABLE, 0.0)?;
        painter.world = None;
        for sheet in [window, Sheet::of(&speck)] {
            painter.brush.veil(&sheet, &Piece { color: WHITE, ..Piece::default() });
            for effect in [EffectKind::BLUR, EffectKind::FADE, EffectKind::PALETTE_SWAP] {
                let pass = Pass { effect, ..Pass::default() };
                painter.effects.apply(&painter.brush, &sheet, Region::whole(size), &pass, &[])?;
            }
        }
        Ok(())
    }

    pub fn is_moving(&self) -> bool {
        self.painter.world.is_some() && self.painter.diorama.is_moving()
    }

    /// Whether the mouse at this pixel of the window is on a game's world, and nothing is in between.
    pub fn is_on_the_world(&self, pointer: Event) -> bool {
        let flat = self.viewport.to_frame(pointer);
        let point = pair((flat.x, flat.y)).clamp(Vec2::ZERO, (self.painter.frame.max - 1.0).max(Vec2::ZERO));
        self.painter.world_fills() && !self.painter.covered.iter().any(|rect| rect.contains(point))
    }

    /// Moves a mouse event from the window's pixels to the frame's.
    pub fn to_frame(&self, event: Event) -> Event {
        if !event.is_pointer() || !self.is_on_the_world(event) {
            return self.viewport.to_frame(event);
        }
        let point = (pair((event.x, event.y)) + 0.5) / pair(self.window) * 2.0 - 1.0;
        let place = self.painter.diorama.place_at(point * Vec2::new(1.0, -1.0)).floor();
        event.at(place.x as i32, place.y as i32)
    }

    pub fn draw(&mut self, frame: &Frame, window: (i32, i32), pose: Pose, seconds: f32) -> Result<()> {
        let (scene, painter) = (frame.scene, &mut self.painter);
        let (gpu, whole) = (painter.brush.gpu.clone(), Region::whole(window));
        let room = (window.0 as usize, window.1 as usize);
        self.viewport = Viewport::fit_stretched((frame.width, frame.height), frame.pixel_aspect, room);
        self.window = window;
        painter.frame = Rect::new(Vec2::ZERO, Vec2::new(frame.width as f32, frame.height as f32));
        painter.world = None;
        painter.covered.clear();
        painter.brush.pictures.load(scene)?;
        let (off_screen, passes) =
            scene.passes().split_at(scene.passes().partition_point(|pass| pass.target != 0));
        off_screen.iter().try_for_each(|pass| painter.off_screen(scene, pass))?;

        let target = match passes.iter().any(|pass| pass.effect.0 != 0) {
            true => Some(Target::reuse(&mut self.stand_in, window, || Target::with_depth(&gpu, window, 0))?),
            false => None,
        };
        let Viewport { x, y, width, height, .. } = self.viewport;
        let origin = Vec2::new(x as f32, window.1 as f32 - y as f32);
        let scale = Vec2::new(width as f32, -(height as f32)) / painter.frame.max;
        let sheet = Sheet { target, size: window, origin, scale };
        sheet.aim(&gpu);
        gpu.clear(Color::NIGHT);
        let continues = |pass: &Pass| pass.flags.has(PassFlags::WORLD) && !pass.flags.has(PassFlags::FIRST);
        for run in passes.chunk_by(|_, next| continues(next)) {
            let raised = if is_worth_raising(scene, run) {
                painter.raise(scene, run, &sheet, pose, seconds)?
            } else {
                0
            };
            run[raised..].iter().try_for_each(|pass| painter.on_screen(scene, pass, &sheet))?;
        }
        if let Some(stand_in) = target {
            gpu.aim(None, whole);
            gpu.copy(stand_in, whole, whole);
        }
        Ok(())
    }
}

/// A game that paints its own pixels and has nothing that stands would only be a tilted picture.
fn is_worth_raising(scene: &Scene, passes: &[Pass]) -> bool {
    let mut pieces = passes.iter().flat_map(|pass| scene.pieces_of(pass));
    let screen = Rect::from(passes[0].area).area();
    let painted: f32 = pieces
        .clone()
        .filter(|piece| piece.kind == PieceKind::PIXELS)
        .map(|piece| Rect::around(piece).area())
        .sum();
    let stands = pieces.clone().any(|piece| piece.form != PieceForm::FLAT);
    passes[0].flags.has(PassFlags::WORLD) && pieces.next().is_some() && (stands || painted < screen / 4.0)
}

impl Painter {
    fn world_fills(&self) -> bool {
        self.world.is_some_and(|area| area.covers(self.frame))
    }

    fn off_screen(&mut self, scene: &Scene, pass: &Pass) -> Result<()> {
        let Some(sheet) = self.brush.pictures.target(pass.target).map(Sheet::of) else { return Ok(()) };
        let region = sheet.region(pass.area.into());
        if pass.flags.has(PassFlags::ERASE) {
            self.brush.gpu.aim(sheet.target, region);
            self.brush.gpu.clear(Color::NONE);
        }
        self.brush.paint(&sheet, pass.area.into(), scene.pieces_of(pass));
        self.effects.apply(&self.brush, &sheet, region, pass, scene.swaps_of(pass))
    }

    fn on_screen(&mut self, scene: &Scene, pass: &Pass, sheet: &Sheet) -> Result<()> {
        let (area, mut pieces) = (Rect::from(pass.area), scene.pieces_of(pass));
        if self.world_fills() {
            self.covered.extend(pieces.iter().map(|piece| Rect::around(piece).within(piece.clip.into())));
            // What dims the whole frame dims the whole diorama.
            if let [veil, rest @ ..] = pieces
                && veil.image == 0
                && Rect::around(veil).within(veil.clip.into()).covers(self.frame)
            {
                self.brush.veil(sheet, veil);
                pieces = rest;
            }
        }
        self.brush.paint(sheet, area, pieces);
        let area = if pass.flags.has(PassFlags::WORLD) { self.world.unwrap_or(area) } else { area };
        self.effects.apply(&self.brush, sheet, self.region(sheet, area), pass, scene.swaps_of(pass))
    }

    /// Returns how many of the passes it has drawn. The effects on all of it are left to do.
    fn raise(
        &mut self,
        scene: &Scene,
        passes: &[Pass],
        sheet: &Sheet,
        pose: Pose,
        seconds: f32,
    ) -> Result<usize> {
        let area = Rect::from(passes[0].area);
        let fills = area.covers(self.frame);
        self.world = Some(area);
        let region = self.region(sheet, area);
        let size = (region.width, region.height);
        let is_overall = |pass: &Pass| pass.count == 0 && Rect::from(pass.area).area() * 2.0 >= area.area();
        let drawn = passes.iter().rposition(|pass| !is_overall(pass)).map_or(1, |last| last + 1);
        if size.0.min(size.1) == 0 {
            return Ok(drawn);
        }
        let hud = scene.passes().iter().filter(|pass| pass.target == 0 && !pass.flags.has(PassFlags::WORLD));
        let (pose, stage) = match fills {
            true => (pose, Stage::under(hud.flat_map(|pass| scene.pieces_of(pass)), self.frame, sheet)),
            false => (Pose::TABLE, Stage::boxed(area)),
        };
        // Once it is lit, no colour would match.
        let swap = passes[drawn..].iter().find(|pass| pass.effect == EffectKind::PALETTE_SWAP);
        let world = World { scene, passes: &passes[..drawn], swap, pose, seconds, stage };

        let (gpu, (small, samples)) = (&self.brush.gpu, self.quality.for_view(size));
        if (small, samples) == (size, 0) {
            self.diorama.draw(&self.brush, &mut self.effects, &world, sheet.target, region)?;
        } else {
            // Samples can only be copied to the same place.
            let (whole, part) =
                if samples > 0 { (sheet.size, region) } else { (small, Region::whole(small)) };
            let target =
                Target::reuse(&mut self.world_target, whole, || Target::with_depth(gpu, whole, samples))?;
            self.diorama.draw(&self.brush, &mut self.effects, &world, Some(target), part)?;
            gpu.aim(sheet.target, region);
            gpu.copy(target, part, region);
        }
        Ok(drawn)
    }

    /// A diorama that has the whole frame also has the window's margins.
    fn region(&self, sheet: &Sheet, area: Rect) -> Region {
        match self.world_fills() && area.covers(self.frame) {
            true => Region::whole(sheet.size),
            false => sheet.region(area),
        }
    }
}
