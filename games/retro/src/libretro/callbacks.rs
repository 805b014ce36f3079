//! A core calls these functions to give its picture and sound, and to read the pads.

use super::Frontend;
use super::api::{ALL_BUTTONS, DEVICE_JOYPAD, DEVICE_MASK, string};
use crate::picture::Picture;
use std::ffi::{c_char, c_int, c_uint};
use std::slice;

/// In place of pixels, this says that the frame is on the graphics card.
const HW_FRAME_BUFFER: usize = usize::MAX;
const LOG_DEBUG: c_int = 0;
const LOG_WARNING: c_int = 2;

/// With no pixels, the last frame stays.
pub unsafe extern "C" fn video(pixels: *const u8, width: c_uint, height: c_uint, pitch: usize) {
    let (frontend, width, height) = (&mut *Frontend::lock(), width as usize, height as usize);
    let (format, row) = (frontend.format, width * frontend.format.bytes());
    if pixels.is_null()
        || pixels.addr() == HW_FRAME_BUFFER
        || !Picture::is_valid_size(width, height)
        || pitch < row
    {
        return;
    }
    // SAFETY: the core lends that many rows for the call; the last need not be padded.
    let bytes = unsafe { slice::from_raw_parts(pixels, (height - 1) * pitch + row) };
    frontend.picture.copy_from(format, width, bytes.chunks(pitch));
    frontend.picture.rotate(frontend.rotation, &mut frontend.spare_pixels);
}

pub extern "C" fn sample(left: i16, right: i16) {
    Frontend::lock().samples.push(level([left, right]));
}

pub unsafe extern "C" fn samples(frames: *const [i16; 2], count: usize) -> usize {
    if !frames.is_null() {
        // SAFETY: the core lends that many frames for the call.
        Frontend::lock()
            .samples
            .extend(unsafe { slice::from_raw_parts(frames, count) }.iter().copied().map(level));
    }
    count
}

fn level(frame: [i16; 2]) -> [f32; 2] {
    frame.map(|sample| f32::from(sample) / 32768.0)
}

/// The pads are set before each frame.
pub extern "C" fn poll() {}

pub extern "C" fn input(port: c_uint, device: c_uint, _index: c_uint, button: c_uint) -> i16 {
    let held = Frontend::lock().pads.get(port as usize).copied().unwrap_or(0);
    match (device & DEVICE_MASK, button) {
        (DEVICE_JOYPAD, ALL_BUTTONS) => held.cast_signed(),
        (DEVICE_JOYPAD, 0..16) => ((held >> button) & 1).cast_signed(),
        _ => 0,
    }
}

pub type Log = unsafe extern "C" fn(level: c_int, format: *const c_char, ...);

// These functions are defined in log.c and platform/stdout.c.
unsafe extern "C" {
    pub fn arcade_retro_log(level: c_int, format: *const c_char, ...);
    safe fn arcade_retro_catch_stdout(catches: bool);
}

/// Logs what a core prints during `action`. Under `--in-process` it would land on the screen, or in the JSON.
pub fn logging_stdout<T>(action: impl FnOnce() -> T) -> T {
    arcade_retro_catch_stdout(true);
    let result = action();
    arcade_retro_catch_stdout(false);
    result
}

#[unsafe(no_mangle)]
unsafe extern "C" fn arcade_retro_logged(level: c_int, line: *const c_char) {
    if level > LOG_DEBUG {
        // SAFETY: log.c has just written the line.
        Frontend::lock().log(&unsafe { string(line) }, level >= LOG_WARNING);
    }
}
