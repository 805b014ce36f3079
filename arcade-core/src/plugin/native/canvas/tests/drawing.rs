use super::{frame, picture, record, text};
use crate::assets::{Picture, blend};
use crate::compose::CellPainter;
use arcade_api::prelude::*;
use proptest::prelude::{ProptestConfig, any, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::test_runner::RngSeed;

/// Returns the top left corner, with `#` for whatever is not the background.
fn ink(picture: &Picture, (width, height): (usize, usize)) -> Vec<String> {
    let mark = |x, y| if picture.get(x, y) == Color::NIGHT { '.' } else { '#' };
    (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect()).collect()
}

#[test]
fn a_sprite_is_scaled_flipped_and_turned_pixel_for_pixel() {
    let drawn = |setting: for<'a> fn(&Canvas<'a>) -> Canvas<'a>| {
        ink(&picture(|canvas| _ = setting(canvas) << Sprite::new("box.spr")), (4, 2))
    };
    assert_eq!(drawn(|canvas| *canvas), ["##..", "#..."]);
    assert_eq!(drawn(|canvas| canvas.scale(2, 1)), ["####", "##.."]);
    assert_eq!(drawn(|canvas| canvas.flip_x(2)), ["##..", ".#.."]);
    assert_eq!(drawn(|canvas| canvas.flip_y(2)), ["#...", "##.."]);
    assert_eq!(drawn(|canvas| canvas.offset(4, 0).rotate(90)), ["..##", "...#"]);
    assert_eq!(drawn(|canvas| canvas.scale(2, 1).offset(1, 0).clip(0, 0, 0.5, 9)), ["..#.", "..#."]);
    assert_eq!(drawn(|canvas| canvas.scale(0, 0)), ["....", "...."]);
}

#[test]
fn tiles_have_no_seams_at_any_scale() {
    for scale in [0.3, 0.77, 1.3] {
        let picture = picture(|canvas| {
            let tiles = Tiles::new(Sprite::new("arcade:wall.spr"), &[""], 16, &[1; 256]);
            _ = canvas.scale(scale, scale) << tiles;
        });
        assert!(!picture.pixels.contains(&Color::NIGHT), "{scale}");
    }
}

#[test]
fn shapes_cover_the_pixels_whose_middles_they_hold() {
    let picture = picture(|canvas| {
        _ = canvas
            << Rect::new(4, 5, Color::RED).outline(1)
            << Circle::new(2.5, Color::RED).at(7.5, 2.5)
            << Line::new((11, 0), (15, 4), Color::RED)
            << Line::new((17, 2), (17, 2), Color::RED)
            << Line::new((19, 2), (22, 2), Color::RED).thickness(3);
    });
    let expected = [
        "####..###..#...........",
        "#..#.#####..#......####",
        "#..#.#####...#...#.####",
        "#..#.#####....#....####",
        "####..###......#.......",
    ];
    assert_eq!(ink(&picture, (23, 5)), expected);
}

#[test]
fn in_cells_a_flipped_sprite_is_mirrored_and_turned_text_stays_a_line() {
    let draw = |canvas: &mut Canvas| {
        _ = canvas.flip_x(16) << Sprite::new("arcade:hero.spr").state("left");
        _ = canvas.offset(32, 24).rotate(180) << Text::new("up").at(-8, -8);
        _ = canvas.offset(40, 0) << Rect::new(24, 32, Color::RED).outline(1);
    };
    assert_eq!(text(true, draw), "@>   +-+\n   up+-+\n");
}

#[test]
fn the_checksum_is_the_hash_of_the_records_that_the_manual_lists() {
    let scene = record(|canvas| {
        _ = canvas.layer(2).effect(Effect::blur(3)) << Text::new("hi").color(Color::hex(0x01_0203)).at(5, 6);
        _ = canvas.scale(2, 1).clip(0, 0, 4, 4) << Sprite::new("a.spr");
    });
    let words = |words: &str| [&(words.len() as i64).to_le_bytes(), words.as_bytes()].concat();
    let record = |tag, numbers: &[i64]| {
        words(tag).into_iter().chain(numbers.iter().flat_map(|number| number.to_le_bytes())).collect()
    };
    let records: [Vec<u8>; 11] = [
        record("score", &[70]),
        record("draw", &[-1, 0, 0, 0, 0, 0xffff_ffff]),
        record("sprite", &[-1]),
        words("a.spr"),
        words(""),
        record("transform", &[512, 0, 0, 256, 0, 0]),
        record("clip", &[0, 0, 8, 4]),
        record("draw", &[-1, 0, 2, 5, 6, 0x0102_03ff]),
        record("text", &[0]),
        words("hi"),
        record("blur", &[3]),
    ];
    assert_eq!(scene.unwrap().checksum(70), xxhash_rust::xxh3::xxh3_64(&records.concat()));
}

