//! Chooses SDL's video driver.

use crate::platform::prepare_thread;
use arcade_api::Result;
use sdl2::{Sdl, VideoSubsystem};

/// With no display, SDL "succeeds" on one of these.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];
/// This names both the hint and the variable, which overrides it.
const DRIVER: &str = "SDL_VIDEODRIVER";

pub fn video(sdl: &Sdl) -> Result<VideoSubsystem> {
    prepare_thread()?;
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    // SDL would stop the screen saver from now on, even for a window that is never shown.
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    if let Some(video) = scaled_wayland(sdl) {
        return Ok(video);
    }
    let video = sdl.video().map_err(|reason| format!("there is no display ({reason})"))?;
    let driver = video.current_video_driver();
    if INVISIBLE_DRIVERS.contains(&driver) && std::env::var(DRIVER).as_deref() != Ok(driver) {
        return Err(format!("there is no display: SDL found only its invisible {driver} driver").into());
    }
    Ok(video)
}

/// SDL prefers XWayland, whose windows a scaled desktop blurs. On any other it is the better choice, since a
/// window can be put where the last one was.
fn scaled_wayland(sdl: &Sdl) -> Option<VideoSubsystem> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set(DRIVER) || !is_set("WAYLAND_DISPLAY") || !is_set("DISPLAY") {
        return None;
    }
    sdl2::hint::set(DRIVER, "wayland");
    let video = sdl.video();
    sdl2::hint::set(DRIVER, "");
    video.ok().filter(|video| {
        let probe = video.window("", 100, 100).hidden().allow_highdpi().build();
        probe.is_ok_and(|window| window.drawable_size() != window.size())
    })
}
