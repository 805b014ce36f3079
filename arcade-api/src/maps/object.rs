//! An object of a map, or a collision shape of a tile.

use super::lent::{Lent, lent_text};
use super::properties::Properties;
use crate::abi::{CELL_FLIP_X, CELL_FLIP_Y, CELL_NUMBER, MapObject, MapPoint, MapShape};

/// The shape of an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rectangle,
    /// The ellipse that fits its bounds.
    Ellipse,
    /// A point, with no size.
    Point,
    /// A closed line through its points.
    Polygon,
    /// An open line through its points.
    Polyline,
    /// A tile, stretched over its bounds.
    Tile,
    /// A text.
    Text,
    /// A rectangle whose short sides are half circles.
    Capsule,
}

/// An object, with all that it inherits from its template and its tile. Lengths are in pixels of the map.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    /// No other object in the map's layers has this id.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: &'a str,
    /// Its class, which some versions of Tiled call its type.
    pub class: &'a str,
    /// Its shape.
    pub shape: Shape,
    /// The position that Tiled shows. For a tile that is by default its bottom left corner, so see
    /// [`bounds`](Self::bounds).
    pub x: f32,
    /// See `x`.
    pub y: f32,
    /// The width of the box around it.
    pub width: f32,
    /// The height of the box around it.
    pub height: f32,
    /// It is turned clockwise about its position by this many degrees.
    pub rotation: f32,
    /// Whether it shows in Tiled, if its layer does.
    pub is_visible: bool,
    /// The number of its tile in the map, or 0.
    pub tile: u32,
    /// Whether its tile's left and right are swapped.
    pub flip_x: bool,
    /// Whether its tile's top and bottom are swapped.
    pub flip_y: bool,
    /// The words of a text.
    pub text: &'a str,
    /// Its properties.
    pub properties: Properties<'a>,
    corner: (f32, f32),
    points: Lent<'a, MapPoint>,
}

impl<'a> Object<'a> {
    /// # Safety
    /// `raw` must be part of a map that the host has lent for `'a`.
    pub(super) unsafe fn new(raw: MapObject) -> Self {
        // SAFETY: the caller vouches for all that the object points to.
        let ([name, class, text], properties, points) = unsafe {
            let texts = [raw.name, raw.class_name, raw.text].map(|text| lent_text(text));
            (texts, Properties::new(raw.properties), Lent::new(raw.points))
        };
        let shape = match raw.shape {
            MapShape::ELLIPSE => Shape::Ellipse,
            MapShape::POINT => Shape::Point,
            MapShape::POLYGON => Shape::Polygon,
            MapShape::POLYLINE => Shape::Polyline,
            MapShape::TILE => Shape::Tile,
            MapShape::TEXT => Shape::Text,
            MapShape::CAPSULE => Shape::Capsule,
            _ => Shape::Rectangle,
        };
        Self {
            id: raw.id,
            name,
            class,
            shape,
            x: raw.x,
            y: raw.y,
            width: raw.width,
            height: raw.height,
            rotation: raw.rotation,
            is_visible: raw.is_hidden == 0,
            tile: raw.cell & CELL_NUMBER,
            flip_x: raw.cell & CELL_FLIP_X != 0,
            flip_y: raw.cell & CELL_FLIP_Y != 0,
            text,
            properties,
            corner: (raw.left, raw.top),
            points,
        }
    }

    /// Returns the left and top edges, the width and the height of the box around it, before it is turned.
    pub fn bounds(&self) -> [f32; 4] {
        [self.corner.0, self.corner.1, self.width, self.height]
    }

    /// Returns the corners of a polygon or a polyline, before it is turned.
    pub fn points(&self) -> impl Iterator<Item = (f32, f32)> + use<'a> {
        let Self { x, y, .. } = *self;
        self.points.iter().map(move |point| (x + point.x, y + point.y))
    }
}
