//! One file of Tiled's as a tree, whose values are read leniently and whose faults have their places.

use super::{json, xml};
use crate::tiled::model::ImageRef;
use crate::{JsonError, child_pointer, decode_text, locate};
use arcade_abi::Color;
use serde_json::Value;
use std::fmt::Display;
use std::ops::RangeInclusive;

pub type Result<T, E = String> = std::result::Result<T, E>;

/// The largest map, tileset or template.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// No position or length in pixels is larger.
pub const MAX_PIXELS: i64 = 1 << 23;

pub struct Document {
    pub path: String,
    /// Each fault starts with this.
    prefix: String,
    text: String,
    is_xml: bool,
    root: Value,
    /// The lists of cells, which would take many times the memory as values.
    cell_lists: Vec<Vec<u32>>,
}

impl Document {
    /// `kind` is Tiled's word for the type of file that is expected.
    pub fn parse(path: &str, bytes: &[u8], kind: &str, prefix: String) -> Result<Self> {
        let with_prefix = |fault: JsonError| format!("{prefix}{fault}");
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("{prefix}it is over the limit of {} MiB", MAX_FILE_BYTES >> 20));
        }
        let text = decode_text(bytes).map_err(with_prefix)?.into_owned();
        let is_xml = text.trim_start().starts_with('<');
        let parsed =
            if is_xml { xml::parse(&text).map(|root| (root, Vec::new())) } else { json::parse(&text) };
        let (root, cell_lists) = parsed.map_err(with_prefix)?;
        // Early versions of Tiled wrote no type.
        let has_its_fields = root.get(if kind == "map" { "layers" } else { "tilewidth" }).is_some();
        match root["type"].as_str() {
            Some(found) if found == kind => {}
            None if has_its_fields => {}
            Some(found @ ("map" | "tileset" | "template" | "world")) => {
                return Err(format!("{prefix}it is a Tiled {found}, not a {kind}"));
            }
            _ => return Err(format!("{prefix}it is not a Tiled {kind}")),
        }
        Ok(Self { path: path.into(), prefix, text, is_xml, root, cell_lists })
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, value: &self.root }
    }
}

/// A value in a document. XML has only text, so text will do for a number or a flag.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub document: &'a Document,
    pub value: &'a Value,
}

