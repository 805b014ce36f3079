//! The proxy through which a game queues its frame.

use super::shader::{Shader, Values};
use super::{Effect, Target, angle};
use crate::Measure;
use crate::abi::{
    self, Array, Color, Command, CommandKind, DrawFlags, Edges, Growable, Style, StyleFlags, Transform,
};
use std::ops::Shl;

/// Anything that can be drawn. Implement it for your own types by drawing their parts.
pub trait Drawable {
    /// Queues this on `canvas`.
    fn draw_on(&self, canvas: &mut Canvas);
}

impl<T: Drawable + ?Sized> Drawable for &T {
    fn draw_on(&self, canvas: &mut Canvas) {
        T::draw_on(self, canvas);
    }
}

impl Drawable for Target {
    fn draw_on(&self, canvas: &mut Canvas) {
        canvas.queue(CommandKind::TARGET, self.position, Command { source: self.id, ..Command::ZERO });
    }
}

/// A short-lived proxy for the frame being described. Later things cover earlier ones.
///
/// Each setting gives a new canvas and leaves this one as it was, so there is nothing to put back.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    table: &'a abi::Canvas,
    style: Style,
    shader_values: Values,
    clear_color: Color,
    layer: i32,
    hud: bool,
}

impl<'a> Canvas<'a> {
    /// Wraps the core's table.
    ///
    /// # Safety
    /// `table` must be as the contract describes it, and work for `'a`.
    #[doc(hidden)]
    pub unsafe fn from_raw(table: &'a abi::Canvas) -> Self {
        let style = Style {
            size: Style::SIZE,
            flags: StyleFlags::TRANSFORMED | StyleFlags::TINTED,
            transform: Transform { xx: 1.0, yy: 1.0, ..Style::ZERO.transform },
            tint: Color::hex(0xff_ffff),
            ..Style::ZERO
        };
        Self { table, style, shader_values: Values::NONE, clear_color: Color::NONE, layer: 0, hud: false }
    }

    /// Queues something. So does `<<`.
    pub fn draw(&mut self, thing: impl Drawable) -> &mut Self {
        thing.draw_on(self);
        self
    }

    /// Replaces all that is inside the clip with the [clear colour](Self::clear_color).
    pub fn clear(&mut self) -> &mut Self {
        self.queue(CommandKind::CLEAR, (0.0, 0.0), Command { color: self.clear_color, ..Command::ZERO });
        self
    }

    /// Puts all that lies beneath, inside the clip, through `effect`.
    pub fn filter(&mut self, effect: Effect) -> &mut Self {
        self.without_effects().effect(effect).queue(CommandKind::FILTER, (0.0, 0.0), Command::ZERO);
        self
    }

    /// Puts all that lies beneath, inside the clip, through a shader of the game's own.
    pub fn filter_with(&mut self, shader: Shader) -> &mut Self {
        self.without_effects().shader(shader).queue(CommandKind::FILTER, (0.0, 0.0), Command::ZERO);
        self
    }

    /// Makes a transparent off-screen target of so many pixels, which lasts for this frame.
    #[must_use]
    pub fn target(&self, width: i32, height: i32) -> Target {
        // SAFETY: the table is valid for as long as we borrow it.
        let id = self.table.make_target.map(|make| unsafe { make(self.table.context, width, height) });
        Target { id: id.unwrap_or_default(), position: (0.0, 0.0) }
    }

    /// Returns a canvas that draws onto `target`, with none of this one's settings.
    #[must_use]
    pub fn on(&self, target: Target) -> Self {
        // SAFETY: it is the table that this canvas was made with.
        let plain = unsafe { Self::from_raw(self.table) };
        plain.styled(|style| style.target = target.id)
    }

    /// Returns a canvas for the HUD, which lies above the whole world and is left out of the menu's preview.
    #[must_use]
    pub fn hud(&self) -> Self {
        Self { hud: true, ..*self }
    }

