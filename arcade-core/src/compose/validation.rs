//! Checks that a scene is one that the builder could have made, since a game's worker may forge any message.

use super::commands::{Command, CommandList, DrawOp, Style};
use super::coord::clamp_coord;
use super::effect::{Effect, MAX_EFFECT_SIZE};
use super::limits::{
    MAX_DATA_BYTES, MAX_EFFECT_RUNS, MAX_GRID_SIDE, MAX_GRID_STATES, MAX_PASS_PIXELS, MAX_SHADERS,
    MAX_WIDE_GRID_STATES, STATE_BYTES,
};
use super::shader_use::ShaderUse;
use super::shape::{Shape, ShapeKind};
use super::span::Span;
use super::tiling::{CHANGE_BYTES, MapCommand};
use super::transform::Transform;
use crate::assets::MAX_IMAGE_SIDE;
use anyhow::{Result, ensure};
use arcade_api::abi::{MAX_EFFECTS, MAX_SWAPS, Swap};

/// Fails if the list with `more` bytes would hold too much.
pub fn check_data_size(list: &CommandList, more: usize) -> Result<()> {
    let size = list.text.len() + list.bytes.len() + list.states.len() * STATE_BYTES;
    ensure!(
        size.saturating_add(more) <= MAX_DATA_BYTES,
        "a frame is over the limit of {} MiB of text, tiles and pixels",
        MAX_DATA_BYTES >> 20
    );
    Ok(())
}

pub fn check_effect_runs(list: &CommandList) -> Result<()> {
    ensure!(
        list.effects.is_empty()
            || list.runs(&list.commands).filter(|run| list.has_effects(&run[0])).count() <= MAX_EFFECT_RUNS,
        "a frame is over the limit of {MAX_EFFECT_RUNS} pictures with effects; draw the things that share \
         an effect one after another"
    );
    check_shader_count(list)
}

/// Each different shader must be compiled, by the core and then by a driver.
fn check_shader_count(list: &CommandList) -> Result<()> {
    let (mut names, mut count) = ([""; MAX_SHADERS], 0);
    for effect in list.effects.iter() {
        if let Effect::Shader { call, .. } = *effect
            && let Some(ShaderUse { name, .. }) = ShaderUse::read(list.bytes(call))
            && !names[..count].contains(&name)
        {
            ensure!(count < MAX_SHADERS, "a frame is over the limit of {MAX_SHADERS} different shaders");
            (names[count], count) = (name, count + 1);
        }
    }
    Ok(())
}

/// Decoding has already bounded the number of items in each of the list's buffers.
pub fn validate(list: &CommandList, focus: Option<(i32, i32)>) -> Result<()> {
    check_data_size(list, 0)?;
    ensure!(focus.is_none_or(|(x, y)| is_coord(x) && is_coord(y)), "its focus is out of range");
    ensure!(are_valid_passes(&list.passes), "its off-screen targets are too large");
    ensure!(list.effects.iter().all(|effect| is_valid_effect(list, *effect)), "it has a wrong effect");
    ensure!(list.styles.iter().all(|style| is_valid_style(list, style)), "it has a wrong style");
    ensure!(list.commands.is_sorted_by_key(Command::rank), "its commands are out of order");
    let mut unclaimed =
        Unclaimed { list, text: list.text.len(), bytes: list.bytes.len(), states: list.states.len() };
    let mut commands = list.commands.iter();
    ensure!(commands.all(|command| is_valid_command(command, &mut unclaimed)), "it has a wrong command");
    check_effect_runs(list)
}

/// What the commands so far have left of each buffer. If they could share, a small message could stand for
/// terabytes.
struct Unclaimed<'a> {
    list: &'a CommandList,
    text: usize,
    bytes: usize,
    states: usize,
}

