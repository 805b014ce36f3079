//! Tells a map's ground from its walls. The ground is flat in 3D and blank as text, and the interface has no word for
//! it.

use crate::bridge::{Map, Tile};
use arcade_api::Color;
use std::collections::BTreeMap;

/// Returns the opaque colour of the first layer on which most things stand, or else its commonest colour. The ground
/// that it has had so far stays for as long as the layer has any of it.
pub fn ground_of(map: &Map, so_far: Option<Color>) -> Option<Color> {
    let first_layer = &map.tiles[..map.columns * map.rows];
    if so_far.is_some() && first_layer.iter().any(|tile| Some(tile.color) == so_far) {
        return so_far;
    }
    let mut counts = BTreeMap::<[u8; 4], (usize, usize)>::new();
    for (place, Tile { color, sprite, .. }) in first_layer.iter().enumerate() {
        let mut stack = map.tiles[place..].iter().step_by(first_layer.len());
        let is_covered = stack.any(|tile| tile.sprite.is_some() || tile.color.a > 0 && tile.color != *color);
        let (covered, plain) = counts.entry([color.r, color.g, color.b, color.a]).or_default();
        (*covered, *plain) = (*covered + usize::from(is_covered), *plain + usize::from(sprite.is_none()));
    }
    // A colour that only tiles with a sprite have is never seen.
    let ([r, g, b, a], _) =
        counts.into_iter().filter(|(_, (_, plain))| *plain > 0).max_by_key(|(_, count)| *count)?;
    (a == 255).then_some(Color { r, g, b, a })
}
