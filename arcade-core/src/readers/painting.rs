//! Scenes, painted in every view. The first byte says whether one is decoded or drawn, and the second where.

use super::drawing;
use super::seeds::game_files;
use crate::assets::{Assets, Source};
use crate::compose::{
    Area, CellPainter, Cels, Effect, Frame, PiecePainter, PixelPainter, PixelsAndText, Placement, Scene,
};
use std::cell::RefCell;

const SIZES: [(i32, i32); 4] = [(64, 48), (1, 1), (37, 91), (160, 96)];
/// A scene that costs more is only measured, since painting it would take the time of a thousand others.
const MAX_PAINTED_COST: u64 = 3_000_000;

thread_local! {
    /// Loading the sprites for each input would take longer than painting them.
    static ASSETS: RefCell<(Assets, usize)> = (new_assets(), 0).into();
}

fn new_assets() -> Assets {
    Assets::new(Source { embedded: game_files(), ..Source::default() })
}

pub fn scene(bytes: &[u8]) {
    let [form, layout, bytes @ ..] = bytes else { return };
    let scene = match form % 2 {
        0 => postcard::from_bytes(bytes).ok(),
        _ => drawing::record(bytes).ok().map(|scene| {
            let sent = postcard::to_stdvec(&scene).expect("a scene can be sent");
            postcard::from_bytes(&sent).expect("the core takes whatever the builder has let through")
        }),
    };
    scene.inspect(|scene| paint(scene, *layout));
}

/// The bits of `layout` choose the frame's size, and how the scene lies in it.
pub fn paint(scene: &Scene, layout: u8) {
    let has = |bit: u8| layout >> bit & 1 == 1;
    let (width, height) = SIZES[usize::from(layout % 4)];
    let (mut frame, mut cels) = (Frame::new(width, height), Cels::new());
    let mut placement =
        Placement { has_world: has(2), tick: layout.into(), ..Placement::still(frame.area()) };
    if has(3) {
        placement =
            Placement { area: Area::new(8, 16, 48, 48), scroll: (13, -5), with_hud: has(4), ..placement };
    }
    let is_cheap = ASSETS.with_borrow_mut(|(assets, warnings)| {
        let placements = [Some(placement), has(5).then(|| Placement::still(frame.area()))];
        let is_cheap = placements.into_iter().flatten().all(|placement| {
            scene.check_cost(placement, None, assets).is_ok_and(|cost| cost <= MAX_PAINTED_COST)
        });
        for placement in placements.into_iter().flatten().filter(|_| is_cheap) {
            frame.add(scene, placement, assets, &mut cels);
        }
        // Once its log of warnings is full, a manager looks for no new names.
        *warnings += assets.take_warnings().len();
        if *warnings > 500 {
            (*assets, *warnings) = (new_assets(), 0);
        }
        is_cheap
    });
    scene.checksum(0);
    if !is_cheap {
        return;
    } else if has(6) {
        frame.filter(Effect::Crt);
    }
    let mut cells = CellPainter::new(has(7));
    cells.paint(&frame, &cels);
    assert!(cells.to_text().chars().all(|glyph| glyph == '\n' || !crate::text::is_control(glyph)));
    PixelPainter::default().paint(&frame, &cels);
    if has(4) {
        PixelsAndText::default().paint(&frame, &cels);
    }
    for mut painter in [PiecePainter::default(), PiecePainter::applying_effects()] {
        painter.paint(&frame, &cels).images().for_each(drop);
    }
}
