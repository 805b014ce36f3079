//! Finds the faces of a voxel model that show, and joins those of one colour into rectangles.

use dot_vox::Voxel;

const SIDE: usize = 256;

pub struct Rectangle {
    /// They go anticlockwise, seen from outside.
    pub corners: [[usize; 3]; 4],
    /// This is an index of the palette.
    pub color: u8,
}

/// There is room for the largest model. Only the cells of a model's voxels are touched, so its size costs nothing.
pub struct VoxelGrid {
    /// Each cell has its colour plus 1, or 0. Then it has a bit for each side that is in a rectangle already.
    cells: Vec<[u8; 2]>,
}

impl VoxelGrid {
    pub fn new() -> Self {
        Self { cells: vec![[0; 2]; SIDE.pow(3)] }
    }

    /// Stops once it has more than `limit` rectangles.
    pub fn rectangles(&mut self, voxels: &[Voxel], limit: usize) -> Vec<Rectangle> {
        let mut places: Vec<_> = voxels.iter().map(|voxel| [voxel.z, voxel.y, voxel.x]).collect();
        for (voxel, place) in voxels.iter().zip(&places) {
            self.cells[index(position(*place))] = [voxel.i.saturating_add(1), 0];
        }
        // A rectangle grows upwards on both its axes, so it must be met at its lowest corner first.
        places.sort_unstable();
        let sides = places.iter().flat_map(|place| (0..6).map(|side| (position(*place), side)));
        let found = sides.filter_map(|(start, side)| self.grow(start, side)).take(limit + 1).collect();
        places.iter().for_each(|place| self.cells[index(position(*place))] = [0; 2]);
        found
    }

    /// Returns the colour of a side that shows and is in no rectangle yet. The odd sides face up their axes.
    fn open_side(&self, at: [usize; 3], side: usize) -> Option<u8> {
        let cell =
            |at: [usize; 3]| if at.iter().all(|part| *part < SIDE) { self.cells[index(at)] } else { [0; 2] };
        let mut beyond = at;
        beyond[side / 2] = at[side / 2].wrapping_add_signed(if side % 2 == 1 { 1 } else { -1 });
        let [color, done] = cell(at);
        color.checked_sub(1).filter(|_| done & (1 << side) == 0 && cell(beyond)[0] == 0)
    }

    fn grow(&mut self, start: [usize; 3], side: usize) -> Option<Rectangle> {
        let color = self.open_side(start, side)?;
        let (axis, is_upper) = (side / 2, side % 2 == 1);
        let at = |across: usize, down: usize, out: usize| {
            let mut at = start;
            at[axis] += out;
            at[(axis + 1) % 3] += across;
            at[(axis + 2) % 3] += down;
            at
        };
        let joins = |across, down| self.open_side(at(across, down, 0), side) == Some(color);
        let width = (1..=SIDE).find(|across| !joins(*across, 0))?;
        let height = (1..=SIDE).find(|down| !(0..width).all(|across| joins(across, *down)))?;
        for cell in 0..width * height {
            self.cells[index(at(cell % width, cell / width, 0))][1] |= 1 << side;
        }
        let mut corners = [(0, 0), (width, 0), (width, height), (0, height)]
            .map(|(across, down)| at(across, down, is_upper.into()));
        if !is_upper {
            corners.reverse();
        }
        Some(Rectangle { corners, color })
    }
}

fn position([z, y, x]: [u8; 3]) -> [usize; 3] {
    [x, y, z].map(usize::from)
}

fn index([x, y, z]: [usize; 3]) -> usize {
    (z * SIDE + y) * SIDE + x
}
