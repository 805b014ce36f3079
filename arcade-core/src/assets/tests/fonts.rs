use super::*;
use arcade_api::Color;

const RED: Color = Color::hex(0xff_0000);

fn line(text: &str) -> Line<'_> {
    Line { text, color: RED, background: Color::NONE, halves: 0 }
}

fn ink(picture: &Picture, row: usize) -> String {
    (0..picture.width).map(|x| if picture.get(x, row).a > 127 { '#' } else { '.' }).collect()
}

#[test]
fn a_font_file_is_set_at_its_size_with_its_own_widths() {
    let font = br#"{"file": "blocks", "size": 10}"#;
    let assets =
        Assets::new(source(&[("fonts/a.fnt", font), ("font_files/blocks.ttf", &sample("blocks.ttf"))]));
    let cel = assets.lettering("a", line("AiA")).unwrap();
    assert_eq!([ink(&cel.picture, 2), ink(&cel.picture, 7)], ["#####...#####.", "#####.#.#####."]);
    assert_eq!((cel.picture.height, cel.picture.get(0, 0)), (10, RED));
    assert_eq!(String::from_iter(cel.text.marks.iter().map(|mark| mark.glyph)), "AiA");
    assert_eq!(assets.lettering("a.fnt", line("AiA")).unwrap().id, cel.id);
}

#[test]
fn a_bitmap_font_comes_from_strips_or_an_image() {
    let strips = br##"{"width": 2, "height": 1, "strips": [{"chars": "AB", "rows": ["#. .#"]}]}"##;
    let grid = br#"{"width": 1, "height": 1, "image": "grid", "chars": "abcd"}"#;
    let files =
        [("fonts/s.fnt", &strips[..]), ("fonts/g.fnt", grid), ("images/grid.png", &numbered_png(2, 2))];
    let assets = Assets::new(source(&files));
    assert_eq!(ink(&assets.lettering("s", line("B à")).unwrap().picture, 0), ".#..#.");
    assert_eq!(reds(&assets.lettering("g", line("dab")).unwrap().picture), [4, 1, 2]);
}

#[test]
fn a_wrong_font_says_why() {
    let with =
        |font: &str| fault_of(&[("a.fnt", font.as_bytes()), ("font_files/b.ttf", &sample("blocks.ttf"))]);
    assert!(with("{}").contains("either a `file`, or `strips`"));
    assert!(with(r#"{"file": "b", "size": 9999}"#).contains("not from 1 to 512"));
    assert!(
        with(r#"{"file": "c"}"#)
            .starts_with("a.fnt: line 1, column 10: c: the game has no font_files/c.ttf;")
    );
    assert_eq!(fault_of(&[("b.ttf", b"nothing")]), "b.ttf: it is not a TrueType or OpenType font");
}
