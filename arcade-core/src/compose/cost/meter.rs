//! Adds up the cost of a scene's commands.

use super::place::{Footprint, Place};
use super::weights;
use super::window::Window;
use crate::assets::{Assets, Line};
use crate::compose::area::Area;
use crate::compose::commands::{Command, CommandList, DrawOp};
use crate::compose::display_list::Cels;
use crate::compose::effect::Effect;
use crate::compose::placement::Placement;
use crate::compose::region::{Region, is_whole};
use crate::compose::span::Span;
use crate::compose::tile_commands;
use crate::compose::tiling::{Lens, Spot, Step};
use crate::compose::transform::Transform;
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, TILE};
use std::ops::ControlFlow;

/// The meter stops once it is past its limit, so that measuring an outsize scene does not take long itself.
pub struct Meter<'a> {
    list: &'a CommandList,
    assets: &'a Assets,
    placement: Placement,
    total: u64,
    limit: u64,
    /// The pixels of these cels have been counted.
    seen: Cels,
    /// The last lookup is cached, since games draw the same sprite many times in a row.
    last_sprite: Option<(&'a str, &'a str, Option<u32>, Footprint)>,
}

impl<'a> Meter<'a> {
    /// Returns the cost of the commands, or some lower number that is still above `limit`.
    pub fn measure(list: &'a CommandList, placement: Placement, assets: &'a Assets, limit: u64) -> u64 {
        assets.trim_regions();
        let total = list.text.len() as u64 * weights::TEXT_BYTE;
        let mut meter = Self { list, assets, placement, total, limit, seen: Cels::new(), last_sprite: None };
        for &(width, height) in list.passes.iter() {
            meter.add(weights::TEXTURE + u64::from(width) * u64::from(height) * weights::TEXTURE_PIXEL);
        }
        list.runs(&list.commands).for_each(|run| meter.add_run(run));
        meter.total
    }

    fn add(&mut self, cost: u64) {
        self.total = self.total.saturating_add(cost);
    }

    fn is_over(&self) -> bool {
        self.total > self.limit
    }

    fn pass_size(&self, pass: u16) -> (u16, u16) {
        self.list.passes.get(usize::from(pass)).copied().unwrap_or_default()
    }

    fn add_run(&mut self, run: &[Command]) {
        let (list, screen) = (self.list, self.placement.area);
        let target = match run[0].pass.map(|pass| self.pass_size(pass)) {
            Some((width, height)) => Window::of_target(width.into(), height.into()),
            None => Window::of_screen(screen.width, screen.height),
        };
        let style = list.style(&run[0]);
        let (window, mut bounds) = (target.clipped(style.clip), Area::default());
        self.add(weights::DRAW_CALL);
        for command in run {
            if self.is_over() {
                return;
            }
            let transform = Some(list.style(command).transform).filter(|it| *it != Transform::IDENTITY);
            let transform = transform.map(|it| it.translated(command.x, command.y));
            let painted =
                self.add_command(command, Place { window, corner: (command.x, command.y), transform });
            bounds = bounds.union(painted);
        }
        self.add_effects(list.effects(style.effects), bounds, window, target);
    }

    fn add_effects(&mut self, effects: &[Effect], bounds: Area, window: Window, target: Window) {
        if effects.is_empty() {
            return;
        }
        let reach = effects.iter().map(|effect| effect.reach()).sum::<i32>();
        let pixels = window.pixels(bounds.inset(-reach));
        let each_pass = weights::TEXTURE + target.pixels(target.whole()) / weights::PIXELS_PER_SWEEP;
        self.add(each_pass + pixels * (weights::TEXTURE_PIXEL + 1));
        for effect in effects {
            self.add(each_pass + pixels * weights::effect_pixel(*effect, &self.list.bytes));
        }
    }

