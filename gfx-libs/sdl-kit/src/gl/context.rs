//! Makes an OpenGL 3.3 context, and programs on it.

use arcade_api::Result;
use glow::HasContext;
use sdl2::VideoSubsystem;
use sdl2::video::{GLContext, GLProfile, Window};
use std::ops::Deref;
use std::rc::Rc;

/// It is current on this thread from the start, until something else draws with OpenGL.
pub struct Gl {
    functions: glow::Context,
    context: GLContext,
}

impl Gl {
    /// Call this before the window is made.
    pub fn ask_for_version(video: &VideoSubsystem) {
        video.gl_attr().set_context_profile(GLProfile::Core);
        video.gl_attr().set_context_version(3, 3);
    }

    pub fn new(window: &Window) -> Result<Rc<Self>> {
        let context = window.gl_create_context()?;
        // SAFETY: SDL has made the context current, and gives its functions.
        let functions = unsafe {
            glow::Context::from_loader_function(|name| window.subsystem().gl_get_proc_address(name).cast())
        };
        let version = functions.version();
        if (version.major, version.minor) < (3, 3) {
            return Err(format!("the driver has only {}.{}", version.major, version.minor).into());
        }
        Ok(Rc::new(Self { functions, context }))
    }

    pub fn make_current(&self, window: &Window) -> Result<()> {
        Ok(window.gl_make_current(&self.context)?)
    }

    /// Compiles and links a program. The error is what the driver says.
    pub fn program(&self, vertex: &str, fragment: &str) -> Result<glow::Program, String> {
        // SAFETY: each object is used only after it has been made, and before it is deleted.
        unsafe {
            let (program, mut fault) = (self.create_program()?, None);
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = self.create_shader(stage)?;
                self.shader_source(shader, source);
                self.compile_shader(shader);
                fault = fault
                    .or((!self.get_shader_compile_status(shader)).then(|| self.get_shader_info_log(shader)));
                self.attach_shader(program, shader);
                self.delete_shader(shader);
            }
            self.link_program(program);
            if self.get_program_link_status(program) {
                return Ok(program);
            }
            let fault = fault.unwrap_or_else(|| self.get_program_info_log(program));
            self.delete_program(program);
            Err(fault)
        }
    }

    /// Fails if an OpenGL call has failed since the last check.
    pub fn check(&self) -> Result<()> {
        // SAFETY: it takes no pointers.
        match unsafe { self.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err("OpenGL is out of memory".into()),
            code => Err(format!("OpenGL reports error {code:#x}").into()),
        }
    }
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}
