//! `Core` wraps a loaded core in safe calls.

use super::api::{self, Api, DEVICE_JOYPAD, FrameTime, string};
use super::environment::environment;
use super::{Frontend, callbacks};
use crate::options::Options;
use crate::picture::Picture;
use arcade_api::Result;
use std::ffi::CString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

/// Some cores take a port beyond those of their machine badly.
const PLUGGED_PADS: u32 = 2;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);

/// This is what a core reports about itself.
pub struct CoreMetadata {
    pub name: String,
    pub version: String,
    pub extensions: Vec<String>,
    /// The core reads the content by itself.
    pub needs_path: bool,
}

pub struct StartOptions<'a> {
    pub system_folder: &'a Path,
    pub save_folder: &'a Path,
    pub options: Options,
    /// Without it, a core either turns its frames by itself or leaves them on their side.
    pub offers_rotation: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum MemoryKind {
    Battery = 0,
    Clock = 1,
}

pub struct Core {
    pub metadata: CoreMetadata,
    api: Api,
    /// The core may keep pointing into this path and these bytes.
    content: (CString, Vec<u8>),
    has_loaded: bool,
    has_run: bool,
}

impl CoreMetadata {
    /// Loads the library only for as long as it takes to ask.
    pub fn of(path: &Path) -> Result<Self> {
        Api::load(path).map(|api| Self::query(&api))
    }

    /// Asks a core whether it runs with no content. While another is running, it is not asked.
    pub fn needs_no_content(path: &Path) -> bool {
        let Some(api) = Api::load(path).ok().filter(|_| !IS_RUNNING.load(Ordering::Acquire)) else {
            return false;
        };
        *Frontend::lock() = Frontend::default();
        // SAFETY: this is the first call that the API asks for, and the one in which a core says so.
        unsafe { (api.set_environment)(environment) };
        std::mem::take(&mut *Frontend::lock()).needs_no_content
    }

    fn query(api: &Api) -> Self {
        // SAFETY: zeroes are a value of the struct. The core may be asked at any time, and gives static
        // strings.
        unsafe {
            let mut info: api::SystemInfo = std::mem::zeroed();
            (api.get_system_info)(&mut info);
            let [name, version, extensions] =
                [info.name, info.version, info.extensions].map(|text| string(text));
            Self {
                name,
                version,
                extensions: Self::parse_extensions(&extensions),
                needs_path: info.needs_path,
            }
        }
    }

    /// Splits a list such as `gb|gbc`.
    pub fn parse_extensions(list: &str) -> Vec<String> {
        list.split('|')
            .map(|extension| extension.trim().to_lowercase())
            .filter(|extension| !extension.is_empty())
            .collect()
    }
}

impl Core {
    pub fn start(
        path: &Path,
        StartOptions { system_folder, save_folder, options, offers_rotation }: StartOptions,
    ) -> Result<Self> {
        let (core_path, system_folder, save_folder) =
            (c_path(path)?, c_path(system_folder)?, c_path(save_folder)?);
        let api = Api::load(path)?;
        if IS_RUNNING.swap(true, Ordering::AcqRel) {
            return Err("another core is running in this process".into());
        }
        *Frontend::lock() = Frontend {
            core_path,
            system_folder,
            save_folder,
            options,
            offers_rotation,
            ..Frontend::default()
        };
        // SAFETY: this is the order that the API asks for, and the callbacks are as it describes them.
        unsafe {
            (api.set_environment)(environment);
            (api.init)();
            (api.set_video_refresh)(callbacks::video);
            (api.set_audio_sample)(callbacks::sample);
            (api.set_audio_sample_batch)(callbacks::samples);
            (api.set_input_poll)(callbacks::poll);
            (api.set_input_state)(callbacks::input);
        }
        Ok(Self {
            metadata: CoreMetadata::query(&api),
            api,
            content: Default::default(),
            has_loaded: false,
            has_run: false,
        })
    }

