use super::harness::Harness;
use crate::app::{LibEvent, OutputInfo, OutputRole};
use crate::store::Folders;
use arcade_api::GamepadAxis;
use arcade_api::abi::{AXIS_MAX, WindowFlags};
use arcade_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const PLAIN: EventFlags = EventFlags(0);

/// It shows what it is given. M opens and closes a menu of its own, which frees the mouse, and K makes it fail.
#[derive(Default, Serialize, Deserialize)]
struct Shooter<const ASKS: bool> {
    /// It follows the events with this, as a port of another game would.
    tracked: BTreeSet<u32>,
    presses: Vec<u32>,
    turned: (i32, i32),
    is_in_menu: bool,
    lines: Vec<String>,
}

impl<const ASKS: bool> Game for Shooter<ASKS> {
    const INFO: GameInfo = {
        const CONTROLS: &[Control] = &[Control::new(Buttons::NONE, "Ctrl: Fire")];
        let plain = GameInfo::new("shooter", "Shooter").controls(CONTROLS);
        if ASKS { plain.claims_keyboard().reads_sticks() } else { plain }
    };
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self::default())
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        assert!(!input.was_key_pressed(Key::typing('k')), "on request");
        assert!(ASKS || input.events.iter().all(|event| event.kind.0 < EventKind::MOUSE_DELTA.0));
        for event in &input.events {
            match event.kind {
                EventKind::KEY_DOWN if self.tracked.insert(event.code) => self.presses.push(event.code),
                EventKind::KEY_UP => _ = self.tracked.remove(&event.code),
                _ => {}
            }
        }
        self.turned = (self.turned.0 + input.mouse_delta().0, self.turned.1 + input.mouse_delta().1);
        self.is_in_menu ^= input.was_key_pressed(Key::typing('m'));
        if ASKS && !self.is_in_menu {
            cx.capture_mouse();
        }
        let keys =
            [(Key::SHIFT, "shift"), (Key::CONTROL, "ctrl"), (Key::ALT, "alt"), (Key::typing('e'), "e")];
        let down = keys.iter().filter(|(key, _)| input.is_key_down(*key)).map(|(_, name)| *name);
        self.lines = vec![
            format!(
                "down [{}], tracked {}, A {}.",
                Vec::from_iter(down).join(" "),
                self.tracked.len(),
                input.is_down(Buttons::A)
            ),
            format!("presses {:x?}", &self.presses[self.presses.len().saturating_sub(6)..]),
            format!("turned {:?}, pointer {}.", self.turned, input.pointer_x),
            format!(
                "left {:?}, right {:?}, triggers {:?}",
                input.left_stick(0),
                input.right_stick(0),
                input.triggers(0)
            ),
        ];
    }

    fn draw(&self, canvas: &mut Canvas) {
        (12..).zip(&self.lines).for_each(|(row, line)| _ = canvas.draw(Text::new(line).at_cell(0, row)));
    }
}

fn shooter() -> Harness {
    Harness::playing::<Shooter<true>>(tempfile::tempdir().unwrap())
}

fn hold(arcade: &mut Harness, key: Key, is_down: bool) {
    arcade.send(Event::key(key, is_down, PLAIN));
    arcade.tick(1);
}

fn pause(arcade: &mut Harness) {
    hold(arcade, Key::ESCAPE, true);
    arcade.wait(1);
    arcade.send(Event::key(Key::ESCAPE, true, EventFlags::REPEAT));
    hold(arcade, Key::ESCAPE, false);
    arcade.wait(1);
    arcade.assert_shows("PAUSED");
}

fn play_on(arcade: &mut Harness) {
    arcade.skip_countdown();
    arcade.tick(2);
}

fn captures(arcade: &Harness) -> bool {
    arcade.app.frame_flags(&arcade.output).has(WindowFlags::CAPTURE_MOUSE)
}

#[test]
fn hotkeys_are_the_games_and_only_a_held_esc_pauses() {
    let mut arcade = shooter();
    arcade.assert_shows("Hold Esc for the arcade's pause menu.");
    [Key::ESCAPE, Key::function(3), Key::function(9), Key::BACKSPACE]
        .into_iter()
        .for_each(|key| arcade.play(key));
    arcade.wait(5);
    arcade.send(Event::key(Key::typing('c'), true, EventFlags::CONTROL));
    arcade.tick(1);
    arcade.assert_shows("presses [1b, 110103, 110109, 8, 11000a, 63]");
    assert!(!arcade.effects().iter().any(|effect| effect == "quit" || effect.starts_with("open")));

    pause(&mut arcade);
    arcade.function_key(1);
    ["WHILE PAUSED", "Ctrl      Fire", "Hold Esc  Pause"].iter().for_each(|text| arcade.assert_shows(text));
    (0..2).for_each(|_| arcade.press(Key::ESCAPE));
    play_on(&mut arcade);
    arcade.assert_shows("down [], tracked 0");

    arcade.send(Event::new(EventKind::QUIT, 0));
    arcade.output.has_terminal = true;
    arcade.send(Event::key(Key::typing('c'), true, EventFlags::CONTROL));
    assert_eq!(arcade.effects().iter().filter(|effect| *effect == "quit").count(), 2);
}

