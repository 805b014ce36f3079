//! Makes the arcade's sprites of a game's images, each when it is first drawn.

use crate::asset_file::resource_name;
use crate::bridge::Frame;
use crate::colors;
use crate::picture::Picture;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::config::NamedColor;
use arcade_api::{Color, Resources, Result, Sprite};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// This stands in for a glyph that cannot be printed, if the sprite has none that can.
const UNKNOWN_GLYPH: char = '?';

/// What a picture is fitted to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Tile { side: u32 },
    Component,
}

pub struct Fitted {
    pub sprite: Sprite,
    pub size: (u32, u32),
    pub mean_color: Color,
}

#[derive(Default)]
pub struct Sprites {
    /// The image and the glyph of each frame, by the number of its sprite.
    frames: HashMap<usize, Vec<(PathBuf, char)>>,
    /// These are by sprite and frame.
    fitted: HashMap<(usize, usize, Purpose), Option<Fitted>>,
    blocks: HashMap<u32, Sprite>,
}

impl Sprites {
    pub fn load(&mut self, frames: Vec<Frame>) {
        (self.frames, self.fitted) = Default::default();
        // Some games read past the end of their glyphs, so nothing counts after the first that cannot be printed.
        let mut exhausted = None;
        for Frame { sprite, path, glyph } in frames {
            let known = self.frames.entry(sprite).or_default();
            if !glyph.is_ascii_graphic() && glyph != b' ' {
                exhausted = Some(sprite);
            }
            let earlier = known.last().map_or(UNKNOWN_GLYPH, |(_, glyph)| *glyph);
            known.push((path, if exhausted == Some(sprite) { earlier } else { glyph.into() }));
        }
    }

    /// Returns `None` if the game has not listed the sprite. A missing image leaves its glyph.
    pub fn tile(
        &mut self,
        (sprite, frame): (usize, usize),
        side: u32,
        resources: Resources,
    ) -> Option<&Fitted> {
        let frames = self.frames.get(&sprite)?;
        let frame = frame % frames.len();
        let (path, glyph) = &frames[frame];
        let make = || or_warn(tile_sprite(path, *glyph, side, resources), path, resources);
        self.fitted.entry((sprite, frame, Purpose::Tile { side })).or_insert_with(make).as_ref()
    }

    /// The picture has the first size that it is asked for, so that a component which grows does not fill the memory.
    pub fn component(&mut self, sprite: usize, size: (u32, u32), resources: Resources) -> Option<&Fitted> {
        let (path, _) = self.frames.get(&sprite)?.first()?;
        let make = || {
            let (name, form) =
                (resource_name(path, &format!("{size:?}")), json!({"model": {"form": "flat"}}));
            let sprite = Picture::load(path, size)
                .and_then(|picture| add(&name, form, Some(picture), size, resources));
            or_warn(sprite, path, resources)
        };
        self.fitted.entry((sprite, 0, Purpose::Component)).or_insert_with(make).as_ref()
    }

    /// Returns a white tile to tint. Unlike a rectangle, it has a text form and a height.
    pub fn block(&mut self, side: u32, resources: Resources) -> Result<Sprite> {
        if let Some(known) = self.blocks.get(&side) {
            return Ok(known.clone());
        }
        let white = Color::hex(0xff_ffff);
        let look = json!({
            "text": glyphs('█', side),
            "ascii": glyphs('#', side),
            "color": NamedColor(white),
            "model": {"form": "block", "height": 0.5},
        });
        let picture = Picture::filled((side, side), white);
        let block = add(&format!("block-{side}"), look, Some(picture), (side, side), resources)?.sprite;
        Ok(self.blocks.entry(side).or_insert(block).clone())
    }
}

fn tile_sprite(path: &Path, glyph: char, side: u32, resources: Resources) -> Result<Fitted> {
    let picture = or_warn(Picture::load(path, (side, side)), path, resources);
    let color = colors::for_a_glyph(picture.as_ref().map_or(Color::WHITE, Picture::mean_color));
    let look = json!({"text": glyphs(glyph, side), "color": NamedColor(color)});
    add(&resource_name(path, &format!("{glyph}{side}")), look, picture, (side, side), resources)
}

/// `look` holds the fields of a sprite file, but for its picture.
fn add(
    name: &str,
    mut look: Value,
    picture: Option<Picture>,
    size: (u32, u32),
    resources: Resources,
) -> Result<Fitted> {
    if let Some(picture) = &picture {
        resources.add(&format!("images/{name}.png"), &picture.to_png()?)?;
        look["image"] = format!("{name}.png").into();
    }
    resources.add(&format!("sprites/{name}.spr"), look.to_string().as_bytes())?;
    let mean_color = picture.as_ref().map_or(Color::NONE, Picture::mean_color);
    Ok(Fitted { sprite: Sprite::named(format!("{name}.spr")), size, mean_color })
}

/// Returns the rows of text that fill a tile.
fn glyphs(glyph: char, side: u32) -> Vec<String> {
    let [columns, rows] = [CELL_WIDTH, CELL_HEIGHT].map(|cell| (side / cell as u32).max(1) as usize);
    vec![glyph.to_string().repeat(columns); rows]
}

/// A sprite may have no image on purpose.
fn or_warn<T>(result: Result<T>, path: &Path, resources: Resources) -> Option<T> {
    if let Err(error) = &result
        && !path.as_os_str().is_empty()
    {
        resources.warn(&path.to_string_lossy(), &error.to_string());
    }
    result.ok()
}
