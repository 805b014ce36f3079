//! Decides for each piece of a world whether it lies on the floor, lies on a block, or stands.

use super::camera::View;
use super::meshes::{Mesh, MeshCache};
use crate::gpu::Instance;
use crate::rect::Rect;
use crate::surface::quad;
use crate::texture_cache::{TextureCache, TextureId};
use arcade_api::Color;
use arcade_api::abi::TILE;
use arcade_api::scene::{Piece, PieceForm, PieceKind, Scene};
use glam::{Vec2, Vec3};

/// Past this many quads in a frame the rest lies flat, so that no game can stall the lib.
const MAX_QUADS: usize = 300_000;
/// The same goes once the solids, with their sides, could cover the board this many times.
const MAX_COVERAGE: f32 = 24.0;
/// A sprite's own mesh gives way to its other form once it would pass this share of either limit.
const OWN_MESH_SHARE: f32 = 0.75;
/// Each curtain looks at every solid, so only this many in a frame fall on them.
const MAX_CURTAINS: usize = 256;
pub const MAX_HEIGHT: f32 = 8.0 * TILE as f32;
/// The heights of blocks are recorded in squares of this size.
const CELL: f32 = 8.0;
/// A billboard of one tile is this thick.
const BILLBOARD_THICKNESS: f32 = 4.5;
/// A billboard's foot is this far above the lower edge of its image.
const BILLBOARD_FOOT: f32 = 4.0;

pub struct Solid {
    pub source: TextureId,
    pub mesh: Mesh,
    pub instance: Instance,
    /// Lying flat, its image would have this bounding box, and the corner and two sides in `flat`.
    pub rect: Rect,
    pub flat: [Vec2; 3],
    pub layer: Layer,
}

/// The layers are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Opaque,
    /// The player is where the action is, and shows through whatever hides it.
    Player,
    Translucent,
}

#[derive(Clone, Copy, Default)]
struct GridCell {
    /// The block on this cell is this high.
    top: f32,
    /// This many solids had been added when the last one was put on this cell.
    covered_at: usize,
}

#[derive(Default)]
pub struct Layout {
    pub floor: Vec<Piece>,
    pub halos: Vec<Instance>,
    pub solids: Vec<Solid>,
    /// These are pieces that lie on blocks, and text that a solid stands on.
    pub decals: Vec<(TextureId, Instance)>,
    /// These are all other text, which nothing may hide.
    pub labels: Vec<(TextureId, Instance)>,
    /// This text is yet to become decals or labels. Each piece has its height and the number of solids
    /// before it.
    text: Vec<(Piece, f32, usize)>,
    solid_count: usize,
    board: Rect,
    columns: usize,
    grid: Vec<GridCell>,
    line_height: f32,
    quads: usize,
    solid_area: f32,
    curtains: usize,
    sprites: usize,
}

pub struct LayoutContext<'a> {
    pub scene: &'a Scene,
    pub textures: &'a TextureCache,
    pub meshes: &'a mut MeshCache,
    pub view: &'a View,
}

impl Layout {
    pub fn begin(&mut self, board: Rect) {
        let cells = (board.size() / CELL).ceil();
        (self.board, self.columns, self.quads, self.sprites) = (board, cells.x as usize, 0, 0);
        (self.solid_area, self.curtains) = (0.0, 0);
        self.floor.clear();
        self.halos.clear();
        self.solids.clear();
        self.decals.clear();
        self.labels.clear();
        self.solid_count = 0;
        self.grid.clear();
        self.grid.resize(cells.element_product() as usize, GridCell::default());
    }

