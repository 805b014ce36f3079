//! Maps keys and gamepad buttons to actions.

use super::action::{ACTIONS, Action, Hotkey};
use super::bound_event::BoundEvent;
use super::chord::{Chord, Device};
use super::face_buttons::FaceButtons;
use super::keyboard_layout::KeyboardLayout;
use super::rebinding::{self, ParsedRebinding, Rebinding, actions};
use crate::assets::Font;
use arcade_api::{Event, EventKind, Key};

#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    /// No two of the chords are the same.
    bindings: Vec<(Chord, Action)>,
    /// The user has chosen the keys of these actions.
    own_keys: Vec<Action>,
    pub(super) face_buttons: FaceButtons,
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = ACTIONS.iter().flat_map(|(action, _, keys, buttons)| {
            [(Device::Keyboard, keys), (Device::Gamepad, buttons)].into_iter().flat_map(
                move |(device, chords)| {
                    chords
                        .split_whitespace()
                        .filter_map(move |text| Some((Chord::parse(device, text).ok()?, *action)))
                },
            )
        });
        Self { bindings: bindings.collect(), own_keys: Vec::new(), face_buttons: FaceButtons::default() }
    }
}

impl Keymap {
    /// Looks up an event of the keyboard or the mouse.
    pub fn bind(&self, event: Event) -> BoundEvent {
        self.bind_with(event, event.flags.0)
    }

    /// `held` has the same bits as a chord's `modifiers`. Of the chords that fit, the one with the most held counts.
    pub(super) fn bind_with(&self, event: Event, held: u32) -> BoundEvent {
        self.bind_among(event, held, |_| true)
    }

    /// Looks up an event for a game that claims the keyboard, where no key is a hotkey.
    pub(super) fn bind_to_button(&self, event: Event) -> BoundEvent {
        self.bind_among(event, event.flags.0, |action| matches!(action, Action::Button(..)))
    }

    fn bind_among(&self, event: Event, held: u32, counts: fn(Action) -> bool) -> BoundEvent {
        let unbound = BoundEvent { event, button: None, hotkey: None };
        let (device, code) = match event.kind {
            EventKind::KEY_DOWN | EventKind::KEY_UP => (Device::Keyboard, event.code),
            // Text is looked up too, so that a hotkey's letter does not reach the game.
            EventKind::TEXT => {
                (Device::Keyboard, char::from_u32(event.code).map_or(0, |typed| Key::typing(typed).0))
            }
            EventKind::GAMEPAD_DOWN | EventKind::GAMEPAD_UP => (Device::Gamepad, event.code),
            _ => return unbound,
        };
        let mut bound = self
            .bindings
            .iter()
            .filter(|(chord, action)| (chord.device, chord.code) == (device, code) && counts(*action));
        if unbound.is_release() {
            // Only rewinding lasts, and it ends whatever is held by then.
            let rewinds = bound.any(|(_, action)| *action == Action::Hotkey(Hotkey::Rewind));
            return BoundEvent { hotkey: rewinds.then_some(Hotkey::Rewind), ..unbound };
        }
        let fitting = bound.filter(|(chord, _)| chord.modifiers & held == chord.modifiers);
        match fitting.max_by_key(|(chord, _)| chord.modifiers.count_ones()).map(|(_, action)| *action) {
            Some(Action::Hotkey(hotkey)) => BoundEvent { hotkey: Some(hotkey), ..unbound },
            Some(Action::Button(player, button)) if unbound.is_press() => {
                let player = if device == Device::Gamepad { event.device as usize - 1 } else { player };
                BoundEvent { button: Some((player, button)), ..unbound }
            }
            _ => unbound,
        }
    }

