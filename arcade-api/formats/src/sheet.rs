//! A sheet that is sliced as a grid, and the lists of its cells.

use crate::MAX_FRAMES;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::num::NonZeroU16;

/// How an image is sliced into cells. It is written as the `size` alone, or as an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid(GridFields);

/// A grid with room around or between its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GridFields {
    /// The width and the height of a cell.
    size: [NonZeroU16; 2],
    /// The pixels above and to the left of the first cell.
    #[serde(default)]
    margin: u16,
    /// The pixels between two cells.
    #[serde(default)]
    spacing: u16,
}

impl SheetGrid {
    /// Returns how many whole cells an image of this size has. Fails if that is none, or too many.
    pub(crate) fn count(self, image: (usize, usize)) -> Result<u32, String> {
        let ([columns, rows], [width, height]) = (self.columns_and_rows(image), self.0.size);
        let grid = || format!("a `grid` of {width}x{height} on an image of {}x{}", image.0, image.1);
        match columns * rows {
            0 => Err(format!("{} has no whole cell", grid())),
            count if count as usize > MAX_FRAMES => {
                Err(format!("{} has {count} cells, which is over the limit of {MAX_FRAMES}", grid()))
            }
            count => Ok(count),
        }
    }

    /// Returns the x, y, width and height of a cell.
    pub(crate) fn region(self, cell: u32, image: (usize, usize)) -> Result<[u32; 4], String> {
        let [columns, rows] = self.columns_and_rows(image);
        if cell >= columns * rows {
            return Err(format!("there is no cell {cell}; the last is {}", self.count(image)? - 1));
        }
        let [width, height] = self.0.size.map(|side| u32::from(side.get()));
        let start = |index, side| u32::from(self.0.margin) + index * (side + u32::from(self.0.spacing));
        Ok([start(cell % columns, width), start(cell / columns, height), width, height])
    }

    fn columns_and_rows(self, (width, height): (usize, usize)) -> [u32; 2] {
        let GridFields { size, margin, spacing } = self.0;
        [(width, size[0]), (height, size[1])].map(|(image, cell)| {
            let room = (image as u32 + u32::from(spacing)).saturating_sub(margin.into());
            room / (u32::from(cell.get()) + u32::from(spacing))
        })
    }
}

impl<'de> Deserialize<'de> for SheetGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GridVisitor).map(Self)
    }
}

struct GridVisitor;

impl<'de> Visitor<'de> for GridVisitor {
    type Value = GridFields;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a cell's size as [width, height], or an object with `size`, `margin` and `spacing`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, size: A) -> Result<GridFields, A::Error> {
        let sides = Vec::deserialize(SeqAccessDeserializer::new(size))?;
        let size = sides.as_slice().try_into().map_err(|_| de::Error::invalid_length(sides.len(), &self))?;
        Ok(GridFields { size, margin: 0, spacing: 0 })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<GridFields, A::Error> {
        GridFields::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// The numbers of some cells, written as one number, as a list, or as ranges: `"0-3, 7"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(pub Vec<u32>);

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(CellsVisitor)? {
            cells if (1..=MAX_FRAMES).contains(&cells.len()) => Ok(Self(cells)),
            _ => Err(de::Error::custom(format!("it must name from 1 to {MAX_FRAMES} cells"))),
        }
    }
}

struct CellsVisitor;

impl<'de> Visitor<'de> for CellsVisitor {
    type Value = Vec<u32>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of cells' numbers, or ranges such as \"0-3, 7\"")
    }

    fn visit_u64<E: de::Error>(self, cell: u64) -> Result<Vec<u32>, E> {
        Ok(vec![cell.try_into().map_err(|_| E::invalid_value(de::Unexpected::Unsigned(cell), &self))?])
    }

    fn visit_i64<E: de::Error>(self, cell: i64) -> Result<Vec<u32>, E> {
        Ok(vec![cell.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(cell), &self))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Vec<u32>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cells))
    }

    fn visit_str<E: de::Error>(self, ranges: &str) -> Result<Vec<u32>, E> {
        let mut cells = Vec::new();
        for range in ranges.split(',') {
            let (first, last) = range.split_once(['-', '–']).unwrap_or((range, range));
            let [Ok(first), Ok(last)] = [first, last].map(|end| end.trim().parse::<u32>()) else {
                return Err(E::invalid_value(de::Unexpected::Str(ranges), &self));
            };
            let cell = |step| if first <= last { first + step } else { first - step };
            cells.extend((0..=first.abs_diff(last)).map(cell).take(MAX_FRAMES + 1 - cells.len()));
        }
        Ok(cells)
    }
}

#[cfg(feature = "schemas")]
impl schemars::JsonSchema for SheetGrid {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Grid".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The width and the height of a cell, alone or with a margin and spacing.",
            "anyOf": [generator.subschema_for::<[NonZeroU16; 2]>(), generator.subschema_for::<GridFields>()],
        })
    }
}

#[cfg(feature = "schemas")]
impl schemars::JsonSchema for Cells {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Cells".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The numbers of some cells: one, a list, or ranges such as \"0-3, 7\".",
            "type": ["integer", "string", "array"], "minimum": 0, "items": {"type": "integer", "minimum": 0},
        })
    }
}
