//! `Standalone`'s measures. The readers of pictures and fonts are the core's, so it knows only plain sizes.

use crate::abi::{CELL_HEIGHT, CELL_WIDTH, Extent, TILE};
use arcade_formats::{FontMetrics, Kind, Measurer, Monospace, ResourceRef, columns_of};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// In a PNG, the width and the height start at this byte.
const PNG_SIZE_OFFSET: usize = 16;

pub(super) struct EmbeddedMeasurer {
    files: Vec<(&'static str, &'static [u8])>,
    /// The sizes so far, by kind, name and state.
    known: RefCell<BTreeMap<[String; 3], Option<Extent>>>,
    /// Each of these names something that has been given a stand-in's size.
    pub warnings: RefCell<BTreeSet<String>>,
}

impl EmbeddedMeasurer {
    pub fn new(files: Vec<(&'static str, &'static [u8])>) -> Self {
        Self { files, known: RefCell::default(), warnings: RefCell::default() }
    }

    fn size(&self, kind: Kind, name: &str, state: &str) -> Option<Extent> {
        let read = || {
            let file = self.file(kind, name)?;
            let size = png_size(file).or_else(|| {
                let file: Value = serde_json::from_slice(file).ok()?;
                match kind == Kind::FONT {
                    true => extent(&file["width"], &file["height"]),
                    false => self.frame_size(&looks(&file, state)?),
                }
            });
            size.filter(|size| size.width > 0)
        };
        *self.known.borrow_mut().entry([kind.name, name, state].map(String::from)).or_insert_with(|| {
            read().or_else(|| {
                let warning = format!("{name}: only the arcade can measure it; test this with `arcade run`");
                self.warnings.borrow_mut().insert(warning);
                None
            })
        })
    }

    fn file(&self, kind: Kind, name: &str) -> Option<&'static [u8]> {
        let paths = ResourceRef::new(kind, name).paths().ok()?;
        paths.iter().find_map(|wanted| Some(self.files.iter().find(|(path, _)| path == wanted)?.1))
    }

    /// `looks` are a frame and all that it inherits from, the innermost first.
    fn frame_size(&self, looks: &[&Value]) -> Option<Extent> {
        let field = |name: &str| looks.iter().find_map(|look| look.get(name));
        let picture = |look: &&Value| {
            let grid = field("grid").map(|grid| grid.get("size").unwrap_or(grid));
            match (look.get("pixels"), look.get("region")) {
                (Some(rows), _) => Some(rows_size(rows, |_| 1, 1)),
                (None, Some(region)) => extent(&region[2], &region[3]),
                _ => grid.filter(|_| look.get("image").is_some()).and_then(|size| extent(&size[0], &size[1])),
            }
        };
        let size = match (looks.iter().find_map(picture), field("image")) {
            (Some(size), _) => size,
            (None, Some(image)) => png_size(self.file(Kind::IMAGE, image.as_str()?)?)?,
            (None, None) => {
                let width = |character| columns_of(character) as i32 * CELL_WIDTH;
                return Some(rows_size(field("text").or(field("ascii"))?, width, CELL_HEIGHT));
            }
        };
        let is_turned = field("turn").and_then(Value::as_i64).is_some_and(|turn| turn % 180 != 0);
        Some(if is_turned { Extent { width: size.height, height: size.width } } else { size })
    }
}

impl Measurer for &EmbeddedMeasurer {
    fn sprite_size(&mut self, name: &str, state: &str) -> Extent {
        self.size(Kind::SPRITE, name, state).unwrap_or(Extent { width: TILE, height: TILE })
    }

    fn with_font<T>(&mut self, name: &str, measure: impl FnOnce(&dyn FontMetrics) -> T) -> T {
        let glyph = (!name.is_empty()).then(|| self.size(Kind::FONT, name, "")).flatten();
        measure(&glyph.map_or(Monospace::OWN, |glyph| Monospace { glyph, wide: 1 }))
    }
}

/// Returns the first frame of a state and all that it inherits from, the innermost first.
fn looks<'a>(sprite: &'a Value, state: &str) -> Option<Vec<&'a Value>> {
    let states = sprite["states"].as_object();
    let mut looks = match states.and_then(|states| states.get(state)) {
        Some(state) => vec![state],
        None if state.parse::<u32>().is_ok() && sprite.get("grid").is_some() => return Some(vec![sprite]),
        None if !state.is_empty() => return None,
        // A parsed object has lost the order of its keys, so the first state is known only if it is alone.
        None => states.map_or(Some(vec![sprite]), |all| (all.len() == 1).then(|| all.values().collect()))?,
    };
    while let Some(like) =
        looks.last()?["like"].as_str().filter(|_| looks.len() <= states.map_or(0, |all| all.len()))
    {
        looks.push(states?.get(like)?);
    }
    let last = looks.len() - 1;
    looks.splice(last..last, looks[last]["frames"].get(0));
    looks.push(sprite);
    Some(looks)
}

fn extent(width: &Value, height: &Value) -> Option<Extent> {
    Some(Extent { width: width.as_i64()?.try_into().ok()?, height: height.as_i64()?.try_into().ok()? })
}

fn rows_size(rows: &Value, width: fn(char) -> i32, row_height: i32) -> Extent {
    let listed = rows.as_array().into_iter().flatten().filter_map(Value::as_str);
    listed.chain(rows.as_str().unwrap_or_default().lines()).fold(Extent::default(), |size, row| Extent {
        width: size.width.max(row.chars().map(width).sum()),
        height: size.height + row_height,
    })
}

fn png_size(file: &[u8]) -> Option<Extent> {
    let (sides, _) = file.get(PNG_SIZE_OFFSET..).filter(|_| file.starts_with(PNG_SIGNATURE))?.as_chunks();
    Some(Extent { width: i32::from_be_bytes(*sides.first()?), height: i32::from_be_bytes(*sides.get(1)?) })
}
