//! Checks the style of a game's command and adds it to a scene.

use super::area::Area;
use super::commands::{CommandList, Style};
use super::coord::{finite, round_coord};
use super::effect::{Effect, MAX_EFFECT_SIZE};
use super::raw::{CommandData, RawStyle};
use super::shader_use::ShaderUse;
use super::span::Span;
use super::transform::Transform;
use anyhow::{Result, ensure};
use arcade_api::abi::{self, Edges, EffectKind, MAX_EFFECTS, MAX_SHADER_VALUES, MAX_SWAPS, StyleFlags};

pub fn transform_of(raw: &RawStyle) -> Result<Transform> {
    let abi::Transform { xx, xy, yx, yy, dx, dy } = raw.transform;
    let transform = Transform { xx, xy, yx, yy, dx, dy };
    if !raw.flags.has(StyleFlags::TRANSFORMED) {
        return Ok(Transform::IDENTITY);
    } else if transform.is_translation() {
        return Ok(transform);
    }
    // The factors are rounded, so that a quarter turn is exact.
    let round = |number: f32| finite(number).map(|number| (number * 65536.0).round() / 65536.0);
    Ok(Transform { xx: round(xx)?, xy: round(xy)?, yx: round(yx)?, yy: round(yy)?, dx, dy })
}

/// Returns the index of the style in `list`, or `None` if it is the default one.
pub fn add(
    list: &mut CommandList,
    raw: &RawStyle,
    data: &impl CommandData,
    transform: Transform,
) -> Result<Option<u32>> {
    let is_clipped = raw.flags.has(StyleFlags::CLIPPED);
    if !is_clipped && raw.effect_count == 0 && transform == Transform::IDENTITY {
        return Ok(None);
    }
    let clip = is_clipped.then(|| area_of(raw.clip)).transpose()?;
    let style = Style { transform, clip, effects: add_effects(list, raw.effect_count, data)? };
    if list.styles.last() != Some(&style) {
        list.styles.push(style);
    }
    Ok((style != Style::default()).then_some(list.styles.len() as u32 - 1))
}

fn area_of(edges: Edges) -> Result<Area> {
    let (left, top) = (round_coord(edges.left)?, round_coord(edges.top)?);
    Ok(Area::new(left, top, round_coord(edges.right)? - left, round_coord(edges.bottom)? - top))
}

fn add_effects(list: &mut CommandList, count: usize, data: &impl CommandData) -> Result<Span> {
    ensure!(count <= MAX_EFFECTS, "a canvas with {count} effects is over the limit of {MAX_EFFECTS}");
    // A canvas only counts the values past the limit, so none may be read before this.
    let shaders = (0..count).map(|index| data.shader(index)).filter(|shader| shader.name_len > 0);
    ensure!(
        shaders.map(|shader| shader.value_count).fold(0, usize::saturating_add) <= MAX_SHADER_VALUES,
        "the shaders of a canvas are over the limit of {MAX_SHADER_VALUES} values"
    );
    let start = list.effects.len() as u32;
    for index in (0..count).rev() {
        let effect = read_effect(data, index, &mut list.bytes)?;
        let shader = data.shader(index);
        if shader.name_len > 0 {
            let call = ShaderUse::push(&mut list.bytes, data, index)?;
            let margin = (shader.margin.ceil() as u8).min(MAX_EFFECT_SIZE);
            list.effects.push(Effect::Shader { call, margin, has_stand_in: effect.is_some() });
        }
        list.effects.extend(effect);
    }
    Ok(Some(Span(start, list.effects.len() as u32)).filter(|span| span.0 < span.1).unwrap_or_default())
}

/// Returns `None` if the effect changes nothing.
fn read_effect(data: &impl CommandData, index: usize, bytes: &mut Vec<u8>) -> Result<Option<Effect>> {
    let raw = data.effect(index);
    ensure!(!raw.amount.is_nan(), "an effect has NaN for its amount");
    let amount = (raw.amount * 255.0).round() as u8;
    let pixels = (raw.amount.round() as u8).min(MAX_EFFECT_SIZE);
    Ok(match raw.kind {
        EffectKind::BLUR if pixels > 0 => Some(Effect::Blur { radius: pixels }),
        EffectKind::FADE if amount > 0 => Some(Effect::Fade { color: raw.color, amount }),
        EffectKind::GREYSCALE if amount > 0 => Some(Effect::Greyscale { amount }),
        EffectKind::PALETTE_SWAP if raw.swap_count > 0 => {
            let count = raw.swap_count;
            ensure!(count <= MAX_SWAPS, "a palette swap of {count} colours is over the limit of {MAX_SWAPS}");
            let colors = data.swaps(index).flat_map(|swap| [swap.from, swap.to]);
            let pairs = Span::push_all(bytes, colors.flat_map(|c| [c.r, c.g, c.b, c.a]));
            Some(Effect::PaletteSwap { pairs })
        }
        EffectKind::PIXELATE if pixels > 1 => Some(Effect::Pixelate { side: pixels }),
        EffectKind::SCANLINES if amount > 0 => Some(Effect::Scanlines { amount }),
        EffectKind::CRT => Some(Effect::Crt),
        _ => None,
    })
}
