//! The safe face of a graphics lib.

use crate::lib_host::LibHost;
use crate::remote::{Remote, Share};
use crate::scene::{EffectsBy, Scene};
use crate::shader_runner::ShaderRunner;
use crate::{Cell, Color, Event, LibInfo, Result, Roles, View, WindowPlace};
use std::time::Duration;

/// A waker makes the [`GfxLib::poll`] in progress, or else the next one, return at once. It is called from
/// another thread.
pub type Waker = Box<dyn Fn() + Send + Sync>;

/// This holds what [`GfxLib::prepare`] has made, and finishes the opening. Its request may differ from the
/// one that was prepared for. It may be dropped without being called.
pub type Prepared<L> = Box<dyn FnOnce(&Request) -> Result<L>>;

/// The core passes a request to a lib that it opens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The lib is opened for these roles. Without [`Roles::DISPLAY`], open no window and leave the terminal
    /// alone.
    pub roles: Roles,
    /// The width of the first frame in pixels.
    pub width: usize,
    /// The height of the first frame in pixels.
    pub height: usize,
    /// The user wants a window this many times larger than the frame.
    pub scale: Option<usize>,
    /// This is true if the user wants the monitor filled.
    pub fullscreen: bool,
    /// The title of the window.
    pub title: String,
    /// The lib reads options and posts notices through this.
    pub host: LibHost,
    /// The last window was here, and a new one should take its place, whatever `scale` says.
    pub place: Option<WindowPlace>,
    /// A lib that is opened for [`Roles::GUESTS`] listens here.
    pub share: Option<Share>,
}

/// One picture, in the view that the lib asked for. Its size may change from frame to frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The width in cells or in pixels, which is never zero.
    pub width: usize,
    /// The height in cells or in pixels, which is never zero.
    pub height: usize,
    /// This is true if the user now wants the monitor filled.
    pub fullscreen: bool,
    /// This is true if the user wants the frame enlarged only by a whole number.
    pub whole_scale: bool,
    /// This is true while the screen saver should stay off, as when a gamepad is in use.
    pub keep_awake: bool,
    /// This is true while a window that has the focus should hide the pointer, keep it inside, and send
    /// [`MOUSE_DELTA`](crate::EventKind::MOUSE_DELTA) in place of its positions. A lib that cannot ignores it.
    pub capture_mouse: bool,
    /// This is true while the game needs every key, so that the lib should keep none for shortcuts of its own.
    pub pass_keys: bool,
    /// The cells, row by row from the top; empty in the pixel and scene views. In
    /// [`View::PIXELS_AND_TEXT`] there is one for each 8x16 pixels, rounded up.
    pub cells: &'a [Cell],
    /// The pixels, row by row from the top; empty in the cell and scene views.
    pub pixels: &'a [Color],
    /// A pixel is meant to be seen this many times wider than high. It is nearly always 1.
    pub pixel_aspect: f32,
    /// The scene; empty in the other views.
    pub scene: &'a Scene,
}

/// A graphics lib. Dropping it closes it, and must give back what `open` took.
pub trait GfxLib: Sized + 'static {
    /// The lib's description.
    const INFO: LibInfo;

    /// Set this if [`GfxLib::waker`] gives a waker. Such a lib is given long waits and costs nothing while
    /// nothing happens; any other is polled every few milliseconds.
    const WAKES: bool = false;

    /// Set this if the lib never reads, writes or configures the terminal. During a swap, the old picture can
    /// then stay until the new one is ready.
    const NO_TERMINAL: bool = false;

    /// Set this if the lib has a [`GfxLib::shader_runner`]. Otherwise each shader gets its stand-in.
    const RUNS_SHADERS: bool = false;

    /// Set this if the lib listens for viewers on other devices, and has a [`GfxLib::remote`]. It is then opened
    /// only when the user asks for it, and stays open through swaps.
    const IS_REMOTE: bool = false;

    /// Takes the window, terminal or device. The player is shown an error, and another lib is tried.
    fn open(request: &Request) -> Result<Self>;

    /// Does the slow work of opening as a display ahead of time, so that a swap is quick. It must not touch
    /// the terminal, show a window or take the focus, and must leave nothing running.
    ///
    /// The result is called in place of [`GfxLib::open`]. If either step fails, `open` is tried after all.
    fn prepare(_request: &Request) -> Result<Option<Prepared<Self>>> {
        Ok(None)
    }

    /// Returns the form in which the lib wants its frames. It is called once, after `open`.
    fn view(&self) -> View;

    /// For [`View::SCENE`]: returns who applies the effects. With [`EffectsBy::CORE`], a lib only lays pieces on
    /// the screen. It is called once, after `open`.
    fn effects_by(&self) -> EffectsBy {
        EffectsBy::UNSAID
    }

    /// Adds the events that have come, waiting up to `wait` for the first. It may return early.
    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()>;

    /// Shows one frame, without waiting for the monitor. It stays until the next.
    fn present(&mut self, frame: &Frame) -> Result<()>;

    /// Returns the means by which another thread cuts `poll` short. It is called once, after `open`, if
    /// [`GfxLib::WAKES`] is set.
    fn waker(&self) -> Option<Waker> {
        None
    }

    /// Returns what runs games' shaders. It is first called when a game uses one, so make it then. If that call
    /// fails, every shader gets its stand-in, and only the log says why.
    fn shader_runner(&mut self) -> Result<&mut dyn ShaderRunner> {
        Err("this lib runs no shaders".into())
    }

    /// Returns what serves the viewers, if [`GfxLib::IS_REMOTE`] is set.
    fn remote(&mut self) -> Result<&mut dyn Remote> {
        Err("this lib has no viewers on other devices".into())
    }

    /// For [`Roles::SOUND`]: appends samples (left, right, left, ...; perhaps none) at
    /// [`SAMPLE_RATE`](crate::abi::SAMPLE_RATE), and returns how many pairs are now unplayed.
    fn queue_sound(&mut self, _samples: &[f32]) -> Result<usize> {
        Err("this lib plays no sound".into())
    }

    /// For [`Roles::GAMEPADS`]: adds the gamepad events that have come, without waiting. Each gamepad's
    /// first is [`Event::gamepad_plug`], even if it was there before `open`.
    fn read_gamepads(&mut self, _events: &mut Vec<Event>) -> Result<()> {
        Err("this lib reads no gamepads".into())
    }

    /// Returns the name that the player knows a gamepad by. It is for [`Roles::GAMEPADS`].
    fn gamepad_name(&self, _device: u32) -> Option<String> {
        None
    }
}
