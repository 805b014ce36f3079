//! Every game as a lit diorama, in an SDL2 window through OpenGL 3.3.

#![deny(unsafe_code)]

mod brush;
mod controls;
mod diorama;
mod effects;
#[allow(unsafe_code)]
mod gpu;
mod pictures;
mod quality;
mod rect;
mod screen;
mod sheet;
mod stage;

use arcade_api::prelude::*;
use arcade_sdl_kit::Window;
use controls::Controls;
use gpu::Gpu;
use screen::Screen;
use sdl2::video::{GLProfile, SwapInterval};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How long a moving camera waits for a frame before it asks for the last one again. It is longer
/// than a tick, so that a running game is never drawn twice.
const PATIENCE: Duration = Duration::from_millis(22);
/// After a longer rest, the camera starts from where it was.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// The window goes last, since the rest needs its context.
struct Gl3d {
    screen: Screen,
    gpu: Rc<Gpu>,
    window: Window,
    controls: Controls,
    last_frame: Instant,
    tally: Tally,
}

/// For the log.
#[derive(Default)]
struct Tally {
    frames: u64,
    most_pieces: u32,
    most_draw_calls: u32,
}

impl GfxLib for Gl3d {
    const INFO: LibInfo = LibInfo::new("gl3d", "OpenGL 3D")
        .description("A lit diorama")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(15);
    const WAKES: bool = true;

    fn open(request: &Request) -> Result<Self> {
        let video = arcade_sdl_kit::video(&arcade_sdl_kit::init()?)?;
        let wishes = video.gl_attr();
        wishes.set_context_profile(GLProfile::Core);
        wishes.set_context_version(3, 3);
        wishes.set_red_size(8);
        wishes.set_depth_size(24);
        let lacking = |reason| format!("there is no OpenGL 3.3 ({reason})");
        let mut window = Window::open(&video, request, |window| window.opengl()).map_err(lacking)?;
        let gpu = Gpu::new(&window.native).map_err(lacking)?;
        window.native.set_title(&format!("{} - {}", request.title, controls::HINT))?;
        // A driver that insists on waiting for the monitor costs only this worker some frames.
        let _ = video.gl_set_swap_interval(SwapInterval::Immediate);
        let (mut screen, controls) = (Screen::new(&gpu)?, Controls::new());
        screen.rehearse()?;
        gpu.take_draw_calls();
        Ok(Self { screen, gpu, window, controls, last_frame: Instant::now(), tally: Tally::default() })
    }

    fn view(&self) -> View {
        View::SCENE
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        let (pose, due) = (self.controls.pose, Instant::now() + PATIENCE);
        self.window.poll(if self.screen.is_moving() { wait.min(PATIENCE) } else { wait }, |event| {
            let pointer = if event.is_pointer() { event } else { self.controls.pointer };
            let on_the_world = self.screen.is_on_the_world(pointer);
            self.controls.take(event, on_the_world, |event| events.push(self.screen.to_frame(event)));
        });
        // A little early, since SDL counts whole milliseconds.
        let is_due = Instant::now() + Duration::from_millis(2) >= due;
        let needs_a_frame = if self.screen.is_moving() { is_due } else { self.controls.pose != pose };
        if needs_a_frame {
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.window.set_fullscreen(frame.fullscreen)?;
        let (width, height) = self.window.native.drawable_size();
        let since = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().min(LONGEST_STEP);
        let size = (width.max(1) as i32, height.max(1) as i32);
        self.screen.draw(frame, size, self.controls.pose, since.as_secs_f32())?;
        self.window.native.gl_swap_window();
        let tally = &mut self.tally;
        tally.frames += 1;
        tally.most_pieces = tally.most_pieces.max(frame.scene.passes().iter().map(|pass| pass.count).sum());
        tally.most_draw_calls = tally.most_draw_calls.max(self.gpu.take_draw_calls());
        self.gpu.check()
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.window.waker())
    }
}

impl Drop for Gl3d {
    fn drop(&mut self) {
        let (Tally { frames, most_pieces, most_draw_calls }, driver) = (&self.tally, self.gpu.name());
        eprintln!(
            "{frames} frames of at most {most_pieces} pieces and {most_draw_calls} draw calls, on {driver}"
        );
    }
}

export_lib!(Gl3d);
