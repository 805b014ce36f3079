//! The `arcade.*` properties, with which an author gives a tile its text form and its 3D form.

use crate::assets::Form;
use crate::text::{columns, excerpt, suggestion};
use anyhow::{Context, Result, bail, ensure};
use arcade_api::Color;
use arcade_api::abi::MapPropertyKind;
use arcade_formats::tiled::Property;
use arcade_formats::{NamedColor, read_value};
use serde::de::DeserializeOwned;

const NAMES: [&str; 5] = ["text", "color", "background", "form", "height"];
const MAX_TEXT_SIDE: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct TileLook<'a> {
    pub text: Option<&'a str>,
    pub color: Option<Color>,
    pub background: Option<Color>,
    pub form: Option<Form>,
    /// The height is in the map's tiles.
    pub height: Option<f32>,
}

impl<'a> TileLook<'a> {
    /// Passes over the properties that are wrong, and tells `warn` of each.
    pub fn read(properties: &'a [Property], warn: &mut dyn FnMut(anyhow::Error)) -> Self {
        let mut look = Self::default();
        for property in properties {
            let Some(name) = property.name.strip_prefix("arcade.") else { continue };
            let read = look.set(name, property).with_context(|| excerpt(&property.name).into_owned());
            read.unwrap_or_else(&mut *warn);
        }
        look
    }

    /// Returns its own fields, and those of `outer` where it has none.
    pub fn or(self, outer: Self) -> Self {
        Self {
            text: self.text.or(outer.text),
            color: self.color.or(outer.color),
            background: self.background.or(outer.background),
            form: self.form.or(outer.form),
            height: self.height.or(outer.height),
        }
    }

    fn set(&mut self, name: &str, Property { kind, number, text, .. }: &'a Property) -> Result<()> {
        match name {
            "height" => {
                let height = if *kind == MapPropertyKind::NUMBER { Ok(*number) } else { text.trim().parse() };
                let height = height.ok().filter(|height| (0.0..=64.0).contains(height));
                self.height = Some(height.context("it must be a number of tiles from 0 to 64")? as f32);
            }
            _ if !NAMES.contains(&name) => bail!("there is no such property{}", suggestion(name, NAMES)),
            _ if *kind != MapPropertyKind::TEXT => bail!("it must be a string"),
            // Tiled gives a new property no value.
            _ if text.is_empty() => {}
            "text" => {
                let longest = text.lines().map(columns).chain([text.lines().count()]).max();
                ensure!(
                    longest <= Some(MAX_TEXT_SIDE),
                    "it is over the limit of {MAX_TEXT_SIDE} columns or rows"
                );
                self.text = Some(text);
            }
            "color" => self.color = Some(parse::<NamedColor>(text)?.0),
            "background" => self.background = Some(parse::<NamedColor>(text)?.0),
            _ => self.form = Some(parse(text)?),
        }
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    Ok(read_value(&text.trim().into())?)
}