#[test]
fn in_a_plain_terminal_repeats_pause_and_a_modifier_comes_with_its_key() {
    let mut arcade = shooter();
    for _ in 0..5 {
        arcade.send(Event::key(Key::typing('e'), true, EventFlags::SHIFT | EventFlags::NO_RELEASE));
        arcade.tick(3);
    }
    arcade.assert_shows("down [shift e]");
    arcade.tick(8);
    arcade.assert_shows("down [], tracked 0");
    arcade.assert_shows("presses [110009, 65]");

    for (gap, count, pauses) in [(20, 9, false), (2, 20, true)] {
        for _ in 0..count {
            arcade.send(Event::key(Key::ESCAPE, true, EventFlags::NO_RELEASE));
            arcade.tick(gap);
        }
        assert_eq!(arcade.shows("PAUSED"), pauses);
    }
    arcade.wait(1);
    arcade.send(Event::key(Key::ESCAPE, true, EventFlags::NO_RELEASE));
    assert!(!arcade.shows("PAUSED"));
}

#[test]
fn a_lib_that_only_flags_keys_holds_a_modifier_for_as_long_as_its_key() {
    let mut arcade = shooter();
    arcade.send(Event::key(Key::typing('e'), true, EventFlags::ALT));
    arcade.tick(30);
    arcade.assert_shows("down [alt e]");
    arcade.send(Event::key(Key::typing('e'), false, EventFlags::ALT));
    arcade.tick(1);
    arcade.assert_shows("down [], tracked 0");
}

#[test]
fn no_key_sticks_whatever_comes_between_and_a_modifier_that_is_still_held_counts() {
    let interruptions: [fn(&mut Harness); 4] = [
        |arcade| [0, 1].into_iter().for_each(|code| arcade.send(Event::new(EventKind::FOCUS, code))),
        |arcade| arcade.open_lib(),
        |arcade| {
            pause(arcade);
            arcade.function_key(6);
            hold(arcade, Key::ALT, false);
            arcade.press(Key::ESCAPE);
            play_on(arcade);
            pause(arcade);
            arcade.function_key(7);
        },
        |arcade| {
            [Key::ALT, Key::typing('e')].into_iter().for_each(|key| hold(arcade, key, false));
            pause(arcade);
            hold(arcade, Key::BACKSPACE, true);
            arcade.tick(5);
            hold(arcade, Key::BACKSPACE, false);
            arcade.assert_shows("down [alt e]");
        },
    ];
    for interrupt in interruptions {
        let mut arcade = shooter();
        [Key::ALT, Key::typing('e')].into_iter().for_each(|key| hold(&mut arcade, key, true));
        arcade.tick(60);
        arcade.assert_shows("down [alt e], tracked 2");
        interrupt(&mut arcade);
        hold(&mut arcade, Key::SHIFT, true);
        play_on(&mut arcade);
        arcade.assert_shows("down [shift], tracked 1");
    }
}

#[test]
fn a_press_that_comes_with_the_release_of_a_held_esc_does_not_end_the_pause() {
    let mut arcade = shooter();
    hold(&mut arcade, Key::ESCAPE, true);
    arcade.wait(1);
    [false, true, false].into_iter().for_each(|is_down| hold(&mut arcade, Key::ESCAPE, is_down));
    arcade.assert_shows("PAUSED");
    arcade.wait(1);
    arcade.press(Key::ESCAPE);
    assert!(!arcade.shows("PAUSED"));
}

#[test]
fn a_pointer_that_is_freed_over_an_item_does_not_choose_it() {
    for (is_moved, is_still_paused) in [(false, false), (true, true)] {
        let mut arcade = shooter();
        arcade.tick(2);
        pause(&mut arcade);
        let Event { x, y, .. } = arcade.click_at("Settings");
        for x in [x, x, x + i32::from(is_moved)] {
            arcade.send(Event::new(EventKind::MOUSE_MOVE, 0).at(x, y));
        }
        arcade.press(Key::ENTER);
        arcade.wait(4);
        arcade.tick(2);
        assert_eq!(!captures(&arcade), is_still_paused, "{}", arcade.text());
    }
}