    /// Returns a canvas for another layer. Higher layers cover lower ones; the first is 0.
    #[must_use]
    pub fn layer(&self, layer: i32) -> Self {
        Self { layer, ..*self }
    }

    /// Returns a canvas whose origin is moved by so many pixels.
    #[must_use]
    pub fn offset(&self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let origin = self.locate(x.into() as f32, y.into() as f32);
        self.styled(|style| (style.transform.dx, style.transform.dy) = origin)
    }

    /// Returns a canvas that draws so many times as wide and as high, about its origin.
    #[must_use]
    pub fn scale(&self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.with_axes((x.into() as f32, 0.0), (0.0, y.into() as f32))
    }

    /// Returns a canvas that swaps left and right within its first `width` pixels, so that a thing of that
    /// width at the origin stays in its place.
    #[must_use]
    pub fn flip_x(&self, width: impl Into<f64>) -> Self {
        self.offset(width, 0).scale(-1, 1)
    }

    /// Returns a canvas that swaps up and down within its first `height` pixels.
    #[must_use]
    pub fn flip_y(&self, height: impl Into<f64>) -> Self {
        self.offset(0, height).scale(1, -1)
    }

    /// Returns a canvas that is turned clockwise about its origin.
    #[must_use]
    pub fn rotate(&self, degrees: impl Into<f64>) -> Self {
        let (cos, sin) = angle::direction(degrees.into());
        self.with_axes((cos, sin), (-sin, cos))
    }

    /// Returns a canvas that is turned about its origin so that its right points at (`x`, `y`), unless that is zero.
    #[must_use]
    pub fn rotate_towards(&self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let (x, y) = (x.into(), y.into());
        let length = (x * x + y * y).sqrt();
        let (cos, sin) = if length == 0.0 { (1.0, 0.0) } else { ((x / length) as f32, (y / length) as f32) };
        self.with_axes((cos, sin), (-sin, cos))
    }

    /// Returns a canvas that multiplies the colours and the opacity of all that it draws by `color`.
    #[must_use]
    pub fn color(&self, color: Color) -> Self {
        self.styled(|style| style.tint = style.tint.tinted(color))
    }

    /// Returns a canvas that [clears](Self::clear) to `color`. Without one, an off-screen target is cleared to
    /// transparent, and the screen to [`Color::NIGHT`].
    #[must_use]
    pub fn clear_color(&self, color: Color) -> Self {
        Self { clear_color: color, ..*self }
    }

    /// Returns a canvas that shows nothing outside a rectangle, nor outside this one's clip. On a turned canvas
    /// it is the upright box around the rectangle.
    #[must_use]
    pub fn clip(
        &self,
        x: impl Into<f64>,
        y: impl Into<f64>,
        width: impl Into<f64>,
        height: impl Into<f64>,
    ) -> Self {
        let (left, top) = self.locate(x.into() as f32, y.into() as f32);
        let (width, height) = (width.into().max(0.0) as f32, height.into().max(0.0) as f32);
        let Transform { xx, xy, yx, yy, .. } = self.style.transform;
        let reach =
            |start: f32, a: f32, b: f32| (start + a.min(0.0) + b.min(0.0), start + a.max(0.0) + b.max(0.0));
        let ((left, right), (top, bottom)) =
            (reach(left, xx * width, xy * height), reach(top, yx * width, yy * height));
        self.styled(|Style { flags, clip, .. }| {
            *clip = match flags.has(StyleFlags::CLIPPED) {
                false => Edges { left, top, right, bottom },
                true => Edges {
                    left: left.max(clip.left),
                    top: top.max(clip.top),
                    right: right.min(clip.right),
                    bottom: bottom.min(clip.bottom),
                },
            };
            *flags = flags.with(StyleFlags::CLIPPED);
        })
    }

    /// Returns a canvas whose things go through `effect`, and then through this one's; up to four in all.
    /// Things drawn one after another go through as one picture.
    #[must_use]
    pub fn effect(&self, effect: Effect<'a>) -> Self {
        self.styled(|style| {
            if let Some(slot) = style.effects.get_mut(style.effect_count as usize) {
                *slot = effect.raw;
            }
            style.effect_count += 1;
        })
    }

