//! From the state of a game's canvas to a scene's styles.

use super::effect::MAX_REACH;
use super::record::{finite, whole};
use super::scene::{Scene, Span, Style};
use super::{Area, Effect, Transform};
use anyhow::{Result, ensure};
use arcade_api::abi::{self, EffectKind, MAX_EFFECTS, MAX_SWAPS, StyleFlags};

pub(super) fn transform_of(raw: &abi::Style) -> Result<Transform> {
    let abi::Transform { xx, xy, yx, yy, dx, dy } = raw.transform;
    let transform = Transform { xx, xy, yx, yy, dx, dy };
    if !raw.flags.has(StyleFlags::TRANSFORMED) {
        return Ok(Transform::NONE);
    } else if transform.only_moves() {
        return Ok(transform);
    }
    // Rounded, so that a quarter turn is exact.
    let even = |number: f32| finite(number).map(|number| (number * 65536.0).round() / 65536.0);
    Ok(Transform { xx: even(xx)?, xy: even(xy)?, yx: even(yx)?, yy: even(yy)?, dx, dy })
}

/// The index of the style in `scene`, unless it is plain.
///
/// # Safety
/// What the style's effects point to must be readable.
pub(super) unsafe fn add(scene: &mut Scene, raw: &abi::Style, transform: Transform) -> Result<Option<u32>> {
    let is_clipped = raw.flags.has(StyleFlags::CLIPPED);
    if !is_clipped && raw.effect_count == 0 && transform == Transform::NONE {
        return Ok(None);
    }
    let clip = is_clipped.then(|| area_of(raw.clip)).transpose()?;
    // SAFETY: the caller's promise.
    let style = Style { transform, clip, effects: unsafe { add_effects(scene, raw) }? };
    if scene.styles.last() != Some(&style) {
        scene.styles.push(style);
    }
    Ok((style != Style::default()).then_some(scene.styles.len() as u32 - 1))
}

fn area_of(edges: abi::Edges) -> Result<Area> {
    let (left, top) = (whole(edges.left)?, whole(edges.top)?);
    Ok(Area::new(left, top, whole(edges.right)? - left, whole(edges.bottom)? - top))
}

/// # Safety
/// As for [`add`].
unsafe fn add_effects(scene: &mut Scene, raw: &abi::Style) -> Result<Span> {
    let count = raw.effect_count as usize;
    ensure!(count <= MAX_EFFECTS, "a canvas with {count} effects is over the limit of {MAX_EFFECTS}");
    let start = scene.effects.len() as u32;
    for effect in raw.effects[..count].iter().rev() {
        // SAFETY: the caller's promise.
        let effect = unsafe { effect_of(effect, &mut scene.bytes) }?;
        scene.effects.extend(effect);
    }
    Ok(Some(Span(start, scene.effects.len() as u32)).filter(|span| span.0 < span.1).unwrap_or_default())
}

/// None if it changes nothing.
///
/// # Safety
/// A palette swap's colours must be readable.
unsafe fn effect_of(raw: &abi::Effect, bytes: &mut Vec<u8>) -> Result<Option<Effect>> {
    ensure!(!raw.amount.is_nan(), "an effect has NaN for its amount");
    let (amount, pixels) = ((raw.amount * 255.0).round() as u8, (raw.amount.round() as u8).min(MAX_REACH));
    Ok(match raw.kind {
        EffectKind::BLUR if pixels > 0 => Some(Effect::Blur { radius: pixels }),
        EffectKind::FADE if amount > 0 => Some(Effect::Fade { color: raw.color, amount }),
        EffectKind::GREYSCALE if amount > 0 => Some(Effect::Greyscale { amount }),
        EffectKind::PALETTE_SWAP if raw.swaps.len > 0 => {
            let count = raw.swaps.len;
            ensure!(count <= MAX_SWAPS, "a palette swap of {count} colours is over the limit of {MAX_SWAPS}");
            // SAFETY: the caller's promise.
            let colors = unsafe { raw.swaps.read() }.flat_map(|swap| [swap.from, swap.to]);
            Some(Effect::PaletteSwap { pairs: Span::of(bytes, colors.flat_map(|c| [c.r, c.g, c.b, c.a])) })
        }
        EffectKind::PIXELATE if pixels > 1 => Some(Effect::Pixelate { side: pixels }),
        EffectKind::SCANLINES if amount > 0 => Some(Effect::Scanlines { amount }),
        EffectKind::CRT => Some(Effect::Crt),
        _ => None,
    })
}
