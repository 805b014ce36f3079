//! A key or a gamepad's button, with what is held beside it, and the names of these.

use crate::text::{cut, folded, is_control, nearest};
use arcade_api::{EventFlags, GamepadButton as Pad, Key};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub device: Device,
    pub code: u32,
    /// The keyboard's modifier flags, or a bit for each of a gamepad's buttons.
    pub modifiers: u32,
}

/// Each code has several names, and the settings are written with the first.
type Names = &'static [(u32, &'static [&'static str])];

const KEYS: Names = &[
    (Key::UP.0, &["Up", "↑", "ArrowUp"]),
    (Key::DOWN.0, &["Down", "↓", "ArrowDown"]),
    (Key::LEFT.0, &["Left", "←", "ArrowLeft"]),
    (Key::RIGHT.0, &["Right", "→", "ArrowRight"]),
    (Key::SPACE.0, &["Space", "Spacebar"]),
    (Key::ENTER.0, &["Enter", "Return"]),
    (Key::TAB.0, &["Tab"]),
    (Key::ESCAPE.0, &["Esc", "Escape"]),
    (Key::BACKSPACE.0, &["Backspace"]),
    (Key::DELETE.0, &["Delete", "Del"]),
    (Key::INSERT.0, &["Insert", "Ins"]),
    (Key::HOME.0, &["Home"]),
    (Key::END.0, &["End"]),
    (Key::PAGE_UP.0, &["PgUp", "PageUp"]),
    (Key::PAGE_DOWN.0, &["PgDn", "PageDown"]),
    (Key::SHIFT.0, &["Shift"]),
    (Key::CONTROL.0, &["Ctrl", "Control"]),
    (Key::ALT.0, &["Alt"]),
    (Key::function(1).0, &["F1"]),
    (Key::function(2).0, &["F2"]),
    (Key::function(3).0, &["F3"]),
    (Key::function(4).0, &["F4"]),
    (Key::function(5).0, &["F5"]),
    (Key::function(6).0, &["F6"]),
    (Key::function(7).0, &["F7"]),
    (Key::function(8).0, &["F8"]),
    (Key::function(9).0, &["F9"]),
    (Key::function(10).0, &["F10"]),
    (Key::function(11).0, &["F11"]),
    (Key::function(12).0, &["F12"]),
];
const MODIFIERS: Names = &[
    (EventFlags::CONTROL.0, &["Ctrl", "Control"]),
    (EventFlags::ALT.0, &["Alt"]),
    (EventFlags::SHIFT.0, &["Shift"]),
];
const BUTTONS: Names = &[
    (Pad::A.0, &["A"]),
    (Pad::B.0, &["B"]),
    (Pad::X.0, &["X"]),
    (Pad::Y.0, &["Y"]),
    (Pad::BACK.0, &["Back", "Select"]),
    (Pad::GUIDE.0, &["Guide", "Home"]),
    (Pad::START.0, &["Start"]),
    (Pad::LEFT_STICK.0, &["LS", "L3", "LeftStick"]),
    (Pad::RIGHT_STICK.0, &["RS", "R3", "RightStick"]),
    (Pad::LEFT_SHOULDER.0, &["LB", "L1", "L", "LeftShoulder"]),
    (Pad::RIGHT_SHOULDER.0, &["RB", "R1", "R", "RightShoulder"]),
    (Pad::LEFT_TRIGGER.0, &["LT", "L2", "LeftTrigger"]),
    (Pad::RIGHT_TRIGGER.0, &["RT", "R2", "RightTrigger"]),
    (Pad::UP.0, &["Up", "↑", "DpadUp"]),
    (Pad::DOWN.0, &["Down", "↓", "DpadDown"]),
    (Pad::LEFT.0, &["Left", "←", "DpadLeft"]),
    (Pad::RIGHT.0, &["Right", "→", "DpadRight"]),
    (Pad::LEFT_STICK_UP.0, &["LeftStickUp", "L↑"]),
    (Pad::LEFT_STICK_UP.0 + 1, &["LeftStickDown", "L↓"]),
    (Pad::LEFT_STICK_UP.0 + 2, &["LeftStickLeft", "L←"]),
    (Pad::LEFT_STICK_UP.0 + 3, &["LeftStickRight", "L→"]),
    (Pad::RIGHT_STICK_UP.0, &["RightStickUp", "R↑"]),
    (Pad::RIGHT_STICK_UP.0 + 1, &["RightStickDown", "R↓"]),
    (Pad::RIGHT_STICK_UP.0 + 2, &["RightStickLeft", "R←"]),
    (Pad::RIGHT_STICK_UP.0 + 3, &["RightStickRight", "R→"]),
];
const MAX_QUOTED: usize = 32;

impl Device {
    /// Returns the name of the device's table in the settings file.
    pub fn table(self) -> &'static str {
        if self == Self::Keyboard { "keys" } else { "gamepad" }
    }

    fn names(self) -> Names {
        if self == Self::Keyboard { KEYS } else { BUTTONS }
    }

    fn code_of(self, name: &str) -> Result<u32, String> {
        let mut characters = name.nfc().filter(|character| !is_control(*character));
        match (self, find(self.names(), name), characters.next(), characters.next()) {
            (_, Some(code), ..) => Ok(code),
            (Self::Keyboard, _, Some(only), None) => Ok(Key::typing(only).0),
            (Self::Keyboard, ..) => Err(unknown("key", name, KEYS)),
            (Self::Gamepad, ..) => Err(unknown("button", name, BUTTONS)),
        }
    }

    /// Returns the bit that `name` has in a chord's `modifiers`.
    fn bit_of(self, name: &str) -> Result<u32, String> {
        match self {
            Self::Keyboard => find(MODIFIERS, name).ok_or_else(|| unknown("modifier", name, MODIFIERS)),
            Self::Gamepad => self.code_of(name).map(|code| 1 << code),
        }
    }
}

