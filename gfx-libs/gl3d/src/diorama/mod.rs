//! Draws a game's world as a lit diorama.

mod board;
mod camera;
mod extrude;
mod floor;
mod layout;
mod lighting;
mod meshes;
mod picking;
mod solids;

pub use camera::Pose;

use crate::effects::Effects;
use crate::gpu::{Blend, Depth, Instance, Program, Region, RenderTarget, bind_target};
use crate::quad_renderer::{QuadRenderer, flat_program};
use crate::rect::Rect;
use crate::safe_area::SafeArea;
use crate::surface::quad;
use crate::texture_cache::TextureId;
use arcade_api::abi::TILE;
use arcade_api::scene::{Edges, Pass, Piece, PieceForm, PieceKind, Scene};
use arcade_api::{Color, Result};
use board::Board;
use camera::{Camera, View};
use floor::FloorRenderer;
use glam::{Mat4, Vec2, Vec3};
use layout::{Layer, Layout, LayoutContext, Solid};
use lighting::Lighting;
use meshes::MeshCache;
use solids::SolidRenderer;

/// A tray holds the board. These give the width of its rim, its bottom and top, and its colour.
const RIM: f32 = 5.0;
const TRAY: [f32; 2] = [-11.0, 1.5];
const TRAY_COLOR: Color = Color::hex(0x45_4180);
/// The shade has premultiplied alpha, and fades over this much of the view.
const HUD_SHADE: Color = Color { r: 5, g: 4, b: 13, a: 205 };
const HUD_SHADE_FADES: f32 = 0.12;
/// The camera is closer to a world that scrolls, since in perspective it sees past the screen anyway.
const SCROLLING_ZOOM: f32 = 1.25;

/// This describes a world and how it is to be shown.
pub struct World<'a> {
    pub scene: &'a Scene,
    pub passes: &'a [Pass],
    /// This palette swap follows those passes, and applies to the whole world.
    pub swap: Option<&'a Pass>,
    /// These are drawn after the passes' own pieces. Only the warm-up has any.
    pub extra_pieces: &'a [Piece],
    pub pose: Pose,
    /// This much time has passed since the last frame.
    pub seconds: f32,
    pub safe_area: SafeArea,
}

pub struct Diorama {
    meshes: MeshCache,
    layout: Layout,
    filters: Vec<(usize, Pass)>,
    floor: FloorRenderer,
    solids: SolidRenderer,
    smooth: Program,
    backdrop: Program,
    /// The board and the camera start afresh when the screen's edges change.
    state: Option<(Edges, Board, Camera)>,
    view: View,
}

impl Diorama {
    pub fn new(renderer: &QuadRenderer) -> Result<Self> {
        let gpu = &renderer.gpu;
        Ok(Self {
            meshes: MeshCache::new(&renderer.quads),
            layout: Layout::default(),
            filters: Vec::new(),
            floor: FloorRenderer::new(gpu)?,
            solids: SolidRenderer::new(gpu)?,
            smooth: flat_program(gpu, include_str!("../shaders/smooth.frag"))?,
            backdrop: flat_program(gpu, include_str!("../shaders/backdrop.frag"))?,
            state: None,
            view: View::default(),
        })
    }

    /// Forgets the meshes of what the scene releases.
    pub fn release(&mut self, scene: &Scene) {
        scene.released().for_each(|id| self.meshes.release(id));
    }

    /// Makes the camera start at the next world, rather than ease towards it.
    pub fn reset_camera(&mut self) {
        self.state = None;
    }

    /// Returns whether another frame would differ, though the world stood still.
    pub fn is_moving(&self) -> bool {
        self.state.as_ref().is_some_and(|(.., camera)| camera.is_moving())
    }

    /// Returns the world's pixel that shows at `point` of the view, which runs from -1 to 1 upwards.
    pub fn unproject(&self, point: Vec2) -> Vec2 {
        picking::unproject(&self.view, &self.layout.solids, &self.meshes, point)
    }

    /// Fills `region` of the target, which has a depth buffer, or of the window. The passes' effects
    /// fall on the floor alone.
    pub fn draw(
        &mut self,
        renderer: &QuadRenderer,
        effects: &mut Effects,
        world: &World,
        target: Option<&RenderTarget>,
        region: Region,
    ) -> Result<()> {
        let lighting = self.arrange(renderer, world, region.width as f32 / region.height as f32);
        let (solids, camera) = (&self.layout.solids, self.view.matrix);
        self.solids.cast_shadows(renderer, solids, &lighting)?;
        let floor =
            self.floor.paint((renderer, effects, world.scene), &self.layout, &self.filters, &lighting)?;

        // Drawing goes from front to back, since a pixel that is hidden costs next to nothing.
        bind_target(&renderer.gpu, target, region);
        renderer.gpu.clear_depth();
        self.solids.draw(renderer, solids, Layer::Opaque, camera, &lighting);
        self.solids.draw(renderer, solids, Layer::Player, camera, &lighting);
        self.floor.bind();
        self.smooth.bind(camera);
        renderer.draw([floor], 1);
        self.backdrop.bind(Mat4::from_translation(Vec3::Z));
        let whole = Rect::centred(Vec2::ZERO, Vec2::splat(2.0));
        renderer.draw([quad(whole, whole, [0.0; 4])], 1);

        self.draw_flat(renderer, &self.layout.decals, Depth::Test);
        self.solids.draw(renderer, solids, Layer::Translucent, camera, &lighting);
        self.draw_flat(renderer, &self.layout.labels, Depth::Ignore);
        self.shade_edges(renderer, world.safe_area.hud);
        Ok(())
    }

