//! Binds the events of the keyboard and the gamepads, and tracks which device is in use.

use super::action::{Action, Hotkey};
use super::bound_event::BoundEvent;
use super::chord::{Chord, Device};
use super::gamepads::Gamepads;
use super::keyboard_layout::KeyboardLayout;
use super::keymap::Keymap;
use super::legend::Legend;
use super::modifier_keys::ModifierKeys;
use arcade_api::abi::MAX_PLAYERS;
use arcade_api::{Buttons, Event, EventFlags, EventKind, GamepadButton, Key};
use std::time::{Duration, Instant};

/// A gamepad's directions repeat as a keyboard's do: for lists, and to be held again after a pause.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(110);

#[derive(Default)]
pub struct Devices {
    pub gamepads: Gamepads,
    /// A gamepad belongs to no window, and must not work the arcade while the player is in another.
    pub in_background: bool,
    /// These are the bindings of the settings. The legend has them as they apply to the layout.
    keymap: Keymap,
    /// It outlasts a swap, since the next lib may know less of the same keyboard.
    layout: KeyboardLayout,
    legend: Legend,
    modifiers: ModifierKeys,
    /// Each held direction, with the time of its next repeat.
    repeating: Vec<(BoundEvent, Instant)>,
    /// This says whether each player's gamepad has been pressed since it was plugged in.
    in_use: [bool; MAX_PLAYERS],
}

impl Devices {
    pub fn new(keymap: Keymap) -> Self {
        Self {
            legend: Legend { keymap: keymap.clone().into(), ..Legend::default() },
            keymap,
            ..Self::default()
        }
    }

    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Binds an event from the display. Returns `None` for news of the layout or of viewers, and for a gamepad's
    /// event.
    pub fn bind(&mut self, event: Event) -> Option<BoundEvent> {
        self.follow_layout(event);
        if event.is_gamepad()
            || [EventKind::KEY_LABEL, EventKind::VIEWER, EventKind::PAD_REQUEST].contains(&event.kind)
        {
            return None;
        }
        let bound = self.legend.keymap.bind(Event { device: 0, ..self.with_backspace(event) });
        if event.kind == EventKind::FOCUS {
            self.in_background = event.code == 0;
        } else if bound.is_press() {
            self.in_background = false;
            self.set_last_used(bound.button.map(|(player, _)| player), Device::Keyboard);
        }
        Some(bound)
    }

    /// Takes any event of the display, and binds the presses and releases of Shift, Ctrl and Alt that it amounts to.
    pub fn bind_modifiers(&mut self, event: Event) -> impl Iterator<Item = BoundEvent> + use<> {
        let (keymap, event) = (self.legend.keymap.clone(), self.with_backspace(event));
        self.modifiers.follow(event).map(move |change| keymap.bind_to_button(change))
    }

    /// Call when another lib has the keyboard.
    pub fn forget_modifiers(&mut self) {
        self.modifiers = ModifierKeys::default();
    }

    /// Returns what is held and sends nothing more until it moves: the modifiers, and with `axes` the sticks and
    /// triggers.
    pub fn held_silently(&self, axes: bool) -> impl Iterator<Item = BoundEvent> {
        let events = self.modifiers.held().chain(self.gamepads.moved_axes().filter(move |_| axes));
        events.map(|event| self.legend.keymap.bind_to_button(event))
    }

    /// Returns whether Ctrl alone is a game's button.
    pub fn is_control_a_button(&self) -> bool {
        self.is_bound(Key::CONTROL)
    }

    /// Returns the key that types a Latin letter or, in a layout that lacks it, the one at its place.
    pub fn key_for(&self, letter: char) -> Key {
        let key = Key::typing(letter);
        self.layout.key_at(letter).filter(|_| !self.layout.has(key)).unwrap_or(key)
    }

    /// Returns whether the key, pressed alone, is a button or a hotkey.
    pub fn is_bound(&self, key: Key) -> bool {
        self.legend.keymap.has(Chord { device: Device::Keyboard, code: key.0, modifiers: 0 })
    }

