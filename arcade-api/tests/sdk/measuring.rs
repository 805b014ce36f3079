//! Measures and raw bytes in the standalone host.

use arcade_api::export::include_dir::{Dir, DirEntry, File};
use arcade_api::{Standalone, prelude::*};

const fn file(path: &'static str, content: &'static [u8]) -> DirEntry<'static> {
    DirEntry::File(File::new(path, content))
}

const HERO: &[u8] = br#"{"text": "abc", "states": {"up": {"frames": [{"pixels": ["...", "..."]}]},
    "side": {"like": "up", "turn": 90}, "sign": {}, "poster": {"image": "a.png"}}}"#;
const FILES: &[DirEntry] = &[
    file("raw/maze.wad", b"IWAD\xff"),
    file("images/a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\0\x20"),
    file("sprites/hero.spr", HERO),
    file("sprites/sheet.spr", br#"{"image": "a.png", "grid": {"size": [12, 10], "spacing": 1}}"#),
    file("fonts/small.fnt", br#"{"width": 4, "height": 6, "image": "a.png", "chars": "a"}"#),
];

struct Surveyor;

impl Game for Surveyor {
    const INFO: GameInfo = GameInfo::new("surveyor", "");
    const FILES: Files = Files::from_dir(Dir::new("", FILES));

    fn new(setup: &Setup) -> Result<Self> {
        assert_eq!(setup.resources().bytes("raw/maze.wad")?, b"IWAD\xff");
        assert!(setup.resources().bytes("maze.wad").is_err());
        Ok(Self)
    }

    fn tick(&mut self, _: &Input, cx: &mut Context) {
        let hero = ["up", "side", "sign", "poster"].map(|state| Sprite::new("hero").state(state));
        assert_eq!(hero.map(|hero| cx.measure().sprite(&hero)), [(3, 2), (2, 3), (24, 16), (256, 32)]);
        let others = [Sprite::new("sheet").cell(3), Sprite::new("a.png"), Sprite::new("arcade:hero.spr")];
        assert_eq!(others.map(|sprite| cx.measure().sprite(&sprite)), [(12, 10), (256, 32), (16, 16)]);
        assert_eq!(
            [cx.measure().text("日a\n"), cx.measure().font("small").text("日a\n")],
            [(24, 32), (8, 12)]
        );
        assert_eq!(cx.measure().font("small").wrap("one two three", 28), ["one two", "three"]);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(Text::new("word ".repeat(100)).wrapped(32));
    }
}

#[test]
fn the_standalone_host_measures_plain_files_and_names_those_that_it_cannot() {
    let mut run = Standalone::<Surveyor>::new(0, "classic").unwrap();
    run.tick();
    assert_eq!(run.draw(), 100);
    assert_eq!(
        run.take_warnings(),
        ["arcade:hero.spr: only the arcade can measure it; test this with `arcade run`"]
    );
}
