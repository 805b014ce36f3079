//! A graphics lib may show the arcade on other devices, to its owner or to guests.

use crate::base::{Status, Str};
use crate::event::{Event, EventKind};
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// Asks a lib for its [`RemoteExtension`]. From ABI 1.1.
pub const REMOTE_EXTENSION: &str = "arcade.remote/1";

/// These flags say more of where a guest stands.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct GuestFlags(pub u32);

impl GuestFlags {
    /// A pad is free, and the guest may ask for it.
    pub const MAY_ASK: GuestFlags = GuestFlags(1);
    /// The guest has asked, and the host has yet to answer.
    pub const ASKING: GuestFlags = GuestFlags(2);
    /// The host has just said no, or taken the pad back.
    pub const REFUSED: GuestFlags = GuestFlags(4);
    /// The guest has a pad, which the present game does not use.
    pub const IDLE: GuestFlags = GuestFlags(8);
}

flag_operators!(GuestFlags);

/// A guest is told this about their pad.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct GuestStatus {
    /// The size of this struct.
    pub size: u32,
    /// The guest is this player, counted from 1. Zero means that they only watch.
    pub player: u32,
    /// The flags say whether they may ask for a pad, and what has come of it.
    pub flags: GuestFlags,
}

/// A lib with this extension listens for viewers on other devices. The core opens it only when the user asks
/// for it, and keeps it open through swaps. While it is the display, it also plays the sound and reports the
/// gamepads, among its other events.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RemoteExtension {
    /// The size of this struct.
    pub size: u32,
    /// Points `link` at the URL that leads a viewer here, in printable ASCII. Required.
    ///
    /// - Order: after `open`.
    /// - Ownership: the lib owns the text and keeps it until its next call.
    /// - Failure: as for `poll`.
    pub link: Option<unsafe extern "C" fn(lib: *mut (), link: *mut Str) -> Status>,
    /// Takes `frames` pairs of samples (left, right; -1 to 1) at `SAMPLE_RATE` for the viewers, without waiting.
    /// They come as time passes, and not during silence. May be null.
    ///
    /// - Lifetime: `samples` expires on return.
    /// - Failure: as for `poll`.
    pub sound: Option<unsafe extern "C" fn(lib: *mut (), samples: *const f32, frames: u32) -> Status>,
    /// Points `name` at the name that a guest has given. Required with the `GUESTS` role.
    ///
    /// - Order: after a `poll` in which `guest` has come, and may have gone again.
    /// - Ownership: as for `link`.
    /// - Failure: as for `poll`.
    pub guest_name: Option<unsafe extern "C" fn(lib: *mut (), guest: u32, name: *mut Str) -> Status>,
    /// Passes a status on to a guest, who may have gone. Required with the `GUESTS` role.
    ///
    /// - Lifetime: `status` expires on return.
    /// - Failure: as for `poll`.
    pub tell_guest:
        Option<unsafe extern "C" fn(lib: *mut (), guest: u32, status: *const GuestStatus) -> Status>,
}

impl Event {
    /// Returns the event of a remote lib's viewer coming or going.
    pub fn viewer(device: u32, has_come: bool) -> Self {
        Self { device, ..Self::new(EventKind::VIEWER, has_come.into()) }
    }

    /// Returns the event of a guest asking for a pad, or giving it up.
    pub fn pad_request(device: u32, wants_pad: bool) -> Self {
        Self { device, ..Self::new(EventKind::PAD_REQUEST, wants_pad.into()) }
    }
}
