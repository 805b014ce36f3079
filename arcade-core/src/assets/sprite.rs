//! A loaded sprite: states of timed cels.

use super::{Cel, MAX_IMAGE_SIDE, MeshForm, Picture};
use anyhow::{Context, Result, bail, ensure};
use arcade_formats::{JsonError, Look, MAX_FRAMES, SpriteFile, locate, state_pointer};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const DEFAULT_FRAME_MS: u32 = 100;
pub(super) const MAX_SPRITE_PIXELS: usize = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE;
/// The most frames that the states of an imported sprite may show together, with their repeats.
pub(super) const MAX_STEPS: usize = 100_000;

/// Loads an image by the name that a sprite file has for it.
pub type ImageLoader<'a> = &'a dyn Fn(&str) -> Result<Arc<Picture>>;
/// Gives the size of such an image without decoding it, unless it cannot be had.
pub type ImageSizes<'a> = &'a dyn Fn(&str) -> Option<(usize, usize)>;
/// Gives a frame's cel its mesh, if it names one that can be had.
pub type MeshLoader<'a> = &'a mut dyn FnMut(&Look, &Cel) -> Option<MeshForm>;

pub struct Sprite {
    pub states: Vec<Animation>,
    /// The number of frames in the file. Those of an Aseprite file may be in several states, or in none.
    pub frames: usize,
}

pub struct Animation {
    pub name: String,
    /// Each cel, and when it ends in milliseconds from the start.
    frames: Vec<(Arc<Cel>, u64)>,
    pub looping: bool,
}

impl Sprite {
    pub fn load(bytes: &[u8], images: ImageLoader, sizes: ImageSizes) -> Result<Self> {
        Self::load_with_meshes(bytes, images, sizes, &mut |_, _| None)
    }

    pub fn load_with_meshes(
        bytes: &[u8],
        images: ImageLoader,
        sizes: ImageSizes,
        meshes: MeshLoader,
    ) -> Result<Self> {
        let file = SpriteFile::read_sliced(bytes, sizes)?;
        let mut pixels = 0;
        for look in file.states.values().flat_map(|state| &state.frames) {
            pixels += Cel::pixels_of(look, sizes);
            ensure!(
                pixels <= MAX_SPRITE_PIXELS,
                "its frames together are over the limit of {MAX_SPRITE_PIXELS} pixels"
            );
        }
        let mut states = Vec::new();
        for (name, state) in file.states {
            let mut frames = Vec::new();
            for (index, look) in state.frames.iter().enumerate() {
                let cel = load_cel(look, images).with_context(|| JsonError {
                    path: None,
                    position: locate(bytes, &format!("{}/frames/{index}", state_pointer(&name))),
                    message: match name.as_str() {
                        "" => format!("frame {}", index + 1),
                        name => format!("state \"{name}\", frame {}", index + 1),
                    },
                })?;
                let cel = Cel { mesh: meshes(look, &cel), ..cel };
                frames.push((Arc::new(cel), look.ms.unwrap_or(DEFAULT_FRAME_MS)));
            }
            states.push(Animation::new(name, frames, state.looping));
        }
        Ok(Self { frames: states.iter().map(|state| state.frames.len()).sum(), states })
    }

    /// An empty name means the first state.
    pub fn state(&self, name: &str) -> Option<&Animation> {
        // The cells of a sheet come last and in order, so one is found with no search.
        let as_cell = || {
            let (cell, last) = (name.parse::<usize>().ok()?, self.states.last()?.name.parse::<usize>().ok()?);
            self.states.iter().nth_back(last.checked_sub(cell)?).filter(|state| state.name == name)
        };
        as_cell().or_else(|| self.states.iter().find(|state| name.is_empty() || state.name == name))
    }

    /// Checks the limits before any frame is allocated.
    pub(super) fn check_size(frames: usize, width: usize, height: usize) -> Result<()> {
        ensure!(frames > 0, "it has no frames");
        ensure!(frames <= MAX_FRAMES, "it is over the limit of {MAX_FRAMES} frames");
        Picture::check_size(width, height)?;
        ensure!(
            frames * width * height <= MAX_SPRITE_PIXELS,
            "its frames together are over the limit of {MAX_SPRITE_PIXELS} pixels"
        );
        Ok(())
    }