    /// Returns whether this presses the key that is held to leave a game which claims the keyboard.
    pub fn is_pause_key(&self, bound: BoundEvent) -> bool {
        let is_bound = self.keymap.chords(Device::Keyboard, Action::Hotkey(Hotkey::Pause)).next().is_some();
        let is_the_key =
            if is_bound { bound.hotkey == Some(Hotkey::Pause) } else { bound.event.code == Key::ESCAPE.0 };
        bound.event.kind == EventKind::KEY_DOWN && is_the_key
    }

    /// Binds an event of the display anew, for a game that claims the keyboard.
    pub fn without_hotkey(&self, bound: BoundEvent) -> BoundEvent {
        self.legend.keymap.bind_to_button(bound.event)
    }

    /// Binds a gamepad's event anew, for a game that reads sticks. A stick or a trigger needs Back to be a hotkey there.
    pub fn without_axis_hotkey(&self, bound: BoundEvent) -> BoundEvent {
        let Event { device, code, .. } = bound.event;
        let has_back = self.gamepads.held(device as usize - 1) & 1 << GamepadButton::BACK.0 != 0;
        let is_bare = code >= GamepadButton::LEFT_TRIGGER.0 && !has_back;
        BoundEvent { hotkey: bound.hotkey.filter(|_| !is_bare), ..bound }
    }

    /// Returns the gamepad's player, or `None` if every slot is taken.
    pub fn plug(&mut self, device: u32, name: &str) -> Option<usize> {
        let player = self.gamepads.plug(device, name)?;
        self.set_last_used(Some(player), Device::Gamepad);
        Some(player)
    }

    /// Returns the events that release all that the gamepad held, and whether anyone had used it.
    pub fn unplug(&mut self, player: usize) -> (Vec<BoundEvent>, bool) {
        let events = self.gamepads.unplug(player);
        self.legend.players[player] = Device::Keyboard;
        if self.gamepads.plugged().next().is_none() {
            self.legend.device = Device::Keyboard;
        }
        (self.bind_all(player, events, Instant::now()), std::mem::take(&mut self.in_use[player]))
    }

    /// Forgets every gamepad, with no releases.
    pub fn unplug_all(&mut self) {
        (0..MAX_PLAYERS).for_each(|player| drop(self.unplug(player)));
    }

    /// Binds an event of a gamepad's button or axis, as its lib reports it.
    pub fn bind_gamepad(&mut self, event: Event, now: Instant) -> Vec<BoundEvent> {
        let Some(player) = self.gamepads.player_of(event.device) else { return Vec::new() };
        let events = self.gamepads.translate(event);
        self.bind_all(player, events, now)
    }

    /// Returns the repeats that are due.
    pub fn repeats(&mut self, now: Instant) -> Vec<BoundEvent> {
        self.repeating.retain(|_| !self.in_background);
        let due = self.repeating.iter_mut().filter(|(_, next)| *next <= now);
        let repeat = |(bound, next): &mut (BoundEvent, Instant)| {
            (bound.event.flags, *next) = (EventFlags::REPEAT, now + REPEAT_INTERVAL);
            *bound
        };
        due.map(repeat).collect()
    }

    pub fn next_repeat(&self) -> Option<Instant> {
        self.repeating.iter().map(|(_, next)| *next).min()
    }

    fn follow_layout(&mut self, event: Event) {
        let key = Key(event.code);
        // Most terminals send Ctrl+C as a Latin letter in any layout.
        let is_shortcut = event.flags.has(EventFlags::CONTROL | EventFlags::ALT) && key.0 < 0x80;
        let has_changed = match event.kind {
            EventKind::KEY_LABEL => char::from_u32(event.x as u32).is_some_and(|at| self.layout.set(at, key)),
            EventKind::KEY_DOWN if !is_shortcut && !event.flags.has(EventFlags::REPEAT) => {
                self.layout.guess_from(key)
            }
            _ => false,
        };
        if has_changed {
            self.legend.keymap = self.keymap.on_layout(&self.layout).into();
        }
    }

