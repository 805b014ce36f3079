//! A game's world as a lit diorama.

mod board;
mod camera;
mod floor;
mod layout;
mod meshes;
mod picking;
mod relief;
mod solids;

pub use camera::Pose;

use crate::brush::{Brush, flat_program};
use crate::effects::Effects;
use crate::gpu::{Blend, Depth, Instance, Program, Region, Target};
use crate::pictures::Source;
use crate::rect::Rect;
use crate::sheet::patch;
use crate::stage::Stage;
use arcade_api::abi::TILE;
use arcade_api::scene::{Edges, Pass, Piece, PieceForm, PieceKind, Scene, Swap};
use arcade_api::{Color, Result};
use board::Board;
use camera::{Camera, View};
use floor::Floor;
use glam::{Mat4, Vec2, Vec3};
use layout::{Layout, Role, Solid, Tools};
use meshes::Meshes;
use solids::Solids;

/// The tray that holds the board: how wide its rim is, how far it goes down and up, and its colour.
const RIM: f32 = 5.0;
const TRAY: [f32; 2] = [-11.0, 1.5];
const TRAY_COLOR: Color = Color::hex(0x45_4180);
/// Multiplied by its opacity; and over how much of the view it fades.
const HUD_SHADE: Color = Color { r: 5, g: 4, b: 13, a: 205 };
const HUD_SHADE_FADES: f32 = 0.12;
/// The camera is closer to a world that scrolls, since in perspective it sees past the screen anyway.
const SCROLLING_ZOOM: f32 = 1.25;

/// A world, and how it is to be shown.
pub struct World<'a> {
    pub scene: &'a Scene,
    pub passes: &'a [Pass],
    /// A palette swap on all of it that comes after those passes.
    pub swap: Option<&'a Pass>,
    pub pose: Pose,
    /// Since the last frame.
    pub seconds: f32,
    pub stage: Stage,
}

pub struct Lighting<'a> {
    /// The part of the world that is drawn.
    board: Rect,
    /// As `shaders/common.glsl` describes it.
    lamp: [f32; 4],
    /// The colours to replace before any light falls on them.
    swaps: &'a [Swap],
}

pub struct Diorama {
    meshes: Meshes,
    layout: Layout,
    filters: Vec<(usize, Pass)>,
    floor: Floor,
    solids: Solids,
    smooth: Program,
    backdrop: Program,
    /// With the screen that they are for.
    state: Option<(Edges, Board, Camera)>,
    view: View,
}

impl Diorama {
    pub fn new(brush: &Brush) -> Result<Self> {
        let gpu = &brush.gpu;
        Ok(Self {
            meshes: Meshes::new(&brush.quads),
            layout: Layout::default(),
            filters: Vec::new(),
            floor: Floor::new(gpu)?,
            solids: Solids::new(gpu)?,
            smooth: flat_program(gpu, include_str!("../shaders/smooth.frag"))?,
            backdrop: flat_program(gpu, include_str!("../shaders/backdrop.frag"))?,
            state: None,
            view: View::default(),
        })
    }

    /// Whether another frame would differ, though the world stood still.
    pub fn is_moving(&self) -> bool {
        self.state.as_ref().is_some_and(|(.., camera)| camera.is_moving())
    }

    /// The world's pixel that shows at `point` of the view, which runs from -1 to 1 upwards.
    pub fn place_at(&self, point: Vec2) -> Vec2 {
        picking::place_at(&self.view, &self.layout.solids, point)
    }

    /// Fills `region` of the target, which has a depth buffer, or of the window. The passes' effects
    /// fall on the floor alone.
    pub fn draw(
        &mut self,
        brush: &Brush,
        effects: &mut Effects,
        world: &World,
        target: Option<&Target>,
        region: Region,
    ) -> Result<()> {
        let lighting = self.arrange(brush, world, region.width as f32 / region.height as f32);
        let (solids, camera) = (&self.layout.solids, self.view.matrix);
        self.solids.cast_shadows(brush, solids, &lighting)?;
        let floor =
            self.floor.paint((brush, effects, world.scene), &self.layout, &self.filters, &lighting)?;

        // From the front to the back, since a pixel that is hidden costs next to nothing.
        brush.gpu.aim(target, region);
        brush.gpu.clear_depth();
        self.solids.draw(brush, solids, Role::Opaque, camera, &lighting);
        self.solids.draw(brush, solids, Role::Player, camera, &lighting);
        self.floor.bind();
        self.smooth.start(camera);
        brush.draw([floor], 1);
        self.backdrop.start(Mat4::from_translation(Vec3::Z));
        let whole = Rect::centred(Vec2::ZERO, Vec2::splat(2.0));
        brush.draw([patch(whole, whole, [0.0; 4])], 1);

        self.lay(brush, &self.layout.decals, Depth::Test);
        self.solids.draw(brush, solids, Role::Clear, camera, &lighting);
        self.lay(brush, &self.layout.labels, Depth::Ignore);
        self.shade_edges(brush, world.stage.hud);
        Ok(())
    }

