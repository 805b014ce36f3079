//! Reads an object, with what it inherits from its template and its tile.

use super::allowance::Allowance;
use super::cells::CELL_BITS;
use super::document::{Node, Result};
use super::properties::{merged, read_properties};
use crate::tiled::model::{MapData, Object};
use arcade_abi::{MapPoint, MapShape};

const MARKED_SHAPES: [(&str, MapShape); 3] =
    [("ellipse", MapShape::ELLIPSE), ("point", MapShape::POINT), ("capsule", MapShape::CAPSULE)];

/// Returns the object as the file has it, in which `bounds` holds only the size.
pub fn read_object(node: Node, template: &Object, allowance: &mut Allowance) -> Result<Object> {
    let Object { name, class, text, points, .. } = template;
    let inherited = name.len() + class.len() + text.len() + size_of_val(points.as_slice());
    allowance.spend(size_of::<Object>() + inherited, node)?;
    let properties = read_properties(node, allowance)?;
    let mut object = Object {
        id: node.count("id", u32::MAX)?,
        shape: template.shape,
        name: node.get("name").map_or(Ok(name.as_str()), Node::as_text)?.into(),
        class: Some(node.class()?).filter(|own| !own.is_empty()).unwrap_or(class).into(),
        position: [node.number("x", 0.0)?, node.number("y", 0.0)?],
        bounds: [
            0.0,
            0.0,
            node.number("width", template.bounds[2])?,
            node.number("height", template.bounds[3])?,
        ],
        rotation: node.number("rotation", template.rotation)?,
        is_hidden: !node.flag("visible", !template.is_hidden)?,
        cell: if node.get("gid").is_some() {
            node.count("gid", u32::MAX)? & CELL_BITS
        } else {
            template.cell
        },
        points: points.clone(),
        text: text.clone(),
        properties: merged(properties, &template.properties, node, allowance)?,
    };
    for (key, shape) in MARKED_SHAPES {
        if node.flag(key, false)? {
            object.shape = shape;
        }
    }
    for (key, shape) in [("polygon", MapShape::POLYGON), ("polyline", MapShape::POLYLINE)] {
        if node.get(key).is_some() {
            let point = |point: Node| Ok(MapPoint { x: point.number("x", 0.0)?, y: point.number("y", 0.0)? });
            (object.shape, object.points) = (shape, node.list(key)?.map(point).collect::<Result<_>>()?);
        }
    }
    if let Some(text) = node.get("text") {
        (object.shape, object.text) = (MapShape::TEXT, text.text("text")?.into());
    }
    if object.cell != 0 {
        object.shape = MapShape::TILE;
    }
    Ok(object)
}

/// Moves an object by its layer's offset, finds its bounds, and gives it what its tile has.
pub fn finish_object(
    mut object: Object,
    offset: [f32; 2],
    map: &MapData,
    at: Node,
    allowance: &mut Allowance,
) -> Result<Object> {
    let [x, y] = [0, 1].map(|axis| object.position[axis] + offset[axis]);
    let [_, _, mut width, mut height] = object.bounds;
    let (mut left, mut top) = (0.0, 0.0);
    if let Some(tileset) = map.tileset_of(object.cell) {
        let tile = map.tile(object.cell);
        let own_size = tile.map_or(tileset.look.tile_size.map(|side| side as f32), |tile| tile.size);
        [width, height] =
            [(width, 0), (height, 1)].map(|(side, axis)| if side == 0.0 { own_size[axis] } else { side });
        (left, top) = (-width * tileset.look.anchor[0], -height * tileset.look.anchor[1]);
        if let Some(tile) = tile {
            object.properties = merged(object.properties, &tile.properties, at, allowance)?;
            if object.class.is_empty() {
                allowance.spend(tile.class.len(), at)?;
                object.class.clone_from(&tile.class);
            }
        }
    } else if let [first, others @ ..] = &object.points[..] {
        let span = |along: fn(&MapPoint) -> f32| {
            let start = (along(first), along(first));
            let (least, most) =
                others.iter().map(along).fold(start, |(a, b), next| (a.min(next), b.max(next)));
            (least, most - least)
        };
        ((left, width), (top, height)) = (span(|point| point.x), span(|point| point.y));
    }
    Ok(Object { position: [x, y], bounds: [x + left, y + top, width, height], ..object })
}
