//! Checks each of a game's draw commands and copies it into a scene.

use super::color::NO_TINT;
use super::commands::{Command, CommandList, DrawOp};
use super::coord::{finite, round_coord};
use super::limits::{MAX_COMMANDS, MAX_GRID_SIDE, MAX_GRID_STATES, MAX_WIDE_GRID_STATES};
use super::pool::Pooled;
use super::raw::{CommandData, RawCommand};
use super::region::Region;
use super::scene::Scene;
use super::shape::{Shape, ShapeKind};
use super::span::Span;
use super::styles;
use super::targets::{SCREEN, Targets};
use super::tiling::{MapCommand, Selection, TileGrid, push_changes};
use super::transform::Transform;
use super::validation::{check_data_size, check_effect_runs};
use crate::assets::Picture;
use crate::text;
use anyhow::{Error, Result, ensure};
use arcade_api::Color;
use arcade_api::abi::{CELL_WIDTH, CommandKind, DrawFlags, StyleFlags, TILE, TargetId};

/// Builds the scene of one `draw` call.
///
/// A canvas cannot report an error to the game, so the builder keeps the first one for [`Self::finish`].
#[derive(Default)]
pub struct SceneBuilder {
    /// Until `finish`, a command's `pass` is the index of a version in `targets`.
    list: CommandList,
    focus: Option<(i32, i32)>,
    targets: Targets,
    error: Option<Error>,
}

impl SceneBuilder {
    /// Adds a command, unless an earlier call has failed. A command of an unknown kind draws nothing.
    pub fn push(&mut self, command: &RawCommand, data: &impl CommandData) {
        if self.error.is_none() {
            self.error = self.try_push(command, data).err();
        }
    }

