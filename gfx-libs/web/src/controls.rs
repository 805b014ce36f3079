//! Turns a page's input into events, and knows what it holds.

use crate::protocol::{FromPage, PadState, Role};
use crate::rate_limit::RateLimit;
use arcade_api::prelude::*;
use arcade_api::{GamepadAxis, GamepadButton};
use std::time::Instant;

/// The owner has the touch pad and four gamepads. A guest's page joins all its controls into the first.
const MAX_PADS: usize = 5;
/// Each request for a pad, and each withdrawal, changes the host's screen.
const REQUESTS_PER_SECOND: u32 = 2;
const REQUESTS_AT_ONCE: u32 = 8;
const OWNERS_EVENTS: [EventKind; 10] = [
    EventKind::KEY_DOWN,
    EventKind::KEY_UP,
    EventKind::KEY_LABEL,
    EventKind::MOUSE_MOVE,
    EventKind::MOUSE_DOWN,
    EventKind::MOUSE_UP,
    EventKind::MOUSE_DELTA,
    EventKind::WHEEL,
    EventKind::FOCUS,
    EventKind::HIDDEN,
];

pub struct Controls {
    role: Role,
    /// This is the viewer's number.
    number: u32,
    /// A guest's pad counts only while they are a player.
    player: u32,
    pads: [Option<PadState>; MAX_PADS],
    /// The core has last heard that the owner is away. A press then says otherwise.
    is_away: bool,
    requests: RateLimit,
}

impl Controls {
    pub fn new(role: Role, number: u32, now: Instant) -> Self {
        let requests = RateLimit::new(REQUESTS_PER_SECOND, REQUESTS_AT_ONCE, now);
        Self { role, number, player: 0, pads: Default::default(), is_away: true, requests }
    }

    /// Returns whether this is the owner's page, and the owner is at it.
    pub fn is_in_use(&self) -> bool {
        !self.is_away
    }

    /// The core begins each new player with nothing held.
    pub fn set_player(&mut self, player: u32) {
        if std::mem::replace(&mut self.player, player) != player {
            self.pads = Default::default();
        }
    }

    /// What the role may not send is ignored.
    pub fn follow(&mut self, message: FromPage, events: &mut Vec<Event>, now: Instant) {
        let each =
            |text: &str, kind| Vec::from_iter(text.chars().map(|letter| Event::new(kind, letter.into())));
        if self.role == Role::Owner {
            self.follow_presence(&message, events);
        }
        match (self.role, message) {
            (Role::Guest, FromPage::WantsPad(wants)) if self.requests.allows(1, now) => {
                events.push(Event::pad_request(self.number, wants))
            }
            (Role::Guest, FromPage::Pad(state)) if self.player > 0 && state.device == 0 => {
                self.move_pad(state, events)
            }
            (Role::Owner, FromPage::Pad(state)) if state.device < MAX_PADS => self.move_pad(state, events),
            (Role::Owner, FromPage::Unplug(device)) if device < MAX_PADS => self.unplug(device, events),
            (Role::Owner, FromPage::Event(kind, code, flags, x, y))
                if OWNERS_EVENTS.contains(&EventKind(kind)) =>
            {
                events.push(Event { flags: EventFlags(flags), ..Event::new(EventKind(kind), code).at(x, y) })
            }
            (Role::Owner, FromPage::Text(text)) => events.extend(each(&text, EventKind::TEXT)),
            (Role::Owner, FromPage::Paste(text)) => events.extend(each(&text, EventKind::PASTE)),
            _ => {}
        }
    }

    /// Lets go of everything. For the owner, that pauses the game.
    pub fn release(&mut self, events: &mut Vec<Event>) {
        let devices = self.pads.into_iter().flatten().map(|pad| pad.device);
        devices.for_each(|device| self.move_pad(PadState { device, ..PadState::default() }, events));
        if self.role == Role::Owner {
            self.is_away = true;
            events.extend(away());
        }
    }

    fn follow_presence(&mut self, message: &FromPage, events: &mut Vec<Event>) {
        let is_press = match *message {
            FromPage::Event(kind, code, ..) if EventKind(kind) == EventKind::FOCUS => {
                return self.is_away = code == 0;
            }
            FromPage::Event(kind, ..) => {
                [EventKind::KEY_DOWN, EventKind::MOUSE_DOWN].contains(&EventKind(kind))
            }
            FromPage::Pad(state) => state.buttons != 0,
            _ => false,
        };
        if is_press && std::mem::take(&mut self.is_away) {
            events.extend([Event::new(EventKind::HIDDEN, 0), Event::new(EventKind::FOCUS, 1)]);
        }
    }

    fn unplug(&mut self, device: usize, events: &mut Vec<Event>) {
        events.extend(self.pads[device].take().map(|_| Event::gamepad_plug(device as u32, false)));
    }

    fn move_pad(&mut self, state: PadState, events: &mut Vec<Event>) {
        let before = self.pads[state.device].replace(state).unwrap_or_default();
        let device = if self.role == Role::Guest { self.number } else { state.device as u32 };
        // Releases come first, so that opposite directions are never held together.
        for (changed, down) in
            [(before.buttons & !state.buttons, false), (state.buttons & !before.buttons, true)]
        {
            let buttons = (0..=GamepadButton::RIGHT.0).filter(|button| changed & 1 << button != 0);
            events.extend(buttons.map(|button| Event::gamepad_button(device, GamepadButton(button), down)));
        }
        let moved = (0..).zip(state.axes).filter(|(axis, position)| before.axes[*axis as usize] != *position);
        events.extend(
            moved.map(|(axis, (x, y))| Event::gamepad_axis(device, GamepadAxis(axis), x.into(), y.into())),
        );
    }
}

/// These events say that the owner neither sees nor steers the game.
pub fn away() -> [Event; 2] {
    [Event::new(EventKind::FOCUS, 0), Event::new(EventKind::HIDDEN, 1)]
}