impl Unclaimed<'_> {
    fn claim_text(&mut self, span: Span) -> bool {
        self.list.text.get(span.range()).is_some_and(|text| subtract(&mut self.text, text.len()))
    }

    /// The bytes must be whole rows, with at most `max_side` items across and down.
    fn claim_grid(&mut self, span: Span, columns: u16, bytes_each: usize, max_side: usize) -> bool {
        let row = usize::from(columns) * bytes_each;
        self.list.bytes.get(span.range()).is_some_and(|bytes| {
            usize::from(columns) <= max_side
                && bytes.len().is_multiple_of(row)
                && bytes.len() <= row * max_side
                && subtract(&mut self.bytes, bytes.len())
        })
    }

    fn claim_changes(&mut self, span: Span) -> bool {
        let length = self.list.bytes.get(span.range()).map(<[u8]>::len);
        length.is_some_and(|length| length.is_multiple_of(CHANGE_BYTES) && subtract(&mut self.bytes, length))
    }

    fn claim_states(&mut self, span: Span, most: usize) -> bool {
        self.list.states.get(span.range()).is_some_and(|states| {
            states.len() <= most
                && subtract(&mut self.states, states.len())
                && states.iter().all(|state| self.claim_text(*state))
        })
    }
}

fn subtract(left: &mut usize, count: usize) -> bool {
    left.checked_sub(count).map(|rest| *left = rest).is_some()
}

fn is_valid_command(command: &Command, unclaimed: &mut Unclaimed) -> bool {
    let list = unclaimed.list;
    let is_valid_op = match command.op {
        DrawOp::Sprite { name, state, .. } => unclaimed.claim_text(name) && unclaimed.claim_text(state),
        DrawOp::Tiles { name, states, columns, tiles, .. } => {
            unclaimed.claim_text(name)
                && unclaimed.claim_states(states, MAX_GRID_STATES)
                && unclaimed.claim_grid(tiles, columns, 1, MAX_GRID_SIDE)
        }
        DrawOp::TileGrid(grid) => {
            !grid.size.contains(&0)
                && unclaimed.claim_text(grid.name)
                && unclaimed.claim_states(grid.states, MAX_WIDE_GRID_STATES)
                && unclaimed.claim_grid(grid.tiles, grid.columns, grid.bytes_each(), MAX_GRID_SIDE)
        }
        DrawOp::TileMap(MapCommand { name, layer, changes, .. }) => {
            unclaimed.claim_text(name) && unclaimed.claim_text(layer) && unclaimed.claim_changes(changes)
        }
        DrawOp::SpriteRegion { name, state, region, .. } => {
            region.is_valid() && unclaimed.claim_text(name) && unclaimed.claim_text(state)
        }
        DrawOp::Text { text, .. } => unclaimed.claim_text(text),
        DrawOp::FontText { font, text, halves, .. } => {
            halves <= 2 && unclaimed.claim_text(font) && unclaimed.claim_text(text)
        }
        DrawOp::Rect { width, height } => is_side(width) && is_side(height),
        DrawOp::Bitmap { width, rgba } => unclaimed.claim_grid(rgba, width, 4, MAX_IMAGE_SIDE),
        DrawOp::Shape(shape) => is_valid_shape(shape),
        DrawOp::Target { pass } => usize::from(pass) < command.pass.map_or(list.passes.len(), usize::from),
        DrawOp::Clear | DrawOp::Filter => true,
    };
    is_valid_op
        && is_coord(command.x)
        && is_coord(command.y)
        && command.pass.is_none_or(|pass| usize::from(pass) < list.passes.len())
        && command.style.is_none_or(|style| (style as usize) < list.styles.len())
}

fn are_valid_passes(passes: &[(u16, u16)]) -> bool {
    let sizes = passes.iter().map(|&(width, height)| (usize::from(width), usize::from(height)));
    sizes.clone().all(|(width, height)| width.max(height) <= MAX_IMAGE_SIDE)
        && sizes.map(|(width, height)| width * height).sum::<usize>() <= MAX_PASS_PIXELS
}