    /// Makes an off-screen target. A size past the limits fails the scene, and gives the screen's handle.
    pub fn make_target(&mut self, width: i32, height: i32) -> TargetId {
        self.targets.create(width, height).unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            SCREEN
        })
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub fn finish(self) -> Result<Scene> {
        let Self { mut list, focus, targets, error } = self;
        error.map_or(Ok(()), Err)?;
        list.commands.retain_mut(|command| {
            let Some(version) = command.pass else { return true };
            command.pass = targets.pass_of(version);
            command.pass.is_some()
        });
        sort(&mut list.commands);
        // States and composed text can be longer than a command said.
        check_data_size(&list, 0)?;
        check_effect_runs(&list)?;
        Ok(Scene { list, focus })
    }

    fn try_push(&mut self, raw: &RawCommand, data: &impl CommandData) -> Result<()> {
        self.check_limits(raw)?;
        let style = &raw.style;
        let mut transform = styles::transform_of(style)?.with_origin(finite(raw.x)?, finite(raw.y)?);
        if raw.kind == CommandKind::FOCUS && style.target == SCREEN {
            self.focus = Some((round_coord(transform.dx)?, round_coord(transform.dy)?));
        }
        let Some(mut op) = self.draw_op(raw, data, &mut transform)? else { return Ok(()) };
        let tint = if style.flags.has(StyleFlags::TINTED) { style.tint } else { NO_TINT };
        let color = match op {
            DrawOp::Clear => raw.color,
            DrawOp::Text { .. } | DrawOp::FontText { .. } | DrawOp::Rect { .. } | DrawOp::Shape(_)
                if raw.color == Color::NONE =>
            {
                Color::WHITE.tinted(tint)
            }
            _ if raw.color == Color::NONE => tint,
            _ => raw.color.tinted(tint),
        };
        if let DrawOp::Text { background, .. } | DrawOp::FontText { background, .. } = &mut op {
            *background = background.tinted(tint);
        }
        let (x, y) = (round_coord(transform.dx)?, round_coord(transform.dy)?);
        let transform =
            if transform.is_translation() { Transform::IDENTITY } else { transform.translated(-x, -y) };
        let command = Command {
            pass: self.open_target(style.target)?,
            style: styles::add(&mut self.list, style, data, transform)?,
            hud: raw.flags.has(DrawFlags::HUD),
            layer: raw.layer,
            x,
            y,
            color,
            op,
        };
        self.list.commands.push(command);
        Ok(())
    }

    fn check_limits(&self, raw: &RawCommand) -> Result<()> {
        let count = self.list.commands.len();
        ensure!(count < MAX_COMMANDS, "a frame is over the limit of {MAX_COMMANDS} draw commands");
        check_data_size(&self.list, raw.name_len.saturating_add(raw.text_len).saturating_add(raw.data_len))
    }

    /// Returns the version of `target` to draw onto, or `None` for the screen.
    fn open_target(&mut self, target: TargetId) -> Result<Option<u16>> {
        if target == SCREEN {
            return Ok(None);
        }
        let (version, earlier) = self.targets.open(target)?;
        self.list.commands.extend(earlier.map(|pass| Command {
            pass: Some(version),
            style: None,
            hud: false,
            layer: i32::MIN,
            x: 0,
            y: 0,
            color: NO_TINT,
            op: DrawOp::Target { pass },
        }));
        Ok(Some(version))
    }

    /// Returns what the command draws, if anything, and moves `transform` to its top left corner.
    fn draw_op(
        &mut self,
        raw: &RawCommand,
        data: &impl CommandData,
        transform: &mut Transform,
    ) -> Result<Option<DrawOp>> {
        let list = &mut self.list;
        let time = raw.flags.has(DrawFlags::OWN_TIME).then_some(raw.time);
        Ok(Some(match raw.kind {
            CommandKind::SPRITE => {
                let name = Span::push_str(&mut list.text, &data.name());
                DrawOp::Sprite { name, state: Span::push_str(&mut list.text, &data.text()), time }
            }
            CommandKind::SPRITE_REGION => {
                let Some(region) = Region::new(raw.region, finite(raw.width)?, finite(raw.height)?) else {
                    return Ok(None);
                };
                let name = Span::push_str(&mut list.text, &data.name());
                DrawOp::SpriteRegion {
                    name,
                    state: Span::push_str(&mut list.text, &data.text()),
                    time,
                    region,
                }
            }
            CommandKind::TILES => {
                let TileGrid { name, states, columns, tiles, .. } = tile_grid(list, raw, data, time)?;
                DrawOp::Tiles { name, states, time, columns, tiles }
            }
            CommandKind::TILE_GRID => DrawOp::TileGrid(tile_grid(list, raw, data, time)?),
            CommandKind::TILE_MAP => DrawOp::TileMap(MapCommand {
                name: Span::push_str(&mut list.text, &data.name()),
                layer: Span::push_str(&mut list.text, &data.text()),
                selection: match raw.flags {
                    flags if flags.has(DrawFlags::BELOW) => Selection::Below,
                    flags if flags.has(DrawFlags::ABOVE) => Selection::Above,
                    _ => Selection::Itself,
                },
                time,
                changes: push_changes(&mut list.bytes, data.data())?,
            }),
            CommandKind::TEXT if raw.name_len > 0 => DrawOp::FontText {
                font: Span::push_str(&mut list.text, &data.name()),
                text: Span::push_str(&mut list.text, &text::composed(data.text())),
                background: raw.background,
                halves: if raw.flags.has(DrawFlags::RIGHT) {
                    2
                } else {
                    raw.flags.has(DrawFlags::CENTER).into()
                },
            },
            CommandKind::TEXT => {
                let line = text::composed(data.text());
                let (columns_before, is_off_center) = match raw.flags {
                    flags if flags.has(DrawFlags::RIGHT) => (text::columns(&line), false),
                    // The position is in whole cells from the middle, as cell views and checksums need it.
                    flags if flags.has(DrawFlags::CENTER) => {
                        let columns = text::columns(&line);
                        (columns / 2, columns % 2 == 1)
                    }
                    _ => (0, false),
                };
                *transform = transform.with_origin(-(columns_before as f32) * CELL_WIDTH as f32, 0.0);
                DrawOp::Text {
                    text: Span::push_str(&mut list.text, &line),
                    background: raw.background,
                    is_off_center,
                    has_player_names: raw.flags.has(DrawFlags::PLAYER_NAMES),
                }
            }
            CommandKind::RECT => return rect(raw, transform),
            CommandKind::ELLIPSE => return Ok(shape(raw, ShapeKind::Ellipse)?.map(DrawOp::Shape)),
            CommandKind::LINE => return Ok(shape(raw, ShapeKind::Line)?.map(DrawOp::Shape)),
            CommandKind::PIXELS => {
                let (width, height) = grid_size(raw, 4)?;
                Picture::check_size(width, height)?;
                DrawOp::Bitmap { width: width as u16, rgba: Span::push_bytes(&mut list.bytes, data.data()) }
            }
            CommandKind::TARGET => {
                DrawOp::Target { pass: self.targets.seal(raw.source, raw.style.target, &mut list.passes)? }
            }
            CommandKind::CLEAR | CommandKind::FILTER => {
                *transform = Transform::IDENTITY;
                if raw.kind == CommandKind::CLEAR { DrawOp::Clear } else { DrawOp::Filter }
            }
            _ => return Ok(None),
        }))
    }
}

