//! What `check` and `assets show` say of each kind of resource. To add a kind, add a row to `FORMATS`.

use super::check::Rule;
use super::describe::{self, Description};
use super::loaded_file::LoadedFile;
use super::{describe_tiled, rooms};
use anyhow::Result;
use arcade_formats::Kind;

pub struct Format {
    pub kind: Kind<'static>,
    pub rule: Rule,
    pub describe: fn(&LoadedFile) -> Result<Description>,
}

const FIX_JSON: &str = "Correct the file at that place. The manual's page on resources lists every field.";
const FIX_ROOMS: &str = "Correct the file at that place. The manual's page on rooms lists every field.";
const FIX_TILED: &str = "Open it in Tiled, correct that, and save it again.";

const fn format(
    kind: Kind<'static>,
    describe: fn(&LoadedFile) -> Result<Description>,
    rule: &'static str,
    mend: &'static str,
) -> Format {
    Format { kind, rule: Rule { name: kind.name, rule, mend }, describe }
}

/// The last row is for data of no kind.
pub static FORMATS: &[Format] = &[
    format(
        Kind::SPRITE,
        describe::sprite,
        "A sprite is JSON with the fields of a sprite, or is from Aseprite, and the images that it names are there.",
        "Correct the file at that place. The manual's page on sprites lists every field.",
    ),
    format(
        Kind::FONT,
        describe::font,
        "A .fnt file is JSON with a font `file` and its `size`, or with an `image` or `strips` that show \
         every glyph whole.",
        "Give each strip `height` rows, with `width` marks for each character and a space between two.",
    ),
    format(
        Kind::FONT_FILE,
        describe::font_file,
        "A font file is a whole TrueType or OpenType font of at most 64 MiB.",
        "Use the font's .ttf or .otf; a new name does not convert a web font.",
    ),
    format(
        Kind::MESH,
        describe::mesh,
        "A mesh is a whole glTF 2.0 or MagicaVoxel file of 1 to 65,536 triangles, with the files that it names.",
        "Export it again as a .glb with no compression, or save it as a .vox.",
    ),
    format(
        Kind::SOUND,
        describe::sound,
        "A sound is a whole WAV, Ogg Vorbis, MP3 or FLAC file of at most 256 MiB once decoded.",
        "Export it again in one of those formats, in mono or stereo.",
    ),
    format(
        Kind::IMAGE,
        describe::image,
        "An image is a whole PNG, GIF, JPEG or BMP of at most 8192x8192 pixels.",
        "Export it again as a PNG; a new name does not convert a picture.",
    ),
    format(
        Kind::SOUND_EVENT,
        describe::sound_event,
        "A sound event is JSON that lists `sounds` which load.",
        FIX_JSON,
    ),
    format(
        Kind::SHADER,
        describe::shader,
        "A shader is a GLSL fragment shader that needs no more than OpenGL 3.3, and reads one picture.",
        "Correct the file at that place. The manual's page on shaders says what one may use.",
    ),
    format(
        Kind::PALETTE,
        describe::palette,
        "A palette is JSON with `colors`, or with an `image`.",
        FIX_JSON,
    ),
    format(
        Kind::PARTICLE_EFFECT,
        describe::particles,
        "A particle effect is JSON that lists `emitters`.",
        FIX_JSON,
    ),
    format(
        Kind::GENERATOR,
        describe::generator,
        "A generator is JSON with one of `fixed`, `random`, `repeat`, `combine` and `generator`, and does not \
         lead back to itself.",
        FIX_JSON,
    ),
    format(Kind::LEVEL, describe::level, "A level is JSON that names a `map`.", FIX_JSON),
    format(Kind::MAP, describe::map, "A map is JSON with `scenery`, `paths` and `points`.", FIX_JSON),
    format(
        Kind::TILED_MAP,
        describe_tiled::map,
        "A Tiled map is whole and orthogonal, and its tilesets, templates and images are in the game's folder.",
        FIX_TILED,
    ),
    format(
        Kind::TILED_TILESET,
        describe_tiled::tileset,
        "A Tiled tileset is whole, and its images are in the game's folder.",
        FIX_TILED,
    ),
    format(
        Kind::INTERIOR,
        rooms::describe_interior,
        "An interior has grids of one size, whose rows are of one length and whose symbols are one character.",
        FIX_ROOMS,
    ),
    format(
        Kind::FLOOR,
        rooms::describe_floor,
        "A floor has rows of one length, and rooms that lie inside it, do not overlap, and have an interior that fits.",
        FIX_ROOMS,
    ),
    format(
        Kind::JSON,
        describe::json,
        "A .json file is JSON of at most 8 MiB and 64 levels. Comments and trailing commas are fine.",
        "Correct the file at that place, and save it as UTF-8.",
    ),
];

pub fn format_of(kind: Kind) -> &'static Format {
    FORMATS.iter().find(|format| format.kind == kind).unwrap_or(&FORMATS[FORMATS.len() - 1])
}

/// Returns whether a file's name is that of a resource which the core can check.
pub fn is_a_resource(name: &str) -> bool {
    FORMATS.iter().any(|format| format.kind.is_named_in(name))
}
