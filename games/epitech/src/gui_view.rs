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

pub fn items(
    components: &[Component],
    layout: &Layout,
    sprites: &mut Sprites,
    (resources, measure): (Resources, Measure),
) -> Vec<Item> {
    let (mut items, mut backdrops) = (Vec::new(), Vec::new());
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
        items.extend(lines(component, layout, &backdrops, measure));
    }
    items
}

/// The text starts at the component's corner, and is moved as far as keeps it on the screen.
fn lines(component: &Component, layout: &Layout, backdrops: &[(Area, Color)], measure: Measure) -> Vec<Item> {
    let (area, (screen_width, screen_height)) = (layout.area_of(component), layout.screen);
    let text = component.text.replace('\t', " ").replace('\r', "");
    let lines = if text.trim().is_empty() { Vec::new() } else { measure.wrap(text.trim_end(), screen_width) };
    let top = area.y.min(screen_height - lines.len() as i32 * CELL_HEIGHT).max(0);
    let line = |(row, line): (i32, &str)| {
        let width = measure.text(line).0;
        let (x, y) = (area.x.min(screen_width - width).max(0), top + row * CELL_HEIGHT);
        let is_behind = |(area, _): &&(Area, Color)| area.contains(f64::from(x + 1), f64::from(y + 1));
        // A line may be longer than its box, so it takes the box's colour along.
        let behind = backdrops.iter().rfind(is_behind).map_or(Color::INK.alpha(160), |(_, color)| *color);
        let text = Text::new(line.to_owned()).color(readable(component.text_color, behind));
        Item::Text(text.background(behind).at(x, y))
    };
    (0..).zip(lines).map(line).collect()
}
