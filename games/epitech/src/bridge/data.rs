//! What passes to and from a game, as plain values.

use arcade_api::Color;
use std::path::PathBuf;

#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Device {
    Keyboard,
    Mouse,
    GamepadButton,
    Joystick,
}

#[repr(i32)]
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Pressed,
    Released,
    Moved,
    Connected,
    Disconnected,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    pub device: Device,
    pub action: Action,
    pub code: i32,
    pub relative: [f64; 2],
    pub absolute: [f64; 2],
}

impl Event {
    pub const NO_CODE: i32 = -1;

    pub fn new(device: Device, action: Action, code: i32) -> Self {
        Self { device, action, code, relative: [0.0; 2], absolute: [0.0; 2] }
    }
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct State(pub i32);

impl State {
    pub const LOADING: Self = Self(0);
    pub const IN_GAME: Self = Self(1);
    pub const MENU: Self = Self(2);
    pub const QUIT: Self = Self(3);
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SoundAction(i32);

impl SoundAction {
    pub const ONCE: Self = Self(0);
    pub const REPEAT: Self = Self(1);
    pub const VOLUME: Self = Self(2);
    pub const PLAY: Self = Self(3);
    pub const PAUSE: Self = Self(4);
    pub const RESUME: Self = Self(5);
    pub const STOP: Self = Self(6);
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SoundOrder {
    pub sound: u32,
    pub action: SoundAction,
    /// This runs from 0 to 100.
    pub volume: f32,
}

pub struct SoundFile {
    pub path: PathBuf,
    pub is_music: bool,
}

/// One picture of a sprite.
pub struct Frame {
    pub sprite: usize,
    pub path: PathBuf,
    pub glyph: u8,
}

#[derive(Clone, Copy)]
pub struct Tile {
    pub color: Color,
    /// The sprite's number, and that of its frame.
    pub sprite: Option<(usize, usize)>,
    /// How far it is drawn to the right of its place and below it, in tiles.
    pub shift: [f64; 2],
}

#[derive(Default)]
pub struct Map {
    pub columns: usize,
    pub rows: usize,
    /// These are in the order of layer, row and column.
    pub tiles: Vec<Tile>,
}

pub struct Component {
    /// The left, top, width and height, as parts of the screen.
    pub area: [f64; 4],
    pub sprite: Option<usize>,
    pub background: Color,
    pub text_color: Color,
    pub text: String,
}
