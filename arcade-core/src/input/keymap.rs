//! Which key does what.

use arcade_api::{Buttons, Event, EventFlags, EventKind, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    Help,
    PreviousLib,
    NextLib,
    PreviousGame,
    NextGame,
    Save,
    Load,
    Rewind,
    Restart,
    Menu,
    Fullscreen,
    Screenshot,
    Pause,
    Quit,
    Suspend,
}

const fn letter(letter: u8) -> Key {
    Key(letter as u32)
}

/// Function keys, because they are the same on every layout: on AZERTY the digit row gives no key.
/// The flag says whether Control goes with it.
const HOTKEYS: [(Hotkey, Key, bool); 15] = [
    (Hotkey::Help, Key::function(1), false),
    (Hotkey::PreviousLib, Key::function(2), false),
    (Hotkey::NextLib, Key::function(3), false),
    (Hotkey::PreviousGame, Key::function(4), false),
    (Hotkey::NextGame, Key::function(5), false),
    (Hotkey::Save, Key::function(6), false),
    (Hotkey::Load, Key::function(7), false),
    (Hotkey::Rewind, Key::BACKSPACE, false),
    (Hotkey::Restart, Key::function(8), false),
    (Hotkey::Menu, Key::function(9), false),
    (Hotkey::Fullscreen, Key::function(11), false),
    (Hotkey::Screenshot, Key::function(12), false),
    (Hotkey::Pause, Key::ESCAPE, false),
    (Hotkey::Quit, letter(b'c'), true),
    (Hotkey::Suspend, letter(b'z'), true),
];

const BUTTONS: [(Key, usize, Buttons); 18] = [
    (Key::LEFT, 0, Buttons::LEFT),
    (Key::UP, 0, Buttons::UP),
    (Key::DOWN, 0, Buttons::DOWN),
    (Key::RIGHT, 0, Buttons::RIGHT),
    (Key::SPACE, 0, Buttons::A),
    (letter(b'x'), 0, Buttons::B),
    (letter(b'c'), 0, Buttons::X),
    (letter(b'v'), 0, Buttons::Y),
    (Key::ENTER, 0, Buttons::START),
    (Key::TAB, 0, Buttons::SELECT),
    (Key::PAGE_UP, 0, Buttons::L),
    (Key::PAGE_DOWN, 0, Buttons::R),
    (letter(b'w'), 1, Buttons::UP),
    (letter(b'a'), 1, Buttons::LEFT),
    (letter(b's'), 1, Buttons::DOWN),
    (letter(b'd'), 1, Buttons::RIGHT),
    (letter(b'f'), 1, Buttons::A),
    (letter(b'g'), 1, Buttons::B),
];

/// The hotkey that a key event belongs to.
pub fn hotkey_for(event: &Event) -> Option<Hotkey> {
    let held = |control: bool| !control || event.flags.has(EventFlags::CONTROL);
    let bound = HOTKEYS.iter().find(|(_, key, control)| key.0 == event.code && held(*control));
    bound
        .filter(|_| [EventKind::KEY_DOWN, EventKind::KEY_UP].contains(&event.kind))
        .map(|(hotkey, ..)| *hotkey)
}

/// The player and the button that a key is bound to.
pub fn button_for(key: Key) -> Option<(usize, Buttons)> {
    BUTTONS.iter().find(|(bound, ..)| *bound == key).map(|(_, player, button)| (*player, *button))
}

/// The keys of a player's `buttons`, as the screen names them.
pub fn keys_of(player: usize, buttons: Buttons) -> String {
    let bound = BUTTONS.iter().filter(|(_, owner, button)| *owner == player && buttons.has(*button));
    let mouse = [(Buttons::CLICK, "Click"), (Buttons::RIGHT_CLICK, "Right click")];
    let mouse = mouse.into_iter().filter(|(button, _)| player == 0 && buttons.has(*button));
    let names = bound.map(|(key, ..)| key_name(*key)).chain(mouse.map(|(_, name)| name.to_owned()));
    names.collect::<Vec<_>>().join(" ")
}

impl Hotkey {
    pub fn key_name(self) -> String {
        let name = |(_, key, control): &(_, Key, bool)| {
            format!("{}{}", if *control { "Ctrl+" } else { "" }, key_name(*key))
        };
        HOTKEYS.iter().find(|(hotkey, ..)| *hotkey == self).map(name).unwrap_or_default()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Help => "Help",
            Self::PreviousLib => "Previous screen",
            Self::NextLib => "Next screen",
            Self::PreviousGame => "Previous game",
            Self::NextGame => "Next game",
            Self::Save => "Save",
            Self::Load => "Load",
            Self::Rewind => "Rewind",
            Self::Restart => "Restart",
            Self::Menu => "Menu",
            Self::Fullscreen => "Fullscreen",
            Self::Screenshot => "Screenshot",
            Self::Pause => "Pause",
            Self::Quit => "Quit",
            Self::Suspend => "Suspend",
        }
    }
}

fn key_name(key: Key) -> String {
    let name = match key {
        Key::UP => "↑",
        Key::DOWN => "↓",
        Key::LEFT => "←",
        Key::RIGHT => "→",
        Key::SPACE => "Space",
        Key::ENTER => "Enter",
        Key::TAB => "Tab",
        Key::ESCAPE => "Esc",
        Key::BACKSPACE => "Backspace",
        Key::PAGE_UP => "PgUp",
        Key::PAGE_DOWN => "PgDn",
        Key(code) if code >= Key::F1.0 => return format!("F{}", code - Key::F1.0 + 1),
        Key(code) => return char::from_u32(code).into_iter().flat_map(char::to_uppercase).collect(),
    };
    name.to_owned()
}
