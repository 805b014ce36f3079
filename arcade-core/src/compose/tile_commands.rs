//! Starts the walk that a command for a map or a grid stands for.

use super::commands::{Command, CommandList, DrawOp};
use super::placement::Placement;
use super::span::Span;
use super::tiling::{Lens, MapCommand, MapWalk, Visit};
use crate::assets::Assets;

/// Does nothing for a command of another kind.
pub fn walk(
    list: &CommandList,
    command: &Command,
    lens: Lens,
    at: Placement,
    assets: &Assets,
    visit: impl Visit,
) {
    match command.op {
        DrawOp::TileGrid(grid) => {
            let states = list.states.get(grid.states.range()).unwrap_or_default();
            let state = |index: usize| states.get(index).map(|state: &Span| list.text(*state));
            let parts = (list.text(grid.name), state, list.bytes(grid.tiles));
            _ = grid.walk(parts, (assets, at.milliseconds(grid.time)), (lens, command.color), visit);
        }
        DrawOp::TileMap(MapCommand { name, layer, selection, time, changes }) => {
            let Some((map, layer)) = assets.tiled_map(list.text(name), list.text(layer)) else { return };
            let (changes, ms) = (list.bytes(changes), at.milliseconds(time));
            let walk = MapWalk { map: &map, changes, ms, tint: command.color, has_camera: true };
            _ = walk.run(layer.map(|index| (index, selection)), lens, visit);
        }
        _ => {}
    }
}
