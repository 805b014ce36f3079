//! Stacks a game and the arcade's own widgets into a frame.

use super::layout::Layout;
use super::output_info::OutputInfo;
use super::services::Services;
use crate::compose::{Cels, Frame, Placement, PlayerNames};
use crate::play::{Run, add_scaled};
use crate::plugin::record;
use crate::ui::{ClickTargets, Ui};
use anyhow::Result;

pub struct FrameBuilder {
    pub frame: Frame,
    pub cels: Cels,
    pub targets: ClickTargets,
    pub output: OutputInfo,
    layout: Layout,
}

impl FrameBuilder {
    pub(super) fn new(layout: Layout, output: OutputInfo) -> Self {
        let mut frame = Frame::new(layout.size.0, layout.size.1);
        frame.pixel_aspect = layout.pixel_aspect;
        Self { frame, cels: Cels::default(), targets: ClickTargets::default(), output, layout }
    }

    pub(super) fn draw_run(&mut self, run: &Run, names: &PlayerNames) -> Result<()> {
        add_scaled(run, names, &mut self.frame, self.layout.game, &mut self.cels)
    }

    /// Lays what `draw` draws over the whole frame.
    pub(super) fn draw_ui(&mut self, cx: &Services, draw: impl FnOnce(&mut Ui)) -> Result<()> {
        let (area, legend) = (self.frame.area(), cx.devices.legend());
        let scene = record(|canvas| {
            let mut ui = Ui::new(canvas.layer(0), area.to_cells(), legend, &mut self.targets);
            ui.is_ascii = self.output.is_ascii;
            draw(&mut ui);
        })?;
        self.frame.add(
            &scene,
            Placement { tick: cx.ticks, ..Placement::still(area) },
            &cx.assets,
            &mut self.cels,
        );
        Ok(())
    }
}