fn any_number() -> impl proptest::strategy::Strategy<Value = f64> {
    prop_oneof![4 => -3.0..3.0, 4 => -80.0..80.0, 1 => -1e9..1e9, 1 => -1e-6..1e-6]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn vectors_blend_exactly_as_one_pixel_does(under: [u8; 3], over: [[u8; 4]; 7], tint: [u8; 4]) {
        let ([r, g, b], tint) = (under, Color::from_bytes(&tint)[0]);
        let under = Color { r, g, b, a: 255 };
        let picture = picture(|canvas| {
            canvas.clear_color(under).clear().draw(Pixels::new(7, over.as_flattened()));
            canvas.color(tint).draw(Pixels::new(7, over.as_flattened()).at(0, 1));
        });
        for (x, over) in Color::from_bytes(over.as_flattened()).iter().enumerate() {
            prop_assert_eq!(picture.get(x, 0), blend(under, *over));
            prop_assert_eq!(picture.get(x, 1), blend(under, over.tinted(tint)));
        }
    }

    #[test]
    fn a_thin_line_has_both_ends_and_one_pixel_for_each_step(from in (0..64, 0..32), to in (0..64_i32, 0..32_i32)) {
        let picture = picture(|canvas| _ = canvas.draw(Line::new(from, to, Color::RED)));
        let steps = to.0.abs_diff(from.0).max(to.1.abs_diff(from.1)) as usize;
        prop_assert_eq!(picture.pixels.iter().filter(|pixel| **pixel == Color::RED).count(), steps + 1);
        prop_assert!([from, to].iter().all(|(x, y)| picture.get(*x as usize, *y as usize) == Color::RED));
    }

    #[test]
    fn any_settings_leave_the_screen_whole(
        numbers in proptest::array::uniform12(any_number()), choices in any::<[u8; 3]>(),
    ) {
        let [x, y, across, down, degrees, left, top, width, height, amount, size, thickness] = numbers;
        let pairs = [[Color::RED, Color::NONE], [Color::NIGHT, Color::LIME.alpha(9)]];
        let effects = [
            Effect::blur(amount), Effect::fade(amount), Effect::greyscale(amount), Effect::palette_swap(&pairs),
            Effect::pixelate(amount), Effect::scanlines(amount), Effect::crt(), Effect::blur(0),
        ];
        let [first, second, third] = choices.map(|choice| effects[usize::from(choice % 8)]);
        let draw = |screen: &mut Canvas| {
            let texture = screen.target(choices[0].into(), choices[1].into());
            for canvas in [screen.on(texture), *screen] {
                let turned = canvas.offset(x, y).scale(across, down).rotate(degrees).effect(first);
                for mut canvas in [turned, canvas.clip(left, top, width, height).effect(second), canvas] {
                    _ = canvas << Text::new("日本x語") << Sprite::new("box.spr") << Pixels::new(3, &[200; 36]);
                    _ = canvas << Circle::new(size, Color::RED.alpha(99)).at(x, y);
                    _ = canvas << Rect::new(width, height, Color::RED).outline(thickness);
                    _ = canvas << Line::new((x, y), (left, top), Color::RED).thickness(thickness);
                    canvas.filter(third);
                }
            }
            _ = screen.offset(x, y).scale(across, down).rotate(degrees) << texture;
            screen.clip(left, top, width, height).clear().draw(texture.at(x, y));
        };
        prop_assert!(text(true, draw).lines().all(|line| line.len() <= 8 && line.bytes().all(|byte| (32..127).contains(&byte))));
        prop_assert!(text(false, draw).lines().all(|line| crate::text::columns(line) <= 8 && !line.contains(char::is_control)));
        prop_assert!(picture(draw).pixels.iter().all(|pixel| pixel.a == 255));
    }
}

#[test]
fn centred_text_of_an_odd_length_is_exact_in_pixels_and_keeps_its_cells_and_its_checksum() {
    let word = || Text::new("abc").background(Color::RED);
    let centred = |canvas: &mut Canvas| _ = canvas.draw(word().centered().at(32, 0));
    let at = |x: i32| move |canvas: &mut Canvas| _ = canvas.draw(word().at(x, 0));
    assert!(picture(centred).pixels == picture(at(20)).pixels);
    assert_eq!(text(false, centred), "   abc\n\n");
    assert_eq!(record(centred).unwrap().checksum(0), record(at(24)).unwrap().checksum(0));

    let grown = |text: Text<'static>| {
        picture(|canvas| _ = canvas.effect(Effect::greyscale(1.0)).scale(2, 2).draw(text)).pixels
    };
    assert!(grown(word().centered().at(16, 0)) == grown(word().at(4, 0)));
}

#[test]
fn what_is_drawn_over_a_full_block_has_its_colour_behind_it() {
    let (frame, cels) = frame(|canvas| {
        canvas.draw(Text::new("███").color(Color::RED)).draw(Sprite::new("box.spr").state("open"));
    });
    let mut cells = CellPainter::new(false);
    cells.paint(&frame, &cels);
    assert_eq!(cells.to_text(), "()█\n\n");
    assert!(cells.cells[..3].iter().all(|cell| cell.background == Color::RED));
}