    /// Returns these bindings as they apply to a layout.
    ///
    /// A usual key goes by its position. The user's own, and a shortcut such as Ctrl+C, go by their letter, and by
    /// its position only in a layout that lacks the letter.
    pub(super) fn on_layout(&self, layout: &KeyboardLayout) -> Self {
        let is_positional =
            |(chord, action): &(Chord, Action)| chord.modifiers == 0 && !self.own_keys.contains(action);
        let moved = |(chord, action): &(Chord, Action)| {
            let letter = char::from_u32(chord.code).filter(char::is_ascii_lowercase);
            let key = layout.key_at(letter.filter(|_| chord.device == Device::Keyboard)?)?;
            Some((Chord { code: key.0, ..*chord }, *action))
        };
        let (positional, lettered): (Vec<_>, Vec<_>) = self.bindings.iter().copied().partition(is_positional);
        let lacking = lettered.iter().filter(|(chord, _)| !layout.has(Key(chord.code))).filter_map(moved);
        let mut placed = Self { bindings: lettered.clone(), ..self.clone() };
        // The screen names a control by its first key, so a letter that the font lacks follows the Latin one there.
        let is_legible = |(chord, _): (Chord, Action)| {
            char::from_u32(chord.code).is_none_or(|key| Font::shared().has(key))
        };
        let needs_name = |binding: &&(Chord, Action)| {
            !layout.has(Key(binding.0.code)) && moved(binding).is_some_and(|moved| !is_legible(moved))
        };
        positional.iter().filter(needs_name).for_each(|binding| placed.add_if_free(*binding));
        for binding in lacking.chain(positional.iter().map(|binding| moved(binding).unwrap_or(*binding))) {
            placed.add_if_free(binding);
        }
        // An action whose position has gone to a key of the user's keeps its letter.
        for (chord, action) in positional {
            if placed.chords(chord.device, action).next().is_none() {
                placed.add_if_free((chord, action));
            }
        }
        placed
    }

    pub(super) fn has(&self, chord: Chord) -> bool {
        self.bindings.iter().any(|(bound, _)| *bound == chord)
    }

    fn add_if_free(&mut self, (chord, action): (Chord, Action)) {
        if !self.has(chord) {
            self.bindings.push((chord, action));
        }
    }

    pub(super) fn chords(&self, device: Device, wanted: Action) -> impl Iterator<Item = Chord> {
        self.bindings
            .iter()
            .filter(move |(chord, action)| (chord.device, *action) == (device, wanted))
            .map(|(chord, _)| *chord)
    }

    /// Lays the user's bindings over these, leaving out any wrong line. Returns the errors with their lines.
    pub fn rebind(&mut self, device: Device, rebindings: &[Rebinding]) -> Vec<(usize, String)> {
        let (before, table) = (self.clone(), device.table());
        let (accepted, mut errors) = rebinding::parse_all(device, rebindings);
        self.bindings.retain(|(chord, action)| {
            chord.device != device || accepted.iter().all(|new| new.action != *action)
        });
        for ParsedRebinding { line, name, action, chords } in &accepted {
            match device {
                Device::Keyboard => self.own_keys.push(*action),
                Device::Gamepad => self.face_buttons.keep(*action, chords),
            }
            for chord in chords {
                let loser = self
                    .bindings
                    .extract_if(.., |(default, _)| default == chord)
                    .next()
                    .map(|(_, loser)| loser);
                self.bindings.push((*chord, *action));
                let is_unbound = |loser: &Action| self.chords(device, *loser).next().is_none();
                if let Some((_, loser)) =
                    actions(device).find(|(known, _)| Some(*known) == loser.filter(is_unbound))
                {
                    let taken = chord.settings_name();
                    let advice = format!("bind {loser} too, or set it to []");
                    errors.push((*line, format!("{table}.{name} takes {taken} from {loser}; {advice}")));
                }
            }
        }
        let is_bound = |hotkey| self.chords(Device::Keyboard, Action::Hotkey(hotkey)).next().is_some();
        if let Some(last) = accepted.last().filter(|_| !is_bound(Hotkey::Pause) && !is_bound(Hotkey::Quit)) {
            let error = "keys: with no key for pause or quit there is no way out, so the usual keys stay";
            errors.push((last.line, error.to_owned()));
            *self = before;
        }
        errors
    }

