//! Translates X's symbols and modifiers into the arcade's.

use arcade_api::{EventFlags, Key};
use x11rb::protocol::xproto::ModMask;
use xkeysym::Keysym;

pub fn key_of(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        Keysym::Up | Keysym::KP_Up => Key::UP,
        Keysym::Down | Keysym::KP_Down => Key::DOWN,
        Keysym::Left | Keysym::KP_Left => Key::LEFT,
        Keysym::Right | Keysym::KP_Right => Key::RIGHT,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PAGE_UP,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PAGE_DOWN,
        Keysym::Home | Keysym::KP_Home => Key::HOME,
        Keysym::End | Keysym::KP_End => Key::END,
        Keysym::Insert | Keysym::KP_Insert => Key::INSERT,
        Keysym::KP_Delete => Key::DELETE,
        _ if symbol.is_function_key() => Key::function((symbol.raw() - Keysym::F1.raw() + 1) as u8),
        // The rest that have a character, Enter and Escape among them, are that character.
        _ => Key::typing(symbol.key_char()?),
    })
}

pub fn flags_of(modifiers: ModMask) -> EventFlags {
    EventFlags::SHIFT.when(modifiers.contains(ModMask::SHIFT))
        | EventFlags::CONTROL.when(modifiers.contains(ModMask::CONTROL))
        | EventFlags::ALT.when(modifiers.contains(ModMask::M1))
}
