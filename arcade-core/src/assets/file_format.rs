//! Recognises what a file really is, so that the message for one that does not load can say what to do.

use super::sound_tags::without_leading_tags;
use anyhow::{Error, anyhow};
use arcade_formats::Kind;
use std::fmt;

pub struct FileFormat {
    name: &'static str,
    /// The usual one comes first.
    extensions: &'static [&'static str],
    /// A file of the format is meant as this kind.
    kind: Kind<'static>,
    /// This is `None` if the format loads as it is.
    advice: Option<&'static str>,
    matches: fn(&[u8]) -> bool,
}

/// What to do with a format that does not load, and the kind that it would then be.
type Remedy = (Kind<'static>, &'static str);

const PICTURE: Remedy = (Kind::IMAGE, "convert it to PNG");
const DRAWING: Remedy = (Kind::IMAGE, "export it as a PNG");
const SOUND: Remedy = (Kind::SOUND, "convert it to Ogg Vorbis, WAV, MP3 or FLAC");
const SCORE: Remedy = (Kind::SOUND, "render it to Ogg Vorbis, WAV, MP3 or FLAC");
const OUTLINES: Remedy = (Kind::FONT_FILE, "convert it to TrueType (.ttf) or OpenType (.otf)");
const GLYPHS: Remedy = (
    Kind::FONT,
    "convert it to a PNG with the glyphs in a grid, and name that as the `image` of a JSON .fnt",
);
const COLORS: Remedy = (
    Kind::PALETTE,
    "convert it to a PNG with the colours in a row, and name that as the `image` of a JSON .pal",
);
const MODEL: Remedy = (Kind::MESH, "export it as glTF 2.0 (.glb)");
const ARCHIVE: Remedy = (Kind::JSON, "unpack it");

const fn loads(
    name: &'static str,
    extensions: &'static [&'static str],
    kind: Kind<'static>,
    matches: fn(&[u8]) -> bool,
) -> FileFormat {
    FileFormat { name, extensions, kind, advice: None, matches }
}

const fn foreign(
    name: &'static str,
    extensions: &'static [&'static str],
    (kind, advice): Remedy,
    matches: fn(&[u8]) -> bool,
) -> FileFormat {
    FileFormat { name, extensions, kind, advice: Some(advice), matches }
}

