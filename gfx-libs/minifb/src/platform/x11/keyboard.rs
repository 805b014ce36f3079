//! Reads keys from the X server itself, since minifb knows only those of a US layout, and not their places.

use super::clipboard::Clipboard;
use arcade_api::keyboard::{HeldKeys, HeldModifiers, asks_to_paste};
use arcade_api::{Event, EventFlags, EventKind, Result};
use arcade_x11_kit::{Keymap, Keysym, flags_of};
use x11rb::protocol::Event as Native;
use x11rb::protocol::xproto::{KeyPressEvent, Keycode, ModMask, Window};
use x11rb::rust_connection::RustConnection;

/// Each dead key has the combining accent that it puts on the next letter, and what it types before a space.
const DEAD_KEYS: [(Keysym, char, char); 13] = [
    (Keysym::dead_grave, '\u{300}', '`'),
    (Keysym::dead_acute, '\u{301}', '\''),
    (Keysym::dead_circumflex, '\u{302}', '^'),
    (Keysym::dead_tilde, '\u{303}', '~'),
    (Keysym::dead_macron, '\u{304}', '¯'),
    (Keysym::dead_breve, '\u{306}', '˘'),
    (Keysym::dead_abovedot, '\u{307}', '˙'),
    (Keysym::dead_diaeresis, '\u{308}', '"'),
    (Keysym::dead_abovering, '\u{30a}', '°'),
    (Keysym::dead_doubleacute, '\u{30b}', '˝'),
    (Keysym::dead_caron, '\u{30c}', 'ˇ'),
    (Keysym::dead_cedilla, '\u{327}', '¸'),
    (Keysym::dead_ogonek, '\u{328}', '˛'),
];

pub struct Keyboard {
    keymap: Keymap,
    held: HeldKeys,
    modifiers: HeldModifiers,
    /// This key was the last to go down in our window.
    last_press: Option<Keycode>,
    clipboard: Clipboard,
    /// A dead key waits for its letter.
    accent: Option<(char, char)>,
}

impl Keyboard {
    /// `window` must be one that this connection has created, since pasted text is sent to it.
    pub fn new(connection: &RustConnection, window: Window) -> Result<Self> {
        let (keymap, clipboard) = (Keymap::watch(connection)?, Clipboard::new(connection, window)?);
        Ok(Self {
            keymap,
            held: HeldKeys::default(),
            modifiers: HeldModifiers::default(),
            last_press: None,
            clipboard,
            accent: None,
        })
    }

    pub fn labels(&self) -> Vec<Event> {
        self.keymap.labels().collect()
    }

    /// Takes any event of the server.
    pub fn translate(&mut self, connection: &RustConnection, native: &Native) -> Result<Vec<Event>> {
        let mut events = self.follow_modifiers(native);
        events.extend(match native {
            _ if self.keymap.follow(connection, native)? => self.labels(),
            Native::KeyPress(press) => self.press(connection, press)?,
            Native::KeyRelease(up) => Vec::from_iter(self.held.release(up.detail.into(), flags(up))),
            Native::SelectionNotify(_) => self.clipboard.take(connection)?,
            Native::FocusOut(_) => {
                self.held.clear();
                self.modifiers.clear();
                Vec::new()
            }
            _ => Vec::new(),
        });
        Ok(events)
    }

    /// A key's event has the modifiers from before it. Those after it follow, but so do those of any other window.
    fn follow_modifiers(&mut self, native: &Native) -> Vec<Event> {
        match native {
            Native::KeyPress(press) => {
                self.last_press = Some(press.detail);
                self.modifiers.follow(flags(press)).collect()
            }
            Native::XkbStateNotify(state) if self.last_press.take() == Some(state.keycode) => {
                self.modifiers.follow(flags_of(state.mods)).collect()
            }
            Native::XkbStateNotify(state) => self.modifiers.follow_releases(flags_of(state.mods)).collect(),
            _ => Vec::new(),
        }
    }

    fn press(&mut self, connection: &RustConnection, press: &KeyPressEvent) -> Result<Vec<Event>> {
        let (code, flags) = (press.detail, flags(press));
        let key = self.keymap.key(code, modifiers(press));
        let event = key.map(|key| self.held.press(code.into(), key, flags));
        if event.is_some_and(|event| asks_to_paste(event, self.keymap.position(code))) {
            self.clipboard.request(connection, press.time)?;
        }
        let symbol = self.keymap.symbol(code, modifiers(press));
        let typed = symbol.filter(|_| !flags.has(EventFlags::CONTROL | EventFlags::ALT));
        let text = typed.and_then(|symbol| self.compose(symbol));
        Ok(event.into_iter().chain(text.map(|text| Event::new(EventKind::TEXT, text.into()))).collect())
    }

    fn compose(&mut self, symbol: Keysym) -> Option<char> {
        if let Some((_, combining, alone)) = DEAD_KEYS.iter().find(|(dead, ..)| *dead == symbol) {
            self.accent = Some((*combining, *alone));
        }
        let typed = symbol.key_char()?;
        let typed = match self.accent.take() {
            Some((_, alone)) if typed == ' ' => alone,
            Some((combining, _)) => unicode_normalization::char::compose(typed, combining).unwrap_or(typed),
            None => typed,
        };
        (!typed.is_control()).then_some(typed)
    }
}

fn modifiers(event: &KeyPressEvent) -> ModMask {
    u16::from(event.state).into()
}

fn flags(event: &KeyPressEvent) -> EventFlags {
    flags_of(modifiers(event))
}
