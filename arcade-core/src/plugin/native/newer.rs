//! Calls a lib as a newer arcade would: with longer structs, and flags that mean nothing yet.

use super::{NativeLib, Painted};
use crate::plugin::protocol::WindowWishes;
use crate::plugin::rig::Rig;
use anyhow::Result;
use arcade_api::abi::{self, Array, Str, WindowFlags};
use arcade_api::{Cell, Roles, View};

const UNKNOWN_FLAGS: WindowFlags = WindowFlags(0xffff_0000);
const UNKNOWN_FIELDS: [u64; 4] = [u64::MAX; 4];

/// A struct of today, and what has been appended to it.
#[repr(C)]
struct Grown<T, More = [u64; 4]>(T, More);

impl NativeLib {
    pub fn open_as_newer(&mut self, roles: Roles, wishes: WindowWishes) -> Result<View> {
        let WindowWishes { width, height, scale, .. } = wishes;
        let (size, title) = (size_of::<Grown<abi::Request>>() as u32, Str::new("arcade"));
        let request = abi::Request { size, roles, width, height, scale, flags: UNKNOWN_FLAGS, title };
        // SAFETY: it starts with a request, and is as long as that says.
        unsafe { self.open_raw(std::ptr::from_ref(&Grown(request, UNKNOWN_FIELDS)).cast()) }
    }

    pub fn present_as_newer(&mut self, painted: Painted) -> Result<()> {
        let (width, height, cells, pixels) = match painted {
            Painted::Cells(cells) => (cells.columns, cells.rows, &*cells.cells, std::ptr::null()),
            Painted::Pixels(picture) => (picture.width, picture.height, &[][..], picture.pixels.as_ptr()),
            Painted::Lettered(view) => {
                let picture = &view.pixels.picture;
                (picture.width, picture.height, &*view.cells.cells, picture.pixels.as_ptr())
            }
        };
        let cells: Vec<_> =
            cells.iter().map(|cell| Grown(*cell, Cell { glyph: Rig::DECOY.into(), ..*cell })).collect();
        let Array { ptr, len, stride } = Array::new(&cells);
        let frame = abi::Frame {
            size: size_of::<Grown<abi::Frame>>() as u32,
            width: width as u32,
            height: height as u32,
            flags: UNKNOWN_FLAGS,
            cells: Array { ptr: ptr.cast(), len, stride },
            pixels,
            pixel_aspect: 0.0,
        };
        // SAFETY: it starts with a frame, and is as long as that says; so is each cell.
        unsafe { self.present_raw(std::ptr::from_ref(&Grown(frame, UNKNOWN_FIELDS)).cast()) }
    }
}
