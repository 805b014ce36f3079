//! The kinds of resource file. To check another, add it to `KINDS`.

use super::rules::Rule;
use crate::assets::{Clip, MAX_IMAGE_SIDE, MAX_SOUND_BYTES, Picture, Source, Sprite};
use crate::text::counted;
use anyhow::{Result, ensure};
use arcade_api::config::{FontFile, MAX_JSON_BYTES, read_json};
use std::path::Path;

pub struct Kind {
    pub rule: Rule,
    pub extension: &'static str,
    pub max_bytes: usize,
    /// Loads it as a game would, with `Source` for the files that it names, and describes it.
    pub load: fn(&[u8], &Source) -> Result<String>,
}

pub static KINDS: [Kind; 5] = [
    Kind {
        rule: Rule {
            name: "sprite",
            rule: "A .spr file is JSON with the fields of a sprite, and the PNGs that it names are in images/.",
            mend: "Correct the file at that place. The manual's page on sprites lists every field.",
        },
        extension: "spr",
        max_bytes: MAX_JSON_BYTES,
        load: |bytes, source| Ok(counted(Sprite::load(bytes, source)?.states.len(), "state")),
    },
    Kind {
        rule: Rule {
            name: "font",
            rule: "A .fnt file is JSON with `width`, `height` and `strips`, whose rows show every glyph whole.",
            mend: "Give each strip `height` rows, with `width` marks for each character and a space between two.",
        },
        extension: "fnt",
        max_bytes: MAX_JSON_BYTES,
        load: |bytes, _| font(&read_json(bytes)?),
    },
    Kind {
        rule: Rule {
            name: "sound",
            rule: "A .wav file holds PCM samples, at most 256 MiB of them once decoded.",
            mend: "Export it again as an uncompressed WAV, in mono or stereo.",
        },
        extension: "wav",
        max_bytes: MAX_SOUND_BYTES,
        load: |bytes, _| Ok(format!("{:.2} s", Clip::decode(bytes)?.0.duration().as_secs_f64())),
    },
    Kind {
        rule: Rule {
            name: "image",
            rule: "A .png file is a whole PNG of at most 8192x8192 pixels.",
            mend: "Export it again as a PNG; a new name does not convert a picture.",
        },
        extension: "png",
        max_bytes: MAX_IMAGE_SIDE * MAX_IMAGE_SIDE * 4,
        load: |bytes, _| {
            Picture::decode_png(bytes).map(|image| format!("{}x{} pixels", image.width, image.height))
        },
    },
    Kind {
        rule: Rule {
            name: "json",
            rule: "A .json file is JSON of at most 8 MiB and 64 levels. Comments and trailing commas are fine.",
            mend: "Correct the file at that place, and save it as UTF-8.",
        },
        extension: "json",
        max_bytes: MAX_JSON_BYTES,
        load: |bytes, _| Ok(read_json::<serde_json::Value>(bytes).map(|_| "well formed".to_owned())?),
    },
];

pub fn kind_of(path: &Path) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind.extension)))
}

fn font(file: &FontFile) -> Result<String> {
    let FontFile { width, height, strips, .. } = file;
    ensure!(*width > 0 && *height > 0, "its glyphs are {width}x{height} pixels");
    Picture::check_size(*width, *height)?;
    let mut glyphs = 0;
    for (number, strip) in (1..).zip(strips) {
        let (count, rows) = (strip.chars.chars().count(), strip.rows.len());
        ensure!(rows == *height, "strip {number} has {}, not {height}", counted(rows, "row"));
        let wanted = (count * (width + 1)).saturating_sub(1);
        for (row, marks) in (1..).zip(&strip.rows) {
            let length = marks.len();
            ensure!(length >= wanted, "strip {number}, row {row} has {length} of its {wanted} marks");
        }
        glyphs += count;
    }
    Ok(format!("{} of {width}x{height} pixels", counted(glyphs, "glyph")))
}