    /// Returns the pixels that the command may paint.
    fn add_command(&mut self, command: &Command, place: Place) -> Area {
        let (list, Place { window, corner: (x, y), .. }) = (self.list, place);
        self.add(weights::COMMAND);
        let size = match command.op {
            DrawOp::Sprite { name, state, time } => {
                let cel = self.look_up(list.text(name), list.text(state), time);
                self.add(place.cel_cost(cel));
                cel.size
            }
            DrawOp::Tiles { name, states, time, columns, tiles } => self.add_tiles(
                (list.text(name), states, time),
                columns.max(1).into(),
                list.bytes(tiles),
                place,
            ),
            DrawOp::Text { text, background, .. } => self.add_text(list.text(text), background.a > 0, place),
            DrawOp::FontText { font, text, background, halves } => {
                let line = Line { text: list.text(text), color: command.color, background, halves };
                return self.add_font_text(list.text(font), line, place);
            }
            DrawOp::SpriteRegion { name, state, time, region } => {
                return self
                    .add_region((list.text(name), list.text(state), time), region, place)
                    .unwrap_or_default();
            }
            DrawOp::Bitmap { width, rgba } => {
                let pixels = list.bytes(rgba).len() / 4;
                let size = (width.into(), pixels / usize::from(width.max(1)));
                self.add(weights::TEXTURE + pixels as u64 * weights::TEXTURE_PIXEL);
                self.add(place.picture_cost((0, 0), size));
                size
            }
            DrawOp::Target { pass } => {
                let (width, height) = self.pass_size(pass);
                self.add(weights::DRAW_CALL + place.picture_cost((0, 0), (width.into(), height.into())));
                (width.into(), height.into())
            }
            DrawOp::Rect { width, height } => {
                let area = Area::new(x, y, width, height);
                self.add(window.fill_cost(area));
                return area;
            }
            DrawOp::Shape(shape) => {
                let transform = place.transform.unwrap_or(Transform::IDENTITY.translated(x, y));
                self.add(window.shape_cost(shape, transform));
                return shape.bounds(transform);
            }
            DrawOp::Clear => {
                self.add(weights::DRAW_CALL + window.fill_cost(window.whole()));
                return window.whole();
            }
            DrawOp::TileMap(_) | DrawOp::TileGrid(_) => {
                let lens = Lens::new(
                    place.transform.unwrap_or(Transform::IDENTITY.translated(x, y)),
                    window.whole(),
                );
                tile_commands::walk(list, command, lens, self.placement, self.assets, |step: Step| {
                    self.add_step(step, window);
                    if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                return window.whole();
            }
            DrawOp::Filter => return window.whole(),
        };
        place.bounds((0, 0), size)
    }

    fn add_step(&mut self, step: Step, window: Window) {
        let place = |Spot { x, y, transform }| {
            let transform = (transform != Transform::IDENTITY).then(|| transform.translated(x, y));
            Place { window, corner: (x, y), transform }
        };
        let cost = match step {
            Step::Search(places) => places.saturating_mul(weights::TILE),
            Step::Cel(cel) if self.seen.insert(cel.id, cel.clone()).is_some() => weights::COMMAND,
            Step::Cel(cel) => weights::NEW_PICTURE + cel.picture.pixels.len() as u64 * weights::SPRITE_PIXEL,
            Step::Tile { spot, cel, .. } => place(spot).cel_cost(Footprint::of(cel)),
            Step::Fill { spot, size: (width, height), .. } => {
                window.fill_cost(place(spot).bounds((0, 0), (width as usize, height as usize)))
            }
        };
        self.add(cost);
    }

    /// Returns the size of the grid.
    fn add_tiles(
        &mut self,
        (name, states, time): (&'a str, Span, Option<u32>),
        columns: usize,
        tiles: &[u8],
        place: Place,
    ) -> (usize, usize) {
        // Tile 0 is empty, and so is any that has no state.
        let (mut sizes, mut upright_costs) = ([(0, 0); 256], [0; 256]);
        let (mut largest, mut slowest) = ((0, 0), 0);
        for (tile, state) in (1..).zip(self.list.states(states)) {
            if self.is_over() {
                break;
            }
            self.add(weights::COMMAND + name.len() as u64);
            let cel = self.look_up(name, state, time);
            (sizes[tile], upright_costs[tile]) =
                (cel.size, place.most_visible().sprite_cost((0, 0), cel.size));
            largest = (cel.size.0.max(largest.0), cel.size.1.max(largest.1));
            slowest = slowest.max(cel.fixed_cost(place));
        }
        self.add(weights::PIECE + tiles.len() as u64 * (weights::TILE + slowest));
        let [across, down] = place.grid_range((columns, tiles.len() / columns), (TILE, TILE), largest);
        for row in down {
            if self.is_over() {
                break;
            }
            let tiles = tiles[row * columns..][across.clone()].iter().map(|tile| usize::from(*tile));
            let cost = |(column, tile): (usize, usize)| {
                place.sprite_cost((column as i32 * TILE, row as i32 * TILE), sizes[tile])
            };
            self.add(match place.transform {
                None => tiles.map(|tile| upright_costs[tile]).sum(),
                Some(_) => across.clone().zip(tiles).filter(|(_, tile)| *tile > 0).map(cost).sum(),
            });
        }
        let last = |count: usize| count.saturating_sub(1) * TILE as usize;
        (last(columns) + largest.0, last(tiles.len() / columns) + largest.1)
    }

    /// Returns the pixels that it may paint, if any.
    fn add_region(
        &mut self,
        (name, state, time): (&'a str, &'a str, Option<u32>),
        region: Region,
        place: Place,
    ) -> Option<Area> {
        let whole = self.assets.cel(name, state, self.placement.milliseconds(time));
        let upright = Transform::IDENTITY.translated(place.corner.0, place.corner.1);
        let (part, transform) = region.place(&whole, place.transform.unwrap_or(upright))?;
        let cel = if is_whole(part, &whole) {
            self.look_up(name, state, time)
        } else {
            let cutting = weights::NEW_PICTURE + u64::from(part[2] * part[3]) * weights::REGION_PIXEL;
            if cutting > self.limit {
                // A region that no frame could afford is not cut at all.
                self.add(cutting);
                return None;
            }
            let cel = self.assets.region(&whole, part)?;
            let footprint = Footprint::of(&cel);
            if self.seen.insert(cel.id, cel).is_none() {
                self.add(cutting);
            }
            footprint
        };
        let place = Place { transform: Some(transform).filter(|it| *it != upright), ..place };
        self.add(place.cel_cost(cel));
        Some(place.bounds((0, 0), cel.size))
    }

    /// Returns the size of the line.
    fn add_text(&mut self, line: &str, has_background: bool, place: Place) -> (usize, usize) {
        const GLYPH: (usize, usize) = (CELL_WIDTH as usize, CELL_HEIGHT as usize);
        let (columns, rarity) =
            if line.is_ascii() { (line.len(), 0) } else { (text::columns(line), weights::NEW_PICTURE) };
        let size = (columns * GLYPH.0, GLYPH.1);
        self.add(if has_background {
            place.window.fill_cost(place.bounds((0, 0), size))
        } else {
            weights::PIECE
        });
        let [across, _] = place.grid_range((columns, 1), (CELL_WIDTH, CELL_HEIGHT), GLYPH);
        let costs = across.map(|column| place.picture_cost((column as i32 * CELL_WIDTH, 0), GLYPH));
        self.add(costs.filter(|cost| *cost > 0).map(|cost| cost + rarity).sum());
        size
    }

    /// A line counts each time, since what the font has cached must not change the cost.
    fn add_font_text(&mut self, font: &str, line: Line, place: Place) -> Area {
        let cel = self.assets.lettering(font, line).map(|cel| Footprint::of(&cel));
        let width = cel.map_or_else(|| text::columns(line.text) * CELL_WIDTH as usize, |cel| cel.size.0);
        let before = (width * usize::from(line.halves) / 2) as i32;
        let place = Place {
            corner: (place.corner.0 - before, place.corner.1),
            transform: place.transform.map(|it| it.with_origin(-before as f32, 0.0)),
            ..place
        };
        let Some(cel) = cel else {
            let size = self.add_text(line.text, line.background.a > 0, place);
            return place.bounds((0, 0), size);
        };
        let pixels = (cel.size.0 * cel.size.1) as u64;
        self.add(weights::TEXTURE + line.text.len() as u64 * weights::NEW_PICTURE);
        self.add(pixels * weights::LETTERING_PIXEL + place.cel_cost(cel));
        place.bounds((0, 0), cel.size)
    }

    fn look_up(&mut self, name: &'a str, state: &'a str, time: Option<u32>) -> Footprint {
        if let Some((.., cel)) =
            self.last_sprite.filter(|last| (last.0, last.1, last.2) == (name, state, time))
        {
            return cel;
        }
        let cel = self.assets.cel(name, state, self.placement.milliseconds(time));
        let footprint = Footprint::of(&cel);
        if self.seen.insert(cel.id, cel).is_none() {
            self.add(
                weights::NEW_PICTURE + (footprint.size.0 * footprint.size.1) as u64 * weights::SPRITE_PIXEL,
            );
        }
        self.last_sprite = Some((name, state, time, footprint));
        footprint
    }
}
