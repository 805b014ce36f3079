//! Events, which go from a graphics lib to the core and on to the game.

use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// The kind says what happened, and so which fields of an event count.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct EventKind(pub u32);

impl EventKind {
    /// The key `code` went down, or repeats.
    pub const KEY_DOWN: EventKind = EventKind(1);
    /// The key `code` came up.
    pub const KEY_UP: EventKind = EventKind(2);
    /// The Unicode character `code` was typed.
    pub const TEXT: EventKind = EventKind(3);
    /// The mouse moved to `x`, `y`.
    pub const MOUSE_MOVE: EventKind = EventKind(4);
    /// Button `code` (0 left, 1 right, 2 middle) went down at `x`, `y`.
    pub const MOUSE_DOWN: EventKind = EventKind(5);
    /// Button `code` came up at `x`, `y`.
    pub const MOUSE_UP: EventKind = EventKind(6);
    /// The wheel turned `y` notches; positive is towards the user.
    pub const WHEEL: EventKind = EventKind(7);
    /// The keyboard focus came (`code` 1) or went (`code` 0).
    pub const FOCUS: EventKind = EventKind(8);
    /// There is now room for `x` by `y` cells or pixels. A lib that shows cells and cannot scale
    /// them sends this once after `open` too, and the core pauses while a frame does not fit.
    pub const RESIZE: EventKind = EventKind(9);
    /// The user closed the window, or the terminal is gone.
    pub const QUIT: EventKind = EventKind(10);
    /// The lib lost its picture and wants the last frame again. Games never see this.
    pub const REDRAW: EventKind = EventKind(11);
    /// Gamepad `device` was plugged in (`code` 1) or unplugged (`code` 0).
    pub const GAMEPAD_PLUG: EventKind = EventKind(12);
    /// The `GamepadButton` `code` of gamepad `device` went down.
    pub const GAMEPAD_DOWN: EventKind = EventKind(13);
    /// The `GamepadButton` `code` of gamepad `device` came up.
    pub const GAMEPAD_UP: EventKind = EventKind(14);
    /// The `GamepadAxis` `code` of gamepad `device` moved to `x`, `y`. A game gets the last of each
    /// tick, with the dead zone taken out.
    pub const GAMEPAD_AXIS: EventKind = EventKind(15);
    /// The key at the place where a US keyboard has the lower-case character `x` is the key `code` in the
    /// user's layout. Games never see this.
    pub const KEY_LABEL: EventKind = EventKind(16);
    /// The Unicode character `code` was pasted from the clipboard. Games never see this.
    pub const PASTE: EventKind = EventKind(17);
    /// The window was minimised (`code` 1), or can be seen again (`code` 0). Games never see this.
    pub const HIDDEN: EventKind = EventKind(18);
    /// The window has opened without the keyboard focus, and `FOCUS` will say when that comes. Games never see
    /// this.
    pub const AWAITS_FOCUS: EventKind = EventKind(19);
    /// The captured mouse moved by `x`, `y`, in pixels of the desktop. A lib sends this in place of `MOUSE_MOVE`,
    /// and a game gets the sum of each tick. From ABI 1.1.
    pub const MOUSE_DELTA: EventKind = EventKind(20);
    /// The key `code` is down at the end of the tick. The core gives this in each such tick, to a game with
    /// `READS_KEYS`. From ABI 1.1.
    pub const KEY_HELD: EventKind = EventKind(21);
    /// The `GamepadAxis` `code` of player `device` is at `x`, `y`, and not at rest. The core gives this in each
    /// such tick, to a game with `READS_STICKS`. From ABI 1.1.
    pub const AXIS_HELD: EventKind = EventKind(22);
    /// A remote lib's viewer `device` has come (`code` 1) or gone (`code` 0). No number is used twice. Games never
    /// see this. From ABI 1.1.
    pub const VIEWER: EventKind = EventKind(23);
    /// The guest `device` asks for a pad (`code` 1) or gives it up (`code` 0). Games never see this. From ABI 1.1.
    pub const PAD_REQUEST: EventKind = EventKind(24);
}

/// Modifier keys, and facts about a key press.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct EventFlags(pub u32);

impl EventFlags {
    /// Shift is down.
    pub const SHIFT: EventFlags = EventFlags(1);
    /// Control is down.
    pub const CONTROL: EventFlags = EventFlags(2);
    /// Alt is down.
    pub const ALT: EventFlags = EventFlags(4);
    /// The keyboard repeats a key that is already down.
    pub const REPEAT: EventFlags = EventFlags(8);
    /// No `KEY_UP` may follow, as in most terminals; the core then makes one up.
    pub const NO_RELEASE: EventFlags = EventFlags(16);
}

