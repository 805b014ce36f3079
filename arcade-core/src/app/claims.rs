//! What a game takes from the arcade while it is steered: the hotkeys' keys, the triggers and the pointer.

use super::presence::Attention;
use super::render;
use super::screen::Screen;
use super::services::Services;
use crate::input::{BoundEvent, Hotkey, PauseHold};
use crate::play::Run;
use arcade_api::EventFlags;
use arcade_api::abi::WindowFlags;
use std::time::Instant;

#[derive(Default)]
pub struct KeyboardClaim {
    pause_hold: PauseHold,
}

impl KeyboardClaim {
    /// Returns an event of the display as it is to be routed, or `None` if it is used up.
    pub fn apply(
        &mut self,
        bound: BoundEvent,
        screen: &dyn Screen,
        cx: &Services,
        now: Instant,
    ) -> Option<BoundEvent> {
        let is_claimed = is_keyboard_claimed(screen, cx);
        if self.pause_hold.follow(bound.event, is_claimed && cx.devices.is_pause_key(bound), now) {
            return None;
        }
        // A terminal has no close button of the arcade's, and its user expects Ctrl+C to end any program.
        let interrupts = cx.owner.has_terminal
            && bound.hotkey == Some(Hotkey::Quit)
            && bound.event.flags.has(EventFlags::CONTROL);
        Some(if is_claimed && !interrupts { cx.devices.without_hotkey(bound) } else { bound })
    }

    /// Returns true once for each time that the player has held the pause key.
    pub fn take_pause(&mut self, screen: &dyn Screen, cx: &Services, now: Instant) -> bool {
        if !is_keyboard_claimed(screen, cx) || !cx.libs.is_shown() {
            self.pause_hold.cancel();
        }
        self.pause_hold.take_due(now)
    }
}

/// Returns a gamepad's event as it is to be routed.
pub fn apply_to_gamepad(bound: BoundEvent, screen: &dyn Screen, cx: &Services) -> BoundEvent {
    let reads_sticks = bound.hotkey.is_some() && steered_run(screen, cx).is_some_and(|run| run.needs.sticks);
    if reads_sticks { cx.devices.without_axis_hotkey(bound) } else { bound }
}

/// Returns what the owner's lib is to do for the game just now.
pub fn window_flags(screen: &dyn Screen, cx: &Services) -> WindowFlags {
    let needs = steered_run(screen, cx).map(|run| run.needs).unwrap_or_default();
    let is_present = cx.libs.is_shown() && !cx.devices.in_background && !cx.presence.lacks(Attention::Input);
    let is_control_in_use = screen.is_played() && cx.dialogs.is_empty() && cx.devices.is_control_a_button();
    WindowFlags::CAPTURE_MOUSE.when(needs.captured_mouse && is_present)
        | WindowFlags::PASS_KEYS.when(needs.keys || is_control_in_use)
}

fn is_keyboard_claimed(screen: &dyn Screen, cx: &Services) -> bool {
    steered_run(screen, cx).is_some_and(|run| run.info.claims_keyboard())
}

/// Returns the run that gets the player's own events just now.
pub fn steered_run<'a>(screen: &'a dyn Screen, cx: &Services) -> Option<&'a Run> {
    let is_steered =
        screen.gives_events() && cx.dialogs.is_empty() && !render::is_too_small(screen, &cx.owner, cx);
    screen.run().filter(|_| is_steered)
}
