//! The core's side of a canvas: checks each command and copies it into a scene.

use super::frame::{NO_TINT, tame};
use super::passes::Passes;
use super::reused::Reused;
use super::scene::{Command, MAX_PASSES, Scene, Span, Thing};
use super::{Form, Shape, Transform, styles};
use crate::assets::Picture;
use crate::text;
use anyhow::{Error, Result, ensure};
use arcade_api::abi::{self, Array, CELL_WIDTH, CommandKind, DrawFlags, Growable, StyleFlags, TargetId};
use arcade_api::{Canvas, Color};

const MAX_COMMANDS: usize = 100_000;
const MAX_GRID_SIDE: usize = 1024;
const MAX_DATA_BYTES: usize = 64 << 20;
const MAX_EFFECT_RUNS: usize = 1024;

struct Recorder {
    scene: Scene,
    /// Until the end, a command's `pass` is one of the drafts in here.
    passes: Passes,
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
    let mut recorder = Recorder { scene: Scene::default(), passes: Passes::new(), fault: None };
    draw(&abi::Canvas {
        size: abi::Canvas::SIZE,
        best_score,
        context: (&raw mut recorder).cast(),
        queue: Some(queue),
        make_target: Some(make_target),
        counters: Array::new(&[]),
    })?;
    recorder.finish()
}

unsafe extern "C" fn queue(recorder: *mut (), commands: Array<abi::Command>) {
    // SAFETY: the context is from `record_raw`, and the commands last for the call.
    let (recorder, mut commands) = unsafe { (&mut *recorder.cast::<Recorder>(), commands.read()) };
    if recorder.fault.is_none() {
        // SAFETY: so does all that they point to.
        recorder.fault = commands.try_for_each(|command| unsafe { recorder.add(&command) }).err();
    }
}

unsafe extern "C" fn make_target(recorder: *mut (), width: i32, height: i32) -> TargetId {
    // SAFETY: the context is from `record_raw`.
    let recorder = unsafe { &mut *recorder.cast::<Recorder>() };
    recorder.passes.make(width, height).unwrap_or_else(|fault| {
        recorder.fault.get_or_insert(fault);
        TargetId(0)
    })
}

impl Recorder {
    fn finish(self) -> Result<Scene> {
        let Self { mut scene, passes, fault } = self;
        fault.map_or(Ok(()), Err)?;
        scene.commands.retain_mut(|command| {
            let Some(draft) = command.pass else { return true };
            command.pass = passes.pass_of(draft);
            command.pass.is_some()
        });
        sort(&mut scene.commands);
        ensure!(
            scene.effects.is_empty()
                || scene.runs(&scene.commands).filter(|run| scene.has_effects(&run[0])).count()
                    <= MAX_EFFECT_RUNS,
            "a frame is over the limit of {MAX_EFFECT_RUNS} pictures with effects; draw the things that share \
             an effect one after another"
        );
        Ok(scene)
    }

