//! Reads single elements of a glTF accessor, so that a count costs nothing until it is used.

use super::document::{entry, known};
use super::files::Files;
use anyhow::{Context, Result, ensure};
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::{self, Index};

pub struct Accessor<'a> {
    pub count: usize,
    number: usize,
    is_normalized: bool,
    /// With none, every element is zero.
    elements: Option<Elements<'a>>,
    /// These are the rising indices of the elements that are replaced, and their replacements.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

/// All the elements lie inside `bytes`.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    shape: Shape,
}

#[derive(Clone, Copy)]
struct Shape {
    count: usize,
    component: ComponentType,
    components: usize,
}

impl<'a> Accessor<'a> {
    /// Fails unless its elements have at least so many components.
    pub fn new(files: &'a Files, index: Index<json::Accessor>, needed: usize) -> Result<Self> {
        let accessor = entry(&files.document.root.accessors, index, "accessor")?;
        let shape = Shape {
            count: accessor.count.0 as usize,
            component: known(&accessor.component_type, "componentType")?.0,
            components: known(&accessor.type_, "type")?.multiplicity(),
        };
        ensure!(shape.components >= needed, "it is damaged: accessor {index} has the wrong `type`");
        let elements = |view: Index<View>, offset: u64, shape: Shape| {
            let (bytes, stride) = files.view(view)?;
            Elements::new(bytes, offset as usize, stride, shape).with_context(|| {
                format!(
                    "it is damaged: the {} elements of accessor {index} do not fit its buffer view",
                    shape.count
                )
            })
        };
        let sparse = accessor.sparse.as_ref().map(
            |json::accessor::sparse::Sparse { count, indices, values, .. }| {
                let (count, component) =
                    (count.0 as usize, known(&indices.component_type, "componentType")?.0);
                anyhow::Ok((
                    elements(
                        indices.buffer_view,
                        indices.byte_offset.0,
                        Shape { count, component, components: 1 },
                    )?,
                    elements(values.buffer_view, values.byte_offset.0, Shape { count, ..shape })?,
                ))
            },
        );
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        Ok(Self {
            count: shape.count,
            number: index.value(),
            is_normalized: accessor.normalized,
            elements: accessor.buffer_view.map(|view| elements(view, offset, shape)).transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    pub fn optional(
        files: &'a Files,
        index: Option<Index<json::Accessor>>,
        needed: usize,
    ) -> Result<Option<Self>> {
        index.map(|index| Self::new(files, index, needed)).transpose()
    }

    /// Returns an element. A component that it lacks is 1, as the alpha of a colour is.
    pub fn get<const N: usize>(&self, index: usize) -> Result<[f32; N]> {
        let Some((elements, index)) = self.find(index)? else { return Ok([0.0; N]) };
        let unit = match elements.shape.component {
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32_767.0,
            ComponentType::U16 => 65_535.0,
            ComponentType::U32 | ComponentType::F32 => 1.0,
        };
        Ok(std::array::from_fn(|part| match (part < elements.shape.components, self.is_normalized) {
            (false, _) => 1.0,
            (true, false) => elements.get(index, part) as f32,
            (true, true) => (elements.get(index, part) / unit).max(-1.0) as f32,
        }))
    }

    pub fn index(&self, index: usize) -> Result<usize> {
        Ok(self.find(index)?.map_or(0, |(elements, index)| elements.get(index, 0) as usize))
    }

    fn find(&self, index: usize) -> Result<Option<(&Elements<'a>, usize)>> {
        let Self { count, number, .. } = self;
        ensure!(
            index < *count,
            "it is damaged: accessor {number} has {count} elements, and number {index} is used"
        );
        if let Some((indices, values)) = &self.sparse {
            let (mut low, mut high) = (0, indices.shape.count);
            while low < high {
                let middle = low.midpoint(high);
                match (indices.get(middle, 0) as usize).cmp(&index) {
                    std::cmp::Ordering::Less => low = middle + 1,
                    std::cmp::Ordering::Equal => return Ok(Some((values, middle))),
                    std::cmp::Ordering::Greater => high = middle,
                }
            }
        }
        Ok(self.elements.as_ref().map(|elements| (elements, index)))
    }
}

impl<'a> Elements<'a> {
    fn new(view: &'a [u8], offset: usize, stride: Option<usize>, shape: Shape) -> Option<Self> {
        let size = shape.component.size() * shape.components;
        let stride = Some(stride.unwrap_or(size)).filter(|stride| *stride >= size)?;
        let length = match shape.count.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(size)?,
            None => 0,
        };
        Some(Self { bytes: view.get(offset..)?.get(..length)?, stride, shape })
    }

    fn get(&self, index: usize, part: usize) -> f64 {
        let bytes = &self.bytes[index * self.stride + part * self.shape.component.size()..];
        match self.shape.component {
            ComponentType::I8 => bytes[0].cast_signed().into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}
