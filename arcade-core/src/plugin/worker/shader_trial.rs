//! Takes one shader through a lib's entries for the check harness, from `start` to `release`.

use crate::assets::Shader;
use crate::compose::{Cels, Frame, Shading};
use crate::plugin::harness::protocol::ShaderTrial;
use crate::plugin::native::{NativeLib, NativeShaders, PaintedView, ViewPainter};
use anyhow::{Context, Result};
use arcade_api::abi::ShaderCall;
use arcade_api::{Color, View};

/// Unlike in play, a failure is kept for the caller.
struct Runner {
    lib: NativeShaders,
    applied: Result<()>,
}

pub fn run(lib: &mut NativeLib, view: View, frame: &Frame, shader: &Shader) -> Result<ShaderTrial> {
    let Some(shaders) = lib.shaders(view) else { return Ok(ShaderTrial::NotAsked) };
    if let Err(reason) = shaders.start() {
        return Ok(ShaderTrial::Refused(format!("{reason:#}")));
    }
    shaders.compile(shader.id, &shader.glsl).context("`compile`")?;
    let mut runner = Runner { lib: shaders, applied: Ok(()) };
    let (mut painter, cels) = (ViewPainter::new(view, lib.effects_by), Cels::new());
    let painted = painter.paint_folded(frame, &cels, None, &mut runner);
    runner.applied.context("`apply`")?;
    let pixels =
        if let PaintedView::Pixels(picture) = painted { Some(picture.pixels.to_vec()) } else { None };
    lib.present(painted, Default::default()).context("`present`")?;
    runner.lib.check(shader.id).context("`check`")?;
    runner.lib.release(shader.id);
    Ok(ShaderTrial::Shown(pixels))
}

impl Shading for Runner {
    fn accepts(&mut self, _id: u64) -> bool {
        true
    }

    fn apply(&mut self, call: &ShaderCall, size: (usize, usize), pixels: &mut [Color]) -> bool {
        self.applied = self.lib.apply(call, size, pixels);
        self.applied.is_ok()
    }
}
