//! The sprite format, `.spr`.

use crate::{
    Cells, JsonError, Kind, MAX_FRAMES, NamedColor, SheetGrid, child_pointer, locate, read_json, read_value,
    upgrade, with_position,
};
use indexmap::IndexMap;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

/// The frames may take this much memory once each has its own copy of all that it inherits.
const MAX_INHERITED_BYTES: usize = 128 << 20;
/// No picture or text has more rows, and a row takes far more memory than its line break.
const MAX_ROWS: usize = 8192;

/// Gives the size of an image by its name, unless the image cannot be had.
type ImageSizes<'a> = &'a dyn Fn(&str) -> Option<(usize, usize)>;

/// A sprite, with every inherited field filled in on its frames.
#[derive(Clone, Debug)]
pub struct SpriteFile {
    /// The states in the order of the file; there is at least one.
    pub states: IndexMap<String, SpriteState>,
}

/// One animation.
#[derive(Clone, Debug)]
pub struct SpriteState {
    /// The frames, of which there is at least one.
    pub frames: Vec<Look>,
    /// Whether the animation starts again after its last frame.
    pub looping: bool,
}

/// Lines of text, written as one string or as a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows(pub Vec<String>);

impl Rows {
    fn within_limit<E: de::Error>(rows: impl Iterator<Item = Result<String, E>>) -> Result<Self, E> {
        match rows.take(MAX_ROWS + 1).collect::<Result<Vec<_>, E>>()? {
            rows if rows.len() <= MAX_ROWS => Ok(Self(rows)),
            _ => Err(E::custom(format!("it is over the limit of {MAX_ROWS} rows"))),
        }
    }
}

impl<'de> Deserialize<'de> for Rows {
    // A visitor reads them, so that an error points at the rows and not at the object around them.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RowsVisitor)
    }
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = Rows;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a string, or a list with one string a row")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Rows, E> {
        Rows::within_limit(text.lines().map(|row| Ok(row.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Rows, A::Error> {
        Rows::within_limit(std::iter::from_fn(|| rows.next_element().transpose()))
    }
}

#[cfg(feature = "schemas")]
impl schemars::JsonSchema for Rows {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rows".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "Lines of text, written as one string or as a list.",
            "type": ["string", "array"], "items": {"type": "string"},
        })
    }
}

/// How a picture is mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Flip {
    /// The picture is not mirrored.
    None,
    /// Left and right are swapped.
    X,
    /// Top and bottom are swapped.
    Y,
}

/// The shape that a 3D lib gives a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// The picture lies on the floor.
    Flat,
    /// A box with the picture on top.
    Block,
    /// The picture stands, and faces the camera.
    Billboard,
    /// A column for each pixel.
    Voxels,
}

/// A sprite's 3D form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object with a `form` or a `mesh`")]
pub struct Model {
    /// The shape in 3D, where no mesh is shown.
    pub form: Option<Form>,
    /// The height in tiles.
    pub height: Option<f32>,
    /// The name of a glTF or MagicaVoxel file, in meshes/.
    pub mesh: Option<String>,
    /// How far the mesh's top is tipped backwards, in degrees.
    pub tilt: Option<f32>,
    /// How far the mesh is turned after the tilt, in degrees clockwise as seen from above.
    pub turn: Option<f32>,
    /// Whether the mesh fills the picture's rectangle, rather than keep its proportions.
    pub stretch: bool,
    /// What the mesh's size is multiplied by once it is fitted.
    pub scale: Option<f32>,
}

impl Model {
    /// Fails if the fields do not go together.
    pub fn check(&self) -> Result<(), &'static str> {
        let placement = [self.tilt, self.turn, self.scale];
        if self.mesh.is_none() && (self.stretch || placement != [None; 3]) {
            Err("`tilt`, `turn`, `stretch` and `scale` are for a mesh, and this `model` names no `mesh`")
        } else if placement.iter().flatten().any(|number| !number.is_finite()) {
            Err("a number in `model` is too large")
        } else if self.scale.is_some_and(|scale| scale <= 0.0) {
            Err("the `scale` of a `model` must be above 0")
        } else {
            Ok(())
        }
    }
}

/// The fields of a frame. The sprite and its states are written with the same ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object with the fields of a sprite")]
pub struct Look {
    /// The text form.
    pub text: Option<Rows>,
    /// The text form for terminals without UTF-8.
    pub ascii: Option<Rows>,
    /// The colour of the text form.
    pub color: Option<NamedColor>,
    /// The colour behind the text form.
    pub background: Option<NamedColor>,
    /// Palette symbols that colour single characters.
    pub colors: Option<Rows>,
    /// The picture, as palette symbols.
    pub pixels: Option<Rows>,
    /// What the symbols stand for.
    #[cfg_attr(feature = "schemas", schemars(extend("propertyNames" = {"minLength": 1, "maxLength": 1})))]
    pub palette: IndexMap<char, NamedColor>,
    /// The picture, as the name of an image.
    pub image: Option<String>,
    /// The part of the image: x, y, width, height.
    pub region: Option<[u32; 4]>,
    /// Slices the image into cells, which count from 0, row by row.
    pub grid: Option<SheetGrid>,
    /// The part of the image, as a cell of the `grid`.
    pub cell: Option<u32>,
    /// The picture's rotation, in degrees clockwise.
    #[cfg_attr(feature = "schemas", schemars(extend("multipleOf" = 90)))]
    pub turn: Option<i32>,
    /// How the picture is mirrored, after the turn.
    pub flip: Option<Flip>,
    /// How long the frame lasts.
    pub ms: Option<u32>,
    /// The 3D form.
    pub model: Option<Model>,

