//! A loaded sprite: states of timed cels.

use super::{Cel, MAX_IMAGE_SIDE, Picture, Source};
use anyhow::{Context, Result, ensure};
use arcade_api::config::{Look, SpriteFile};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

const DEFAULT_FRAME_MS: u32 = 100;
const MAX_PIXELS: usize = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE;

pub struct Sprite {
    pub states: Vec<Animation>,
}

pub struct Animation {
    pub name: String,
    /// Each cel, and when it ends in milliseconds from the start.
    frames: Vec<(Arc<Cel>, u64)>,
    looping: bool,
}

impl Sprite {
    pub fn load(bytes: &[u8], source: &Source) -> Result<Self> {
        let mut images = HashMap::new();
        let mut pixels = 0;
        let mut states = Vec::new();
        for (name, state) in SpriteFile::read(bytes)?.states {
            let mut frames = Vec::new();
            let mut end = 0;
            for (number, look) in (1..).zip(&state.frames) {
                let cel = load_cel(look, source, &mut images).with_context(|| match name.as_str() {
                    "" => format!("frame {number}"),
                    name => format!("state \"{name}\", frame {number}"),
                })?;
                pixels += cel.picture.pixels.len();
                ensure!(
                    pixels <= MAX_PIXELS,
                    "its frames together are over the limit of {MAX_PIXELS} pixels"
                );
                end += u64::from(look.ms.unwrap_or(DEFAULT_FRAME_MS).max(1));
                frames.push((Arc::new(cel), end));
            }
            states.push(Animation { name, frames, looping: state.looping });
        }
        Ok(Self { states })
    }

    /// What is drawn for a sprite that cannot be loaded.
    pub fn placeholder() -> Self {
        let file = br#"{"text": "??", "color": "night", "background": "pink"}"#;
        Self::load(file, &Source::default()).expect("the placeholder is a valid sprite")
    }
}

impl Animation {
    pub fn cel_at(&self, ms: u64) -> &Arc<Cel> {
        let length = self.frames[self.frames.len() - 1].1;
        let ms = if self.looping { ms % length } else { ms.min(length - 1) };
        &self.frames[self.frames.partition_point(|(_, end)| *end <= ms)].0
    }
}

fn load_cel(look: &Look, source: &Source, images: &mut HashMap<String, Picture>) -> Result<Cel> {
    let Some(name) = look.image.as_ref().filter(|_| look.pixels.is_none()) else {
        return Cel::new(look, None);
    };
    let image = match images.entry(name.clone()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => {
            let bytes = source.read("images", name, MAX_PIXELS * 4)?;
            new.insert(Picture::decode_png(&bytes).with_context(|| name.clone())?)
        }
    };
    Cel::new(look, Some(image))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::TextForm;
    use arcade_api::Color;

    fn load(file: &str) -> Sprite {
        Sprite::load(file.as_bytes(), &Source::default()).unwrap()
    }

    fn fault(file: &str) -> String {
        format!("{:#}", Sprite::load(file.as_bytes(), &Source::default()).err().unwrap())
    }

    fn glyphs(form: &TextForm) -> String {
        form.marks.iter().map(|mark| mark.glyph).collect()
    }

    #[test]
    fn frames_follow_their_own_times_and_loop_or_hold() {
        let sprite = load(
            r#"{"ms": 50, "states": {"go": {"frames": [{"text": "a"}, {"text": "b", "ms": 200}]},
                                     "once": {"like": "go", "loop": false}}}"#,
        );
        let shown =
            |state: usize| [0, 49, 50, 249, 250].map(|ms| glyphs(&sprite.states[state].cel_at(ms).text));
        assert_eq!(shown(0), ["a", "a", "b", "b", "a"]);
        assert_eq!(shown(1), ["a", "a", "b", "b", "b"]);
    }

    #[test]
    fn a_state_like_another_can_turn_flip_and_recolour_it() {
        let sprite = load(
            r#"{"palette": {"r": "red"}, "states": {"right": {"pixels": ["r.", "..", ".."]},
                "other": {"like": "right", "turn": 90, "flip": "y", "palette": {"r": "lime"}}}}"#,
        );
        let picture = &sprite.states[1].cel_at(0).picture;
        assert_eq!((picture.width, picture.height, picture.get(2, 1)), (3, 2, Color::LIME));
    }

    #[test]
    fn forms_that_are_left_out_are_derived() {
        let from_text = load(r#"{"text": "█é", "color": "red"}"#);
        let cel = from_text.states[0].cel_at(0);
        assert_eq!(
            (glyphs(&cel.ascii).as_str(), cel.picture.width, cel.picture.get(3, 3)),
            ("#e", 16, Color::RED)
        );

        let from_picture = load(r#"{"pixels": ["bb"], "palette": {"b": "blue"}}"#);
        let mark = from_picture.states[0].cel_at(0).text.marks[0];
        assert_eq!((mark.glyph, mark.color), ('▀', Color::BLUE));
    }

    #[test]
    fn a_picture_can_be_a_region_of_a_png() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("images")).unwrap();
        let sheet = Picture::from_fn(4, 2, |x, _| if x < 2 { Color::RED } else { Color::SKY });
        sheet.save_png(&dir.path().join("images/sheet.png")).unwrap();
        let source = Source { folders: vec![dir.path().into()], ..Source::default() };
        let load = |region: &str| {
            Sprite::load(format!(r#"{{"image": "sheet.png", "region": {region}}}"#).as_bytes(), &source)
        };
        assert_eq!(load("[2, 0, 2, 2]").unwrap().states[0].cel_at(0).picture.pixels, [Color::SKY; 4]);
        assert!(
            format!("{:#}", load("[3, 0, 2, 2]").err().unwrap()).contains("leaves the image, which is 4x2")
        );
    }

    #[test]
    fn faults_say_where_and_what() {
        assert_eq!(
            fault(r#"{"states": {"up": {"pixels": ["..", "."]}}}"#),
            "state \"up\", frame 1: row 2 of `pixels` is 1 long, and the first is 2"
        );
        assert_eq!(fault(r#"{"pixels": ["x"]}"#), "frame 1: row 1 of `pixels`: 'x' is not in the `palette`");
        assert!(fault("{\n\"txet\": \"a\"}").starts_with("line 2, column 1: unknown field `txet`"));
        assert!(
            fault("{\"text\": \"a\",\n\"color\": \"rouge\"}")
                .starts_with("line 2, column 10: \"rouge\" is not a")
        );
        assert!(fault("{}").contains("nothing to draw"));
    }
}
