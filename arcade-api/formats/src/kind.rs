//! The kinds of resource, and how a file says which it is.

use serde_json::Value;

/// A kind of resource: what it is called, where its files usually are, and how their names end.
#[derive(Clone, Copy, Debug)]
pub struct Kind<'a> {
    /// The name that `arcade assets show` prints, and that the kind's schema is called after.
    pub name: &'a str,
    /// The default folder of the kind's files.
    pub folder: &'a str,
    /// The list is empty for a game's own kind, whose name is its extension.
    extensions: &'a [&'a str],
    encoding: Encoding,
    /// The kind to look for when no file of this one is found.
    fallback: Option<&'a Kind<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    /// JSON that a game reads.
    GameJson,
    /// JSON that only the core reads.
    CoreJson,
    Binary,
}

const PICTURES: &[&str] = &["png", "gif", "jpg", "jpeg", "bmp"];
const AUDIO: &[&str] = &["wav", "ogg", "mp3", "flac"];
/// A plain `.json` file with one of these is a floor.
pub(crate) const FLOOR_KEYS: [&str; 2] = ["floorGrid", "roomMap"];
/// A plain `.json` file with one of these is an interior, unless it is a floor.
pub(crate) const INTERIOR_KEYS: [&str; 2] = ["entityGrid", "entityMap"];

impl Kind<'static> {
    /// A PNG, a GIF, a JPEG or a BMP. Of several with one name, the PNG is meant.
    pub const IMAGE: Self = Self::built_in("image", "images", PICTURES, Encoding::Binary);
    /// A sprite or an Aseprite file. An image will do, as a sprite of one state.
    pub const SPRITE: Self =
        Self::built_in("sprite", "sprites", &["spr", "aseprite", "ase"], Encoding::CoreJson).or(&Self::IMAGE);
    /// Recorded sound. What `sounds` lacks is looked for in `music`.
    pub const SOUND: Self = Self::built_in("sound", "sounds", AUDIO, Encoding::Binary).or(&Self::MUSIC);
    /// A sound in a folder of its own.
    pub const MUSIC: Self = Self::built_in("music", "music", AUDIO, Encoding::Binary);
    /// A [`SoundEvent`](crate::SoundEvent). A sound will do.
    pub const SOUND_EVENT: Self =
        Self::built_in("sound_event", "sound_events", &["sfx"], Encoding::CoreJson).or(&Self::SOUND);
    /// A bitmap font, or a font file at some size.
    pub const FONT: Self = Self::built_in("font", "fonts", &["fnt"], Encoding::CoreJson);
    /// A TrueType or OpenType file.
    pub const FONT_FILE: Self = Self::built_in("font_file", "font_files", &["ttf", "otf"], Encoding::Binary);
    /// A glTF or MagicaVoxel model, which a sprite names as its 3D form.
    pub const MESH: Self = Self::built_in("mesh", "meshes", &["glb", "gltf", "vox"], Encoding::Binary);
    /// A fragment shader in GLSL.
    pub const SHADER: Self = Self::built_in("shader", "shaders", &["frag"], Encoding::Binary);
    /// A [`Palette`](crate::Palette).
    pub const PALETTE: Self = Self::built_in("palette", "color_palettes", &["pal"], Encoding::GameJson);
    /// A [`ParticleEffect`](crate::ParticleEffect).
    pub const PARTICLE_EFFECT: Self =
        Self::built_in("particle_effect", "particles", &["par"], Encoding::GameJson);
    /// A [`Generator`](crate::Generator).
    pub const GENERATOR: Self = Self::built_in("generator", "generators", &["gen"], Encoding::GameJson);
    /// A [`Level`](crate::Level).
    pub const LEVEL: Self = Self::built_in("level", "levels", &["lvl"], Encoding::GameJson);
    /// A [`Map`](crate::Map).
    pub const MAP: Self = Self::built_in("map", "maps", &["map"], Encoding::GameJson);
    /// A map from Tiled, in XML or in JSON.
    pub const TILED_MAP: Self = Self::built_in("tiled_map", "maps", &["tmx", "tmj"], Encoding::CoreJson);
    /// A tileset that Tiled has saved by itself.
    pub const TILED_TILESET: Self =
        Self::built_in("tiled_tileset", "maps", &["tsx", "tsj"], Encoding::CoreJson);
    /// An `Interior`.
    pub const INTERIOR: Self = Self::built_in("interior", "maps", &["interior"], Encoding::GameJson);
    /// A `FloorPlan`.
    pub const FLOOR: Self = Self::built_in("floor", "floors", &["floor"], Encoding::GameJson);
    /// Data that does not say what it is.
    pub const JSON: Self = Self::new("json", "");

    /// The kinds that the core knows.
    pub const BUILT_IN: &'static [Self] = &[
        Self::IMAGE,
        Self::SPRITE,
        Self::SOUND,
        Self::MUSIC,
        Self::SOUND_EVENT,
        Self::FONT,
        Self::FONT_FILE,
        Self::MESH,
        Self::SHADER,
        Self::PALETTE,
        Self::PARTICLE_EFFECT,
        Self::GENERATOR,
        Self::LEVEL,
        Self::MAP,
        Self::INTERIOR,
        Self::FLOOR,
        Self::TILED_MAP,
        Self::TILED_TILESET,
    ];

    const fn built_in(
        name: &'static str,
        folder: &'static str,
        extensions: &'static [&'static str],
        encoding: Encoding,
    ) -> Self {
        Self { name, folder, extensions, encoding, fallback: None }
    }

    const fn or(self, fallback: &'static Self) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// Returns the built-in kind of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.iter().copied().find(|kind| kind.name == name)
    }

    /// Returns the built-in kind that a file's extension, or double extension, says it is.
    ///
    /// Tiled's JSON has none, since a game may read it as data of its own. It is a map only when one is asked for.
    pub fn of_file(path: &str) -> Option<Self> {
        let is_usual = |kind: &Self| strip_extension(path, kind.extensions[0]).is_some();
        let kind = Self::BUILT_IN.iter().copied().find(|kind| kind.is_named_in(path));
        kind.filter(|kind| !kind.is_tiled() || is_usual(kind))
    }

    /// Returns the built-in kind that a plain `.json` file says it is.
    pub fn of_json(file: &Value) -> Option<Self> {
        let is_an_aseprite_export = file.get("frames").is_some() && file["meta"].is_object();
        let has = |keys: [&str; 2]| keys.iter().any(|key| file.get(key).is_some());
        match schema_name(file) {
            // A game may have a schema of this name for its own data, and no mesh has one.
            Some(name) if name == Self::MESH.name => None,
            Some(name) => Self::named(&name).filter(|kind| !kind.is_tiled()),
            None if has(FLOOR_KEYS) => Some(Self::FLOOR),
            None if has(INTERIOR_KEYS) => Some(Self::INTERIOR),
            None => is_an_aseprite_export.then_some(Self::SPRITE),
        }
    }
}

