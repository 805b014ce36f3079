//! This lib shows every game as a lit diorama, in an SDL2 window through OpenGL 3.3.

#![deny(unsafe_code)]

mod controls;
mod diorama;
mod effects;
mod game_shaders;
#[allow(unsafe_code)]
mod gpu;
mod pass_renderer;
mod quad_renderer;
mod quality;
mod rect;
mod safe_area;
mod scene_renderer;
mod surface;
mod texture_cache;

use arcade_api::prelude::*;
use arcade_api::scene::EffectsBy;
use arcade_api::{LibHost, Prepared, ShaderRunner};
use arcade_sdl_kit::{Gl, OPENGL_ADVICE, Window};
use controls::Controls;
use gpu::Gpu;
use quality::Quality;
use scene_renderer::SceneRenderer;
use sdl2::video::SwapInterval;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A moving camera waits this long for a frame before it asks for the last one again. It is longer
/// than a tick, so that a running game is never drawn twice.
const REDRAW_DELAY: Duration = Duration::from_millis(22);
/// After a longer rest, the camera starts from where it was.
const MAX_TIME_STEP: Duration = Duration::from_millis(100);

/// The fields are dropped in order, so the window outlives all that needs its context.
struct Gl3d {
    scene_renderer: SceneRenderer,
    gpu: Rc<Gpu>,
    window: Window,
    controls: Controls,
    last_frame: Instant,
    stats: FrameStats,
    /// This is kept until the player has been told of a reduced resolution that they did not ask for.
    host_to_notify: Option<LibHost>,
}

/// These are logged when the lib closes.
#[derive(Default)]
struct FrameStats {
    frames: u64,
    max_pieces: u32,
    max_draw_calls: u32,
}

impl Gl3d {
    fn hidden(request: &Request) -> Result<Self> {
        let video = arcade_sdl_kit::video(&arcade_sdl_kit::init()?)?;
        let attributes = video.gl_attr();
        Gl::ask_for_version(&video);
        attributes.set_red_size(8);
        attributes.set_depth_size(24);
        let unsupported = |reason| format!("there is no OpenGL 3.3 ({reason}){OPENGL_ADVICE}");
        let window = Window::hidden(&video, request, |window| window.opengl()).map_err(unsupported)?;
        let gpu = Gpu::new(&window.native).map_err(unsupported)?;
        // A driver that insists on waiting for the monitor costs only this worker some frames.
        let _ = video.gl_set_swap_interval(SwapInterval::Immediate);
        Ok(Self {
            scene_renderer: SceneRenderer::new(&gpu)?,
            gpu,
            window,
            controls: Controls::new(),
            last_frame: Instant::now(),
            stats: FrameStats::default(),
            host_to_notify: None,
        })
    }

    fn warm_up(&mut self, request: &Request, size: (i32, i32)) -> Result<()> {
        self.read_options(&request.host)?;
        self.scene_renderer.warm_up((request.width, request.height), size)?;
        self.gpu.finish();
        self.gpu.take_draw_calls();
        Ok(())
    }

    fn show(mut self, request: &Request) -> Result<Self> {
        self.read_options(&request.host)?;
        self.window.show(request, &format!("{} - {}", request.title, controls::HINT))?;
        Ok(self)
    }

    fn read_options(&mut self, host: &LibHost) -> Result<()> {
        let forced = Quality::forced(host)?;
        self.scene_renderer.set_quality(forced.unwrap_or_else(|| Quality::for_driver(&self.gpu.name())));
        self.host_to_notify = forced.is_none().then(|| host.clone());
        Ok(())
    }

    fn window_size(&self) -> (i32, i32) {
        let (width, height) = self.window.native.drawable_size();
        (width.max(1) as i32, height.max(1) as i32)
    }
}

impl GfxLib for Gl3d {
    const INFO: LibInfo = LibInfo::new("gl3d", "OpenGL 3D")
        .description("A lit diorama")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(15);
    const NO_TERMINAL: bool = true;
    const WAKES: bool = true;
    const RUNS_SHADERS: bool = true;

    fn prepare(request: &Request) -> Result<Option<Prepared<Self>>> {
        let mut lib = Self::hidden(request)?;
        lib.warm_up(request, lib.window_size())?;
        Ok(Some(Box::new(move |request| lib.show(request))))
    }

    fn open(request: &Request) -> Result<Self> {
        let mut lib = Self::hidden(request)?;
        // The player is waiting, so this compiles the shaders and fills as few pixels as it can.
        lib.warm_up(request, (16, 16))?;
        lib.show(request)
    }

    fn view(&self) -> View {
        View::SCENE
    }

    fn effects_by(&self) -> EffectsBy {
        EffectsBy::LIB
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        let (pose, due) = (self.controls.pose, Instant::now() + REDRAW_DELAY);
        self.window.poll(
            if self.scene_renderer.is_moving() { wait.min(REDRAW_DELAY) } else { wait },
            |event| {
                let pointer = if event.is_pointer() { event } else { self.controls.pointer };
                let is_over_world = self.scene_renderer.is_over_world(pointer);
                self.controls
                    .handle(event, is_over_world, |event| events.push(self.scene_renderer.to_frame(event)));
            },
        );
        // A little early, since SDL counts whole milliseconds.
        let is_due = Instant::now() + Duration::from_millis(2) >= due;
        let needs_a_frame = if self.scene_renderer.is_moving() { is_due } else { self.controls.pose != pose };
        if needs_a_frame {
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.window.follow(frame)?;
        self.controls.follow(frame);
        let since = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().min(MAX_TIME_STEP);
        let size = self.window_size();
        self.scene_renderer.draw(frame, size, self.controls.pose, since.as_secs_f32())?;
        self.window.native.gl_swap_window();
        self.scene_renderer.game_shaders().end_frame();
        if let Some(host) = self.host_to_notify.take_if(|_| self.scene_renderer.is_downscaling()) {
            host.notify("With no graphics card, a window this large gets a coarser 3D picture.");
        }
        let stats = &mut self.stats;
        stats.frames += 1;
        stats.max_pieces = stats.max_pieces.max(frame.scene.passes().iter().map(|pass| pass.count).sum());
        stats.max_draw_calls = stats.max_draw_calls.max(self.gpu.take_draw_calls());
        self.gpu.check()
    }

    fn shader_runner(&mut self) -> Result<&mut dyn ShaderRunner> {
        Ok(self.scene_renderer.game_shaders().runner(&self.gpu)?)
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.window.waker())
    }
}

impl Drop for Gl3d {
    fn drop(&mut self) {
        if self.stats.frames == 0 {
            return;
        }
        let (FrameStats { frames, max_pieces, max_draw_calls }, driver) = (&self.stats, self.gpu.name());
        eprintln!(
            "{frames} frames of at most {max_pieces} pieces and {max_draw_calls} draw calls, on {driver}"
        );
        eprintln!("textures at the end: {}", self.scene_renderer.texture_count());
    }
}

export_lib!(Gl3d);
