//! Whether the player is at the arcade, as far as focus, visibility and input tell.

use super::output_info::OutputInfo;
use arcade_api::{Event, EventKind};
use std::time::{Duration, Instant};

/// A new window or a terminal has so many ticks to get the focus. The countdown after a swap is longer.
const FOCUS_GRACE_TICKS: u32 = 30;
/// The screen saver stays off for so long after a gamepad was last used: in a game, and elsewhere.
const AWAKE_IN_PLAY: Duration = Duration::from_secs(300);
const AWAKE_AT_REST: Duration = Duration::from_secs(30);

/// What a screen needs of the player in order to go on.
#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    None,
    /// It is watched, maybe beside another window.
    Sight,
    /// It is played, so it needs the focus too.
    Input,
}

#[derive(Default)]
pub struct Presence {
    lacks_focus: bool,
    is_hidden: bool,
    /// A window has had the focus since the terminal last showed the arcade.
    has_window_had_focus: bool,
    grace_ticks: u32,
    last_gamepad_use: Option<Instant>,
}

impl Presence {
    /// Call when `output` becomes the owner.
    pub fn output_opened(&mut self, output: &OutputInfo) {
        // Many terminals say nothing of the focus until it changes, but it cannot have stayed there.
        self.lacks_focus = output.has_terminal && std::mem::take(&mut self.has_window_had_focus);
        (self.is_hidden, self.grace_ticks) = (false, FOCUS_GRACE_TICKS);
    }

    /// Takes an event of `owner`. Returns whether it is meant for nothing else.
    pub fn follow(&mut self, event: &Event, owner: &OutputInfo) -> bool {
        match event.kind {
            EventKind::FOCUS if event.code == 0 => self.lacks_focus = true,
            EventKind::AWAITS_FOCUS => self.lacks_focus = true,
            EventKind::HIDDEN => self.is_hidden = event.code != 0,
            EventKind::FOCUS => {
                self.lacks_focus = false;
                self.has_window_had_focus |= !owner.has_terminal;
            }
            EventKind::KEY_DOWN | EventKind::MOUSE_DOWN => {
                self.arrive();
                self.has_window_had_focus |= !owner.has_terminal;
            }
            _ => {}
        }
        [EventKind::HIDDEN, EventKind::AWAITS_FOCUS].contains(&event.kind)
    }

    /// Takes a gamepad's event, with the dead zone taken out. None comes after the focus has been seen to go.
    pub fn follow_gamepad(&mut self, event: &Event, now: Instant) {
        match event.kind {
            EventKind::GAMEPAD_DOWN => self.arrive(),
            EventKind::GAMEPAD_AXIS if (event.x, event.y) != (0, 0) => {}
            _ => return,
        }
        self.last_gamepad_use = Some(now);
    }

    pub fn tick(&mut self) {
        self.grace_ticks = self.grace_ticks.saturating_sub(1);
    }

    pub fn lacks(&self, attention: Attention) -> bool {
        match attention {
            Attention::None => false,
            Attention::Sight => self.is_hidden,
            Attention::Input => self.is_hidden || self.lacks_focus && self.grace_ticks == 0,
        }
    }

    /// Returns whether someone is probably there with a gamepad, which the desktop does not count as activity.
    pub fn has_gamepad_user(&self, is_playing: bool, now: Instant) -> bool {
        let span = if is_playing { AWAKE_IN_PLAY } else { AWAKE_AT_REST };
        self.last_gamepad_use.is_some_and(|used| now < used + span)
    }

    fn arrive(&mut self) {
        (self.lacks_focus, self.is_hidden, self.grace_ticks) = (false, false, 0);
    }
}