impl<'a> Kind<'a> {
    /// Makes a game's own kind of data. With the name `sphere`, its files are `red.sphere`, `red.sphere.json`
    /// or `red.json`.
    pub const fn new(name: &'a str, folder: &'a str) -> Self {
        Self { name, folder, extensions: &[], encoding: Encoding::GameJson, fallback: None }
    }

    /// Returns whether games read this kind, as JSON. They only name the other kinds.
    pub fn is_data(&self) -> bool {
        self.encoding == Encoding::GameJson
    }

    /// Returns whether this kind's files can be JSON.
    pub fn is_json(&self) -> bool {
        self.encoding != Encoding::Binary
    }

    /// Returns whether Tiled saves this kind's files.
    pub fn is_tiled(&self) -> bool {
        [Kind::TILED_MAP.name, Kind::TILED_TILESET.name].contains(&self.name)
    }

    /// Returns the kind's extensions, the usual one first.
    pub fn extensions(&self) -> &[&'a str] {
        if self.extensions.is_empty() { std::slice::from_ref(&self.name) } else { self.extensions }
    }

    /// Returns whether a file's extension, or double extension, is this kind's.
    pub fn is_named_in(&self, path: &str) -> bool {
        let ends =
            |path| self.extensions().iter().any(|extension| strip_extension(path, extension).is_some());
        ends(path) || self.is_json() && strip_extension(path, "json").is_some_and(ends)
    }

    /// Returns whether a file of this name can be of this kind.
    pub fn may_be(&self, path: &str) -> bool {
        self.is_named_in(path) || self.is_json() && is_plain_json(path)
    }

    /// Returns this kind, and then those that will do in its place.
    pub fn and_stand_ins(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |kind| kind.fallback.copied())
    }

    /// Returns the kind as messages name it, such as "an image" or "a sound event".
    pub fn in_words(&self) -> String {
        match self.name {
            "json" => "plain JSON".to_owned(),
            name if self.is_tiled() => name.replace("tiled_", "a Tiled "),
            name if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {}", name.replace('_', " ")),
            name => format!("a {}", name.replace('_', " ")),
        }
    }
}

impl PartialEq for Kind<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Returns whether a path ends in `.json`, with no built-in kind's extension before that.
pub fn is_plain_json(path: &str) -> bool {
    strip_extension(path, "json").is_some() && Kind::of_file(path).is_none()
}

/// Returns the kind at the end of a file's `$schema`: `sprite` for `../sprite.schema.json` or `sprite.json`.
pub fn schema_name(file: &Value) -> Option<String> {
    let last = file.get("$schema")?.as_str()?.trim().trim_end_matches('#').rsplit(['/', '\\']).next()?;
    let name = last.split('.').next()?.to_lowercase().replace('-', "_");
    // OpenSMCE has other names for two of the schemas.
    Some(match name.as_str() {
        "color_palette" | "colour_palette" => Kind::PALETTE.name.to_owned(),
        "particle" => Kind::PARTICLE_EFFECT.name.to_owned(),
        _ => name,
    })
}

/// Returns `path` without its extension, if that is `extension` in any case.
fn strip_extension<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    path.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(extension)).map(|(stem, _)| stem)
}
