//! The table behind `getLib`.

use crate::base::{Array, Header, Status, Str};
use crate::color::Color;
use crate::event::Event;
use crate::lib_host::LibHost;
use crate::platform::derive::StableAbi;
use crate::scene::{EffectsBy, Scene};
use crate::window::WindowPlace;
use serde::{Deserialize, Serialize};

/// The jobs that a lib can do. The core opens a lib once for each job that it gives it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct Roles(pub u32);

impl Roles {
    /// The lib shows frames and reports the keyboard and the mouse.
    pub const DISPLAY: Roles = Roles(1);
    /// The lib plays sound, through the sound extension.
    pub const SOUND: Roles = Roles(2);
    /// The lib reads gamepads, through the gamepads extension.
    pub const GAMEPADS: Roles = Roles(4);
    /// The lib shows frames to guests, through the remote extension. It reports each guest's controls as a
    /// gamepad with the guest's number, and the core ignores its keys and its mouse. From ABI 1.1.
    pub const GUESTS: Roles = Roles(8);
}

/// A lib's description.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct LibInfo {
    /// The size of this struct.
    pub size: u32,
    /// The roles say what the lib can do. Zero means `DISPLAY`.
    pub roles: Roles,
    /// The id is for the command line. It has 1 to 32 of `a-z`, `0-9`, `-` and `_`.
    pub id: Str,
    /// The menu shows this name. Empty means the id.
    pub name: Str,
    /// A few words for the menu.
    pub description: Str,
    /// The lib's own version, in any form.
    pub version: Str,
    /// When the user names no lib, the core tries the highest first. The terminal's is 10.
    pub rank: i32,
}

/// The form in which a lib wants its frames.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct View(pub u32);

impl View {
    /// A glyph and two colours for each text cell.
    pub const CELLS: View = View(0);
    /// Cells whose glyphs are all printable ASCII.
    pub const ASCII_CELLS: View = View(1);
    /// RGBA pixels.
    pub const PIXELS: View = View(2);
    /// The pieces that the picture is made of, with their 3D forms. Sizes and positions are in pixels.
    pub const SCENE: View = View(3);
    /// This is for a screen too coarse to read. It has pixels without the glyphs of any text, and a cell for
    /// each 8x16 of them with the text that shows there, or a space. Sizes and positions are in pixels.
    pub const PIXELS_AND_TEXT: View = View(4);
}

/// These are the user's choices for a window. A lib ignores those that it cannot meet.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct WindowFlags(pub u32);

impl WindowFlags {
    /// The window should fill the monitor.
    pub const FULLSCREEN: WindowFlags = WindowFlags(1);
    /// A frame should be enlarged only by a whole number. Without this it should fill the window.
    pub const WHOLE_SCALE: WindowFlags = WindowFlags(2);
    /// The screen saver should stay off, since the player is there without touching a key or the mouse.
    pub const KEEP_AWAKE: WindowFlags = WindowFlags(4);
    /// While the window has the focus, the pointer should be hidden and kept inside it, and the lib should send
    /// `MOUSE_DELTA` in place of `MOUSE_MOVE`. If it does not, the core takes differences. From ABI 1.1.
    pub const CAPTURE_MOUSE: WindowFlags = WindowFlags(8);
    /// The game needs every key, so the lib should keep none for shortcuts of its own. From ABI 1.1.
    pub const PASS_KEYS: WindowFlags = WindowFlags(16);
}

flag_operators!(Roles, WindowFlags);

/// The core passes a request to a lib that it opens.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Request {
    /// The size of this struct.
    pub size: u32,
    /// The lib is opened for these roles. Without `DISPLAY`, open no window and leave the terminal alone.
    pub roles: Roles,
    /// The width of the first frame in pixels.
    pub width: u32,
    /// The height of the first frame in pixels.
    pub height: u32,
    /// A window should be this many times larger than the frame. Zero leaves it to the lib.
    pub scale: u32,
    /// The user's choices for a window.
    pub flags: WindowFlags,
    /// The title of the window.
    pub title: Str,
    /// The host offers options and notices. It is from ABI 1.1, so check `size` first.
    pub host: *const LibHost,
    /// The last window was here, and a new one should take its place, whatever `scale` says. It is null for the
    /// first. It is from ABI 1.1, so check `size` first.
    pub place: *const WindowPlace,
    /// For `GUESTS`, the lib listens on this IP address and port, as in `192.0.2.7:7448` or `[::]:0`. It is from
    /// ABI 1.1.
    pub share_address: Str,
    /// For `GUESTS`, the link calls this machine by this name or address, as a URL has it. It is from ABI 1.1.
    pub share_host: Str,
}