flag_operators!(EventFlags);

/// A key: the lower-case Unicode character that it types in the user's layout, or one of these.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, StableAbi)]
pub struct Key(pub u32);

impl Key {
    /// Backspace.
    pub const BACKSPACE: Key = Key(8);
    /// Tab.
    pub const TAB: Key = Key(9);
    /// Either Enter key.
    pub const ENTER: Key = Key(13);
    /// Escape.
    pub const ESCAPE: Key = Key(27);
    /// The space bar.
    pub const SPACE: Key = Key(32);
    /// Delete.
    pub const DELETE: Key = Key(127);
    /// The up arrow.
    pub const UP: Key = Key(0x11_0000);
    /// The down arrow.
    pub const DOWN: Key = Key(0x11_0001);
    /// The left arrow.
    pub const LEFT: Key = Key(0x11_0002);
    /// The right arrow.
    pub const RIGHT: Key = Key(0x11_0003);
    /// Page Up.
    pub const PAGE_UP: Key = Key(0x11_0004);
    /// Page Down.
    pub const PAGE_DOWN: Key = Key(0x11_0005);
    /// Home.
    pub const HOME: Key = Key(0x11_0006);
    /// End.
    pub const END: Key = Key(0x11_0007);
    /// Insert.
    pub const INSERT: Key = Key(0x11_0008);
    /// Either Shift key. Only a game with `READS_KEYS` gets this and the next two. From ABI 1.1.
    pub const SHIFT: Key = Key(0x11_0009);
    /// Either Ctrl key.
    pub const CONTROL: Key = Key(0x11_000A);
    /// Alt, but not AltGr.
    pub const ALT: Key = Key(0x11_000B);
    /// F1. The other function keys follow it in order.
    pub const F1: Key = Key(0x11_0101);

    /// Returns the function key F`number`.
    pub const fn function(number: u8) -> Self {
        Self(Self::F1.0 - 1 + number as u32)
    }

    /// Returns the key that types `character`, in either case.
    pub fn typing(character: char) -> Self {
        Self(character.to_lowercase().next().unwrap_or(character).into())
    }

    /// Returns whether it is Shift, Ctrl or Alt.
    pub fn is_modifier(self) -> bool {
        [Self::SHIFT, Self::CONTROL, Self::ALT].contains(&self)
    }
}

/// One thing that the user did.
///
/// A lib gives mouse positions in the cells or pixels of the last frame that it showed. A game gets
/// them in pixels of its own screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct Event {
    /// The kind says what happened.
    pub kind: EventKind,
    /// Its meaning depends on the kind.
    pub code: u32,
    /// The modifier keys, and facts about a key press.
    pub flags: EventFlags,
    /// The gamepad's number; a game gets its player's number from 1. It is zero for the keyboard and the
    /// mouse.
    pub device: u32,
    /// Its meaning depends on the kind.
    pub x: i32,
    /// Its meaning depends on the kind.
    pub y: i32,
}

impl Event {
    /// Returns an event with every other field at zero.
    pub fn new(kind: EventKind, code: u32) -> Self {
        Self { kind, code, ..Self::default() }
    }

    /// Returns the event of a key going down or coming up.
    pub fn key(key: Key, down: bool, flags: EventFlags) -> Self {
        Self { flags, ..Self::new(if down { EventKind::KEY_DOWN } else { EventKind::KEY_UP }, key.0) }
    }

    /// Returns the event which says that `key` lies where a US keyboard has `position`.
    pub fn key_label(position: char, key: Key) -> Self {
        Self::new(EventKind::KEY_LABEL, key.0).at(position as i32, 0)
    }

    /// Returns the same event with a position or size.
    #[must_use]
    pub fn at(self, x: i32, y: i32) -> Self {
        Self { x, y, ..self }
    }

    /// Returns whether `x` and `y` are the mouse's position.
    pub fn is_pointer(&self) -> bool {
        [EventKind::MOUSE_MOVE, EventKind::MOUSE_DOWN, EventKind::MOUSE_UP].contains(&self.kind)
    }

    /// Returns whether Shift, Ctrl or Alt goes down or comes up.
    pub fn is_modifier_key(&self) -> bool {
        [EventKind::KEY_DOWN, EventKind::KEY_UP].contains(&self.kind) && Key(self.code).is_modifier()
    }

    /// Returns whether it tells what is held, and so comes again in each tick until that changes.
    pub fn is_held_state(&self) -> bool {
        [EventKind::KEY_HELD, EventKind::AXIS_HELD].contains(&self.kind)
    }
}
