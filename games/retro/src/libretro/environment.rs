//! A core asks and tells everything else through this one callback.

use super::Frontend;
use super::api::{AvInfo, DEVICE_JOYPAD, Geometry, Variable, string};
use super::callbacks::{Log, arcade_retro_log};
use crate::picture::{PixelFormat, Rotation};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

const EXPERIMENTAL: c_uint = 0x10000;

const SET_ROTATION: c_uint = 1;
const GET_OVERSCAN: c_uint = 2;
const GET_CAN_DUPE: c_uint = 3;
const SET_MESSAGE: c_uint = 6;
const SHUTDOWN: c_uint = 7;
const SET_PERFORMANCE_LEVEL: c_uint = 8;
const GET_SYSTEM_DIRECTORY: c_uint = 9;
const SET_PIXEL_FORMAT: c_uint = 10;
const SET_INPUT_DESCRIPTORS: c_uint = 11;
const SET_HW_RENDER: c_uint = 14;
const GET_VARIABLE: c_uint = 15;
const SET_VARIABLES: c_uint = 16;
const GET_VARIABLE_UPDATE: c_uint = 17;
const SET_SUPPORT_NO_GAME: c_uint = 18;
const GET_LIBRETRO_PATH: c_uint = 19;
const SET_FRAME_TIME_CALLBACK: c_uint = 21;
const GET_INPUT_DEVICE_CAPABILITIES: c_uint = 24;
const GET_LOG_INTERFACE: c_uint = 27;
const GET_CORE_ASSETS_DIRECTORY: c_uint = 30;
const GET_SAVE_DIRECTORY: c_uint = 31;
const SET_SYSTEM_AV_INFO: c_uint = 32;
const SET_CONTROLLER_INFO: c_uint = 35;
const SET_GEOMETRY: c_uint = 37;
const GET_LANGUAGE: c_uint = 39;
const GET_INPUT_BITMASKS: c_uint = 51;
const GET_CORE_OPTIONS_VERSION: c_uint = 52;
const SET_MESSAGE_EXT: c_uint = 60;

/// Returns false for whatever is not offered, which every core must put up with.
pub unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    let frontend = &mut *Frontend::lock();
    match command & !EXPERIMENTAL {
        SHUTDOWN => frontend.has_shut_down = true,
        GET_INPUT_BITMASKS | SET_PERFORMANCE_LEVEL | SET_INPUT_DESCRIPTORS | SET_CONTROLLER_INFO => {}
        _ if data.is_null() => return false,
        // SAFETY: the API ties each command to the type behind `data`.
        other => return unsafe { handle_get(frontend, other, data) || handle_set(frontend, other, data) },
    }
    true
}

/// # Safety
/// `data` must be what the API gives the command.
unsafe fn handle_get(frontend: &mut Frontend, command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: the caller promises the type behind `data`. The strings stay for as long as the core does.
    unsafe {
        match command {
            GET_CAN_DUPE => data.cast::<bool>().write(true),
            GET_OVERSCAN | GET_VARIABLE_UPDATE => data.cast::<bool>().write(false),
            // Zero means English, and the first form of options, into which cores turn their later ones.
            GET_LANGUAGE | GET_CORE_OPTIONS_VERSION => data.cast::<c_uint>().write(0),
            GET_INPUT_DEVICE_CAPABILITIES => data.cast::<u64>().write(1 << DEVICE_JOYPAD),
            GET_LOG_INTERFACE => data.cast::<Log>().write(arcade_retro_log),
            GET_SYSTEM_DIRECTORY | GET_CORE_ASSETS_DIRECTORY => {
                data.cast::<*const c_char>().write(frontend.system_folder.as_ptr())
            }
            GET_SAVE_DIRECTORY => data.cast::<*const c_char>().write(frontend.save_folder.as_ptr()),
            GET_LIBRETRO_PATH => data.cast::<*const c_char>().write(frontend.core_path.as_ptr()),
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                variable.value =
                    frontend.options.value(&string(variable.key)).map_or(std::ptr::null(), CStr::as_ptr);
                return !variable.value.is_null();
            }
            _ => return false,
        }
    }
    true
}

/// # Safety
/// `data` must be what the API gives the command.
unsafe fn handle_set(frontend: &mut Frontend, command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: the caller promises the type behind `data`.
    unsafe {
        match command {
            SET_PIXEL_FORMAT => {
                let formats = [PixelFormat::Xrgb1555, PixelFormat::Xrgb8888, PixelFormat::Rgb565];
                let Some(format) = formats.get(data.cast::<c_int>().read() as usize) else { return false };
                frontend.format = *format;
            }
            SET_ROTATION if frontend.offers_rotation => {
                let Some(rotation) = Rotation::ALL.get(data.cast::<c_uint>().read() as usize) else {
                    return false;
                };
                frontend.rotation = *rotation;
            }
            SET_SYSTEM_AV_INFO => frontend.av_settings = data.cast::<AvInfo>().read().into(),
            SET_GEOMETRY => frontend.av_settings.aspect = (*data.cast::<Geometry>()).aspect,
            SET_SUPPORT_NO_GAME => frontend.needs_no_content = *data.cast(),
            SET_FRAME_TIME_CALLBACK => frontend.frame_time = Some(*data.cast()),
            // Both structs start with their text.
            SET_MESSAGE | SET_MESSAGE_EXT => frontend.log(&string(*data.cast()), true),
            SET_VARIABLES => {
                let variables = (0..).map(|index| &*data.cast::<Variable>().add(index));
                for variable in variables.take_while(|variable| !variable.key.is_null()) {
                    frontend.options.declare(string(variable.key), &string(variable.value));
                }
            }
            SET_HW_RENDER => {
                frontend.wants_hardware = true;
                return false;
            }
            _ => return false,
        }
    }
    true
}