/// The first that matches counts, so a container follows the formats that are made of it.
static FORMATS: &[FileFormat] = &[
    loads("a PNG picture", &["png"], Kind::IMAGE, |file| has(file, 0, b"\x89PNG")),
    loads("a GIF picture", &["gif"], Kind::IMAGE, |file| has(file, 0, b"GIF8")),
    loads("a JPEG picture", &["jpg", "jpeg", "jfif"], Kind::IMAGE, |file| has(file, 0, b"\xff\xd8\xff")),
    loads("a BMP picture", &["bmp"], Kind::IMAGE, |file| has(file, 0, b"BM") && has(file, 15, &[0; 3])),
    foreign("a WebP picture", &["webp"], PICTURE, |file| is_riff(file, b"WEBP")),
    foreign("a TIFF picture", &["tiff", "tif"], PICTURE, |file| any(file, 0, &[b"II*\0", b"MM\0*"])),
    foreign("an AVIF picture", &["avif"], PICTURE, |file| has(file, 4, b"ftypavi")),
    foreign("a HEIC picture", &["heic", "heif"], PICTURE, |file| any(file, 4, &[b"ftyphei", b"ftypmif"])),
    foreign("a JPEG XL picture", &["jxl"], PICTURE, |file| {
        has(file, 0, b"\xff\x0a") || has(file, 4, b"JXL ")
    }),
    foreign("a JPEG 2000 picture", &["jp2"], PICTURE, |file| has(file, 4, b"jP  ")),
    foreign("a QOI picture", &["qoi"], PICTURE, |file| has(file, 0, b"qoif")),
    foreign("a DDS texture", &["dds"], PICTURE, |file| has(file, 0, b"DDS |")),
    foreign("a Windows icon", &["ico"], PICTURE, |file| matches!(file, [0, 0, 1, 0, 1..=32, 0, ..])),
    foreign("a PCX picture", &["pcx"], PICTURE, |file| matches!(file, [10, 0..=5, 1, 1 | 2 | 4 | 8, ..])),
    foreign("a Netpbm picture", &["ppm", "pgm", "pbm"], PICTURE, |file| {
        matches!(file, [b'P', b'1'..=b'7', b'\n', ..])
    }),
    foreign("an XPM picture", &["xpm"], PICTURE, |file| is_text(file, "/* XPM */")),
    foreign("a TGA picture", &["tga"], PICTURE, |file| {
        file.ends_with(b"TRUEVISION-XFILE.\0") || matches!(file, [0, 0, 2 | 3 | 10 | 11, 0, 0, 0, 0, 0, ..])
    }),
    foreign("a Photoshop file", &["psd"], DRAWING, |file| has(file, 0, b"8BPS")),
    foreign("a GIMP picture", &["xcf"], DRAWING, |file| has(file, 0, b"gimp xcf")),
    foreign("a Krita file", &["kra"], DRAWING, |file| has(file, 30, b"mimetypeapplication/x-krita")),
    foreign("an OpenRaster file", &["ora"], DRAWING, |file| has(file, 30, b"mimetypeimage/openraster")),
    foreign("a Paint.NET file", &["pdn"], DRAWING, |file| has(file, 0, b"PDN3")),
    foreign("an SVG drawing", &["svg"], DRAWING, |file| is_markup(file, "<svg")),
    foreign("a PDF document", &["pdf"], DRAWING, |file| has(file, 0, b"%PDF-")),
    foreign("an Opus sound", &["opus"], SOUND, |file| is_ogg(file, b"OpusHead")),
    foreign("a Speex sound", &["spx"], SOUND, |file| is_ogg(file, b"Speex")),
    loads("an Ogg sound", &["ogg", "oga"], Kind::SOUND, |file| has(file, 0, b"OggS")),
    loads("a WAV sound", &["wav"], Kind::SOUND, |file| is_riff(file, b"WAVE")),
    loads("a FLAC sound", &["flac"], Kind::SOUND, |file| has(file, 0, b"fLaC")),
    foreign("an M4A (AAC) or MP4 file", &["m4a", "mp4"], SOUND, |file| has(file, 4, b"ftyp")),
    foreign("an AIFF sound", &["aiff", "aif"], SOUND, |file| has(file, 0, b"FORM") && has(file, 8, b"AIF")),
    foreign("a Windows Media (WMA) file", &["wma"], SOUND, |file| has(file, 0, b"\x30\x26\xb2\x75")),
    foreign("a WebM or Matroska file", &["webm", "mka"], SOUND, |file| has(file, 0, b"\x1a\x45\xdf\xa3")),
    foreign("a Core Audio (CAF) sound", &["caf"], SOUND, |file| has(file, 0, b"caff")),
    foreign("a Sun AU sound", &["au"], SOUND, |file| has(file, 0, b".snd")),
    foreign("a WavPack sound", &["wv"], SOUND, |file| has(file, 0, b"wvpk")),
    foreign("a MIDI file", &["mid", "midi"], SCORE, |file| has(file, 0, b"MThd") || is_riff(file, b"RMID")),
    foreign("an XM tracker module", &["xm"], SCORE, |file| has(file, 0, b"Extended Module:")),
    foreign("an IT tracker module", &["it"], SCORE, |file| has(file, 0, b"IMPM")),
    foreign("an S3M tracker module", &["s3m"], SCORE, |file| has(file, 44, b"SCRM")),
    foreign("a MOD tracker module", &["mod"], SCORE, |file| {
        any(file, 1080, &[b"M.K.", b"M!K!", b"FLT4", b"FLT8"]) || has(file, 1081, b"CHN")
    }),
    foreign("a chiptune", &["nsf", "vgm", "spc", "gbs"], SCORE, |file| {
        any(file, 0, &[b"NESM\x1a", b"Vgm ", b"SNES-SPC700", b"GBS\x01"])
    }),
    loads("an Aseprite file", &["aseprite"], Kind::SPRITE, is_aseprite),
    loads("an MP3 sound", &["mp3"], Kind::SOUND, |file| is_mpeg(file, &[0xfa, 0xf2, 0xe2])),
    foreign("an MP2 sound", &["mp2"], SOUND, |file| is_mpeg(file, &[0xfc, 0xf4])),
    foreign("an AAC sound", &["aac"], SOUND, |file| is_mpeg(file, &[0xf0, 0xf8])),
    loads("a TrueType font", &["ttf"], Kind::FONT_FILE, |file| any(file, 0, &[b"\0\x01\0\0\0", b"ttcf"])),
    loads("an OpenType font", &["otf"], Kind::FONT_FILE, |file| has(file, 0, b"OTTO")),
    foreign("a WOFF web font", &["woff", "woff2"], OUTLINES, |file| any(file, 0, &[b"wOFF", b"wOF2"])),
    foreign("a BMFont file", &[], GLYPHS, |file| {
        has(file, 0, b"BMF\x03") || is_text(file, "info face=") || is_markup(file, "<font>")
    }),
    foreign("a BDF font", &["bdf"], GLYPHS, |file| is_text(file, "STARTFONT")),
    foreign("a JASC palette", &[], COLORS, |file| is_text(file, "JASC-PAL")),
    foreign("a GIMP palette", &["gpl"], COLORS, |file| is_text(file, "GIMP Palette")),
    foreign("a Paint.NET palette", &[], COLORS, |file| {
        is_text(file, ";paint.net") || is_text(file, "; paint.net")
    }),
    foreign("a Microsoft palette", &[], COLORS, |file| is_riff(file, b"PAL ")),
    foreign("an Adobe swatch file", &[], COLORS, |file| has(file, 0, b"ASEF")),
    loads("a Tiled map", &["tmx"], Kind::TILED_MAP, |file| is_markup(file, "<map ")),
    loads("a Tiled tileset", &["tsx"], Kind::TILED_TILESET, |file| {
        is_markup(file, "<tileset ") && !is_markup(file, "<template")
    }),
    loads("a glTF model", &["glb"], Kind::MESH, |file| has(file, 0, b"glTF")),
    loads("a MagicaVoxel model", &["vox"], Kind::MESH, |file| has(file, 0, b"VOX ")),
    foreign("a Blender file", &["blend"], MODEL, |file| has(file, 0, b"BLENDER")),
    foreign("a Blockbench project", &["bbmodel"], MODEL, |_| false),
    foreign("an FBX model", &["fbx"], MODEL, |file| any(file, 0, &[b"Kaydara FBX", b"; FBX"])),
    foreign("a Wavefront OBJ model", &["obj"], MODEL, |file| any(file, 0, &[b"# Blender", b"mtllib "])),
    foreign("a COLLADA model", &["dae"], MODEL, |file| is_markup(file, "<COLLADA")),
    foreign("a PLY model", &["ply"], MODEL, |file| any(file, 0, &[b"ply\n", b"ply\r"])),
    foreign("an STL model", &["stl"], MODEL, |file| has(file, 0, b"solid ")),
    foreign("a web page", &[], (Kind::JSON, "download the file itself"), |file| is_markup(file, "<html")),
    foreign("a Git LFS pointer", &[], (Kind::JSON, "get the file with `git lfs pull`"), |file| {
        is_text(file, "version https://git-lfs")
    }),
    foreign("a ZIP archive", &[], ARCHIVE, |file| has(file, 0, b"PK\x03\x04")),
    foreign("a 7z archive", &[], ARCHIVE, |file| has(file, 0, b"7z\xbc\xaf")),
    foreign("a gzip file", &[], ARCHIVE, |file| has(file, 0, b"\x1f\x8b\x08")),
];