fn is_valid_effect(list: &CommandList, effect: Effect) -> bool {
    match effect {
        Effect::Blur { radius: size } | Effect::Pixelate { side: size } => {
            (1..=MAX_EFFECT_SIZE).contains(&size)
        }
        Effect::PaletteSwap { pairs } => list.bytes.get(pairs.range()).is_some_and(|bytes| {
            bytes.len().is_multiple_of(size_of::<Swap>()) && bytes.len() <= MAX_SWAPS * size_of::<Swap>()
        }),
        Effect::Shader { call, margin, .. } => {
            margin <= MAX_EFFECT_SIZE && ShaderUse::read(list.bytes(call)).is_some()
        }
        _ => true,
    }
}

fn is_valid_style(list: &CommandList, style: &Style) -> bool {
    let Transform { xx, xy, yx, yy, dx, dy } = style.transform;
    [xx, xy, yx, yy, dx, dy].into_iter().all(f32::is_finite)
        && list.effects.get(style.effects.range()).is_some_and(are_valid_effects)
        && style.clip.is_none_or(|clip| {
            is_coord(clip.x) && is_coord(clip.y) && is_side(clip.width) && is_side(clip.height)
        })
}

/// A shader's stand-in follows it, is no shader itself, and does not count.
fn are_valid_effects(mut effects: &[Effect]) -> bool {
    for _ in 0..MAX_EFFECTS {
        effects = match effects {
            [Effect::Shader { has_stand_in: true, .. }] => return false,
            [Effect::Shader { has_stand_in: true, .. }, Effect::Shader { .. }, ..] => return false,
            [Effect::Shader { has_stand_in: true, .. }, _, rest @ ..] | [_, rest @ ..] => rest,
            [] => break,
        };
    }
    effects.is_empty()
}

fn is_valid_shape(Shape { kind, width, height, thickness }: Shape) -> bool {
    let has_extent =
        if kind == ShapeKind::Line { thickness > 0.0 } else { thickness >= 0.0 && width.min(height) > 0.0 };
    has_extent && [width, height, thickness].into_iter().all(f32::is_finite)
}

fn is_coord(number: i32) -> bool {
    clamp_coord(number) == number
}

