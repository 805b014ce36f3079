//! The custom properties of a map, a layer, a tile or an object.

use super::lent::{Lent, lent_text};
use crate::abi::{Array, MapProperty, MapPropertyKind};
use crate::{Color, Result};
use arcade_formats::{NamedColor, read_value};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use serde_json::Value;
use std::iter::Peekable;

/// Custom properties. A member of a class is named with a dot: `loot.coins`.
#[derive(Clone, Copy)]
pub struct Properties<'a>(Lent<'a, MapProperty>);

impl<'a> Properties<'a> {
    /// # Safety
    /// `raw` must be part of a map that the host has lent for `'a`.
    pub(super) unsafe fn new(raw: Array<MapProperty>) -> Self {
        // SAFETY: the caller vouches for the array.
        Self(unsafe { Lent::new(raw) })
    }

    /// Returns whether there is a bool of this name, and it is true.
    pub fn flag(self, name: &str) -> bool {
        self.find(name, MapPropertyKind::BOOL).is_some_and(|found| found.number != 0.0)
    }

    /// Returns an int, a float or the id of an object.
    pub fn number(self, name: &str) -> Option<f64> {
        self.find(name, MapPropertyKind::NUMBER).map(|found| found.number)
    }

    /// Returns a string, or a file as a reference that means the same from anywhere.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.find(name, MapPropertyKind::TEXT).map(|found| Self::texts(&found).1)
    }

    /// Returns a colour.
    pub fn color(self, name: &str) -> Option<Color> {
        NamedColor::deserialize(StrDeserializer::<Error>::new(self.text(name)?)).ok().map(|color| color.0)
    }

    /// Reads them into a struct, which need not know them all. Tiled saves no property that has its class's
    /// default, so give such fields `#[serde(default)]`. Unlike the other methods, this allocates.
    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        let members = Self::members(&mut self.0.iter().peekable(), 0, 0);
        Ok(read_value(&Value::Object(members.into_iter().collect()))?)
    }

    fn find(self, name: &str, kind: MapPropertyKind) -> Option<MapProperty> {
        self.0.iter().find(|it| it.kind == kind && it.name.len == name.len() && Self::texts(it).0 == name)
    }

    /// Takes the properties at `depth`, whose own names start after `prefix` bytes.
    fn members(
        rest: &mut Peekable<impl Iterator<Item = MapProperty>>,
        depth: u32,
        prefix: usize,
    ) -> Vec<(String, Value)> {
        let mut found = Vec::new();
        while let Some(property @ MapProperty { kind, number, .. }) = rest.next_if(|it| it.depth == depth) {
            let (name, text) = Self::texts(&property);
            let members = Self::members(rest, depth + 1, name.len() + 1).into_iter();
            let value = match kind {
                MapPropertyKind::BOOL => Value::Bool(number != 0.0),
                MapPropertyKind::NUMBER if number as i64 as f64 == number => (number as i64).into(),
                MapPropertyKind::NUMBER => number.into(),
                MapPropertyKind::CLASS => Value::Object(members.collect()),
                MapPropertyKind::LIST => members.map(|(_, item)| item).collect(),
                _ => text.into(),
            };
            found.push((name.get(prefix..).unwrap_or_default().to_owned(), value));
        }
        found
    }

    /// Returns the name and the text of one of the list's properties.
    fn texts(property: &MapProperty) -> (&'a str, &'a str) {
        // SAFETY: the list is lent for `'a`.
        unsafe { (lent_text(property.name), lent_text(property.text)) }
    }
}
