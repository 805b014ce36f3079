//! A gamepad's face buttons in a game whose pad has A on the right, where a gamepad has it at the bottom.

use super::action::Action;
use super::chord::Chord;
use arcade_api::{Buttons, GamepadButton};

/// The buttons of a pair trade places. Each comes with the gamepad's button that it is on by default.
const PAIRS: [[(Buttons, GamepadButton); 2]; 2] = [
    [(Buttons::A, GamepadButton::A), (Buttons::B, GamepadButton::B)],
    [(Buttons::X, GamepadButton::X), (Buttons::Y, GamepadButton::Y)],
];

/// This says which pairs trade places. One does not if the user's bindings have a say in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FaceButtons([bool; 2]);

impl Default for FaceButtons {
    fn default() -> Self {
        Self([true; 2])
    }
}

impl FaceButtons {
    /// Call for each action that the user has bound on the gamepad.
    pub(super) fn keep(&mut self, action: Action, chords: &[Chord]) {
        let is_touched = |(button, source): &(Buttons, GamepadButton)| {
            action == Action::Button(0, *button)
                || chords.iter().any(|chord| (chord.code, chord.modifiers) == (source.0, 0))
        };
        self.0.iter_mut().zip(PAIRS).for_each(|(trades, pair)| *trades &= !pair.iter().any(is_touched));
    }

    /// Returns the game's button that a gamepad gives in place of `button`.
    pub(super) fn traded(self, button: Buttons) -> Buttons {
        let pairs = PAIRS.into_iter().zip(self.0).filter(|(_, trades)| *trades);
        let mut both_ways = pairs.flat_map(|([(one, _), (other, _)], _)| [(one, other), (other, one)]);
        both_ways.find(|(from, _)| *from == button).map_or(button, |(_, to)| to)
    }
}

#[cfg(test)]
mod tests {
    use crate::input::{Device, Devices, Keymap, Rebinding};
    use arcade_api::{Buttons, Event, EventFlags, GamepadButton, Key};
    use std::time::Instant;

    const FACE: [Buttons; 4] = [Buttons::A, Buttons::B, Buttons::X, Buttons::Y];

    /// Returns the game's buttons that the gamepad's A, B, X and Y give, having checked that the help agrees.
    fn given(bindings: &[(&str, &str)]) -> String {
        let (mut keymap, names) = (Keymap::default(), ["A", "B", "X", "Y"]);
        let rebinding = |(action, chord): &(&str, &str)| Rebinding {
            line: 1,
            action: action.to_string(),
            chords: vec![chord.to_string()],
        };
        keymap.rebind(Device::Gamepad, &Vec::from_iter(bindings.iter().map(rebinding)));
        let mut devices = Devices::new(keymap);
        devices.plug(1, "pad");
        let mut press = |(code, name)| {
            let event = Event::gamepad_button(1, GamepadButton(code), true);
            let bound = devices.bind_gamepad(event, Instant::now())[0];
            let legend = devices.legend().with_a_on_the_right(true);
            let button = legend.rebound(bound).button.map(|(_, button)| button);
            let Some(index) = FACE.iter().position(|face| Some(*face) == button) else { return "-" };
            assert_eq!(legend.buttons(FACE[index]), [name]);
            names[index]
        };
        (0..).zip(names).map(&mut press).collect()
    }

    #[test]
    fn the_buttons_trade_places_unless_the_user_has_bound_them() {
        assert_eq!(given(&[]), "BAYX");
        assert_eq!(given(&[("rewind", "RT"), ("save", "Back+A")]), "BAYX");
        assert_eq!(given(&[("a", "B"), ("b", "A")]), "BAYX");
        assert_eq!(given(&[("a", "A")]), "ABYX");
        assert_eq!(given(&[("rewind", "Y"), ("y", "RT")]), "BAX-");
    }

    #[test]
    fn keys_stay_as_they_are() {
        let mut devices = Devices::new(Keymap::default());
        let bound = devices.bind(Event::key(Key::typing(' '), true, EventFlags::default())).unwrap();
        let legend = devices.legend().with_a_on_the_right(true);
        assert_eq!((legend.rebound(bound), legend.buttons(Buttons::A).concat()), (bound, "Space".into()));
    }
}
