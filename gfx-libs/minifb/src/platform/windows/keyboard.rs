//! Translates the messages of keys and text into the arcade's events.

use super::clipboard;
use super::layout::{Layout, position};
use super::messages::Message;
use arcade_api::keyboard::{HeldKeys, HeldModifiers, asks_to_paste, paste};
use arcade_api::{Event, EventFlags, EventKind};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::Input::Ime::ImmAssociateContext;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_CONTROL, VK_MENU};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    KF_EXTENDED, KF_REPEAT, WM_CHAR, WM_INPUTLANGCHANGE, WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP,
};

pub struct Keyboard {
    layout: Layout,
    held: HeldKeys,
    modifiers: HeldModifiers,
    /// A character beyond 16 bits comes in two messages, and this is the first.
    high_surrogate: Option<u16>,
}

impl Keyboard {
    pub fn new(window: HWND) -> Self {
        // SAFETY: a null context is allowed. An input method would take the letters that steer a game.
        unsafe { ImmAssociateContext(window, std::ptr::null_mut()) };
        Self {
            layout: Layout::current(),
            held: HeldKeys::default(),
            modifiers: HeldModifiers::default(),
            high_surrogate: None,
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = Event> {
        self.layout.labels()
    }

    pub fn forget_held(&mut self) {
        self.held.clear();
        self.modifiers.clear();
    }

    /// Takes any message, and the one that is waiting behind it.
    pub fn translate(&mut self, message: &Message, next: Option<&Message>, mut emit: impl FnMut(Event)) {
        // AltGr comes as Ctrl and, at once, the right Alt.
        let is_right_alt = |next: &Message| {
            is_key(next)
                && next.first == usize::from(VK_MENU)
                && (next.second >> 16) as u32 & KF_EXTENDED != 0
        };
        if is_key(message) && !(message.first == usize::from(VK_CONTROL) && next.is_some_and(is_right_alt)) {
            self.modifiers.follow(message.modifiers).for_each(&mut emit);
        }
        let details = (message.second >> 16) as u32;
        // The ninth bit tells the arrows from the keypad. A key that a program presses may have no scan code.
        let id =
            Some(details & 0x1ff).filter(|code| code & 0xff != 0).unwrap_or(0x200 + message.first as u32);
        match message.kind {
            WM_KEYDOWN | WM_SYSKEYDOWN => {
                let Some(key) = self.layout.key(message.first) else { return };
                let repeat = EventFlags::REPEAT.when(details & KF_REPEAT != 0);
                let event = self.held.press(id, key, message.modifiers | repeat);
                emit(event);
                if asks_to_paste(event, position(id)) {
                    paste(&clipboard::text().unwrap_or_default()).for_each(emit);
                }
            }
            WM_KEYUP | WM_SYSKEYUP => self.held.release(id, message.modifiers).into_iter().for_each(emit),
            WM_CHAR => {
                if let Some(typed) = self.decode(message.first as u16).filter(|typed| !typed.is_control()) {
                    emit(Event::new(EventKind::TEXT, typed.into()));
                }
            }
            WM_INPUTLANGCHANGE => {
                self.layout = Layout::current();
                self.labels().for_each(emit);
            }
            _ => {}
        }
    }

    fn decode(&mut self, unit: u16) -> Option<char> {
        let high =
            std::mem::replace(&mut self.high_surrogate, (0xd800..0xdc00).contains(&unit).then_some(unit));
        char::decode_utf16(high.into_iter().chain([unit])).last()?.ok()
    }
}

fn is_key(message: &Message) -> bool {
    [WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP].contains(&message.kind)
}
