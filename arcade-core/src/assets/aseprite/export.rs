//! The JSON that Aseprite exports with a sheet, with its frames as a hash or as an array.

use super::single_tag::exported_tags;
use super::tags::{Direction, Tag, assemble};
use crate::assets::sprite::ImageLoader;
use crate::assets::{Picture, Sprite, data};
use anyhow::{Context, Result};
use arcade_api::Color;
use arcade_formats::read_json;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::fmt;

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// In a hash, this is the frame's key. Other packers may put anything here.
    #[serde(default)]
    filename: Value,
    /// The frame's place on the sheet.
    frame: Rectangle,
    /// Other packers may leave a frame turned clockwise on the sheet.
    #[serde(default)]
    rotated: bool,
    /// The place of the trimmed picture in the whole frame.
    #[serde(default)]
    sprite_source_size: Rectangle,
    /// The frame's size before trimming.
    source_size: Option<Rectangle>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Rectangle {
    #[serde(default)]
    x: u32,
    #[serde(default)]
    y: u32,
    w: u32,
    h: u32,
}

pub fn is_export(bytes: &[u8]) -> bool {
    data::parse(bytes).is_ok_and(|file| file.get("frames").is_some() && file["meta"].is_object())
}

/// `images` is given the file name of the sheet, less the folders of the machine that exported it.
pub fn load_export(path: &str, bytes: &[u8], images: ImageLoader, warn: &dyn Fn(String)) -> Result<Sprite> {
    let Export { frames, meta } = read_json(bytes)?;
    let sizes = || frames.iter().map(Frame::size);
    let (width, height) = (sizes().map(|size| size.0).max(), sizes().map(|size| size.1).max());
    Sprite::check_size(frames.len(), width.unwrap_or(0), height.unwrap_or(0))?;
    let titles = [path, &meta.image].map(|path| path.rsplit(['/', '\\']).next().unwrap_or_default());
    let sheet = images(titles[1])?;
    let cut = |(number, frame): (usize, &Frame)| {
        let picture = frame.cut(&sheet).with_context(|| format!("frame {number}"))?;
        Ok((picture, frame.duration.unwrap_or(crate::assets::sprite::DEFAULT_FRAME_MS)))
    };
    let tag = |FrameTag { name, from, to, direction, repeat }| {
        let repeat = repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok()).unwrap_or(0) as usize;
        Tag { name, from, to, direction, repeat }
    };
    let names: Vec<_> = frames.iter().map(|frame| frame.filename.as_str().unwrap_or_default()).collect();
    let tags = exported_tags(meta.frame_tags.into_iter().map(tag).collect(), &names, &titles, warn)?;
    assemble(frames.iter().enumerate().map(cut), tags)
}

impl Frame {
    fn size(&self) -> (usize, usize) {
        let Rectangle { w, h, .. } = self.source_size.unwrap_or(self.frame);
        (w as usize, h as usize)
    }

    fn cut(&self, sheet: &Picture) -> Result<Picture> {
        let Rectangle { x, y, w, h } = self.frame;
        sheet.check_region(if self.rotated { [x, y, h, w] } else { [x, y, w, h] })?;
        let [left, top, w, h] = [x, y, w, h].map(|side| side as usize);
        let (place, (width, height)) = (self.sprite_source_size, self.size());
        Ok(Picture::from_fn(width, height, |x, y| {
            match (x.wrapping_sub(place.x as usize), y.wrapping_sub(place.y as usize)) {
                (x, y) if x >= w || y >= h => Color::NONE,
                (x, y) if self.rotated => sheet.get(left + h - 1 - y, top + x),
                (x, y) => sheet.get(left + x, top + y),
            }
        }))
    }
}

/// Keeps the file's order, since "walk 10" would come before "walk 2" if the frames were sorted by name.
fn in_file_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("the frames, as a hash or an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Vec<Frame>, A::Error> {
            let members = std::iter::from_fn(|| members.next_entry::<String, Frame>().transpose());
            members
                .map(|member| member.map(|(name, frame)| Frame { filename: name.into(), ..frame }))
                .collect()
        }
    }

    deserializer.deserialize_any(Frames)
}