    pub fn finish(&mut self, focus: Vec2, context: &LayoutContext) {
        for (piece, height, solid_count) in &self.text {
            let is_covered =
                self.cells(Rect::bounding(piece)).any(|cell| self.grid[cell].covered_at > *solid_count);
            if is_covered { &mut self.decals } else { &mut self.labels }
                .push(floating(piece, *height, context));
        }
        self.text.clear();
        let is_small = |solid: &Solid| solid.rect.size().max_element() <= 3.0 * TILE as f32;
        let distance = |solid: &Solid| solid.rect.center().distance(focus);
        let near = self.solids.iter_mut().rev().filter(|solid| is_small(solid) && solid.rect.contains(focus));
        if let Some(solid) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            solid.layer = solid.layer.max(Layer::Player);
        }
    }

    pub fn add(&mut self, piece: &Piece, context: &mut LayoutContext) {
        let rect = Rect::bounding(piece);
        let visible = rect.intersection(piece.clip.into()).intersection(self.board);
        if piece.kind == PieceKind::LINE {
            self.line_height = self.cells(visible).map(|cell| self.grid[cell].top).fold(0.0, f32::max) + 1.0;
        }
        if visible.area() <= 0.0 || piece.color.a == 0 {
            return;
        }
        if [PieceKind::LINE, PieceKind::GLYPH].contains(&piece.kind) {
            return self.text.push((*piece, self.line_height, self.solid_count));
        }
        let under = self
            .cells(Rect::centred(visible.center(), Vec2::splat(CELL)))
            .next()
            .map_or(0.0, |cell| self.grid[cell].top);
        let stands = [PieceForm::BLOCK, PieceForm::BILLBOARD, PieceForm::VOXELS].contains(&piece.form)
            && piece.height > 0.0
            && self.quads < MAX_QUADS
            && self.solid_area < self.board.area() * MAX_COVERAGE;
        let own = self.own_mesh(piece, context);
        let raised = || stands.then(|| context.meshes.get(context.scene.image_of(piece), piece.form))?;
        match own.or_else(raised) {
            // A solid cannot be cut, so it shows if most of it would.
            Some(_) if visible.area() < rect.area() * 0.3 && piece.image != 0 => {}
            Some(mesh) => self.add_solid(piece, mesh, under, context),
            None if under > 0.0 && rect.size().max_element() <= 3.0 * TILE as f32 => {
                self.decals.push(floating(piece, under + 0.2, context))
            }
            None => self.add_flat(piece, visible),
        }
    }

    fn own_mesh(&self, piece: &Piece, context: &mut LayoutContext) -> Option<Mesh> {
        let own = context.scene.mesh_of(piece)?;
        let has_room = (self.quads + own.triangles().len()) as f32 <= MAX_QUADS as f32 * OWN_MESH_SHARE;
        let mesh = has_room.then(|| context.meshes.get_own(own))??;
        let area = self.solid_area + own_area(piece, mesh)?;
        (area <= self.board.area() * MAX_COVERAGE * OWN_MESH_SHARE).then_some(mesh)
    }

    fn add_flat(&mut self, piece: &Piece, visible: Rect) {
        self.floor.push(*piece);
        // A large patch of colour over things is a curtain, or the dark.
        if piece.image == 0
            && visible.area() >= self.board.area() / 64.0
            && visible.size().min_element() >= TILE as f32
            && self.curtains < MAX_CURTAINS
        {
            self.curtains += 1;
            let Color { r, g, b, a } = piece.color;
            let [r, g, b] = [r, g, b].map(|part| 255 - (u16::from(255 - part) * u16::from(a) / 255) as u8);
            self.solids.retain_mut(|solid| {
                let is_under = visible.contains(solid.rect.center());
                if is_under {
                    solid.instance.color = solid.instance.color.tinted(Color { r, g, b, a: 255 });
                }
                !is_under || a < 255
            });
        }
    }

    fn add_solid(&mut self, piece: &Piece, mesh: Mesh, under: f32, context: &LayoutContext) {
        let piece = &match mesh.own {
            // It carries what is drawn over it if the sprite's other form would, and never leans.
            Some(_) => {
                let form = if piece.form == PieceForm::BLOCK { piece.form } else { PieceForm::VOXELS };
                Piece { image: piece.mesh_image, height: piece.mesh_height, form, ..*piece }
            }
            None => *piece,
        };
        let (rect, (source, flat_instance)) = (Rect::bounding(piece), context.textures.flat_instance(piece));
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(Vec2::from);
        // Where two of one height overlap, the later one wins, as it would in a flat picture.
        self.sprites += usize::from(piece.kind != PieceKind::TILE);
        let depth_bias =
            if piece.kind == PieceKind::TILE { 0.0 } else { 0.02 * (1 + self.sprites % 16) as f32 };
        let height = piece.height.min(MAX_HEIGHT) + depth_bias;
        let axes = match piece.form {
            PieceForm::BILLBOARD => {
                let View { right, standing, .. } = *context.view;
                let scale = piece.height.min(MAX_HEIGHT) / rect.size().y;
                let upright = |flat: Vec2| (right * flat.x - standing * flat.y) * scale;
                let foot = Vec2::new(rect.center().x, rect.max.y - BILLBOARD_FOOT.min(rect.size().y / 4.0));
                let center = foot.extend(under) + standing * height / 2.0;
                let depth = standing.cross(right) * (BILLBOARD_THICKNESS * scale + depth_bias);
                [
                    center + upright(corner - rect.center()) - depth * 0.3,
                    upright(across),
                    upright(down),
                    depth,
                ]
            }
            PieceForm::BLOCK if mesh.own.is_some() => {
                self.cells(rect).for_each(|cell| self.grid[cell].top = under + height);
                [corner.extend(under), across.extend(0.0), down.extend(0.0), Vec3::Z * height]
            }
            PieceForm::BLOCK => {
                let top = height.max(under + 0.4);
                self.cells(rect).for_each(|cell| self.grid[cell].top = top);
                [corner.extend(0.0), across.extend(0.0), down.extend(0.0), Vec3::Z * top]
            }
            _ => [corner.extend(under), across.extend(0.0), down.extend(0.0), Vec3::Z * height],
        };
        let takes_shadows = f32::from(u8::from(piece.form != PieceForm::BILLBOARD));
        let extras = [mesh.first as f32, mesh.quads as f32, takes_shadows, f32::from(mesh.own.is_some())];
        let [corner, across, down, up] = [0, 1, 2, 3].map(|axis| axes[axis].extend(extras[axis]).to_array());
        let instance = Instance { corner, across, down, up, ..flat_instance };
        let layer = if piece.color.a < 255 { Layer::Translucent } else { Layer::Opaque };
        let flat = [piece.corner, piece.across, piece.down].map(Vec2::from);
        self.solids.push(Solid { source, mesh, instance, rect, flat, layer });
        self.solid_count += 1;
        self.cells(rect).for_each(|cell| self.grid[cell].covered_at = self.solid_count);
        self.quads += mesh.quads;
        let area = (rect.size() + height).element_product().min(self.board.area());
        self.solid_area += own_area(piece, mesh).unwrap_or(area);
        if under == 0.0 {
            self.add_halo(piece, mesh);
        }
    }

    /// A block darkens the floor at its foot, and anything else sheds its colour on it.
    fn add_halo(&mut self, piece: &Piece, mesh: Mesh) {
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(Vec2::from);
        let (center, size) = (mesh.footprint.center(), mesh.footprint.size());
        let (center, size) =
            (corner + across * center.x + down * center.y, (across * size.x).abs() + (down * size.y).abs());
        let (core, reach, color) = if piece.form == PieceForm::BLOCK {
            (size / 2.0, 5.0, Color { a: 70, ..Color::NONE })
        } else {
            let strength = if piece.kind == PieceKind::TILE { 42.0 } else { 70.0 };
            let [r, g, b] = (mesh.glow * strength).to_array().map(|part| part as u8);
            let reach = (size.min_element() * 2.0).clamp(8.0, 30.0);
            ((size - size.min_element()) / 2.0, reach, Color { r, g, b, a: 0 })
        };
        let opacity = piece.color.a;
        let color = color.tinted(piece.color).tinted(Color { r: opacity, g: opacity, b: opacity, a: 255 });
        let size = (core + reach) * 2.0;
        let position =
            quad(Rect::centred(center, size), Rect::centred(Vec2::ZERO, size), [core.x, core.y, reach, 0.0]);
        self.halos.push(Instance { color, ..position });
    }

    /// Returns the cells whose centres are in `rect`.
    fn cells(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, inside) = (self.columns, rect.intersection(self.board));
        let [min, max] = [inside.min, inside.max].map(|edge| ((edge - self.board.min) / CELL).round());
        (min.y as usize..max.y as usize)
            .flat_map(move |row| row * columns + min.x as usize..row * columns + max.x as usize)
    }
}

/// Returns about the area that the faces of a sprite's own mesh fill, seen from one side.
fn own_area(piece: &Piece, mesh: Mesh) -> Option<f32> {
    let side = Rect::bounding(piece).size().max_element().max(piece.mesh_height.min(MAX_HEIGHT));
    mesh.own.map(|own| own.area * side * side / 2.0)
}

fn floating(piece: &Piece, height: f32, context: &LayoutContext) -> (TextureId, Instance) {
    let (source, mut instance) = context.textures.flat_instance(piece);
    instance.corner[2] = height;
    (source, instance)
}