impl FileFormat {
    pub fn of(file: &[u8]) -> Option<&'static Self> {
        let file = without_leading_tags(file);
        FORMATS.iter().find(|format| (format.matches)(file))
    }

    /// Returns the format that a file's extension stands for, if no kind of resource has that extension.
    pub fn of_foreign_name(path: &str) -> Option<&'static Self> {
        let (_, extension) = path.rsplit_once('.').filter(|_| Kind::of_file(path).is_none())?;
        FORMATS.iter().find(|format| format.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension)))
    }

    /// Returns the files that may have been meant by `path`, and that no lookup finds for their extensions.
    pub fn foreign_namesakes(path: &str) -> impl Iterator<Item = (String, &'static Self)> {
        let (kind, stem) = (Kind::of_file(path), path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        let formats = FORMATS.iter().filter(move |format| Some(format.kind) == kind);
        let others = formats.flat_map(|format| format.extensions).map(move |end| format!("{stem}.{end}"));
        // A name such as `a.webp` has been given the extension of its kind as well.
        let names = [stem.to_owned()].into_iter().chain(others);
        names.filter_map(|name| Self::of_foreign_name(&name).map(|format| (name, format)))
    }

    /// Returns whether a file must be converted before it loads.
    pub fn is_foreign(&self) -> bool {
        self.advice.is_some()
    }

    /// Returns whether it is a format of sound that plays.
    pub fn is_sound(&self) -> bool {
        self.advice.is_none() && self.kind == Kind::SOUND
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.advice {
            Some(advice) => write!(out, "it is {}; {advice}", self.name),
            None => write!(out, "it is {}; end its name in .{}", self.name, self.extensions[0]),
        }
    }
}

/// Replaces the error of a file that did not load, if the cause is that it is not what its name says.
pub fn explain(path: &str, file: &[u8], error: Error) -> Error {
    match FileFormat::of(file) {
        Some(format) if format.advice.is_some() || Kind::of_file(path) != Some(format.kind) => {
            anyhow!("{format}")
        }
        _ => error,
    }
}

pub fn is_aseprite(file: &[u8]) -> bool {
    has(file, 4, b"\xe0\xa5") && has(file, 132, b"\xfa\xf1")
}

fn has(file: &[u8], at: usize, signature: &[u8]) -> bool {
    file.get(at..).is_some_and(|rest| rest.starts_with(signature))
}

fn any(file: &[u8], at: usize, signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| has(file, at, signature))
}

fn is_riff(file: &[u8], form: &[u8]) -> bool {
    has(file, 0, b"RIFF") && has(file, 8, form)
}

fn is_ogg(file: &[u8], codec: &[u8]) -> bool {
    has(file, 0, b"OggS") && has(file, 28, codec)
}

/// The second byte of a frame has the version and the layer, and last a bit for the checksum.
fn is_mpeg(file: &[u8], layers: &[u8]) -> bool {
    matches!(file, [0xff, second, ..] if layers.contains(&(second & 0xfe)))
}

fn is_text(file: &[u8], start: &str) -> bool {
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
}

fn is_markup(file: &[u8], tag: &str) -> bool {
    let is_the_tag = |text: &[u8]| text.eq_ignore_ascii_case(tag.as_bytes());
    is_text(file, "<") && file.windows(tag.len()).take(1024).any(is_the_tag)
}
