//! From a scene's commands to a frame's items.

use super::effect::MAX_REACH;
use super::frame::{Item, NO_TINT, Pass, World, tame};
use super::scene::{Command, MAX_PASS_PIXELS, MAX_PASSES, Scene, Span, Thing};
use super::{Area, Cels, Effect, Frame, Placement, Transform};
use crate::assets::{Assets, CelId, Line, blend};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, TILE};

/// One scene on its way into a frame.
struct Stacking<'a> {
    frame: &'a mut Frame,
    scene: &'a Scene,
    place: Placement,
    assets: &'a mut Assets,
    cels: &'a mut Cels,
    /// The frame's index of the scene's first pass.
    first_pass: usize,
    /// Games draw the same sprite many times in a row.
    last_sprite: Option<(&'a str, &'a str, Option<u32>, CelId)>,
    /// As the items so far have left them.
    clip: Option<Area>,
    transform: Transform,
}

/// What a list of items is painted onto.
#[derive(Clone, Copy)]
struct Ground {
    area: Area,
    origin: (i32, i32),
    is_screen: bool,
}

impl Frame {
    /// Lays `scene` over what is there, and adds the cels that it needs to `cels`.
    pub fn add(&mut self, scene: &Scene, place: Placement, assets: &mut Assets, cels: &mut Cels) {
        let (first_pass, area) = (self.passes.len(), place.area.within(self.area()));
        let (last_sprite, clip, transform) = Default::default();
        let mut stacking =
            Stacking { frame: self, scene, place, assets, cels, first_pass, last_sprite, clip, transform };
        let screen = stacking.passes();
        let origin = (place.area.x - place.scroll.0, place.area.y - place.scroll.1);
        let (world, hud) = screen.split_at(screen.partition_point(|next| !next.hud));
        let (start, ground) = (stacking.frame.items.len() as u32, Ground { area, origin, is_screen: true });
        stacking.list(world, ground);
        let items = Span(start, stacking.frame.items.len() as u32);
        if place.with_hud && !hud.is_empty() {
            stacking.list(hud, ground);
        }
        if place.has_world {
            let focus = scene.focus.map(|(x, y)| (tame(x) + origin.0, tame(y) + origin.1));
            self.world = Some(World { items, area, focus });
        }
    }
}