impl<'a> Node<'a> {
    pub fn get(self, key: &str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| Self { value, ..self })
    }

    pub fn require(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }

    pub fn list(self, key: &str) -> Result<impl Iterator<Item = Self> + use<'a>> {
        let items = match self.get(key) {
            None => &[],
            Some(Self { value: Value::Array(items), .. }) => items.as_slice(),
            Some(other) => return Err(other.fault("it is no list; save the file with Tiled 1.2 or later")),
        };
        Ok(items.iter().map(move |value| Self { value, ..self }))
    }

    /// Returns nothing if the field is missing.
    pub fn text(self, key: &str) -> Result<&'a str> {
        self.get(key).map_or(Ok(""), Self::as_text)
    }

    /// Tiled 1.9 renamed `type` to `class`, and 1.10 renamed it back.
    pub fn class(self) -> Result<&'a str> {
        self.text(if self.text("class")?.is_empty() { "type" } else { "class" })
    }

    pub fn number(self, key: &str, default: f32) -> Result<f32> {
        let Some(field) = self.get(key) else { return Ok(default) };
        match field.as_number()? {
            number if number.abs() <= MAX_PIXELS as f64 => Ok(number as f32),
            number => Err(field.fault(format!("{number} is over the limit of {MAX_PIXELS}"))),
        }
    }

    /// Returns 0 if the field is missing.
    pub fn count(self, key: &str, most: u32) -> Result<u32> {
        self.get(key).map_or(Ok(0), |field| Ok(field.as_whole(0..=most.into())? as u32))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), Self::as_flag)
    }

    pub fn color(self, key: &str) -> Result<Option<Color>> {
        let Some(field) = self.get(key).filter(|field| field.value != "") else { return Ok(None) };
        parse_color(field.as_text()?).map(Some).ok_or_else(|| field.expected("a colour such as #rrggbb"))
    }

    /// Returns the index of the field's value among `choices`, of which the first is the default.
    pub fn choice(self, key: &str, choices: &[&str]) -> Result<usize> {
        let Some(field) = self.get(key).filter(|field| field.value != "") else { return Ok(0) };
        let found = choices.iter().position(|choice| field.value == *choice);
        found.ok_or_else(|| field.expected(&format!("one of {}", choices.join(", "))))
    }

    /// Returns the image of a tileset, a tile or a layer.
    pub fn image(self) -> Result<Option<ImageRef>> {
        let Some(name) = self.get("image").filter(|name| name.value != "") else { return Ok(None) };
        let (path, from) = (name.as_path()?, self.document.path.clone());
        Ok(Some(ImageRef { path, from, transparent: self.color("transparentcolor")? }))
    }

    pub fn as_text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a text"))
    }

    pub fn as_number(self) -> Result<f64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    pub fn as_whole(self, range: RangeInclusive<i64>) -> Result<i64> {
        let number = self.as_number().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        let expected = || self.expected(&format!("a whole number from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(expected)
    }

    pub fn as_flag(self) -> Result<bool> {
        match self.value {
            Value::Bool(flag) => Ok(*flag),
            value if value == "true" || value == "1" || *value == 1 => Ok(true),
            value if value == "false" || value == "0" || *value == 0 => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Returns the list of cells that stood here in the file.
    pub fn as_cells(self) -> Option<&'a [u32]> {
        Some(self.document.cell_lists.get(self.value.get(json::CELL_LIST)?.as_u64()? as usize)?)
    }

    /// Reads a path from the file's own folder, and returns it from the game's root.
    pub fn as_path(self) -> Result<String> {
        let name = self.as_text()?;
        self.path_from_root(name).ok_or_else(|| {
            self.fault(format!(
                "{name} lies outside the game's folder; move it inside, and find it there in Tiled"
            ))
        })
    }

    /// Returns `None` if `name` leads out of the game's folder.
    pub fn path_from_root(self, name: &str) -> Option<String> {
        let mut steps: Vec<_> = self.document.path.split('/').collect();
        steps.pop();
        for step in name.split(['/', '\\']) {
            match step {
                "" | "." => {}
                ".." => _ = steps.pop()?,
                step => steps.push(step),
            }
        }
        (!name.starts_with(['/', '\\']) && !name.contains(':')).then(|| steps.join("/"))
    }

    fn expected(self, wanted: &str) -> String {
        let found = match self.value {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            other => other.to_string().chars().take(40).collect(),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }

    /// Returns the message with this value's place. It is slow, since the place is searched for.
    pub fn fault(self, message: impl Display) -> String {
        let Document { prefix, text, is_xml, root, .. } = self.document;
        let mut trail = Vec::new();
        find_trail(root, self.value, &mut trail);
        let (path, position) = if *is_xml {
            let mut elements = trail.iter().map(|(_, value)| *value).chain([root]);
            let offset = elements.find_map(|value| value.get(xml::OFFSET)?.as_u64());
            let attribute = trail.first().filter(|(_, value)| value.is_string());
            let path = attribute.map(|(key, _)| child_pointer("", key));
            (path, offset.map(|offset| xml::position(text, offset as usize)))
        } else {
            let path = trail.iter().rev().fold(String::new(), |parent, (key, _)| child_pointer(&parent, key));
            let position = locate(text.as_bytes(), &path);
            (Some(path), position)
        };
        format!("{prefix}{}", JsonError { path, position, message: message.to_string() })
    }
}

/// Collects the keys and values that lead from `wanted` up to `value`.
fn find_trail<'a>(value: &'a Value, wanted: &Value, trail: &mut Vec<(String, &'a Value)>) -> bool {
    let mut leads_there = |key: &dyn Display, child: &'a Value| {
        find_trail(child, wanted, trail).then(|| trail.push((key.to_string(), child))).is_some()
    };
    match value {
        _ if std::ptr::eq(value, wanted) => true,
        Value::Array(items) => items.iter().enumerate().any(|(index, item)| leads_there(&index, item)),
        Value::Object(fields) => fields.iter().any(|(key, field)| leads_there(key, field)),
        _ => false,
    }
}

/// Tiled writes the opacity first, and sometimes no `#`.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::hex(value & 0xff_ffff).alpha((value >> 24) as u8)),
        _ => None,
    }
}
