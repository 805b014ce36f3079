//! Reads custom properties into a flat list, in which members follow their class.

use super::allowance::Allowance;
use super::document::{Node, Result, parse_color};
use crate::tiled::model::Property;
use arcade_abi::{Color, MapPropertyKind};
use serde_json::Value;
use std::collections::BTreeMap;

/// Returns the properties of `owner`, sorted by their names.
pub fn read_properties(owner: Node, allowance: &mut Allowance) -> Result<Vec<Property>> {
    let mut list = PropertyList { properties: Vec::new(), allowance };
    for (name, value) in members(owner.get("properties"))? {
        list.add(name.to_owned(), 0, value)?;
    }
    Ok(list.properties)
}

/// Returns `own`, with those of `inherited` that it does not override.
pub fn merged(
    own: Vec<Property>,
    inherited: &[Property],
    at: Node,
    allowance: &mut Allowance,
) -> Result<Vec<Property>> {
    if inherited.is_empty() {
        return Ok(own);
    }
    allowance.spend(inherited.iter().map(bytes_of).sum(), at)?;
    let wholes = [inherited, &own].into_iter().flat_map(|list| list.chunk_by(|_, next| next.depth > 0));
    let mut by_name = BTreeMap::new();
    by_name.extend(wholes.map(|whole| (&whole[0].name, whole)));
    Ok(by_name.into_values().flatten().cloned().collect())
}

fn bytes_of(property: &Property) -> usize {
    size_of::<Property>() + property.name.len() + property.text.len()
}

#[derive(Clone, Copy)]
enum Member<'a> {
    /// An object with a `type` and a `value`.
    Typed(Node<'a>),
    /// JSON gives the members of a class no types, and before Tiled 1.2 gave no property any.
    Bare(Node<'a>),
}

fn members(holder: Option<Node<'_>>) -> Result<BTreeMap<&str, Member<'_>>> {
    let Some(holder) = holder else { return Ok(BTreeMap::new()) };
    let node = |value| Node { value, ..holder };
    match holder.value {
        Value::Array(items) => items
            .iter()
            .map(|item| Ok((node(item).require("name")?.as_text()?, Member::Typed(node(item)))))
            .collect(),
        Value::Object(fields) => {
            Ok(fields.iter().map(|(name, value)| (name.as_str(), Member::Bare(node(value)))).collect())
        }
        _ => Err(holder.fault("expected a list of properties")),
    }
}

struct PropertyList<'a, 'b> {
    properties: Vec<Property>,
    allowance: &'a mut Allowance<'b>,
}

impl PropertyList<'_, '_> {
    fn add(&mut self, name: String, depth: u32, member: Member) -> Result<()> {
        let (at, type_name, value) = match member {
            Member::Typed(node) => (node, node.text("type")?, node.get("value").or(node.get("properties"))),
            Member::Bare(node) if node.value.is_null() => return Ok(()),
            Member::Bare(node) => (node, type_of(node.value), Some(node)),
        };
        let (mut number, mut text, mut children) = (0.0, String::new(), Vec::new());
        let kind = match (type_name, value) {
            ("class", _) => {
                children.extend(members(value)?.into_iter().map(|(key, member)| (key.to_owned(), member)));
                MapPropertyKind::CLASS
            }
            ("list", _) => {
                let items = value.and_then(|list| list.value.as_array()).into_iter().flatten();
                let item = |value| match Value::get(value, "value").or(value.get("type")) {
                    Some(_) => Member::Typed(Node { value, ..at }),
                    None => Member::Bare(Node { value, ..at }),
                };
                children.extend(items.enumerate().map(|(index, value)| (index.to_string(), item(value))));
                MapPropertyKind::LIST
            }
            (_, None) => return Ok(()),
            ("color", Some(unset)) if depth == 0 && unset.value == "" => return Ok(()),
            ("bool", Some(value)) => {
                number = value.as_flag()?.into();
                MapPropertyKind::BOOL
            }
            ("int" | "float" | "object", Some(value)) => {
                number = value.as_number()?;
                MapPropertyKind::NUMBER
            }
            (_, Some(value)) => {
                text = text_of(value, type_name, depth)?;
                MapPropertyKind::TEXT
            }
        };
        let property = Property { name: name.clone(), kind, depth, number, text };
        self.allowance.spend(bytes_of(&property), at)?;
        self.properties.push(property);
        children
            .into_iter()
            .try_for_each(|(key, member)| self.add(format!("{name}.{key}"), depth + 1, member))
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Number(_) => "float",
        Value::Array(_) => "list",
        Value::Object(_) => "class",
        Value::String(_) | Value::Null => "string",
    }
}

/// Writes a colour and a file as the arcade's other formats do. Within a class only the text can tell,
/// since JSON has no types there.
fn text_of(value: Node, type_name: &str, depth: u32) -> Result<String> {
    let text = value.as_text()?;
    let is_color = if depth == 0 { type_name == "color" } else { text.len() == 9 && text.starts_with('#') };
    Ok(match parse_color(text).filter(|_| is_color) {
        Some(Color { r, g, b, a }) => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        None if depth == 0 && type_name == "file" && !text.is_empty() => {
            // A file that lies outside is no fault until the game asks for it.
            value.path_from_root(text).map_or_else(|| text.to_owned(), |path| format!("@{path}"))
        }
        None => text.to_owned(),
    })
}