/// An opened lib tells the core what it needs through this. It starts at zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Surface {
    /// The size of this struct. Write no field beyond it.
    pub size: u32,
    /// The lib wants its frames in this form.
    pub view: View,
    /// This counts in the scene view. It is from ABI 1.1, so check `size` first.
    pub effects_by: EffectsBy,
}

/// One text cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct Cell {
    /// A printable Unicode character, never a control. Zero means that a wide one on its left covers the
    /// cell.
    pub glyph: u32,
    /// The colour of the glyph; opaque.
    pub color: Color,
    /// The colour behind it; opaque.
    pub background: Color,
}

/// One picture, in the view that the lib asked for. Its size may change from frame to frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Frame {
    /// The size of this struct.
    pub size: u32,
    /// The width in cells or in pixels.
    pub width: u32,
    /// The height in cells or in pixels.
    pub height: u32,
    /// The user's choices for a window, as they are now.
    pub flags: WindowFlags,
    /// `width * height` cells, row by row from the top; empty in `PIXELS` and `SCENE`.
    /// In `PIXELS_AND_TEXT`, `width / 8` by `height / 16` of them, rounded up.
    pub cells: Array<Cell>,
    /// `width * height` opaque pixels, row by row from the top; null in the cell views and `SCENE`.
    pub pixels: *const Color,
    /// A pixel is meant to be seen this many times wider than high. Zero means 1.
    pub pixel_aspect: f32,
    /// The scene; null in the other views.
    pub scene: *const Scene,
}

/// A lib puts its events in a sink, which expires when `poll` returns.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct EventSink {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to `push`.
    pub context: *mut (),
    /// Hands over events, oldest first, and copies them before it returns. Never null.
    pub push: Option<unsafe extern "C" fn(context: *mut (), events: Array<Event>)>,
}

/// A graphics lib. The library exports `const LibTable *getLib(void)`, which returns a static table
/// and does nothing else. A lib installs no handler for a signal that ends or stops a process.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct LibTable {
    /// `LIB_MAGIC`, the version and the size of this table.
    pub header: Header,
    /// Describes the lib, without touching any display. Required.
    ///
    /// - Order: at any time.
    /// - Lifetime: the result and all that it points to are static.
    pub info: Option<unsafe extern "C" fn() -> *const LibInfo>,
    /// Takes the window, terminal or device, fills in `surface` and stores the instance in `lib`.
    /// Required.
    ///
    /// - Order: first, and again after `close`.
    /// - Ownership: the lib owns the instance until `close`.
    /// - Failure: leave nothing to close. The player is shown the message, and another lib is tried.
    pub open: Option<
        unsafe extern "C" fn(request: *const Request, surface: *mut Surface, lib: *mut *mut ()) -> Status,
    >,
    /// Hands over the events that have come, waiting up to `wait_ms` for the first. It may return
    /// early. Required.
    ///
    /// - Order: between `open` and `close`.
    /// - Lifetime: `sink` expires on return.
    /// - Failure: the core closes this lib and tries another.
    pub poll: Option<unsafe extern "C" fn(lib: *mut (), wait_ms: u32, sink: *const EventSink) -> Status>,
    /// Shows one frame, without waiting for the monitor. It stays until the next. Required.
    ///
    /// - Order: between `open` and `close`, only when the picture has changed or after `REDRAW`.
    /// - Lifetime: `frame` and all that it points to expire on return.
    /// - Failure: as for `poll`.
    pub present: Option<unsafe extern "C" fn(lib: *mut (), frame: *const Frame) -> Status>,
    /// Gives back what `open` took and frees the instance. Required.
    ///
    /// - Order: once, last.
    pub close: Option<unsafe extern "C" fn(lib: *mut ())>,
    /// Gives the table of a named extension, or null. May itself be null.
    ///
    /// - Order: at any time.
    /// - Lifetime: the result is static.
    pub extension: Option<unsafe extern "C" fn(name: Str) -> *const ()>,
}
