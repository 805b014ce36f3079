//! The window.

use crate::events::translate;
use arcade_api::Patch;
use arcade_api::prelude::*;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, EventSubsystem, Sdl};
use std::time::Duration;

/// With no display, SDL "succeeds" on one of these.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

pub struct Window {
    window: sdl2::video::Window,
    pump: EventPump,
    events: EventSubsystem,
    scaler: Scaler,
    fullscreen: bool,
}

impl Window {
    pub fn open(sdl: &Sdl, request: &Request) -> Result<Self> {
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        let video = sdl.video().map_err(|reason| format!("there is no display ({reason})"))?;
        let driver = video.current_video_driver();
        if INVISIBLE_DRIVERS.contains(&driver) && std::env::var("SDL_VIDEODRIVER").as_deref() != Ok(driver) {
            return Err(format!("there is no display: SDL found only its invisible {driver} driver").into());
        }
        if driver == "x11" {
            // Shared memory takes just the changed parts, and opens far sooner than OpenGL.
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        let monitor = video.display_bounds(0)?;
        let (width, height) =
            Scaler::window_size(request, (monitor.width() as usize, monitor.height() as usize));
        let window = video
            .window(&request.title, width as u32, height as u32)
            .position_centered()
            .resizable()
            .build()?;
        Ok(Self {
            window,
            pump: sdl.event_pump()?,
            events: sdl.event()?,
            scaler: Scaler::default(),
            fullscreen: false,
        })
    }

    pub fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) {
        let first = self.pump.wait_event_timeout(wait.as_millis() as u32);
        for native in first.into_iter().chain(self.pump.poll_iter()) {
            translate(native, |event| {
                if event.kind == EventKind::REDRAW {
                    self.scaler.forget();
                }
                events.push(self.scaler.viewport().to_frame(event));
            });
        }
    }

    pub fn present(&mut self, frame: &Frame) -> Result<()> {
        if std::mem::replace(&mut self.fullscreen, frame.fullscreen) != frame.fullscreen {
            self.window.set_fullscreen(if frame.fullscreen {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            })?;
            self.scaler.forget();
        }
        let mut target = self.window.surface(&self.pump)?;
        let (width, height) = target.size();
        let patches = self.scaler.draw(frame, (width as usize, height as usize));
        let changed: Vec<Rect> = patches.into_iter().filter_map(rectangle).collect();
        let bytes = bytemuck::cast_slice_mut(&mut self.scaler.pixels);
        let source = Surface::from_data(bytes, width, height, width * 4, PixelFormatEnum::RGB888)?;
        for part in &changed {
            source.blit(*part, &mut target, *part)?;
        }
        Ok(target.update_window_rects(&changed)?)
    }

    pub fn waker(&self) -> Waker {
        let sender = self.events.event_sender();
        Box::new(move || {
            let (type_, nothing) = (sdl2::event::EventType::User as u32, std::ptr::null_mut());
            let nudge = sdl2::event::Event::User {
                timestamp: 0,
                window_id: 0,
                type_,
                code: 0,
                data1: nothing,
                data2: nothing,
            };
            // It fails when the queue is full, and then nobody is asleep.
            let _ = sender.push_event(nudge);
        })
    }
}

/// SDL has no empty rectangles.
fn rectangle(Patch { columns, rows }: Patch) -> Option<Rect> {
    let (width, height) = (columns.len() as u32, rows.len() as u32);
    (width * height > 0).then(|| Rect::new(columns.start as i32, rows.start as i32, width, height))
}
