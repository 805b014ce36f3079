//! Reads the layers of a map, and the templates that their objects name.

use super::allowance::Allowance;
use super::cells::read_cells;
use super::document::{Node, Result};
use super::objects::{finish_object, read_object};
use super::properties::read_properties;
use super::tilesets::add_tileset;
use crate::tiled::model::{Layer, LayerLook, MapData, Object};
use arcade_abi::{CELL_NUMBER, Color, MapLayerKind};
use std::collections::HashMap;

const KINDS: [MapLayerKind; 4] =
    [MapLayerKind::TILES, MapLayerKind::OBJECTS, MapLayerKind::IMAGE, MapLayerKind::GROUP];
const NO_TINT: Color = Color::hex(0xff_ffff);

pub struct LayerReader<'a> {
    pub map: MapData,
    pub allowance: Allowance<'a>,
    /// The first number of each tileset that has a file of its own, by that file's path.
    pub first_numbers: HashMap<String, u32>,
    pub templates: HashMap<String, Object>,
}

impl LayerReader<'_> {
    /// Adds the layers of the map, or of the group at this index.
    pub fn add_layers(&mut self, holder: Node, group: Option<usize>) -> Result<()> {
        for node in holder.list("layers")? {
            let mut layer = self.read_layer(node, group)?;
            self.allowance.spend(size_of::<Layer>() + layer.path.len(), node)?;
            layer.properties = read_properties(node, &mut self.allowance)?;
            if layer.kind == MapLayerKind::TILES {
                let grid = [self.map.tile_width, self.map.tile_height];
                read_cells(node, &mut layer, self.map.look.is_infinite, grid, &mut self.allowance)?;
            }
            for object in node.list("objects")? {
                layer.objects.push(self.read_placed_object(object, layer.offset)?);
            }
            let index = self.map.layers.len();
            self.map.layers.push(layer);
            self.add_layers(node, Some(index))?;
            self.map.layers[index].look.end = self.map.layers.len();
        }
        Ok(())
    }

    fn read_layer(&self, node: Node, group: Option<usize>) -> Result<Layer> {
        let group = group.map(|index| &self.map.layers[index]);
        let (offset, parallax, tint) =
            group.map_or(([0.0; 2], [1.0; 2], NO_TINT), |it| (it.offset, it.look.parallax, it.look.tint));
        let (name, is_hidden) = (node.text("name")?, !node.flag("visible", true)?);
        let opacity = (node.number("opacity", 1.0)? * 255.0).round() as u8;
        Ok(Layer {
            id: node.count("id", i32::MAX as u32)?,
            kind: KINDS[node.choice("type", &["tilelayer", "objectgroup", "imagelayer", "group"])?],
            name: name.into(),
            path: group.map_or_else(|| name.into(), |group| format!("{}/{name}", group.path)),
            class: node.text("class")?.into(),
            is_hidden: is_hidden || group.is_some_and(|group| group.is_hidden),
            offset: [offset[0] + node.number("offsetx", 0.0)?, offset[1] + node.number("offsety", 0.0)?],
            chunk_columns: 1,
            chunk_rows: 1,
            look: LayerLook {
                end: 0,
                is_hidden,
                tint: tint.tinted(node.color("tintcolor")?.unwrap_or(NO_TINT)).tinted(NO_TINT.alpha(opacity)),
                parallax: [
                    parallax[0] * node.number("parallaxx", 1.0)?,
                    parallax[1] * node.number("parallaxy", 1.0)?,
                ],
                sorts_by_y: node.choice("draworder", &["topdown", "index"])? == 0,
                image: node.image()?,
                repeats: [node.flag("repeatx", false)?, node.flag("repeaty", false)?],
            },
            ..Layer::default()
        })
    }

    fn read_placed_object(&mut self, node: Node, offset: [f32; 2]) -> Result<Object> {
        let object = match node.get("template") {
            None => read_object(node, &Object::default(), &mut self.allowance)?,
            Some(link) => {
                let path = link.as_path()?;
                if !self.templates.contains_key(&path) {
                    let template = self.read_template(link)?;
                    self.templates.insert(path.clone(), template);
                }
                read_object(node, &self.templates[&path], &mut self.allowance)?
            }
        };
        finish_object(object, offset, &self.map, node, &mut self.allowance)
    }

    fn read_template(&mut self, link: Node) -> Result<Object> {
        let document = self.allowance.open(link, "template")?;
        let root = document.root();
        let mut object = read_object(root.require("object")?, &Object::default(), &mut self.allowance)?;
        if object.cell != 0 {
            // The template numbers its tiles in its own way.
            let tileset = root.require("tileset")?;
            let id = (object.cell & CELL_NUMBER).saturating_sub(tileset.count("firstgid", CELL_NUMBER)?);
            let number = self.first_number_of(tileset.require("source")?)? + id;
            object.cell = object.cell & !CELL_NUMBER | number.min(CELL_NUMBER);
        }
        Ok(object)
    }

    /// Adds the tileset to the map, if only a template names it.
    fn first_number_of(&mut self, link: Node) -> Result<u32> {
        let path = link.as_path()?;
        if let Some(known) = self.first_numbers.get(&path) {
            return Ok(*known);
        }
        // An old file does not say how many tiles a tileset has, so there is room to spare.
        let next =
            self.map.tilesets.last().map_or(1, |last| last.first_number + last.look.id_count.max(1 << 16));
        let (first_number, document) = (next.min(CELL_NUMBER), self.allowance.open(link, "tileset")?);
        add_tileset(document.root(), first_number, &mut self.map, &mut self.allowance)?;
        self.first_numbers.insert(path, first_number);
        Ok(first_number)
    }
}
