//! The functions and structs of `bridge.cpp`.

use super::data::Event;
use arcade_api::Color;
use std::ffi::{c_char, c_void};

pub type Object = *mut c_void;
pub type Entry = unsafe extern "C" fn() -> Object;
/// This is null, or the message of an exception.
pub type Thrown = *const c_char;

#[repr(C)]
pub struct Text {
    bytes: *const u8,
    length: usize,
}

impl Text {
    /// Only the bridge makes one, and it lasts as long as the item that holds it.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: these are the pointer and the size of a `std::string`, whose pointer is never null.
        unsafe { std::slice::from_raw_parts(self.bytes, self.length) }
    }
}

#[repr(C)]
pub struct Frame {
    pub sprite: usize,
    pub path: Text,
    pub glyph: u8,
}

/// A flag is a byte here, since a game's unset `bool` may hold any.
#[repr(C)]
pub struct Sound {
    pub path: Text,
    pub is_music: u8,
}

#[repr(C)]
pub struct Tile {
    pub color: Color,
    pub has_sprite: u8,
    pub sprite: usize,
    pub frame: usize,
    pub shift: [f64; 2],
}

#[repr(C)]
pub struct Component {
    pub area: [f64; 4],
    pub has_sprite: u8,
    pub sprite: usize,
    pub background: Color,
    pub text_color: Color,
    pub text: Text,
}

#[repr(C)]
pub struct Sink {
    context: *mut c_void,
    take: unsafe extern "C" fn(context: *mut c_void, item: *const c_void) -> bool,
}

impl Sink {
    /// The sink must be given items of type `T`, while `take` lives.
    pub fn of<T, F: FnMut(&T) -> bool>(take: &mut F) -> Self {
        unsafe extern "C" fn call<T, F: FnMut(&T) -> bool>(take: *mut c_void, item: *const c_void) -> bool {
            // SAFETY: whoever has made the sink vouches for both.
            unsafe { (*take.cast::<F>())(&*item.cast()) }
        }
        Self { context: std::ptr::from_mut(take).cast(), take: call::<T, F> }
    }
}

unsafe extern "C" {
    pub fn epitech_create(entry: Entry, game: *mut Object) -> Thrown;
    pub fn epitech_destroy(game: Object) -> Thrown;
    pub fn epitech_state(game: Object, state: *mut i32) -> Thrown;
    pub fn epitech_uses_network(game: Object, answer: *mut u8) -> Thrown;
    pub fn epitech_step(game: Object, events: *const Event, count: usize) -> Thrown;
    pub fn epitech_frames(game: Object, sink: Sink) -> Thrown;
    pub fn epitech_sounds(game: Object, sink: Sink) -> Thrown;
    pub fn epitech_sound_orders(game: Object, sink: Sink) -> Thrown;
    pub fn epitech_map(game: Object, size: *mut [usize; 3], sink: Sink) -> Thrown;
    pub fn epitech_components(game: Object, sink: Sink) -> Thrown;
    pub fn epitech_click(game: Object, index: usize) -> Thrown;
}
