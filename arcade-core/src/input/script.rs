//! `--input` scripts: `30 up` taps at tick 30, `40-90 left` holds, and `p2 45 a` is player two.

use super::input_needs::InputNeeds;
use super::script_events::ScriptEvents;
use crate::assets::decode_text;
use crate::read_limit::read_up_to;
use crate::text::excerpt;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::abi::MAX_PLAYERS;
use arcade_api::{Buttons, Input};
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

const MAX_BYTES: usize = 64 << 20;

const BUTTONS: [(&str, Buttons); 14] = [
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("a", Buttons::A),
    ("b", Buttons::B),
    ("x", Buttons::X),
    ("y", Buttons::Y),
    ("l", Buttons::L),
    ("r", Buttons::R),
    ("start", Buttons::START),
    ("select", Buttons::SELECT),
    ("click", Buttons::CLICK),
    ("right_click", Buttons::RIGHT_CLICK),
];

/// One line. A script may have millions, so it is kept small.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hold {
    first: u32,
    /// This holds the line's place in the script, in big-endian. Three bytes count the lines of `MAX_BYTES`.
    place: [u8; 3],
    /// This holds the player and the button, as an index into `Script::held_until`.
    control: u8,
    last: u32,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// The holds are in the order of their first ticks.
    holds: Arc<Vec<Hold>>,
    events: Arc<ScriptEvents>,
    begun: usize,
    next_tick: u64,
    /// This holds the last tick of each player's buttons that are down, since lines may overlap.
    held_until: [Option<u32>; MAX_PLAYERS * BUTTONS.len()],
    input: Input,
}

impl Default for Script {
    fn default() -> Self {
        Self::of(Arc::default(), Arc::default())
    }
}

impl Script {
    fn of(holds: Arc<Vec<Hold>>, events: Arc<ScriptEvents>) -> Self {
        Self { holds, events, begun: 0, next_tick: 0, held_until: [None; _], input: Input::default() }
    }

    /// `path` may be a pipe.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&decode_text(&read_up_to(&File::open(path)?, MAX_BYTES)?)?);
        read().with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (mut holds, mut events) = (Vec::new(), ScriptEvents::default());
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if !line.is_empty() {
                let [_, place @ ..] = (holds.len() as u32).to_be_bytes();
                holds.extend(parse_line(line, place, &mut events).with_context(|| format!("line {number}"))?);
            }
        }
        // The presses of one tick keep the order of their lines. A stable sort would need a second list.
        holds.sort_unstable_by_key(|hold| (hold.first, hold.place));
        events.finish();
        Ok(Self::of(holds.into(), events.into()))
    }

    pub fn has_lines_for(&self, player: usize) -> bool {
        self.holds.iter().any(|hold| usize::from(hold.control) / BUTTONS.len() == player)
    }

    /// Returns the input for `tick`. Asking for ticks in order is quickest.
    pub fn input(&mut self, tick: u64) -> &Input {
        if tick != self.next_tick {
            *self = Self::of(self.holds.clone(), self.events.clone());
            tick.checked_sub(1).inspect(|before| self.step(*before));
        }
        self.step(tick);
        self.events.fill(tick, &mut self.input.events);
        &self.input
    }

    /// Returns that input less what the game has not asked for, which a player could not give it either.
    pub fn input_for(&mut self, tick: u64, needs: InputNeeds) -> &Input {
        self.input(tick);
        self.input.events.retain(|event| needs.admit(event));
        &self.input
    }

    fn step(&mut self, tick: u64) {
        self.next_tick = tick + 1;
        self.input.advance();
        self.input.tick = tick;
        for (control, until) in self.held_until.iter_mut().enumerate() {
            if until.take_if(|last| u64::from(*last) < tick).is_some() {
                self.input.pads[control / BUTTONS.len()].release(BUTTONS[control % BUTTONS.len()].1);
            }
        }
        while let Some(hold) = self.holds.get(self.begun).filter(|hold| u64::from(hold.first) <= tick) {
            // After a jump, a hold may be over already.
            if u64::from(hold.last) >= tick {
                let control = usize::from(hold.control);
                self.input.pads[control / BUTTONS.len()].press(BUTTONS[control % BUTTONS.len()].1);
                self.held_until[control] = self.held_until[control].max(Some(hold.last));
            }
            self.begun += 1;
        }
    }
}

