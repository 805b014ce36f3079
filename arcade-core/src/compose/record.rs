//! The core's side of a canvas: checks each command and copies it into a scene.

use super::scene::{Command, Scene, Span, Thing};
use crate::assets::Picture;
use crate::text;
use anyhow::{Error, Result, ensure};
use arcade_api::abi::{self, Array, CELL_WIDTH, CommandKind, DrawFlags, Growable};
use arcade_api::{Canvas, Color};

const MAX_COMMANDS: usize = 100_000;
const MAX_GRID_SIDE: usize = 1024;
const MAX_DATA_BYTES: usize = 64 << 20;

#[derive(Default)]
struct Recorder {
    scene: Scene,
    fault: Option<Error>,
}

/// Records what the core itself draws.
pub fn record(draw: impl FnOnce(&mut Canvas)) -> Result<Scene> {
    record_raw(0, |table| {
        // SAFETY: the table works until this closure returns.
        draw(&mut unsafe { Canvas::from_raw(table) });
        Ok(())
    })
}

/// Records what `draw` queues through the table, which works until it returns.
pub fn record_raw(best_score: i64, draw: impl FnOnce(&abi::Canvas) -> Result<()>) -> Result<Scene> {
    let mut recorder = Recorder::default();
    let context = (&raw mut recorder).cast();
    draw(&abi::Canvas { size: abi::Canvas::SIZE, best_score, context, queue: Some(queue) })?;
    recorder.scene.commands.sort_by_key(|command| (command.hud, command.layer));
    recorder.fault.map_or(Ok(recorder.scene), Err)
}

unsafe extern "C" fn queue(recorder: *mut (), commands: Array<abi::Command>) {
    // SAFETY: the context is from `record_raw`, and the commands last for the call.
    let (recorder, mut commands) = unsafe { (&mut *recorder.cast::<Recorder>(), commands.read()) };
    if recorder.fault.is_none() {
        // SAFETY: so does all that they point to.
        recorder.fault = commands.try_for_each(|command| unsafe { add(&mut recorder.scene, &command) }).err();
    }
}

/// # Safety
/// Whatever the command's kind makes use of must be readable.
unsafe fn add(scene: &mut Scene, raw: &abi::Command) -> Result<()> {
    ensure!(scene.commands.len() < MAX_COMMANDS, "a frame is over the limit of {MAX_COMMANDS} draw commands");
    let sizes = [scene.text.len(), scene.bytes.len(), raw.name.len, raw.text.len, raw.data.len];
    ensure!(
        sizes.into_iter().fold(0, usize::saturating_add) <= MAX_DATA_BYTES,
        "a frame is over the limit of {} MiB of text, tiles and pixels",
        MAX_DATA_BYTES >> 20
    );
    let (mut x, y) = (whole(raw.x)?, whole(raw.y)?);
    let time = raw.flags.has(DrawFlags::OWN_TIME).then_some(raw.time);
    // SAFETY: the caller's promise; each kind reads only its own fields.
    let (name, words, data) = unsafe { (|| raw.name.read(), || raw.text.read(), || raw.data.read()) };
    let thing = match raw.kind {
        CommandKind::SPRITE => {
            let name = Span::of_text(&mut scene.text, &name());
            Thing::Sprite { name, state: Span::of_text(&mut scene.text, &words()), time }
        }
        CommandKind::TILES => {
            let (columns, rows) = grid_size(raw, 1)?;
            ensure!(
                columns.max(rows) <= MAX_GRID_SIDE,
                "a grid is over the limit of {MAX_GRID_SIDE}x{MAX_GRID_SIDE}"
            );
            let name = Span::of_text(&mut scene.text, &name());
            // SAFETY: the caller's promise.
            let states = unsafe { raw.states.read().take(u8::MAX.into()).map(|state| state.read()) };
            let states =
                Span::of(&mut scene.states, states.map(|state| Span::of_text(&mut scene.text, &state)));
            let tiles = Span::of(&mut scene.bytes, data().iter().copied());
            Thing::Tiles { name, states, time, columns: columns as u16, tiles }
        }
        CommandKind::TEXT => {
            let words = text::composed(words());
            let width = || text::columns(&words) as i32;
            if raw.flags.has(DrawFlags::RIGHT) {
                x -= width() * CELL_WIDTH;
            } else if raw.flags.has(DrawFlags::CENTER) {
                // By whole cells, so that it sits in the same place in every view.
                x -= width() / 2 * CELL_WIDTH;
            }
            Thing::Text { text: Span::of_text(&mut scene.text, &words), background: raw.background }
        }
        CommandKind::RECT => Thing::Rect { width: whole(raw.width)?, height: whole(raw.height)? },
        CommandKind::PIXELS => {
            let (width, height) = grid_size(raw, 4)?;
            Picture::check_size(width, height)?;
            Thing::Pixels { width: width as u16, rgba: Span::of(&mut scene.bytes, data().iter().copied()) }
        }
        CommandKind::FOCUS => {
            scene.focus = Some((x, y));
            return Ok(());
        }
        _ => return Ok(()),
    };
    let color = if raw.color == Color::NONE { default_color(&thing) } else { raw.color };
    scene.commands.push(Command { hud: raw.flags.has(DrawFlags::HUD), layer: raw.layer, x, y, color, thing });
    Ok(())
}

fn default_color(thing: &Thing) -> Color {
    match thing {
        Thing::Text { .. } | Thing::Rect { .. } => Color::WHITE,
        _ => super::frame::NO_TINT,
    }
}

fn whole(number: f32) -> Result<i32> {
    ensure!(number.is_finite(), "a draw command has {number} for a position or size");
    Ok(super::frame::tame((number + 0.5).floor() as i32))
}

fn grid_size(raw: &abi::Command, bytes_each: usize) -> Result<(usize, usize)> {
    let columns = whole(raw.width)?.max(0) as usize;
    let (row, length) = (columns * bytes_each, raw.data.len);
    ensure!(length.is_multiple_of(row), "a draw command's {length} bytes are not whole rows of {row}");
    Ok((columns, length.checked_div(row).unwrap_or(0)))
}