    /// Where an editor finds the schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// On the sprite: its animations by name. The first is the default.
    states: IndexMap<String, Look>,
    /// On a state: its frames, in order.
    frames: Vec<Look>,
    /// On a state: its frames, as cells of the `grid`.
    cells: Option<Cells>,
    /// On a state: an earlier state to copy.
    like: Option<String>,
    /// On a state: false stays on the last frame.
    #[serde(rename = "loop")]
    looping: Option<bool>,
}

/// Returns the JSON pointer to a state of a sprite file.
pub fn state_pointer(name: &str) -> String {
    match name {
        "" => String::new(),
        name => child_pointer("/states", name),
    }
}

impl Look {
    /// Returns `None` unless the file is in an older form.
    fn read_older_form(bytes: &[u8]) -> Option<Result<Self, JsonError>> {
        #[derive(Default, Deserialize)]
        struct StateOrder {
            states: IndexMap<String, IgnoredAny>,
        }

        let mut written: Value = read_json(bytes).ok()?;
        written.as_object_mut()?.remove("$schema");
        let mut current = written.clone();
        upgrade(Kind::SPRITE, &mut current);
        let read = (current != written).then(|| read_value::<Self>(&current))?;
        // A value keeps its keys sorted, and the first state is the default.
        let order = read_json::<StateOrder>(bytes).unwrap_or_default().states;
        let in_order = |mut look: Self| {
            look.states.sort_by_cached_key(|name, _| order.get_index_of(name).or(name.parse().ok()));
            look
        };
        Some(read.map(in_order).map_err(|error| with_position(error, bytes)))
    }

    /// Returns this look's fields, and `outer`'s where it has none.
    fn inheriting_from(&self, outer: &Look) -> Look {
        let mut palette = outer.palette.clone();
        palette.extend(&self.palette);
        // The two ways to give a picture replace each other.
        let inherits_pixels = self.image.is_none() && self.region.is_none() && self.cell.is_none();
        Look {
            text: self.text.as_ref().or(outer.text.as_ref()).cloned(),
            ascii: self.ascii.as_ref().or(outer.ascii.as_ref()).cloned(),
            color: self.color.or(outer.color),
            background: self.background.or(outer.background),
            colors: self.colors.as_ref().or(outer.colors.as_ref()).cloned(),
            pixels: self.pixels.as_ref().or(outer.pixels.as_ref().filter(|_| inherits_pixels)).cloned(),
            palette,
            image: self.image.as_ref().or(outer.image.as_ref()).cloned(),
            region: self.region.or(outer.region.filter(|_| self.cell.is_none())),
            grid: self.grid.or(outer.grid),
            cell: self.cell.or(outer.cell.filter(|_| self.region.is_none())),
            turn: self.turn.or(outer.turn),
            flip: self.flip.or(outer.flip),
            ms: self.ms.or(outer.ms),
            model: self.model.as_ref().or(outer.model.as_ref()).cloned(),
            ..Look::default()
        }
    }

    /// Inherits as [`Look::inheriting_from`] does, and takes the memory of the result off `room`.
    fn inheriting_within(&self, outer: &Look, room: &mut usize) -> Result<Look, String> {
        let look = self.inheriting_from(outer);
        let rows = [&look.text, &look.ascii, &look.colors, &look.pixels].into_iter().flatten();
        let names = look.image.iter().chain(look.model.iter().flat_map(|model| &model.mesh));
        let texts = rows.flat_map(|rows| &rows.0).chain(names).map(|text| size_of::<String>() + text.len());
        let bytes = texts.sum::<usize>() + look.palette.len() * size_of::<(u64, usize, char, NamedColor)>();
        *room = room.checked_sub(bytes).ok_or_else(|| {
            format!(
                "the frames, with all that they inherit, are over the limit of {} MiB",
                MAX_INHERITED_BYTES >> 20
            )
        })?;
        Ok(look)
    }

    fn has_state_fields(&self) -> bool {
        !self.frames.is_empty() || self.cells.is_some() || self.like.is_some() || self.looping.is_some()
    }

    fn of_cell(cell: u32) -> Self {
        Self { cell: Some(cell), ..Self::default() }
    }

    /// Returns the cells of its sheet. It has none unless it has a `grid` and an image that can be had.
    fn all_cells(&self, sizes: ImageSizes) -> Result<Vec<u32>, String> {
        let sheet = self.grid.and_then(|grid| Some((grid, sizes(self.image.as_ref()?)?)));
        sheet.map_or(Ok(Vec::new()), |(grid, size)| Ok((0..grid.count(size)?).collect()))
    }

