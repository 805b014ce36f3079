//! Turns a game's components into things to draw.

use crate::bridge::Component;
use crate::colors::readable;
use crate::layout::{Area, Layout};
use crate::scene::Item;
use crate::sprites::Sprites;
use arcade_api::abi::CELL_HEIGHT;
use arcade_api::{Color, Measure, Place, Rect, Resources, Text};

/// Text counts as lying on a box that is at least this opaque.
const MIN_BACKDROP_ALPHA: u8 = 160;
/// Only so many of the latest lines are made way for.
const LINES_AVOIDED: usize = 64;

pub fn items(
    components: &[Component],
    layout: &Layout,
    sprites: &mut Sprites,
    (resources, measure): (Resources, Measure),
) -> Vec<Item> {
    let (mut items, mut backdrops, mut placed) = (Vec::new(), Vec::new(), Vec::new());
    for component in components {
        let area @ Area { x, y, width, height } = layout.area_of(component);
        let size = (width as u32, height as u32);
        let sprite = component.sprite.filter(|_| width > 0 && height > 0);
        let (item, color) = match sprite.and_then(|sprite| sprites.component(sprite, size, resources)) {
            Some(it) if it.size == size => (Item::Sprite(it.sprite.clone().at(x, y)), it.mean_color),
            Some(it) => (Item::Stretched(it.sprite.clone().at(x, y), (width, height)), it.mean_color),
            None => {
                (Item::Rect(Rect::new(width, height, component.background).at(x, y)), component.background)
            }
        };
        items.push(item);
        backdrops.extend((color.a >= MIN_BACKDROP_ALPHA).then_some((area, color)));
        for (line, wanted) in lines(component, layout, measure) {
            let Area { x, y, .. } = free_place(&line, wanted, layout, &mut placed);
            let is_behind =
                |(area, _): &&(Area, Color)| area.contains(f64::from(wanted.x + 1), f64::from(wanted.y + 1));
            // A line may be longer than its box, so it takes the box's colour along.
            let behind = backdrops.iter().rfind(is_behind).map_or(Color::INK.alpha(160), |(_, color)| *color);
            items.push(Item::Text(
                Text::new(line).color(readable(component.text_color, behind)).background(behind).at(x, y),
            ));
        }
    }
    items
}

/// The text starts at the component's corner, and is moved as far as keeps it on the screen.
fn lines(component: &Component, layout: &Layout, measure: Measure) -> Vec<(String, Area)> {
    let (area, (screen_width, screen_height)) = (layout.area_of(component), layout.screen);
    let text = component.text.replace('\t', " ").replace('\r', "");
    let lines = if text.trim().is_empty() { Vec::new() } else { measure.wrap(text.trim_end(), screen_width) };
    let top = area.y.min(screen_height - lines.len() as i32 * CELL_HEIGHT).max(0);
    let place = |(row, line): (i32, &str)| {
        let width = measure.text(line).0;
        let (x, y) = (area.x.min(screen_width - width).max(0), top + row * CELL_HEIGHT);
        (line.to_owned(), Area { x, y, width, height: CELL_HEIGHT })
    };
    (0..).zip(lines).map(place).collect()
}

/// Games had taller windows, so a line moves down from under another, which a terminal would lose. The same text
/// twice is a shadow, and stays.
fn free_place(line: &str, wanted: Area, layout: &Layout, placed: &mut Vec<(String, Area)>) -> Area {
    let (mut area, latest) = (wanted, &placed[placed.len().saturating_sub(LINES_AVOIDED)..]);
    while let Some((_, other)) = latest.iter().find(|(text, other)| text != line && other.overlap(area) > 0) {
        area.y = other.y + other.height;
    }
    let area = if area.y + area.height <= layout.screen.1 { area } else { wanted };
    placed.push((line.to_owned(), area));
    area
}
