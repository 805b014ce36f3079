//! Resolves a reference, such as `:flame.par`, to paths from the game's root.

use crate::{Kind, is_plain_json};
use serde::{Deserialize, Serialize};

/// The prefix of references and paths in the shared set, which has no folders.
pub const SHARED: &str = "arcade:";
/// The longest reference, in bytes.
pub const MAX_REFERENCE_BYTES: usize = 1024;
/// A map's own file has this name in its folder.
const MAP_FILE: &str = "main";

/// A reference with all that gives it a meaning. The fields are those of [`Reference`](arcade_abi::Reference).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResourceRef {
    /// The name as it was written.
    pub name: String,
    /// The kind that is expected. If it is empty, the name decides.
    pub kind: String,
    /// The default folder of a game's own kind.
    pub folder: String,
    /// The map that a bare `:` means.
    pub within: String,
    /// The path of the file that holds the reference.
    pub from: String,
    /// The batch that the resource joins.
    pub batch: String,
}

impl ResourceRef {
    /// Makes the reference that a game writes as `name` where a `kind` is expected.
    pub fn new(kind: Kind, name: &str) -> Self {
        Self { name: name.into(), kind: kind.name.into(), folder: kind.folder.into(), ..Self::default() }
    }

    /// Makes the reference that the file at the path `from` writes as `name`.
    pub fn in_file(kind: Kind, name: &str, from: &str) -> Self {
        Self { from: from.into(), ..Self::new(kind, name) }
    }

    /// Returns the kind that is expected, if one is.
    pub fn kind(&self) -> Option<Kind<'_>> {
        let own = || Kind::new(&self.kind, &self.folder);
        (!["", Kind::JSON.name].contains(&&*self.kind)).then(|| Kind::named(&self.kind).unwrap_or_else(own))
    }

    /// Returns the paths at which to look for the file, the best first. There is at least one.
    pub fn paths(&self) -> Result<Vec<String>, String> {
        let parsed = self.parsed()?;
        let name = parsed.rest.last().ok_or("it names no file")?;
        let named_kind = Kind::of_file(name);
        let Some(reference) = self.kind().or(named_kind) else { return Ok(vec![parsed.path("")]) };
        let mut paths = Vec::new();
        for kind in reference.and_stand_ins() {
            let mut path = parsed.path(kind.folder);
            if kind.may_be(name) {
                paths.push(path);
            } else if named_kind.is_none() && !is_plain_json(name) {
                if kind == Kind::MAP && parsed.is_map_folder() {
                    path = format!("{path}/{MAP_FILE}");
                }
                paths.extend(kind.extensions().iter().map(|extension| format!("{path}.{extension}")));
                let double = format!("{path}.{}.json", kind.extensions()[0]);
                paths.extend([double, format!("{path}.json")].into_iter().filter(|_| kind.is_json()));
            }
        }
        match paths.is_empty() {
            true => Err(format!(
                "it is {}, not {}",
                named_kind.unwrap_or(Kind::JSON).in_words(),
                reference.in_words()
            )),
            false => Ok(paths),
        }
    }

    /// Returns the path of a reference that names a folder.
    pub fn folder_path(&self) -> Result<String, String> {
        let (mut parsed, folder) = (self.parsed()?, self.kind().map_or("", |kind| kind.folder));
        parsed.from_root |= matches!(parsed.rest[..], [only] if only.eq_ignore_ascii_case(folder));
        Ok(parsed.path(folder))
    }

    /// Returns the name, with a bare `:` replaced by the map that it means.
    pub fn full_name(&self) -> Result<String, String> {
        self.paths()?;
        let name = self.name.trim();
        Ok(if name.starts_with(':') { format!("{}{name}", self.current_map()?) } else { name.to_owned() })
    }

    fn current_map(&self) -> Result<&str, &'static str> {
        let within = Some(&*self.within).filter(|map| !map.is_empty()).or_else(|| map_of(&self.from));
        within.ok_or("a bare `:` means the current map, and there is none; put the map's name before it")
    }

    fn parsed(&self) -> Result<ParsedName<'_>, String> {
        let name = self.name.trim();
        let names = [name, &self.kind, &self.folder, &self.within, &self.batch];
        // A path is a name within a map and a folder, so it may be longer than one.
        if names.iter().any(|name| name.len() > MAX_REFERENCE_BYTES)
            || self.from.len() > 4 * MAX_REFERENCE_BYTES
        {
            return Err(format!("a name is over the limit of {MAX_REFERENCE_BYTES} bytes"));
        }
        let (map, rest) = match name.split_once(':') {
            Some(("", rest)) => (Some(self.current_map()?), rest),
            Some((map, rest)) if !map.contains(['/', '\\', '@']) => (Some(map), rest),
            _ => (None, name),
        };
        let (from_root, rest) = rest.strip_prefix('@').map_or((false, rest), |rest| (true, rest));
        let is_absolute = rest.starts_with(SEPARATORS) || self.folder.starts_with(SEPARATORS);
        let steps = [rest, &self.folder, &self.kind].into_iter().flat_map(|path| path.split(SEPARATORS));
        let is_invalid_map = |map: &str| map.contains(SEPARATORS) || [".", ".."].contains(&map);
        if is_absolute || steps.into_iter().any(|step| step == "..") || map.is_some_and(is_invalid_map) {
            return Err("a name cannot lead out of the game's folder".into());
        }
        if name.contains(char::is_control) {
            return Err("a name cannot hold a control character".into());
        }
        let rest = rest.split(SEPARATORS).filter(|step| !["", "."].contains(step)).collect();
        Ok(ParsedName { map, from_root, rest })
    }
}

