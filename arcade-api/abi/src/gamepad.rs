//! Gamepads, as a lib reports them. Most games need only the pads that the core folds them into.

use crate::base::{Status, Str};
use crate::event::{Event, EventKind};
use crate::gfx::EventSink;
use crate::platform::derive::StableAbi;

/// Asks a lib for its [`GamepadsExtension`].
pub const GAMEPADS_EXTENSION: &str = "arcade.gamepads/1";

/// An axis at its full tilt.
pub const AXIS_MAX: i32 = 32_767;

/// A gamepad's button, wherever the player has bound it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct GamepadButton(pub u32);

impl GamepadButton {
    /// The main face button, the lowest on most gamepads.
    pub const A: GamepadButton = GamepadButton(0);
    /// The second face button, on the right.
    pub const B: GamepadButton = GamepadButton(1);
    /// The third face button, on the left.
    pub const X: GamepadButton = GamepadButton(2);
    /// The fourth face button, at the top.
    pub const Y: GamepadButton = GamepadButton(3);
    /// Back, or select.
    pub const BACK: GamepadButton = GamepadButton(4);
    /// The maker's own button, in the middle.
    pub const GUIDE: GamepadButton = GamepadButton(5);
    /// Start.
    pub const START: GamepadButton = GamepadButton(6);
    /// The left stick, pressed in.
    pub const LEFT_STICK: GamepadButton = GamepadButton(7);
    /// The right stick, pressed in.
    pub const RIGHT_STICK: GamepadButton = GamepadButton(8);
    /// The left shoulder.
    pub const LEFT_SHOULDER: GamepadButton = GamepadButton(9);
    /// The right shoulder.
    pub const RIGHT_SHOULDER: GamepadButton = GamepadButton(10);
    /// Up on the D-pad.
    pub const UP: GamepadButton = GamepadButton(11);
    /// Down on the D-pad.
    pub const DOWN: GamepadButton = GamepadButton(12);
    /// Left on the D-pad.
    pub const LEFT: GamepadButton = GamepadButton(13);
    /// Right on the D-pad.
    pub const RIGHT: GamepadButton = GamepadButton(14);
    /// The left trigger, pulled. The core makes this and the rest from the axes; a lib sends none.
    pub const LEFT_TRIGGER: GamepadButton = GamepadButton(15);
    /// The right trigger, pulled.
    pub const RIGHT_TRIGGER: GamepadButton = GamepadButton(16);
    /// The left stick, tilted up. Down, left and right follow it in order.
    pub const LEFT_STICK_UP: GamepadButton = GamepadButton(17);
    /// The right stick, tilted up. Down, left and right follow it in order.
    pub const RIGHT_STICK_UP: GamepadButton = GamepadButton(21);
}

/// A gamepad's stick or trigger.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct GamepadAxis(pub u32);

impl GamepadAxis {
    /// `x` and `y` go from `-AXIS_MAX` at the left and the top to `AXIS_MAX`.
    pub const LEFT_STICK: GamepadAxis = GamepadAxis(0);
    /// The right stick has the same range as the left one.
    pub const RIGHT_STICK: GamepadAxis = GamepadAxis(1);
    /// `x` goes from zero at rest to `AXIS_MAX`.
    pub const LEFT_TRIGGER: GamepadAxis = GamepadAxis(2);
    /// The right trigger has the same range as the left one.
    pub const RIGHT_TRIGGER: GamepadAxis = GamepadAxis(3);
}

/// A lib with the `GAMEPADS` role has this extension. It gives each gamepad any `device` number that no other
/// has at the time, and reports sticks as they are. The core assigns players, dead zones and bindings.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct GamepadsExtension {
    /// The size of this struct.
    pub size: u32,
    /// Hands over the `GAMEPAD` events that have come, without waiting. Each gamepad's first is
    /// `GAMEPAD_PLUG`, even if it was there before `open`. Required.
    ///
    /// - Order: between an `open` for `GAMEPADS` and `close`; often in play, and seldom while no
    ///   gamepad is there.
    /// - Lifetime: `sink` expires on return.
    /// - Failure: the core closes the lib, and play goes on without its gamepads.
    pub read: Option<unsafe extern "C" fn(lib: *mut (), sink: *const EventSink) -> Status>,
    /// Points `name` at what the player knows a gamepad as, or leaves it empty. May be null.
    ///
    /// - Order: after a `read` that plugged `device` in, and may have unplugged it again.
    /// - Ownership: the lib owns the text and keeps it until its next call.
    /// - Failure: as for `read`.
    pub name: Option<unsafe extern "C" fn(lib: *mut (), device: u32, name: *mut Str) -> Status>,
}

impl Event {
    /// Returns the event of a gamepad coming or going.
    pub fn gamepad_plug(device: u32, plugged: bool) -> Self {
        Self { device, ..Self::new(EventKind::GAMEPAD_PLUG, plugged.into()) }
    }

    /// Returns the event of a gamepad's button going down or coming up.
    pub fn gamepad_button(device: u32, button: GamepadButton, down: bool) -> Self {
        let kind = if down { EventKind::GAMEPAD_DOWN } else { EventKind::GAMEPAD_UP };
        Self { device, ..Self::new(kind, button.0) }
    }

    /// Returns the event of a gamepad's stick or trigger moving.
    pub fn gamepad_axis(device: u32, axis: GamepadAxis, x: i32, y: i32) -> Self {
        Self { device, x, y, ..Self::new(EventKind::GAMEPAD_AXIS, axis.0) }
    }

    /// Returns whether it comes from a gamepad.
    pub fn is_gamepad(&self) -> bool {
        (EventKind::GAMEPAD_PLUG.0..=EventKind::GAMEPAD_AXIS.0).contains(&self.kind.0)
    }
}