impl<'a> Stacking<'a> {
    /// Adds the passes, and returns the commands that are left for the screen.
    fn passes(&mut self) -> &'a [Command] {
        let (mut commands, mut pixels) = (&self.scene.commands[..], 0);
        for (index, &(width, height)) in (0..).zip(self.scene.passes.iter().take(MAX_PASSES)) {
            // The recorder has checked this too, but in a process that runs foreign code.
            pixels += usize::from(width) * usize::from(height);
            if pixels > MAX_PASS_PIXELS {
                break;
            }
            let own = commands.iter().take_while(|command| command.pass == Some(index)).count();
            let (start, area) = (self.frame.items.len(), Area::new(0, 0, width.into(), height.into()));
            self.list(&commands[..own], Ground { area, origin: (0, 0), is_screen: false });
            let items = Span::of(&mut self.frame.pass_items, self.frame.items.drain(start..));
            self.frame.passes.push(Pass { width, height, items });
            commands = &commands[own..];
        }
        commands
    }

    fn list(&mut self, commands: &[Command], ground: Ground) {
        let scene = self.scene;
        self.clip = None;
        self.set_clip(ground.area);
        for run in scene.runs(commands) {
            let style = scene.style(&run[0]);
            let clip = style.clip.map_or(ground.area, |Area { x, y, width, height }| {
                // Its edges are tame, so a side can be twice that.
                let [width, height] = [width, height].map(|side| side.clamp(0, 1 << 25));
                Area::new(tame(x), tame(y), width, height)
                    .moved(ground.origin.0, ground.origin.1)
                    .within(ground.area)
            });
            self.set_clip(clip);
            let effects = scene.effects(style.effects);
            match run[0].thing {
                Thing::Clear => self.clear(run[0].color, clip, ground),
                Thing::Filter => self.effects(effects, ground.is_screen),
                _ if effects.is_empty() => run.iter().for_each(|command| self.command(command, ground)),
                _ => self.group(run, effects, clip, ground),
            }
        }
        self.set_transform(Transform::NONE);
    }

    fn set_clip(&mut self, clip: Area) {
        if self.clip.replace(clip) != Some(clip) {
            self.frame.items.push(Item::Clip(clip));
        }
    }

    fn set_transform(&mut self, transform: Transform) {
        if std::mem::replace(&mut self.transform, transform) != transform {
            self.frame.items.push(Item::Transform(transform));
        }
    }

    fn clear(&mut self, color: Color, clip: Area, ground: Ground) {
        if !ground.is_screen && color.a < 255 {
            self.frame.items.push(Item::Erase);
        }
        self.frame
            .items
            .push(Item::Fill(clip, if ground.is_screen { blend(Color::NIGHT, color) } else { color }));
    }

    fn group(&mut self, run: &[Command], effects: &[Effect], clip: Area, ground: Ground) {
        let (start, mut bounds) = (self.frame.items.len(), Area::default());
        self.frame.items.push(Item::Group(bounds));
        for command in run {
            self.command(command, ground);
            bounds = bounds.around(self.frame.items.last().map_or(bounds, |item| self.bounds(*item)));
        }
        let reach = effects.iter().map(|effect| effect.reach()).fold(0, i32::saturating_add);
        self.frame.items[start] = Item::Group(bounds.shrunk(-tame(reach)).within(clip));
        self.effects(effects, false);
        self.frame.items.push(Item::EndGroup);
    }

    /// The screen must stay opaque, so what an effect would make transparent there shows its ground.
    fn effects(&mut self, effects: &[Effect], on_screen: bool) {
        let solid = |color: Color| if on_screen { blend(Color::NIGHT, color) } else { color };
        for effect in effects {
            self.frame.items.push(Item::Effect(match *effect {
                Effect::Blur { radius } => Effect::Blur { radius: radius.min(MAX_REACH) },
                Effect::Pixelate { side } => Effect::Pixelate { side: side.clamp(1, MAX_REACH) },
                Effect::Fade { color, amount } => Effect::Fade { color: solid(color), amount },
                Effect::PaletteSwap { pairs } => {
                    let pairs = super::effect::color_pairs(self.scene.bytes(pairs)).iter();
                    let colors = pairs.flat_map(|[from, to]| [from.alpha(255), solid(*to)]);
                    let bytes = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]);
                    Effect::PaletteSwap { pairs: Span::of(&mut self.frame.bytes, bytes) }
                }
                other => other,
            }));
        }
    }

    fn command(&mut self, command: &Command, ground: Ground) {
        let scene = self.scene;
        let (x, y, color) =
            (tame(command.x) + ground.origin.0, tame(command.y) + ground.origin.1, command.color);
        let item = match command.thing {
            Thing::Sprite { name, state, time } => {
                Item::Cel { x, y, cel: self.cel(scene.text(name), scene.text(state), time), tint: color }
            }
            Thing::Tiles { name, states, time, columns, tiles } => {
                let start = self.frame.tile_cels.len() as u32;
                for state in scene.states(states) {
                    let cel = self.cel(scene.text(name), state, time);
                    self.frame.tile_cels.push(cel);
                }
                let cels = Span(start, self.frame.tile_cels.len() as u32);
                let tiles = Span::of_bytes(&mut self.frame.bytes, scene.bytes(tiles));
                Item::Tiles { x, y, columns, tiles, cels, tint: color }
            }
            Thing::Text { text, background } => Item::Text {
                x,
                y,
                text: Span::of_text(&mut self.frame.text, scene.text(text)),
                color,
                background,
            },
            Thing::Lettering { font, text, background, halves } => {
                let line = Line { text: scene.text(text), color, background, halves };
                return self.lettering(scene.text(font), line, (x, y), scene.style(command).transform);
            }
            Thing::Rect { width, height } => Item::Fill(Area::new(x, y, tame(width), tame(height)), color),
            Thing::Pixels { width, rgba } => {
                let rgba = Span::of_bytes(&mut self.frame.bytes, scene.bytes(rgba));
                Item::Pixels { x, y, width, rgba, tint: color }
            }
            Thing::Shape(shape) => Item::Shape { x, y, shape, color },
            Thing::Target { pass } => match self.first_pass + usize::from(pass) {
                pass if pass < self.frame.passes.len() => {
                    Item::Target { x, y, pass: pass as u16, tint: color }
                }
                _ => return,
            },
            Thing::Clear | Thing::Filter => return,
        };
        self.set_transform(scene.style(command).transform);
        self.frame.items.push(item);
    }

    /// In the arcade's own font, if this one cannot be had.
    fn lettering(&mut self, font: &str, line: Line, (x, y): (i32, i32), transform: Transform) {
        let cel = self.assets.lettering(font, line);
        let plain_width = || text::columns(line.text) * CELL_WIDTH as usize;
        let width = cel.as_ref().map_or_else(plain_width, |cel| cel.picture.width);
        let before = tame((width * usize::from(line.halves.min(2)) / 2) as i32);
        let (x, transform) = match transform == Transform::NONE {
            true => (x - before, transform),
            false => (x, transform.starting_at(-before as f32, 0.0)),
        };
        self.set_transform(transform);
        let Line { text, color, background, .. } = line;
        let item = match cel {
            Some(cel) => Item::Cel { x, y, cel: self.cels.entry(cel.id).or_insert(cel).id, tint: NO_TINT },
            None => Item::Text { x, y, text: Span::of_text(&mut self.frame.text, text), color, background },
        };
        self.frame.items.push(item);
    }

    fn cel(&mut self, name: &'a str, state: &'a str, time: Option<u32>) -> CelId {
        if let Some((.., cel)) =
            self.last_sprite.filter(|last| (last.0, last.1, last.2) == (name, state, time))
        {
            return cel;
        }
        let ms = time.map_or(self.place.tick, u64::from) as f64 * 1000.0 / f64::from(self.place.tick_rate);
        let cel = self.assets.cel(name, state, ms as u64);
        let cel = self.cels.entry(cel.id).or_insert(cel).id;
        self.last_sprite = Some((name, state, time, cel));
        cel
    }

    /// The pixels that the newest item may paint.
    fn bounds(&self, item: Item) -> Area {
        let size_of = |cel: &CelId| (self.cels[cel].picture.width, self.cels[cel].picture.height);
        let (x, y, (width, height)) = match item {
            Item::Cel { x, y, cel, .. } => (x, y, size_of(&cel)),
            Item::Tiles { x, y, columns, tiles, cels, .. } => {
                let sides = self.frame.tile_cels[cels.range()].iter().map(size_of);
                let (width, height) = sides.fold((0, 0), |most, own| (own.0.max(most.0), own.1.max(most.1)));
                let columns = usize::from(columns.max(1));
                let last = |count: usize| count.saturating_sub(1) * TILE as usize;
                (x, y, (last(columns) + width, last(tiles.range().len().div_ceil(columns)) + height))
            }
            Item::Text { x, y, text, .. } => {
                let columns = text::columns(&self.frame.text[text.range()]);
                (x, y, (columns * CELL_WIDTH as usize, CELL_HEIGHT as usize))
            }
            Item::Pixels { x, y, width, rgba, .. } => {
                (x, y, (width.into(), rgba.range().len() / 4 / usize::from(width.max(1))))
            }
            Item::Target { x, y, pass, .. } => {
                let Pass { width, height, .. } = self.frame.passes[usize::from(pass)];
                (x, y, (width.into(), height.into()))
            }
            Item::Fill(area, _) => return area,
            Item::Shape { x, y, shape, .. } => return shape.bounds(self.transform.moved(x, y)),
            _ => return self.clip.unwrap_or_default(),
        };
        self.transform.moved(x, y).bounds(width as f32, height as f32)
    }
}
