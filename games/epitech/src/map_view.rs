//! Turns a game's map into things to draw.

use crate::bridge::{Map, Tile};
use crate::colors::brightness;
use crate::layout::Layout;
use crate::scene::Item;
use crate::sprites::Sprites;
use arcade_api::abi::TILE;
use arcade_api::{Color, Place, Rect, Resources, Result};

pub fn items(map: &Map, layout: &Layout, sprites: &mut Sprites, resources: Resources) -> Result<Vec<Item>> {
    let (side, area, places) = (layout.tile, layout.map, map.columns * map.rows);
    let ground = ground_color(&map.tiles[..places]);
    let floor = |color| Item::Rect(Rect::new(area.width, area.height, color).at(area.x, area.y));
    let mut items = Vec::from_iter(ground.map(floor));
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

/// The darkest plain colour of the first layer is taken for the ground, which is flat in 3D and blank as text.
fn ground_color(first_layer: &[Tile]) -> Option<Color> {
    let plain = first_layer.iter().filter(|tile| tile.sprite.is_none() && tile.color.a == 255);
    let darkest = plain.map(|tile| tile.color).min_by_key(|color| brightness(*color));
    // Where nothing is drawn, the screen's own background is the ground.
    darkest.filter(|_| first_layer.iter().all(|tile| tile.sprite.is_some() || tile.color.a == 255))
}
