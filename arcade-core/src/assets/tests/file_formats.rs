//! A file that does not load is told what it is, and what to do about it.

use super::*;
use arcade_formats::{Kind, ResourceRef};

#[test]
fn a_foreign_format_is_named_under_its_own_extension_and_any_other() {
    let (picture, sound) = ("convert it to PNG", "it to Ogg Vorbis, WAV, MP3 or FLAC");
    let at = |place: usize, signature: &[u8]| [&vec![0; place], signature].concat();
    let files: [(&str, &[u8], &str, &str); 14] = [
        ("webp", b"RIFF\x10\0\0\0WEBPVP8L", "a WebP picture", picture),
        ("tif", b"II*\0\x08\0\0\0", "a TIFF picture", picture),
        ("psd", b"8BPS\0\x01", "a Photoshop file", "export it as a PNG"),
        ("opus", &[b"OggS\0\x02", &at(22, b"OpusHead")[..]].concat(), "an Opus sound", sound),
        ("m4a", b"\0\0\0\x1cftypM4A ", "an M4A (AAC) or MP4 file", sound),
        ("aac", b"ID3\x04\0\0\0\0\0\x01\0\xff\xf1\x50\x80", "an AAC sound", sound),
        ("mid", b"MThd\0\0\0\x06", "a MIDI file", sound),
        ("xm", b"Extended Module: song", "an XM tracker module", sound),
        ("mod", &at(1080, b"M.K."), "a MOD tracker module", sound),
        ("fnt", b"info face=\"Mine\" size=8", "a BMFont file", "JSON .fnt"),
        ("fnt", b"<?xml version=\"1.0\"?>\n<font>", "a BMFont file", "JSON .fnt"),
        ("pal", b"JASC-PAL\r\n0100\r\n", "a JASC palette", "JSON .pal"),
        ("gpl", b"\xef\xbb\xbfGIMP Palette\n", "a GIMP palette", "JSON .pal"),
        ("woff2", b"wOF2\0\x01\0\0", "a WOFF web font", "OpenType (.otf)"),
    ];
    for (own, file, name, advice) in files {
        for end in [own, "png", "mp3", "spr", "ase", "ttf", "json"] {
            let fault = fault_of(&[(&format!("a.{end}"), file)]);
            assert!(
                fault.starts_with(&format!("a.{end}: it is {name}; ")) && fault.ends_with(advice),
                "{fault}"
            );
        }
    }
}

#[test]
fn a_format_that_loads_is_told_its_extension() {
    assert_eq!(
        fault_of(&[("a.wav", &numbered_png(1, 1))]),
        "a.wav: it is a PNG picture; end its name in .png"
    );
    assert_eq!(
        fault_of(&[("a.oga", &sample("tone.ogg"))]),
        "a.oga: it is an Ogg sound; end its name in .ogg"
    );
    assert!(fault_of(&[("a.png", &aseprite_file())]).ends_with("Aseprite file; end its name in .aseprite"));
}

#[test]
fn the_format_is_named_for_a_file_that_another_takes_in_or_that_no_name_leads_to() {
    let effect = br#"{"emitters": [{"palette": "fire"}]}"#;
    assert!(
        fault_of(&[("a.par", effect), ("color_palettes/fire.pal", b"JASC-PAL")]).contains("a JASC palette")
    );

    let tree = Tree::new(source(&[("images/hero.webp", b"?"), ("music/song.XM", b"?")]));
    let fault = |kind, name| format!("{:#}", tree.resolve(&ResourceRef::new(kind, name)).unwrap_err());
    for name in ["hero", "hero.webp", "hero.png"] {
        let advice = "the game has only images/hero.webp, and it is a WebP picture; convert it to PNG";
        assert_eq!(fault(Kind::SPRITE, name), format!("{name}: {advice}"));
    }
    assert!(fault(Kind::SOUND_EVENT, "song").contains("an XM tracker module"));
    assert!(fault(Kind::FONT, "hero").starts_with("hero: the game has no fonts/hero.fnt"));
}

#[test]
fn a_games_own_data_keeps_its_errors_though_its_extension_is_a_formats() {
    assert!(first_of(&[("a.mod", b"{}")]).is_ok());
    assert!(fault_of(&[("a.mod", b"{\"a\": }")]).starts_with("a.mod: line 1"));
}
