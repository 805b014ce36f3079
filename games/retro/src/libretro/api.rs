//! These bindings cover the part of version 1 of the libretro API that is needed here.

use crate::platform::load_library;
use arcade_api::Result;
use libloading::Library;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::path::Path;

const VERSION: c_uint = 1;

pub const DEVICE_JOYPAD: c_uint = 1;
/// Above these bits, a device's number tells its subclass.
pub const DEVICE_MASK: c_uint = 0xff;
/// In place of one button, this asks for all of them.
pub const ALL_BUTTONS: c_uint = 256;

#[repr(C)]
pub struct SystemInfo {
    pub name: *const c_char,
    pub version: *const c_char,
    /// The extensions have `|` between them.
    pub extensions: *const c_char,
    pub needs_path: bool,
    pub blocks_extraction: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Geometry {
    pub width: c_uint,
    pub height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    /// Zero or less means square pixels.
    pub aspect: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AvInfo {
    pub geometry: Geometry,
    pub frame_rate: f64,
    pub sample_rate: f64,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const u8,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
pub struct Variable {
    pub key: *const c_char,
    pub value: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct FrameTime {
    pub callback: Option<unsafe extern "C" fn(microseconds: i64)>,
    pub usual_microseconds: i64,
}

macro_rules! entries {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)+) => {
        /// Each field is the core's symbol of that name after `retro_`.
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)+
            _library: Library,
        }

        impl Api {
            fn of(library: Library) -> Result<Self> {
                Ok(Self {
                    // SAFETY: the API gives the symbol this type, and the library stays with it.
                    $($name: *unsafe { library.get(concat!("retro_", stringify!($name))) }
                        .map_err(|_| concat!("it is no libretro core: it lacks retro_", stringify!($name)))?,)+
                    _library: library,
                })
            }
        }
    };
}

entries! {
    api_version() -> c_uint;
    get_system_info(*mut SystemInfo);
    get_system_av_info(*mut AvInfo);
    set_environment(unsafe extern "C" fn(c_uint, *mut c_void) -> bool);
    set_video_refresh(unsafe extern "C" fn(*const u8, c_uint, c_uint, usize));
    set_audio_sample(extern "C" fn(i16, i16));
    set_audio_sample_batch(unsafe extern "C" fn(*const [i16; 2], usize) -> usize);
    set_input_poll(extern "C" fn());
    set_input_state(extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16);
    set_controller_port_device(c_uint, c_uint);
    init();
    deinit();
    load_game(*const GameInfo) -> bool;
    unload_game();
    reset();
    run();
    serialize_size() -> usize;
    serialize(*mut u8, usize) -> bool;
    unserialize(*const u8, usize) -> bool;
    get_memory_data(c_uint) -> *mut u8;
    get_memory_size(c_uint) -> usize;
}

impl Api {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: nothing can be promised, as loading runs foreign code. That is what workers are for.
        let library =
            unsafe { load_library(path) }.map_err(|cause| format!("it cannot be loaded: {cause}"))?;
        let api = Self::of(library)?;
        // SAFETY: this entry may be called at any time.
        match unsafe { (api.api_version)() } {
            VERSION => Ok(api),
            other => Err(format!("it is for version {other} of libretro, not {VERSION}").into()),
        }
    }
}

/// # Safety
/// `text` must be null or a C string.
pub unsafe fn string(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller promises a C string.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