    /// # Safety
    /// The command's style, and whatever its kind makes use of, must be readable.
    unsafe fn add(&mut self, raw: &abi::Command) -> Result<()> {
        self.check_room(raw)?;
        // SAFETY: the caller's promise.
        let style = unsafe { abi::Style::read_sized(raw.style) };
        let mut place = styles::transform_of(&style)?.starting_at(finite(raw.x)?, finite(raw.y)?);
        if raw.kind == CommandKind::FOCUS && style.target == TargetId(0) {
            self.scene.focus = Some((whole(place.dx)?, whole(place.dy)?));
        }
        // SAFETY: the caller's promise.
        let Some(mut thing) = unsafe { self.thing(raw, style.target, &mut place) }? else { return Ok(()) };
        let tint = if style.flags.has(StyleFlags::TINTED) { style.tint } else { NO_TINT };
        let color = match thing {
            Thing::Clear => raw.color,
            Thing::Text { .. } | Thing::Lettering { .. } | Thing::Rect { .. } | Thing::Shape(_)
                if raw.color == Color::NONE =>
            {
                Color::WHITE.tinted(tint)
            }
            _ if raw.color == Color::NONE => tint,
            _ => raw.color.tinted(tint),
        };
        if let Thing::Text { background, .. } | Thing::Lettering { background, .. } = &mut thing {
            *background = background.tinted(tint);
        }
        let (x, y) = (whole(place.dx)?, whole(place.dy)?);
        let transform = if place.only_moves() { Transform::NONE } else { place.moved(-x, -y) };
        let command = Command {
            pass: self.draft_of(style.target)?,
            // SAFETY: the caller's promise.
            style: unsafe { styles::add(&mut self.scene, &style, transform) }?,
            hud: raw.flags.has(DrawFlags::HUD),
            layer: raw.layer,
            x,
            y,
            color,
            thing,
        };
        self.scene.commands.push(command);
        Ok(())
    }

    fn check_room(&self, raw: &abi::Command) -> Result<()> {
        let Scene { commands, text, bytes, .. } = &self.scene;
        ensure!(commands.len() < MAX_COMMANDS, "a frame is over the limit of {MAX_COMMANDS} draw commands");
        let sizes = [text.len(), bytes.len(), raw.name.len, raw.text.len, raw.data.len];
        ensure!(
            sizes.into_iter().fold(0, usize::saturating_add) <= MAX_DATA_BYTES,
            "a frame is over the limit of {} MiB of text, tiles and pixels",
            MAX_DATA_BYTES >> 20
        );
        Ok(())
    }

    /// None for the screen.
    fn draft_of(&mut self, target: TargetId) -> Result<Option<u16>> {
        if target == TargetId(0) {
            return Ok(None);
        }
        let (draft, earlier) = self.passes.open(target)?;
        self.scene.commands.extend(earlier.map(|pass| Command {
            pass: Some(draft),
            style: None,
            hud: false,
            layer: i32::MIN,
            x: 0,
            y: 0,
            color: NO_TINT,
            thing: Thing::Target { pass },
        }));
        Ok(Some(draft))
    }

    /// What the command draws, if anything. `place` is moved to its top left corner.
    ///
    /// # Safety
    /// Whatever the command's kind makes use of must be readable.
    unsafe fn thing(
        &mut self,
        raw: &abi::Command,
        onto: TargetId,
        place: &mut Transform,
    ) -> Result<Option<Thing>> {
        let scene = &mut self.scene;
        let time = raw.flags.has(DrawFlags::OWN_TIME).then_some(raw.time);
        // SAFETY: the caller's promise; each kind reads only its own fields.
        let (name, words, data) = unsafe { (|| raw.name.read(), || raw.text.read(), || raw.data.read()) };
        Ok(Some(match raw.kind {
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
                let tiles = Span::of_bytes(&mut scene.bytes, data());
                Thing::Tiles { name, states, time, columns: columns as u16, tiles }
            }
            CommandKind::TEXT if raw.name.len > 0 => Thing::Lettering {
                font: Span::of_text(&mut scene.text, &name()),
                text: Span::of_text(&mut scene.text, &text::composed(words())),
                background: raw.background,
                halves: if raw.flags.has(DrawFlags::RIGHT) {
                    2
                } else {
                    raw.flags.has(DrawFlags::CENTER).into()
                },
            },
            CommandKind::TEXT => {
                let words = text::composed(words());
                let before = match raw.flags {
                    flags if flags.has(DrawFlags::RIGHT) => text::columns(&words),
                    // By whole cells, so that it sits in the same place in every view.
                    flags if flags.has(DrawFlags::CENTER) => text::columns(&words) / 2,
                    _ => 0,
                };
                *place = place.starting_at(-(before as f32) * CELL_WIDTH as f32, 0.0);
                Thing::Text { text: Span::of_text(&mut scene.text, &words), background: raw.background }
            }
            CommandKind::RECT => return rect(raw, place),
            CommandKind::ELLIPSE => return Ok(shape(raw, Form::Ellipse)?.map(Thing::Shape)),
            CommandKind::LINE => return Ok(shape(raw, Form::Line)?.map(Thing::Shape)),
            CommandKind::PIXELS => {
                let (width, height) = grid_size(raw, 4)?;
                Picture::check_size(width, height)?;
                Thing::Pixels { width: width as u16, rgba: Span::of_bytes(&mut scene.bytes, data()) }
            }
            CommandKind::TARGET => {
                Thing::Target { pass: self.passes.seal(raw.source, onto, &mut scene.passes)? }
            }
            CommandKind::CLEAR | CommandKind::FILTER => {
                *place = Transform::NONE;
                if raw.kind == CommandKind::CLEAR { Thing::Clear } else { Thing::Filter }
            }
            _ => return Ok(None),
        }))
    }
}

