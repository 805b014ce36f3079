//! SDL's virtual joysticks, plugged into a home's arcade.

use crate::{Home, workspace};
use std::io::Write;

/// As SDL numbers them.
const BUTTONS: &str = "a b x y back guide start ls rs lb rb up down left right";
const LEFT_TRIGGER: i32 = 4;

impl Home {
    /// Its arcade sees the gamepads that [`Gamepad::plug`] makes, and none of the machine's.
    pub fn with_virtual_gamepads(self) -> Self {
        let mut compiler = self.command("cc -O1 -Wall -Wextra -Werror -shared -fPIC -o virtual_gamepads.so");
        let output = compiler.arg(workspace().join("tests/fixtures/virtual_gamepads.c")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.write("hands", "");
        self.set("LD_PRELOAD", "./virtual_gamepads.so")
    }
}

pub struct Gamepad<'a> {
    home: &'a Home,
    slot: u8,
}

impl<'a> Gamepad<'a> {
    /// Its name is "Virtual SLOT".
    pub fn plug(home: &'a Home, slot: u8) -> Self {
        let gamepad = Self { home, slot };
        gamepad.order("plug", 0, 0);
        gamepad
    }

    pub fn unplug(self) {
        self.order("unplug", 0, 0);
    }

    /// Presses and releases each of these in turn. `back+start` is two at once.
    pub fn tap(&self, buttons: &str) {
        for chord in buttons.split_whitespace() {
            chord.split('+').for_each(|button| self.set(button, true));
            chord.split('+').for_each(|button| self.set(button, false));
        }
    }

    pub fn set(&self, button: &str, down: bool) {
        let number = BUTTONS.split(' ').position(|known| known == button).unwrap();
        self.order("button", number as i32, down.into());
    }

    /// The left stick, in percent.
    pub fn tilt(&self, x: i32, y: i32) {
        self.order("stick", x * 32_767 / 100, y * 32_767 / 100);
    }

    pub fn pull_left_trigger(&self, pulled: bool) {
        self.order("axis", LEFT_TRIGGER, if pulled { i16::MAX } else { i16::MIN }.into());
    }

    fn order(&self, verb: &str, first: i32, second: i32) {
        let mut hands = std::fs::File::options().append(true).open(self.home.path("hands")).unwrap();
        hands.write_all(format!("{verb} {} {first} {second}\n", self.slot).as_bytes()).unwrap();
    }
}