    fn draw_flat(&self, renderer: &QuadRenderer, instances: &[(TextureId, Instance)], depth: Depth) {
        renderer.gpu.set(Blend::Over, depth);
        self.smooth.bind(self.view.matrix);
        for run in renderer.allowed(instances.chunk_by(|a, b| a.0 == b.0)) {
            renderer.textures.bind(run[0].0);
            renderer.draw(run.iter().map(|(_, instance)| *instance), 1);
        }
    }

    /// Darkens so much of the view's top and bottom, so that the HUD can be read there.
    fn shade_edges(&self, renderer: &QuadRenderer, height: f32) {
        let size = Vec2::new(2.0, 2.0 * (height + HUD_SHADE_FADES));
        let band = |y| {
            quad(
                Rect::centred(Vec2::Y * y, size),
                Rect::centred(Vec2::ZERO, size),
                [1.0, height * 0.8, HUD_SHADE_FADES, 0.0],
            )
        };
        self.floor.halo.bind(Mat4::IDENTITY);
        renderer.draw(
            [-1.0, 1.0]
                .map(|y| Instance { color: HUD_SHADE, ..band(y) })
                .into_iter()
                .filter(|_| height > 0.0),
            1,
        );
    }

    /// Moves the camera, and lays out what it sees.
    fn arrange<'a>(&mut self, renderer: &QuadRenderer, world: &World<'a>, aspect: f32) -> Lighting<'a> {
        let (scene, first) = (world.scene, &world.passes[0]);
        let (screen, focus) = (Rect::from(first.area), Vec2::from(first.focus));
        let needed = Board::under(world.passes.iter().flat_map(|pass| scene.pieces_of(pass)), screen);
        let SafeArea { visible, bounds, .. } = world.safe_area;
        let subject = |board: Board| {
            if board.scrolls { visible } else { board.rect.intersection(visible).grown(Vec2::splat(RIM)) }
        };
        let pose =
            Pose { zoom: world.pose.zoom * if needed.scrolls { SCROLLING_ZOOM } else { 1.0 }, ..world.pose };
        let (_, board, camera) = match &mut self.state {
            Some(state) if state.0 == first.area => state,
            state => state.insert((first.area, needed, Camera::new(pose, subject(needed), focus))),
        };
        *board = board.advance(needed, world.seconds);
        camera.advance(world.seconds, pose, subject(*board), focus);
        self.view =
            camera.view(aspect, bounds, [if board.scrolls { 0.0 } else { TRAY[0] }, TILE as f32 * 0.75]);

        let (whole, center) = (board.rect, camera.focus());
        let shown = whole.intersection(self.view.ground().grown(Vec2::splat(2.0 * TILE as f32))).snapped();
        let shown = Rect::new(shown.min, shown.size().max(Vec2::ONE));
        self.meshes.begin_frame();
        self.layout.begin(shown);
        self.filters.clear();
        let context = &mut LayoutContext {
            scene,
            textures: &renderer.textures,
            meshes: &mut self.meshes,
            view: &self.view,
        };
        for pass in world.passes.iter().chain(world.swap) {
            scene.pieces_of(pass).iter().for_each(|piece| self.layout.add(piece, context));
            self.filters.extend((pass.count == 0).then_some((self.layout.floor.len(), *pass)));
        }
        world.extra_pieces.iter().for_each(|piece| self.layout.add(piece, context));
        self.layout.finish(focus, context);
        self.layout.solids.extend(tray(whole, context));
        solids::sort(&mut self.layout.solids);
        self.meshes.upload(&renderer.quads);
        let swaps = world.swap.map_or(&[][..], |pass| scene.swaps_of(pass));
        Lighting { swaps, board: shown, lamp: [center.x, center.y, 1.6 / screen.size().max_element(), 0.0] }
    }
}

fn tray(board: Rect, context: &mut LayoutContext) -> impl Iterator<Item = Solid> + use<> {
    let (Rect { min, max }, outer) = (board, board.grown(Vec2::splat(RIM)));
    let sides = [
        Rect { max: Vec2::new(outer.max.x, min.y), ..outer },
        Rect { min: Vec2::new(outer.min.x, max.y), ..outer },
        Rect { min: Vec2::new(outer.min.x, min.y), max: Vec2::new(min.x, max.y) },
        Rect { min: Vec2::new(max.x, min.y), max: Vec2::new(outer.max.x, max.y) },
    ];
    let (source, plain) =
        context.textures.flat_instance(&Piece { kind: PieceKind::SHAPE, ..Piece::default() });
    context.meshes.get(None, PieceForm::BLOCK).into_iter().flat_map(move |cube| {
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
            Solid { source, mesh: cube, instance, rect, flat, layer: Layer::Opaque }
        })
    })
}