    /// Returns each action of a device, with its chords as the settings spell them.
    pub fn listing(&self, device: Device) -> Vec<(&'static str, Vec<String>)> {
        actions(device)
            .map(|(action, name)| (name, self.chords(device, action).map(Chord::settings_name).collect()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::{Buttons, EventFlags};

    #[test]
    fn every_default_chord_is_read_and_bound_once() {
        let Keymap { bindings, .. } = Keymap::default();
        let written = ACTIONS.iter().flat_map(|(_, _, keys, buttons)| [keys, buttons]);
        assert_eq!(bindings.len(), written.flat_map(|chords| chords.split_whitespace()).count());
        for (chord, _) in &bindings {
            assert_eq!(
                bindings.iter().filter(|(other, _)| other == chord).count(),
                1,
                "{}",
                chord.settings_name()
            );
        }
    }

    #[test]
    fn the_chord_with_the_most_held_counts_and_a_release_is_never_a_hotkeys() {
        let bind = |down, flags| Keymap::default().bind(Event::key(Key::typing('c'), down, flags));
        assert_eq!(bind(true, EventFlags::SHIFT).button, Some((0, Buttons::X)));
        assert_eq!(bind(true, EventFlags::CONTROL | EventFlags::SHIFT).hotkey, Some(Hotkey::Quit));
        assert_eq!(bind(false, EventFlags::CONTROL).hotkey, None);
    }

    /// Returns the bindings that differ from the default ones, and the errors.
    fn rebound(device: Device, lines: &[(&str, &[&str])]) -> (Vec<String>, Vec<(usize, String)>) {
        let rebinding = |(line, (action, chords)): (usize, &(&str, &[&str]))| Rebinding {
            line,
            action: action.to_string(),
            chords: chords.iter().map(ToString::to_string).collect(),
        };
        let (mut keymap, default) = (Keymap::default(), Keymap::default().listing(device));
        let errors = keymap.rebind(device, &(1..).zip(lines).map(rebinding).collect::<Vec<_>>());
        let changed = keymap.listing(device).into_iter().filter(|row| !default.contains(row));
        (changed.map(|(name, chords)| format!("{name}={}", chords.join(","))).collect(), errors)
    }

    #[test]
    fn two_actions_can_trade_places_and_one_can_have_several_chords_or_none() {
        let (changed, errors) =
            rebound(Device::Gamepad, &[("a", &["b", "rt", "B"]), ("B", &["a"]), ("rewind", &[])]);
        assert_eq!((changed.join(" "), errors), ("a=B,RT b=A rewind=".to_owned(), vec![]));
    }

    #[test]
    fn a_conflict_names_both_sides_and_the_first_wins() {
        let (changed, errors) = rebound(Device::Keyboard, &[("a", &["z"]), ("pause", &["p", "Z"])]);
        assert_eq!(changed, ["a=Z"]);
        assert_eq!(errors, [(2, "keys.pause: Z is bound to a already, on line 1".to_owned())]);
    }

    #[test]
    fn a_default_key_can_be_taken_and_an_action_left_bare_is_named() {
        let (changed, errors) =
            rebound(Device::Keyboard, &[("up", &["w"]), ("down", &["s"]), ("p2_down", &[])]);
        assert_eq!(changed, ["up=W", "down=S", "p2_up=", "p2_down="]);
        assert_eq!(errors, [(1, "keys.up takes W from p2_up; bind p2_up too, or set it to []".to_owned())]);
    }

    #[test]
    fn a_wrong_line_costs_only_itself() {
        let lines: [(_, &[_]); 4] = [("rewnid", &["RT"]), ("p2_a", &["RT"]), ("x", &["RS"]), ("x", &["LS"])];
        let (changed, errors) = rebound(Device::Gamepad, &lines);
        assert_eq!((changed, errors.len()), (vec!["x=RS".to_owned()], 3));
        for ((_, error), words) in
            errors.iter().zip(["mean \"rewind\"?", "the same bindings", "line 3 binds it"])
        {
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn a_modifier_alone_can_be_a_button_but_no_hotkey() {
        let (changed, errors) = rebound(Device::Keyboard, &[("a", &["control"]), ("pause", &["Shift"])]);
        assert!(changed == ["a=Ctrl"] && errors[0].1.contains("as in \"Shift+X\""), "{changed:?} {errors:?}");
    }

    #[test]
    fn there_is_always_a_key_that_leads_out() {
        let (changed, errors) = rebound(Device::Keyboard, &[("quit", &[]), ("a", &["Esc"])]);
        assert!(changed.is_empty() && errors[1].1.contains("no way out"), "{changed:?} {errors:?}");
    }
}