/// Into the order of painting. The standard stable sort would allocate.
fn sort(commands: &mut Reused<Vec<Command>>) {
    const INDEX_BITS: u32 = 22;
    let rank = |command: &Command| {
        let pass = command.pass.map_or(MAX_PASSES as u64, u64::from);
        (pass << 1 | u64::from(command.hud)) << 32 | u64::from(command.layer.abs_diff(i32::MIN))
    };
    if commands.is_sorted_by_key(rank) {
        return;
    }
    let (mut keys, mut sorted) = (Reused::<Vec<u64>>::new(), Reused::<Vec<Command>>::new());
    keys.extend((0..).zip(commands.iter()).map(|(index, command)| rank(command) << INDEX_BITS | index));
    keys.sort_unstable();
    sorted.extend(keys.iter().map(|key| commands[(key % (1 << INDEX_BITS)) as usize]));
    *commands = sorted;
}

fn shape(raw: &abi::Command, form: Form) -> Result<Option<Shape>> {
    let (width, height, thickness) = (finite(raw.width)?, finite(raw.height)?, finite(raw.thickness)?);
    let thickness = if form == Form::Line && thickness == 0.0 { 1.0 } else { thickness };
    let shows = thickness >= 0.0 && (form == Form::Line || width.min(height) > 0.0);
    Ok(shows.then_some(Shape { form, width, height, thickness }))
}

/// One that is filled and stays upright needs no transform.
fn rect(raw: &abi::Command, place: &mut Transform) -> Result<Option<Thing>> {
    let Some(shape) = shape(raw, Form::Rect)? else { return Ok(None) };
    if shape.thickness > 0.0 || !place.keeps_upright() {
        return Ok(Some(Thing::Shape(shape)));
    } else if place.only_moves() {
        return Ok(Some(Thing::Rect { width: whole(shape.width)?, height: whole(shape.height)? }));
    }
    let [left, top, right, bottom] = place.edges(shape.width, shape.height);
    *place = Transform { dx: left, dy: top, ..Transform::NONE };
    Ok(Some(Thing::Rect { width: whole(right)? - whole(left)?, height: whole(bottom)? - whole(top)? }))
}

pub(super) fn finite(number: f32) -> Result<f32> {
    ensure!(number.is_finite(), "a draw command has {number} for a position or size");
    Ok(number)
}

pub(super) fn whole(number: f32) -> Result<i32> {
    Ok(tame((finite(number)? + 0.5).floor() as i32))
}

fn grid_size(raw: &abi::Command, bytes_each: usize) -> Result<(usize, usize)> {
    let columns = whole(raw.width)?.max(0) as usize;
    let (row, length) = (columns * bytes_each, raw.data.len);
    ensure!(length.is_multiple_of(row), "a draw command's {length} bytes are not whole rows of {row}");
    Ok((columns, length.checked_div(row).unwrap_or(0)))
}