/// Returns `None` for a line that has gone to `events`.
fn parse_line(line: &str, place: [u8; 3], events: &mut ScriptEvents) -> Result<Option<Hold>> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (player, rest) = match word.strip_prefix(['p', 'P']) {
        Some(number) => {
            let player = number.parse().ok().filter(|player| (1..=MAX_PLAYERS).contains(player));
            let fault = || format!("\"{}\" is no player; write p1 to p{MAX_PLAYERS}", excerpt(word));
            (player.with_context(fault)? - 1, rest)
        }
        None => (0, line),
    };
    ensure!(!rest.is_empty(), "a tick and a button are missing");
    let event_line = ScriptEvents::split(rest);
    let (ticks, name) = event_line.or_else(|| rest.rsplit_once(char::is_whitespace)).unwrap_or(("", rest));
    let (first, last) = ticks.split_once(['-', '–']).unwrap_or((ticks, ticks));
    let (Ok(first), Ok(last)) = (first.trim().parse::<u32>(), last.trim().parse::<u32>()) else {
        bail!("expected a tick and a button, like \"30 up\" or \"40-90 left\", not \"{}\"", excerpt(line));
    };
    ensure!(first <= last, "the hold ends at {last}, before it starts at {first}");
    if event_line.is_some() {
        return events.add(player, (first, last), name).map(|()| None);
    }
    let button =
        BUTTONS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).with_context(|| {
            let known = BUTTONS.map(|(name, _)| name).join(", ");
            format!(
                "\"{}\" is no button; write one of {known}, or key, mouse, stick or trigger",
                excerpt(name)
            )
        })?;
    Ok(Some(Hold { first, place, control: (player * BUTTONS.len() + button) as u8, last }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_holds_and_players() {
        let mut script = Script::parse("2-3 left\n1 up\n3 left\np2 1 a\n1 down").unwrap();
        let inputs: Vec<Input> = (0..5).map(|tick| script.input(tick).clone()).collect();
        let held: Vec<_> = inputs.iter().map(|input| input.held).collect();
        assert_eq!(
            held,
            [Buttons::NONE, Buttons::UP | Buttons::DOWN, Buttons::LEFT, Buttons::LEFT, Buttons::NONE]
        );
        assert_eq!(inputs[1].presses().collect::<Vec<_>>(), [Buttons::UP, Buttons::DOWN]);
        assert_eq!((inputs[1].pads[1].pressed, inputs[4].released), (Buttons::A, Buttons::LEFT));
    }

    #[test]
    fn a_tap_after_a_tap_is_released_first_and_an_overlap_is_not() {
        let mut script = Script::parse("1 a\n2 a\n1-2 b\n2 b").unwrap();
        let Input { pads: [pad, ..], .. } = *script.input(2);
        assert_eq!((pad.released, pad.pressed), (Buttons::A, Buttons::A | Buttons::B));
        assert_eq!(script.input(3).released, Buttons::A | Buttons::B);
    }

    #[test]
    fn a_script_as_people_type_it_reads_like_a_clean_one() {
        let typed = Script::parse("# turn\r\n\r\n 30\tUP  # now\rP2 40 – 90\u{a0}Left").unwrap();
        assert_eq!(typed.holds, Script::parse("30 up\np2 40-90 left").unwrap().holds);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let error = |text| format!("{:#}", Script::parse(text).unwrap_err());
        assert!(error("1 up\n2 jump").starts_with("line 2: \"jump\" is no button"));
        assert!(error("up 3").contains("expected a tick and a button"));
        assert!(error("1 2 up").contains("expected a tick and a button"));
        assert!(error("9-3 up").contains("before it starts"));
        assert!(error("p5 1 up").contains("p1 to p4"));
        assert!(error("p1").contains("missing"));
        for (line, advice) in [
            ("1 key crtl", "did you mean \"Ctrl\"?"),
            ("1 key ctrl+w", "a line of its own"),
            ("key w", "expected a tick"),
            ("p2 1 mouse 1 1", "leave p2 out"),
            ("1 mouse 5", "\"mouse X Y\""),
            ("1 stick up 1 1", "left or right"),
            ("1 stick left 0.5 0", "from -100 to 100"),
            ("1 trigger left -1", "from 0 to 100"),
        ] {
            assert!(error(line).contains(advice), "{}", error(line));
        }
    }

    #[test]
    fn keys_that_overlap_stay_down_and_a_later_stick_or_mouse_takes_over() {
        let text = "2-4 KEY Shift\n1-2 key shift\n5 key shift\n1-9 mouse 5 −2\n3 mouse 7 0\n\
                    p2 1-9 stick right 1 1\np2 1 – 2 Stick Right 100 -50";
        let mut script = Script::parse(text).unwrap();
        let inputs: Vec<Input> = (0..7).map(|tick| script.input(tick).clone()).collect();
        let ticks = |is_so: fn(&Input) -> bool| Vec::from_iter((0..7).filter(|tick| is_so(&inputs[*tick])));
        assert_eq!(ticks(|input| input.is_key_down(arcade_api::Key::SHIFT)), [1, 2, 3, 4, 5]);
        assert_eq!(ticks(|input| input.was_key_pressed(arcade_api::Key::SHIFT)), [1, 5]);
        assert_eq!([2, 3, 4].map(|tick| inputs[tick].mouse_delta()), [(5, -2), (7, 0), (0, 0)]);
        assert_eq!(ticks(|input| input.right_stick(1) == (32_767, -16_383)), [1, 2]);
        assert_eq!(script.input(3), &inputs[3]);
        assert_eq!(script.input_for(4, InputNeeds::default()).events, []);
    }
}
