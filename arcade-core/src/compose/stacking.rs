//! Turns the commands of a scene into the items of a frame.

use super::area::Area;
use super::color::NO_TINT;
use super::commands::{Command, CommandList, DrawOp};
use super::coord::clamp_coord;
use super::display_list::{Cels, DisplayList, Item, TargetPass, World};
use super::effect::{Effect, MAX_EFFECT_SIZE, color_pairs, reach_of};
use super::limits::MAX_SEARCHED_PLACES;
use super::placement::Placement;
use super::region::is_whole;
use super::scene::Scene;
use super::shader_use::ShaderUse;
use super::shape::{Shape, ShapeKind};
use super::span::Span;
use super::tile_commands;
use super::tiling::{Lens, Spot, Step};
use super::transform::Transform;
use crate::assets::{Assets, Cel, CelId, Line, blend};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, TILE};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Appends `scene` to the `output` of a frame that covers `screen`.
pub fn stack(
    output: &mut DisplayList,
    screen: Area,
    scene: &Scene,
    placement: Placement,
    assets: &Assets,
    cels: &mut Cels,
) {
    let (first_pass, area) = (output.passes.len(), placement.area.intersection(screen));
    let (input, (last_sprite, clip, transform, searched)) = (&scene.list, Default::default());
    let mut stacker = Stacker {
        input,
        output,
        placement,
        assets,
        cels,
        first_pass,
        last_sprite,
        clip,
        transform,
        searched,
    };
    let commands = stacker.add_passes();
    let origin = (placement.area.x - placement.scroll.0, placement.area.y - placement.scroll.1);
    let (world, hud) = commands.split_at(commands.partition_point(|next| !next.hud));
    let (start, destination) =
        (stacker.output.items.len() as u32, Destination { area, origin, is_screen: true });
    stacker.add_commands(world, destination);
    let items = Span(start, stacker.output.items.len() as u32);
    if placement.with_hud && !hud.is_empty() {
        stacker.add_commands(hud, destination);
    }
    if placement.has_world {
        let focus = scene.focus.map(|(x, y)| (clamp_coord(x) + origin.0, clamp_coord(y) + origin.1));
        output.world = Some(World { items, area, focus });
    }
}

/// A list of items is painted onto this.
#[derive(Clone, Copy)]
struct Destination {
    area: Area,
    origin: (i32, i32),
    is_screen: bool,
}

/// The state of one scene on its way into a frame.
struct Stacker<'a> {
    input: &'a CommandList,
    output: &'a mut DisplayList,
    placement: Placement,
    assets: &'a Assets,
    cels: &'a mut Cels,
    /// The frame's index of the scene's first pass.
    first_pass: usize,
    /// The last lookup is cached, since games draw the same sprite many times in a row.
    last_sprite: Option<(&'a str, &'a str, Option<u32>, CelId)>,
    /// The clip and the transform that the items so far have set.
    clip: Option<Area>,
    transform: Transform,
    /// The walks over maps and grids have looked at this many places.
    searched: u64,
}