impl Chord {
    pub fn parse(device: Device, text: &str) -> Result<Self, String> {
        let text = if text == " " { "Space" } else { text.trim() };
        // The last character may itself be the plus key.
        let before_last = text.char_indices().next_back().map_or(0, |(index, _)| index);
        let (held, name) = match text[..before_last].rfind('+') {
            Some(plus) => (Some(&text[..plus]), &text[plus + 1..]),
            None => (None, text),
        };
        let mut held = held.into_iter().flat_map(|held| held.split('+'));
        let modifiers =
            held.try_fold(0, |modifiers, name| device.bit_of(name.trim()).map(|bit| modifiers | bit))?;
        Ok(Self { device, code: device.code_of(name.trim())?, modifiers })
    }

    /// Returns whether its own key is Shift, Ctrl or Alt.
    pub fn is_modifier_key(self) -> bool {
        self.device == Device::Keyboard && Key(self.code).is_modifier()
    }

    /// Returns whether it is a stick or a trigger, with nothing held beside it.
    pub fn is_bare_axis(self) -> bool {
        self.device == Device::Gamepad && self.code >= Pad::LEFT_TRIGGER.0 && self.modifiers == 0
    }

    /// Returns the chord as the settings file spells it.
    pub fn settings_name(self) -> String {
        self.format(|names| names[0])
    }

    /// Returns the chord as the screen shows it, with arrows.
    pub fn display_name(self) -> String {
        self.format(|names| names.iter().find(|name| !name.is_ascii()).unwrap_or(&names[0]))
    }

    fn format(self, choose: fn(&[&'static str]) -> &'static str) -> String {
        let held = match self.device {
            Device::Keyboard => {
                MODIFIERS.iter().filter(|(flag, _)| self.modifiers & flag != 0).collect::<Vec<_>>()
            }
            Device::Gamepad => BUTTONS.iter().filter(|(code, _)| self.modifiers & 1 << code != 0).collect(),
        };
        let known = self.device.names().iter().find(|(code, _)| *code == self.code);
        let name = known.map_or_else(|| capital(self.code), |(_, names)| choose(names).to_owned());
        held.into_iter().map(|(_, names)| format!("{}+", choose(names))).chain([name]).collect()
    }
}

/// Some letters, such as ß, have no capital that leads back to them.
fn capital(code: u32) -> String {
    let letter = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
    letter.to_uppercase().find(|capital| Key::typing(*capital).0 == code).unwrap_or(letter).to_string()
}

fn find(names: Names, name: &str) -> Option<u32> {
    let name = folded(name);
    names.iter().find(|(_, known)| known.iter().any(|known| folded(known) == name)).map(|(code, _)| *code)
}

fn unknown(kind: &str, name: &str, names: Names) -> String {
    let name = cut(name, MAX_QUOTED);
    let near = nearest(&name, names.iter().flat_map(|(_, known)| known.iter().copied()));
    let advice = match kind {
        _ if !near.is_empty() => &near,
        "key" => "; write one character, or a name such as Space, Enter, Up or F1",
        "modifier" => "; there are Ctrl, Alt and Shift",
        _ => "; write a name such as A, Start, LB, RT, Up or LeftStickUp",
    };
    format!("there is no {kind} \"{name}\"{advice}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_is_read_however_it_is_written_and_its_spelling_reads_back() {
        for (device, written, canonical) in [
            (Device::Keyboard, "shift + control + page_up", "Ctrl+Shift+PgUp"),
            (Device::Keyboard, "ctrl++", "Ctrl++"),
            (Device::Keyboard, "control", "Ctrl"),
            (Device::Keyboard, "+", "+"),
            (Device::Keyboard, "-", "-"),
            (Device::Keyboard, " ", "Space"),
            (Device::Keyboard, "é", "É"),
            (Device::Keyboard, "e\u{301}", "É"),
            (Device::Keyboard, "ß", "ß"),
            (Device::Gamepad, "select+r1", "Back+RB"),
            (Device::Gamepad, "right stick left", "RightStickLeft"),
        ] {
            let chord = Chord::parse(device, written).unwrap();
            assert_eq!((&*chord.settings_name(), Chord::parse(device, canonical)), (canonical, Ok(chord)));
        }
    }

    #[test]
    fn a_wrong_name_gets_the_nearest_right_one_or_else_examples() {
        for (device, written, advice) in [
            (Device::Keyboard, "SPCAE", "no key \"SPCAE\"; did you mean \"Space\"?"),
            (Device::Keyboard, "crtl+q", "no modifier \"crtl\"; did you mean \"Ctrl\"?"),
            (Device::Keyboard, "wasd", "write one character"),
            (Device::Keyboard, "", "no key \"\""),
            (Device::Gamepad, "strat", "did you mean \"Start\"?"),
            (Device::Gamepad, "triangle", "such as A"),
        ] {
            let error = Chord::parse(device, written).unwrap_err();
            assert!(error.contains(advice), "{error}");
        }
    }
}
