//! A map as the structs of the contract.

use super::model::{Layer, MapData, Object, Property};
use arcade_abi::{self as abi, Array, Growable, Str};
use std::any::Any;

pub(super) struct LentMap {
    /// All that this points to lasts for as long as the fields below.
    pub raw: abi::TileMap,
    _data: MapData,
    _arrays: Arrays,
}

// SAFETY: the pointers lead only to memory that the struct owns and never changes.
unsafe impl Send for LentMap {}

impl LentMap {
    pub fn new(data: MapData) -> Self {
        let mut arrays = Arrays(Vec::new());
        let layers = data.layers.iter().map(|layer| arrays.layer(layer)).collect();
        let tilesets = (data.tilesets.iter())
            .map(|tileset| abi::MapTileset {
                first_number: tileset.first_number,
                offset_x: tileset.offset[0],
                offset_y: tileset.offset[1],
                name: Str::new(&tileset.name),
                class_name: Str::new(&tileset.class),
                properties: arrays.properties(&tileset.properties),
            })
            .collect();
        let tiles = (data.tiles.iter())
            .map(|tile| abi::MapTile {
                number: tile.number,
                width: tile.size[0],
                height: tile.size[1],
                class_name: Str::new(&tile.class),
                shapes: arrays.objects(&tile.shapes),
                properties: arrays.properties(&tile.properties),
            })
            .collect();
        let raw = abi::TileMap {
            size: abi::TileMap::SIZE,
            first_column: data.first_column,
            first_row: data.first_row,
            columns: data.columns,
            rows: data.rows,
            tile_width: data.tile_width,
            tile_height: data.tile_height,
            class_name: Str::new(&data.class),
            layers: arrays.keep(layers),
            tilesets: arrays.keep(tilesets),
            tiles: arrays.keep(tiles),
            properties: arrays.properties(&data.properties),
        };
        Self { raw, _data: data, _arrays: arrays }
    }
}

/// Owns the vectors that the map's arrays point into.
struct Arrays(Vec<Box<dyn Any>>);

impl Arrays {
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> Array<T> {
        let array = Array::new(&items);
        if !items.is_empty() {
            self.0.push(Box::new(items));
        }
        array
    }

    fn layer(&mut self, layer: &Layer) -> abi::MapLayer {
        let chunks = (layer.chunks.iter()).map(|chunk| abi::MapChunk {
            column: chunk.column,
            row: chunk.row,
            cells: chunk.cells.as_ptr(),
        });
        abi::MapLayer {
            id: layer.id,
            kind: layer.kind,
            name: Str::new(&layer.name),
            path: Str::new(&layer.path),
            class_name: Str::new(&layer.class),
            is_hidden: layer.is_hidden.into(),
            offset_x: layer.offset[0],
            offset_y: layer.offset[1],
            chunk_columns: layer.chunk_columns,
            chunk_rows: layer.chunk_rows,
            chunks: self.keep(chunks.collect()),
            objects: self.objects(&layer.objects),
            properties: self.properties(&layer.properties),
        }
    }

    fn objects(&mut self, objects: &[Object]) -> Array<abi::MapObject> {
        let to_raw = |object: &Object| {
            let ([x, y], [left, top, width, height]) = (object.position, object.bounds);
            abi::MapObject {
                id: object.id,
                shape: object.shape,
                name: Str::new(&object.name),
                class_name: Str::new(&object.class),
                x,
                y,
                left,
                top,
                width,
                height,
                rotation: object.rotation,
                is_hidden: object.is_hidden.into(),
                cell: object.cell,
                points: Array::new(&object.points),
                text: Str::new(&object.text),
                properties: self.properties(&object.properties),
            }
        };
        let objects = objects.iter().map(to_raw).collect();
        self.keep(objects)
    }

    fn properties(&mut self, properties: &[Property]) -> Array<abi::MapProperty> {
        let to_raw = |&Property { ref name, kind, depth, number, ref text }| abi::MapProperty {
            name: Str::new(name),
            kind,
            depth,
            number,
            text: Str::new(text),
        };
        self.keep(properties.iter().map(to_raw).collect())
    }
}