    pub fn still(picture: &Picture) -> Result<Self> {
        let cel = Arc::new(Cel::new(&Look::default(), Some(picture))?);
        Ok(Self { states: vec![Animation::new(String::new(), [(cel, 1)], true)], frames: 1 })
    }

    pub(super) fn bytes(&self) -> usize {
        // The states of an Aseprite file share their cels.
        let cels = self.states.iter().flat_map(Animation::cels);
        let with_meshes = cels.flat_map(|cel| cel.mesh_cel().map(Arc::as_ref).into_iter().chain([cel]));
        let cels: HashMap<_, _> = with_meshes.map(|cel| (cel.id, cel.bytes())).collect();
        let state =
            |state: &Animation| size_of_val(state) + state.name.len() + size_of_val(state.frames.as_slice());
        cels.into_values().chain(self.states.iter().map(state)).sum()
    }

    /// Returns what is drawn for a sprite that cannot be loaded.
    pub fn placeholder() -> Self {
        let file = br#"{"text": "??", "color": "night", "background": "pink"}"#;
        Self::load(file, &no_images, &|_| None).expect("the placeholder is a valid sprite")
    }
}

impl Animation {
    /// Each cel comes with its milliseconds. There must be at least one.
    pub(super) fn new(name: String, cels: impl IntoIterator<Item = (Arc<Cel>, u32)>, looping: bool) -> Self {
        let mut end = 0;
        let with_its_end = |(cel, ms): (Arc<Cel>, u32)| {
            end += u64::from(ms.max(1));
            (cel, end)
        };
        Self { name, frames: cels.into_iter().map(with_its_end).collect(), looping }
    }

    pub fn cels(&self) -> impl Iterator<Item = &Cel> {
        self.frames.iter().map(|(cel, _)| &**cel)
    }

    /// Returns the animation's length in milliseconds.
    pub fn length(&self) -> u64 {
        self.frames[self.frames.len() - 1].1
    }

    pub fn cel_at(&self, ms: u64) -> &Arc<Cel> {
        let length = self.length();
        let ms = if self.looping { ms % length } else { ms.min(length - 1) };
        &self.frames[self.frames.partition_point(|(_, end)| *end <= ms)].0
    }
}

fn load_cel(look: &Look, images: ImageLoader) -> Result<Cel> {
    match look.image.as_ref().filter(|_| look.pixels.is_none()) {
        Some(name) => Cel::new(look, Some(&*images(name)?)),
        None => Cel::new(look, None),
    }
}

fn no_images(name: &str) -> Result<Arc<Picture>> {
    bail!("there is no {name}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::TextForm;
    use arcade_api::Color;

    fn load(file: &str) -> Sprite {
        Sprite::load(file.as_bytes(), &no_images, &|_| None).unwrap()
    }

    fn fault(file: &str) -> String {
        format!("{:#}", Sprite::load(file.as_bytes(), &no_images, &|_| None).err().unwrap())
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
        let sheet = Picture::from_fn(4, 2, |x, _| if x < 2 { Color::RED } else { Color::SKY });
        let sheet = Arc::new(sheet);
        let images = |_: &str| Ok(sheet.clone());
        let load = |region: &str| {
            Sprite::load(
                format!(r#"{{"image": "sheet.png", "region": {region}}}"#).as_bytes(),
                &images,
                &|_| None,
            )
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
            "line 1, column 13: state \"up\", frame 1: row 2 of `pixels` is 1 long, and the first is 2"
        );
        assert!(
            fault(r#"{"pixels": ["x"]}"#)
                .ends_with("frame 1: row 1 of `pixels`: 'x' is not in the `palette`")
        );
        assert!(fault("{\n\"txet\": \"a\"}").starts_with("line 2, column 1: txet: unknown field `txet`"));
        assert!(
            fault("{\"text\": \"a\",\n\"color\": \"rouge\"}")
                .starts_with("line 2, column 1: color: \"rouge\" is not a")
        );
        assert!(fault("{}").contains("nothing to draw"));
    }
}
