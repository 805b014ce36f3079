//! Shows a game's screen at another size than its own.

use super::run::Run;
use crate::compose::{Area, Cels, Frame, PixelPainter, Placement, PlayerNames};
use crate::plugin::record;
use anyhow::Result;
use arcade_api::Color;

/// Adds the run's whole screen to `frame`, scaled to fill `area`.
pub fn add_scaled(
    run: &Run,
    names: &PlayerNames,
    frame: &mut Frame,
    area: Area,
    cels: &mut Cels,
) -> Result<()> {
    if (area.width, area.height) == (run.info.width, run.info.height) {
        frame.add(&names.apply(&run.scene), run.placement(area), &run.assets, cels);
        return Ok(());
    }
    let ((own, own_cels), mut pixels) = (run.frame(), PixelPainter::default());
    pixels.paint(&own, &own_cels);
    let picture = arcade_api::Pixels::new(pixels.picture.width, Color::bytes_of(&pixels.picture.pixels));
    let (across, down) = (area.width as f32 / own.width as f32, area.height as f32 / own.height as f32);
    let scene = record(|canvas| _ = canvas.scale(across, down).draw(picture))?;
    frame.add(&scene, Placement::still(area), &run.assets, cels);
    Ok(())
}
