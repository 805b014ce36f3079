//! Where an input event goes: to a hotkey, the dialog on top or the screen.

use super::render;
use super::screen::{Screen, ScreenEvent, interrupt};
use super::services::Services;
use crate::input::{BoundEvent, Hotkey};
use crate::ui::{Action, Countdown, DoubleClickFilter, RestingPointer, UiEvent};
use arcade_api::{Event, EventFlags, EventKind, Key};

#[derive(Default)]
pub struct InputRouter {
    /// This key has just led to a text field, so its own letter is not to be typed there.
    consumed_key: Option<Key>,
    resting_pointer: RestingPointer,
    double_clicks: DoubleClickFilter,
}

impl InputRouter {
    pub fn window_opened(&mut self) {
        self.resting_pointer.expect_jump();
    }

    /// Call when the action of `event` has made a text field appear.
    pub fn text_field_opened(&mut self, event: Event) {
        self.consumed_key = (event.kind == EventKind::KEY_DOWN).then_some(Key(event.code));
    }

    pub fn route(&mut self, input: UiEvent, screen: &mut dyn Screen, cx: &mut Services) -> Option<Action> {
        let (event, time) = (input.bound.event, input.time);
        let input = match event.kind {
            _ if self.double_clicks.swallows(event, time) => return None,
            // The clipboard may hold a secret, so it goes to a text field or nowhere.
            EventKind::PASTE if !is_typing(screen, cx) => return None,
            EventKind::PASTE => {
                self.consumed_key = None;
                UiEvent {
                    bound: BoundEvent { event: Event::new(EventKind::TEXT, event.code), ..input.bound },
                    ..input
                }
            }
            // Ctrl+V is no button there.
            EventKind::KEY_DOWN if event.flags.has(EventFlags::CONTROL) && is_typing(screen, cx) => {
                UiEvent { bound: BoundEvent { button: None, ..input.bound }, ..input }
            }
            _ => input,
        };
        let action = self.deliver(input, screen, cx);
        self.double_clicks.note(event, time, action);
        action
    }

    fn deliver(&mut self, input: UiEvent, screen: &mut dyn Screen, cx: &mut Services) -> Option<Action> {
        let (bound, event) = (input.bound, input.bound.event);
        let typed = char::from_u32(event.code).filter(|_| event.kind == EventKind::TEXT).map(Key::typing);
        if self.consumed_key.take().is_some_and(|consumed| Some(consumed) == typed) {
            return None;
        }
        if event.kind == EventKind::QUIT {
            return Some(Action::Hotkey(Hotkey::Quit));
        }
        if cx.dialogs.is_empty() && screen.run().is_some_and(|run| run.needs.captured_mouse) {
            self.resting_pointer.expect_jump();
        }
        let can_rewind = screen.local_recorder().is_some();
        match bound.hotkey.filter(|_| !(is_typing(screen, cx) && bound.edits_text())) {
            Some(Hotkey::Rewind) if can_rewind && bound.is_press() => {
                return Some(Action::HoldRewind {
                    release_follows: !event.flags.has(EventFlags::NO_RELEASE),
                });
            }
            // With a modifier in its chord, the key may have been a button too, so its release goes on to the game.
            Some(Hotkey::Rewind) if can_rewind && bound.is_release() => {
                _ = screen.notify(ScreenEvent::RewindReleased, cx);
            }
            Some(hotkey) => {
                return (bound.is_press() && !bound.is_repeat()).then_some(Action::Hotkey(hotkey));
            }
            None => {}
        }
        if render::is_too_small(screen, &cx.owner, cx) {
            interrupt(screen, Countdown::after_swap(), cx);
            return None;
        }
        let is_resting = self.resting_pointer.explains(event) && !cx.owner.has_terminal;
        if !cx.dialogs.is_empty() {
            return if is_resting { None } else { cx.dialogs.handle(&input) };
        }
        let bound = in_game_coordinates(bound, screen, cx);
        screen.handle(&UiEvent { bound, ..input }, cx)
    }
}

/// Shift, Ctrl and Alt go to a game or nowhere. Even one that is bound to a button begins a chord in a menu.
pub fn route_modifier(input: UiEvent, screen: &mut dyn Screen, cx: &mut Services) {
    if screen.is_played() && cx.dialogs.is_empty() {
        screen.handle(&input, cx);
    }
}

pub fn is_typing(screen: &dyn Screen, cx: &Services) -> bool {
    cx.dialogs.top().map_or(screen.takes_text(), |dialog| dialog.kind.takes_text())
}

/// A lib that is about to go will send no releases, so nothing may begin there that lasts while a key is held.
/// Nor may another swap, or a key that repeats would run through all the libs.
pub fn works_during_swap(bound: &BoundEvent) -> bool {
    match bound.hotkey {
        Some(Hotkey::Rewind | Hotkey::PreviousLib | Hotkey::NextLib) => false,
        Some(_) => true,
        None => bound.event.kind == EventKind::QUIT,
    }
}

fn in_game_coordinates(bound: BoundEvent, screen: &dyn Screen, cx: &Services) -> BoundEvent {
    let Some(run) = screen.run().filter(|_| screen.is_played() && bound.event.is_pointer()) else {
        return bound;
    };
    let layout = render::layout(screen, &cx.owner, cx);
    let (x, y) = layout.to_game((bound.event.x, bound.event.y), (run.info.width, run.info.height));
    BoundEvent { event: bound.event.at(x, y), ..bound }
}
