//! Parses Tiled's XML into the shape of its JSON.

use crate::JsonError;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Each element has its offset in the text under this key, which no attribute can have.
pub const OFFSET: &str = "@";
const MAX_DEPTH: usize = 64;
/// A file may have this many elements, attributes and points, apart from the tiles of its layers.
const MAX_PARTS: usize = 2_000_000;
/// An element takes as much memory as this many attributes.
const ELEMENT_PARTS: usize = 4;

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

#[derive(Default)]
struct Parser {
    open: Vec<Element>,
    root: Option<Value>,
    parts: usize,
}

pub fn parse(text: &str) -> Result<Value, JsonError> {
    let (mut reader, mut parser) = (Reader::from_str(text), Parser::default());
    loop {
        let offset = reader.buffer_position();
        let fault = |offset: u64, message: String| JsonError {
            position: Some(position(text, offset as usize)),
            ..JsonError::new(message)
        };
        match reader.read_event() {
            Ok(Event::Eof) => {
                let message = match parser.open.last() {
                    Some(element) => format!("the file ends before </{}>", element.tag),
                    None => "the file holds no element".to_owned(),
                };
                return parser.root.ok_or_else(|| fault(offset, message));
            }
            Ok(event) => parser.add(event, offset).map_err(|error| fault(offset, error.to_string()))?,
            Err(error) => return Err(fault(reader.error_position(), error.to_string())),
        }
    }
}

/// Returns the line and the column of an offset.
pub fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap_or_default().chars().count() + 1)
}

impl Parser {
    fn add(&mut self, event: Event, offset: u64) -> Result<()> {
        let text = match event {
            Event::Start(start) => return self.begin(&start, offset),
            Event::Empty(start) => return self.begin(&start, offset).and_then(|()| self.end()),
            Event::End(_) => return self.end(),
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => match name.resolve_char_ref()? {
                Some(character) => character.to_string().into(),
                None => resolve_predefined_entity(&name).ok_or("it is an unknown entity")?.into(),
            },
            _ => return Ok(()),
        };
        self.open.last_mut().into_iter().for_each(|element| element.text.push_str(&text));
        Ok(())
    }

    fn count(&mut self, parts: usize) -> Result<()> {
        self.parts += parts;
        match self.parts <= MAX_PARTS {
            true => Ok(()),
            false => Err(format!("the file is over the limit of {MAX_PARTS} attributes and points").into()),
        }
    }

    fn begin(&mut self, start: &BytesStart, offset: u64) -> Result<()> {
        if self.open.len() >= MAX_DEPTH {
            return Err(format!("it nests deeper than the limit of {MAX_DEPTH} levels").into());
        } else if self.root.is_some() {
            return Err("a second element follows the whole file's".into());
        }
        let mut element = Element { tag: String::new(), fields: Map::new(), text: String::new() };
        let is_cells = |parent: &&mut Element| ["data", "chunk"].contains(&&*parent.tag);
        if let Some(cells) = self.open.last_mut().filter(is_cells).filter(|_| start.name().as_ref() == "tile")
        {
            // These become CSV, since a layer may have a million of them.
            let number = start.attributes().with_checks(false).flatten().find(|it| it.key.as_ref() == "gid");
            cells.text.push_str(number.as_ref().map_or("0", |number| &number.value));
            cells.text.push(',');
        } else {
            self.count(ELEMENT_PARTS)?;
            element.tag = start.name().as_ref().into();
            // The parser's own check for a repeated attribute may compare each with all the others.
            for attribute in start.attributes().with_checks(false) {
                self.count(1)?;
                let attribute = attribute?;
                let (key, value) =
                    (attribute.key.as_ref(), attribute.normalized_value(XmlVersion::Implicit1_0)?);
                element.fields.insert(key.into(), value.into());
            }
            element.fields.insert(OFFSET.into(), offset.into());
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let mut element = self.open.pop().ok_or("it closes nothing")?;
        if let Some(Value::String(points)) = element.fields.get("points") {
            self.count(points.matches(',').count().max(points.split_whitespace().count()) * ELEMENT_PARTS)?;
        }
        match self.open.last_mut() {
            Some(parent) => attach(parent, element)?,
            None => {
                element.fields.insert("type".into(), element.tag.into());
                self.root = Some(element.fields.into());
            }
        }
        Ok(())
    }
}

/// Puts a finished element where JSON has it. Those that only the editor uses are dropped.
fn attach(parent: &mut Element, Element { tag, mut fields, text }: Element) -> Result<()> {
    let into = &mut parent.fields;
    let mut take = |own: &str, name: &str| into.extend(fields.remove(own).map(|value| (name.into(), value)));
    match (&*parent.tag, &*tag) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
            fields.insert("type".into(), if tag == "layer" { "tilelayer" } else { &tag }.into());
            push(into, "layers", fields);
        }
        ("map", "tileset") => push(into, "tilesets", fields),
        ("tileset", "tile") => push(into, "tiles", fields),
        ("objectgroup", "object") => push(into, "objects", fields),
        ("animation", "frame") => push(into, "frames", fields),
        ("tile", "animation") => take("frames", "animation"),
        ("template", "tileset" | "object") | ("tile", "objectgroup") | ("tileset", "tileoffset") => {
            into.insert(tag, fields.into());
        }
        ("image", "data") => {
            return Err("the image is inside the file; save it as a PNG, and name that".into());
        }
        (_, "image") => {
            take("source", "image");
            take("trans", "transparentcolor");
            take("width", "imagewidth");
            take("height", "imageheight");
        }
        ("layer", "data") => {
            ["encoding", "compression", "chunks"].into_iter().for_each(|key| take(key, key));
            into.insert("data".into(), text.into());
        }
        ("data", "chunk") => {
            fields.insert("data".into(), text.into());
            push(into, "chunks", fields);
        }
        ("object", "ellipse" | "point" | "capsule") => drop(into.insert(tag, true.into())),
        ("object", "polygon" | "polyline") => {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                json!({"x": x, "y": y})
            };
            let points = fields.get("points").and_then(Value::as_str).unwrap_or_default();
            into.insert(tag, points.split_whitespace().map(point).collect());
        }
        ("object", "text") => drop(into.insert(tag, json!({"text": text}))),
        (_, "properties") => take("properties", "properties"),
        ("properties", "property") | ("property" | "item", "item") => {
            // A text of several lines is the element's content.
            if fields.get("type").is_none_or(|kind| kind != "class" && kind != "list") {
                fields.entry("value").or_insert(text.into());
            }
            push(into, if tag == "item" { "value" } else { "properties" }, fields);
        }
        _ => {}
    }
    Ok(())
}

fn push(into: &mut Map<String, Value>, key: &str, item: Map<String, Value>) {
    if let Value::Array(items) = into.entry(key).or_insert(Value::Array(Vec::new())) {
        items.push(item.into());
    }
}
