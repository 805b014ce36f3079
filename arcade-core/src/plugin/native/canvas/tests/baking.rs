//! Scenes for a lib that leaves the effects to the core.

use super::record;
use crate::assets::{Assets, EmbeddedFile, Source, blend};
use crate::compose::{self, Area, Cels, Frame, PieceList, PiecePainter, PixelPainter, Placement};
use arcade_api::abi::{Edges, PassFlags, PieceForm, PieceKind};
use arcade_api::prelude::*;
use proptest::prelude::{ProptestConfig, any, prop_assert, proptest};
use proptest::test_runner::RngSeed;

const SWAPS: [[Color; 2]; 2] = [[Color::RED, Color::SKY], [Color::NIGHT, Color::PINE]];

fn world(draw: impl FnOnce(&mut Canvas)) -> (Frame, Cels) {
    world_of(&Assets::default(), draw)
}

fn world_of(assets: &Assets, draw: impl FnOnce(&mut Canvas)) -> (Frame, Cels) {
    let (mut frame, mut cels) = (Frame::new(64, 48), Cels::new());
    let placement = Placement { has_world: true, ..Placement::still(Area::new(0, 0, 64, 45)) };
    frame.add(&record(draw).unwrap(), placement, assets, &mut cels);
    (frame, cels)
}

/// Lays the pieces on the night as the manual says, and shares no code with the core's painters.
fn laid(list: &PieceList) -> Vec<Color> {
    let images: Vec<_> =
        list.images().map(|(image, pixels)| (image, pixels.expect("it is no target"))).collect();
    let mut screen = vec![Color::NIGHT; list.size.0 * list.size.1];
    for pass in list.passes {
        assert_eq!((pass.effect.0, pass.target, pass.flags.has(PassFlags::ERASE)), (0, 0, false));
        for piece in &list.pieces[pass.first as usize..][..pass.count as usize] {
            for (index, pixel) in screen.iter_mut().enumerate() {
                let (x, y) = ((index % list.size.0) as f32 + 0.5, (index / list.size.0) as f32 + 0.5);
                let has = |it: Edges| (it.left..it.right).contains(&x) && (it.top..it.bottom).contains(&y);
                let (u, v) = ((x - piece.corner[0]) / piece.across[0], (y - piece.corner[1]) / piece.down[1]);
                if has(pass.area) && has(piece.clip) && (0.0..1.0).contains(&u) && (0.0..1.0).contains(&v) {
                    let texel = piece.image.checked_sub(1).map(|number| {
                        let (image, pixels) = images[number as usize];
                        pixels[((v * image.height as f32) as u32 * image.width
                            + (u * image.width as f32) as u32) as usize]
                    });
                    *pixel = blend(*pixel, texel.map_or(piece.color, |texel| texel.tinted(piece.color)));
                }
            }
        }
    }
    screen
}

/// Returns the largest difference from the pixel view in any channel.
fn error(painter: &mut PiecePainter, (frame, cels): &(Frame, Cels)) -> u8 {
    let mut pixels = PixelPainter::default();
    pixels.paint(frame, cels);
    let laid = laid(&painter.paint(frame, cels));
    let channels = Color::bytes_of(&laid).iter().zip(Color::bytes_of(&pixels.picture.pixels));
    channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn effect(number: u8) -> Effect<'static> {
    match number % 9 {
        0 => Effect::blur(3),
        1 => Effect::fade(0.4),
        2 => Effect::fade_to(Color::YELLOW, 0.3),
        3 => Effect::fade_to(Color::BLUE.alpha(99), 0.6),
        4 => Effect::greyscale(0.8),
        5 => Effect::palette_swap(&SWAPS),
        6 => Effect::pixelate(5),
        7 => Effect::scanlines(0.6),
        _ => Effect::crt(),
    }
}

fn hero() -> Sprite {
    Sprite::new("arcade:hero.spr")
}