/// A side is the difference of two coordinates.
fn is_side(number: i32) -> bool {
    is_coord(number / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compose::area::Area;
    use crate::compose::limits::{MAX_LIST_COMMANDS, MAX_PASSES};
    use crate::compose::scene::Scene;
    use arcade_api::Color;

    fn command(op: DrawOp) -> Command {
        Command { pass: None, style: None, hud: false, layer: 0, x: 0, y: 0, color: Color::RED, op }
    }

    /// Returns whether a small valid scene still decodes after `forge` has changed it.
    fn decodes(forge: impl FnOnce(&mut Scene)) -> bool {
        let mut scene = Scene::default();
        scene.list.text.push_str("é and more");
        scene.list.bytes.resize(4096, 1);
        scene.list.passes.push((8, 8));
        scene.list.effects.push(Effect::Crt);
        scene.list.styles.push(Style { effects: Span(0, 1), ..Style::default() });
        scene.list.commands.push(Command { style: Some(0), ..command(DrawOp::Target { pass: 0 }) });
        forge(&mut scene);
        postcard::from_bytes::<Scene>(&postcard::to_stdvec(&scene).unwrap()).is_ok()
    }

    fn accepts(op: DrawOp, times: usize) -> bool {
        decodes(|scene| scene.list.commands.extend(std::iter::repeat_n(command(op), times)))
    }

    #[test]
    fn a_forged_scene_is_held_to_the_limits_of_the_builder() {
        assert!(accepts(DrawOp::Clear, MAX_LIST_COMMANDS - 1) && !accepts(DrawOp::Clear, MAX_LIST_COMMANDS));
        assert!(!decodes(|scene| scene.list.passes.resize(MAX_PASSES + 1, (0, 0))));
        assert!(!decodes(|scene| scene.list.passes.push((4096, 4096))));
        assert!(!decodes(|scene| scene.list.passes.push((8193, 1))));
        assert!(!decodes(|scene| scene.list.bytes.resize(MAX_DATA_BYTES, 0)));
        assert!(!decodes(|scene| {
            scene.list.effects.resize(MAX_EFFECTS + 1, Effect::Crt);
            scene.list.styles[0].effects.1 = MAX_EFFECTS as u32 + 1;
        }));
        let filter = Command { style: Some(0), ..command(DrawOp::Filter) };
        assert!(decodes(|scene| scene.list.commands.resize(MAX_EFFECT_RUNS, filter)));
        assert!(!decodes(|scene| scene.list.commands.resize(MAX_EFFECT_RUNS + 1, filter)));
        let shader = |call, has_stand_in| Effect::Shader { call, margin: 0, has_stand_in };
        let with_shader = |effect| {
            decodes(|scene| {
                scene.list.bytes[..10].copy_from_slice(b"\x01a\0\0\0\0\0\0\0\0");
                scene.list.effects[0] = effect;
            })
        };
        assert!(with_shader(shader(Span(0, 10), false)) && !with_shader(shader(Span(0, 10), true)));
        assert!(!with_shader(shader(Span(0, 9), false)) && !with_shader(shader(Span(0, 4096), false)));
        assert!(!decodes(|scene| scene.list.effects[0] = Effect::Pixelate { side: 0 }));
        assert!(!decodes(|scene| scene.list.effects[0] = Effect::PaletteSwap { pairs: Span(0, 4096) }));
    }

    #[test]
    fn commands_cannot_share_data_or_point_outside_it() {
        let text = |text| DrawOp::Text {
            text,
            background: Color::NONE,
            is_off_center: false,
            has_player_names: false,
        };
        assert!(accepts(text(Span(0, 9)), 1) && !accepts(text(Span(0, 9)), 2));
        assert!([Span(1, 3), Span(3, 2), Span(0, 99)].into_iter().all(|span| !accepts(text(span), 1)));
        let bitmap = |width, end| DrawOp::Bitmap { width, rgba: Span(0, end) };
        assert!(accepts(bitmap(4, 4096), 1) && !accepts(bitmap(4, 4096), 2));
        assert!(!accepts(bitmap(3, 4096), 1) && !accepts(bitmap(0, 4), 1));
        let none = Span::default();
        let grid =
            |columns| DrawOp::Tiles { name: none, states: none, time: None, columns, tiles: Span(0, 4096) };
        assert!(accepts(grid(4), 1) && !accepts(grid(2), 1) && !accepts(grid(2048), 1));
    }

    #[test]
    fn wrong_indices_and_numbers_are_refused() {
        let forgeries: [fn(&mut Scene); 9] = [
            |scene| scene.list.commands[0].style = Some(1),
            |scene| scene.list.commands[0].pass = Some(1),
            // The pass would be drawn into itself.
            |scene| scene.list.commands[0].pass = Some(0),
            |scene| scene.list.commands[0].op = DrawOp::Target { pass: 1 },
            |scene| scene.list.commands[0].x = i32::MAX,
            |scene| scene.list.commands.push(Command { layer: -1, ..command(DrawOp::Clear) }),
            |scene| scene.list.styles[0].transform.xx = f32::INFINITY,
            |scene| scene.list.styles[0].clip = Some(Area::new(1, 1, i32::MAX, 1)),
            |scene| scene.focus = Some((i32::MIN, 0)),
        ];
        assert!(decodes(|_| {}));
        for (index, forge) in forgeries.into_iter().enumerate() {
            assert!(!decodes(forge), "forgery {index}");
        }
        let line = |width| Shape { kind: ShapeKind::Line, width, height: 1.0, thickness: 1.0 };
        assert!(is_valid_shape(line(-1.0)) && !is_valid_shape(line(f32::NAN)));
    }
}
