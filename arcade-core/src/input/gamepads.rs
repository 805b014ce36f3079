//! Tracks who has which gamepad, and what each holds. A lib's events go in, and a game's come out.

use super::stick::{apply_dead_zone, directions};
use arcade_api::abi::MAX_PLAYERS;
use arcade_api::{Event, EventKind, GamepadAxis, GamepadButton};

#[derive(Default)]
pub struct Gamepads {
    /// The dead zone is in percent of full tilt.
    pub dead_zone: u32,
    /// Each player has one slot.
    slots: [Slot; MAX_PLAYERS],
}

#[derive(Default)]
struct Slot {
    /// The lib's number for the gamepad here, if there is one.
    device: Option<u32>,
    /// The name stays when the gamepad goes, so that one that comes back finds its own slot.
    name: String,
    /// Each button that is down has its bit set.
    held: u32,
    axes: [(i32, i32); 4],
}

impl Gamepads {
    /// Returns the gamepad's player, or `None` if every slot is taken.
    pub fn plug(&mut self, device: u32, name: &str) -> Option<usize> {
        let free = || (0..MAX_PLAYERS).filter(|player| self.slots[*player].device.is_none());
        let own = free().find(|player| self.slots[*player].name == name);
        let player = self.player_of(device).or(own).or(free().next())?;
        (self.slots[player].device, self.slots[player].name) = (Some(device), name.to_owned());
        Some(player)
    }

    /// Returns the events that let go of all that the player's gamepad held.
    pub fn unplug(&mut self, player: usize) -> Vec<Event> {
        let mut events = Vec::new();
        (0..4).for_each(|axis| self.move_axis(player, GamepadAxis(axis), (0, 0), &mut events));
        (0..u32::BITS).for_each(|button| self.press(player, button, false, &mut events));
        self.slots[player].device = None;
        events
    }

    pub fn player_of(&self, device: u32) -> Option<usize> {
        self.slots.iter().position(|slot| slot.device == Some(device))
    }

    /// Returns each gamepad's player and name.
    pub fn plugged(&self) -> impl Iterator<Item = (usize, &str)> {
        let slots = self.slots.iter().enumerate();
        slots.filter(|(_, slot)| slot.device.is_some()).map(|(player, slot)| (player, &*slot.name))
    }

    /// Returns a bit for each button that is down.
    pub fn held(&self, player: usize) -> u32 {
        self.slots[player].held
    }

    /// Returns the position of each stick and trigger that is not at rest, as a game's event.
    pub fn moved_axes(&self) -> impl Iterator<Item = Event> {
        let all = (1..).zip(&self.slots).flat_map(|(device, slot)| {
            (0..)
                .zip(slot.axes)
                .map(move |(axis, (x, y))| Event::gamepad_axis(device, GamepadAxis(axis), x, y))
        });
        all.filter(|event| (event.x, event.y) != (0, 0))
    }

    /// Turns a lib's event for a button or an axis into a game's events. One that changes nothing gives none.
    pub fn translate(&mut self, event: Event) -> Vec<Event> {
        let mut events = Vec::new();
        let Some(player) = self.player_of(event.device) else { return events };
        match event.kind {
            EventKind::GAMEPAD_DOWN | EventKind::GAMEPAD_UP if event.code <= GamepadButton::RIGHT.0 => {
                self.press(player, event.code, event.kind == EventKind::GAMEPAD_DOWN, &mut events)
            }
            EventKind::GAMEPAD_AXIS if event.code <= GamepadAxis::RIGHT_TRIGGER.0 => {
                let position = apply_dead_zone((event.x, event.y), self.dead_zone);
                self.move_axis(player, GamepadAxis(event.code), position, &mut events)
            }
            _ => {}
        }
        events
    }

    fn press(&mut self, player: usize, button: u32, down: bool, events: &mut Vec<Event>) {
        let held = &mut self.slots[player].held;
        if (*held & 1 << button != 0) != down {
            *held ^= 1 << button;
            events.push(Event::gamepad_button(player as u32 + 1, GamepadButton(button), down));
        }
    }

    fn move_axis(&mut self, player: usize, axis: GamepadAxis, position: (i32, i32), events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.slots[player].axes[axis.0 as usize], position) == position {
            return;
        }
        events.push(Event::gamepad_axis(player as u32 + 1, axis, position.0, position.1));
        let four_directions = |up: GamepadButton| [0, 1, 2, 3].map(|direction| Some(up.0 + direction));
        // A trigger is a stick that goes only to the right.
        let buttons = match axis {
            GamepadAxis::LEFT_STICK => four_directions(GamepadButton::LEFT_STICK_UP),
            GamepadAxis::RIGHT_STICK => four_directions(GamepadButton::RIGHT_STICK_UP),
            GamepadAxis::LEFT_TRIGGER => [None, None, None, Some(GamepadButton::LEFT_TRIGGER.0)],
            _ => [None, None, None, Some(GamepadButton::RIGHT_TRIGGER.0)],
        };
        let was = buttons.map(|button| button.is_some_and(|button| self.held(player) & 1 << button != 0));
        let mut changes: Vec<_> = directions(position, was).into_iter().zip(buttons).collect();
        // Releases come first, so that opposite directions are never held together.
        changes.sort_by_key(|(down, _)| *down);
        for (down, button) in changes {
            button.into_iter().for_each(|button| self.press(player, button, down, events));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;
    use std::collections::HashMap;

    #[test]
    fn a_gamepad_that_comes_back_has_its_own_slot_and_a_fifth_has_none() {
        let mut gamepads = Gamepads::default();
        assert_eq!([gamepads.plug(7, "red"), gamepads.plug(8, "blue")], [Some(0), Some(1)]);
        (0..2).for_each(|player| _ = gamepads.unplug(player));
        let slots = [(9, "blue"), (10, "new"), (11, "new"), (12, "new"), (13, "new")];
        assert_eq!(
            slots.map(|(device, name)| gamepads.plug(device, name)),
            [Some(1), Some(0), Some(2), Some(3), None]
        );
    }

    #[test]
    fn whatever_a_lib_sends_unplugging_leaves_nothing_held_or_tilted() {
        let (mut rng, mut gamepads) = (Rng::new(1), Gamepads { dead_zone: 25, ..Gamepads::default() });
        let mut states = HashMap::new();
        for _ in 0..200 {
            gamepads.plug(5, "");
            let mut random = |_| {
                let event = Event::new(
                    EventKind(12 + rng.below(5)),
                    [rng.below(5), rng.below(40)][rng.below(2) as usize],
                );
                Event {
                    device: 4 + rng.below(2),
                    ..event.at(rng.range(-40_000..40_000), rng.range(-40_000..40_000))
                }
            };
            let mut events: Vec<_> = (0..30).flat_map(|step| gamepads.translate(random(step))).collect();
            events.extend(gamepads.unplug(0));
            for event in events {
                let is_axis = event.kind == EventKind::GAMEPAD_AXIS;
                let is_active = event.kind == EventKind::GAMEPAD_DOWN || (event.x, event.y) != (0, 0);
                states.insert((is_axis, event.code), is_active);
            }
            assert!(states.values().all(|is_active| !is_active), "{states:?}");
        }
        assert_eq!(states.len(), 25 + 4, "every button and axis had its turn");
    }
}
