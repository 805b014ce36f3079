//! Takes SDL's events on a system whose modal loops would keep SDL's own wait from returning.

use arcade_api::{Result, Waker};
use arcade_window_kit::EventLoop;
use sdl2::event::Event as Native;
use sdl2::sys::{SDL_EventType, SDL_HasEvents, SDL_PeepEvents, SDL_PumpEvents, SDL_bool, SDL_eventaction};
use sdl2::{EventPump, Sdl};
use std::mem::MaybeUninit;
use std::time::Duration;

const FIRST: u32 = SDL_EventType::SDL_FIRSTEVENT as u32;
const LAST: u32 = SDL_EventType::SDL_LASTEVENT as u32;

pub struct EventSource(EventLoop);

impl EventSource {
    pub fn new(_: &Sdl) -> Result<Self> {
        EventLoop::new().map(Self)
    }

    pub fn wait(&mut self, _: &mut EventPump, wait: Duration) -> impl Iterator<Item = Native> {
        // SAFETY: the pump shows that SDL's events are running, and that this is their thread.
        let has_events = unsafe { SDL_HasEvents(FIRST, LAST) } == SDL_bool::SDL_TRUE;
        // SAFETY: the same holds here. SDL has no lock while the system calls back.
        self.0.run(if has_events { Duration::ZERO } else { wait }, || unsafe { SDL_PumpEvents() });
        std::iter::from_fn(|| {
            let mut raw = MaybeUninit::uninit();
            // SAFETY: there is room for one event, which is whole if SDL counts it.
            unsafe {
                let count = SDL_PeepEvents(raw.as_mut_ptr(), 1, SDL_eventaction::SDL_GETEVENT, FIRST, LAST);
                (count == 1).then(|| Native::from_ll(raw.assume_init()))
            }
        })
    }

    pub fn waker(&self) -> Waker {
        self.0.waker()
    }
}
