//! Turns a game's map into things to draw.

use crate::bridge::Map;
use crate::layout::Layout;
use crate::scene::Item;
use crate::sprites::Sprites;
use arcade_api::abi::TILE;
use arcade_api::{Color, Place, Rect, Resources, Result};

pub fn items(
    map: &Map,
    ground: Option<Color>,
    layout: &Layout,
    sprites: &mut Sprites,
    resources: Resources,
) -> Result<Vec<Item>> {
    let (side, area, places) = (layout.tile, layout.map, map.columns * map.rows);
    // A map with no ground gets one, so that the player sees where it ends.
    let floor = Rect::new(area.width, area.height, ground.unwrap_or(Color::INK));
    let mut items = vec![Item::Rect(floor.at(area.x, area.y))];
    let mut is_bare = vec![true; places];
    for (index, tile) in map.tiles.iter().enumerate() {
        let place = index % places;
        let along = |start: i32, tiles: usize, shift: f64| {
            let shift = if shift.is_finite() { shift } else { 0.0 };
            f64::from(start) + ((tiles as f64 + shift) * f64::from(side)).round()
        };
        let x = along(area.x, place % map.columns, tile.shift[0]);
        let y = along(area.y, place / map.columns, tile.shift[1]);
        let is_ground = Some(tile.color) == ground;
        items.push(match tile.sprite.and_then(|sprite| sprites.tile(sprite, side as u32, resources)) {
            Some(fitted) => Item::Sprite(fitted.sprite.clone().at(x, y)),
            None if tile.color.a == 0 || is_ground && is_bare[place] => continue,
            // A block's text form is a whole cell, which is more than a small tile has.
            None if tile.color.a < 255 || is_ground || side < TILE => {
                Item::Rect(Rect::new(side, side, tile.color).at(x, y))
            }
            None => Item::Sprite(sprites.block(side as u32, resources)?.tint(tile.color).at(x, y)),
        });
        is_bare[place] = false;
    }
    Ok(items)
}
