//! Reads and checks the user's own bindings.

use super::action::{ACTIONS, Action};
use super::chord::{Chord, Device};
use crate::text::{cut, folded, nearest};

const MAX_CHORDS_PER_ACTION: usize = 8;

/// One line of the settings' `keys` or `gamepad`.
pub struct Rebinding {
    pub line: usize,
    pub action: String,
    pub chords: Vec<String>,
}

/// Returns the lines that are right, and an error with its line for each of the others.
pub(super) fn parse_all(
    device: Device,
    rebindings: &[Rebinding],
) -> (Vec<ParsedRebinding>, Vec<(usize, String)>) {
    let (mut accepted, mut errors) = (Vec::new(), Vec::new());
    for rebinding in rebindings {
        match ParsedRebinding::parse(device, rebinding, &accepted) {
            Ok(parsed) => accepted.push(parsed),
            Err(error) => {
                let (table, action) = (device.table(), cut(&rebinding.action, 32));
                errors.push((rebinding.line, format!("{table}.{action}: {error}")));
            }
        }
    }
    (accepted, errors)
}

pub(super) struct ParsedRebinding {
    pub line: usize,
    pub name: &'static str,
    pub action: Action,
    pub chords: Vec<Chord>,
}

impl ParsedRebinding {
    fn parse(device: Device, rebinding: &Rebinding, earlier: &[Self]) -> Result<Self, String> {
        let (action, name) = action_named(device, &cut(&rebinding.action, 32))?;
        if let Some(same) = earlier.iter().find(|other| other.action == action) {
            return Err(format!(
                "line {} binds it already; give several as a list, like [\"A\", \"B\"]",
                same.line
            ));
        }
        if rebinding.chords.len() > MAX_CHORDS_PER_ACTION {
            return Err(format!("it is over the limit of {MAX_CHORDS_PER_ACTION} bindings for one action"));
        }
        let mut chords = Vec::new();
        for text in &rebinding.chords {
            let chord = Chord::parse(device, text)?;
            if chord.is_modifier_key() && matches!(action, Action::Hotkey(_)) {
                let name = chord.settings_name();
                return Err(format!(
                    "only a game's button can be {name} alone; add a key, as in \"{name}+X\""
                ));
            }
            if let Some(rival) = earlier.iter().find(|other| other.chords.contains(&chord)) {
                let Self { name, line, .. } = rival;
                return Err(format!("{} is bound to {name} already, on line {line}", chord.settings_name()));
            }
            chords.extend((!chords.contains(&chord)).then_some(chord));
        }
        Ok(Self { line: rebinding.line, name, action, chords })
    }
}

/// Returns the actions that `device` can bind, with their names in the settings.
pub(super) fn actions(device: Device) -> impl Iterator<Item = (Action, &'static str)> + Clone {
    let all = ACTIONS.iter().map(|(action, name, ..)| (*action, *name));
    all.filter(move |(action, _)| device == Device::Keyboard || !matches!(action, Action::Button(1.., _)))
}

fn action_named(device: Device, name: &str) -> Result<(Action, &'static str), String> {
    let find = |device| actions(device).find(|(_, known)| folded(known) == folded(name));
    find(device).ok_or_else(|| match nearest(name, actions(device).map(|(_, known)| known)) {
        _ if find(Device::Keyboard).is_some() => "every player's gamepad has the same bindings".to_owned(),
        near if near.is_empty() => "there is no such action; `arcade settings` lists them".to_owned(),
        near => format!("there is no such action{near}"),
    })
}
