//! The user's own bindings, laid over the usual ones.

use super::chord::{Chord, Device};
use super::keymap::{Hotkey, Keymap, USES, Use};
use crate::text::{cut, folded, nearest};

const MAX_CHORDS_EACH: usize = 8;

/// One line of the settings' `keys` or `gamepad`.
pub struct Rebinding {
    pub line: usize,
    pub action: String,
    pub chords: Vec<String>,
}

impl Keymap {
    /// A wrong line is left out and the rest count. Returns what is wrong, by line.
    pub fn rebind(&mut self, device: Device, wishes: &[Rebinding]) -> Vec<(usize, String)> {
        let (before, table) = (self.clone(), device.table());
        let (mut granted, mut faults) = (Vec::<Granted>::new(), Vec::new());
        for wish in wishes {
            match Granted::of(device, wish, &granted) {
                Ok(binding) => granted.push(binding),
                Err(fault) => faults.push((wish.line, format!("{table}.{}: {fault}", cut(&wish.action, 32)))),
            }
        }
        self.0.retain(|(chord, what)| chord.device != device || granted.iter().all(|new| new.what != *what));
        for Granted { line, name, what, chords } in &granted {
            for chord in chords {
                let loser = self.0.extract_if(.., |(usual, _)| usual == chord).next().map(|(_, loser)| loser);
                self.0.push((*chord, *what));
                let is_left_bare = |loser: &Use| self.chords(device, *loser).next().is_none();
                if let Some((_, loser)) =
                    uses(device).find(|(known, _)| Some(*known) == loser.filter(is_left_bare))
                {
                    let taken = chord.spelled();
                    let advice = format!("bind {loser} too, or set it to []");
                    faults.push((*line, format!("{table}.{name} takes {taken} from {loser}; {advice}")));
                }
            }
        }
        let is_bound = |hotkey| self.chords(Device::Keyboard, Use::Hotkey(hotkey)).next().is_some();
        if let Some(last) = granted.last().filter(|_| !is_bound(Hotkey::Pause) && !is_bound(Hotkey::Quit)) {
            let fault = "keys: with no key for pause or quit there is no way out, so the usual keys stay";
            faults.push((last.line, fault.to_owned()));
            *self = before;
        }
        faults
    }

    /// Each action of a device, with its chords as the settings spell them.
    pub fn listing(&self, device: Device) -> Vec<(&'static str, Vec<String>)> {
        uses(device)
            .map(|(what, name)| (name, self.chords(device, what).map(Chord::spelled).collect()))
            .collect()
    }
}

struct Granted {
    line: usize,
    name: &'static str,
    what: Use,
    chords: Vec<Chord>,
}

impl Granted {
    fn of(device: Device, wish: &Rebinding, earlier: &[Self]) -> Result<Self, String> {
        let (what, name) = use_named(device, &cut(&wish.action, 32))?;
        if let Some(same) = earlier.iter().find(|other| other.what == what) {
            return Err(format!(
                "line {} binds it already; give several as a list, like [\"A\", \"B\"]",
                same.line
            ));
        }
        if wish.chords.len() > MAX_CHORDS_EACH {
            return Err(format!("it is over the limit of {MAX_CHORDS_EACH} bindings for one action"));
        }
        let mut chords = Vec::new();
        for text in &wish.chords {
            let chord = Chord::parse(device, text)?;
            if let Some(rival) = earlier.iter().find(|other| other.chords.contains(&chord)) {
                let Self { name, line, .. } = rival;
                return Err(format!("{} is bound to {name} already, on line {line}", chord.spelled()));
            }
            chords.extend((!chords.contains(&chord)).then_some(chord));
        }
        Ok(Self { line: wish.line, name, what, chords })
    }
}

fn uses(device: Device) -> impl Iterator<Item = (Use, &'static str)> + Clone {
    let all = USES.iter().map(|(what, name, ..)| (*what, *name));
    all.filter(move |(what, _)| device == Device::Keyboard || !matches!(what, Use::Button(1.., _)))
}

fn use_named(device: Device, name: &str) -> Result<(Use, &'static str), String> {
    let find = |device| uses(device).find(|(_, known)| folded(known) == folded(name));
    find(device).ok_or_else(|| match nearest(name, uses(device).map(|(_, known)| known)) {
        _ if find(Device::Keyboard).is_some() => "every player's gamepad has the same bindings".to_owned(),
        near if near.is_empty() => "there is no such action; `arcade settings` lists them".to_owned(),
        near => format!("there is no such action{near}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bindings that differ from the usual ones, and the faults.
    fn rebound(device: Device, lines: &[(&str, &[&str])]) -> (Vec<String>, Vec<(usize, String)>) {
        let wish = |(line, (action, chords)): (usize, &(&str, &[&str]))| Rebinding {
            line,
            action: action.to_string(),
            chords: chords.iter().map(ToString::to_string).collect(),
        };
        let (mut keymap, usual) = (Keymap::default(), Keymap::default().listing(device));
        let faults = keymap.rebind(device, &(1..).zip(lines).map(wish).collect::<Vec<_>>());
        let changed = keymap.listing(device).into_iter().filter(|row| !usual.contains(row));
        (changed.map(|(name, chords)| format!("{name}={}", chords.join(","))).collect(), faults)
    }

    #[test]
    fn two_actions_can_trade_places_and_one_can_have_several_chords_or_none() {
        let (changed, faults) =
            rebound(Device::Gamepad, &[("a", &["b", "rt", "B"]), ("B", &["a"]), ("rewind", &[])]);
        assert_eq!((changed.join(" "), faults), ("a=B,RT b=A rewind=".to_owned(), vec![]));
    }

    #[test]
    fn a_conflict_names_both_sides_and_the_first_wins() {
        let (changed, faults) = rebound(Device::Keyboard, &[("a", &["z"]), ("pause", &["p", "Z"])]);
        assert_eq!(changed, ["a=Z"]);
        assert_eq!(faults, [(2, "keys.pause: Z is bound to a already, on line 1".to_owned())]);
    }

    #[test]
    fn a_usual_key_can_be_taken_and_an_action_left_bare_is_named() {
        let (changed, faults) =
            rebound(Device::Keyboard, &[("up", &["w"]), ("down", &["s"]), ("p2_down", &[])]);
        assert_eq!(changed, ["up=W", "down=S", "p2_up=", "p2_down="]);
        assert_eq!(faults, [(1, "keys.up takes W from p2_up; bind p2_up too, or set it to []".to_owned())]);
    }

    #[test]
    fn a_wrong_line_costs_only_itself() {
        let lines: [(_, &[_]); 4] = [("rewnid", &["RT"]), ("p2_a", &["RT"]), ("x", &["RS"]), ("x", &["LS"])];
        let (changed, faults) = rebound(Device::Gamepad, &lines);
        assert_eq!((changed, faults.len()), (vec!["x=RS".to_owned()], 3));
        for ((_, fault), words) in
            faults.iter().zip(["mean \"rewind\"?", "the same bindings", "line 3 binds it"])
        {
            assert!(fault.contains(words), "{fault}");
        }
    }

    #[test]
    fn there_is_always_a_key_that_leads_out() {
        let (changed, faults) = rebound(Device::Keyboard, &[("quit", &[]), ("a", &["Esc"])]);
        assert!(changed.is_empty() && faults[1].1.contains("no way out"), "{changed:?} {faults:?}");
    }
}
