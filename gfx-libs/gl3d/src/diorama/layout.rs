//! Decides for each piece of a world whether it lies on the floor, lies on a block, or stands.

use super::camera::View;
use super::meshes::{Mesh, Meshes};
use crate::gpu::Instance;
use crate::pictures::{Pictures, Source};
use crate::rect::Rect;
use crate::sheet::patch;
use arcade_api::Color;
use arcade_api::abi::TILE;
use arcade_api::scene::{Piece, PieceForm, PieceKind, Scene};
use glam::{Vec2, Vec3};

/// Past this many quads in a frame the rest lies flat, so that no game can stall the lib.
const MOST_QUADS: usize = 300_000;
pub const TALLEST: f32 = 8.0 * TILE as f32;
/// The side of the squares in which the heights of blocks are noted.
const CELL: f32 = 8.0;
/// How thick a billboard is, for a picture of one tile.
const THICKNESS: f32 = 4.5;
/// How far in from its picture's lower edge a billboard has its foot.
const FOOT: f32 = 4.0;

pub struct Solid {
    pub source: Source,
    pub mesh: Mesh,
    pub instance: Instance,
    /// Its picture's place on the floor: the box around it, and its corner and two sides.
    pub rect: Rect,
    pub flat: [Vec2; 3],
    pub role: Role,
}

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Opaque,
    /// It is where the action is, and shows through whatever hides it.
    Player,
    Clear,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Of the block on it.
    top: f32,
    /// How many things stood when the last one was put on it.
    covered_at: usize,
}

#[derive(Default)]
pub struct Layout {
    pub floor: Vec<Piece>,
    pub halos: Vec<Instance>,
    pub solids: Vec<Solid>,
    /// What lies on blocks, and text that something stands on.
    pub decals: Vec<(Source, Instance)>,
    /// Any other text, which nothing may hide.
    pub labels: Vec<(Source, Instance)>,
    /// Text that is yet to be put in one of those, and how many things stood before it.
    text: Vec<(Piece, f32, usize)>,
    stood: usize,
    board: Rect,
    columns: usize,
    grid: Vec<Cell>,
    line_height: f32,
    quads: usize,
    sprites: usize,
}

/// What a layout is made with.
pub struct Tools<'a> {
    pub scene: &'a Scene,
    pub pictures: &'a Pictures,
    pub meshes: &'a mut Meshes,
    pub view: &'a View,
}

impl Layout {
    pub fn begin(&mut self, board: Rect) {
        let cells = (board.size() / CELL).ceil();
        (self.board, self.columns, self.quads, self.sprites) = (board, cells.x as usize, 0, 0);
        self.floor.clear();
        self.halos.clear();
        self.solids.clear();
        self.decals.clear();
        self.labels.clear();
        self.stood = 0;
        self.grid.clear();
        self.grid.resize(cells.element_product() as usize, Cell::default());
    }

