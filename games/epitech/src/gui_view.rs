//! Turns a game's components into things to draw.

use crate::bridge::Component;
use crate::colors::readable;
use crate::layout::{Area, Layout};
use crate::scene::Item;
use crate::sprites::Sprites;
use crate::text_lines::{self, Line};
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
    let mut lines = text_lines::place(components, layout, measure).into_iter().peekable();
    for (index, component) in components.iter().enumerate() {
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
        // A line may be longer than its box, so it takes the box's colour along.
        let behind = backdrops.iter().rfind(|(area, _)| area.contains(f64::from(x), f64::from(y)));
        let behind = behind.map_or(Color::INK.alpha(MIN_BACKDROP_ALPHA), |(_, color)| *color);
        while let Some(Line { text, area, .. }) = lines.next_if(|line| line.component == index) {
            let text = Text::new(text).color(readable(component.text_color, behind)).background(behind);
            items.push(Item::Text(text.at(area.x, area.y)));
        }
    }
    items
}
