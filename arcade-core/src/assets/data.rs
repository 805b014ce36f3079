//! Finds a JSON resource's kind, the files that it names, and the positions of its faults.

use super::folder::folded;
use super::{Tree, tiled};
use anyhow::{Error, Result};
use arcade_formats::{JsonError, Kind, ResourceRef, locate_text, read_json, reference_to, with_position};
use serde_json::Value;
use std::collections::HashSet;

/// A file has at most so many others loaded with it.
const MAX_REFERENCES: usize = 100_000;

pub fn parse(bytes: &[u8]) -> Result<Value> {
    Ok(read_json(bytes)?)
}

/// Finds a file's kind from its name, or else from its content.
pub fn kind_of(path: &str, bytes: &[u8]) -> Result<Kind<'static>> {
    match Kind::of_file(path) {
        Some(kind) => Ok(kind),
        None => Ok(Kind::of_json(&parse(bytes)?).unwrap_or(Kind::JSON)),
    }
}

/// A plain `.json` file is of a built-in kind only if it says so, and of a game's own unless it names a
/// built-in one.
pub fn files_of_kind(tree: &Tree, folder: &str, kind: &str) -> Vec<String> {
    let built_in = Kind::named(kind);
    let reference = built_in.unwrap_or(Kind::new(kind, ""));
    let declared_kind = |path: &str| tree.read(path).and_then(|bytes| kind_of(path, &bytes));
    let fits = |path: &String| {
        // A file that cannot be read is listed, so that whoever gets it is told why.
        let agrees = || {
            if reference.is_tiled() {
                return tiled::declared_kind(tree, path) == built_in;
            }
            declared_kind(path)
                .ok()
                .is_none_or(|declared_kind| declared_kind == built_in.unwrap_or(Kind::JSON))
        };
        kind.is_empty() || reference.is_named_in(path) || reference.may_be(path) && agrees()
    };
    let paths = tree.list(folder).into_iter().filter(fits);
    match (built_in == Some(Kind::IMAGE), tree.has_old_rules) {
        (true, true) => paths.filter(|path| !is_newer_image(path)).collect(),
        (true, false) => one_image_of_each_name(paths.collect()),
        (false, _) => paths.collect(),
    }
}

fn is_newer_image(path: &str) -> bool {
    Kind::of_file(path) == Some(Kind::IMAGE) && !folded(path).ends_with(".png")
}

/// Keeps the images that their names lead to without an extension, so that a preview beside a PNG is no entry.
fn one_image_of_each_name(mut paths: Vec<String>) -> Vec<String> {
    let known: HashSet<_> = paths.iter().map(|path| folded(path)).collect();
    paths.retain(|path| {
        let path = folded(path);
        let stem = path.rsplit_once('.').map_or("", |(stem, _)| stem);
        let mut namesakes = Kind::IMAGE.extensions().iter().map(|extension| format!("{stem}.{extension}"));
        namesakes.find(|name| known.contains(name)).is_none_or(|first| first == path)
    });
    paths
}

/// Lists the same files as [`files_of_kind`], by the references that a game is given.
pub(super) fn references_of_kind(tree: &Tree, folder: &str, kind: &str) -> Vec<String> {
    files_of_kind(tree, folder, kind).iter().map(|path| reference_to(path)).collect()
}

/// Files past the limit are not loaded ahead, and load when they are used.
pub(super) fn add_reference(found: &mut Vec<ResourceRef>, reference: ResourceRef) {
    if found.len() < MAX_REFERENCES {
        found.push(reference);
    }
}

/// In data whose fields the core does not know, a text with a resource's extension is taken for a
/// reference. It is given its map's name if it starts with a bare `:`.
pub(super) fn guess_references(tree: &Tree, value: &mut Value, path: &str, found: &mut Vec<ResourceRef>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| guess_references(tree, item, path, found)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| guess_references(tree, field, path, found))
        }
        // Only sprites name meshes, so a game has no use for one that is loaded ahead.
        Value::String(text)
            if Kind::of_file(text).is_some_and(|kind| kind != Kind::MESH && !kind.is_tiled())
                && !(tree.has_old_rules && is_newer_image(text)) =>
        {
            let reference = ResourceRef { name: text.clone(), from: path.into(), ..ResourceRef::default() };
            if let Ok(name) = reference.full_name() {
                *text = name;
                add_reference(found, reference);
            }
        }
        _ => {}
    }
}

/// Adds the line and column of an error's field in the file at `path`.
pub fn locate_error(tree: &Tree, path: &str, error: JsonError) -> JsonError {
    match tree.read(path) {
        Ok(bytes) => with_position(error, &bytes),
        Err(_) => error,
    }
}

/// Returns the error for a reference that leads nowhere, with its position in the file that holds it.
pub fn missing_reference(tree: &Tree, reference: &ResourceRef, cause: &Error) -> JsonError {
    let position = tree.read(&reference.from).ok().and_then(|bytes| locate_text(&bytes, &reference.name));
    JsonError { position, ..JsonError::new(format!("{cause:#}")) }
}