    pub fn finish(&mut self, focus: Vec2, tools: &Tools) {
        for (piece, height, stood) in &self.text {
            let is_covered = self.cells(Rect::around(piece)).any(|cell| self.grid[cell].covered_at > *stood);
            if is_covered { &mut self.decals } else { &mut self.labels }
                .push(floating(piece, *height, tools));
        }
        self.text.clear();
        let is_small = |solid: &Solid| solid.rect.size().max_element() <= 3.0 * TILE as f32;
        let distance = |solid: &Solid| solid.rect.middle().distance(focus);
        let near = self.solids.iter_mut().rev().filter(|solid| is_small(solid) && solid.rect.contains(focus));
        if let Some(solid) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            solid.role = solid.role.max(Role::Player);
        }
    }

    pub fn add(&mut self, piece: &Piece, tools: &mut Tools) {
        let rect = Rect::around(piece);
        let seen = rect.within(piece.clip.into()).within(self.board);
        if piece.kind == PieceKind::LINE {
            self.line_height = self.cells(seen).map(|cell| self.grid[cell].top).fold(0.0, f32::max) + 1.0;
        }
        if seen.area() <= 0.0 || piece.color.a == 0 {
            return;
        }
        if [PieceKind::LINE, PieceKind::GLYPH].contains(&piece.kind) {
            return self.text.push((*piece, self.line_height, self.stood));
        }
        let under = self
            .cells(Rect::centred(seen.middle(), Vec2::splat(CELL)))
            .next()
            .map_or(0.0, |cell| self.grid[cell].top);
        let stands = [PieceForm::BLOCK, PieceForm::BILLBOARD, PieceForm::VOXELS].contains(&piece.form)
            && piece.height > 0.0
            && self.quads < MOST_QUADS;
        match stands.then(|| tools.meshes.get(tools.scene.image_of(piece), piece.form)).flatten() {
            // A solid cannot be cut, so it shows if most of it would.
            Some(_) if seen.area() < rect.area() * 0.3 && piece.image != 0 => {}
            Some(mesh) => self.stand(piece, mesh, under, tools),
            None if under > 0.0 && rect.size().max_element() <= 3.0 * TILE as f32 => {
                self.decals.push(floating(piece, under + 0.2, tools))
            }
            None => self.lay(piece, seen),
        }
    }

    fn lay(&mut self, piece: &Piece, seen: Rect) {
        self.floor.push(*piece);
        // A large patch of colour over things is a curtain, or the dark.
        if piece.image == 0
            && seen.area() >= self.board.area() / 64.0
            && seen.size().min_element() >= TILE as f32
        {
            let Color { r, g, b, a } = piece.color;
            let [r, g, b] = [r, g, b].map(|part| 255 - (u16::from(255 - part) * u16::from(a) / 255) as u8);
            self.solids.retain_mut(|solid| {
                let is_under = seen.contains(solid.rect.middle());
                if is_under {
                    solid.instance.color = solid.instance.color.tinted(Color { r, g, b, a: 255 });
                }
                !is_under || a < 255
            });
        }
    }

    fn stand(&mut self, piece: &Piece, mesh: Mesh, under: f32, tools: &Tools) {
        let (rect, (source, lying)) = (Rect::around(piece), tools.pictures.lying(piece));
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(Vec2::from);
        // Where two of one height overlap, the later one wins, as it would in a flat picture.
        self.sprites += usize::from(piece.kind != PieceKind::TILE);
        let nudge = if piece.kind == PieceKind::TILE { 0.0 } else { 0.02 * (1 + self.sprites % 16) as f32 };
        let height = piece.height.min(TALLEST) + nudge;
        let axes = match piece.form {
            PieceForm::BILLBOARD => {
                let View { right, standing, .. } = *tools.view;
                let scale = piece.height.min(TALLEST) / rect.size().y;
                let upright = |flat: Vec2| (right * flat.x - standing * flat.y) * scale;
                let foot = Vec2::new(rect.middle().x, rect.max.y - FOOT.min(rect.size().y / 4.0));
                let middle = foot.extend(under) + standing * height / 2.0;
                let depth = standing.cross(right) * (THICKNESS * scale + nudge);
                [
                    middle + upright(corner - rect.middle()) - depth * 0.3,
                    upright(across),
                    upright(down),
                    depth,
                ]
            }
            PieceForm::BLOCK => {
                let top = height.max(under + 0.4);
                self.cells(rect).for_each(|cell| self.grid[cell].top = top);
                [corner.extend(0.0), across.extend(0.0), down.extend(0.0), Vec3::Z * top]
            }
            _ => [corner.extend(under), across.extend(0.0), down.extend(0.0), Vec3::Z * height],
        };
        let takes_shadows = f32::from(u8::from(piece.form != PieceForm::BILLBOARD));
        let extras = [mesh.first as f32, mesh.quads as f32, takes_shadows, 0.0];
        let [corner, across, down, up] = [0, 1, 2, 3].map(|axis| axes[axis].extend(extras[axis]).to_array());
        let instance = Instance { corner, across, down, up, ..lying };
        let role = if piece.color.a < 255 { Role::Clear } else { Role::Opaque };
        let flat = [piece.corner, piece.across, piece.down].map(Vec2::from);
        self.solids.push(Solid { source, mesh, instance, rect, flat, role });
        self.stood += 1;
        self.cells(rect).for_each(|cell| self.grid[cell].covered_at = self.stood);
        self.quads += mesh.quads;
        if under == 0.0 {
            self.halo(piece, mesh);
        }
    }

    /// A block darkens the floor at its foot, and anything else sheds its colour on it.
    fn halo(&mut self, piece: &Piece, mesh: Mesh) {
        let [corner, across, down] = [piece.corner, piece.across, piece.down].map(Vec2::from);
        let (middle, size) = (mesh.footprint.middle(), mesh.footprint.size());
        let (middle, size) =
            (corner + across * middle.x + down * middle.y, (across * size.x).abs() + (down * size.y).abs());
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
        let place =
            patch(Rect::centred(middle, size), Rect::centred(Vec2::ZERO, size), [core.x, core.y, reach, 0.0]);
        self.halos.push(Instance { color, ..place });
    }

    /// Those whose middles are in `rect`.
    fn cells(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, inside) = (self.columns, rect.within(self.board));
        let [min, max] = [inside.min, inside.max].map(|edge| ((edge - self.board.min) / CELL).round());
        (min.y as usize..max.y as usize)
            .flat_map(move |row| row * columns + min.x as usize..row * columns + max.x as usize)
    }
}

fn floating(piece: &Piece, height: f32, tools: &Tools) -> (Source, Instance) {
    let (source, mut instance) = tools.pictures.lying(piece);
    instance.corner[2] = height;
    (source, instance)
}