    /// Gives a frame that names a `cell` the `region` of it.
    fn locate_cell(&mut self, sizes: ImageSizes) -> Result<(), String> {
        let Some(cell) = self.cell.filter(|_| self.pixels.is_none()) else { return Ok(()) };
        let (grid, image) =
            self.grid.zip(self.image.as_ref()).ok_or("a cell needs an `image` and a `grid`")?;
        self.region = sizes(image).map(|size| grid.region(cell, size)).transpose()?;
        Ok(())
    }
}

impl SpriteFile {
    /// Reads a `.spr` file. A sheet is left whole, since slicing it takes the size of its image.
    pub fn read(bytes: &[u8]) -> Result<Self, JsonError> {
        Self::read_sliced(bytes, &|_| None)
    }

    /// Reads a `.spr` file, and slices each sheet whose image has a size in `sizes`.
    pub fn read_sliced(bytes: &[u8], sizes: ImageSizes) -> Result<Self, JsonError> {
        let mut sprite =
            read_json(bytes).or_else(|fault| Look::read_older_form(bytes).unwrap_or(Err(fault)))?;
        let mut written = std::mem::take(&mut sprite.states);
        if written.is_empty() {
            written.insert(String::new(), sprite.clone());
        } else if sprite.has_state_fields() {
            return Err(JsonError::new(
                "`frames`, `cells`, `loop` and `like` belong inside one of the `states`",
            ));
        }
        let mut file = Self { states: IndexMap::new() };
        let (mut frames, mut room) = (0, MAX_INHERITED_BYTES);
        for (name, state) in written {
            let state = file.resolve(&state, &sprite, sizes, &mut room).map_err(|fault| JsonError {
                position: locate(bytes, &state_pointer(&name)),
                ..JsonError::new(if name.is_empty() { fault } else { format!("state \"{name}\": {fault}") })
            })?;
            frames += state.frames.len();
            if frames > MAX_FRAMES {
                return Err(JsonError::new(format!("it is over the limit of {MAX_FRAMES} frames")));
            }
            file.states.insert(name, state);
        }
        let added = file.add_cells(&sprite, sizes, &mut room);
        added.map_err(|fault| JsonError { position: locate(bytes, "/grid"), ..JsonError::new(fault) })?;
        Ok(file)
    }

    /// Adds a state for each cell of the sprite's own sheet, which is called by its number.
    fn add_cells(&mut self, sprite: &Look, sizes: ImageSizes, room: &mut usize) -> Result<(), String> {
        for cell in sprite.all_cells(sizes)? {
            let state = self.resolve(&Look::of_cell(cell), sprite, sizes, room)?;
            self.states.entry(cell.to_string()).or_insert(state);
        }
        Ok(())
    }

    fn resolve(
        &self,
        state: &Look,
        sprite: &Look,
        sizes: ImageSizes,
        room: &mut usize,
    ) -> Result<SpriteState, String> {
        let mut state = self.inherit(state, sprite, sizes, room)?;
        state.frames.iter_mut().try_for_each(|frame| frame.locate_cell(sizes)).map(|()| state)
    }

    fn inherit(
        &self,
        state: &Look,
        sprite: &Look,
        sizes: ImageSizes,
        room: &mut usize,
    ) -> Result<SpriteState, String> {
        if state.cells.is_some() && (state.like.is_some() || !state.frames.is_empty()) {
            return Err("it has `cells` beside `frames` or `like`; keep one".into());
        }
        let nests = |frame: &Look| frame.has_state_fields() || !frame.states.is_empty();
        if !state.states.is_empty() || state.frames.iter().any(nests) {
            return Err(
                "`states` belongs on the sprite, and `frames`, `cells`, `loop` and `like` on a state".into(),
            );
        }
        if let Some(like) = &state.like {
            let model = self.states.get(like).ok_or(format!("no earlier state is called \"{like}\""))?;
            if !state.frames.is_empty() {
                return Err("it has both `like` and `frames`; keep one".into());
            }
            let frames = model
                .frames
                .iter()
                .map(|frame| state.inheriting_within(frame, room))
                .collect::<Result<_, _>>()?;
            return Ok(SpriteState { frames, looping: state.looping.unwrap_or(model.looping) });
        }
        let shared = state.inheriting_within(sprite, room)?;
        let is_whole = shared.cell.is_none() && shared.region.is_none() && shared.pixels.is_none();
        let cells = match &state.cells {
            Some(Cells(cells)) => cells.clone(),
            None if is_whole && state.frames.is_empty() => shared.all_cells(sizes)?,
            None => Vec::new(),
        };
        let cells: Vec<_> = cells.into_iter().map(Look::of_cell).collect();
        let frames = match if cells.is_empty() { state.frames.as_slice() } else { &cells } {
            [] => vec![shared],
            frames => frames
                .iter()
                .take(MAX_FRAMES + 1)
                .map(|frame| frame.inheriting_within(&shared, room))
                .collect::<Result<_, _>>()?,
        };
        Ok(SpriteState { frames, looping: state.looping.unwrap_or(true) })
    }
}
