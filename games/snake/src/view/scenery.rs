//! The ground, and the hedge or the open edge around it.

use crate::board::{Board, Edges};
use arcade_api::prelude::*;
use arcade_kit::Point;

const GROUND: [&str; 4] = ["dark", "light", "dark-tuft", "light-tuft"];
const HEDGE: [&str; 3] = ["leaves", "blossom", "berries"];
/// Row by row, as they lie around the board.
const EDGE: [&str; 9] =
    ["top-left", "top", "top-right", "left", "", "right", "bottom-left", "bottom", "bottom-right"];

pub fn draw(board: &Board, canvas: &mut Canvas) {
    let ground: Vec<u8> = board.cells().map(ground_tile).collect();
    canvas.draw(Tiles::new(Sprite::new("ground.spr"), &GROUND, board.width as usize, &ground));

    let (sprite, states) = match board.edges {
        Edges::Walled => ("hedge.spr", &HEDGE[..]),
        Edges::Open => ("edge.spr", &EDGE[..]),
    };
    let border: Vec<u8> = board.cells_and_border().map(|cell| border_tile(board, cell)).collect();
    canvas.draw(Tiles::new(Sprite::new(sprite), states, board.width as usize + 2, &border).at_tile(-1, -1));
}

fn ground_tile(cell: Point) -> u8 {
    let light = (cell.x + cell.y) % 2 == 1;
    let tuft = scatter(cell, 19) == 0;
    1 + u8::from(light) + 2 * u8::from(tuft)
}

fn border_tile(board: &Board, cell: Point) -> u8 {
    // 0 before the board, 1 on it, 2 past it.
    let side = |place: i32, size: i32| u8::from(place >= 0) + u8::from(place >= size);
    match (side(cell.x, board.width), side(cell.y, board.height), board.edges) {
        (1, 1, _) => 0,
        (column, row, Edges::Open) => 1 + row * 3 + column,
        (_, _, Edges::Walled) => match scatter(cell, 9) {
            0 => 2,
            1 => 3,
            _ => 1,
        },
    }
}

/// A number below `bound` that looks random and is always the same for a cell.
fn scatter(cell: Point, bound: u32) -> u32 {
    Rng::new((cell.y * super::COLUMNS + cell.x) as u64).below(bound)
}
