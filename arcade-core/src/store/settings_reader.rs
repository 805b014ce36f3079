//! Reads the settings an entry at a time, so that a mistake costs only its own line.

use crate::input::{Device, Keymap, Rebinding};
use crate::text::{cut, nearest};
use anyhow::{Result, bail, ensure};
use arcade_formats::{decode_text, read_json, read_value};
use jsonc_parser::ast::{self, ObjectProp};
use jsonc_parser::common::Ranged;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The most entries that one object may have.
const MAX_ENTRIES: usize = 256;
/// The most lines, values and marks that a file may have. Editing it takes hundreds of bytes for each.
const MAX_TOKENS: usize = 100_000;
const TABLES: [Device; 2] = [Device::Keyboard, Device::Gamepad];

struct Reader<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    /// Each fault with its line number.
    faults: Vec<(usize, String)>,
}

/// All that is right in a settings file, and the faults of the rest.
pub struct ParsedSettings<T> {
    pub fields: T,
    pub keymap: Keymap,
    pub faults: Vec<String>,
}

pub fn check_length(text: &str) -> Result<()> {
    let mut scanner = jsonc_parser::Scanner::new(text, &Default::default());
    let tokens = std::iter::from_fn(|| scanner.scan().ok()?.map(drop));
    ensure!(
        text.lines().map(drop).chain(tokens).nth(MAX_TOKENS).is_none(),
        "it is over the limit of {MAX_TOKENS} lines, values and punctuation marks"
    );
    Ok(())
}

/// `known` has the name and the default value of each field of `T`.
pub fn read<T: DeserializeOwned>(bytes: &[u8], known: &Map<String, Value>) -> Result<ParsedSettings<T>> {
    // This holds the file to the limits, and says where its syntax is wrong.
    read_json::<Value>(bytes)?;
    let text = decode_text(bytes)?;
    let entries = match jsonc_parser::parse_to_ast(&text, &Default::default(), &Default::default())?.value {
        Some(ast::Value::Object(object)) => entries_of(object)?,
        None | Some(ast::Value::NullKeyword(_)) => Vec::new(),
        Some(_) => bail!("it holds no object of settings"),
    };
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader { text: &text, line_ends, faults: Vec::new() };
    let (mut fields, mut rebindings) = (Map::new(), [Vec::new(), Vec::new()]);
    for entry in entries {
        let name = entry.name.as_str();
        match (TABLES.iter().position(|device| device.table() == name), &entry.value) {
            (Some(table), ast::Value::Object(object)) => {
                for binding in entries_of(object.clone())? {
                    rebindings[table].extend(reader.rebinding(name, &binding)?);
                }
            }
            (Some(_), _) => reader.fault(&entry, name, "write an object, like {\"a\": \"Y\"}"),
            (None, _) if name == "$schema" => {}
            (None, _) => fields.extend(reader.field::<T>(&entry, known)?),
        }
    }
    let (fields, mut keymap) = (read_value(&fields.into())?, Keymap::default());
    for (device, rebindings) in TABLES.into_iter().zip(rebindings) {
        reader.faults.extend(keymap.rebind(device, &rebindings));
    }
    reader.faults.sort_by_key(|(line, _)| *line);
    let faults = reader.faults.into_iter().map(|(line, fault)| format!("line {line}: {fault}")).collect();
    Ok(ParsedSettings { fields, keymap, faults })
}

fn entries_of(object: ast::Object) -> Result<Vec<ObjectProp>> {
    ensure!(
        object.properties.len() <= MAX_ENTRIES,
        "it is over the limit of {MAX_ENTRIES} entries in one object"
    );
    Ok(object.properties)
}

impl Reader<'_> {
    fn field<T: DeserializeOwned>(
        &mut self,
        entry: &ObjectProp,
        known: &Map<String, Value>,
    ) -> Result<Map<String, Value>> {
        let name = entry.name.as_str();
        let field = Map::from_iter([(name.to_owned(), self.value_of(entry)?)]);
        let fault = match (known.get(name), read_value::<T>(&field.clone().into())) {
            (None, _) => {
                let names = known.keys().map(String::as_str).chain(TABLES.map(Device::table));
                format!("there is no such setting{}", nearest(&cut(name, 32), names))
            }
            (Some(_), Ok(_)) => return Ok(field),
            (Some(Value::Bool(_)), Err(_)) => "write true or false, without quotes".to_owned(),
            (Some(_), Err(fault)) => cut(&fault.message, 200),
        };
        self.fault(entry, name, &fault);
        Ok(Map::new())
    }

    fn rebinding(&mut self, table: &str, entry: &ObjectProp) -> Result<Option<Rebinding>> {
        let values = match self.value_of(entry)? {
            Value::Array(list) => list,
            Value::Null => Vec::new(),
            one => vec![one],
        };
        let (line, action) = (self.line_of(entry), entry.name.as_str().to_owned());
        let chords: Option<Vec<_>> = values.iter().map(|value| value.as_str().map(String::from)).collect();
        if chords.is_none() {
            self.fault(entry, &format!("{table}.{action}"), "write a name in quotes, or a list of them");
        }
        Ok(chords.map(|chords| Rebinding { line, action, chords }))
    }

    fn value_of(&self, entry: &ObjectProp) -> Result<Value> {
        Ok(read_json(&self.text.as_bytes()[entry.value.start()..entry.value.end()])?)
    }

    fn line_of(&self, entry: &ObjectProp) -> usize {
        self.line_ends.partition_point(|end| *end < entry.start()) + 1
    }

    fn fault(&mut self, entry: &ObjectProp, name: &str, fault: &str) {
        self.faults.push((self.line_of(entry), format!("{}: {fault}", cut(name, 40))));
    }
}
