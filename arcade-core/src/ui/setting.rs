//! The settings that the screen can change, and by what steps.

use crate::store::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Music,
    Effects,
    Scale,
    Fullscreen,
    Crt,
    WholeScale,
    DeadZone,
}

impl Setting {
    pub(super) const ALL: [Self; 8] = [
        Self::Volume,
        Self::Music,
        Self::Effects,
        Self::Scale,
        Self::Fullscreen,
        Self::Crt,
        Self::WholeScale,
        Self::DeadZone,
    ];

    /// Returns its name, and what it does.
    pub(super) fn label_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Volume => ("Volume", "All sound."),
            Self::Music => ("Music", "Tunes, and other sounds that loop."),
            Self::Effects => ("Effects", "Sounds that play once."),
            Self::Scale => ("Scale", "How large a window opens."),
            Self::Fullscreen => ("Fullscreen", "A window fills the monitor."),
            Self::Crt => ("CRT look", "The lines of an old picture tube."),
            Self::WholeScale => ("Whole pixels", "A window enlarges by whole numbers only."),
            Self::DeadZone => ("Dead zone", "How far a stick moves before it counts."),
        }
    }

    /// Returns the size of a step, and the most that steps reach.
    pub(super) fn range(self) -> (u32, u32) {
        match self {
            Self::Volume | Self::Music | Self::Effects => (10, 100),
            Self::Scale => (1, 6),
            Self::Fullscreen | Self::Crt | Self::WholeScale => (1, 1),
            Self::DeadZone => (5, 50),
        }
    }

    pub(super) fn value(self, settings: &Settings) -> u32 {
        match self {
            Self::Volume => settings.volume,
            Self::Music => settings.music_volume,
            Self::Effects => settings.effects_volume,
            Self::Scale => settings.scale,
            Self::Fullscreen => settings.fullscreen.into(),
            Self::Crt => settings.crt.into(),
            Self::WholeScale => settings.whole_scale.into(),
            Self::DeadZone => settings.dead_zone,
        }
    }

    /// Zero steps flip a switch. Returns whether the setting has changed.
    pub fn adjust(self, settings: &mut Settings, steps: i32) -> bool {
        let (old, (step, most)) = (self.value(settings), self.range());
        // The file may hold a value between two steps, or past the last.
        let new = match steps {
            0 if most == 1 => 1 - old,
            0 => old,
            1.. => ((old / step + steps.unsigned_abs()) * step).min(most.max(old)),
            _ => old.div_ceil(step).saturating_sub(steps.unsigned_abs()) * step,
        };
        match self {
            Self::Volume => settings.volume = new,
            Self::Music => settings.music_volume = new,
            Self::Effects => settings.effects_volume = new,
            Self::Scale => settings.scale = new,
            Self::Fullscreen => settings.fullscreen = new == 1,
            Self::Crt => settings.crt = new == 1,
            Self::WholeScale => settings.whole_scale = new == 1,
            Self::DeadZone => settings.dead_zone = new,
        }
        new != old
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_goes_from_any_value_to_the_next_step_and_stops_at_its_ends() {
        for (volume, steps, expected) in [(35, 1, 40), (35, -1, 30), (30, -1, 20), (100, 1, 100), (5, -3, 0)]
        {
            let mut settings = Settings { volume, ..Settings::default() };
            assert_eq!(
                (Setting::Volume.adjust(&mut settings, steps), settings.volume),
                (volume != expected, expected)
            );
        }
        assert!(!Setting::Scale.adjust(&mut Settings { scale: 9, ..Settings::default() }, 1));
    }
}
