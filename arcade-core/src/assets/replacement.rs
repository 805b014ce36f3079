//! The other names under which a mod may give a file: `eat.ogg` for `eat.wav`, or `life.png` for `life.spr`.

use super::folder::folded;
use arcade_formats::{Kind, is_plain_json};
use serde_json::Value;

/// A sprite names its images in these fields, and a sound event its sounds.
const PART_FIELDS: [&str; 4] = ["image", "path", "sound", "sounds"];

/// The names that one file would have in each format of one kind.
pub(super) struct Alternatives {
    pub paths: Vec<String>,
    /// The kind only stands in for the replaced file's, as an image does for a sprite.
    pub is_stand_in: bool,
}

/// Returns the names that can replace the file at `path`, the best first. A game's own kind is `None`.
pub(super) fn alternatives(path: &str, kind: Option<Kind<'static>>) -> Vec<Alternatives> {
    let Some(kind) = kind else {
        // In `lawn.hard.json` the middle may be no kind, so that file is not taken for `lawn.json`.
        let paths = match is_plain_json(path) {
            // With no extension it would be a folder's name.
            true if stem(without_json(path)) == without_json(path) => Vec::new(),
            true => vec![without_json(path).to_owned()],
            false => vec![format!("{path}.json"), format!("{}.json", stem(path))],
        };
        return vec![Alternatives { paths, is_stand_in: false }];
    };
    let stem = if is_plain_json(path) { without_json(path) } else { stem(without_json(path)) };
    let mut found: Vec<Alternatives> = Vec::new();
    for other in kind.and_stand_ins() {
        for stem in [Some(stem.to_owned()), moved(stem, kind.folder, other.folder)].into_iter().flatten() {
            let mut paths: Vec<_> = other.extensions().iter().map(|end| format!("{stem}.{end}")).collect();
            if other.is_json() {
                paths.extend([format!("{stem}.{}.json", other.extensions()[0]), format!("{stem}.json")]);
            }
            if found.iter().all(|known| known.paths != paths) {
                found.push(Alternatives { paths, is_stand_in: other != kind });
            }
        }
    }
    found
}

/// Returns a file's name with no folder and no extension. A file and its replacement agree in this.
pub fn bare_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\', ':', '@']).next().unwrap_or_default();
    folded(name.split('.').next().unwrap_or_default())
}

/// Returns whether a sprite or a sound event is made from a file whose bare name is `name`.
pub(super) fn has_part(content: &Value, name: &str) -> bool {
    let is_named = |value: &Value| value.as_str().is_some_and(|part| bare_name(part) == name);
    let names_it =
        |value: &Value| is_named(value) || value.as_array().is_some_and(|all| all.iter().any(is_named));
    match content {
        Value::Array(items) => items.iter().any(|item| has_part(item, name)),
        Value::Object(fields) => fields.iter().any(|(key, value)| {
            PART_FIELDS.contains(&key.as_str()) && names_it(value) || has_part(value, name)
        }),
        _ => false,
    }
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

fn without_json(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("json")).map_or(path, |(stem, _)| stem)
}

/// Moves a path from one default folder to another, within its map.
fn moved(path: &str, from: &str, to: &str) -> Option<String> {
    let root = match path.splitn(3, '/').collect::<Vec<_>>()[..] {
        [maps, _, rest] if maps.eq_ignore_ascii_case(Kind::MAP.folder) => path.len() - rest.len(),
        _ => 0,
    };
    let (folder, rest) = path[root..].split_once('/')?;
    (from != to && folder.eq_ignore_ascii_case(from)).then(|| format!("{}{to}/{rest}", &path[..root]))
}