const SEPARATORS: [char; 2] = ['/', '\\'];

struct ParsedName<'a> {
    map: Option<&'a str>,
    from_root: bool,
    rest: Vec<&'a str>,
}

impl ParsedName<'_> {
    fn path(&self, folder: &str) -> String {
        let rest = self.rest.join("/");
        let start = rest.split_at_checked(folder.len());
        let inside = start.filter(|(start, _)| start.eq_ignore_ascii_case(folder));
        let inside = inside.and_then(|(_, rest)| rest.strip_prefix('/')).filter(|_| !self.from_root);
        let (folder, rest) = (if self.from_root { "" } else { folder }, inside.unwrap_or(&rest));
        let steps = match self.map {
            Some(map) if SHARED.strip_suffix(':') == Some(map) => return format!("{SHARED}{rest}"),
            Some(map) => vec![Kind::MAP.folder, map, folder, rest],
            None => vec![folder, rest],
        };
        steps.into_iter().filter(|step| !step.is_empty()).collect::<Vec<_>>().join("/")
    }

    /// Returns whether the name is that of a map's folder, rather than of a file.
    fn is_map_folder(&self) -> bool {
        self.map.is_none() && self.path(Kind::MAP.folder).matches('/').count() == 1
    }
}

/// Returns the map in whose folder this path lies.
pub fn map_of(path: &str) -> Option<&str> {
    let (top, rest) = path.split_once('/')?;
    Some(rest.split_once('/')?.0).filter(|_| top.eq_ignore_ascii_case(Kind::MAP.folder))
}

/// Returns the reference that means this path from anywhere.
pub fn reference_to(path: &str) -> String {
    if path.starts_with(SHARED) { path.to_owned() } else { format!("@{path}") }
}

/// Returns the path of a file that a game adds. Data is left out, since a replay must find that before it starts.
pub fn addable_path(name: &str) -> Result<String, String> {
    let path = raw_path(name)?;
    match Kind::of_file(&path) {
        Some(kind) if [Kind::SPRITE, Kind::IMAGE, Kind::SOUND].contains(&kind) => Ok(path),
        _ => Err("only a sprite, an image or a sound can be added".into()),
    }
}

/// Returns the path of a file that is read as bytes. It has no kind, and so no default folder.
pub fn raw_path(name: &str) -> Result<String, String> {
    let reference = ResourceRef::new(Kind::JSON, name);
    reference.paths().and_then(|_| reference.folder_path())
}