    /// Some terminals send Backspace as they send Ctrl+H. It is Backspace unless the user has bound that chord.
    fn with_backspace(&self, event: Event) -> Event {
        let chord = Chord { device: Device::Keyboard, code: 'h'.into(), modifiers: EventFlags::CONTROL.0 };
        let ambiguous = Event::key(Key(chord.code), true, EventFlags::CONTROL | EventFlags::NO_RELEASE);
        let is_backspace = event == ambiguous && !self.keymap.has(chord);
        if is_backspace { Event::key(Key::BACKSPACE, true, EventFlags::NO_RELEASE) } else { event }
    }

    fn bind_all(&mut self, player: usize, events: Vec<Event>, now: Instant) -> Vec<BoundEvent> {
        let (keymap, held) = (&self.legend.keymap, self.gamepads.held(player));
        let mut bound_events: Vec<_> =
            events.into_iter().map(|event| keymap.bind_with(event, held)).collect();
        bound_events.retain(|bound| bound.is_release() || !self.in_background);
        for bound in &bound_events {
            if bound.is_release() {
                let source = |bound: &BoundEvent| (bound.event.device, bound.event.code);
                self.repeating.retain(|(held, _)| source(held) != source(bound));
            } else if bound.is_press() {
                self.in_use[player] = true;
                self.set_last_used(Some(player), Device::Gamepad);
            }
            if bound.button.is_some_and(|(_, button)| button.has(Buttons::DIRECTIONS)) {
                self.repeating.push((*bound, now + REPEAT_DELAY));
            }
        }
        bound_events
    }

    fn set_last_used(&mut self, player: Option<usize>, device: Device) {
        self.legend.device = device;
        player.into_iter().for_each(|player| self.legend.players[player] = device);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_two_gamepads() -> Devices {
        let mut devices = Devices::new(Keymap::default());
        assert_eq!([devices.plug(7, "one"), devices.plug(3, "two")], [Some(0), Some(1)]);
        devices
    }

    fn press(devices: &mut Devices, device: u32, button: GamepadButton) -> Vec<BoundEvent> {
        devices.bind_gamepad(Event::gamepad_button(device, button, true), Instant::now())
    }

    #[test]
    fn a_chord_takes_both_buttons_on_one_gamepad() {
        let mut devices = with_two_gamepads();
        press(&mut devices, 7, GamepadButton::BACK);
        assert_eq!(press(&mut devices, 3, GamepadButton::START)[0].button, Some((1, Buttons::START)));
        assert_eq!(press(&mut devices, 7, GamepadButton::START)[0].hotkey, Some(Hotkey::Pause));
    }

    #[test]
    fn a_direction_repeats_after_a_while_until_it_is_let_go() {
        let (mut devices, start) = (with_two_gamepads(), Instant::now());
        for button in [GamepadButton::A, GamepadButton::DOWN] {
            devices.bind_gamepad(Event::gamepad_button(3, button, true), start);
        }
        let counts = [399, 400, 500, 510].map(|ms| devices.repeats(start + Duration::from_millis(ms)).len());
        assert_eq!(counts, [0, 1, 0, 1]);
        devices.unplug(1);
        assert_eq!(devices.next_repeat(), None);
    }

    #[test]
    fn gamepads_do_nothing_while_another_window_has_the_focus() {
        let mut devices = with_two_gamepads();
        devices.bind(Event::new(EventKind::FOCUS, 0));
        assert_eq!(press(&mut devices, 7, GamepadButton::A), []);
        devices.bind(Event::new(EventKind::FOCUS, 1));
        assert_eq!(press(&mut devices, 7, GamepadButton::B).len(), 1);
    }

    #[test]
    fn each_player_is_shown_the_device_that_they_last_used() {
        let mut devices = with_two_gamepads();
        devices.bind(Event::key(Key::typing('w'), true, EventFlags::default()));
        let legend = devices.legend();
        assert_eq!([0, 1].map(|player| legend.buttons_of(player, Buttons::A).concat()), ["A", "F"]);
        assert_eq!(legend.confirm(), "Enter");
    }
}
