use super::*;
use arcade_api::Color;
use arcade_formats::{Measurer, ResourceProvider, text_size, wrap_text};

fn files() -> Source {
    source(&[
        ("fonts/outlines.fnt", br#"{"file": "blocks", "size": 13}"#),
        ("font_files/blocks.ttf", &sample("blocks.ttf")),
        ("fonts/bitmap.fnt", br##"{"width": 3, "height": 1, "strips": [{"chars": "A", "rows": ["#.#"]}]}"##),
        ("sprites/a.spr", br#"{"states": {"thin": {"text": "a"}, "wide": {"text": ["abc", "d"]}}}"#),
        ("maze.wad", b"\xff"),
    ])
}

/// Makes one call into a game.
fn call<T>(
    assets: &Assets,
    answers: &mut Answers,
    is_drawing: bool,
    game: impl FnOnce(&mut ResourceHost) -> T,
) -> T {
    let mut send = |request| assets.serve(request);
    let mut host = ResourceHost::new(&mut send, answers);
    host.is_drawing = is_drawing;
    game(&mut host)
}

#[test]
fn text_measures_as_it_is_drawn_and_a_wrapped_line_fits() {
    let (assets, answers) = (Assets::new(files()), &mut Answers::default());
    let text = "Ai iAi\tAe\u{301}q\u{301} 日本 AAAAAAAAAAAAi\u{1b}";
    for font in ["outlines", "bitmap"] {
        let drawn = |text: &str| {
            let text = &crate::text::composed(text.into());
            let line = Line { text, color: Color::WHITE, background: Color::NONE, halves: 0 };
            let picture = &assets.lettering(font, line).unwrap().picture;
            (picture.width as i32, picture.height as i32)
        };
        call(&assets, answers, false, |host| {
            host.with_font(font, |metrics| {
                let (size, mut widths) = (text_size(metrics, text), Vec::new());
                assert_eq!((size.width, size.height), drawn(text), "{font}");
                wrap_text(metrics, text, 20, &mut |line| widths.push(drawn(&text[line]).0));
                assert!(widths.len() > 3 && (15..=20).contains(widths.iter().max().unwrap()), "{widths:?}");
            });
        });
    }
}

#[test]
fn a_fact_is_asked_for_once_and_what_is_missing_measures_as_its_stand_in() {
    let (assets, answers) = (Assets::new(files()), &mut Answers::default());
    for number in 0..50 {
        call(&assets, answers, number % 2 == 1, |host| {
            let sizes =
                [("a", ""), ("a", "wide"), ("b", "")].map(|(name, state)| host.sprite_size(name, state));
            assert_eq!(sizes.map(|size| (size.width, size.height)), [(8, 16), (24, 32), (16, 16)]);
            let text = "x".repeat(number);
            let widths =
                ["bitmap", "none", ""].map(|name| host.with_font(name, |font| text_size(font, &text).width));
            assert_eq!(widths, [3, 8, 8].map(|glyph| glyph * number as i32));
            assert_eq!(host.bytes("Maze.WAD"), Ok(&b"\xff"[..]));
            assert!(host.bytes("../maze.wad").unwrap_err().contains("cannot lead out"));
        });
    }
    assert_eq!((assets.query_count(), assets.take_warnings().len()), (7, 2));
}

#[test]
fn a_skin_is_a_mod_only_once_a_tick_has_learnt_something_else_from_it() {
    let is_modded = |path: &str, content: &str, ask: fn(&mut ResourceHost)| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), content).unwrap();
        let overrides = Overrides { folders: vec![folder.path().into()], ..Overrides::default() };
        let (assets, answers) = (Assets::overridden(files().embedded, &overrides), &mut Answers::default());
        call(&assets, answers, true, ask);
        assert!(!assets.is_modded() && assets.digests().is_empty());
        assets.count_what_is_drawn();
        assert!(!assets.is_modded() && assets.digests().len() == 1);
        call(&assets, answers, false, ask);
        assets.is_modded()
    };
    let size: fn(&mut ResourceHost) = |host| _ = host.sprite_size("a", "");
    let font: fn(&mut ResourceHost) = |host| host.with_font("bitmap", |_| ());
    let strips = |width| {
        format!(r##"{{"width": {width}, "height": 1, "strips": [{{"chars": "B", "rows": ["....#"]}}]}}"##)
    };
    assert!(!is_modded("sprites/a.spr", r#"{"text": "z"}"#, size));
    assert!(is_modded("sprites/a.spr", r#"{"text": "zz"}"#, size));
    assert!(!is_modded("fonts/bitmap.fnt", &strips(3), font));
    assert!(is_modded("fonts/bitmap.fnt", &strips(4), font));
    assert!(is_modded("maze.wad", "other", |host| _ = host.bytes("maze.wad")));
}
