//! Translates AppKit's keys into the arcade's keys, text and pastes.

use super::layout::{Layout, position};
use arcade_api::keyboard::{HeldKeys, HeldModifiers, asks_to_paste, paste};
use arcade_api::{Event, EventFlags, EventKind};
use objc2_app_kit::{NSEvent, NSEventModifierFlags, NSPasteboard, NSPasteboardTypeString};

#[derive(Default)]
pub struct Keyboard {
    layout: Layout,
    held: HeldKeys,
    modifiers: HeldModifiers,
}

impl Keyboard {
    /// Adds the labels, if the layout has changed.
    pub fn follow_layout(&mut self, events: &mut Vec<Event>) {
        if self.layout.refresh() {
            events.extend(self.layout.labels());
        }
    }

    pub fn forget_held(&mut self) {
        self.held.clear();
        self.modifiers.clear();
    }

    pub fn follow_modifiers(&mut self, native: &NSEvent, events: &mut Vec<Event>) {
        events.extend(self.modifiers.follow(flags(native)));
    }

    pub fn press(&mut self, native: &NSEvent, events: &mut Vec<Event>) {
        self.follow_layout(events);
        self.follow_modifiers(native, events);
        let (code, modifiers) = (native.keyCode(), native.modifierFlags());
        let Some(key) = self.layout.key(code) else { return };
        let flags = flags(native) | EventFlags::REPEAT.when(native.isARepeat());
        // A key with Cmd is a shortcut of the system's, and no move in a game.
        let is_command = modifiers.contains(NSEventModifierFlags::Command);
        let event = match is_command {
            true => Event::key(key, true, flags | EventFlags::CONTROL),
            false => self.held.press(code.into(), key, flags),
        };
        events.extend((!is_command).then_some(event));
        if asks_to_paste(event, position(code)) {
            // SAFETY: AppKit never changes this constant.
            let text = NSPasteboard::generalPasteboard().stringForType(unsafe { NSPasteboardTypeString });
            events.extend(paste(&text.map(|text| text.to_string()).unwrap_or_default()));
        } else if !event.flags.has(EventFlags::CONTROL) {
            let text = self.layout.type_key(code, modifiers);
            let typed = text.chars().filter(|typed| !typed.is_control());
            events.extend(typed.map(|typed| Event::new(EventKind::TEXT, typed.into())));
        }
    }

    pub fn release(&mut self, native: &NSEvent) -> Option<Event> {
        self.held.release(native.keyCode().into(), flags(native))
    }
}

fn flags(native: &NSEvent) -> EventFlags {
    let is_down = |modifier| native.modifierFlags().contains(modifier);
    EventFlags::SHIFT.when(is_down(NSEventModifierFlags::Shift))
        | EventFlags::CONTROL.when(is_down(NSEventModifierFlags::Control))
        | EventFlags::ALT.when(is_down(NSEventModifierFlags::Option))
}
