//! The SDK for the arcade's plugins, and all that a plugin may depend on.
//!
//! A game implements [`Game`] and calls [`export_game!`]; a graphics lib implements [`GfxLib`] and
//! calls [`export_lib!`]. Either is built as a `cdylib`. This is a whole game:
//!
//! ```
//! use arcade_api::prelude::*;
//!
//! struct Stroll {
//!     column: i32,
//! }
//!
//! impl Game for Stroll {
//!     const INFO: GameInfo = GameInfo::new("stroll", "A short stroll");
//!
//!     fn new(_setup: &Setup) -> Result<Self> {
//!         Ok(Stroll { column: 20 })
//!     }
//!
//!     fn tick(&mut self, input: &Input, _cx: &mut Context) {
//!         self.column = (self.column + input.axis_x()).clamp(0, 39);
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.draw(Sprite::new("arcade:hero.spr").at_tile(self.column, 12));
//!     }
//! }
//!
//! export_game!(Stroll);
//! ```
//!
//! `arcade new game NAME` and `arcade new lib NAME` make a project around a larger example.
//!
//! | To | See |
//! |---|---|
//! | Describe a game | [`GameInfo`], [`Mode`], [`Control`] |
//! | Begin a run | [`Setup`], [`Rng`] |
//! | Read the players | [`Input`], [`Pad`], [`Buttons`], [`Event`] |
//! | Score, end a run and play sounds | [`Context`], [`Sound`] |
//! | Keep progress, and go back to the menu | [`GameInfo::with_profile`], [`Context::update_profile`], [`Context::quit_to_menu`] |
//! | Draw | [`Canvas`], [`Place`], [`Sprite`], [`Tiles`], [`Text`], [`Rect`], [`Line`], [`Circle`], [`Pixels`], [`Color`] |
//! | Draw a part of a sprite, and measure sprites and text | [`SpriteRegion`], [`Measure`] |
//! | Draw off the screen, and with effects | [`Target`], [`Effect`], [`Shader`] |
//! | Draw and read a map from Tiled | [`TileMap`], [`maps`] |
//! | Scroll, and collide with tiles | [`Camera`], [`Body`] |
//! | Read data and load ahead | [`Resources`], [`config`], [`ProgressBar`], [`Particles`] |
//! | Generate houses from files | [`rooms`] |
//! | Carry files and save the state | [`embed!`], [`Saver`] |
//! | Play a file, with a screen and sound of its own | [`GameInfo::opens_content`], [`Screen`], [`Stream`], [`save_names`] |
//! | Play online by a protocol of its own | [`GameInfo::uses_network`], [`Packet`] |
//! | Test a game, or let a bot play it | [`Standalone`], [`Grid`] |
//! | Write a graphics lib | [`GfxLib`], [`LibInfo`], [`LibHost`], [`Frame`], [`Viewport`], [`Scaler`], [`PlaceReporter`], [`ShaderRunner`], [`Remote`], [`scene`], [`keyboard`] |
//! | Work with the C tables | [`abi`] |

#![warn(missing_docs)]

pub mod config;
#[doc(hidden)]
pub mod export;
pub mod keyboard;
pub mod maps;
pub mod save_names;
pub mod scene;

mod access;
mod adapter;
mod camera;
mod collision;
mod context;
mod draw;
mod error;
mod files;
mod game;
mod gfx;
mod grid;
mod host;
mod info;
mod input;
mod lib_host;
mod machine;
mod measure;
mod opener;
mod packet;
mod particles;
mod place_reporter;
mod platform;
mod profile;
mod progress_bar;
mod remote;
mod save;
mod scaler;
mod shader_runner;
mod standalone;
mod viewport;

#[doc(inline)]
pub use {arcade_abi as abi, arcade_rooms as rooms};

#[doc(no_inline)]
pub use abi::{Buttons, Cell, Color, Event, EventFlags, EventKind, Key, Outcome, Pad, Roles, View};
#[doc(no_inline)]
pub use abi::{GamepadAxis, GamepadButton, WindowPlace};
pub use access::Access;
pub use adapter::{Adapter, Offer};
pub use arcade_formats::{Resources, Rng, Sound, Sprite, SpriteRegion};
pub use camera::Camera;
pub use collision::{Body, Contacts, Solidity};
pub use context::{Context, Setup};
pub use draw::{Canvas, Circle, Drawable, Effect, Line, Pixels, Place, Rect, Target, Text, Tiles};
pub use draw::{Shader, Uniform};
pub use error::{Error, Result};
pub use files::Files;
pub use game::Game;
pub use gfx::{Frame, GfxLib, Prepared, Request, Waker};
pub use grid::{Grid, Occupant};
pub use info::{Control, GameInfo, LibInfo, Mode};
pub use input::Input;
pub use lib_host::LibHost;
pub use machine::{Screen, Stream};
pub use maps::TileMap;
pub use measure::Measure;
pub use opener::Opener;
pub use packet::Packet;
pub use particles::Particles;
pub use place_reporter::PlaceReporter;
pub use progress_bar::ProgressBar;
pub use remote::{Remote, Share};
pub use save::{CannotSave, Saver};
pub use scaler::{Patch, Scaler};
pub use shader_runner::ShaderRunner;
pub use standalone::Standalone;
pub use viewport::Viewport;

/// Everything that a plugin usually needs.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::abi::{CELL_HEIGHT, CELL_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH, TILE};
    #[doc(no_inline)]
    pub use crate::config::{Link, Name, Resource};
    #[doc(no_inline)]
    pub use crate::{
        Buttons, Canvas, Cell, Circle, Color, Context, Control, Drawable, Effect, Event, EventFlags,
        EventKind, Files, Frame, Game, GameInfo, GfxLib, Grid, Input, Key, LibInfo, Line, Mode, Occupant,
        Outcome, Packet, Pad, Pixels, Place, Rect, Request, Result, Rng, Roles, Saver, Scaler, Setup, Sound,
        Sprite, Target, Text, Tiles, View, Viewport, Waker, embed, export_game, export_lib,
    };
    #[doc(no_inline)]
    pub use crate::{Particles, ProgressBar, Resources};
}