#[test]
fn the_mouse_is_captured_only_while_the_game_is_steered_and_asks() {
    let mut arcade = shooter();
    let (delta, pointer) = (Event::new(EventKind::MOUSE_DELTA, 0), Event::new(EventKind::MOUSE_MOVE, 0));
    [delta.at(3, 1), delta.at(4, 1), pointer.at(100, 100), pointer.at(110, 90)]
        .into_iter()
        .for_each(|it| arcade.send(it));
    arcade.tick(2);
    arcade.assert_shows("turned (17, -8), pointer 0.");
    assert!(captures(&arcade) && !arcade.app.window_options().flags.has(WindowFlags::CAPTURE_MOUSE));
    assert_eq!(
        arcade.app.frame_flags(&OutputInfo { role: OutputRole::Spectator, ..arcade.output }),
        WindowFlags(0)
    );

    arcade.play(Key::typing('m'));
    [delta.at(50, 50), pointer.at(300, 90)].into_iter().for_each(|event| arcade.send(event));
    assert!(!captures(&arcade));
    arcade.play(Key::typing('m'));
    arcade.assert_shows("turned (17, -8), pointer 300.");

    for has_focus in [false, true] {
        arcade.send(Event::new(EventKind::FOCUS, has_focus.into()));
        assert_eq!(captures(&arcade), has_focus);
    }
    pause(&mut arcade);
    assert!(!captures(&arcade));
    arcade.function_key(3);
    arcade.press(Key::ESCAPE);
    arcade.lib_event(LibEvent::Opened(arcade.output));
    assert!(!captures(&arcade), "the old window may still have it");
    arcade.lib_event(LibEvent::Shown);
    assert!(captures(&arcade));
    play_on(&mut arcade);
    arcade.send(pointer.at(5, 5));
    arcade.tick(1);
    arcade.assert_shows("turned (17, -8)");

    arcade.play(Key::typing('k'));
    assert!(arcade.shows("OUT OF ORDER") && !captures(&arcade));
    arcade.function_key(9);
    arcade.tick(5);
    assert!(arcade.shows("HIGH SCORES") && !captures(&arcade));
}

#[test]
fn sticks_outlast_a_pause_and_the_left_trigger_rewinds_only_with_back() {
    let mut arcade = shooter();
    [Key::UP, Key::RIGHT].into_iter().for_each(|key| hold(&mut arcade, key, true));
    arcade.assert_shows("left (23170, -23170), right (0, 0)");
    [7, 8].into_iter().for_each(|device| arcade.send_gamepad(Event::gamepad_plug(device, true)));
    arcade.send_gamepad(Event::gamepad_axis(7, GamepadAxis::RIGHT_STICK, 3000, 0));
    arcade.send_gamepad(Event::gamepad_axis(8, GamepadAxis::RIGHT_STICK, 0, -AXIS_MAX));
    arcade.send_gamepad(Event::gamepad_axis(7, GamepadAxis::LEFT_TRIGGER, AXIS_MAX, 0));
    arcade.tick(30);
    arcade.assert_shows("right (0, -32767), triggers (32767, 0)");
    pause(&mut arcade);
    arcade.press(Key::ESCAPE);
    play_on(&mut arcade);
    arcade.assert_shows("left (0, 0), right (0, -32767), triggers (32767, 0)");

    arcade.send_gamepad(Event::gamepad_button(8, arcade_api::GamepadButton::BACK, true));
    arcade.send_gamepad(Event::gamepad_axis(8, GamepadAxis::LEFT_TRIGGER, AXIS_MAX, 0));
    assert!(!captures(&arcade), "it rewinds");
    arcade.send_gamepad(Event::gamepad_axis(8, GamepadAxis::LEFT_TRIGGER, 0, 0));
    arcade.tick(1);
    assert!(captures(&arcade));
    arcade.send_gamepad(Event::gamepad_button(8, arcade_api::GamepadButton::Y, true));
    arcade.assert_shows("Back+LT");
}

#[test]
fn a_game_that_does_not_ask_gets_nothing_new_and_a_bound_modifier_is_only_its_button() {
    let home = tempfile::tempdir().unwrap();
    let settings = Folders::under(home.path()).settings();
    std::fs::create_dir_all(settings.parent().unwrap()).unwrap();
    std::fs::write(settings, r#"{"keys": {"a": "Ctrl"}}"#).unwrap();
    let mut arcade = Harness::playing::<Shooter<false>>(home);
    arcade.send(Event::new(EventKind::MOUSE_DELTA, 0).at(5, 5));
    arcade.send_gamepad(Event::gamepad_plug(7, true));
    arcade.send_gamepad(Event::gamepad_axis(7, GamepadAxis::RIGHT_STICK, AXIS_MAX, 0));
    [Key::SHIFT, Key::CONTROL, Key::typing('e')].into_iter().for_each(|key| hold(&mut arcade, key, true));
    arcade.tick(1);
    arcade.assert_shows("down [], tracked 1, A true.");
    assert_eq!(
        arcade.app.frame_flags(&arcade.output).without(WindowFlags::KEEP_AWAKE),
        WindowFlags::PASS_KEYS
    );

    hold(&mut arcade, Key::CONTROL, false);
    arcade.press(Key::ESCAPE);
    arcade.play(Key::CONTROL);
    arcade.assert_shows("PAUSED");
    arcade.function_key(9);
    arcade.play(Key::CONTROL);
    arcade.assert_shows("HIGH SCORES");
}