    /// Returns false if the core refuses. `bytes` is empty for one that needs only the path.
    pub fn load(&mut self, content: Option<&Path>, bytes: Vec<u8>) -> Result<bool> {
        self.content = (content.map(c_path).transpose()?.unwrap_or_default(), bytes);
        let (path, bytes) = &self.content;
        let data = if bytes.is_empty() { std::ptr::null() } else { bytes.as_ptr() };
        let game = api::GameInfo { path: path.as_ptr(), data, size: bytes.len(), meta: c"".as_ptr() };
        let mut av = api::AvInfo::default();
        // SAFETY: the core has been initialised, and the content stays until it is unloaded.
        unsafe {
            self.has_loaded = (self.api.load_game)(if content.is_some() { &game } else { std::ptr::null() });
            if !self.has_loaded {
                return Ok(false);
            }
            (0..PLUGGED_PADS).for_each(|port| (self.api.set_controller_port_device)(port, DEVICE_JOYPAD));
            (self.api.get_system_av_info)(&mut av);
        }
        let frontend = &mut *Frontend::lock();
        (frontend.av_settings, frontend.picture) =
            (av.into(), Picture::black(av.geometry.width as usize, av.geometry.height as usize));
        frontend.picture.rotate(frontend.rotation, &mut frontend.spare_pixels);
        Ok(true)
    }

    /// Runs one frame.
    pub fn run(&mut self) {
        assert!(self.has_loaded);
        self.has_run = true;
        let (frame_time, frame_rate) = {
            let frontend = Frontend::lock();
            (frontend.frame_time, frontend.av_settings.frame_rate)
        };
        // SAFETY: the content is loaded.
        unsafe {
            // The core is always told the usual time, since a game reads no clock.
            if let Some(FrameTime { callback: Some(tell), usual_microseconds: usual }) = frame_time {
                tell(if usual > 0 { usual } else { (1e6 / frame_rate) as i64 });
            }
            (self.api.run)();
        }
    }

    /// Returns `None` if the core cannot save. Some can only once they have run, and until then their state
    /// is empty.
    pub fn state(&self) -> Option<Vec<u8>> {
        assert!(self.has_loaded);
        // SAFETY: the content is loaded, and the buffer is as long as the core asks.
        let state = unsafe {
            let mut state = vec![0; (self.api.serialize_size)()];
            (!state.is_empty() && (self.api.serialize)(state.as_mut_ptr(), state.len())).then_some(state)
        };
        state.or_else(|| (!self.has_run).then(Vec::new))
    }

    /// Returns false if the core refuses.
    pub fn restore(&mut self, state: &[u8]) -> bool {
        assert!(self.has_loaded);
        if state.is_empty() {
            if self.has_run {
                // SAFETY: the content is loaded.
                unsafe { (self.api.reset)() };
            }
            return true;
        }
        // SAFETY: the content is loaded, and the bytes outlive the call.
        let load = |api: &Api| unsafe { (api.unserialize)(state.as_ptr(), state.len()) };
        if load(&self.api) {
            return true;
        }
        // The cores that save only once they have run also load nothing before their first frame.
        !self.has_run && {
            self.run();
            load(&self.api)
        }
    }

    /// Returns no bytes if the machine has no memory of that kind.
    pub fn memory(&self, kind: MemoryKind) -> Vec<u8> {
        // SAFETY: the core keeps the bytes until it runs again.
        self.region(kind).map(|bytes| unsafe { &*bytes }.to_vec()).unwrap_or_default()
    }

    /// Writes as much of `kept` as fits, since a core may learn the true size only as the game runs.
    pub fn set_memory(&mut self, kind: MemoryKind, kept: &[u8]) {
        // SAFETY: the API lets the frontend write there between frames.
        let Some(bytes) = self.region(kind).map(|bytes| unsafe { &mut *bytes }) else { return };
        let shared = bytes.len().min(kept.len());
        bytes[..shared].copy_from_slice(&kept[..shared]);
    }

    fn region(&self, kind: MemoryKind) -> Option<*mut [u8]> {
        assert!(self.has_loaded);
        // SAFETY: the content is loaded.
        let (start, size) =
            unsafe { ((self.api.get_memory_data)(kind as _), (self.api.get_memory_size)(kind as _)) };
        (!start.is_null()).then(|| std::ptr::slice_from_raw_parts_mut(start, size))
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        // SAFETY: these are the last calls, in the API's order.
        unsafe {
            if self.has_loaded {
                (self.api.unload_game)();
            }
            (self.api.deinit)();
        }
        IS_RUNNING.store(false, Ordering::Release);
    }
}

fn c_path(path: &Path) -> Result<CString> {
    Ok(CString::new(path.as_os_str().as_encoded_bytes())?)
}