/// Sorts the commands into the order of painting. The standard stable sort would allocate.
fn sort(commands: &mut Pooled<Vec<Command>>) {
    const INDEX_BITS: u32 = 22;
    if commands.is_sorted_by_key(Command::rank) {
        return;
    }
    let (mut keys, mut sorted) = (Pooled::<Vec<u64>>::new(), Pooled::<Vec<Command>>::new());
    keys.extend((0..).zip(commands.iter()).map(|(index, command)| command.rank() << INDEX_BITS | index));
    keys.sort_unstable();
    sorted.extend(keys.iter().map(|key| commands[(key % (1 << INDEX_BITS)) as usize]));
    *commands = sorted;
}

/// Returns `None` if the shape covers nothing.
fn shape(raw: &RawCommand, kind: ShapeKind) -> Result<Option<Shape>> {
    let (width, height, thickness) = (finite(raw.width)?, finite(raw.height)?, finite(raw.thickness)?);
    let thickness = if kind == ShapeKind::Line && thickness == 0.0 { 1.0 } else { thickness };
    let is_visible = thickness >= 0.0 && (kind == ShapeKind::Line || width.min(height) > 0.0);
    Ok(is_visible.then_some(Shape { kind, width, height, thickness }))
}

/// A filled rectangle that stays axis-aligned becomes a plain fill, which needs no transform.
fn rect(raw: &RawCommand, transform: &mut Transform) -> Result<Option<DrawOp>> {
    let Some(shape) = shape(raw, ShapeKind::Rect)? else { return Ok(None) };
    if shape.thickness > 0.0 || !transform.is_axis_aligned() {
        return Ok(Some(DrawOp::Shape(shape)));
    } else if transform.is_translation() {
        let (width, height) = (round_coord(shape.width)?, round_coord(shape.height)?);
        return Ok(Some(DrawOp::Rect { width, height }));
    }
    let [left, top, right, bottom] = transform.edges(shape.width, shape.height);
    *transform = Transform { dx: left, dy: top, ..Transform::IDENTITY };
    let width = round_coord(right)? - round_coord(left)?;
    Ok(Some(DrawOp::Rect { width, height: round_coord(bottom)? - round_coord(top)? }))
}

fn tile_grid(
    list: &mut CommandList,
    raw: &RawCommand,
    data: &impl CommandData,
    time: Option<u32>,
) -> Result<TileGrid> {
    let is_wide = raw.kind == CommandKind::TILE_GRID && raw.flags.has(DrawFlags::WIDE_TILES);
    let (columns, rows) = grid_size(raw, 1 + usize::from(is_wide))?;
    ensure!(
        columns.max(rows) <= MAX_GRID_SIDE,
        "a grid is over the limit of {MAX_GRID_SIDE}x{MAX_GRID_SIDE}"
    );
    let name = Span::push_str(&mut list.text, &data.name());
    let states = data.states().take(if is_wide { MAX_WIDE_GRID_STATES } else { MAX_GRID_STATES });
    let states = Span::push_all(&mut list.states, states.map(|state| Span::push_str(&mut list.text, &state)));
    let tiles = Span::push_bytes(&mut list.bytes, data.data());
    let size = [raw.region[2], raw.region[3]].map(|side| if side == 0 { TILE as u16 } else { side });
    Ok(TileGrid { name, states, time, columns: columns as u16, tiles, is_wide, size })
}

