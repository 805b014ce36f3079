//! GIFs, JPEGs and BMPs, wherever a PNG may stand.

use super::*;
use arcade_formats::{Kind, ResourceRef};
use gif::{DisposalMethod, Repeat};
use image::ExtendedColorType;
use image::codecs::bmp::BmpEncoder;
use image::codecs::jpeg::JpegEncoder;

/// A frame has its left edge, its indexes, its disposal and its delay.
type GifFrame<'a> = (u16, &'a [u8], DisposalMethod, u16);

/// Makes a GIF of one row of three. An index is its own red, and 0 is transparent.
fn gif(repeat: Option<Repeat>, frames: &[GifFrame]) -> Vec<u8> {
    let palette: Vec<_> = (0..8).flat_map(|index| [index, 0, 0]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &palette).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for &(left, row, dispose, delay) in frames {
        let frame = gif::Frame::from_indexed_pixels(row.len() as u16, 1, row, Some(0));
        encoder.write_frame(&gif::Frame { left, dispose, delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

pub fn two_frames(repeat: Option<Repeat>) -> Vec<u8> {
    gif(repeat, &[(0, &[1, 2, 3], DisposalMethod::Keep, 5), (0, &[4], DisposalMethod::Keep, 5)])
}

pub fn bmp() -> Vec<u8> {
    let (mut file, pixels) = (Vec::new(), [1, 0, 0, 2, 0, 0, 3, 0, 0]);
    BmpEncoder::new(&mut file).encode(&pixels, 3, 1, ExtendedColorType::Rgb8).unwrap();
    file
}

/// Makes two rows of three squares, whose greys are 40 times their numbers from 1.
pub fn jpeg(orientation: u8) -> Vec<u8> {
    let greys: Vec<_> = (0..24 * 16).map(|at| (40 * (1 + at % 24 / 8 + at / 192 * 3)) as u8).collect();
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 100).encode(&greys, 24, 16, ExtendedColorType::L8).unwrap();
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&file[..2], exif, &[orientation], &[0; 6], &file[2..]].concat()
}

#[test]
fn a_gif_is_a_sprite_with_its_delays_disposals_and_transparency() {
    use DisposalMethod::{Background, Keep, Previous};
    let frames: [GifFrame; 5] = [
        (0, &[1, 1, 0], Keep, 5),
        (1, &[0, 2], Previous, 0),
        (0, &[3], Background, 1),
        (2, &[4, 4], Keep, 2),
        (0, &[0], Keep, 30),
    ];
    let file = gif(Some(Repeat::Infinite), &frames);
    for file in [&file, &file[..file.len() - 1]] {
        let assets = Assets::new(source(&[("images/walk.gif", file)]));
        let shown = [49, 50, 150, 250, 270, 569, 570].map(|ms| reds(&assets.cel("walk", "", ms).picture));
        assert_eq!(shown, [[1, 1, 0], [1, 1, 2], [3, 1, 0], [0, 1, 4], [0, 1, 4], [0, 1, 4], [1, 1, 0]]);
        assert_eq!(assets.cel("walk.gif", "", 250).picture.pixels[0].a, 0);
    }
}

#[test]
fn a_gif_plays_as_often_as_it_says() {
    let plays = |repeat| {
        let asset = first_of(&[("a.gif", &two_frames(repeat))]).unwrap();
        let state = &asset.sprite().unwrap().states[0];
        (state.length(), state.looping)
    };
    let repeats = [None, Some(Repeat::Finite(2)), Some(Repeat::Finite(u16::MAX)), Some(Repeat::Infinite)];
    assert_eq!(repeats.map(plays), [(100, false), (300, false), (100, true), (100, true)]);
}

#[test]
fn a_jpeg_is_turned_upright() {
    let squares = |orientation| {
        let asset = first_of(&[("a.jpg", &jpeg(orientation))]).unwrap();
        let picture = asset.picture().unwrap();
        let number = |x, y| ((picture.get(x, y).g + 10) / 40).to_string();
        let row = |y| (4..picture.width).step_by(8).map(|x| number(x, y)).collect::<String>();
        (4..picture.height).step_by(8).map(row).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([1, 2, 3, 4].map(squares), ["123 456", "321 654", "654 321", "456 123"]);
    assert_eq!([5, 6, 7, 8].map(squares), ["14 25 36", "41 52 63", "63 52 41", "36 25 14"]);
}

#[test]
fn each_format_serves_as_a_sheet_a_font_and_a_palette_whatever_its_extension() {
    let export = br#"{"frames": [{"frame": {"x": 2, "w": 1, "h": 1}}], "meta": {}}"#;
    for (end, image) in
        [("gif", two_frames(None)), ("BMP", bmp()), ("png", bmp()), ("jpeg", two_frames(None))]
    {
        let path = format!("images/a.{end}");
        let with = |name: &str, file: &[u8]| first_of(&[(name, file), (&path, &image)]).unwrap();
        let first_reds = |asset: Arc<Asset>| reds(&asset.sprite().unwrap().states[0].cel_at(0).picture);
        assert_eq!(first_reds(with("a.spr", br#"{"image": "a", "region": [1, 0, 2, 1]}"#)), [2, 3]);
        assert_eq!(first_reds(with("images/a.json", export)), [3]);
        let palette = with("a.pal", br#"{"image": "a"}"#);
        assert!(matches!(&palette.content, Content::Data(json) if json.contains("#030000")));
        let font = with("a.fnt", br#"{"image": "a", "width": 1, "height": 1, "chars": "abc"}"#);
        assert!(matches!(&font.content, Content::Font(face) if face.glyph_count() == 3));
    }
}

#[test]
fn of_images_with_one_name_the_png_is_meant_and_listed() {
    let files: [(&str, &[u8]); 5] = [
        ("images/A.gif", &two_frames(None)),
        ("images/a.jpg", b"unrelated"),
        ("images/a.png", &numbered_png(1, 1)),
        ("images/b.bmp", &bmp()),
        ("images/b.jpg", &jpeg(1)),
    ];
    let tree = Tree::new(source(&files));
    assert_eq!(tree.resolve(&ResourceRef::new(Kind::SPRITE, "a")).unwrap(), "images/a.png");
    assert_eq!(tree.resolve(&ResourceRef::new(Kind::SPRITE, "a.gif")).unwrap(), "images/A.gif");
    assert_eq!(files_of_kind(&tree, "images", "image"), ["images/a.png", "images/b.jpg"]);
}

#[test]
fn an_image_that_is_cut_short_or_too_large_is_refused() {
    for (name, file) in [("a.jpg", jpeg(1)), ("a.gif", two_frames(None)), ("a.bmp", bmp())] {
        let fault = fault_of(&[(name, &file[..file.len() - 5])]);
        assert!(fault.contains("cut short"), "{fault}");
    }
    let (mut gif, mut bmp) = (two_frames(None), bmp());
    gif[6..10].copy_from_slice(&[0, 32, 0, 32]);
    assert!(fault_of(&[("a.gif", &gif)]).contains("frames together are over the limit"));
    bmp[19] = 0x40;
    assert!(fault_of(&[("a.bmp", &bmp)]).contains("limit of 8192x8192"));
}

#[test]
fn a_replay_that_listed_only_pngs_is_given_the_same_list() {
    let listed = |files: &[(&str, &[u8])], recorded| {
        let assets =
            Assets::overridden(source(files).embedded, &Overrides { recorded, ..Default::default() });
        let query = protocol::ResourceQuery::List(ResourceRef::new(Kind::IMAGE, ""));
        (assets.serve(ResourceRequest(Vec::new(), query)).unwrap().names, assets.digests())
    };
    let files: [(&str, &[u8]); 2] = [("images/a.png", b"?"), ("images/photo.jpg", b"?")];
    let (then, now) = (listed(&files[..1], Digests::new()), listed(&files, Digests::new()));
    assert_eq!(now.0, ["@images/a.png", "@images/photo.jpg"]);
    assert_eq!(listed(&files, then.1.clone()), then);
    assert_eq!(listed(&files, now.1.clone()), now);
}

#[test]
fn a_replay_whose_data_named_a_jpeg_is_given_the_same_text() {
    let read = |recorded| {
        let files = source(&[("maps/cave/notes.json", br#"{"photo": ":x.jpg"}"#)]).embedded;
        let assets = Assets::overridden(files, &Overrides { recorded, ..Default::default() });
        let query = protocol::ResourceQuery::Get(ResourceRef::new(Kind::JSON, "@maps/cave/notes.json"));
        assets.serve(ResourceRequest(Vec::new(), query)).unwrap();
        assets.digests()
    };
    let as_written = xxhash_rust::xxh3::xxh3_64(br#"{"photo":":x.jpg"}"#);
    let then = Digests::from([("maps/cave/notes.json".to_owned(), as_written)]);
    assert_ne!(read(Digests::new()), then);
    assert_eq!(read(then.clone()), then);
}

#[test]
fn the_spare_byte_of_a_plain_bmp_is_its_alpha_unless_all_are_zero() {
    let alphas = |alpha: u8| {
        let header = [54, 40, 1, 2, 32 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat();
        let file = [&b"BM>\0\0\0\0\0\0\0"[..], &header, &[0, 0, 2, alpha, 0, 0, 1, 0]].concat();
        let asset = first_of(&[("a.bmp", &file)]).unwrap();
        Vec::from_iter(asset.picture().unwrap().pixels.iter().map(|pixel| (pixel.r, pixel.a)))
    };
    assert_eq!([alphas(200), alphas(0)], [[(1, 0), (2, 200)], [(1, 255), (2, 255)]]);
}