/// Each step chooses a target, a place, an effect, a clip and a thing to draw.
fn draw_steps(screen: &mut Canvas, steps: &[[u8; 6]]) {
    let (inner, outer) = (screen.target(24, 20), screen.target(64, 45));
    for &[onto, x, y, with, clip, thing] in steps {
        let canvas =
            [*screen, *screen, screen.hud(), screen.on(outer), screen.on(inner)][usize::from(onto % 5)];
        let canvas = if clip % 3 == 0 { canvas.clip(5, 7, 30, 21) } else { canvas };
        let mut plain =
            if thing % 2 == 0 { canvas.offset(i32::from(x % 60) - 6, i32::from(y % 40) - 6) } else { canvas };
        let mut canvas = if with % 4 == 0 { plain } else { plain.effect(effect(with)) };
        match thing % 11 {
            0 => _ = canvas.draw(hero()).draw(hero().at(i32::from(x % 30), 3)),
            1 => _ = canvas.draw(Rect::new(20, 9, Color::RED)).draw(Rect::new(9, 20, Color::LIME.alpha(y))),
            2 => _ = canvas.draw(Text::new("ab").color(Color::RED).background(Color::BLUE.alpha(x & 128))),
            3 => _ = canvas.scale(2, 2).color(Color::hex(0xff_8040).alpha(y | 127)).draw(hero()),
            4 => {
                _ = canvas
                    .draw(Pixels::new(2, &[200, 9, 90, x, 240, 56, 77, 255].repeat(3)))
                    .draw(Circle::new(6, Color::RED))
            }
            5 | 6 => _ = plain.filter(effect(with)),
            7 if onto % 5 < 4 => _ = canvas.color(Color::hex(0xff_c0ff).alpha(y | 127)).draw(inner),
            8 | 9 if onto % 5 < 3 => _ = canvas.draw(outer),
            _ => _ = plain.clear(),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_pieces_alone_make_the_picture_of_the_pixel_view(steps in proptest::collection::vec(any::<[u8; 6]>(), 1..12)) {
        // A painter keeps its layers and pictures, so each has painted another frame before.
        let mut painter = PiecePainter::applying_effects();
        for steps in [&steps[1..], &steps] {
            let error = error(&mut painter, &world(|canvas| draw_steps(canvas, steps)));
            prop_assert!(error <= 4, "{error}");
        }
    }
}

#[test]
fn pieces_stay_apart_and_keep_their_forms_wherever_that_looks_the_same() {
    let kinds = |draw: &dyn Fn(&mut Canvas), filter: Option<compose::Effect>| {
        let (mut frame, mut painter) = (world(draw), PiecePainter::applying_effects());
        filter.into_iter().for_each(|effect| frame.0.filter(effect));
        assert!(error(&mut painter, &frame) <= 2);
        let list = painter.paint(&frame.0, &frame.1);
        assert!(list.passes.iter().any(|pass| pass.flags.has(PassFlags::WORLD | PassFlags::FIRST)));
        let letter = |piece: &arcade_api::abi::Piece| match piece.kind {
            PieceKind::SPRITE if piece.form != PieceForm::FLAT => 'S',
            PieceKind::PIXELS => '#',
            _ => '-',
        };
        list.pieces.iter().map(letter).collect::<String>()
    };
    let pair = |mut canvas: Canvas, gap: i32| _ = canvas.draw(hero()).draw(hero().at(gap, 0));
    let groups = (0..9)
        .map(|number| [16, 8].map(|gap| kinds(&|canvas| pair(canvas.effect(effect(number)), gap), None)));
    assert_eq!(
        groups.map(|pair| pair.join(" ")).collect::<Vec<_>>(),
        ["# #", "SS #", "SS SS", "SS #", "SS SS", "SS SS", "# #", "# #", "# #"]
    );

    let filtered = |number, width: i32| {
        kinds(&|canvas| _ = (pair(*canvas, 20), canvas.clip(0, 0, width, 45).filter(effect(number))), None)
    };
    assert_eq!(
        (0..9).map(|number| filtered(number, 64)).collect::<Vec<_>>(),
        ["#", "SS-", "SS-", "SS-", "-SS", "-SS", "#", "SS-", "#"]
    );
    assert_eq!([filtered(0, 18), filtered(4, 18), filtered(4, 24)], ["S#", "-SS", "S#"]);
    assert_eq!(kinds(&|canvas| pair(*canvas, 20), Some(compose::Effect::Crt)), "#");

    let through_a_target = |canvas: &mut Canvas| {
        let target = canvas.target(32, 16);
        pair(canvas.on(target), 8);
        canvas.effect(Effect::greyscale(1)).draw(target).draw(target.at(0, 20));
    };
    assert_eq!(kinds(&through_a_target, None), "SS#");
}

#[test]
fn a_mesh_keeps_its_own_picture_which_goes_through_the_effects() {
    // This is one voxel, which is pure red in the default palette.
    let cube = b"VOX \x96\0\0\0MAIN\0\0\0\0\x2c\0\0\0SIZE\x0c\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0\
        XYZI\x08\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\x24";
    let sprite = br#"{"palette": {"g": "lime"}, "pixels": ["gg", "gg"], "model": {"mesh": "cube"}}"#;
    let files = [("meshes/cube.vox", &cube[..]), ("sprites/thing.spr", sprite)];
    let embedded = files.map(|(path, data)| EmbeddedFile { path: path.into(), data: data.into() }).into();
    let assets = Assets::new(Source { embedded, ..Source::default() });
    let color = |draw: &dyn Fn(&mut Canvas)| {
        let ((frame, cels), mut painter) = (world_of(&assets, draw), PiecePainter::applying_effects());
        let list = painter.paint(&frame, &cels);
        let piece = list.pieces.iter().find(|piece| piece.mesh != 0).expect("the mesh is kept");
        assert_eq!(list.meshes().nth(piece.mesh as usize - 1).unwrap().triangles.len, 12);
        let (_, pixels) = list.images().nth(piece.mesh_image as usize - 1).expect("its picture is kept");
        pixels.unwrap()[0].tinted(piece.color)
    };
    let (thing, red) = (|| Sprite::new("thing"), Color::hex(0xff_0000));
    let swap = [[red, Color::SKY]];
    assert_eq!(color(&|canvas| _ = canvas.draw(hero()).draw(thing())), red);
    assert_eq!(color(&|canvas| _ = canvas.effect(Effect::palette_swap(&swap)).draw(thing())), Color::SKY);
    assert_eq!(color(&|canvas| _ = canvas.draw(thing()).filter(Effect::palette_swap(&swap))), Color::SKY);
    assert_eq!(color(&|canvas| _ = canvas.effect(Effect::fade(0.5)).draw(thing())).alpha(255), red);
    let dimmed =
        color(&|canvas| _ = canvas.effect(Effect::greyscale(1)).draw(thing().tint(Color::hex(0x80_8080))));
    assert!(dimmed.r == dimmed.b && (20..50).contains(&dimmed.r), "{dimmed:?}");
}

#[test]
fn pictures_that_the_core_makes_are_released_so_that_a_cache_stays_bounded() {
    let (mut painter, mut held) = (PiecePainter::applying_effects(), std::collections::HashSet::new());
    for step in 0..12 {
        let (frame, cels) = world(|canvas| {
            for shade in 0..500 {
                canvas.effect(Effect::fade_to(Color::hex(step << 16 | shade), 0.5)).draw(hero());
            }
        });
        let list = painter.paint(&frame, &cels);
        held.extend(list.images().map(|(image, _)| image.id));
        list.released.iter().for_each(|release| assert!(held.remove(&release.id)));
        assert!(
            list.images().filter(|(image, _)| held.contains(&image.id)).count() == 500 && held.len() <= 4096
        );
    }
}

#[test]
fn a_lib_that_applies_scanlines_to_the_odd_rows_of_a_target_darkens_the_odd_rows_of_the_screen() {
    let (frame, cels) =
        world(|canvas| _ = canvas.effect(Effect::scanlines(1)).draw(Rect::new(4, 4, Color::RED).at(0, 3)));
    let mut painter = PiecePainter::default();
    let list = painter.paint(&frame, &cels);
    assert_eq!((list.passes[1].area.top, list.pieces[1].corner), (1.0, [0.0, 2.0]));
}

#[test]
fn what_stands_has_its_opacity_in_its_colour_for_a_lib_that_applies_the_effects() {
    let opacity = |tint: u8, effects: &[Effect]| {
        let (frame, cels) = world(|canvas| {
            let mut canvas = effects.iter().fold(*canvas, |canvas, effect| canvas.effect(*effect));
            canvas.draw(hero().tint(Color::WHITE.alpha(tint)));
        });
        let mut painter = PiecePainter::default();
        let list = painter.paint(&frame, &cels);
        list.pieces.iter().find(|piece| piece.form != PieceForm::FLAT).unwrap().color.a
    };
    let (fade, grey) = (Effect::fade(0.6), Effect::greyscale(1));
    assert_eq!([opacity(255, &[fade]), opacity(100, &[grey]), opacity(100, &[grey, fade])], [102, 100, 40]);
}
