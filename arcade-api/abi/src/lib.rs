//! The contract as plain C: function tables and the data that passes through them.
//!
//! Rust authors use the safe `Game` and `GfxLib` traits of `arcade-api` instead.
//!
//! # Rules that hold everywhere
//!
//! - Tables and structs only grow at the end. One that is passed by pointer starts with its size,
//!   and arrays carry their stride. A field that the other side lacks reads as zero.
//! - Zero means the default.
//! - Text is UTF-8. A path to a file is UTF-8 on Windows, where `fopen` takes it, and elsewhere the system's
//!   own bytes. Neither has a terminator.
//! - A borrow lasts one call, and whoever allocates frees.
//! - Calls come from one thread and are never nested, unless an entry says otherwise.
//! - No call unwinds: it returns a [`Status`].
//! - A reader skips an event, cue or draw command that it does not know.

#![warn(missing_docs)]

#[macro_use]
mod newtype;

mod access;
mod adapter;
mod base;
mod color;
mod draw;
mod event;
mod extension;
mod game;
mod gamepad;
mod gfx;
mod grow;
mod lib_host;
mod machine;
mod measure;
mod mesh;
mod packet;
mod pad;
mod platform;
mod prepare;
mod profile;
mod remote;
mod resource;
mod scene;
mod shader;
mod sound;
mod style;
mod terminal;
mod tile_map;
mod wasm;
mod watch;
mod window;

pub use access::*;
pub use adapter::*;
pub use base::*;
pub use color::*;
pub use draw::*;
pub use event::*;
pub use extension::*;
pub use game::*;
pub use gamepad::*;
pub use gfx::*;
pub use grow::*;
pub use lib_host::*;
pub use machine::*;
pub use measure::*;
pub use mesh::*;
pub use packet::*;
pub use pad::*;
#[allow(unused_imports, reason = "it has nothing public in WebAssembly")]
pub use platform::*;
pub use prepare::*;
pub use profile::*;
pub use remote::*;
pub use resource::*;
pub use scene::*;
pub use shader::*;
pub use sound::*;
pub use style::*;
pub use terminal::*;
pub use tile_map::*;
pub use wasm::*;
pub use watch::*;
pub use window::*;
