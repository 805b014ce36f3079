//! Estimates the work of painting a scene, so that no game can make a lib miss its deadline.
//!
//! The estimate depends only on the scene, its screen and its resources, so it is the same on every display.

mod meter;
mod place;
mod weights;
mod window;

use super::commands::CommandList;
use super::placement::Placement;
use crate::assets::{Assets, MAX_IMAGE_SIDE};
use anyhow::{Result, ensure};
use meter::Meter;

const MILLION: u64 = 1_000_000;
const MAX_COST: u64 = 60 * MILLION;

/// Returns the cost of a scene whose screen is the placement's area, or fails if that is over the limit.
pub fn check(list: &CommandList, placement: Placement, aspect: Option<f32>, assets: &Assets) -> Result<u64> {
    let (width, height, limit) = (placement.area.width, placement.area.height, MAX_COST / MILLION);
    ensure!(
        [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE as i32).contains(side)),
        "its screen is {width}x{height}; it must be from 1x1 to {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
    );
    let (width, height) = stretched(width, height, aspect)?;
    let screen = width * height * weights::SCREEN_PIXEL;
    ensure!(
        screen <= MAX_COST,
        "a frame is over the limit of {limit} million pixels to paint; a screen shown at {width}x{height} is \
         too large, since each of its pixels counts {} times",
        weights::SCREEN_PIXEL
    );
    let cost = Meter::measure(list, placement, assets, MAX_COST - screen).saturating_add(screen);
    ensure!(
        cost <= MAX_COST,
        "a frame is over the limit of {limit} million pixels to paint; draw fewer or smaller things, or use \
         fewer effects"
    );
    Ok(cost)
}

/// Returns a screen's size in square pixels. A picture is stretched to that under a dialog.
fn stretched(width: i32, height: i32, aspect: Option<f32>) -> Result<(u64, u64)> {
    let Some(aspect) = aspect else { return Ok((width as u64, height as u64)) };
    ensure!((1.0 / 16.0..=16.0).contains(&aspect), "its aspect is {aspect}; it must be from 1/16 to 16");
    let (width, height) = (width as f32, height as f32);
    Ok((width.max(height * aspect).round() as u64, height.max(width / aspect).round() as u64))
}
