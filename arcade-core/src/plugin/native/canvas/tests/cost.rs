use super::record;
use crate::assets::{Assets, EmbeddedFile, Picture, Source};
use crate::compose::{Area, Cels, Frame, PiecePainter, PixelsAndText, Placement, Scene};
use anyhow::Result;
use arcade_api::prelude::*;
use proptest::prelude::{ProptestConfig, any, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SCREEN: Area = Area::new(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
const SCREEN_PIXELS: u64 = (SCREEN_WIDTH * SCREEN_HEIGHT) as u64;
const FAINT: Color = Color { r: 9, g: 9, b: 9, a: 9 };
const LIMIT: &str = "over the limit of 60 million pixels to paint";

fn assets() -> Assets {
    let poster = Picture::from_fn(320, 192, |_, _| FAINT).encode_png().unwrap();
    let font = r##"{"width": 1, "height": 1, "strips": [{"chars": "a", "rows": ["#"]}]}"##;
    let files = [
        ("images/poster.png", poster),
        ("sprites/poster.spr", br#"{"image": "poster.png", "text": "p"}"#.into()),
        ("fonts/dot.fnt", font.into()),
    ];
    let embedded = files.map(|(path, data)| EmbeddedFile { path: path.into(), data }).into();
    Assets::new(Source { embedded, ..Source::default() })
}

fn cost_on(screen: Area, draw: impl FnOnce(&mut Canvas)) -> Result<u64> {
    let assets = assets();
    let cost = record(draw).unwrap().check_cost(Placement::still(screen), None, &assets);
    assert_eq!(assets.take_warnings(), [""; 0]);
    cost
}

/// Leaves out the cost of the screen itself.
fn cost(draw: impl FnOnce(&mut Canvas)) -> u64 {
    cost_on(SCREEN, draw).unwrap() - cost_on(SCREEN, |_| {}).unwrap()
}

fn whole_screen() -> Rect {
    Rect::new(SCREEN_WIDTH, SCREEN_HEIGHT, FAINT)
}

/// Asserts that `draw` is allowed a few times, and refused `count` times.
#[track_caller]
fn assert_refused(count: usize, draw: impl Fn(&mut Canvas)) {
    let repeat = |count| cost_on(SCREEN, |canvas| (0..count).for_each(|_| draw(canvas)));
    assert!(repeat(2).is_ok());
    assert!(repeat(count).unwrap_err().to_string().contains(LIMIT));
}

#[test]
fn every_kind_of_drawing_counts() {
    let (tiles, text) = (vec![1; 256 * 256], "w".repeat(100_000));
    let grid = || Tiles::new(Sprite::new("arcade:wall.spr"), &[""], 256, &tiles);
    assert_refused(250, |canvas| _ = canvas.draw(whole_screen()));
    assert_refused(250, |canvas| _ = canvas.clear());
    assert_refused(250, |canvas| _ = canvas.draw(Circle::new(999, FAINT)));
    assert_refused(500, |canvas| _ = canvas.draw(Circle::new(190, FAINT).outline(1).at(320, 192)));
    assert_refused(250, |canvas| _ = canvas.draw(Line::new((0, 0), (640, 384), FAINT).thickness(999)));
    assert_refused(1000, |canvas| _ = canvas.draw(Sprite::new("poster.spr")));
    assert_refused(150, |canvas| _ = canvas.scale(99, 99).draw(Sprite::new("arcade:hero.spr")));
    assert_refused(50, |canvas| _ = canvas.rotate(45).scale(999, 999).draw(Pixels::new(1, &[9; 4])));
    assert_refused(4000, |canvas| _ = canvas.draw(Pixels::new(1, &[9; 4])));
    assert_refused(50, |canvas| _ = canvas.offset(-99_999, 0).draw(grid()));
    assert_refused(3, |canvas| {
        _ = canvas.scale(0.1, 0.1).draw(Tiles::new(
            Sprite::new("arcade:wall.spr"),
            &[""],
            200,
            &tiles[..40_000],
        ))
    });
    assert_refused(50, |canvas| _ = canvas.draw(Text::new(text.as_str())));
    assert_refused(150, |canvas| _ = canvas.scale(99, 99).draw(Text::new("W")));
    assert_refused(100, |canvas| _ = canvas.draw(Text::new("a".repeat(1000)).font("dot.fnt")));
    assert_refused(20, |canvas| _ = canvas.filter(Effect::blur(1)));
    assert_refused(20, |canvas| _ = canvas.effect(Effect::crt()).draw(whole_screen()).clear());
}

#[test]
fn a_target_counts_what_is_on_it_once_and_itself_each_time() {
    let drawn = |times| {
        cost(|canvas| {
            let target = canvas.target(SCREEN_WIDTH, SCREEN_HEIGHT);
            (0..50).for_each(|_| _ = canvas.on(target).draw(whole_screen()));
            (0..times).for_each(|_| _ = canvas.draw(target));
        })
    };
    assert_eq!([0, 1, 2, 11].map(|times| drawn(times) / SCREEN_PIXELS), [0, 53, 54, 64]);
}

#[test]
fn what_cannot_show_and_what_is_thin_cost_little() {
    let vast = || Rect::new(99_999, 99_999, FAINT).at(-5000, -5000);
    assert_eq!(cost(|canvas| _ = canvas.draw(vast())), cost(|canvas| _ = canvas.draw(whole_screen())));
    let cheap: [&dyn Fn(&mut Canvas); 4] = [
        &|canvas| _ = canvas.clip(0, 0, 8, 8).draw(vast()),
        &|canvas| _ = canvas.draw(whole_screen().at(9999, 0)),
        &|canvas| _ = canvas.draw(Line::new((0, 0), (640, 384), FAINT)),
        &|canvas| _ = canvas.offset(9999, 0).scale(50, 50).draw(Text::new("far away")),
    ];
    assert!(cheap.map(cost).iter().all(|cost| *cost < SCREEN_PIXELS / 10), "{:?}", cheap.map(cost));
    assert!(cost(|canvas| (0..50_000).for_each(|_| _ = canvas.draw(Sprite::new("arcade:hero.spr")))) > 0);
}

#[test]
fn a_small_screen_counts_what_the_preview_shows_around_it() {
    let around = |canvas: &mut Canvas| (0..250).for_each(|_| _ = canvas.draw(whole_screen().at(-300, -200)));
    assert!(cost_on(Area::new(0, 0, 16, 16), around).is_err());
}

#[test]
fn the_screen_counts_as_it_is_shown() {
    let check = |width, height, aspect| {
        let placement = Placement::still(Area::new(0, 0, width, height));
        Scene::default().check_cost(placement, aspect, &Assets::default()).map_err(|error| error.to_string())
    };
    assert!(check(3840, 2160, Some(16.0 / 9.0)).is_ok() && check(8192, 16, None).is_ok());
    assert!(check(8192, 8192, None).unwrap_err().contains(LIMIT));
    assert!(check(8192, 16, Some(1.0)).unwrap_err().contains("shown at 8192x8192"));
    assert!(check(-1, 16, None).is_err() && check(16, 16, Some(f32::INFINITY)).is_err());
}

fn world(scene: &Scene, screen: Area) -> (Frame, Cels) {
    let (mut frame, mut cels) = (Frame::new(screen.width, screen.height), Cels::new());
    frame.add(
        scene,
        Placement { has_world: true, ..Placement::still(screen) },
        &Assets::default(),
        &mut cels,
    );
    (frame, cels)
}

#[test]
fn the_scene_view_does_not_multiply_the_work() {
    let scene = record(|canvas| {
        let target = canvas.target(SCREEN_WIDTH, SCREEN_HEIGHT);
        (0..100).for_each(|_| _ = canvas.on(target).draw(whole_screen()));
        (0..100).for_each(|_| _ = canvas.draw(target));
    });
    let (frame, cels) = world(&scene.unwrap(), SCREEN);
    assert_eq!(PiecePainter::default().paint(&frame, &cels).pieces.len(), 299);

    let scene = record(|canvas| {
        for group in 1..=100_u8 {
            let mut faded = canvas.effect(Effect::fade(f32::from(group) / 100.0));
            (0..60).for_each(|tint| _ = faded.draw(Sprite::new("arcade:hero.spr").tint(Color::hex(tint))));
        }
    });
    let (frame, cels) = world(&scene.unwrap(), SCREEN);
    assert!(PiecePainter::default().paint(&frame, &cels).images().count() < 400);
}

const EXTREMES: &[f32] = &[0.0, 1e-30, 1e-4, 0.7, 1.0, -1.0, 33.0, -45.0, 7e4, -1.7e7, 1e19, -1e33, 3e38];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn whatever_is_recorded_decodes_and_can_be_measured_and_painted(
        [x, y, across, down, turn, width, height, thickness] in proptest::array::uniform8(select(EXTREMES)),
        has_effect in any::<bool>(),
    ) {
        let scene = record(|canvas| {
            let target = canvas.target(9, 0);
            let canvas = canvas.offset(x, y).rotate(turn).scale(across, down);
            let mut canvas = canvas.effect(Effect::blur(u8::from(has_effect)));
            canvas.draw(Rect::new(width, height, FAINT).outline(thickness));
            canvas.draw(Circle::new(width / 2.0, FAINT));
            canvas.draw(Line::new((0, 0), (width, height), FAINT).thickness(thickness)).draw(target);
            canvas.draw(Tiles::new(Sprite::new("arcade:wall.spr"), &[""], 2, &[1, 0, 7, 1]));
            canvas.draw(Text::new("a日").centered().background(FAINT)).draw(Pixels::new(1, &[200; 8]));
        });
        if let Ok(scene) = scene {
            prop_assert_eq!(&postcard::from_bytes::<Scene>(&postcard::to_stdvec(&scene)?)?, &scene);
            let screen = Area::new(0, 0, 20, 20);
            scene.check_cost(Placement::still(screen), None, &Assets::default()).unwrap();
            let (frame, cels) = world(&scene, screen);
            PixelsAndText::default().paint(&frame, &cels);
            PiecePainter::default().paint(&frame, &cels);
        }
    }
}
