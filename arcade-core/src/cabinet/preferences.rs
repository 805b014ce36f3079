//! Making the settings take effect.

use super::Cabinet;
use super::ui::Knob;
use crate::audio::Volumes;
use anyhow::Result;

impl Cabinet {
    pub(super) fn apply_settings(&mut self) {
        let settings = &self.records.settings;
        // Squared, so that the steps sound even.
        let amplitude = |percent: u32| ((settings.volume * percent) as f32 / 10_000.0).powi(2);
        let (loops, effects) = (amplitude(settings.music_volume), amplitude(settings.effects_volume));
        self.speaker.set_volumes(Volumes { loops, effects, stream: amplitude(100) });
        (self.displays.scale, self.displays.fullscreen) = (settings.scale, settings.fullscreen);
        self.devices.gamepads.dead_zone = settings.dead_zone;
    }

    /// An error means that no lib is left to show anything.
    pub(super) fn turn(&mut self, knob: Knob, steps: i32) -> Result<()> {
        if !knob.turn(&mut self.records.settings, steps) {
            return Ok(());
        }
        self.apply_settings();
        self.speaker.effect("move");
        let saved = self.records.save_settings();
        self.notices.unless_failed(saved);
        if self.displays.shows_an_old_scale() {
            self.swap(Vec::new())?;
        }
        Ok(())
    }
}