/// Returns the columns and rows of a command's tiles or pixels.
fn grid_size(raw: &RawCommand, bytes_each: usize) -> Result<(usize, usize)> {
    let columns = round_coord(raw.width)?.max(0) as usize;
    let (row, length) = (columns * bytes_each, raw.data_len);
    ensure!(length.is_multiple_of(row), "a draw command's {length} bytes are not whole rows of {row}");
    Ok((columns, length.checked_div(row).unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compose::raw::{RawEffect, RawShader, RawStyle};
    use arcade_api::abi::{self, EffectKind, Swap};
    use std::borrow::Cow;
    use std::cell::RefCell;

    /// Notes each part that the builder reads. Its one effect is a palette swap.
    #[derive(Default)]
    struct Spy {
        reads: RefCell<Vec<&'static str>>,
        swap_count: usize,
    }

    impl Spy {
        fn read<T>(&self, part: &'static str, value: T) -> T {
            self.reads.borrow_mut().push(part);
            value
        }
    }

    impl CommandData for Spy {
        fn name(&self) -> Cow<'_, str> {
            self.read("name", "".into())
        }

        fn text(&self) -> Cow<'_, str> {
            self.read("text", "".into())
        }

        fn states(&self) -> impl Iterator<Item = Cow<'_, str>> {
            self.read("states", std::iter::empty())
        }

        fn data(&self) -> &[u8] {
            self.read("data", &[])
        }

        fn effect(&self, _index: usize) -> RawEffect {
            let (kind, swap_count) = (EffectKind::PALETTE_SWAP, self.swap_count);
            RawEffect { kind, amount: 0.0, color: Color::NONE, swap_count }
        }

        fn swaps(&self, _index: usize) -> impl Iterator<Item = Swap> {
            self.read("swaps", std::iter::empty())
        }

        fn shader(&self, _index: usize) -> RawShader {
            RawShader::default()
        }

        fn shader_name(&self, _index: usize) -> Cow<'_, str> {
            self.read("shader name", "".into())
        }

        fn shader_values(&self, _index: usize) -> impl Iterator<Item = (Cow<'_, str>, [f32; 4])> {
            self.read("shader values", std::iter::empty())
        }
    }

    fn command(kind: CommandKind) -> RawCommand {
        RawCommand {
            kind,
            flags: DrawFlags::default(),
            layer: 0,
            time: 0,
            x: 0.0,
            y: 0.0,
            width: 1.0,
            height: 1.0,
            color: Color::NONE,
            background: Color::NONE,
            thickness: 0.0,
            source: SCREEN,
            region: [0; 4],
            name_len: 0,
            text_len: 0,
            data_len: 0,
            style: RawStyle {
                flags: StyleFlags::default(),
                target: SCREEN,
                transform: abi::Transform { xx: 0.0, xy: 0.0, yx: 0.0, yy: 0.0, dx: 0.0, dy: 0.0 },
                clip: abi::Edges::default(),
                tint: Color::NONE,
                effect_count: 0,
            },
        }
    }

    /// Returns the parts that were read, and whether the scene was accepted.
    fn build(commands: &[RawCommand], spy: Spy) -> (String, bool) {
        let mut builder = SceneBuilder::default();
        commands.iter().for_each(|command| builder.push(command, &spy));
        (spy.reads.take().join(" "), builder.finish().is_ok())
    }

    #[test]
    fn only_the_parts_that_a_kind_uses_are_read() {
        for (kind, parts) in [
            (CommandKind::SPRITE, "name text"),
            (CommandKind::TEXT, "text"),
            (CommandKind::TILES, "name states data"),
            (CommandKind::TILE_GRID, "name states data"),
            (CommandKind::TILE_MAP, "name text data"),
            (CommandKind::PIXELS, "data"),
            (CommandKind::RECT, ""),
            (CommandKind::FOCUS, ""),
            (CommandKind(99), ""),
        ] {
            assert_eq!(build(&[command(kind)], Spy::default()), (parts.to_owned(), true), "{kind:?}");
        }
    }

    #[test]
    fn nothing_is_read_past_a_limit_or_after_an_error() {
        let endless = RawCommand { text_len: usize::MAX, ..command(CommandKind::TEXT) };
        assert_eq!(build(&[endless, command(CommandKind::SPRITE)], Spy::default()), (String::new(), false));
        let mut filter = [command(CommandKind::FILTER)];
        filter[0].style.effect_count = 1;
        assert_eq!(build(&filter, Spy { swap_count: 32, ..Spy::default() }), ("swaps".to_owned(), true));
        assert_eq!(build(&filter, Spy { swap_count: 33, ..Spy::default() }), (String::new(), false));
    }
}
