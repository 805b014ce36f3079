//! The frontend is all that a core's callbacks read and write. They carry no context, so a process has only
//! one.

use super::api::{AvInfo, FrameTime};
use crate::options::Options;
use crate::picture::{Picture, PixelFormat, Rotation};
use arcade_api::abi::MAX_PLAYERS;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::ffi::CString;
use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// This many log lines are kept, since they may explain a refusal.
const MAX_LOG_LINES: usize = 64;

#[derive(Default)]
pub struct Frontend {
    pub(super) core_path: CString,
    pub(super) system_folder: CString,
    pub(super) save_folder: CString,
    pub(super) format: PixelFormat,
    pub(super) frame_time: Option<FrameTime>,
    pub(super) offers_rotation: bool,
    pub(super) spare_pixels: Vec<u8>,
    pub rotation: Rotation,
    pub av_settings: AvSettings,
    pub options: Options,
    /// Each player has a bit for each of libretro's buttons.
    pub pads: [u16; MAX_PLAYERS],
    /// The last picture that the core gave, the right way up.
    pub picture: Picture,
    pub samples: Vec<[f32; 2]>,
    /// The last lines that the core has logged, each with whether it is a warning.
    pub recent_log: VecDeque<(String, bool)>,
    pub needs_no_content: bool,
    pub wants_hardware: bool,
    pub has_shut_down: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct AvSettings {
    /// This is of the picture as it is seen, after any rotation. Zero or less means square pixels.
    pub aspect: f32,
    pub frame_rate: f64,
    pub sample_rate: f64,
}

impl From<AvInfo> for AvSettings {
    fn from(AvInfo { geometry, frame_rate, sample_rate }: AvInfo) -> Self {
        Self { aspect: geometry.aspect, frame_rate, sample_rate }
    }
}

impl Frontend {
    /// The guard must never be held while calling the core.
    pub fn lock() -> MutexGuard<'static, Self> {
        static FRONTEND: LazyLock<Mutex<Frontend>> = LazyLock::new(Mutex::default);
        FRONTEND.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn log(&mut self, text: &str, is_warning: bool) {
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            // The arcade passes stderr on to its log, except under `--in-process`.
            if !std::io::stderr().is_terminal() {
                let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
            }
            if self.recent_log.len() == MAX_LOG_LINES {
                self.recent_log.pop_front();
            }
            self.recent_log.push_back((line.to_owned(), is_warning));
        }
    }
}