    fn lay(&self, brush: &Brush, things: &[(Source, Instance)], depth: Depth) {
        brush.gpu.set(Blend::Over, depth);
        self.smooth.start(self.view.matrix);
        for run in things.chunk_by(|a, b| a.0 == b.0) {
            brush.pictures.bind(run[0].0);
            brush.draw(run.iter().map(|(_, thing)| *thing), 1);
        }
    }

    /// Darkens so much of the view's top and bottom, so that the HUD can be read there.
    fn shade_edges(&self, brush: &Brush, height: f32) {
        let size = Vec2::new(2.0, 2.0 * (height + HUD_SHADE_FADES));
        let band = |y| {
            patch(
                Rect::centred(Vec2::Y * y, size),
                Rect::centred(Vec2::ZERO, size),
                [1.0, height * 0.8, HUD_SHADE_FADES, 0.0],
            )
        };
        self.floor.halo.start(Mat4::IDENTITY);
        brush.draw(
            [-1.0, 1.0]
                .map(|y| Instance { color: HUD_SHADE, ..band(y) })
                .into_iter()
                .filter(|_| height > 0.0),
            1,
        );
    }

    /// Moves the camera, and lays out what it sees.
    fn arrange<'a>(&mut self, brush: &Brush, world: &World<'a>, aspect: f32) -> Lighting<'a> {
        let (scene, first) = (world.scene, &world.passes[0]);
        let (screen, focus) = (Rect::from(first.area), Vec2::from(first.focus));
        let needed = Board::under(world.passes.iter().flat_map(|pass| scene.pieces_of(pass)), screen);
        let Stage { seen, room, .. } = world.stage;
        let subject =
            |board: Board| if board.scrolls { seen } else { board.rect.within(seen).grown(Vec2::splat(RIM)) };
        let pose =
            Pose { zoom: world.pose.zoom * if needed.scrolls { SCROLLING_ZOOM } else { 1.0 }, ..world.pose };
        let (_, board, camera) = match &mut self.state {
            Some(state) if state.0 == first.area => state,
            state => state.insert((first.area, needed, Camera::new(pose, subject(needed), focus))),
        };
        *board = board.becomes(needed, world.seconds);
        camera.advance(world.seconds, pose, subject(*board), focus);
        self.view =
            camera.view(aspect, room, [if board.scrolls { 0.0 } else { TRAY[0] }, TILE as f32 * 0.75]);

        let (whole, middle) = (board.rect, camera.focus());
        let shown = whole.within(self.view.ground().grown(Vec2::splat(2.0 * TILE as f32))).snapped();
        let shown = Rect::new(shown.min, shown.size().max(Vec2::ONE));
        self.meshes.begin_frame();
        self.layout.begin(shown);
        self.filters.clear();
        let tools =
            &mut Tools { scene, pictures: &brush.pictures, meshes: &mut self.meshes, view: &self.view };
        for pass in world.passes.iter().chain(world.swap) {
            scene.pieces_of(pass).iter().for_each(|piece| self.layout.add(piece, tools));
            self.filters.extend((pass.count == 0).then_some((self.layout.floor.len(), *pass)));
        }
        self.layout.finish(focus, tools);
        self.layout.solids.extend(tray(whole, tools));
        solids::sort(&mut self.layout.solids);
        self.meshes.send(&brush.quads);
        let swaps = world.swap.map_or(&[][..], |pass| scene.swaps_of(pass));
        Lighting { swaps, board: shown, lamp: [middle.x, middle.y, 1.6 / screen.size().max_element(), 0.0] }
    }
}

fn tray(board: Rect, tools: &mut Tools) -> impl Iterator<Item = Solid> + use<> {
    let (Rect { min, max }, outer) = (board, board.grown(Vec2::splat(RIM)));
    let sides = [
        Rect { max: Vec2::new(outer.max.x, min.y), ..outer },
        Rect { min: Vec2::new(outer.min.x, max.y), ..outer },
        Rect { min: Vec2::new(outer.min.x, min.y), max: Vec2::new(min.x, max.y) },
        Rect { min: Vec2::new(max.x, min.y), max: Vec2::new(outer.max.x, max.y) },
    ];
    let (source, plain) = tools.pictures.lying(&Piece { kind: PieceKind::SHAPE, ..Piece::default() });
    tools.meshes.get(None, PieceForm::BLOCK).into_iter().flat_map(move |cube| {
        sides.map(|rect| {
            let instance = Instance {
                corner: [rect.min.x, rect.min.y, TRAY[0], cube.first as f32],
                across: [rect.size().x, 0.0, 0.0, cube.quads as f32],
                down: [0.0, rect.size().y, 0.0, 0.0],
                up: [0.0, 0.0, TRAY[1] - TRAY[0], 0.0],
                color: TRAY_COLOR,
                ..plain
            };
            let flat = [rect.min, rect.size() * Vec2::X, rect.size() * Vec2::Y];
            Solid { source, mesh: cube, instance, rect, flat, role: Role::Opaque }
        })
    })
}