    /// Returns a canvas whose things go through a shader of the game's own, which counts as an
    /// [effect](Self::effect). Its picture is the box around the things, inside the clip.
    #[must_use]
    pub fn shader(&self, shader: Shader<'a>) -> Self {
        let mut canvas = self.effect(shader.stand_in);
        if let Some(slot) = canvas.style.shaders.get_mut(self.style.effect_count as usize) {
            *slot = shader.to_raw();
            canvas.shader_values.append(&shader.values);
        }
        canvas
    }

    /// Says where the action is, in pixels, for views that cannot show the whole screen.
    pub fn focus(&mut self, x: impl Into<f64>, y: impl Into<f64>) {
        self.queue(CommandKind::FOCUS, (x.into() as f32, y.into() as f32), Command::ZERO);
    }

    /// Returns what measures sprites and text. This canvas's settings make no difference to it.
    pub fn measure(&self) -> Measure<'a> {
        // SAFETY: the table of measures is null, or lasts as long as the canvas's own.
        unsafe { Measure::from_raw(self.table.measure) }
    }

    /// Returns the best score on record in this mode, before this run.
    pub fn best_score(&self) -> i64 {
        self.table.best_score
    }

    /// Returns how far a load counter has got, from 0 to 1; 0 for one that was not started.
    pub fn load_progress(&self, counter: &str) -> f32 {
        // SAFETY: the counters and their names last as long as the table.
        let found = unsafe { self.table.counters.read().find(|known| known.name.read() == counter) };
        found.map_or(0.0, |counter| counter.progress)
    }

    /// Whatever `details` points to must be alive.
    pub(crate) fn queue(&mut self, kind: CommandKind, (x, y): (f32, f32), details: Command) {
        self.shader_values.lend_to(&mut self.style.shaders);
        let flags = details.flags | DrawFlags::HUD.when(self.hud);
        let command = Command { kind, flags, layer: self.layer, x, y, style: &self.style, ..details };
        if let Some(queue) = self.table.queue {
            // SAFETY: the table is valid for as long as we borrow it, and copies the command.
            unsafe { queue(self.table.context, Array::new(&[command])) };
        }
    }

    fn without_effects(&self) -> Self {
        let style = Style { effect_count: 0, shaders: Style::ZERO.shaders, ..self.style };
        Self { style, shader_values: Values::NONE, ..*self }
    }

    fn styled(&self, change: impl FnOnce(&mut Style)) -> Self {
        let mut canvas = *self;
        change(&mut canvas.style);
        canvas
    }

    /// Returns where a point of this canvas is on its target.
    fn locate(&self, x: f32, y: f32) -> (f32, f32) {
        let Transform { xx, xy, yx, yy, dx, dy } = self.style.transform;
        (xx * x + xy * y + dx, yx * x + yy * y + dy)
    }

    /// Returns a canvas whose steps right and down are these steps of this one.
    fn with_axes(&self, right: (f32, f32), down: (f32, f32)) -> Self {
        self.styled(|Style { transform: to, .. }| {
            let Transform { xx, xy, yx, yy, .. } = *to;
            let step = |(x, y): (f32, f32)| (xx * x + xy * y, yx * x + yy * y);
            ((to.xx, to.yx), (to.xy, to.yy)) = (step(right), step(down));
        })
    }
}

/// `_ = canvas << this << that;` queues both.
impl<T: Drawable> Shl<T> for Canvas<'_> {
    type Output = Self;

    fn shl(mut self, thing: T) -> Self {
        *self.draw(thing)
    }
}

/// Rust moves a `&mut` into an operator, so write `*canvas << thing` to use `canvas` again.
impl<T: Drawable> Shl<T> for &mut Canvas<'_> {
    type Output = Self;

    fn shl(self, thing: T) -> Self {
        self.draw(thing)
    }
}