impl<'a> Stacker<'a> {
    /// Adds the passes, and returns the commands that are left for the screen.
    fn add_passes(&mut self) -> &'a [Command] {
        let mut commands = &self.input.commands[..];
        for (index, &(width, height)) in (0..).zip(self.input.passes.iter()) {
            let count = commands.iter().take_while(|command| command.pass == Some(index)).count();
            let (start, area) = (self.output.items.len(), Area::new(0, 0, width.into(), height.into()));
            self.add_commands(&commands[..count], Destination { area, origin: (0, 0), is_screen: false });
            let items = Span::push_all(&mut self.output.pass_items, self.output.items.drain(start..));
            self.output.passes.push(TargetPass { width, height, items });
            commands = &commands[count..];
        }
        commands
    }

    fn add_commands(&mut self, commands: &[Command], destination: Destination) {
        let input = self.input;
        self.clip = None;
        self.set_clip(destination.area);
        for run in input.runs(commands) {
            let style = input.style(&run[0]);
            let clip = style.clip.map_or(destination.area, |Area { x, y, width, height }| {
                // Only the edges were clamped, so a side can be twice as long as a coordinate.
                let [width, height] = [width, height].map(|side| side.clamp(0, 1 << 25));
                Area::new(clamp_coord(x), clamp_coord(y), width, height)
                    .translated(destination.origin.0, destination.origin.1)
                    .intersection(destination.area)
            });
            self.set_clip(clip);
            let effects = input.effects(style.effects);
            match run[0].op {
                DrawOp::Clear => self.add_clear(run[0].color, clip, destination),
                DrawOp::Filter => self.add_effects(effects, clip, destination.is_screen),
                _ if effects.is_empty() => {
                    run.iter().for_each(|command| self.add_command(command, destination))
                }
                _ => self.add_group(run, effects, clip, destination),
            }
        }
        self.set_transform(Transform::IDENTITY);
    }

    fn set_clip(&mut self, clip: Area) {
        if self.clip.replace(clip) != Some(clip) {
            self.output.items.push(Item::Clip(clip));
        }
    }

    fn set_transform(&mut self, transform: Transform) {
        if std::mem::replace(&mut self.transform, transform) != transform {
            self.output.items.push(Item::Transform(transform));
        }
    }

    fn add_clear(&mut self, color: Color, clip: Area, destination: Destination) {
        if !destination.is_screen && color.a < 255 {
            self.output.items.push(Item::Erase);
        }
        self.output
            .items
            .push(Item::Fill(clip, if destination.is_screen { blend(Color::NIGHT, color) } else { color }));
    }

    fn add_group(&mut self, run: &[Command], effects: &[Effect], clip: Area, destination: Destination) {
        let (start, mut bounds) = (self.output.items.len(), Area::default());
        self.output.items.push(Item::Group(bounds));
        for command in run {
            self.add_command(command, destination);
            bounds = bounds.union(self.output.items.last().map_or(bounds, |item| self.bounds(*item)));
        }
        let area = bounds.inset(-reach_of(effects)).intersection(clip);
        self.output.items[start] = Item::Group(area);
        self.add_effects(effects, area, false);
        self.output.items.push(Item::EndGroup);
    }

    /// The screen must stay opaque, so what an effect would make transparent there shows its background.
    fn add_effects(&mut self, effects: &[Effect], area: Area, on_screen: bool) {
        let opaque = |color: Color| if on_screen { blend(Color::NIGHT, color) } else { color };
        for effect in effects {
            if let Effect::Shader { call, has_stand_in, .. } = *effect {
                let call = self.add_shader_call(call, area, opaque(Color::NONE));
                self.output.items.extend(call.map(|call| Item::Shader { call, has_stand_in }));
                continue;
            }
            self.output.items.push(Item::Effect(match *effect {
                Effect::Blur { radius } => Effect::Blur { radius: radius.min(MAX_EFFECT_SIZE) },
                Effect::Pixelate { side } => Effect::Pixelate { side: side.clamp(1, MAX_EFFECT_SIZE) },
                Effect::Fade { color, amount } => Effect::Fade { color: opaque(color), amount },
                Effect::PaletteSwap { pairs } => {
                    let pairs = color_pairs(self.input.bytes(pairs)).iter();
                    let colors = pairs.flat_map(|[from, to]| [from.alpha(255), opaque(*to)]);
                    let bytes = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]);
                    Effect::PaletteSwap { pairs: Span::push_all(&mut self.output.bytes, bytes) }
                }
                other => other,
            }));
        }
    }

    /// Returns the index of the call, or `None` if the shader cannot be loaded or has no picture.
    fn add_shader_call(&mut self, call: Span, area: Area, backdrop: Color) -> Option<u32> {
        let (used, assets) = (ShaderUse::read(self.input.bytes(call))?, self.assets);
        let (shader, seconds) = (assets.shader(used.name)?, self.placement.seconds());
        let values = used.values().filter_map(|(name, it)| Some((assets.shader_value(&shader, name)?, it)));
        let call = Some(shader.call(area.size(), seconds, backdrop, values)).filter(|_| !area.is_empty())?;
        self.output.shader_calls.push(call);
        if !self.output.shaders.contains(&shader) {
            self.output.shaders.push(shader);
        }
        Some(self.output.shader_calls.len() as u32 - 1)
    }

    fn add_command(&mut self, command: &Command, destination: Destination) {
        let input = self.input;
        let (x, y, color) = (
            clamp_coord(command.x) + destination.origin.0,
            clamp_coord(command.y) + destination.origin.1,
            command.color,
        );
        let item = match command.op {
            DrawOp::Sprite { name, state, time } => Item::Cel {
                x,
                y,
                cel: self.resolve_cel(input.text(name), input.text(state), time),
                tint: color,
            },
            DrawOp::Tiles { name, states, time, columns, tiles } => {
                let start = self.output.tile_cels.len() as u32;
                for state in input.states(states) {
                    let cel = self.resolve_cel(input.text(name), state, time);
                    self.output.tile_cels.push(cel);
                }
                let cels = Span(start, self.output.tile_cels.len() as u32);
                let tiles = Span::push_bytes(&mut self.output.bytes, input.bytes(tiles));
                Item::Tiles { x, y, columns, tiles, cels, tint: color }
            }
            DrawOp::Text { text, background, is_off_center, .. } => Item::Text {
                x,
                y,
                text: Span::push_str(&mut self.output.text, input.text(text)),
                color,
                background,
                is_off_center,
            },
            DrawOp::FontText { font, text, background, halves } => {
                let line = Line { text: input.text(text), color, background, halves };
                return self.add_font_text(input.text(font), line, (x, y), input.style(command).transform);
            }
            DrawOp::SpriteRegion { name, state, time, region } => {
                let whole =
                    self.assets.cel(input.text(name), input.text(state), self.placement.milliseconds(time));
                let Some((part, transform)) = region.place(&whole, input.style(command).transform) else {
                    return;
                };
                let cel = if is_whole(part, &whole) { Some(whole) } else { self.assets.region(&whole, part) };
                let Some(cel) = cel.map(|cel| self.keep(cel)) else { return };
                self.set_transform(transform);
                return self.output.items.push(Item::Cel { x, y, cel, tint: color });
            }
            DrawOp::Rect { width, height } => {
                Item::Fill(Area::new(x, y, clamp_coord(width), clamp_coord(height)), color)
            }
            DrawOp::Bitmap { width, rgba } => {
                let rgba = Span::push_bytes(&mut self.output.bytes, input.bytes(rgba));
                Item::Bitmap { x, y, width, rgba, tint: color }
            }
            DrawOp::Shape(shape) => Item::Shape { x, y, shape, color },
            DrawOp::Target { pass } => match self.first_pass + usize::from(pass) {
                pass if pass < self.output.passes.len() => {
                    Item::Target { x, y, pass: pass as u16, tint: color }
                }
                _ => return,
            },
            DrawOp::TileMap(_) | DrawOp::TileGrid(_) => {
                return self.add_visible_tiles(command, (x, y), destination);
            }
            DrawOp::Clear | DrawOp::Filter => return,
        };
        self.set_transform(input.style(command).transform);
        self.output.items.push(item);
    }

    fn add_visible_tiles(&mut self, command: &Command, (x, y): (i32, i32), destination: Destination) {
        let clip = self.clip.unwrap_or_default();
        let is_raised =
            self.placement.has_world && destination.is_screen && !command.hud && clip == destination.area;
        let reach = if is_raised { clip.seen_in_perspective() } else { clip };
        let lens = Lens::new(self.input.style(command).transform.translated(x, y), reach);
        tile_commands::walk(self.input, command, lens, self.placement, self.assets, |step: Step| {
            self.searched += self.add_step(step);
            if self.searched > MAX_SEARCHED_PLACES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }

    /// Returns the work that it stands for, in places.
    fn add_step(&mut self, step: Step) -> u64 {
        let (transform, item) = match step {
            Step::Search(places) => return places,
            Step::Cel(cel) if self.cels.contains_key(&cel.id) => return 1,
            Step::Cel(cel) => {
                self.keep(cel.clone());
                return cel.picture.pixels.len() as u64 / 8;
            }
            Step::Tile { spot: Spot { x, y, transform }, cel, tint, is_gapless } => {
                (transform, Item::Tile { x, y, cel: cel.id, tint, is_gapless })
            }
            Step::Fill { spot: Spot { x, y, transform }, size: (width, height), color } => {
                let shape = Shape {
                    kind: ShapeKind::Rect,
                    width: width as f32,
                    height: height as f32,
                    thickness: 0.0,
                };
                match transform == Transform::IDENTITY {
                    true => (transform, Item::Fill(Area::new(x, y, width, height), color)),
                    false => (transform, Item::Shape { x, y, shape, color }),
                }
            }
        };
        self.set_transform(transform);
        self.output.items.push(item);
        8
    }

    /// Falls back on the arcade's own font if `font` cannot be loaded.
    fn add_font_text(&mut self, font: &str, line: Line, (x, y): (i32, i32), transform: Transform) {
        let cel = self.assets.lettering(font, line);
        let plain_width = || text::columns(line.text) * CELL_WIDTH as usize;
        let width = cel.as_ref().map_or_else(plain_width, |cel| cel.picture.width);
        let before = clamp_coord((width * usize::from(line.halves.min(2)) / 2) as i32);
        let (x, transform) = match transform == Transform::IDENTITY {
            true => (x - before, transform),
            false => (x, transform.with_origin(-before as f32, 0.0)),
        };
        self.set_transform(transform);
        let Line { text, color, background, .. } = line;
        let item = match cel {
            Some(cel) => Item::Cel { x, y, cel: self.cels.entry(cel.id).or_insert(cel).id, tint: NO_TINT },
            None => Item::Text {
                x,
                y,
                text: Span::push_str(&mut self.output.text, text),
                color,
                background,
                is_off_center: false,
            },
        };
        self.output.items.push(item);
    }

    fn resolve_cel(&mut self, name: &'a str, state: &'a str, time: Option<u32>) -> CelId {
        if let Some((.., cel)) =
            self.last_sprite.filter(|last| (last.0, last.1, last.2) == (name, state, time))
        {
            return cel;
        }
        let cel = self.assets.cel(name, state, self.placement.milliseconds(time));
        let cel = self.keep(cel);
        self.last_sprite = Some((name, state, time, cel));
        cel
    }

    /// Adds a cel to the frame's, with its mesh.
    fn keep(&mut self, cel: Arc<Cel>) -> CelId {
        self.cels.extend(cel.mesh_cel().map(|mesh| (mesh.id, mesh.clone())));
        self.cels.entry(cel.id).or_insert(cel).id
    }

    /// Returns the pixels that `item`, which is the newest, may paint.
    fn bounds(&self, item: Item) -> Area {
        let size_of = |cel: &CelId| (self.cels[cel].picture.width, self.cels[cel].picture.height);
        let (x, y, (width, height)) = match item {
            Item::Cel { x, y, cel, .. } => (x, y, size_of(&cel)),
            Item::Tiles { x, y, columns, tiles, cels, .. } => {
                let sides = self.output.tile_cels[cels.range()].iter().map(size_of);
                let (width, height) = sides.fold((0, 0), |most, own| (own.0.max(most.0), own.1.max(most.1)));
                let columns = usize::from(columns.max(1));
                let last = |count: usize| count.saturating_sub(1) * TILE as usize;
                (x, y, (last(columns) + width, last(tiles.range().len().div_ceil(columns)) + height))
            }
            Item::Text { x, y, text, is_off_center, .. } => {
                let width = text::columns(&self.output.text[text.range()]) as f32 * CELL_WIDTH as f32;
                let shift = if is_off_center { (CELL_WIDTH / 2) as f32 } else { 0.0 };
                let transform = self.transform.translated(x, y).with_origin(-shift, 0.0);
                return transform.bounds(width + shift, CELL_HEIGHT as f32);
            }
            Item::Bitmap { x, y, width, rgba, .. } => {
                (x, y, (width.into(), rgba.range().len() / 4 / usize::from(width.max(1))))
            }
            Item::Target { x, y, pass, .. } => {
                let TargetPass { width, height, .. } = self.output.passes[usize::from(pass)];
                (x, y, (width.into(), height.into()))
            }
            Item::Fill(area, _) => return area,
            Item::Shape { x, y, shape, .. } => return shape.bounds(self.transform.translated(x, y)),
            _ => return self.clip.unwrap_or_default(),
        };
        self.transform.translated(x, y).bounds(width as f32, height as f32)
    }
}
